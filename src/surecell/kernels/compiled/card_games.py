"""The checker's engine for the card games: compiled, and on several threads."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from surecell.checker.core.cards import KING, Codes
from surecell.checker.core.certificates import Engine
from surecell.checker.core.closure import Loops, Span
from surecell.checker.core.tableau import ANY_CARD, BY_COLOUR, KINGS_ONLY, LIMITED, UNLIMITED, Rules
from surecell.checker.freecell import batches, length, moves as freecell
from surecell.checker.patience import bare, moves as patience, rules as patience_rules
from surecell.checker.reasons import positions as reasons, views as view_reasons
from surecell.checker.views import closure as views, fitting
from surecell.kernels.compiled.loops import all_compiled, compiled, specialised
from surecell.kernels.jit import expect, helper, kernel


def like_freecell(rules: Rules) -> Rules:
    return Rules(8, 4, BY_COLOUR, ANY_CARD, LIMITED, rules.blind, rules.forced)


def but_for_cells(rules: Rules) -> Rules:
    return Rules(8, rules.cells, BY_COLOUR, ANY_CARD, LIMITED, rules.blind, rules.forced)


def like_klondike(rules: patience_rules.Rules) -> patience_rules.Rules:
    tableau = Rules(7, 0, BY_COLOUR, KINGS_ONLY, UNLIMITED, rules.tableau.blind, 0)
    stock, home = patience_rules.DRAWN, patience_rules.WORRY_BACK
    return patience_rules.Rules(tableau, 1, stock, rules.drawn, home, 0, 0, 0, 0, KING, 4)


FREECELL = freecell.LOOPS._replace(
    find_gap=specialised(freecell.LOOPS.find_gap, freecell.Settings, but_for_cells)
)
FREECELL = Loops._make(specialised(loop, freecell.Settings, like_freecell) for loop in FREECELL)
PATIENCE = patience.LOOPS._replace(
    find_gap=specialised(patience.LOOPS.find_gap, patience.Settings, like_klondike)
)

# Each is called from many places, but seldom.
helper(fitting.ways_after)
helper(fitting.pass_over)

COPIES: dict[Any, Any] = {
    freecell.LOOPS: all_compiled(FREECELL, freecell.Settings, steps=Codes),
    patience.LOOPS: all_compiled(PATIENCE, patience.Settings),
    length.find_shortcut: compiled(
        specialised(length.find_shortcut, length.Settings, like_freecell), length.Settings
    ),
    length.cost_steps: kernel(length.cost_steps),
    length.lower_costs: kernel(length.lower_costs),
    batches.first_unwon: kernel(batches.first_unwon),
    batches.first_unclosed: kernel(batches.first_unclosed),
    bare.play_all: kernel(bare.play_all),
    views.index_members: kernel(views.index_members),
    views.find_gap: kernel(views.find_gap),
    reasons.MARK_FREECELL: compiled(
        specialised(reasons.MARK_FREECELL, freecell.Settings, but_for_cells),
        freecell.Settings,
        batch=reasons.Batch,
    ),
    reasons.MARK_PATIENCE: compiled(reasons.MARK_PATIENCE, patience.Settings, batch=reasons.Batch),
    view_reasons.lower_dealt: kernel(view_reasons.lower_dealt),
}


def faster(plain: Any) -> Any:
    if isinstance(plain, Loops):
        expect(*COPIES[plain])
    return COPIES[plain]


ENGINE = Engine(faster)


def each_on_threads(threads: int, work: Callable[[Span], Any], spans: list[Span]) -> Iterator[Any]:
    """`map`: the results come in order, so the first gap is the same on every run."""
    if min(threads, len(spans)) < 2:
        yield from map(work, spans)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(work, spans)  # If the caller stops, this cancels the calls yet to begin.


def on_threads(threads: int) -> Engine:
    return ENGINE._replace(each=partial(each_on_threads, threads))
