"""Which position a board shows.

Of the possible readings, prefer those that play could reach from a deal, and of them those against which
least speaks. Refuse if two remain, or if a clue points against the only one.

In games that are not like FreeCell, play may leave the columns in any shape, so there is less to go by. There
the rules give the number of columns, cells need a label, and only a fresh deal is known by its shape.
"""

from dataclasses import replace

from surecell.base.errors import InputError
from surecell.game.layouts import could_be_reached
from surecell.game.piles import Pile, piles_of, places_of, position_of
from surecell.game.play import AnyPosition, AnyRules, as_patience, is_freecell, is_run
from surecell.game.presets import GAMES
from surecell.game.settings import widened
from surecell.game.variants import patience_like
from surecell.notation.boards.arranging import (
    cards_in,
    is_even,
)
from surecell.notation.boards.counting import count_of
from surecell.notation.boards.diagram import Diagram
from surecell.notation.boards.face_down import face_down_counts, face_down_fault, has_face_down, with_marks
from surecell.notation.boards.other_games import (
    dealt_as,
    hides_cards,
    is_like_freecell,
    looks_dealt,
)
from surecell.notation.boards.readings import MOST_CELLS, MOST_COLUMNS, Doubt, Reading, readings_of, ruler_of
from surecell.spec.patience import STOCK, UNLIMITED, WASTE, PatiencePosition, PatienceRules
from surecell.spec.patience_settings import AS_DEALT
from surecell.spec.rules import Card, Place

WAYS = {
    "columns": "column by column",
    "rows": "row by row",
    "dealt": "as a deck dealt by rows",
    "cells+columns": "as a line of cells and then columns",
    "cells+rows": "as a line of cells and then rows",
    "cells+home+columns": "as a line of cells and foundations and then columns",
    "cells+home+rows": "as a line of cells and foundations and then rows",
}
"""The values of --read-as, and each in words."""


def chosen(diagram: Diagram, rules: AnyRules, is_fixed: bool, read_as: str | None = None) -> Reading:
    """The one reading of a board. Unless the rules' number of columns is fixed, it may have another."""
    ways = WAYS if is_like_freecell(rules) else ("columns", "rows")
    if read_as not in (None, *ways):
        raise InputError(f"a board of this game is read as one of {', '.join(ways)}, not {read_as!r}")
    if diagram.stock_doubt:
        raise InputError(diagram.stock_doubt)
    if diagram.is_explicit and not diagram.bare and not read_as:
        read_as = "columns" if diagram.says_columns else "rows"
    possible = list(readings_of(with_marks(diagram, rules), rules, is_fixed, read_as))
    if not is_like_freecell(rules):
        possible = [each for each in possible if fits_as_it_is(each, rules)]
        possible = [each for each in possible if not face_down_fault(each.position.columns)] or possible[:1]
    if not possible:
        raise InputError(why_none(diagram, rules, read_as))
    reachable = [each for each in possible if is_likely(each.position, rules)]
    pool = reachable or [each for each in possible if not each.is_partial] or possible
    left = [a for a in pool if not any(b.doubts != a.doubts and b.doubts in a.doubts for b in pool)]
    best = min(left, key=lambda each: (len(each.doubts), each.is_partial))
    count = len(best.position.columns)
    misfit = f"the board has {count} columns, but the rules have {rules.columns}"
    is_misfit = count != rules.columns and is_fixed
    is_opposed = Doubt.CLUE in best.doubts or is_misfit
    rivals = [each for each in (possible if is_opposed else left) if str(each.position) != str(best.position)]
    if rivals and not read_as:
        rival = min(rivals, key=lambda each: (each.is_partial, each.way == best.way, len(each.doubts)))
        raise InputError(
            f"{misfit if is_misfit else 'the board has two readings'}: {both(best, rival, diagram, rules)}"
        )
    if is_misfit:
        raise InputError(misfit)
    if (best.is_partial or is_opposed) and not read_as:
        raise InputError(why_none(diagram, rules, None))
    if not (reachable or read_as) and may_have_lost_holes(best, diagram, rules):
        raise InputError(
            f"the board's lines are not {count} columns, and as rows they may have lost their gaps;"
            f" write an empty column as ':' or a gap as --, or give --read-as {best.way}"
        )
    best = best._replace(position=completed(best.position, diagram, rules))
    if diagram.under_pile and not read_as and (diagram.labelled or begins_with_no_column(best, rules)):
        raise InputError(diagram.under_pile)
    return best._replace(note=note_on(best, diagram, rules, bool(reachable), bool(read_as)))


