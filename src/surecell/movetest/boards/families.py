"""What FreeCell and the patiences each do in their own way. All else in a run is shared."""

from functools import cache
from random import Random

from surecell.game.play import AnyRules
from surecell.movetest.boards import kinds, patience_kinds
from surecell.movetest.boards.board import Tables, tables_for
from surecell.movetest.boards.kinds import Kind, Sample
from surecell.movetest.boards.patience_boards import PatienceTables
from surecell.spec.patience import PatienceRules


@cache
def tables_of(rules: AnyRules) -> Tables:
    return PatienceTables(rules) if isinstance(rules, PatienceRules) else tables_for(rules)


def sample_of(tables: Tables, chance: Random, kind: Kind, max_cards: int) -> Sample:
    if isinstance(tables, PatienceTables):
        return patience_kinds.built(tables, chance, kind, max_cards)
    return kinds.built(tables, chance, kind, max_cards)
