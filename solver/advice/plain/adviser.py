"""What the plain player's games tell: how easy a deal is, and which of its own lines to advise."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from statistics import fmean

from surecell.base.limits import too_many_positions
from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Bytes, Numbers, array_of, zeros
from surecell.kernels.jit import expect
from surecell.solver.advice.plain.player import (
    LAST_LOOK,
    VEILED,
    WORK,
    Player,
    new_arena,
    play_out,
    play_to_unseen,
)
from surecell.solver.advice.plans import MOST_PLANS, Plan
from surecell.solver.patience import plans
from surecell.solver.patience.hunt import line_of, new_scratch
from surecell.solver.patience.macros import WASTE_SIZE
from surecell.solver.patience.rows import FACE_DOWN, STARTS, places_of, row_of, settings_of, spec_move
from surecell.spec.patience import (
    DRAW,
    DRAWN,
    REDEAL,
    UNLIMITED,
    PatiencePosition,
    PatienceRules,
    apply_move,
    expand,
)
from surecell.spec.rules import UNSEEN, Move
from surecell.spec.unseen import filled_in, shows_unseen

# Effort is counted in nodes and never in seconds, so that one seed gives one answer.
EASE_WHIM, EASE_PLAYS, EASE_NODES = 120, 2000, 150_000
WHIM, TRIALS, GUESSES, ADVICE_NODES, DEEP_NODES = 20, 32, 200, 400_000, 200_000
FEWEST_PLAYS, TIDINESS = 8, 60
NEARNESS = 0.5  # What a loss that is nearly a win is worth beside the worst, as a share of a win.


class Table:
    """The plain player, seated at one game."""

    def __init__(self, rules: PatienceRules, start: PatiencePosition, whim: int) -> None:
        self.start, weights = row_of(rules, start), plans.as_words(plans.fitted()[plans.family_of(rules)])
        self.player = Player(settings_of(rules), weights, TIDINESS, whim, new_scratch(len(self.start)))
        self.arena, self.row = new_arena(LAST_LOOK, len(self.start)), zeros(Bytes, len(self.start))

    def plays(self, most: int, nodes: int, watch: Watcher) -> Iterator[int]:
        """Count to `most`, or until so many more nodes have been searched."""
        enough = self.arena.counters[WORK] + nodes
        for played in range(most):
            if played >= FEWEST_PLAYS and self.arena.counters[WORK] >= enough:
                return
            watch.count("playing")
            yield played

    def play(self, start: Bytes, opening: Numbers, undrawn: int, seed: int) -> int:
        return play_out(self.player, self.arena, start, opening, undrawn, seed, self.row)


def undrawn_of(rules: PatienceRules, unseen: int) -> int:
    """Of so many cards of the stock. Where passes are unlimited, the player has looked through it."""
    return 0 if rules.stock in DRAWN and rules.passes == UNLIMITED else unseen


def ease_of(rules: PatienceRules, start: PatiencePosition, seed: int, watch: Watcher) -> float:
    table, chance, no_moves = Table(rules, start, EASE_WHIM), random.Random(seed), zeros(Numbers, 0)
    undrawn = undrawn_of(rules, len(start.stock))
    won = [
        table.play(table.start, no_moves, undrawn, chance.getrandbits(62)) == 0
        for _ in table.plays(EASE_PLAYS, EASE_NODES, watch)
    ]
    return sum(won) / len(won)


class PlainAdviser:
    """The lines that the player takes most often are each played out, on the same guesses."""

    def __init__(self, rules: PatienceRules, seen: PatiencePosition, seed: int, watch: Watcher) -> None:
        expect(play_out, play_to_unseen)
        self.rules, self.seen, self.watch, self.random = rules, seen, watch, random.Random(seed)
        self.table = Table(rules, filled_in(rules, seen), WHIM)
        cards = chain(*seen.columns, seen.waste, seen.stock, *seen.reserve)
        self.slots = [slot for slot, card in enumerate(cards, self.table.start[STARTS]) if card == UNSEEN]
        self.veiled = self.with_cards([VEILED] * len(self.slots))
        self.undrawn = undrawn_of(rules, len(seen.stock) - (*seen.stock, UNSEEN).index(UNSEEN))

    def with_cards(self, cards: Sequence[int]) -> Bytes:
        row = array_of(Bytes, self.table.start)
        for slot, card in zip(self.slots, cards, strict=True):
            row[slot] = row[slot] & FACE_DOWN | card
        return row

    def chance(self) -> float:
        return fmean(end == 0 for end in self.ends([()])[0])

    def plans(self) -> list[Plan]:
        if not (lines := self.lines()):
            return []
        ends = self.ends(lines)
        worst = max(map(max, ends)) or 1

        def merit(line: int) -> float:
            """Where wins are rare, how near the losses come must tell. One win more may be luck."""
            return ends[line].count(0) + (line == 0) - NEARNESS * sum(ends[line]) / worst

        best = max(range(len(lines)), key=merit)
        # A line that lost on merit is no better for a win or two more, so it is shown as a tie.
        chances = [min(each.count(0), ends[best].count(0)) / len(each) for each in ends]
        found: dict[tuple[Move, ...], float] = {}
        for line in sorted(range(len(lines)), key=lambda line: (line != best, -chances[line])):
            found.setdefault(self.moves_of(lines[line]), chances[line])
        return [Plan(*each) for each in found.items()]

    def lines(self) -> list[tuple[int, ...]]:
        """As macros, one to each position, the likeliest first."""
        player, arena = self.table.player, self.table.arena
        lines: dict[bytes, tuple[int, ...]] = {}
        taken: Counter[bytes] = Counter()
        for trial in self.table.plays(TRIALS, ADVICE_NODES // 4, self.watch):
            row, seed = array_of(Bytes, self.veiled), self.random.getrandbits(62)
            if length := play_to_unseen(player._replace(whim=WHIM * trial // 4), arena, row, seed, 0):
                lines.setdefault(bytes(row), tuple(arena.line[:length]))
                taken[bytes(row)] += 1
        taken.update(list(lines)[:1] * TRIALS)  # The first trial has the least whim.
        return [lines[row] for row, _ in taken.most_common(MOST_PLANS)]

    def last_resort(self) -> list[Plan]:
        """Any line at all, for when the player has given up."""
        most = min(DEEP_NODES, self.watch.max_positions)
        self.watch.reserve(most * (len(self.veiled) + 110))
        arena, places = new_arena(most, len(self.veiled)), places_of(self.rules)
        length = play_to_unseen(self.table.player, arena, array_of(Bytes, self.veiled), 0, most)
        if length < 0:
            raise too_many_positions(most)
        return [Plan(tuple(spec_move(places, move) for move in arena.line[:length]), 0)] if length else []

    def ends(self, lines: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
        """For each line, how far from a win the player ends on each guess."""
        cards = [self.table.start[slot] & ~FACE_DOWN for slot in self.slots]
        openings, results = [array_of(Numbers, line) for line in lines], []
        for _ in self.table.plays(min(GUESSES, 8 * len(cards) ** 2), ADVICE_NODES, self.watch):
            self.random.shuffle(cards)
            row, seed = self.with_cards(cards), self.random.getrandbits(62)
            results.append([self.table.play(row, opening, self.undrawn, seed) for opening in openings])
        return list(zip(*results, strict=True))

    def moves_of(self, macros: tuple[int, ...]) -> tuple[Move, ...]:
        """Basic moves, up to the first that shows an unseen card."""
        rules, position, places, moves = self.rules, self.seen, places_of(self.rules), list[Move]()
        for number in line_of(self.table.player.settings, self.veiled, list(macros)):
            while number >= WASTE_SIZE and len(position.waste) != number // WASTE_SIZE:
                moves.append(DRAW if position.stock else REDEAL)
                position = apply_move(rules, position, moves[-1])
            for move in expand(rules, position, spec_move(places, number)):
                moves.append(move)
                if shows_unseen(position := apply_move(rules, position, move)):
                    return tuple(moves)
        return tuple(moves)
