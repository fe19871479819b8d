"""Hypothesis strategies for rules and positions.

Hypothesis draws the bytes from which a builder takes its choices. One changed choice gives quite another
position, so those shrink badly. The position is therefore drawn once more, card by card, each draw allowing
only the card that is there. A first draw of 0 skips the builder and reads those draws freely: that is the
shrinker's first step, and from then on it works on the layout itself.
"""

from collections.abc import Callable, Sequence
from itertools import cycle
from random import Random

from hypothesis import assume, strategies as st

from surecell.game.play import AnyPosition, AnyRules
from surecell.movetest.boards.board import MOST_CARDS, Tables, position_of
from surecell.movetest.boards.encoding import decode, encode
from surecell.movetest.boards.families import sample_of, tables_of
from surecell.movetest.boards.kinds import ENDGAME, MIXED, Kind, Sample, is_easily_won
from surecell.spec.patience import Foundations, PatienceRules, Stock, Together
from surecell.spec.rules import KING, STANDARD, Build, EmptyColumn, Rules, SequenceMove

CHOICES = 241  # Bytes for a builder. Hypothesis would mix in imported constants of a rounder length.
BUILT = 10  # To one against reading freely: the highest number that the shrinker tries to lower first.


class Choices(Random):
    """Answers a builder's questions from drawn bytes, read round and round."""

    def __init__(self, drawn: bytes) -> None:
        self.drawn = cycle(drawn)

    def random(self) -> float:
        return next(self.drawn) / 256

    def _randbelow(self, limit: int) -> int:
        return int.from_bytes(next(self.drawn) for _ in range(1 if limit <= 64 else 4)) % limit


def choices() -> st.SearchStrategy[bytes]:
    return st.binary(min_size=CHOICES, max_size=CHOICES)


def samples(tables: Tables, kinds: Sequence[Kind], max_cards: int = MOST_CARDS) -> st.SearchStrategy[Sample]:
    return shrinkable(
        tables, lambda chance: sample_of(tables, chance, chance.choice(kinds), max_cards), max_cards
    )


@st.composite
def shrinkable(
    draw: st.DrawFn, tables: Tables, build: Callable[[Random], Sample], max_cards: int = MOST_CARDS
) -> Sample:
    """What `build` makes of its choices, which shrinks to any simpler position."""
    # Not a strategy for each number: Hypothesis would spend most examples on swapping two of them.
    numbers = draw(st.randoms(use_true_random=False))
    is_built, chance = numbers.randint(0, BUILT), Choices(draw(choices()))
    if not is_built:
        board = decode(tables, lambda highest: numbers.randint(0, highest))
        return Sample("scattered", tables.at_most(board, max_cards), [])
    sample = build(chance)
    for number in encode(tables, sample.board):
        numbers.randint(number, number)
    return sample


def rule_settings() -> st.SearchStrategy[Rules]:
    """Every game that FreeCell's rules can describe."""
    return st.builds(
        Rules,
        columns=st.integers(1, 18),
        cells=st.integers(0, 8),
        build=st.sampled_from(Build),
        empty_column=st.sampled_from(EmptyColumn),
        sequence_move=st.sampled_from(SequenceMove),
    )


def patience_settings() -> st.SearchStrategy[PatienceRules]:
    """Every game that the patiences' rules can describe."""
    return st.builds(
        PatienceRules,
        columns=st.integers(1, 18),
        cells=st.integers(0, 8),
        build=st.sampled_from(Build),
        empty_column=st.sampled_from(EmptyColumn),
        sequence_move=st.sampled_from(Together),
        decks=st.integers(1, 2),
        stock=st.sampled_from(Stock),
        foundations=st.sampled_from(Foundations),
    )


@st.composite
def positions(draw: st.DrawFn, rules: AnyRules = STANDARD, max_cards: int = 52) -> AnyPosition:
    """Positions of every kind, with at most `max_cards` not yet home. Two decks have 104."""
    return position_of(rules, draw(samples(tables_of(rules), MIXED, max_cards)).board)


@st.composite
def endgame_positions(draw: st.DrawFn, rules: AnyRules = STANDARD) -> AnyPosition:
    """Positions with at most 12 cards not yet home; or one suit, where only whole suits go home."""
    tables = tables_of(rules)
    return position_of(
        rules, draw(samples(tables, ["endgame"], KING if tables.whole_suits else ENDGAME)).board
    )


@st.composite
def scattered_positions(draw: st.DrawFn, rules: AnyRules = STANDARD) -> AnyPosition:
    """Positions laid out by chance, rich in runs, full cells and empty columns."""
    return position_of(rules, draw(samples(tables_of(rules), ["scattered"])).board)


@st.composite
def long_run_positions(draw: st.DrawFn, rules: AnyRules = STANDARD) -> AnyPosition:
    """Positions of which most have a run that just fits the free space, or just does not."""
    return position_of(rules, draw(samples(tables_of(rules), ["long run"])).board)


@st.composite
def played_positions(draw: st.DrawFn, rules: AnyRules = STANDARD) -> AnyPosition:
    """Numbered deals after up to 25 legal moves. They shrink only to others of the kind."""
    return position_of(
        rules, sample_of(tables_of(rules), Choices(draw(choices())), "played", MOST_CARDS).board
    )


@st.composite
def tight_positions(draw: st.DrawFn, rules: AnyRules = STANDARD) -> AnyPosition:
    """Winnable positions with little room, many of which only one move keeps winnable."""
    sample = draw(samples(tables_of(rules), ["tight"]))
    assume(sample.winnable or is_easily_won(tables_of(rules), sample.board))
    return position_of(rules, sample.board)
