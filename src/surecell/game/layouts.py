"""How each game lays out the shuffled cards of a numbered deal. Most are PySolFC's layouts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from surecell.base.errors import InputError
from surecell.game.play import AnyPosition, AnyRules, building
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.rules import ACE, DECK, KING, SUITS, Card, is_run

Layout = Callable[[list[Card], PatienceRules], PatiencePosition]


def laid_out(
    cards: Sequence[Card], rules: PatienceRules, face_up: Iterable[int], face_down: Sequence[int] = ()
) -> PatiencePosition:
    """A card to each column named, in turn, those face down first. The rest are the stock."""
    order = [*face_down, *face_up]
    columns: list[list[Card]] = [[] for _ in range(rules.columns)]
    for card, column in zip(cards, order, strict=False):
        columns[column].append(card)
    home, cells = (0,) * 4 * rules.decks, (None,) * rules.cells
    hidden = tuple(map(face_down.count, range(rules.columns)))
    stock = tuple(cards[len(order) :])
    return PatiencePosition(
        home, cells, tuple(map(tuple, columns)), hidden, stock, ranks=rules.ranks, suits=rules.suits
    )


def rows(cards: Sequence[Card], rules: PatienceRules, cells: Sequence[Card | None] = ()) -> PatiencePosition:
    """The cards dealt row by row, beside those that start in cells."""
    if len(cells) > rules.cells:
        cells = [card for card in cells if card]
    if len(cells) > rules.cells:
        raise InputError(f"this game deals {len(cells)} cards to cells, but the rules have {rules.cells}")
    dealt = laid_out(cards, rules, (turn % rules.columns for turn in range(len(cards))))
    return replace(dealt, cells=(*cells, *dealt.cells[len(cells) :])) if cells else dealt


def forecell(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    return rows(cards[:48], rules, cards[48:])


def eight_off(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    return rows(cards[:48], rules, [cell for card in cards[48:] for cell in (card, None)][:-1])


def seahaven(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    return rows(cards[:50], rules, [None, *cards[50:]])


def beleaguered_castle(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    return replace(rows([card for card in cards if card.rank != ACE], rules), home=(1,) * 4)


def citadel(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    """A card that can go home as it is dealt does so, and its column misses that turn."""
    home, left, order = [1, 1, 1, 1], [], []
    for turn, card in enumerate(card for card in cards if card.rank != ACE):
        if card.rank == home[card.suit] + 1:
            home[card.suit] = card.rank
        else:
            left.append(card)
            order.append(turn % rules.columns)
    return replace(laid_out(left, rules, order), home=tuple(home))


def bakers_dozen(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    """Dealt from the other end."""
    dealt = rows(cards[::-1], rules)
    return replace(dealt, columns=tuple(map(with_kings_sunk, dealt.columns)))


def good_measure(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    """The first two aces go home, and the rest are dealt by rows with their kings sunk."""
    aces = [card for card in cards if card.rank == ACE][:2]
    dealt = rows([card for card in cards if card not in aces], rules)
    home = tuple(int(Card(ACE, suit) in aces) for suit in SUITS)
    return replace(dealt, home=home, columns=tuple(map(with_kings_sunk, dealt.columns)))


def with_kings_sunk(dealt: Sequence[Card]) -> tuple[Card, ...]:
    """Each king changes places with the most buried other card of its column."""
    column = list(dealt)
    for sunk, row in enumerate([row for row, card in enumerate(column) if card.rank == KING]):
        column[sunk], column[row] = column[row], column[sunk]
    return tuple(column)


def fan(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    """The last column takes only the last card."""
    fans = rules.columns - 1
    return laid_out(cards, rules, [*(turn % max(fans, 1) for turn in range(len(cards) - 1)), fans])


def klondike(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    """Each row is dealt from the right."""
    face_down = [column for last in range(6) for column in range(6, last, -1)]
    return laid_out(cards, rules, range(6, -1, -1), face_down)


def gypsy(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    return laid_out(cards, rules, range(8), [*range(8)] * 2)


def yukon(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    face_down = [column for first in range(1, 7) for column in range(first, 7)]
    return laid_out(cards, rules, [*range(1, 7)] * 4 + [*range(7)], face_down)


def simple_simon(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    return laid_out(cards, rules, [column for row in (*range(9, 2, -1), 10) for column in range(row)])


def der_katzenschwanz(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    """Each king begins a column."""
    kings_so_far = [sum(card.rank == KING for card in cards[: turn + 1]) for turn in range(len(cards))]
    return laid_out(cards, rules, kings_so_far)


def die_schlange(cards: list[Card], rules: PatienceRules) -> PatiencePosition:
    return replace(der_katzenschwanz([card for card in cards if card.rank != ACE], rules), home=(1,) * 8)


# By the name that a rule file's `layout` gives.
LAYOUTS: Mapping[str, Layout] = {
    layout.__name__: layout
    for layout in (
        *(rows, forecell, eight_off, seahaven, beleaguered_castle, citadel, bakers_dozen, good_measure, fan),
        *(klondike, gypsy, yukon, simple_simon, der_katzenschwanz, die_schlange),
    )
}


def could_be_reached(position: AnyPosition, rules: AnyRules) -> bool:
    """Has no column more unbuilt cards than FreeCell's presets deal to it? Or play cannot have led here."""
    count = len(position.columns)
    # No layout deals a column more than dealing row by row does, but for Fan's last but one.
    return all(
        is_run(building(rules), column[(3 if count == 18 else len(DECK[number::count])) - 1 :])
        for number, column in enumerate(position.columns)
    )
