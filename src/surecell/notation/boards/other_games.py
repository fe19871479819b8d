"""Signs that a board belongs to another game than the one asked about, and the flags of that game."""

import re
from functools import cache

from surecell.game.games import numbered_game
from surecell.game.piles import places_of
from surecell.game.play import AnyRules, is_freecell
from surecell.game.presets import GAMES
from surecell.game.settings import widened, with_settings
from surecell.notation.boards.arranging import Columns, cards_in, is_even
from surecell.notation.boards.diagram import Diagram
from surecell.spec.patience import DRAWN, STOCK, Foundations, Stock, Together
from surecell.spec.rules import ACE, KING, EmptyColumn

# The patiences that have one deck and no stock, so that only their shape tells them from FreeCell.
SHAPELY = ("yukon", "simple_simon")
SAYS_DRAW = re.compile(
    r"(?i)\b(?:draw|turn)[ _-]?(?:count)?[-:= ]*(?:1|one|3|three)\b|by[ _-]threes\b"
    r"|\b(?:1|one|3|three)[ -]card (?:draw|klondike|solitaire)\b"
)


def decks_of(rules: AnyRules) -> int:
    return widened(rules).decks


def hides_cards(rules: AnyRules) -> bool:
    """Are these the rules of a game that deals cards face down?"""
    return widened(rules).stock != Stock.NONE or rules.sequence_move == Together.FACE_UP


@cache
def is_like_freecell(rules: AnyRules) -> bool:
    """Is the game laid out and written down as FreeCell is, whether or not its cards may come back?"""
    takes_whole_suits = widened(rules).foundations == Foundations.WHOLE_SUITS
    return not takes_whole_suits and is_freecell(with_settings(rules, {"foundations": Foundations.STAY}))


def other_draw(title: str, place: str, rules: AnyRules) -> str | None:
    """The fault, if a title says that the game draws another number of cards than the rules do."""
    drawn, said = DRAWN.get(widened(rules).stock), SAYS_DRAW.search(title)
    if not (drawn and said):
        return None
    count, game = (3, "klondike_by_threes") if re.search("(?i)3|three", said[0]) else (1, "klondike")
    fault = f"{place} says that the game draws {count}, but the rules draw {drawn}; give --game {game}"
    return fault if count != drawn else None


def misfit(diagram: Diagram, rules: AnyRules) -> str | None:
    """Why the board cannot fit the rules: it has a pile that they lack, another draw or other decks."""
    for pile in diagram.piles:
        if pile not in places_of(rules):
            return f"the board has a {pile}, but the rules have none; give {flags_for(diagram)}"
    for place, words in diagram.skipped:
        if fault := other_draw(" ".join(words), place, rules):
            return fault
    if diagram.decks > decks_of(rules):
        return f"the board has the cards of two decks, but the rules have one; give {flags_for(diagram)}"
    if diagram.decks < decks_of(rules) and diagram.places:
        remedy = "" if diagram.has_home else ", or list the cards that are home after 'Foundations:'"
        return (
            f"the board has the cards of one deck, but the rules have two; give {flags_for(diagram)}{remedy}"
        )
    if diagram.piles or diagram.is_position_line:
        return None
    if STOCK in places_of(rules) and (name := dealt_as(diagram)):
        return f"the board has no stock, and is laid out as a deal of {name}; give --game {name}"
    is_fresh = sum(len(cards_in(words)) for words in diagram.lines) >= 96
    if is_fresh and is_led_by_kings(diagram) and rules.columns < 9 and rules.empty_column != EmptyColumn.NONE:
        return f"the board has a column for each king, after one that may be empty; give {flags_for(diagram)}"
    return None


def flags_for(diagram: Diagram) -> str:
    if diagram.decks == 1:
        if diagram.piles:
            return "--game klondike or --game klondike_by_threes"
        return f"--game {name}" if (name := dealt_as(diagram)) else "a game of one deck"
    if diagram.piles or (diagram.marks_face_down and not diagram.by_solvitaire):
        return "--game gypsy"
    if not is_led_by_kings(diagram):
        return "--game freecell --decks 2 (or one board, if these are two)"
    has_aces = any(word.card and word.card.rank == ACE for words in diagram.lines for word in words)
    return "--game der_katzenschwanz" if has_aces else "--game die_schlange"


def is_led_by_kings(diagram: Diagram) -> bool:
    """Do all eight kings begin columns, as where each king that is dealt begins a new one?"""
    lines = [cards for cards in map(cards_in, diagram.lines) if cards]
    leaders = ([cards[0] for cards in lines], lines[0] if lines else ())
    return any(len(cards) <= 9 and sum(card.rank == KING for card in cards) == 8 for cards in leaders)


def dealt_as(diagram: Diagram) -> str | None:
    """The patience of SHAPELY whose deals have columns, or rows, as long as the board's lines."""
    lengths = [len(cards) for cards in map(cards_in, diagram.lines) if cards]
    return next((name for name in SHAPELY if lengths in dealt_lengths(name)), None)


@cache
def dealt_lengths(patience: str) -> tuple[list[int], list[int]]:
    """Of a deal's columns, and of its rows."""
    columns = [len(column) for column in numbered_game(1, layout=patience).start.columns]
    return columns, [sum(length > row for length in columns) for row in range(max(columns))]


def looks_dealt(columns: Columns, rules: AnyRules) -> bool:
    lengths = [len(column) for column in columns]
    if sum(lengths) >= 48 * decks_of(rules) and (
        is_even(columns) or all(column and column[0].rank == KING for column in columns[1:])
    ):
        return True
    others = (
        name for name, each in GAMES.items() if each.columns == len(columns) and not is_like_freecell(each)
    )
    return any(lengths == dealt_lengths(name)[0] for name in others)


def sign_of_a_patience(diagram: Diagram) -> str | None:
    """What in a board of one deck and no stock points away from FreeCell, though it proves nothing."""
    if name := dealt_as(diagram):
        return f"it is laid out as a deal of {name}, so give --game {name}"
    if diagram.face_down is not None or (diagram.marks_face_down and not diagram.by_solvitaire):
        return "it tells which cards are face down, so give --game yukon, klondike or klondike_by_threes"
    return None
