"""Hypothesis strategies for rules and positions."""

from hypothesis import strategies as st

from surecell.movetest.boards import position_of, tables_for
from surecell.movetest.samples import sample, scattered
from surecell.spec.rules import STANDARD, Build, EmptyColumn, Position, Rules, SequenceMove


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
def positions(draw: st.DrawFn, rules: Rules = STANDARD, max_cards: int = 52) -> Position:
    """Positions with at most `max_cards` not yet home, rich in runs, full cells and empty columns."""
    chance = draw(st.randoms(use_true_random=True))
    out, in_cells = draw(st.integers(0, min(max_cards, 52))), draw(st.integers(0, rules.cells))
    empty, tidiness = draw(st.integers(0, 3)), draw(st.sampled_from([0.0, 0.5, 0.9]))
    return scattered(rules, chance, out, in_cells, empty, tidiness)


@st.composite
def tight_positions(draw: st.DrawFn, rules: Rules = STANDARD) -> Position:
    """Winnable positions with little room, many of which only one move keeps winnable."""
    chance = draw(st.randoms(use_true_random=True))
    return position_of(rules, sample(tables_for(rules), chance, "tight").board)
