"""Signs that a board belongs to another game than the one asked about, and the flags of that game."""

import re
from functools import cache
from itertools import islice, product

from surecell.game.games import numbered_game
from surecell.game.piles import places_of
from surecell.game.play import AnyRules, as_patience, is_freecell
from surecell.game.presets import GAMES, PATIENCES, RULE_FILES, nearest_presets
from surecell.game.settings import differences, widened, with_settings
from surecell.game.variants import patience_like
from surecell.notation.boards.arranging import Columns, cards_in, is_even
from surecell.notation.boards.counting import deck_fault, decks_shown, pack_counts
from surecell.notation.boards.diagram import Diagram
from surecell.spec.patience import DRAWN, HOLES, STOCK, Foundations, PatienceRules
from surecell.spec.patience_settings import AS_DEALT, UNLIMITED
from surecell.spec.rules import ACE, DECK, KING, STANDARD, EmptyColumn

# The patiences that have one deck and no stock, so that only their shape tells them from FreeCell.
SHAPELY = ("yukon", "simple_simon")
KLONDIKES = "--game klondike or --game klondike_by_threes"
TWO_DECKS = "--game freecell --decks 2"
SAYS_DRAW = re.compile(
    r"(?i)\b(?:draw|turn)[ _-]?(?:count)?[-:= ]*(?:1|one|3|three)\b|by[ _-]threes\b"
    r"|\bdraw[ _-]?count[:= ]*[0-9]{1,2}\b"
    r"|\b(?:1|one|3|three)[ -]card (?:draw|klondike|solitaire)\b|(?<!\S)(?:/DC|/DRAW|-D) [13]\b"
)
SAYS_PASSES = re.compile(r"(?i)\b([1-9][0-9]?|one|two|three)[ -]pass(?:es)?\b(?! (?:left|used|made))")
SAYS_WHICH_PASS = re.compile(r"(?i)\bpass:? [0-9]{1,2}(?: of | ?/ ?| )([1-9][0-9]?)\b")
SAYS_A_LIMIT = re.compile(
    r"(?i)\b(?:(?:no|one|two|three|[0-9]{1,2})[ -]re-?deals?\b(?! (?:used|made))"
    r"|(?:passes|re-?deals)(?: left| allowed)?[:= ]+[0-9]|[0-9] pass(?:es)? left)"
)
SPEAKS_OF_PASSES = re.compile(r"(?i)\b(?:pass(?:es)?|re-?deals?|recycles?|rounds?)\b")
IN_FIGURES = {"one": 1, "two": 2, "three": 3}


def decks_of(rules: AnyRules) -> int:
    return widened(rules).decks


@cache
def hides_cards(rules: AnyRules) -> bool:
    """Are these the rules of a game that deals cards to its columns face down, or nearest to those?"""
    if is_like_freecell(rules):
        return False
    preset = patience_like(rules) or next(name for name in nearest_presets(rules) if name in PATIENCES)
    return any(as_patience(numbered_game(1, layout=preset).start).hidden)


@cache
def is_like_freecell(rules: AnyRules) -> bool:
    """Is the game laid out and written down as FreeCell is, whether or not its cards may come back?"""
    goes_singly = widened(rules).foundations in (Foundations.STAY, Foundations.WORRY_BACK)
    return goes_singly and is_freecell(with_settings(rules, {"foundations": Foundations.STAY}))


def is_like_klondike(rules: AnyRules) -> bool:
    """Has the game just the piles that Klondike's programs know?"""
    return places_of(rules) == places_of(GAMES["klondike"]) and pack_counts(rules).total() == len(DECK)


