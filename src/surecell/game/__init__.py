"""Which game is meant: one model over the spec's two rulebooks.

The family is chosen here, once. A `Game` of plain FreeCell holds `Rules` and a `Position`, whatever it was
given, and any other holds `PatienceRules` and a `PatiencePosition`. The layers above take either kind:

- `play` makes moves by whichever rulebook a game has. Its `is_freecell` picks what only FreeCell has:
  the tuned kernels, the certificates about length and the Coq rules.
- `autoplay` has the only moves that may be made for a player: the safe ones.
- `piles` shows a position as its piles, and puts one together from them.
- `settings` has the table from which come the flags, a rule file's keys, the `rules` line and the JSON.
- `presets` are rule files, and `layouts` the ways in which they deal.
- `games`, `naming` and `numbering` say which game a verdict is about.
"""
