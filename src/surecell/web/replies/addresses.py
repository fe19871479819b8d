"""A game and its moves as the part of the page's address after `#`. docs/browser.md has the format."""

import base64
import re
from contextlib import suppress
from urllib.parse import unquote

from surecell.base.errors import InputError
from surecell.base.plurals import counted
from surecell.game.dealing import DEAL_NAME
from surecell.game.games import Game, game_of, numbered_game
from surecell.game.naming import preset_of, with_number
from surecell.game.play import AnyRules, as_patience, read_position
from surecell.game.presets import GAMES, preset_named
from surecell.game.settings import SETTINGS, differences, rules_from, widened
from surecell.game.sources import is_deal_name
from surecell.spec.patience import COLUMNS, STOCK, WASTE
from surecell.spec.rules import HOME, Move, Place
from surecell.spec.unseen import has_unseen
from surecell.web.replies.history import Go, History

VERSION = "1"
LONGEST = 50_000
KEYS = ("v", "game", *SETTINGS, "deal", "board", "moves", "at")
# An address spells out the settings that differ from its game's as they were when it was first written.
FIRST_SETTINGS = {"yukon": {"foundations": "worry-back"}}

PLACES = {
    **{letter: Place("column", number) for number, letter in enumerate("123456789ABCDEFGHI")},
    **{letter: Place("cell", number) for number, letter in enumerate("abcdefgi")},
    **{letter: Place("home", number) for number, letter in enumerate("hjklmnop")},
    **{f"r{letter}": Place("reserve", number) for number, letter in enumerate("ABCDEFGHIJKLMNOPQRSTUVWX")},
    **{"s": STOCK, "w": WASTE, "t": COLUMNS},
}
LETTERS = {place: letter for letter, place in PLACES.items()}
assert LETTERS[HOME] == "h"
MOVE = re.compile("({0})({0})([1-9][0-9]{{0,2}})?".format("|".join(PLACES)))
PUNCTUATION = ".,;:!?)]>'\" "  # Of the sentence that an address was copied from. No address ends in any.
NUMBER = re.compile("[0-9]{1,9}")


def address_of(game: Game) -> str:
    """What follows the page's own address to open it at this game."""
    return f"#{written(history_at(game))}"


def history_at(game: Game, liked: str = "freecell") -> History:
    """The game under the name `liked` if it has those rules, and else under its own."""
    preset = liked if GAMES[liked] == game.rules else preset_of(game)
    if (number := game.source or game.deal) is None:
        return History(preset, game)
    for dealer in (preset, preset_of(game)):
        with suppress(InputError):
            if numbered_game(number, game.rules, dealer).start == game.start:
                return History(dealer, game)
    return History(preset, Game(game.rules, game.start))  # The number would give another order of piles.


def as_dealt_by(preset: str, game: Game) -> Game:
    """The game with its number, if it is a fresh deal of this very preset."""
    numbered = game if has_unseen(as_patience(game.start)) else with_number(game)
    return numbered if numbered.deal is not None and preset_of(numbered) == preset else game


def usual_rules(preset: str) -> AnyRules:
    """Those of an address that states no setting."""
    return rules_from(FIRST_SETTINGS.get(preset, {}), GAMES[preset])


def written(history: History) -> str:
    game = history.game
    fields = {"game": history.preset, **differences(game.rules, usual_rules(history.preset))}
    if (number := game.source or game.deal) is None:
        fields["board"] = base64.urlsafe_b64encode(str(game.start).encode()).decode().rstrip("=")
    else:
        fields["deal"] = number
    if history.goes:
        fields["moves"] = ".".join("-".join(map(spelt, go)) for go in history.goes)
    if history.at != len(history.goes):
        fields["at"] = history.at
    return "&".join(f"{key}={value}" for key, value in fields.items())


def spelt(move: Move) -> str:
    return LETTERS[move.source] + LETTERS[move.target] + (str(move.count) if move.count > 1 else "")


