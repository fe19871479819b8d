"""Games that are FreeCell's rulebook but for cards coming back, which few wins need: its hunts go first."""

from dataclasses import replace

from surecell.base.watcher import Watcher
from surecell.solver.findings import Closure, Win
from surecell.solver.options import SearchOptions
from surecell.solver.patience import decide as patience
from surecell.solver.patience.lines import spelt_out
from surecell.solver.patience.rows import COUNT, TARGET
from surecell.spec.patience import Foundations, PatiencePosition, PatienceRules, building
from surecell.spec.rules import Position, Rules, SequenceMove


def without_worry_back(rules: PatienceRules, start: PatiencePosition) -> Rules | None:
    """The rules of FreeCell's kind that are these with cards staying home, if there are any."""
    if rules.sequence_move not in map(str, SequenceMove) or any(start.hidden):
        return None
    plain = replace(building(rules), sequence_move=SequenceMove(rules.sequence_move))
    together, back = rules.sequence_move, Foundations.WORRY_BACK
    again = PatienceRules(
        plain.columns, plain.cells, plain.build, plain.empty_column, together, foundations=back
    )
    return plain if again == rules else None


def plain_win(
    rules: PatienceRules, start: PatiencePosition, watch: Watcher, options: SearchOptions
) -> list[int]:
    """The basic moves of a win in which no card comes back, or none."""
    if callable(options.order) or not (plain := without_worry_back(rules, start)):
        return []
    from surecell.solver.freecell.decide import first_win
    from surecell.solver.freecell.positions.moves import parts_of

    watch.count("hunting")
    line = first_win(plain, Position(start.home, start.cells, start.columns), watch, options) or []
    moves = [source + TARGET * target + COUNT * count for source, target, count in map(parts_of, line)]
    return spelt_out(rules, start, moves)


def decide(
    rules: PatienceRules, start: PatiencePosition, watch: Watcher, options: SearchOptions
) -> Win | Closure:
    """For any patience. What FreeCell's hunts do not win goes to the patiences' solver."""
    if line := plain_win(rules, start, watch, options):
        return patience.polished(rules, start, line, watch, options)
    return patience.decide(rules, start, watch, options)
