"""Choose among the lines to the next unseen card: the network picks a few, and guesses thin those out."""

import math
import random
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Rows, Words, array_of, zeros
from surecell.kernels.jit import expect
from surecell.solver.advice.klondike.nodes import (
    COLUMNS,
    COMES_BACK,
    DEAL_SIZE,
    DRAWN,
    HOME_SHIFT,
    KEY,
    LEFT_SHIFT,
    TALON_SLOTS,
    WASTE,
)
from surecell.solver.advice.klondike.planning import LOGIT, PARENT, new_arena
from surecell.solver.advice.klondike.value import fitted
from surecell.solver.advice.klondike.weighing import NODES_A_TURN, SURE, TOTAL, Guess, list_lines, weigh
from surecell.solver.advice.plans import MOST_PLANS, Plan
from surecell.solver.klondike.keys import number_of
from surecell.solver.klondike.lines import real_line
from surecell.solver.patience.rows import places_of, spec_move
from surecell.spec import patience
from surecell.spec.patience import Foundations, PatiencePosition, PatienceRules, Stock, Together
from surecell.spec.rules import UNSEEN, EmptyColumn, Move
from surecell.spec.unseen import filled_in
from surecell.spec.views import talon, views_apply

WIDE_NODES, DEEP_NODES, NODE_BYTES = 1500, 500_000, 180


class Round(NamedTuple):
    lines: int  # How many are still in the running.
    guesses: int
    turns: int  # How many more cards are turned before the network judges.


ROUNDS = Round(12, 12, 2), Round(MOST_PLANS, 60, 4), Round(2, 120, 4)

# The network learnt the chances of a player who makes no guesses, and the adviser wins more often than that.
# So this is added to the logit of each estimate, by the size of a draw. It was set from the results of
# benchmarks/advice.py on deals 1,001 to 1,302 by ones, and 1 to 770 by threes. It changes no move.
CORRECTION = {1: 0.71, 3: 0.38}


def is_klondike(rules: PatienceRules, seen: PatiencePosition) -> bool:
    klondike = PatienceRules(
        rules.columns, 0, empty_column=EmptyColumn.KINGS, sequence_move=Together.UNLIMITED
    )
    return (
        rules.stock in (Stock.DRAW_ONE, Stock.DRAW_THREE)
        and rules.foundations in (Foundations.STAY, Foundations.WORRY_BACK)
        and rules == replace(klondike, stock=rules.stock, foundations=rules.foundations)
        and views_apply(rules, filled_in(rules, seen))
    )


class KlondikeAdviser:
    def __init__(self, rules: PatienceRules, seen: PatiencePosition, seed: int, watch: Watcher) -> None:
        expect(weigh)
        self.rules, self.start, self.watch = rules, filled_in(rules, seen), watch
        self.random, self.drawn = random.Random(seed), patience.DRAWN[rules.stock]
        self.weights, self.arena = fitted(self.drawn), new_arena(3 * NODES_A_TURN)
        self.deal, self.slots = zeros(Words, DEAL_SIZE), list[int]()
        self.deal[COLUMNS], self.deal[DRAWN] = rules.columns, self.drawn
        self.deal[COMES_BACK] = rules.foundations == Foundations.WORRY_BACK
        key = ((1 << len(talon(seen))) - 1) << LEFT_SHIFT
        key |= sum(height << 4 * suit for suit, height in enumerate(seen.home)) << HOME_SHIFT
        piles, covers = {TALON_SLOTS: (talon(seen), talon(self.start))}, 0
        for column, (cards, hidden) in enumerate(zip(self.start.columns, seen.hidden, strict=True)):
            piles[8 * column + 1] = seen.columns[column][: hidden + 1], cards[: hidden + 1]
            key |= len(cards[: hidden + 1]) << 3 * column
            for row, (_, cover) in enumerate(pairwise(cards)):
                covers |= (seen.columns[column][row] == UNSEEN) << number_of(cover)
        for first, (shown, cards) in piles.items():
            self.deal[first : first + len(cards)] = array_of(Words, map(number_of, cards))
            self.slots += [slot for slot, card in enumerate(shown, first) if card == UNSEEN]
        self.view = key, len(seen.waste)
        self.unseen = covers, sum(1 << self.deal[slot] for slot in self.slots if slot >= TALON_SLOTS)

    def chance(self) -> float:
        """Of the position as it is, for a player who knows the stock."""
        return self.corrected(self.chances([self.view], ROUNDS[1])[0])

    def plans(self) -> list[Plan]:
        nodes, ends = self.lines()
        if not ends:
            return []
        ends = sorted(ends, key=lambda end: -nodes[end, LOGIT])[: ROUNDS[0].lines]
        chances, guessed = dict.fromkeys(ends, 0.0), 0
        for each in ROUNDS[: 2 if len(ends) == 1 else None]:
            running, best, guessed = ends[: each.lines], chances[ends[0]], guessed + each.guesses
            found = self.chances([(nodes[end, KEY], nodes[end, WASTE]) for end in running], each)
            for end, chance in zip(running, found, strict=True):
                chances[end] += (chance - chances[end]) * each.guesses / guessed
            # A line that has dropped out has not met these guesses, so it stays as far behind as it was.
            gain = max(map(chances.__getitem__, running)) - best
            chances |= {end: max(chances[end] + gain, 0) for end in ends[each.lines :]}
            # Of lines that do equally well, as when the game is as good as won, the shortest comes first.
            ends[: each.lines] = sorted(running, key=lambda end: (-chances[end], end))
        ends[1:] = sorted(ends[1:], key=lambda end: -chances[end])
        return [Plan(self.moves_to(nodes, end), self.corrected(chances[end])) for end in ends[:MOST_PLANS]]

    def lines(self) -> tuple[Rows, list[int]]:
        """Nodes, and those that end a line. If the wide search has none, a deep one may."""
        most = min(DEEP_NODES, self.watch.max_positions)
        for size, is_wide in (WIDE_NODES, True), (WIDE_NODES, False), (most, False):
            if not is_wide:
                self.watch.reserve(size * NODE_BYTES)
            arena = new_arena(size)
            count = list_lines(self.deal, self.weights, arena, self.view, self.unseen, size, is_wide)
            if count > 0 or (count == 0 and not is_wide):
                return arena.nodes, list(arena.ends[:count])
        return arena.nodes, []

    def chances(self, views: list[tuple[int, int]], effort: Round) -> list[float]:
        self.watch.count("advising")
        deal, lines = array_of(Words, self.deal), array_of(Rows, [(*view, 0) for view in views])
        guess = Guess(array_of(Words, self.slots), array_of(Words, [deal[slot] for slot in self.slots]))
        unseen = len(self.slots)
        rounds = min(math.ceil(effort.guesses / unseen), math.factorial(unseen))
        weigh(deal, self.weights, self.arena, guess, lines, self.random.getrandbits(62), rounds, effort.turns)
        return [lines[line, TOTAL] / (SURE * rounds * unseen) for line in range(len(views))]

    def corrected(self, chance: float) -> float:
        wins = chance * math.exp(CORRECTION[self.drawn])
        return wins / (wins + 1 - chance)

    def moves_to(self, nodes: Rows, node: int) -> tuple[Move, ...]:
        keys, places = [nodes[node, KEY]], places_of(self.rules)
        while node:
            node = nodes[node, PARENT]
            keys.append(nodes[node, KEY])
        line = real_line(self.rules, self.start, keys[::-1], wins=False)
        return tuple(spec_move(places, move) for move in line)
