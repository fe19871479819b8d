"""A patience's labelled lines: its stock, waste, reserve and hole, and the numbers that no card shows."""

import re
from dataclasses import replace

from surecell.base.errors import InputError
from surecell.game.piles import places_of
from surecell.game.play import AnyRules
from surecell.game.settings import widened
from surecell.notation.boards.arranging import cards_in
from surecell.notation.boards.diagram import HOLE, Diagram
from surecell.notation.boards.other_games import shaped_like
from surecell.notation.boards.words import WORD, cards_on, is_prose
from surecell.notation.cards import read_card
from surecell.spec.patience import STOCK, WASTE
from surecell.spec.rules import UNSEEN

# Where each lists its next card, unless it says otherwise.
NEXT_CARD = {"talon": "first", "deck": "first", "stock": None} | dict.fromkeys(
    ("waste", "reserve", "hole"), "last"
)
LABELLED_PILE = re.compile(
    rf'[\s"]*(?:black )?(?P<name>{"|".join(NEXT_CARD)})s?\b(?: pile| card)? ?'
    r"(?:\((?:next|top) (?P<next>first|last)\))? ?[:=]?(?P<cards>.*)",
    re.IGNORECASE,
)
# Klondike-Solver's: the waste with its playable card first, and the stock between the arrows.
ARROWS = re.compile(r'([^=]*)==>([^=]*)<==[\s",;]*')
STATEMENT = re.compile(
    r'[\s"]*(?:(face[ _-]?down)|(base)(?: rank| card)?|(redeals left)|(redeals) (?:made|used)) ?[:=](.*)',
    re.IGNORECASE,
)


def read_pile(diagram: Diagram, text: str, place: str, rules: AnyRules) -> bool:
    """Read the pile that the line names. In FreeCell a reserve is the cells, and a deck a foundation."""
    if not (match := LABELLED_PILE.fullmatch(text)):
        return False
    name, diagram.open_pile = match["name"].lower(), None
    if name == "talon" and (arrows := ARROWS.fullmatch(match["cards"])):
        for pile, part in zip((WASTE, STOCK), arrows.groups(), strict=True):
            diagram.put_in_pile(pile, cards_in(cards_on(part, place))[::-1], place)
        return True
    is_another = (name == "deck" and STOCK not in places_of(rules)) or (
        name == "reserve" and rules.cells and not widened(rules).reserve and not diagram.piles
    )
    if is_another or is_prose(
        [word for word in WORD.findall(match["cards"].replace("/", " ")) if not HOLE.fullmatch(word)]
    ):
        return False
    end = (match["next"] or "").lower() or NEXT_CARD[name]
    parts = match["cards"].split("/") if name == "reserve" else [match["cards"]]
    groups = [cards_on(part, place)[:: 1 if end == "last" else -1] for part in parts]
    cards = cards_in(groups[0])
    if name == "reserve":
        diagram.put_in_reserve(list(map(cards_in, groups if groups[1:] else zip(groups[0]))), place)
    elif name == "hole":
        diagram.put_in_hole(cards, place)
    else:
        pile = WASTE if name == "waste" else STOCK
        diagram.put_in_pile(pile, cards, place)
        diagram.open_pile = pile, end == "last"
    if name == "deck":
        diagram.notes.append("the 'Deck' is the stock, next card first")
    if not end and len(set(cards)) > 1:
        diagram.stock_doubt = (
            f"{place}: a stock may be listed from either end; write 'Stock (next first):' if {cards[-1]} is"
            f" turned first, or 'Stock (next last):' if {cards[0]} is"
        )
    return True


def read_statement(diagram: Diagram, text: str, place: str) -> bool:
    """Read a line such as `Face down: none`, `Base: 7` or `Redeals made: 1`."""
    if not (match := STATEMENT.fullmatch(text)):
        return False
    words = WORD.findall(match[5].lower())
    if not match[1]:
        value = " ".join(words)
        if match[2] and value[-1:] in "cdhs♣♦♥♠" and value:
            value = str(read_card(value, place).rank)
        diagram.state((match[2] or match[3] or match[4]).lower(), value, place)
    elif words == ["none"] or (words and all(re.fullmatch("[0-9]{1,3}", word) for word in words)):
        diagram.face_down = () if words == ["none"] else tuple(map(int, words))
    else:
        raise InputError(f"{place}: after 'Face down:' comes 'none', or a count for each column")
    return True


def unwrapped(diagram: Diagram, rules: AnyRules) -> Diagram:
    """With the lines under a pile as the rest of it, if they are too many for columns, and unmarked."""
    extra = diagram.filled - rules.columns
    rest = diagram.lines[: max(0, extra)]
    if not (diagram.under_pile and diagram.open_pile and rest and diagram.bare[:extra] == [*range(extra)]):
        return diagram
    if shaped_like(diagram):  # A deal of a game with more columns.
        return diagram
    is_set_off = diagram.labelled == rules.columns or diagram.marks_face_down
    # Among unseen cards a line is a column if it ends in a card that is seen, or else a first row.
    is_unseen = all(word.card == UNSEEN for words in rest for word in words)
    if not is_set_off or (any(word.is_down for words in rest for word in words) and not is_unseen):
        return diagram
    (pile, is_top_last), more = diagram.open_pile, tuple(card for words in rest for card in cards_in(words))
    cards = diagram.piles.get(pile, ())
    return replace(
        diagram,
        piles=diagram.piles | {pile: cards + more if is_top_last else more[::-1] + cards},
        lines=diagram.lines[extra:],
        filled=rules.columns,
        bare=[index - extra for index in diagram.bare[extra:]],
        under_pile=diagram.under_pile if extra in diagram.bare else None,
        notes=[*diagram.notes, f"the {pile} goes on over {extra + 1} lines"],
    )
