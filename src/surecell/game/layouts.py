"""How each game lays out the shuffled cards of a numbered deal. These are PySolFC's layouts."""

from collections.abc import Callable, Mapping, Sequence

from surecell.base.errors import InputError
from surecell.spec.rules import ACE, DECK, KING, Card, Position, Rules, is_run

Layout = Callable[[list[Card], Rules], Position]


def across(
    cards: Sequence[Card], rules: Rules, cells: Sequence[Card | None] = (), home: Sequence[int] = (0, 0, 0, 0)
) -> Position:
    """The cards dealt row by row, beside those that start in cells and at home."""
    if len(cells) > rules.cells:
        cells = [card for card in cells if card]
    if len(cells) > rules.cells:
        raise InputError(f"this game deals {len(cells)} cards to cells, but the rules have {rules.cells}")
    columns = tuple(tuple(cards[column :: rules.columns]) for column in range(rules.columns))
    return Position(tuple(home), (*cells, *[None] * (rules.cells - len(cells))), columns)


def forecell(cards: list[Card], rules: Rules) -> Position:
    return across(cards[:48], rules, cards[48:])


def eight_off(cards: list[Card], rules: Rules) -> Position:
    return across(cards[:48], rules, [cell for card in cards[48:] for cell in (card, None)][:-1])


def seahaven(cards: list[Card], rules: Rules) -> Position:
    return across(cards[:50], rules, [None, *cards[50:]])


def beleaguered_castle(cards: list[Card], rules: Rules) -> Position:
    return across([card for card in cards if card.rank != ACE], rules, home=(1, 1, 1, 1))


def citadel(cards: list[Card], rules: Rules) -> Position:
    """A card that can go home as it is dealt does so, and its column misses that turn."""
    home = [1, 1, 1, 1]
    columns: list[list[Card]] = [[] for _ in range(rules.columns)]
    for turn, card in enumerate(card for card in cards if card.rank != ACE):
        if card.rank == home[card.suit] + 1:
            home[card.suit] = card.rank
        else:
            columns[turn % rules.columns].append(card)
    return Position(tuple(home), (None,) * rules.cells, tuple(map(tuple, columns)))


def bakers_dozen(cards: list[Card], rules: Rules) -> Position:
    """Dealt from the other end."""
    dealt = across(cards[::-1], rules)
    return Position(dealt.home, dealt.cells, tuple(map(with_kings_sunk, dealt.columns)))


def with_kings_sunk(dealt: Sequence[Card]) -> tuple[Card, ...]:
    """Each king changes places with the most buried other card of its column."""
    column = list(dealt)
    for sunk, row in enumerate([row for row, card in enumerate(column) if card.rank == KING]):
        column[sunk], column[row] = column[row], column[sunk]
    return tuple(column)


def fan(cards: list[Card], rules: Rules) -> Position:
    """The last column takes only the last card."""
    fans = rules.columns - 1
    if not fans:
        return across(cards, rules)
    columns = (*(tuple(cards[column:-1:fans]) for column in range(fans)), (cards[-1],))
    return Position((0, 0, 0, 0), (None,) * rules.cells, columns)


def could_be_reached(position: Position, rules: Rules) -> bool:
    """Has no column more unbuilt cards than were dealt to it? If one has, play cannot have led here."""
    count = len(position.columns)
    # No layout deals a column more than dealing row by row does, but for Fan's last but one.
    return all(
        is_run(rules, column[(3 if count == 18 else len(DECK[number::count])) - 1 :])
        for number, column in enumerate(position.columns)
    )


# The presets that do not deal all 52 cards row by row. None: the game has no numbered deals.
LAYOUTS: Mapping[str, Layout | None] = {
    "forecell": forecell,
    "eight_off": eight_off,
    "seahaven_towers": seahaven,
    "relaxed_seahaven_towers": seahaven,
    "beleaguered_castle": beleaguered_castle,
    "citadel": citadel,
    "bakers_dozen": bakers_dozen,
    "fan": fan,
    "good_measure": None,
    "cruel": None,
}