def fits_as_it_is(reading: Reading, rules: AnyRules) -> bool:
    is_whole = len(reading.position.columns) == rules.columns and not reading.is_partial
    return is_whole and Doubt.CLUE not in reading.doubts


def is_likely(position: AnyPosition, rules: AnyRules) -> bool:
    if is_like_freecell(rules):
        return could_be_reached(position, rules)
    return looks_dealt(position.columns, rules)


def completed(table: AnyPosition, diagram: Diagram, rules: AnyRules) -> AnyPosition:
    """With the face-down cards and the other piles, and the rules' cells, or more if the board fills more."""
    filled = max((cell for cell, card in enumerate(table.cells, 1) if card), default=0)
    if filled > MOST_CELLS:
        raise InputError(f"{diagram.cells_place}: a card lies beyond the {rules.cells} cells of the rules")
    table = replace(table, cells=(*table.cells, *[None] * rules.cells)[: max(rules.cells, filled)])
    if is_freecell(rules):
        return table
    piles = piles_of(table) | {place: Pile(cards) for place, cards in diagram.piles.items()}
    wide, count = widened(rules), count_of(diagram, rules)
    if not is_like_freecell(rules):  # There a line without a label may have shown the foundations.
        piles |= {Place("home", number): Pile(cards) for number, cards in enumerate(count.home)}
    piles |= {Place("reserve", number): Pile(cards) for number, cards in enumerate(reserve_of(diagram, wide))}
    for number, hidden in enumerate(face_down_counts(diagram, table.columns)):
        piles[Place("column", number)] = Pile(tuple(Card(*card) for card in table.columns[number]), hidden)
    shown = replace(wide, columns=len(table.columns), cells=len(table.cells))
    return replace(as_patience(position_of(shown, piles, redeals_made(diagram, wide))), base=count.base)


def reserve_of(diagram: Diagram, rules: PatienceRules) -> list[tuple[Card, ...]]:
    if rules.reserve == 1 and all(len(pile) < 2 for pile in diagram.reserve):
        return [tuple(card for pile in diagram.reserve for card in pile)]
    if any(diagram.reserve[rules.reserve :]):
        raise InputError(
            f"the board has {len(diagram.reserve)} reserve piles, but the rules have {rules.reserve}"
        )
    return diagram.reserve


def redeals_made(diagram: Diagram, rules: PatienceRules) -> int:
    made, left = diagram.stated.get("redeals"), diagram.stated.get("redeals left")
    if left is None:
        return made or 0
    if rules.passes == UNLIMITED or left >= rules.passes or made not in (None, rules.passes - 1 - left):
        raise InputError(f"the board has {left} redeals left, which does not fit passes={rules.passes}")
    return rules.passes - 1 - left


def may_have_lost_holes(reading: Reading, diagram: Diagram, rules: AnyRules) -> bool:
    """Rows copied from a page close up to the left, which leaves no column longer than the one before."""
    columns = reading.position.columns
    lengths = [len(column) for column in columns]
    is_closed_up = lengths == sorted(lengths, reverse=True) and not (
        is_even(columns) and is_like_freecell(rules)
    )
    return reading.way.endswith("rows") and is_closed_up and not (diagram.rulers or diagram.is_explicit)


def begins_with_no_column(reading: Reading, rules: AnyRules) -> bool:
    """In Klondike, a column that has no face-down card is a run."""
    first = piles_of(reading.position)[Place("column", 0)]
    is_unbuilt = not (first.face_down or is_run(rules, reading.position, first.cards))
    is_klondike = WASTE in places_of(rules) and has_face_down(reading.position)
    return reading.way == "columns" and is_unbuilt and is_klondike


