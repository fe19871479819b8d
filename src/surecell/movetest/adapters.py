"""The three forms of a move function: Python, Numba and a program. Each comes to answer with boards."""

import operator
import re
import reprlib
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from surecell.base.errors import InputError
from surecell.game.play import (
    AnyPosition,
    AnyRules,
    apply_move,
    as_patience,
    broken_rule,
    is_freecell,
    read_position,
)
from surecell.game.settings import widened
from surecell.game.starts import with_what_the_rules_say
from surecell.harness.guard import Guarded, MisbehaviourError
from surecell.harness.loading import load, with_rules
from surecell.harness.program import Program
from surecell.movetest.boards.board import GAP, NO_CARD, Board, board_of, position_of
from surecell.spec.patience import PatiencePosition
from surecell.spec.rules import Build, EmptyColumn, Move, Place, Position, Rules, SequenceMove

MOST_SUCCESSORS = 20_000
MoveFunction = Callable[..., Any]


class IllegalOffer(NamedTuple):
    """Moves that were offered as one, each after its position, up to the one that breaks a rule."""

    moves: list[tuple[AnyPosition, Move]]
    rule: str


Offer = Board | IllegalOffer


class Adapter:
    def as_seen(self, board: Board) -> Board:
        """The board as far as the function can be told of it."""
        return board

    def ask(self, board: Board, timeout: float | None = None) -> list[Offer]:
        raise NotImplementedError

    def require_in_step(self) -> None:
        """Raise MisbehaviourError if the last answer may not have been meant for the last question."""

    def quieten(self) -> None:
        """Drop what the function prints from now on, which each step of shrinking would repeat."""

    def close(self) -> None:
        """End its process, if it has one."""


class GuardedFunction(Guarded[Board, list[Offer]], Adapter):
    def __init__(self, function: MoveFunction | str, rules: AnyRules, timeout: float) -> None:
        super().__init__(partial(adapted, function, rules), timeout)


class DirectFunction(Adapter):
    """A function that is called in this process, unguarded."""

    def __init__(self, function: MoveFunction, rules: AnyRules) -> None:
        self.call = adapted(function, rules)

    def ask(self, board: Board, timeout: float | None = None) -> list[Offer]:
        return self.call(board)


class ProgramFunction(Adapter):
    def __init__(self, command: str, rules: AnyRules, timeout: float) -> None:
        self.program, self.rules = Program(command, timeout, self.is_answer), rules

    def as_seen(self, board: Board) -> Board:
        """A program reads only the cards in cells, never a mark for a gap between them."""
        return board._replace(cells=board.cells.replace(GAP, b"").ljust(self.rules.cells, GAP))

    def ask(self, board: Board, timeout: float | None = None) -> list[Offer]:
        return self.offers_in(self.program.ask(str(position_of(self.rules, board)), timeout))

    def offers_in(self, answer: str) -> list[Offer]:
        return [read_line(self.rules, line) for line in listed(lines_in(self.rules, answer))]

    def is_answer(self, line: str) -> bool:
        """An empty line may be one, but beside another line it is the likelier stray."""
        try:
            return bool(self.offers_in(line))
        except MisbehaviourError:
            return False

    def require_in_step(self) -> None:
        self.program.require_silence(0.2)

    def quieten(self) -> None:
        self.program.quieten()

    def close(self) -> None:
        self.program.close()


def nonsense(answer: object, why: str) -> MisbehaviourError:
    shown = repr(answer[:120]) if isinstance(answer, str) else " ".join(reprlib.repr(answer).split())
    return MisbehaviourError("nonsense", f"it answered {shown}: {why}")


def listed(answer: Any) -> list[Any]:
    if isinstance(answer, str | bytes | Mapping) or not isinstance(answer, Iterable):
        raise nonsense(answer, "a list of successors was expected")
    items = list(islice(answer, MOST_SUCCESSORS + 1))
    if len(items) > MOST_SUCCESSORS:
        raise MisbehaviourError("nonsense", f"it offered more than {MOST_SUCCESSORS:,} successors")
    return items


def lines_in(rules: AnyRules, answer: str) -> list[str]:
    """A patience's line has bars of its own, so there a new line begins only at foundations and a `;`."""
    if is_freecell(rules):
        return list(filter(str.strip, answer.split("|")))
    lines = []
    for line in re.split(r"\|(?!\s*reserve\b)(?=[^|]*;)", answer):
        parts = line.split("|")
        has_named_parts = re.search(r"\|\s*[a-z]", line)
        while (has_named_parts or len(parts) not in (1, 3)) and not parts[-1].strip():
            parts.pop()
        lines.append("|".join(parts))
    return [line for line in lines if line.strip("| \t")]