def read(address: str) -> History:
    """Raises InputError, with the cause, unless it names a game and legal moves."""
    fields = fields_in(address)
    history = start_in(fields).followed_by(map(go_in, goes_in(fields)))
    return history.wound_to(at_in(fields, len(history.goes)))


def salvaged(address: str) -> tuple[History, str | None]:
    """As much as can be read of one that has been passed on, and words on what had to be left out."""
    whole = unquote(address)
    fields = fields_in(kept := whole.rstrip(PUNCTUATION))
    history, goes = start_in(fields), goes_in(fields)
    try:
        with suppress(InputError):  # Going one by one costs the square, so it is kept for a fault.
            history, goes = history.followed_by(map(go_in, goes)).wound_to(len(goes)), []
        for go in goes:
            history = history.followed_by([go_in(go)]).wound_to(history.at + 1)
        history = history.wound_to(at_in(fields, history.at))
    except InputError as error:
        return history, f"Part of the address could not be read: {error}. {moves_kept(history)}"
    stray = whole.removeprefix(kept)[:20]
    words = f"The {stray!r} at the end of the address was left out. {moves_kept(history)}"
    return history, words if stray else None


def moves_kept(history: History) -> str:
    return f"The game has {counted(len(history.goes), 'move')}"


def fields_in(address: str) -> dict[str, str]:
    if len(address) > LONGEST:
        raise InputError(f"an address has at most {LONGEST:,} characters")
    fields: dict[str, str] = {}
    for key, _, value in (part.partition("=") for part in address.removeprefix("#").split("&") if part):
        if key not in KEYS or key in fields:
            raise InputError(f"the address has {'a second' if key in fields else 'an unknown'} {key[:40]!r}")
        fields[key] = value
    if fields.get("v", VERSION) != VERSION:
        raise InputError(f"this page reads addresses of version {VERSION}, not {fields['v'][:40]!r}")
    return fields


def start_in(fields: dict[str, str]) -> History:
    preset = preset_named(fields.get("game", "freecell"))
    return History(preset, game_in(fields, preset))


def goes_in(fields: dict[str, str]) -> list[str]:
    return fields["moves"].split(".") if fields.get("moves") else []


def at_in(fields: dict[str, str], goes: int) -> int:
    if "at" in fields and not NUMBER.fullmatch(fields["at"]):
        raise InputError(f"{fields['at'][:40]!r} is not a number of moves")
    return int(fields.get("at", goes))


def game_in(fields: dict[str, str], preset: str) -> Game:
    # Wide, since the cards may be face down whatever the rules. `Game` narrows them if none is.
    rules = widened(rules_from({key: fields[key] for key in SETTINGS if key in fields}, usual_rules(preset)))
    if "board" not in fields:
        return dealt(preset, fields.get("deal", "1"), rules)
    if "deal" in fields:
        raise InputError("the address has both a deal and a board")
    try:
        start = read_position(rules, base64.urlsafe_b64decode(fields["board"] + "==").decode())
    except ValueError:
        raise InputError("the board in the address is damaged or cut short") from None
    return game_of(start, rules, unseen=True)


def dealt(preset: str, number: str, rules: AnyRules | None = None) -> Game:
    """The deal whose number was typed."""
    if is_deal_name(number):
        return numbered_game(number, rules, preset)
    found = DEAL_NAME.fullmatch(number.strip())
    if not found:
        raise InputError(f"{number[:40]!r} is not a deal number, such as 617")
    return numbered_game(int(found[1]), rules, preset)


def go_in(text: str) -> Go:
    moves = []
    for word in text.split("-"):
        found = MOVE.fullmatch(word)
        if not found:
            raise InputError(f"{word[:40]!r} in the address is not a move")
        moves.append(Move(PLACES[found[1]], PLACES[found[2]], int(found[3] or 1)))
    return tuple(moves)
