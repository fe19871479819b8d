"""What a test of a move function found, as values and in words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from surecell.game.naming import label_of
from surecell.game.play import AnyPosition, AnyRules
from surecell.game.variants import changed_rules, patience_like
from surecell.judging.evidence import Solution
from surecell.movetest.settings import MoveClaim

if TYPE_CHECKING:
    from rich.text import Text

FaultKind = Literal[
    "missing", "illegal", "compound", "impossible", "loses-win", "raised", "hung", "died", "nonsense"
]

MOST_OFFERS = 12
HEADLINES: dict[FaultKind, str] = {
    "missing": "the function leaves out a legal move",
    "illegal": "the function offers an illegal move",
    "compound": "the function offers several moves as one",
    "impossible": "the function offers an impossible position",
    "loses-win": "the function cannot win a winnable position",
    "raised": "the function raised an exception",
    "hung": "the function hung",
    "died": "the function's process died",
    "nonsense": "the function answered nonsense",
}


@dataclass(frozen=True, kw_only=True)
class Counterexample:
    """A position where the function breaks the claim."""

    position: AnyPosition
    fault: FaultKind
    reason: str
    """The rule concerned, or what the function did instead of answering."""
    move: str | None = None
    """The move that is wrong or missing, in words."""
    successor: str | None = None
    """The position line that is wrong or missing."""
    solution: Solution | None = None
    """For a lost win, a checked solution."""
    traceback: str | None = None
    offers: tuple[str, ...] = ()
    """Where a move is missing or needed: what the function offers there, in words."""
    suits: MoveClaim | None = None
    """A claim that the function upholds at this position, if it looks like the one that was meant."""
    later: "Counterexample | None" = None
    """For a win that is not lost at once: the position, which the function reaches, where it lacks a move."""


@dataclass(frozen=True, kw_only=True)
class MoveReport:
    """The outcome of a test. It is true only if the verdict is "upheld", and `str` puts it in words."""

    verdict: Literal["upheld", "counterexample", "unknown"]
    """It is "unknown" if most positions were undecided."""
    claim: MoveClaim
    rules: AnyRules
    seed: int
    effort: float
    kinds: Mapping[str, int]
    """How many different positions of each kind were tried."""
    features: Mapping[str, int]
    """How many of them had an empty column, and the like."""
    successors: int
    undecided: int
    """Positions where a search reached its bound, which count neither for nor against the function."""
    counterexample: Counterexample | None = None

    @property
    def positions(self) -> int:
        return sum(self.kinds.values())

    def __bool__(self) -> bool:
        return self.verdict == "upheld"

    def __str__(self) -> str:
        return str(self.__rich__())

    def __rich__(self) -> "Text":
        from rich.text import Text

        patience = patience_like(self.rules)
        game = f" for {label_of(patience)}" if patience else changed_rules(self.rules)
        claim = f"the claim '{self.claim}'{game}"
        seed = f"seed {self.seed}" + (f" and effort {self.effort:g}" if self.effort != 1 else "")
        found = self.counterexample
        if found is None:
            return Text(self.summary(claim, seed))
        repeat = f"with {seed}; found at position {self.positions:,} of the run"
        if "remembered" in self.kinds:
            repeat = "an earlier run found this position, and Hypothesis's example database kept it"
        parts = [
            f"Counterexample to {claim}: {HEADLINES[found.fault]}.",
            *paragraphs(found, None if "given" in self.kinds else repeat),
        ]
        if found.later:
            parts += [
                "Its own moves lead on to this position, where it lacks a move:",
                *paragraphs(found.later),
            ]
        return Text("\n\n").join(Text.assemble(part) for part in parts if part)

    def summary(self, claim: str, seed: str) -> str:
        def tally(counts: Mapping[str, int]) -> str:
            return ", ".join(f"{name} {count:,}" for name, count in counts.items())

        outcome = "Upheld: no" if self else "Unknown: most positions were undecided, with no"
        if "given" in self.kinds:
            return (
                f"{outcome} counterexample to {claim} in the positions given.\n"
                f"Positions:  {self.positions:,}\n"
                f"Successors: {self.successors:,}\n"
                f"Undecided:  {self.undecided:,} of the positions"
            )
        return (
            f"{outcome} counterexample to {claim} in {self.positions:,} positions, with {seed}.\n"
            f"Kinds:      {tally(self.kinds)}\n"
            f"With:       {tally(self.features)}\n"
            f"Successors: {self.successors:,}\n"
            f"Undecided:  {self.undecided:,} of the positions\n"
            "This is a test and no proof: another seed tries other positions."
        )


def paragraphs(found: Counterexample, repeat: str | None = None) -> "list[Text | str | None]":
    """A board, and all that is said of it."""
    from surecell.display.board import draw_board

    label = {"missing": "Missing", "loses-win": "Needed"}.get(found.fault, "Offered")
    facts = {
        "Position": str(found.position),
        label: found.move,
        "Giving": found.successor,
        "Rule" if found.fault in ("missing", "illegal", "impossible") else "Cause": found.reason,
        "Offers": listing(found.offers) if label != "Offered" else None,
        "Repeat": repeat,
    }
    return [
        draw_board(found.position),
        "\n".join(f"{name + ':':10}{fact}" for name, fact in facts.items() if fact),
        found.traceback,
        f"A checked solution:\n{found.solution}".rstrip() if found.solution else None,
    ]


def listing(offers: tuple[str, ...]) -> str:
    more = [f"and {len(offers) - MOST_OFFERS} more"] if len(offers) > MOST_OFFERS else []
    return f"\n{'':10}".join([*offers[:MOST_OFFERS], *more]) or "nothing"


def drawing(position: AnyPosition) -> str:
    """The position as a report draws it."""
    from surecell.display.board import draw_board

    return str(draw_board(position))