def as_the_rules_say(position: AnyPosition, rules: AnyRules) -> AnyPosition:
    return position if isinstance(position, Position) else with_what_the_rules_say(position, widened(rules))


def read_line(rules: AnyRules, line: str) -> Board:
    try:
        return board_of(as_the_rules_say(read_position(rules, line), rules))
    except ValueError as error:
        raise nonsense(line.strip(), str(error)) from None
    except KeyError as error:
        raise nonsense(line.strip(), f"{error.args[0]} is no card of this game") from None


def read_offer(rules: AnyRules, position: AnyPosition, offer: Any) -> Offer:
    if isinstance(offer, str):
        return read_line(rules, offer)
    kind = type(position).__name__
    if isinstance(offer, type(position)):
        try:
            require_counts(as_patience(offer))
            board = board_of(as_the_rules_say(offer, rules))
            return board._replace(home=tuple(map(operator.index, board.home)))
        except (KeyError, TypeError, ValueError) as error:
            why = f"{error.args[0]!r} is not a card" if isinstance(error, KeyError) else str(error)
            raise MisbehaviourError("nonsense", f"it answered with a malformed {kind}: {why}") from None
    moves = []
    for move in offer if isinstance(offer, list | tuple) else [offer]:
        if not is_move(move):
            raise nonsense(offer, f"a successor is a {kind}, a position line, a Move or a list of Moves")
        moves.append((position, move))
        if rule := broken_rule(rules, position, move):
            return IllegalOffer(moves, rule)
        position = apply_move(rules, position, move)
    return board_of(position)


def require_counts(position: PatiencePosition) -> None:
    hidden, lengths = position.hidden, list(map(len, position.columns))
    if len(hidden) != len(lengths) or any(map(operator.gt, hidden, lengths)) or min(hidden, default=0) < 0:
        raise ValueError(f"hidden={hidden} does not fit columns of {lengths} cards")


def is_move(move: Any) -> bool:
    return (
        isinstance(move, Move)
        and all(isinstance(place, Place) for place in (move.source, move.target))
        and all(hasattr(n, "__index__") for n in (move.source.number, move.target.number, move.count))
    )


def name_of(function: MoveFunction | str) -> str:
    """The same in every process, unlike a `repr`."""
    return function if isinstance(function, str) else getattr(function, "__name__", type(function).__name__)


def adapted(function: MoveFunction | str, rules: AnyRules) -> Callable[[Board], list[Offer]]:
    """The function, loaded if it is given by name, as one from a board to its offers."""
    found = load(function) if isinstance(function, str) else function
    name = name_of(function)
    if not callable(found):
        raise InputError(f"{name} is not a function")
    if type(found).__module__.startswith("numba."):
        if not is_freecell(rules):
            raise InputError(
                f"{name} is compiled, and only FreeCell's positions are given as arrays;"
                " for a patience, name a Python function that converts and calls it"
            )
        return partial(ask_compiled, with_rules(found, name, rules_array(rules)), rules)
    call = with_rules(found, name, rules)

    def ask(board: Board) -> list[Offer]:
        position = position_of(rules, board)
        return [read_offer(rules, position, offer) for offer in listed(call(position))]

    return ask


def rules_array(rules: Rules) -> Any:
    import numpy as np

    build, empty = list(Build).index(rules.build), list(EmptyColumn).index(rules.empty_column)
    return np.array([rules.columns, rules.cells, build, empty, rules.sequence_move == SequenceMove.UNLIMITED])


def ask_compiled(call: Callable[[Any], Any], rules: Rules, board: Board) -> list[Offer]:
    """Numba cannot take a Position. It gets a row each for home, the cells and every column, -1 padded."""
    import numpy as np

    array = np.full((2 + rules.columns, NO_CARD + 1), -1, np.int64)
    for row, cards in zip(array, board[:2] + board.columns, strict=True):
        row[: len(cards)] = list(cards)
    array[array == NO_CARD] = -1
    offers: list[Offer] = []
    for offer in listed(call(array)):
        if not isinstance(offer, np.ndarray) or offer.shape != array.shape or offer.dtype.kind != "i":
            raise nonsense(offer, f"a successor is an array of signed integers with the shape {array.shape}")
        if offer.min() < -1 or offer.max() >= NO_CARD:
            raise nonsense(int(offer.min() if offer.min() < -1 else offer.max()), "a card is 0 to 51")
        cells, *columns = (
            row.tobytes().replace(b"\xff", GAP).rstrip(GAP) for row in offer[1:].astype(np.int8)
        )
        if any(GAP in column for column in columns):
            raise MisbehaviourError("nonsense", "it answered with a column that has a gap between its cards")
        offers.append(Board(tuple(offer[0, :4].tolist()), cells, tuple(columns)))
    return offers
