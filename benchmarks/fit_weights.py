"""Fit the weights of the tuned order, and write them to solver/freecell/hunts/weights.json.

    python benchmarks/fit_weights.py                # all of them, which gives the file as it is shipped
    python benchmarks/fit_weights.py first second   # these alone

Each set starts from the round numbers in this file, and is improved by an evolution strategy. Hunts run one
after another, so each is fitted on the deals that those before it fail to win: that makes them differ.
Effort is counted, not timed, so a seed gives the same weights on every machine.
"""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from surecell.base.files import writing
from surecell.base.watcher import Watcher
from surecell.game.games import numbered_game
from surecell.solver.freecell.hunts import plans
from surecell.solver.freecell.hunts.batch import deal_layouts, hunt_all
from surecell.solver.freecell.hunts.hunt import FAILED, LINE_MARGIN, LONGEST_LINE, new_hunt_arena
from surecell.solver.freecell.hunts.score import AT, FEATURES
from surecell.solver.freecell.hunts.shorten import beam_line
from surecell.solver.freecell.positions.board import LAYOUT_SIZE, lay_out_kernel, layout_of, new_game
from surecell.spec.rules import STANDARD, Rules

Array = NDArray[np.int64]
Cost = Callable[[list[int], Array], int]

# The benchmarks and the censuses keep below these deals.
TRAINING_DEALS = (100_000_000, 200_000_000)
PAIRS = 16
MOST_NODES = 2000  # A longer hunt is fitted as one of this size.
NARROW_BEAM, NO_LINE = 60, 115

# ruff: noqa: C408
# fmt: off
START = dict(
    cards_out=45, dealt_runs=130, dealt_over_lower=15, dealt_over_own_suit=5, dealt_pairs=-5,
    dealt_over_parent=25, dealt_lowness=20, dealt_columns=70, built_over_lower=10, built_over_own_suit=15,
    built_on_dealt=25, built_times_dealt=-10, low_feet=55, over_next=35, over_second=10, cell_ranks=25,
    cells_with_parent=-100, runs_with_parent=-90, full_cells=250, full_columns=150, no_space=160,
    one_space=140, two_spaces=75, no_column=100, steps=60, noise=30, try_cell=-200, try_filling=100,
    try_column=60, try_ordered=100, try_last=-50, try_dealt=5, try_built=20, try_next=-40, try_home=-100,
    try_with_parent=-200, try_over_home=-100, try_over_child=-60, try_over_parent=-60, persistence=200,
)
BY_SUIT = START | dict(dealt_over_own_suit=80, built_over_own_suit=120, low_feet=10, dealt_over_lower=0)
NO_CELLS = dict(no_space=50, one_space=50, two_spaces=20, tops_with_parent=-30)
CASTLE = START | NO_CELLS | dict(full_columns=300)
FAN = BY_SUIT | dict(built_over_own_suit=1000, full_columns=50, no_space=0, one_space=0, two_spaces=0)
DOZEN = START | dict(full_columns=-30, no_space=0, one_space=0, two_spaces=0, no_column=0, low_feet=0)
DOZEN |= dict(dealt_over_own_suit=60, built_over_own_suit=60, tops_with_parent=-30)
SHORT = dict(
    cards_out=30, dealt_runs=95, dealt_over_lower=30, dealt_pairs=-4, dealt_over_parent=10, dealt_lowness=-10,
    dealt_columns=80, built_over_lower=55, built_times_dealt=15, low_feet=45, over_next=28, over_second=6,
    over_nearest=30, shortest_column=15, home_spread=-15, cells_with_parent=-35, runs_with_parent=-40,
    full_cells=100, full_columns=80, no_space=65, one_space=-10, two_spaces=80, no_column=15, steps=200,
)

