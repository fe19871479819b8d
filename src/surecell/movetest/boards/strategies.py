"""Hypothesis strategies for rules and positions.

Hypothesis draws the bytes that seed a builder's choices. One changed byte gives quite another
position, so those shrink badly. The position is therefore drawn once more, card by card, each draw allowing
only the card that is there. A first draw of 0 skips the builder and reads those draws freely: that is the
shrinker's first step, and from then on it works on the layout itself.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from hypothesis import assume, strategies as st
from hypothesis.vendor.pretty import for_type_by_name

from surecell.base.errors import InputError
from surecell.game.play import AnyPosition, AnyRules
from surecell.game.settings import FREECELL_FIELDS, TABLE, widened, with_settings
from surecell.movetest.boards.board import MOST_CARDS, position_of
from surecell.movetest.boards.deals import Deals, deals_of
from surecell.movetest.boards.encoding import decode, encode
from surecell.movetest.boards.kinds import ENDGAME, MIXED, Kind, Sample, built
from surecell.movetest.boards.traps import Endgame
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.rules import KING, STANDARD, Build, Position, Rules, SequenceMove

CHOICES = 241  # Bytes that seed a builder. Hypothesis would mix in imported constants of a rounder length.
USUAL_VALUES = 5  # Of a setting, which its hundred sizes of draw must not crowd out.
BUILT = 10  # To one against reading freely: the highest number that the shrinker tries to lower first.

# Without this, Hypothesis prints a failing example field by field.
for kind in Position, PatiencePosition:
    for_type_by_name(
        kind.__module__, kind.__name__, lambda position, printer, _: printer.text(repr(position))
    )


def chances() -> st.SearchStrategy[Random]:
    return st.binary(min_size=CHOICES, max_size=CHOICES).map(Random)


def samples(deals: Deals, kinds: Sequence[Kind], max_cards: int = MOST_CARDS) -> st.SearchStrategy[Sample]:
    return shrinkable(deals, lambda chance: built(deals, chance, chance.choice(kinds), max_cards), max_cards)


@st.composite
def shrinkable(
    draw: st.DrawFn, deals: Deals, build: Callable[[Random], Sample], max_cards: int = MOST_CARDS
) -> Sample:
    """What `build` makes of its choices, which shrinks to any simpler position."""
    # Not a strategy for each number: Hypothesis would spend most examples on swapping two of them.
    tables, numbers = deals.tables, draw(st.randoms(use_true_random=False))
    is_built, chance = numbers.randint(0, BUILT), draw(chances())
    if not is_built:
        board = decode(deals, lambda highest: numbers.randint(0, highest))
        return Sample("scattered", deals.fit(tables.at_most(board, max_cards)), [])
    sample = build(chance)
    for number in encode(tables, sample.board):
        numbers.randint(number, number)
    return sample


def any_of(values: Sequence[Any]) -> st.SearchStrategy[Any]:
    return st.integers(values[0], values[-1]) if isinstance(values, range) else st.sampled_from(values)


def rule_settings() -> st.SearchStrategy[Rules]:
    """Every game that FreeCell's rules can describe."""
    values = {setting.field: setting.values for setting in TABLE} | {"sequence_move": tuple(SequenceMove)}
    values["build"] = tuple(Build)
    return st.builds(Rules, **{field: any_of(values[field]) for field in FREECELL_FIELDS})


@st.composite
def patience_settings(draw: st.DrawFn) -> PatienceRules:
    """Every game that the patiences' rules can describe."""
    rules = PatienceRules()
    # The stock must go with the foundations, and every later setting with the earlier ones.
    for setting in sorted(TABLE, key=lambda setting: setting.key != "foundations"):
        fitting = []
        for value in setting.values:
            with suppress(InputError):
                fitting.append(widened(with_settings(rules, {setting.key: value})))
        rules = draw(st.sampled_from(fitting[:USUAL_VALUES]) | st.sampled_from(fitting))
    return rules


@st.composite
def positions(
    draw: st.DrawFn, rules: AnyRules = STANDARD, max_cards: int = 52, *, any_position: bool = False
) -> AnyPosition:
    """Positions of every kind, with at most `max_cards` not yet home. Two decks have 104.

    With `any_position`, also those that no deal can lead to.
    """
    return position_of(rules, draw(samples(deals_of(rules, None, any_position), MIXED, max_cards)).board)


@st.composite
def endgame_positions(draw: st.DrawFn, rules: AnyRules = STANDARD) -> AnyPosition:
    """Positions with at most 12 cards not yet home; or one suit, where only whole suits go home."""
    deals = deals_of(rules)
    most = KING if deals.tables.whole_suits else ENDGAME
    return position_of(rules, draw(samples(deals, ["endgame"], most)).board)


@st.composite
def scattered_positions(draw: st.DrawFn, rules: AnyRules = STANDARD) -> AnyPosition:
    """Positions laid out by chance, rich in runs, full cells and empty columns."""
    return position_of(rules, draw(samples(deals_of(rules), ["scattered"])).board)


@st.composite
def long_run_positions(draw: st.DrawFn, rules: AnyRules = STANDARD) -> AnyPosition:
    """Positions of which most have a run that just fits the free space, or just does not."""
    return position_of(rules, draw(samples(deals_of(rules), ["long run"])).board)


@st.composite
def played_positions(draw: st.DrawFn, rules: AnyRules = STANDARD) -> AnyPosition:
    """Numbered deals after up to 25 legal moves. They shrink only to others of the kind."""
    return position_of(rules, built(deals_of(rules), draw(chances()), "played").board)


@st.composite
def tight_positions(draw: st.DrawFn, rules: AnyRules = STANDARD) -> AnyPosition:
    """Winnable positions with little room, many of which only one move keeps winnable."""
    deals = deals_of(rules)
    sample = draw(samples(deals, ["tight"]))
    assume(sample.winnable or Endgame(deals.tables, sample.board).winnable)
    return position_of(rules, sample.board)
