"""Hypothesis strategies for rules and positions."""

from hypothesis import strategies as st

from surecell.spec.rules import (
    KING,
    SUITS,
    Build,
    Card,
    EmptyColumn,
    Position,
    Rules,
    SequenceMove,
    builds_on,
)


def rule_settings() -> st.SearchStrategy[Rules]:
    """Every game that the rules can describe."""
    return st.builds(
        Rules,
        columns=st.integers(1, 18),
        cells=st.integers(0, 8),
        build=st.sampled_from(Build),
        empty_column=st.sampled_from(EmptyColumn),
        sequence_move=st.sampled_from(SequenceMove),
    )


@st.composite
def positions(draw: st.DrawFn, rules: Rules, max_cards: int = 52) -> Position:
    """Positions with at most `max_cards` not yet home, rich in runs, full cells and empty columns."""
    chance = draw(st.randoms(use_true_random=True))
    home = [KING] * len(SUITS)
    for _ in range(draw(st.integers(0, max_cards))):
        home[chance.choice([suit for suit in SUITS if home[suit]])] -= 1
    cards = [Card(rank, suit) for suit in SUITS for rank in range(home[suit] + 1, KING + 1)]
    chance.shuffle(cards)
    cells: list[Card | None] = [None] * rules.cells
    for cell in chance.sample(range(rules.cells), min(draw(st.integers(0, rules.cells)), len(cards))):
        cells[cell] = cards.pop()
    columns: list[list[Card]] = [[] for _ in range(rules.columns)]
    in_use = chance.sample(columns, max(1, rules.columns - draw(st.integers(0, 3))))
    tidiness = draw(st.sampled_from([0.0, 0.5, 0.9]))
    while cards:
        column = chance.choice(in_use)
        children = [card for card in cards if column and builds_on(rules, card, column[-1])]
        column.append(children[0] if children and chance.random() < tidiness else cards[-1])
        cards.remove(column[-1])
    return Position(tuple(home), tuple(cells), tuple(map(tuple, columns)))
