"""The patiences by name, and how each lays out a numbered deal. The layouts are PySolFC's."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from types import MappingProxyType

from surecell.spec.patience import Foundations, PatiencePosition, PatienceRules, Stock, Together
from surecell.spec.rules import ACE, KING, Build, Card, EmptyColumn

_OPEN_RUNS = PatienceRules(cells=0, sequence_move=Together.UNLIMITED, foundations=Foundations.WORRY_BACK)
_KLONDIKE = replace(_OPEN_RUNS, columns=7, empty_column=EmptyColumn.KINGS, stock=Stock.DRAW_ONE)
_SCHLANGE = PatienceRules(columns=9, cells=8, empty_column=EmptyColumn.NONE, decks=2)

PATIENCES: Mapping[str, PatienceRules] = MappingProxyType(
    {
        "klondike": _KLONDIKE,
        "klondike_by_threes": replace(_KLONDIKE, stock=Stock.DRAW_THREE),
        "gypsy": replace(_OPEN_RUNS, decks=2, stock=Stock.DEAL),
        "yukon": replace(_KLONDIKE, sequence_move=Together.FACE_UP, stock=Stock.NONE),
        "simple_simon": PatienceRules(
            10, 0, Build.RANK, sequence_move=Together.ONE_SUIT, foundations=Foundations.WHOLE_SUITS
        ),
        "die_schlange": _SCHLANGE,
        "der_katzenschwanz": replace(_SCHLANGE, sequence_move=Together.UNLIMITED),
    }
)


def laid_out(
    cards: list[Card], rules: PatienceRules, face_down: Iterable[int], face_up: Iterable[int]
) -> PatiencePosition:
    """A card to each column named, in turn; the rest are the stock."""
    down = list(face_down)
    order = [*down, *face_up]
    columns = tuple(
        tuple(card for card, column in zip(cards, order, strict=False) if column == number)
        for number in range(rules.columns)
    )
    hidden = tuple(map(down.count, range(rules.columns)))
    home = (0,) * 4 * rules.decks
    return PatiencePosition(home, (None,) * rules.cells, columns, hidden, tuple(cards[len(order) :]))


def row_by_row(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    return laid_out(cards, rules, [], [turn % rules.columns for turn in range(len(cards))])


def klondike(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    """Each row is dealt from the right."""
    rows = [column for last in range(6) for column in range(6, last, -1)]
    return laid_out(cards, rules, rows, range(6, -1, -1))


def gypsy(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    return laid_out(cards, rules, [*range(8)] * 2, range(8))


def yukon(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    rows = [column for first in range(1, 7) for column in range(first, 7)]
    return laid_out(cards, rules, rows, [*range(1, 7)] * 4 + [*range(7)])


def simple_simon(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    return laid_out(cards, rules, [], [column for row in (*range(9, 2, -1), 10) for column in range(row)])


def der_katzenschwanz(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    """Each king begins a column."""
    kings_so_far = [sum(card.rank == KING for card in cards[: turn + 1]) for turn in range(len(cards))]
    return laid_out(cards, rules, [], kings_so_far)


def die_schlange(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    return replace(der_katzenschwanz([card for card in cards if card.rank != ACE], rules), home=(1,) * 8)


PATIENCE_LAYOUTS: Mapping[str, Callable[[list[Card], PatienceRules], PatiencePosition]] = {
    "klondike": klondike,
    "klondike_by_threes": klondike,
    "gypsy": gypsy,
    "yukon": yukon,
    "simple_simon": simple_simon,
    "die_schlange": die_schlange,
    "der_katzenschwanz": der_katzenschwanz,
}
