"""Decide one game: hunt for a win, and between ever longer hunts exhaust the suit-blind game."""

from collections.abc import Callable
from functools import partial

from surecell.base.limits import LimitReachedError
from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Rows, Words, array_of, zeros
from surecell.kernels.jit import expect
from surecell.solver.branches import little_endian
from surecell.solver.findings import Closure, Win, repaired
from surecell.solver.freecell.complete.exhaust import Exhaustion
from surecell.solver.freecell.complete.tree import spanning_steps, winning_line
from surecell.solver.freecell.hunts import plans
from surecell.solver.freecell.hunts.batch import hunt_all
from surecell.solver.freecell.hunts.hunt import (
    FAILED,
    LINE_MARGIN,
    LONGEST_LINE,
    bytes_per_node,
    new_hunt_arena,
)
from surecell.solver.freecell.hunts.shorten import layer_kernel, shorter_line
from surecell.solver.freecell.positions.board import (
    blindable,
    layout_of,
    new_game,
    set_up,
    spec_card,
    with_twins,
)
from surecell.solver.freecell.positions.moves import spec_move
from surecell.solver.options import SearchOptions
from surecell.solver.stored import Ending
from surecell.spec.blind import class_of
from surecell.spec.rules import Position, Rules, apply_move

FIRST_SIZE = 100_000
LONGEST_HUNT = 800_000  # A hunt cannot be interrupted, and this many nodes take under a second.
AMPLE_MEMORY = 1 << 30  # With less to spare, a hunt and a search at once might pass the limit unseen.


def hunt_once(rules: Rules, start: Position, plan: Rows, seed: int, watch: Watcher) -> list[int] | None:
    game, nodes = new_game(rules), plans.most_nodes(plan)
    watch.reserve(nodes * bytes_per_node(game))
    line, layouts = zeros(Words, LONGEST_LINE + LINE_MARGIN), array_of(Rows, [layout_of(start)])
    [(length, _, stored)] = hunt_all(game, new_hunt_arena(game, nodes), plan, seed, layouts, line).tolist()
    watch.searched += stored  # Only the main thread reports, and this may run on another.
    return None if length == FAILED else line[:length].tolist()


def finished(
    rules: Rules, start: Position, opening: list[int], seed: int, watch: Watcher
) -> list[int] | None:
    positions, plan = [start], plans.quick_plan(rules, watch.max_positions)
    for move in opening:
        positions.append(apply_move(rules, positions[-1], spec_move(rules, move)))

    def hunt_after(kept: int) -> list[int] | None:
        watch.count("hunting")
        return hunt_once(rules, positions[kept], plan, seed, watch)

    return repaired(opening, hunt_after)


def long_hunt(
    rules: Rules, start: Position, nodes: int, turn: int, seed: int, watch: Watcher
) -> list[int] | None:
    # Free memory may stop a search but never steers it, so that every run searches the same positions.
    nodes = max(1, min(nodes, LONGEST_HUNT, watch.max_positions))
    return hunt_once(rules, start, plans.long_plan(rules, nodes, turn), seed + turn, watch)


def hunt_beside(search: Exhaustion, size: int, hunt: Callable[[], list[int] | None]) -> list[int] | None:
    """Hunt on another thread while the search makes its next round, which counts only if the hunt fails."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        hunted, before = pool.submit(hunt), search.counted
        try:
            search.run(size)
        except (LimitReachedError, MemoryError):
            if not hunted.result():
                raise
        if line := hunted.result():
            search.watch.needless += search.counted - before
        return line


def settle(rules: Rules, start: Position, watch: Watcher, options: SearchOptions) -> list[int] | Closure:
    """Search until there is a winning line or a closed set. Only the watch can stop it sooner."""
    blind = 0 if options.exact else blindable(rules, start)
    new_search = partial(Exhaustion, rules, start, watch=watch, salt=options.salt, forcing=options.forcing)
    search, size, turn = new_search(blind), FIRST_SIZE, 0
    while True:
        ending, moves = search.run(size), None
        if ending == Ending.CLOSED:
            classes = frozenset(class_of(spec_card(card)) for card in range(52) if (blind >> card) & 1)
            return Closure(classes, little_endian(spanning_steps(search)))
        nodes = search.count // 4
        if ending == Ending.WON:
            line = winning_line(search)
            if not line.stood_for:
                return line.moves
            # The win cheated. The first class that it cheated with gets its suits back.
            blind &= ~with_twins(line.stood_for)
            search = new_search(blind)
            moves = finished(rules, start, line.moves[: line.real], options.seed, watch)
        else:
            size *= 2
        hunt = partial(long_hunt, rules, start, nodes, turn, options.seed, watch)
        has_core_to_spare = options.threads > 1 and watch.spare_memory() > AMPLE_MEMORY
        moves = moves or (hunt_beside(search, size, hunt) if has_core_to_spare else hunt())
        if moves:
            return moves
        turn += 1


def first_win(rules: Rules, start: Position, watch: Watcher, options: SearchOptions) -> list[int] | None:
    if callable(options.order):
        from surecell.solver.freecell.hunts.guided import guided_hunt

        return guided_hunt(*set_up(rules, start), options.order, watch)
    return hunt_once(
        rules, start, plans.quick_plan(rules, watch.max_positions, options.order), options.seed, watch
    )


def decide(rules: Rules, start: Position, watch: Watcher, options: SearchOptions) -> Win | Closure:
    """Raises LimitReachedError or MemoryError rather than answer without evidence.

    Only the first hunts follow the chosen order. What they leave is settled in the same way
    whatever the order, which is why it cannot change a verdict.
    """
    if options.short:
        expect(shorter_line, layer_kernel(new_game(rules)))
    found = None if options.hunted else first_win(rules, start, watch, options)
    line = settle(rules, start, watch, options) if found is None else found
    if isinstance(line, Closure):
        return line
    if options.short:
        with watch.after_the_verdict():
            line = shorter_line(rules, start, len(line), watch) or line
    return Win([spec_move(rules, move) for move in line])
