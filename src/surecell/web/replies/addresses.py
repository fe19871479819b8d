"""A game and its moves as the part of the page's address after `#`. docs/browser.md has the format."""

import base64
import re
from contextlib import suppress

from surecell.base.errors import InputError
from surecell.game.dealing import DEAL_NAME
from surecell.game.games import Game, game_of, numbered_game
from surecell.game.naming import preset_of, with_number
from surecell.game.play import AnyRules, read_position
from surecell.game.presets import GAMES, preset_named
from surecell.game.settings import SETTINGS, differences, rules_from, widened
from surecell.spec.patience import COLUMNS, STOCK, WASTE
from surecell.spec.rules import HOME, Move, Place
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
    **{"s": STOCK, "w": WASTE, "t": COLUMNS},
}
LETTERS = {place: letter for letter, place in PLACES.items()}
assert LETTERS[HOME] == "h"
MOVE = re.compile("([{0}])([{0}])([1-9][0-9]{{0,2}})?".format("".join(PLACES)))
NUMBER = re.compile("[0-9]{1,9}")


def address_of(game: Game) -> str:
    """What follows the page's own address to open it at this game."""
    return f"#{written(history_at(game))}"


def history_at(game: Game, liked: str = "freecell") -> History:
    """The game under the name `liked` if it has those rules, and else under its own."""
    preset = liked if GAMES[liked] == game.rules else preset_of(game)
    if game.deal is None:
        return History(preset, game)
    for dealer in (preset, preset_of(game)):
        with suppress(InputError):
            if numbered_game(game.deal, game.rules, dealer).start == game.start:
                return History(dealer, game)
    return History(preset, Game(game.rules, game.start))  # The number would give another order of piles.


def as_dealt_by(preset: str, game: Game) -> Game:
    """The game with its number, if it is a fresh deal of this very preset."""
    numbered = with_number(game)
    return numbered if numbered.deal is not None and preset_of(numbered) == preset else game


def usual_rules(preset: str) -> AnyRules:
    """Those of an address that states no setting."""
    return rules_from(FIRST_SETTINGS.get(preset, {}), GAMES[preset])


def written(history: History) -> str:
    game = history.game
    fields = {"game": history.preset, **differences(game.rules, usual_rules(history.preset))}
    if game.deal is None:
        fields["board"] = base64.urlsafe_b64encode(str(game.start).encode()).decode().rstrip("=")
    else:
        fields["deal"] = game.deal
    if history.goes:
        fields["moves"] = ".".join("-".join(map(spelt, go)) for go in history.goes)
    if history.at != len(history.goes):
        fields["at"] = history.at
    return "&".join(f"{key}={value}" for key, value in fields.items())


def spelt(move: Move) -> str:
    return LETTERS[move.source] + LETTERS[move.target] + (str(move.count) if move.count > 1 else "")


def read(address: str) -> History:
    """Raises InputError, with the cause, unless it names a game and legal moves."""
    if len(address) > LONGEST:
        raise InputError(f"an address has at most {LONGEST:,} characters")
    fields: dict[str, str] = {}
    for key, _, value in (part.partition("=") for part in address.removeprefix("#").split("&") if part):
        if key not in KEYS or key in fields:
            raise InputError(f"the address has {'a second' if key in fields else 'an unknown'} {key[:40]!r}")
        fields[key] = value
    if fields.get("v", VERSION) != VERSION:
        raise InputError(f"this page reads addresses of version {VERSION}, not {fields['v'][:40]!r}")
    preset = preset_named(fields.get("game", "freecell"))
    history = History(preset, game_in(fields, preset))
    history = history.followed_by(map(go_in, fields["moves"].split(".") if fields.get("moves") else []))
    if "at" in fields and not NUMBER.fullmatch(fields["at"]):
        raise InputError(f"{fields['at'][:40]!r} is not a number of moves")
    return history.wound_to(int(fields.get("at", len(history.goes))))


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
    return game_of(start, rules)


def dealt(preset: str, number: str, rules: AnyRules | None = None) -> Game:
    """The deal whose number was typed."""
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
