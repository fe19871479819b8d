"""Decide one game: hunt for a win, and between ever longer hunts exhaust the suit-blind game."""

from typing import NamedTuple

import numpy as np

from surecell.solver import plans
from surecell.solver.batch import hunt_all
from surecell.solver.board import blindable, layout_of, new_game, spec_card, with_twins
from surecell.solver.exhaust import Exhaustion, Outcome
from surecell.solver.hunt import FAILED, LINE_MARGIN, LONGEST_LINE, PLAN_NODES, bytes_per_node, new_ground
from surecell.solver.jit import Words
from surecell.solver.moves import spec_move
from surecell.solver.tree import spanning_steps, winning_line
from surecell.solver.watch import Watch
from surecell.spec.blind import CardClass, class_of
from surecell.spec.rules import Move, Position, Rules

FIRST_TURN = 30_000
LONGEST_HUNT = 400_000  # A hunt cannot be interrupted, and this many nodes take well under a second.


class Win(NamedTuple):
    moves: list[Move]


class Closure(NamedTuple):
    """Every position of the game with these blind classes, as the steps of a binary certificate."""

    blind: frozenset[CardClass]
    steps: bytes


def hunt_once(rules: Rules, start: Position, plan: Words, seed: int, watch: Watch) -> list[int] | None:
    game, nodes = new_game(rules), int(plan[:, PLAN_NODES].max())
    watch.reserve(nodes * bytes_per_node(game))
    board, results = np.zeros(game.places + 1, np.int64), np.zeros((1, 2), np.int64)
    line = np.empty(LONGEST_LINE + LINE_MARGIN, np.int64)
    hunt_all(game, new_ground(game, nodes), plan, seed, layout_of(start)[None], board, line, results)
    return None if results[0, 0] == FAILED else line[: results[0, 0]].tolist()


def settle(rules: Rules, start: Position, watch: Watch, exact: bool, seed: int) -> list[int] | Closure:
    """Search until there is a winning line or a closed set. Only the watch can stop it sooner."""
    blind = 0 if exact else blindable(rules, start)
    search, turn = Exhaustion(rules, start, blind, plans.complete_weights(), watch), FIRST_TURN
    while True:
        outcome = search.run(turn)
        if outcome == Outcome.CLOSED:
            classes = frozenset(class_of(spec_card(card)) for card in range(52) if (blind >> card) & 1)
            return Closure(classes, spanning_steps(search).astype("<u2", copy=False).tobytes())
        if outcome == Outcome.WON:
            line = winning_line(search)
            if not line.stand_ins:
                return line.moves
            # The win cheated. Give back its suits to the first class that it cheated with, and start again.
            blind &= ~with_twins(line.stand_ins[0])
            del search
            search = Exhaustion(rules, start, blind, plans.complete_weights(), watch)
            continue
        affordable = watch.spare_memory() // (2 * bytes_per_node(search.game))
        nodes = max(1, min(turn // 2, LONGEST_HUNT, watch.max_positions, affordable))
        moves = hunt_once(rules, start, plans.thorough_plan(nodes), seed + turn, watch)
        if moves is not None:
            return moves
        turn *= 2


def decide(rules: Rules, start: Position, watch: Watch, *, exact: bool, seed: int) -> Win | Closure:
    """Raises LimitReachedError or MemoryError rather than answer without evidence."""
    moves = hunt_once(rules, start, plans.quick_plan(watch.max_positions), seed, watch)
    found = settle(rules, start, watch, exact, seed) if moves is None else moves
    return found if isinstance(found, Closure) else Win([spec_move(rules, move) for move in found])
