"""Moves as a player sees them: with their cards, and a run that is carried card by card as one move."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from surecell.display.spots import Spot, spots_filled, turned_up
from surecell.game.games import Game
from surecell.game.piles import piles_of
from surecell.game.play import (
    AnyPosition,
    AnyRules,
    apply_move,
    broken_rule,
    cards_at,
    expand,
    is_run,
    taken_by,
)
from surecell.notation.solutions.following import Step
from surecell.spec.patience import DEAL, DRAW, REDEAL, STOCK, TO_HOLE, TURNS
from surecell.spec.rules import HOME, Card, Move, Place

# Any sensible way to carry a run is far shorter. The bound keeps aimless files from costing their square.
LONGEST_CARRY = 128

TURN_WORDS = {DRAW: "draw", REDEAL: "redeal", DEAL: "deal", TO_HOLE: "turn"}


@dataclass(frozen=True)
class Turn:
    """One move on the screen."""

    numbers: range
    """The moves that it stands for, counted from 1 as their file counts them."""
    move: Move
    cards: tuple[Card, ...]
    """Those that it takes, or that are drawn or dealt. A redeal has none."""
    autoplayed: tuple[Card, ...]
    """The cards that go home unasked with it."""
    before: AnyPosition
    after: AnyPosition
    written: str = ""
    """As the file has it."""

    @property
    def label(self) -> str:
        first, last = self.numbers[0], self.numbers[-1]
        return str(first) if first == last else f"{first}-{last}"

    @property
    def turned_up(self) -> tuple[Card, ...]:
        """The face-down cards that it uncovers."""
        by_pile = turned_up(self.before, self.after)
        return tuple(card for place, cards in by_pile.items() if place != STOCK for card in cards)

    @property
    def spots(self) -> frozenset[Spot]:
        """Where its cards lie afterwards."""
        return spots_filled(self.before, self.after)

    def __str__(self) -> str:
        unasked = f" ({names_of(self.autoplayed)} home by autoplay)" if self.autoplayed else ""
        uncovered = f", turning up {names_of(self.turned_up)}" if self.turned_up else ""
        # A turn of the stock uncovers nothing in the columns, so autoplay did.
        later = unasked + uncovered if self.move in TURNS else uncovered + unasked
        return move_words(self.cards, self.move) + later


def move_words(cards: Iterable[Card], move: Move) -> str:
    """Such as "7H from waste to column 2", "draw 4C 9D 7H" or "redeal"."""
    if move in TURNS:
        return f"{TURN_WORDS[move]} {names_of(cards)}".rstrip()
    return f"{names_of(cards)} from {move.source} to {move.target}"


def cards_moved(rules: AnyRules, position: AnyPosition, move: Move) -> tuple[Card, ...]:
    """As `Turn.cards`, for a legal move."""
    if move.source != STOCK:
        return taken_by(position, move)
    return turned_up(position, apply_move(rules, position, move))[STOCK]


def names_of(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def steps_of(game: Game, moves: Iterable[Move]) -> list[Step]:
    """Moves that come from no file, as steps. Raises IllegalMoveError if one breaks a rule."""
    steps, position = [], game.start
    for move in moves:
        basic = expand(game.rules, position, move)
        position = apply_move(game.rules, position, move)
        steps.append(Step("", move, tuple(basic), position))
    return steps


def single_turns(game: Game, steps: Sequence[Step]) -> Iterator[Turn]:
    """A turn for each step."""
    rules, before = game.rules, game.start
    for number, step in enumerate(steps, 1):
        # Autoplay may come before the first move, and change which cards lie at its source.
        position, rest = before, list(step.moves)
        while len(rest) > 1 and rest[0].target == HOME and rest[0] != step.move:
            position = apply_move(rules, position, rest.pop(0))
        cards = cards_moved(rules, position, step.move)
        asked_home = Counter(cards if step.move.target == HOME else ())
        unasked = tuple(sorted((at_home(step.after) - at_home(before) - asked_home).elements()))
        yield Turn(range(number, number + 1), step.move, cards, unasked, before, step.after, step.text)
        before = step.after


def at_home(position: AnyPosition) -> Counter[Card]:
    return Counter(
        card for place, pile in piles_of(position).items() if place.kind == "home" for card in pile.cards
    )


def turns_of(game: Game, steps: Sequence[Step]) -> tuple[Turn, ...]:
    singles = list(single_turns(game, steps))
    turns, done = [], 0
    while done < len(singles):
        turns.append(longest_carry(game.rules, singles[done : done + LONGEST_CARRY]))
        done += len(turns[-1].numbers)
    return tuple(turns)


def longest_carry(rules: AnyRules, turns: list[Turn]) -> Turn:
    """As many of the first turns as one legal move of a run can stand for; or else the first alone."""
    first = best = turns[0]
    before, source = first.before, first.move.source
    if source.kind != "column":
        return first
    movable, seen = cards_at(before, source), {before}
    while not is_run(rules, before, movable):
        movable = movable[1:]
    for count, turn in enumerate(turns, 1):
        in_run = turn.move not in TURNS and turn.cards[0] in movable
        if not in_run or turn.move.target == HOME or turn.autoplayed or turn.after in seen:
            break
        seen.add(turn.after)
        run = run_between(rules, before, source, turn.after) if count > 1 else None
        if run:
            best = replace(
                first,
                numbers=range(first.numbers.start, turn.numbers.stop),
                move=run,
                cards=taken_by(before, run),
                after=turn.after,
                written="; ".join(each.written for each in turns[:count] if each.written),
            )
    return best


def run_between(rules: AnyRules, before: AnyPosition, source: Place, after: AnyPosition) -> Move | None:
    """The legal move of several cards from `source` that leads from one position to the other, if any."""
    gains = [len(new) - len(old) for old, new in zip(before.columns, after.columns, strict=True)]
    move = Move(source, Place("column", gains.index(max(gains))), max(gains))
    is_legal = move.count > 1 and not broken_rule(rules, before, move)
    return move if is_legal and apply_move(rules, before, move) == after else None
