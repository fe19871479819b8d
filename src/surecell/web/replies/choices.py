"""The legal moves, quickly enough to list them after every move in a browser."""

from collections.abc import Iterator

from surecell.game.play import AnyPosition, AnyRules, broken_rule, building, cards_at, legal_moves
from surecell.spec import patience
from surecell.spec.patience import PatienceRules, Together
from surecell.spec.rules import Move, builds_on, is_run


def choices_at(rules: AnyRules, position: AnyPosition) -> Iterator[Move]:
    """Those of `legal_moves`. The rulebook still judges each, but is not asked about the hopeless."""
    if not isinstance(rules, PatienceRules):
        yield from legal_moves(rules, position)
        return
    plain, targets = building(rules), patience.targets(rules)
    tops = {target: cards_at(position, target)[-1:] for target in targets if target.kind == "column"}
    for source in patience.sources(rules):
        pile = cards_at(position, source)[0 if source.kind == "column" else -1 :]
        for count in range(1, len(pile) + 1):
            if rules.sequence_move != Together.FACE_UP and not is_run(plain, pile[-count:]):
                break
            for target in targets:
                is_hopeless = any(not builds_on(plain, pile[-count], top) for top in tops.get(target, ()))
                if not is_hopeless and not broken_rule(rules, position, move := Move(source, target, count)):
                    yield move
    yield from (move for move in patience.TURNS if not broken_rule(rules, position, move))
