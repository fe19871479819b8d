"""No move that is made for a player loses the game, as brute force judges."""

import random
from collections import Counter
from dataclasses import replace
from heapq import heappop, heappush
from itertools import pairwise

import pytest

from support.endgames import SETTINGS, endgames
from support.patiences import CLASSICS, FURTHER, endgame, random_rules, rules_with
from surecell import PATIENCES
from surecell.game.autoplay import safe_autoplay, safe_moves
from surecell.game.presets import GAMES
from surecell.game.settings import widened
from surecell.spec import autoplay, patience, rules as freecell
from surecell.spec.patience import DRAWN, HOLES, Foundations, PatiencePosition, PatienceRules, Stock
from surecell.spec.rules import HOME, SUITS, Card, Place
from surecell.spec.safe import safe_successors


def promise(position):
    """Least for the most cards home, and then for the fewest that lie out of their suit's order."""
    pairs = [pair for column in position.columns for pair in pairwise(column)]
    return -sum(position.home), sum(low != (high.rank - 1, high.suit) for high, low in pairs), str(position)


def win_from(rules, start, most=20_000, winnable=()):
    """The positions on a way to a win or to a `winnable` one. Empty if there is none; None past `most`."""
    waiting, ways = [(promise(start), start)], {start: (start,)}
    while waiting and len(ways) < most:
        _, position = heappop(waiting)
        if patience.is_won(position) or position in winnable:
            return ways[position]
        for after in patience.successors(rules, position) - ways.keys():
            ways[after] = (*ways[position], after)
            heappush(waiting, (promise(after), after))
    return None if waiting else ()


def moves_home(rules, position):
    return [move for move in patience.legal_moves(rules, position) if move.target == HOME]


def with_a_finished_suit(position, rng):
    """One more suit is out, at the end of the first column."""
    number = rng.choice([number for number, count in enumerate(position.home) if count])
    first = position.columns[0] + patience.foundation_cards(position, number)[::-1]
    home = patience.with_item(position.home, number, 0)
    return replace(position, home=home, columns=(first, *position.columns[1:]))


def tight_endgame(rules, rng):
    """A low card lies on a lower one of its suit, so it needs a parent. Few random endgames need any."""
    rules = replace(rules, columns=rng.choice([2, 3]), cells=min(rules.cells, rng.choice([0, 0, 1])))
    if rules.foundations == Foundations.WHOLE_SUITS:
        return rules, with_a_finished_suit(endgame(rules, 2, rng), rng)
    if rules.foundations in HOLES or rules.ranks < 4:
        return rules, endgame(rules, 6, rng)
    deep, top = rng.choice(SUITS), rules.ranks
    home = [top - rng.choice([0, 0, 1, 1, 2] if n < 4 else [0, 0, 1]) for n in range(4 * rules.decks)]
    home[deep] = top - rng.choice([3, 3, 4])
    block = [Card(home[deep] + 1, deep), Card(home[deep] + 2, deep)]
    out = Counter(Card(rank + 1, n % 4) for n, count in enumerate(home) for rank in range(count, top))
    loose = list((out - Counter(block)).elements())
    columns, stock, waste = [[] for _ in range(rules.columns)], [], []
    reserve = [[] for _ in range(rules.reserve)]
    talon = [stock] * (rules.stock != Stock.NONE) + [waste] * (rules.stock in DRAWN) + reserve
    for card in sorted(loose, key=lambda card: (card.rank - 1 in home[card.suit :: 4], rng.random())):
        rng.choice(columns + talon).append(card)
    columns[0] += block
    hidden = [rng.randrange(len(column) or 1) for column in columns]
    base = rng.randint(1, top) if rules.base == "dealt" else rules.base
    for pile in columns + talon:
        pile[:] = [Card((card.rank + base - 2) % top + 1, card.suit) for card in pile]
    cells = [None] * rules.cells
    start = PatiencePosition(home, cells, columns, hidden, stock, waste, reserve, base=base, ranks=top)
    for number in range(rules.columns):
        start = patience.refilled(rules, start, Place("column", number))
    return rules, start


def judged(rules, start):
    """Counts the safe moves along a quick win, after each of which there must be a win too."""
    assert patience.is_position(rules, start)
    way = win_from(rules, start, 100) or ()
    moves = [(position, move) for position in way for move in safe_moves(rules, position)]
    winnable = set(way)
    for position, move in moves:
        after = patience.canonical(rules, patience.apply_move(rules, position, move))
        rest = win_from(rules, after, 2000, winnable)
        assert rest, f"{move} loses {position} under {rules}"
        winnable.update(rest)
    return len(moves)


def run(suit, lowest=1):
    return " ".join(rank + suit for rank in "KQJT98765432A"[: 14 - lowest])


