"""What FreeCell and the patiences each do in their own way. All else in a run is shared."""

from functools import cache
from random import Random

from surecell.game.play import AnyRules
from surecell.movetest import kinds, patience_kinds
from surecell.movetest.boards import Board, Tables, tables_for
from surecell.movetest.budget import Budget
from surecell.movetest.kinds import Kind, Sample
from surecell.movetest.patience_boards import PatienceTables
from surecell.movetest.patience_reach import PatienceReach
from surecell.movetest.reach import Reach
from surecell.spec.patience import PatienceRules


@cache
def tables_of(rules: AnyRules) -> Tables:
    return PatienceTables(rules) if isinstance(rules, PatienceRules) else tables_for(rules)


def sample_of(tables: Tables, chance: Random, kind: Kind, max_cards: int) -> Sample:
    if isinstance(tables, PatienceTables):
        return patience_kinds.built(tables, chance, kind, max_cards)
    return kinds.built(tables, chance, kind, max_cards)


def reach_from(tables: Tables, start: Board, budget: Budget) -> Reach:
    return (PatienceReach if isinstance(tables, PatienceTables) else Reach)(tables, start, budget)
