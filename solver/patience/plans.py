"""Which hunts a game gets, and their weights."""

import json
import random
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain, cycle
from pathlib import Path
from typing import NamedTuple

from surecell.kernels.arrays import Words, array_of
from surecell.solver.patience.features import FEATURES, FINE
from surecell.solver.patience.hunt import Mode
from surecell.spec.patience import DRAWN, Foundations, PatienceRules, Refill, Stock, Together
from surecell.spec.patience_settings import FROM_RESERVE, UNLIMITED
from surecell.spec.rules import Build, EmptyColumn

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
FIRST_WIDTH, SHORT_WIDTH = 12, 100
ORDERED_NODES, LONGEST_HUNT = 50_000, 8_000_000
RESTART_NODES, RESTART_NOISE, MOST_RESTARTS = 1500, 120, 2000


class Kind(NamedTuple):
    by_levels: bool
    thorough: bool = False
    restarts: bool = False  # Many tiny hunts, each much led by chance, in place of one.
    stepwise: bool = False
    exact: bool = False

    def mode(self, weights: Mapping[str, float], width: int, seed: int) -> Mode:
        return Mode(as_words(weights), width, self.thorough, seed, self.by_levels, self.stepwise, self.exact)


BEAM, THOROUGH_BEAM = Kind(by_levels=True), Kind(by_levels=True, thorough=True)
DIVE, THOROUGH_DIVE = Kind(by_levels=False), Kind(by_levels=False, thorough=True)
EXACT_BEAM = Kind(by_levels=True, exact=True)
RESTARTS = Kind(by_levels=False, restarts=True)
STEPS, THOROUGH_STEPS = BEAM._replace(stepwise=True), THOROUGH_BEAM._replace(stepwise=True)


class Plan(NamedTuple):
    first: tuple[Kind, ...]
    then: tuple[Kind, ...]  # In rotation.
    share: float  # The complete search's positions for each node of the hunts.
    shake: float = 0.5  # How far each weight may be from the fitted one, as a share of it.


# One-deck games are often lost, in a set that can be closed. Most sets of two decks are out of reach.
QUICK = DIVE, BEAM, THOROUGH_DIVE
LONG = Plan((), (BEAM, BEAM, BEAM, DIVE, BEAM, THOROUGH_BEAM), 0.2)
ONE_PASS = Plan((), (STEPS,) * 5 + (THOROUGH_STEPS,), 0.1, 0.25)
# Where cards move singly and space is scarce, it matters which of two parents has a card.
TIGHT = Plan((THOROUGH_DIVE,), (THOROUGH_BEAM, EXACT_BEAM, THOROUGH_BEAM, THOROUGH_DIVE), 0.7, 0.3)
BEAMS = Plan((), (BEAM, DIVE, BEAM, EXACT_BEAM, THOROUGH_DIVE), 2, 0.3)
PLANS = {
    "klondike": Plan((), QUICK, 1),
    "klondike_by_threes": Plan(QUICK, (BEAM, RESTARTS, DIVE, BEAM, RESTARTS, DIVE, THOROUGH_BEAM), 5),
    "yukon": Plan((), QUICK, 2),
    "simple_simon": Plan((), (BEAM, BEAM, THOROUGH_DIVE, BEAM, BEAM, THOROUGH_BEAM), 0.3),
    "gypsy": LONG,
    "die_schlange": LONG,
    "der_katzenschwanz": LONG,
    "freecell": LONG,
    **dict.fromkeys(("canfield", "east_haven", "northwest_territory"), BEAMS),
    **dict.fromkeys(("king_albert", "flower_garden"), TIGHT),
    **dict.fromkeys(("forty_thieves", "streets", "rank_and_file", "gargantua", "american_toad"), ONE_PASS),
}

# The orders other than "tuned", as near as these features come to those of FreeCell's hunts.
OTHER_ORDERS = {
    "random": {"out": 2, "noise": 64},
    "fc-solve": {"out": 10, "in_cells": 20, "empty": -30, "over_lower": 10, "length": 4},
    "patsolve": {"out": 10, "loose": 20, "hidden": 20, "in_cells": 20, "next_near": -8, "soon_near": -4},
}