# Each is lost by a move home that only one of the conditions rules out.
TRAPS = {
    "a card that is out could be built on it": (
        PatienceRules(3, 0),
        "12 12 12 9 ; ; KD QS KC ; TS KS ; JS KH",
    ),
    "a card comes back onto it, to carry a third": (
        replace(GAMES["yukon"], foundations="worry-back"),
        "10 8 10 10 ; ; KH ; <KC> 9D QD ; KD ; QH ; ; ; <KS> <QC> <QS> <JC> <JS> <JD> TD JH",
    ),
    "its copy needs the place": (
        PatienceRules(2, 0, empty_column="none", decks=2),
        "13 13 13 11 13 13 13 10 ; ; JS QS ; KS KS QS",
    ),
    "the packets of three shift": (
        PatienceRules(1, 0, "suit", "none", stock="draw-3"),
        "12 11 11 13 ; ; QD | QH KD KH | KC",
    ),
    "it carries off a card that is dealt on it": (
        PatienceRules(2, 0, "suit", "none", "face-up", stock="deal"),
        "11 13 13 10 ; ; QS QC ; KC | KS JS |",
    ),
    "the stock is not dealt without it": (
        PatienceRules(2, 0, "suit", "none", stock="deal", deal_when="no-empty-column"),
        "12 13 11 13 ; ; KC ; KH | QH |",
    ),
    "its column is refilled from the stock, whose packets shift": (
        PatienceRules(1, 0, empty_column="none", stock="draw-2", refill="waste-then-stock"),
        "12 13 10 13 ; ; KC | KH JH QH |",
    ),
    "it covers the card that the hole needs": (
        PatienceRules(2, 0, "none", foundations="hole-no-wrap", ranks=3),
        "0 0 0 0 ; ; AC ; 2C 3C | hole AD AH AS 2D 2H 3D 3H 3S 2S | ranks 3",
    ),
    "a finished suit is needed to build on": (
        replace(GAMES["simple_simon"], columns=4),
        f"0 0 0 13 ; ; AD {run('C')} ; 4D 3D 2D 5H 6H ; {run('H', 7)} 5D ; {run('D', 6)} 4H 3H 2H AH",
    ),
}


@pytest.mark.parametrize("trap", TRAPS)
def test_a_move_home_that_loses_is_not_safe(trap):
    rules, line = TRAPS[trap]
    position = PatiencePosition.parse(line, rules.cells)
    assert patience.is_position(rules, position)
    afters = {move: patience.apply_move(rules, position, move) for move in moves_home(rules, position)}
    lost = [move for move, after in afters.items() if win_from(rules, after) == ()]
    assert lost
    assert win_from(rules, position)
    assert not set(lost) & set(safe_moves(rules, position))


@pytest.mark.parametrize(
    ("rules", "line", "sent"),
    [
        (GAMES["klondike"], "12 12 12 12 ; ; KC ; <KD> KH ; ; ; ; ; | | KS", 4),
        (GAMES["klondike"], "13 13 12 12 ; ; ; ; ; ; ; ; | KH | KS", 1),
        (GAMES["klondike_by_threes"], "13 13 12 12 ; ; ; ; ; ; ; ; | KH | KS", 0),
        (GAMES["klondike_by_threes"], "13 13 12 12 ; ; ; ; ; ; ; ; | | KH KS", 2),
        (PatienceRules(2, 0, decks=2), "13 13 13 12 13 13 13 11 ; ; QS KS ; KS", 0),
        (PatienceRules(2, 0, decks=2), "13 13 13 12 13 13 13 11 ; ; KS QS ; KS", 3),
        (replace(GAMES["simple_simon"], columns=2), f"0 0 13 13 ; ; {run('C')} ; {run('D')}", 2),
        (replace(GAMES["simple_simon"], columns=2), f"0 0 13 13 ; ; AD {run('C')} ; {run('D', 2)}", 0),
        (
            replace(GAMES["simple_simon"], columns=2, build="suit"),
            f"0 0 13 13 ; ; AD {run('C')} ; {run('D', 2)}",
            1,
        ),
    ],
)
def test_how_many_moves_autoplay_makes(rules, line, sent):
    position = PatiencePosition.parse(line, rules.cells)
    assert patience.is_position(rules, position)
    assert len(list(safe_autoplay(rules, position))) == sent


def test_under_freecells_rulebook_they_are_the_moves_that_certificates_force():
    games = [game for setting in SETTINGS for game in endgames(setting, 10, 8)]
    for rules, start in games:
        reached = [
            {freecell.canonical(freecell.apply_move(rules, start, m))} for m in safe_moves(rules, start)
        ]
        assert sorted(reached, key=str) == sorted(safe_successors(rules, start), key=str)
    assert sum(bool(safe_moves(*game)) for game in games) > 20


def judged_under(preset, worry_back, count):
    rng, rules = random.Random(f"{preset} {worry_back}"), widened(GAMES[preset])
    if rules.foundations in (Foundations.STAY, Foundations.WORRY_BACK):
        rules = replace(rules, foundations=Foundations.WORRY_BACK if worry_back else Foundations.STAY)
    return sum(judged(*tight_endgame(rules, rng)) for _ in range(count))


def test_a_few_endgames_under_every_preset():
    assert sum(judged_under(preset, number % 2, 1) for number, preset in enumerate(GAMES)) > 10


@pytest.mark.slow
@pytest.mark.parametrize("worry_back", [False, True])
@pytest.mark.parametrize("preset", [name for name in GAMES if name in CLASSICS or name not in PATIENCES])
def test_more_endgames_under_freecells_presets_and_the_classics(preset, worry_back):
    assert judged_under(preset, worry_back, 20)


@pytest.mark.slow
def test_endgames_under_any_settings():
    rng = random.Random(1)
    assert sum(judged(*tight_endgame(random_rules(rng), rng)) for _ in range(200)) > 250


@pytest.mark.parametrize("count", [2, pytest.param(60, marks=pytest.mark.census, id="wide")])
def test_endgames_under_each_further_setting(count):
    rng = random.Random(count)
    games = [tight_endgame(rules_with(name, rng), rng) for name in FURTHER for _ in range(count)]
    assert sum(judged(*game) for game in games) > 5 * count


@pytest.mark.parametrize(
    "preset", ["forecell", "bakers_dozen", "klondike_by_threes", "yukon", "die_schlange"]
)
def test_those_endgames_refute_sending_every_card_home(preset, monkeypatch):
    monkeypatch.setattr(autoplay, "safe_moves", moves_home)
    with pytest.raises(AssertionError, match="loses"):
        judged_under(preset, False, 20)
