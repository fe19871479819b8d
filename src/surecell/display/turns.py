"""Moves as a player sees them: with their cards, and a run that is carried card by card as one move."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from surecell.game.games import Game
from surecell.game.play import (
    AnyPosition,
    AnyRules,
    apply_move,
    broken_rule,
    building,
    cards_at,
    expand,
    taken_by,
)
from surecell.notation.following import Step, move_between
from surecell.spec.rules import HOME, Card, IllegalMoveError, Move, Position, Rules, is_run

# Any sensible way to carry a run is far shorter. The bound keeps aimless files from costing their square.
LONGEST_CARRY = 128


@dataclass(frozen=True)
class Turn:
    """One move on the screen."""

    numbers: range
    """The moves that it stands for, counted from 1 as their file counts them."""
    move: Move
    cards: tuple[Card, ...]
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

    def __str__(self) -> str:
        unasked = f" ({names_of(self.autoplayed)} home by autoplay)" if self.autoplayed else ""
        return f"{names_of(self.cards)} from {self.move.source} to {self.move.target}{unasked}"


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
        cards = taken_by(position, step.move)
        gone_home = [
            Card(rank + 1, suit)
            for suit, (old, new) in enumerate(zip(before.home, step.after.home, strict=True))
            for rank in range(old, new)
        ]
        unasked = tuple(sorted(card for card in gone_home if step.move.target != HOME or card not in cards))
        yield Turn(range(number, number + 1), step.move, cards, unasked, before, step.after, step.text)
        before = step.after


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
    pile, seen = cards_at(before, source), {before}
    for count, turn in enumerate(turns, 1):
        top = turn.cards[0]
        in_run = top in pile and is_run(building(rules), pile[pile.index(top) :])
        if not in_run or turn.move.target == HOME or turn.autoplayed or turn.after in seen:
            break
        seen.add(turn.after)
        run = run_between(rules, before, turn.after) if count > 1 else None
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


def run_between(rules: AnyRules, before: AnyPosition, after: AnyPosition) -> Move | None:
    if not (isinstance(rules, Rules) and isinstance(before, Position) and isinstance(after, Position)):
        return None
    try:
        move = move_between(rules, before, after)
    except IllegalMoveError:
        return None
    is_legal = move.count > 1 and not broken_rule(rules, before, move)
    return move if is_legal and apply_move(rules, before, move) == after else None