def other_draw(title: str, place: str, rules: AnyRules) -> str | None:
    """The fault, if a title says that the game draws another number of cards than the rules do."""
    drawn, said = DRAWN.get(widened(rules).stock), SAYS_DRAW.search(title)
    if not (drawn and said):
        return None
    count = next(
        (int(digits) for digits in re.findall("[0-9]+", said[0])), 3 if "three" in said[0].lower() else 1
    )
    is_klondike = count in (1, 3) and rules in (GAMES["klondike"], GAMES["klondike_by_threes"])
    flag = f"--game klondike{'_by_threes' * (count == 3)}" if is_klondike else f"--draw {count}"
    fault = f"{place} says that the game draws {count}, but the rules draw {drawn}; give {flag}"
    return fault if count != drawn else None


def other_passes(title: str, place: str, rules: AnyRules) -> str | None:
    """The fault, if a title has another limit to the passes, or may say that some are used."""
    wide, said = widened(rules), SAYS_PASSES.search(title) or SAYS_WHICH_PASS.search(title)
    if wide.stock not in DRAWN:
        return None
    if said and (count := IN_FIGURES.get(said[1].lower()) or int(said[1])) != wide.passes:
        return f"{place} says passes={count}, but the rules have passes={wide.passes}; give --passes {count}"
    if wide.passes == UNLIMITED and SAYS_A_LIMIT.search(title):
        return (
            f"{place} may limit the passes, but the rules do not; give --passes N, and begin the line with #"
        )
    if wide.passes not in (1, UNLIMITED) and SPEAKS_OF_PASSES.search(SAYS_PASSES.sub("", title)):
        return (
            f"{place} may say how often the stock has been turned over; write 'Redeals made: N' or"
            " 'Redeals left: N', or begin a remark with #"
        )
    return None


def other_title(title: str, place: str, rules: AnyRules) -> str | None:
    """The fault, if the rules are the default ones, and a title is the name of another game."""
    name = re.split(r"(?i) (?:deal|game(?= \W?[0-9])|solitaire|patience(?= \W?[0-9]))\b|[-,:#(0-9]", title)[0]
    preset = presets_by_title().get(letters_of(name))
    if rules != STANDARD or not preset or GAMES[preset] == STANDARD:
        return None
    return f"{place} names another game than FreeCell; give --game {preset}, or begin the line with #"


@cache
def presets_by_title() -> dict[str, str]:
    return {
        letters_of(name): preset
        for preset, file in reversed(list(RULE_FILES.items()))
        for name in (file.title, preset, *file.aliases)
    }


def letters_of(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())


def misfit(diagram: Diagram, rules: AnyRules) -> str | None:
    """Why the board cannot fit the rules: it has a pile that they lack, another draw or other decks."""
    wide, decks = widened(rules), decks_shown(diagram, rules)
    lacked = [str(pile) for pile in diagram.piles if pile not in places_of(rules)]
    lacked += ["reserve"] * (any(diagram.reserve) and not wide.reserve)
    lacked += ["hole"] * (bool(diagram.hole) and wide.foundations not in HOLES)
    if lacked:
        return f"the board has a {lacked[0]}, but the rules have none; give {flags_for(diagram, decks)}"
    if diagram.program and not is_like_klondike(rules):
        return f"this is a board of Klondike, as {diagram.program} prints it; give {KLONDIKES}"
    if diagram.unseen and is_freecell(rules):
        return f"the board has unseen cards, but the rules hide none; give {flags_for(diagram, decks)}"
    if (
        wide.foundations in HOLES
        and diagram.has_cards
        and (not diagram.hole or diagram.tops or diagram.listed_home)
    ):
        return "cards go to a hole in this game, not to foundations; write its top card after 'Hole:'"
    for key in sorted(diagram.stated.keys() & {"base", "ranks", "suits"}):
        if getattr(wide, key) not in (diagram.stated[key], AS_DEALT):
            return f"the board has {key}={diagram.stated[key]}, but the rules have {getattr(wide, key)}"
    for (place, words), other in product(diagram.skipped, (other_draw, other_passes, other_title)):
        if fault := other(" ".join(words), place, rules):
            return fault
    if wide.suits == 4 and decks > wide.decks:
        return f"the board has the cards of two decks, but the rules have one; give {flags_for(diagram, 2)}"
    if wide.suits == 4 and decks < wide.decks and diagram.has_cards and not diagram.hole:
        remedy = "" if diagram.has_home else ", or list the cards that are home after 'Foundations:'"
        remedy = flags_for(diagram, 1) + remedy
        return f"the board has the cards of one deck, but the rules have two; give {remedy}"
    if diagram.piles or diagram.is_position_line:
        return None
    if STOCK in places_of(rules) and (name := dealt_as(diagram)):
        return f"the board has no stock, and is laid out as a deal of {name}; give --game {name}"
    is_fresh = sum(len(cards_in(words)) for words in diagram.lines) >= 96
    if is_fresh and is_led_by_kings(diagram) and rules.columns < 9 and rules.empty_column != EmptyColumn.NONE:
        flags = flags_for(diagram, decks)
        return f"the board has a column for each king, after one that may be empty; give {flags}"
    return None


