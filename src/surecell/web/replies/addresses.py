"""A sitting as the part of the page's address after `#`. docs/browser.md has the format."""

import base64
import re
from typing import Any

from surecell.base.errors import InputError
from surecell.game.dealing import DEAL_NAME
from surecell.game.games import Game, game_of, numbered_game
from surecell.game.naming import preset_of, with_number
from surecell.game.play import AnyRules, read_position
from surecell.game.presets import GAMES, preset_named
from surecell.game.settings import settings_of
from surecell.spec.patience import COLUMNS, STOCK, WASTE, PatienceRules
from surecell.spec.rules import HOME, Move, Place, Rules
from surecell.web.replies.sittings import Go, Sitting

VERSION = "1"
LONGEST = 50_000
SETTINGS = tuple(settings_of(PatienceRules()))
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
    return f"#{written(sitting_at(game))}"


def sitting_at(game: Game, liked: str = "freecell") -> Sitting:
    """The game under the preset that deals it and is nearest to its rules; of equals, `liked`."""

    def fits(preset: str) -> bool:
        if isinstance(game.rules, Rules) and isinstance(GAMES[preset], PatienceRules):
            return False
        try:
            return game.deal is None or numbered_game(game.deal, game.rules, preset).start == game.start
        except InputError:
            return False

    nearest = sorted(GAMES, key=lambda preset: (len(changes(game.rules, preset)), preset != liked))
    preset = next(filter(fits, nearest), None)
    return Sitting(preset, game) if preset else sitting_at(Game(game.rules, game.start), liked)


def as_dealt_by(preset: str, game: Game) -> Game:
    """The game with its number, if it is a fresh deal of this very preset."""
    numbered = with_number(game)
    return numbered if numbered.deal is not None and preset_of(numbered) == preset else game


def unsaid(preset: str) -> dict[str, int | str]:
    """The settings that an address of the preset leaves out."""
    return {**settings_of(GAMES[preset]), **FIRST_SETTINGS.get(preset, {})}


def changes(rules: AnyRules, preset: str) -> dict[str, int | str]:
    usual = unsaid(preset)
    return {key: value for key, value in settings_of(rules).items() if usual.get(key) != value}


def written(sitting: Sitting) -> str:
    game = sitting.game
    fields = {"game": sitting.preset, **changes(game.rules, sitting.preset)}
    if game.deal is None:
        fields["board"] = base64.urlsafe_b64encode(str(game.start).encode()).decode().rstrip("=")
    else:
        fields["deal"] = game.deal
    if sitting.goes:
        fields["moves"] = ".".join("-".join(map(spelt, go)) for go in sitting.goes)
    if sitting.at != len(sitting.goes):
        fields["at"] = sitting.at
    return "&".join(f"{key}={value}" for key, value in fields.items())


def spelt(move: Move) -> str:
    return LETTERS[move.source] + LETTERS[move.target] + (str(move.count) if move.count > 1 else "")


def read(address: str) -> Sitting:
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
    sitting = Sitting(preset, game_in(fields, preset))
    sitting = sitting.going_on(map(go_in, fields["moves"].split(".") if fields.get("moves") else []))
    if "at" in fields and not NUMBER.fullmatch(fields["at"]):
        raise InputError(f"{fields['at'][:40]!r} is not a number of moves")
    return sitting.wound_to(int(fields.get("at", len(sitting.goes))))


def game_in(fields: dict[str, str], preset: str) -> Game:
    rules = rules_in(fields, preset)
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


def rules_in(fields: dict[str, str], preset: str) -> AnyRules:
    given = {key: fields[key] for key in SETTINGS if key in fields}
    settings: dict[str, Any] = {
        key.replace("-", "_"): int(value) if NUMBER.fullmatch(str(value)) else value
        for key, value in (unsaid(preset) | given).items()
    }
    try:
        return Rules(**settings) if settings.keys() == vars(Rules()).keys() else PatienceRules(**settings)
    except ValueError as error:
        raise InputError(f"the rules in the address are wrong: {str(error)[:200]}") from None


def go_in(text: str) -> Go:
    moves = []
    for word in text.split("-"):
        found = MOVE.fullmatch(word)
        if not found:
            raise InputError(f"{word[:40]!r} in the address is not a move")
        moves.append(Move(PLACES[found[1]], PLACES[found[2]], int(found[3] or 1)))
    return tuple(moves)
