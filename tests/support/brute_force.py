"""Searches on the spec alone, for small games."""

from surecell.spec.blind import blind_successors
from surecell.spec.rules import canonical, successors


def reachable(rules, start, blind=frozenset(), most=None):
    """Every position that the start leads to, in canonical order; None if there are more than `most`."""
    seen = {canonical(start)}
    waiting = list(seen)
    while waiting:
        position = waiting.pop()
        after = blind_successors(rules, blind, position) if blind else successors(rules, position)
        waiting += after - seen
        seen |= after
        if most is not None and len(seen) > most:
            return None
    return seen