def one_pass_family(rules: PatienceRules) -> str:
    if rules.refill in FROM_RESERVE:
        return "american_toad"
    if rules.empty_column != EmptyColumn.ANY:
        return "gargantua"
    if rules.sequence_move == Together.UNLIMITED:
        return "rank_and_file"
    return "forty_thieves" if rules.build == Build.SUIT else "streets"


def family_of(rules: PatienceRules) -> str:
    """The game whose weights suit these rules best."""
    if rules.sequence_move == Together.ONE_SUIT or rules.foundations == Foundations.WHOLE_SUITS:
        return "simple_simon"
    if rules.sequence_move == Together.FACE_UP:
        return "yukon"
    # Two decks give too many cards to turn to, even where a second pass would be allowed.
    is_sparing = rules.passes == 1 or (rules.passes != UNLIMITED and rules.decks > 1)
    if is_sparing or rules.refill == Refill.WASTE_THEN_STOCK:
        return one_pass_family(rules)
    if rules.refill in FROM_RESERVE:
        return "canfield"
    if rules.stock in DRAWN:
        return "klondike" if rules.stock == Stock.DRAW_ONE else "klondike_by_threes"
    if rules.stock == Stock.DEAL:
        return "gypsy" if rules.decks > 1 else "east_haven"
    if rules.decks == 1 and not rules.cells:
        if rules.sequence_move != Together.LIMITED:
            return "northwest_territory"
        return "flower_garden" if rules.build == Build.RANK else "king_albert"
    if rules.empty_column == EmptyColumn.NONE:
        return "die_schlange" if rules.sequence_move == Together.LIMITED else "der_katzenschwanz"
    return "freecell"


@cache
def fitted() -> dict[str, dict[str, int]]:
    return dict(json.loads(WEIGHTS_FILE.read_text("utf-8")))


def as_words(weights: Mapping[str, float]) -> Words:
    words = {feature: round(weights.get(feature, 0)) for feature in FEATURES}
    return array_of(Words, [*words.values(), any(map(words.get, FINE))])


def shaken(weights: Mapping[str, int], most: float, chance: random.Random) -> dict[str, float]:
    """Hunts with the same weights mostly fail alike."""
    return {name: each * (1 + most * (2 * chance.random() - 1)) for name, each in weights.items()}


def hunts(rules: PatienceRules, order: str, seed: int) -> Iterator[tuple[Mode, int]]:
    """Ever larger hunts, without end, each with its most nodes."""
    if order != "tuned":
        yield (
            Mode(as_words(OTHER_ORDERS[order]), ORDERED_NODES, False, seed, by_levels=False),
            ORDERED_NODES,
        )
    family, chance, width = family_of(rules), random.Random(seed), FIRST_WIDTH
    for turn, kind in enumerate(chain(PLANS[family].first, cycle(PLANS[family].then))):
        if kind.restarts:
            for _ in range(min(width // 15, MOST_RESTARTS)):
                weights = {**shaken(fitted()[family], 0.5, chance), "noise": RESTART_NOISE}
                yield kind.mode(weights, RESTART_NODES, chance.getrandbits(32)), RESTART_NODES
        else:
            weights = shaken(fitted()[family], PLANS[family].shake * (turn > 1), chance)
            nodes = min(width * (2500 if kind.by_levels else 250), LONGEST_HUNT)
            yield kind.mode(weights, width if kind.by_levels else nodes, seed + turn), nodes
        width = min(width * 7 // 5, LONGEST_HUNT)


def positions_due(rules: PatienceRules, hunted: int, looks_lost: bool) -> int:
    """How large the complete search may be after so many nodes of hunts. Most sets that close are small."""
    share = int(PLANS[family_of(rules)].share * hunted)
    return share if looks_lost else min(share, 1_000_000 + hunted // 2)


def beam_mode(rules: PatienceRules, weights: Mapping[str, float], width: int, seed: int = 0) -> Mode:
    """A beam with the moves of the family's chief hunt."""
    return PLANS[family_of(rules)].then[0]._replace(by_levels=True).mode(weights, width, seed)


def short_mode(rules: PatienceRules, seed: int) -> Mode:
    return beam_mode(rules, {**fitted()[family_of(rules)], "length": 20, "noise": 0}, SHORT_WIDTH, seed)