def has_room_for(diagram: Diagram, rules: PatienceRules) -> bool:
    has_piles = all(pile in places_of(rules) for pile in diagram.piles) and rules.columns == diagram.filled
    is_alike = (any(diagram.reserve), bool(diagram.hole)) == (rules.reserve > 0, rules.foundations in HOLES)
    return has_piles and is_alike and not deck_fault(diagram, rules)


def shaped_like(diagram: Diagram) -> list[str]:
    """The patiences whose deals have the board's columns, stock and face-down cards."""
    lines = [words for words in diagram.lines if words]
    shape = (
        [len(cards_in(words)) for words in lines],
        diagram.face_down or tuple(sum(word.is_down for word in words) for words in lines),
        len(diagram.piles.get(STOCK, ())),
    )
    return [
        name for name, each in dealt_shapes().items() if each == shape and not is_like_freecell(GAMES[name])
    ]


@cache
def dealt_shapes() -> dict[str, tuple[list[int], tuple[int, ...], int]]:
    starts = {name: as_patience(numbered_game(1, layout=name).start) for name in PATIENCES}
    return {name: (list(map(len, at.columns)), at.hidden, len(at.stock)) for name, at in starts.items()}


def flags_for(diagram: Diagram, decks: int) -> str:
    if names := [name for name in shaped_like(diagram) if has_room_for(diagram, PATIENCES[name])]:
        may_be_rows = decks == 2 and not (diagram.piles or diagram.says_columns)
        flags = [f"--game {name}" for name in names[:2]] + [TWO_DECKS] * may_be_rows
        return " or ".join(flags)
    if diagram.piles or any(diagram.reserve) or diagram.hole:
        fitting = (
            name for name, rules in PATIENCES.items() if rules.decks == decks and has_room_for(diagram, rules)
        )
        if names := list(islice(fitting, 2)):
            return " or ".join(f"--game {name}" for name in names)
    if any(diagram.reserve) or diagram.hole:
        return "--game or --rules"
    if decks == 1:
        if diagram.piles or diagram.unseen:
            return KLONDIKES
        return f"--game {name}" if (name := dealt_as(diagram)) else "a game of one deck"
    if diagram.piles or (diagram.marks_face_down and not diagram.by_solvitaire):
        return "--game gypsy"
    if not is_led_by_kings(diagram):
        return TWO_DECKS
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


def is_own_deal(columns: Columns, rules: AnyRules) -> bool:
    """Are they as long as a patience deals them that has these rules, whether or not cards come back?"""
    own = (name for name in PATIENCES if differences(rules, PATIENCES[name]).keys() <= {"foundations"})
    return any(list(map(len, columns)) == dealt_lengths(name)[0] for name in own)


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
    if name := dealt_as(diagram) or next(iter(shaped_like(diagram)), None):
        return f"it is laid out as a deal of {name}, so give --game {name}"
    if diagram.face_down is not None or (diagram.marks_face_down and not diagram.by_solvitaire):
        return "it tells which cards are face down, so give --game yukon, klondike or klondike_by_threes"
    return None