def why_none(diagram: Diagram, rules: AnyRules, read_as: str | None) -> str:
    if read_as not in (None, "columns", "rows"):
        return f"the board cannot be read {WAYS[read_as]}"
    if diagram.under_pile and (diagram.labelled or diagram.filled > rules.columns):
        return diagram.under_pile
    if diagram.is_explicit and diagram.bare and not read_as:
        place = diagram.places.get(cards_in(diagram.lines[diagram.bare[0]])[-1], ["a line"])[0]
        return f"{place}: these cards have no label, as the others do; if they are the cells, write 'Cells:'"
    count, ruler = diagram.filled, ruler_of(diagram, rules)
    if len(ruler) not in (0, rules.columns) and not is_like_freecell(rules):
        return f"the board has {len(ruler)} columns, but the rules have {rules.columns}"
    if read_as == "rows" or ((diagram.says_rows or diagram.rulers) and not read_as):
        remedy = "; if the lines are columns, give --read-as columns" * (count == rules.columns)
        return f"the rows do not line up: a card lies under a gap, or beyond the last column{remedy}"
    if count > MOST_COLUMNS:
        return f"the board has {count} columns, but a game has at most {MOST_COLUMNS}"
    if count == rules.columns and rules.cells:
        return "the board's first line may be a column or the cells; write 'Cells:' or ':' before it"
    if count == rules.columns:
        return "the gaps in the board's lines are those of rows; if they are columns, give --read-as columns"
    labels = " and 'Cells:' before cells" * bool(rules.cells)
    labels += " and 'Talon:' before the stock" * (STOCK in places_of(rules))
    way = " --read-as columns" if dealt_as(diagram) else " or --read-as"  # That shape must be insisted on.
    flags = f", or give --columns {count}" + way * is_like_freecell(rules)
    if patience_like(rules):  # It is dealt to its own number of columns, and refuses the flag for another.
        flags = ""
    return (
        f"the board has {count} columns, but the rules have {rules.columns}, and its lines are not rows of"
        f" that many; write an empty column as ':'{labels}{flags}"
    )


def both(one: Reading, other: Reading, diagram: Diagram, rules: AnyRules) -> str:
    def shown(reading: Reading, is_flagged: bool) -> str:
        count = len(reading.position.columns)
        flags = f"--read-as {reading.way}"
        flags += f" --columns {count}" if count != rules.columns or reading.is_partial else ""
        remedy = flags if is_flagged else "give this line instead of the board"
        return f"{WAYS[reading.way]} ({remedy}) it is '{completed(reading.position, diagram, rules)}'"

    is_flagged = one.way != other.way or len(one.position.columns) != len(other.position.columns)
    return f"{shown(one, True)}, and {shown(other, is_flagged)}"


def piles_noted(diagram: Diagram, position: PatiencePosition, rules: PatienceRules) -> list[str]:
    """What the board leaves unsaid of a reserve, a hole, the base rank and the redeals."""
    if diagram.is_position_line:
        return []
    details = [f"{pile[-1]} is on top of the reserve" for pile in position.reserve if pile[1:]]
    if under := len(position.hole) - len(diagram.hole):
        details.append(f"the {under} missing cards are in the hole, under {position.hole[-1]}")
    if rules.base == AS_DEALT and "base" not in diagram.stated:
        details.append(f"the foundations begin with {str(Card(position.base, 0))[0]}")
    if diagram.by_solvitaire and rules == GAMES["klondike"]:
        details.append("these rules draw one, as Solvitaire's klondike-deal-1 does; its klondike draws three")
    if rules.passes not in (1, UNLIMITED):
        details.append(f"this is pass {position.redeals + 1} of {rules.passes}")
    return details


def note_on(
    reading: Reading, diagram: Diagram, rules: AnyRules, is_reachable: bool, is_told: bool
) -> str | None:
    """What was inferred, if anything was."""
    position = reading.position
    count, details = len(position.columns), list(diagram.notes)
    if "+" in reading.way:
        details.append(f"in the cells {' '.join(str(card) for card in position.cells if card) or 'nothing'}")
    if any(position.home) and not diagram.has_home:
        tops = " ".join(str(cards[-1]) for cards in count_of(diagram, rules).home if cards)
        details.append(
            f"home up to {tops}" + ("" if "home" in reading.way else ", as those cards are missing")
        )
    if diagram.cells[-1:] == [None] and len(diagram.cells) != rules.cells and not diagram.is_explicit:
        details.append(f"{rules.cells} cells as the rules say, though it shows {len(diagram.cells)}")
    if not (is_reachable or is_told) and is_like_freecell(rules):
        details.append("play cannot reach this position from a deal")
    for pile, cards in () if diagram.is_position_line else diagram.piles.items():
        if cards[1:] and (pile != STOCK or diagram.by_solvitaire):
            details.append(f"{cards[-1]} is {'next in' if pile == STOCK else 'on top of'} the {pile}")
    details += piles_noted(diagram, as_patience(position), widened(rules))
    is_stated = diagram.face_down is not None or diagram.is_position_line
    if has_face_down(position) != hides_cards(rules) and not is_stated:
        details.append("no card is face down" if hides_cards(rules) else "cards are face down, as marked")
    is_plain = is_told or (diagram.says_columns and reading.way == "columns")
    if is_plain and count == rules.columns and not details:
        return None
    return f"{WAYS[reading.way]}: {'; '.join([f'{count} columns', *details])}"