# How far to vary a weight, beside a share of its size: less for the features that take large values.
SPREAD = dict.fromkeys(FEATURES, 20) | dict.fromkeys([
    "cards_out", "dealt_over_lower", "dealt_over_own_suit", "dealt_over_parent", "dealt_lowness",
    "built_over_lower", "built_over_own_suit", "built_on_dealt", "low_feet", "over_nearest",
    "shortest_column", "home_spread", "cell_ranks", "steps", "try_gain", "try_dealt", "try_built",
], 8) | dict.fromkeys([
    "dealt_pairs", "built_times_dealt", "over_next", "over_second", "patience_when_hard",
], 3)
# fmt: on


class Course(NamedTuple):
    """How one set of weights is fitted."""

    start: Mapping[str, int]
    deals: int  # Drawn, before those are dropped that earlier hunts win or that look lost.
    sample: int  # On which each change is tried.
    generations: int
    preset: str = "freecell"
    rules: Rules | None = None  # If not the preset's own.


# Too few standard deals get as far as `tight`, so it and `thorough` learn from deals with two cells.
COURSES = {
    "first": Course(START, 100_000, 40, 400),
    "second": Course(START, 60_000, 20, 350),
    "third": Course(START, 100_000, 10, 300),
    "tight": Course(START, 1500, 4, 120, rules=Rules(cells=2)),
    "thorough": Course(START, 1500, 4, 80, rules=Rules(cells=2)),
    "short": Course(SHORT, 4200, 4, 100),
    "towers": Course(BY_SUIT, 1000, 4, 150, "seahaven_towers"),
    "fan": Course(FAN, 800, 4, 120, "fan"),
    "castle": Course(CASTLE, 800, 4, 120, "beleaguered_castle"),
    "dozen": Course(DOZEN, 800, 4, 120, "bakers_dozen"),
}


def training_layouts(course: Course, rules: Rules, chance: Random) -> Array:
    low, high = TRAINING_DEALS
    numbers = [low + int(chance.random() * (high - low)) for _ in range(course.deals)]
    if course.preset != "freecell":
        return np.array([layout_of(numbered_game(number, rules, course.preset).start) for number in numbers])
    layouts = np.empty((course.deals, LAYOUT_SIZE), np.int64)
    deal_layouts(new_game(rules), np.array(numbers), np.empty(104, np.int64), layouts)
    return layouts


class Hunter:
    def __init__(self, rules: Rules) -> None:
        self.game = new_game(rules)
        self.arena = new_hunt_arena(self.game, max(hunt.nodes for hunt in plans.hunts_for(rules)))
        self.lines = np.empty(20 * (LONGEST_LINE + LINE_MARGIN), np.int64)

    def results(self, plan: list[list[int]], layouts: Array) -> Array:
        """For each layout, the length of the win or FAILED, the effort, and the nodes."""
        results, done = np.empty((len(layouts), 3), np.int64), 0
        while done < len(layouts):
            part = hunt_all(self.game, self.arena, np.array(plan, np.int64), 0, layouts[done:], self.lines)
            results[done : done + len(part)], done = part, done + len(part)
        return results

    def wins(self, plan: list[list[int]], layouts: Array) -> NDArray[np.bool_]:
        return np.asarray(self.results(plan, layouts)[:, 0] != FAILED)


