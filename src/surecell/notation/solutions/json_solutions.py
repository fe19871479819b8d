"""Solutions as `solve --json` prints them."""

import re
from typing import Any

from surecell.base.errors import InputError
from surecell.base.text import quoted
from surecell.game.games import Game, game_of
from surecell.game.piles import KINDS
from surecell.game.play import read_position
from surecell.game.presets import preset_named
from surecell.game.settings import rules_from, widened
from surecell.notation.cards import read_card
from surecell.notation.json_text import json_values, without_asides
from surecell.notation.solutions.entries import MOST_MOVES, Entry, Notation, Written
from surecell.notation.solutions.move_lines import TURNS, place_in
from surecell.spec.rules import Move

PLACE = re.compile(
    rf"(?:column|cell|reserve):[0-9]{{1,9}}|(?!column$|cell$|reserve$)(?:columns|{'|'.join(KINDS)})"
)


def entries_in_json(text: str) -> list[Entry]:
    """One or several, or a list of moves alone; or none, if the text is no JSON."""
    text = without_asides(text)
    if not re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return []
    entries = []
    for line, value in json_values(text):
        try:
            entries.append(entry_of({"moves": value} if isinstance(value, list) else value, line))
        except ValueError as error:
            raise InputError(f"line {line}: {error}") from None
    return entries


def entry_of(fields: Any, line: int) -> Entry:
    if not isinstance(fields, dict) or not isinstance(moves := fields.get("moves"), list):
        raise InputError("this JSON has no list of \"moves\", which 'solve --json' prints of a solved game")
    if len(moves) > MOST_MOVES:
        raise InputError(f"a solution has at most {MOST_MOVES:,} moves")
    written = [move_of(move, line, f"move {number}") for number, move in enumerate(moves, 1)]
    game = game_in(fields) if fields.keys() & {"rules", "start", "deal"} else None
    return Entry(line, game=game, moves=written, notation=Notation.JSON)


def game_in(fields: dict[str, Any]) -> Game:
    settings, start, deal = fields.get("rules"), fields.get("start"), fields.get("deal")
    if not (isinstance(settings, dict) and isinstance(start, str) and isinstance(deal, int | None)):
        raise InputError('a game in JSON has its "rules", its "start" as a position line, and any "deal"')
    rules, layout = widened(rules_from(settings)), preset_named(str(fields.get("layout", "freecell")))
    game = game_of(Game(rules, read_position(rules, start), deal, layout))
    if game.deal != deal:
        raise InputError(f'the "start" is not deal {deal}, as the JSON says it is')
    return game


def move_of(fields: Any, line: int, name: str) -> Written:
    match fields:
        case {"from": str(source), "to": str(target)} if PLACE.fullmatch(source) and PLACE.fullmatch(target):
            source, target, count = source.replace(":", " "), target.replace(":", " "), fields.get("count", 1)
        case _:
            raise InputError(f'{name} is not such as {{"card": "TH", "from": "column:3", "to": "cell:1"}}')
    if type(count) is not int or not 0 < count < 1000:
        raise InputError(f"{name}: {quoted(str(count))} is not a count of cards")
    move = Move(place_in(source, 1), place_in(target, 1), count)
    cards = (read_card(str(fields["card"]), name),) if "card" in fields else ()
    turn = next((word for word in TURNS if TURNS[word] == move), None)
    return Written(line, turn or " ".join([*map(str, cards), "from", source, "to", target]), move, cards)
