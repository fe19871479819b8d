"""Which hunts a game gets, and their weights."""

import json
import random
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count
from pathlib import Path

from surecell.kernels.arrays import Words, array_of
from surecell.solver.patience.hunt import Manner
from surecell.solver.patience.score import FEATURES
from surecell.spec.patience import DRAWN, Foundations, PatienceRules, Stock, Together
from surecell.spec.rules import EmptyColumn

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
FIRST_WIDTH, WIDEST = 8, 1 << 14
SHORT_WIDTH = 100

# The orders other than "tuned", as near as these features come to those of FreeCell's hunts.
OTHER_ORDERS = {
    "random": {"out": 2, "noise": 64},
    "fc-solve": {"out": 10, "in_cells": 20, "empty": -30, "over_lower": 10, "length": 4},
    "patsolve": {"out": 10, "loose": 20, "hidden": 20, "in_cells": 20, "next_near": -8, "soon_near": -4},
}


def family_of(rules: PatienceRules) -> str:
    """The game whose weights suit these rules best."""
    if rules.sequence_move == Together.ONE_SUIT or rules.foundations == Foundations.WHOLE_SUITS:
        return "simple_simon"
    if rules.sequence_move == Together.FACE_UP:
        return "yukon"
    if rules.stock in DRAWN:
        return "klondike" if rules.stock == Stock.DRAW_ONE else "klondike_by_threes"
    if rules.stock == Stock.DEAL:
        return "gypsy"
    if rules.empty_column == EmptyColumn.NONE:
        return "die_schlange" if rules.sequence_move == Together.LIMITED else "der_katzenschwanz"
    return "freecell"


@cache
def fitted() -> dict[str, dict[str, int]]:
    return dict(json.loads(WEIGHTS_FILE.read_text("utf-8")))


def as_words(weights: Mapping[str, float]) -> Words:
    return array_of(Words, [round(weights.get(feature, 0)) for feature in FEATURES])


def manners(rules: PatienceRules, order: str, seed: int) -> Iterator[Manner]:
    """Ever wider hunts. Those that fail alike mostly share a blind spot, so later ones shake the weights."""
    if order != "tuned":
        yield Manner(as_words(OTHER_ORDERS[order]), 25 * FIRST_WIDTH, False, seed)
    chance, weights = random.Random(seed), fitted()[family_of(rules)]
    for turn in count():
        shake = 0.4 * (turn > 1)
        shaken = {name: weight * (1 + shake * (2 * chance.random() - 1)) for name, weight in weights.items()}
        width = min(FIRST_WIDTH << min(turn, 20), WIDEST)
        yield Manner(as_words(shaken), width, turn % 3 == 2, seed + turn)


def short_manner(rules: PatienceRules, seed: int) -> Manner:
    weights = fitted()[family_of(rules)]
    return Manner(as_words({**weights, "length": 20, "noise": 0}), SHORT_WIDTH, False, seed)
