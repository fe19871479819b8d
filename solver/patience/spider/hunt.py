"""One hunt of a given width, from a position to a line of the patiences' solver."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Bytes, Numbers, Words, array_of, row as row_at, zeros
from surecell.solver.patience.hunt import Ending, Outcome
from surecell.solver.patience.rows import COUNT, TARGET, parts_of, places_of
from surecell.solver.patience.spider import rows
from surecell.solver.patience.spider.beam import (
    LONGEST_STEP,
    MOVE_BITS,
    UNUSED,
    advance,
    follow,
    new_beam,
    new_layer,
)
from surecell.solver.stored import at_least
from surecell.spec import patience
from surecell.spec.patience import (
    COLUMNS,
    DEAL,
    STOCK,
    Foundations,
    PatiencePosition,
    PatienceRules,
    Stock,
    Together,
)
from surecell.spec.rules import HOME, Build, EmptyColumn, Move, Place

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WIDER = 8  # Than the general beam, for about as much work.
FEWEST_LAYERS, WIDEST = 200, 200_000
BYTES_EACH = 1600  # Of the beam, for each position of its width.


@cache
def fitted() -> dict[str, int]:
    return dict(json.loads(WEIGHTS_FILE.read_text("utf-8")))


def can_hunt(rules: PatienceRules) -> bool:
    """Are these Spider's rules, with any pack, any number of columns, and a stock that deals or none?"""
    return (
        not (rules.cells or rules.reserve)
        and rules.build == Build.RANK
        and rules.empty_column == EmptyColumn.ANY
        and rules.sequence_move == Together.ONE_SUIT
        and rules.foundations == Foundations.WHOLE_SUITS
        and rules.stock in (Stock.NONE, Stock.DEAL)
    )


def hunt(
    rules: PatienceRules,
    start: PatiencePosition,
    width: int,
    seed: int,
    watch: Watcher,
    stage: str = "hunting",
) -> Outcome:
    """The start must not be won."""
    weights, width = fitted(), max(1, min(width, watch.max_positions // FEWEST_LAYERS, WIDEST))
    watch.reserve(BYTES_EACH * width)
    game, row = rows.game_and_row(rules, start, weights, seed)
    beam, layer, after, origins = new_beam(width), new_layer(width), new_layer(width), zeros(Words, 1)
    row_at(layer.rows, 0)[:] = row
    follow(game, row_at(layer.rows, 0), zeros(Numbers, 0), beam.line, row_at(layer.facts, 0))
    deals_left = -(-len(start.stock) // rules.columns)
    first, size, best, stale, won = 0, 1, UNUSED, 0, 0
    while not won and first + size + width <= watch.max_positions:
        is_over = not size or stale > weights["patience" if deals_left else "last_patience"]
        if is_over and not deals_left:
            break
        watch.reserve(8 * width)
        origins = at_least(origins, first + size + width)
        kept, lowest, won = advance(game, beam, layer, first, size, is_over, after, origins)
        watch.count(stage, kept)
        first, size, layer, after, deals_left = first + size, kept, after, layer, deals_left - is_over
        best, stale = (lowest, 0) if is_over or lowest < best else (best, stale + 1)
    line = line_to(rules, start, game, row, origins, won) if won else []
    return Outcome(
        Ending.WON if won else Ending.SPENT, min(first + size + width, watch.max_positions), best, line
    )


def line_to(
    rules: PatienceRules, start: PatiencePosition, game: rows.Game, row: Bytes, origins: Words, number: int
) -> list[int]:
    backwards = []
    while number:
        number, move = divmod(origins[number], 1 << MOVE_BITS)
        backwards.append(move)
    line, places = zeros(Numbers, LONGEST_STEP * len(backwards)), places_of(rules)
    length = follow(game, row, array_of(Numbers, backwards[::-1]), line, zeros(Words, 3))
    numbers, position = [], start
    for source, target, count in map(parts_of, line[:length]):
        move = Move(Place("column", source), Place("column", target), count)
        if target == rows.DEAL:
            move, source, target, count = DEAL, places.index(STOCK), places.index(COLUMNS), 1
        elif target == rows.HOME:
            foundation = patience.foundation_for(position, position.columns[source][-1])
            move, target = replace(move, target=HOME), places.index(Place("home", foundation or 0))
        position = patience.apply_move(rules, position, move)
        numbers.append(source + TARGET * target + COUNT * count)
    return numbers