def hunt_problem(name: str, rules: Rules, layouts: Array) -> tuple[Cost, Array]:
    """What a hunt's weights are to lower, and which of the layouts they can learn from."""
    hunter, hunts = Hunter(rules), plans.hunts_for(rules)
    turn = [hunt.weights for hunt in hunts].index(name)
    nodes, mode = min(hunts[turn].nodes, MOST_NODES), hunts[turn].mode
    if rules == STANDARD:
        if turn:
            layouts = layouts[
                ~hunter.wins([plans.plan_row(*hunt, "tuned") for hunt in hunts[:turn]], layouts)
            ]
    else:
        # Many of these are lost, and teach nothing. Nor do those that are won at once.
        start = plans.weights_of(COURSES[name].start)
        easy = [[nodes // 20, mode, *start]]
        longer = [[hunts[-1].nodes // 2, hunt.mode, *start] for hunt in hunts[-2:]]
        layouts = layouts[~hunter.wins(easy, layouts)]
        layouts = layouts[hunter.wins(longer, layouts)]

    def cost(weights: list[int], some: Array) -> int:
        """A move takes a step's time to write and check. A failure costs the next hunt as much again."""
        lengths, effort, _ = hunter.results([[nodes, mode, *weights]], some).T
        return int(effort.sum() + np.where(lengths == FAILED, 16 * nodes + 600, lengths).sum())

    return cost, layouts


def length_cost(weights: list[int], layouts: Array) -> int:
    """The length of what a narrow beam finds, which is quick and ranks weights as a wide one does."""
    game, board, total = new_game(STANDARD), np.zeros(13, np.int64), 0
    for layout in layouts:
        lay_out_kernel(game, layout, board)
        line = beam_line(game, board, NO_LINE, np.array(weights), Watcher(None), NARROW_BEAM)
        total += len(line) if line else NO_LINE
    return total


def samples(layouts: Array, size: int) -> Iterator[Array]:
    while True:
        for first in range(0, len(layouts) - size + 1, size):
            yield layouts[first : first + size]


def evolve(course: Course, cost: Cost, layouts: Array, varied: int, rate: float, chance: Random) -> list[int]:
    """Try opposite changes to the first `varied` weights, and step toward the better ones, ever more gently.

    Sums are of integers: a sum of floats would depend on the processor.
    """
    weights, tried = np.array(plans.weights_of(course.start), np.float64), samples(layouts, course.sample)
    for generation in range(course.generations):
        centre = np.rint(weights).astype(np.int64)
        spread = (np.array([SPREAD[name] for name in FEATURES]) + abs(centre) // 10)[:varied]
        changes = np.zeros((PAIRS, len(FEATURES)), np.int64)
        changes[:, :varied] = spread * [[-1 if chance.random() < 0.5 else 1 for _ in spread] for _ in changes]
        losses = np.array(
            [
                cost((centre + change).tolist(), some) - cost((centre - change).tolist(), some)
                for change, some in zip(changes, tried, strict=False)
            ]
        )
        size = math.sqrt(int(losses @ losses) * PAIRS) or 1
        weights -= rate * (1 - generation / course.generations) * (losses @ changes) / size
    return list(map(round, weights.tolist()))


def fit(name: str, seed: int) -> dict[str, int]:
    course, chance = COURSES[name], Random(f"{name} {seed}")
    rules = numbered_game(1, course.rules, course.preset).rules
    layouts = training_layouts(course, rules, chance)
    cost: Cost
    if name == "short":  # The beam heeds the score alone, and lengths differ too little for bold steps.
        cost, varied, rate, held = length_cost, AT.noise, 0.3, 200
    else:
        cost, layouts = hunt_problem(name, rules, layouts)
        varied, rate, held = len(FEATURES), 1.0, len(layouts) // 5
    weights = evolve(course, cost, layouts[held:], varied, rate, chance)
    before, after = (cost(each, layouts[:held]) / held for each in (plans.weights_of(course.start), weights))
    click.echo(f"{name}: cost on {held:,} held-out deals {before:.2f} before, {after:.2f} after")
    return {feature: weight for feature, weight in zip(FEATURES, weights, strict=True) if weight}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(COURSES)))
@click.option("--seed", default=0, help="Draws the deals and the changes.")
@click.option("--output", "-o", default=str(plans.WEIGHTS_FILE.resolve()), help="Where to write instead.")
def main(names: tuple[str, ...], seed: int, output: str) -> None:
    tuned = plans.tuned_weights()
    for name in COURSES:
        if name in names or not names:
            tuned[name] = fit(name, seed)
            text = json.dumps({each: tuned[each] for each in COURSES if each in tuned}, indent=1)
            with writing(output) as file:
                file.write(f"{text}\n".encode())


if __name__ == "__main__":
    main()
