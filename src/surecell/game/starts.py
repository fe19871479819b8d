"""Fitting a start to its rules, and saying why it cannot be."""

from collections import Counter
from dataclasses import replace
from typing import overload

from surecell.base.errors import InputError
from surecell.base.plurals import counted
from surecell.game.piles import piles_of, places_of
from surecell.game.play import (
    AnyPosition,
    AnyRules,
    as_patience,
    cards_of,
    is_freecell,
    is_plain,
    is_position,
)
from surecell.game.settings import widened
from surecell.spec.patience import USUAL, PatiencePosition, refilling
from surecell.spec.patience_settings import AS_DEALT, HOLES, UNLIMITED, Foundations, PatienceRules, pack_of
from surecell.spec.rules import ACE, DECK, UNSEEN, Position, Rules
from surecell.spec.unseen import filled_in, has_unseen, missing_cards, shows_unseen


@overload
def fitted(start: AnyPosition, rules: Rules, *, unseen: bool = False) -> Position: ...
@overload
def fitted(start: AnyPosition, rules: PatienceRules, *, unseen: bool = False) -> PatiencePosition: ...
def fitted(start: AnyPosition, rules: AnyRules, *, unseen: bool = False) -> AnyPosition:
    """The start, of the rules' kind and with as many cells. Raises InputError unless that is a position.

    Only work that can do without them says that it takes `unseen` cards.
    """
    if any(start.cells[rules.cells :]):
        raise InputError(f"the start has a card beyond the {rules.cells} cells of the rules")
    cells = (*start.cells, *[None] * rules.cells)[: rules.cells]
    if not is_freecell(rules):
        start = with_what_the_rules_say(replace(as_patience(start), cells=cells), widened(rules))
    elif is_plain(start):
        start = Position(start.home, cells, start.columns)
    else:
        raise InputError("the start is a patience's, but the rules are FreeCell's; say which game it is")
    require_position(rules, start)
    if not unseen and has_unseen(as_patience(start)):
        raise InputError("this needs every card, but some are unseen (??); 'hint' advises without them")
    return start


def with_what_the_rules_say(start: PatiencePosition, rules: PatienceRules) -> PatiencePosition:
    """A line that is typed may leave out an empty reserve, and whatever the rules fix."""
    fixed = {
        name: getattr(rules, name) for name in ("base", "ranks", "suits") if getattr(rules, name) != AS_DEALT
    }
    unsaid = {name: value for name, value in fixed.items() if getattr(start, name) == USUAL[name]}
    return replace(start, reserve=start.reserve + ((),) * (rules.reserve - len(start.reserve)), **unsaid)


def require_position(rules: AnyRules, start: AnyPosition) -> None:
    """Raises InputError, with the cause, unless the rules may start from it, or a player may see it so."""
    wide, whole = widened(rules), as_patience(start)
    if has_unseen(whole):
        start = whole = with_unseen_filled_in(wide, whole)
    decks = wide.decks
    if len(start.columns) != rules.columns:
        raise InputError(f"the start has {len(start.columns)} columns, but the rules have {rules.columns}")
    if len(start.home) != 4 * decks or not all(0 <= count <= wide.ranks for count in start.home):
        many = "four" if decks == 1 else "eight"
        raise InputError(f"the start needs {many} foundations of 0 to {wide.ranks} cards, not {start.home}")
    if is_position(rules, start):
        return
    for name in ("base", "ranks", "suits"):
        if getattr(wide, name) not in (getattr(whole, name), AS_DEALT):
            raise InputError(f"the start has {name}={getattr(whole, name)}, the rules {getattr(wide, name)}")
    if len(whole.reserve) > wide.reserve:
        raise InputError(f"the start has {len(whole.reserve)} reserve piles, the rules {wide.reserve}")
    if bool(whole.hole) != (wide.foundations in HOLES):
        raise InputError(
            "the start has a hole, but the rules have none" if whole.hole else "the hole is empty"
        )
    require_pack(wide, whole)
    for place in piles_of(start):
        if place not in places_of(rules):
            raise InputError(f"the start has a {place.kind}, but the rules have none")
    if wide.foundations == Foundations.WHOLE_SUITS and set(start.home) - {0, wide.ranks}:
        raise InputError(f"only whole suits go home, so each foundation has 0 or {wide.ranks} cards")
    if whole.hole and any(whole.home):
        raise InputError("cards go to the hole here, so each foundation has 0 cards")
    if whole.redeals >= (1 if wide.passes == UNLIMITED else wide.passes):
        fault = "counts none" if wide.passes == UNLIMITED else f"allows {wide.passes - 1}"
        raise InputError(
            f"the start has {counted(whole.redeals, 'redeal')} made, but passes={wide.passes} {fault}"
        )
    if not all(whole.columns) and refilling(wide, whole):
        raise InputError(f"a column is empty, though refill={wide.refill} would have filled it")
    if not ACE <= whole.base <= wide.ranks:
        raise InputError(f"there is no base rank {whole.base}")
    raise InputError("each column needs a count of its face-down cards, and its last card must be face up")


def with_unseen_filled_in(rules: PatienceRules, start: PatiencePosition) -> PatiencePosition:
    if shows_unseen(start):
        raise InputError("an unseen card (??) lies face up: say which card it is")
    counts, pack = Counter(cards_of(start)), Counter(pack_of(rules))
    unseen, missing = counts.pop(UNSEEN), missing_cards(rules, start)
    if spare := counts - pack:
        raise InputError(f"the start has more of {' '.join(map(str, sorted(spare)))} than the game has")
    if len(missing) != unseen:
        lacks = f"{len(missing)} are missing" if len(missing) != 1 else "1 is missing"
        names = f": {' '.join(map(str, missing))}" if missing else ""
        raise InputError(f"the start has {counted(unseen, 'unseen card')} (??), but {lacks}{names}")
    return filled_in(rules, start)


def require_pack(rules: PatienceRules, start: PatiencePosition) -> None:
    counts, pack = Counter(cards_of(start)), Counter(pack_of(rules))
    if counts == pack:
        return
    copies = max(pack.values())

    def times(count: int) -> str:
        return ("missing", "once", "twice")[count] if count < 3 else f"{count} times"

    faults = [f"{card} {times(counts[card])}" for card in pack if counts[card] != copies]
    faults += [f"{card} is not in this game" for card in counts if card in DECK and card not in pack]
    raise InputError(f"the start must hold each card {times(copies)}: {', '.join(faults) or 'it has others'}")
