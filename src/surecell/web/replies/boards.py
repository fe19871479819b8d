"""A pasted board: how it reads under the game that was picked, and what else it might be."""

import re
from collections.abc import Iterator
from contextlib import suppress

from surecell.base.errors import InputError
from surecell.base.text import decoded, lines_of
from surecell.display.table import open_table
from surecell.game.games import Game, game_of
from surecell.game.naming import label_of, label_with_rules, title_of
from surecell.game.piles import piles_of
from surecell.game.presets import GAMES, preset_named
from surecell.notation.boards.choosing import WAYS
from surecell.notation.boards.dealing import Told
from surecell.notation.boards.reading import LARGEST_BOARD, board_in
from surecell.notation.cards import cards_mentioned
from surecell.notation.solutions.json_solutions import entries_in_json
from surecell.notation.solutions.parsing import entries_in
from surecell.web.replies.addresses import as_dealt_by, history_at
from surecell.web.replies.requests import Reply, Request
from surecell.web.replies.views import view_of
from surecell.web.replies.wording import for_the_page

FEWEST_CARDS, FEWEST_MOVES = 12, 3  # With fewer, a text is not plainly a board, or a solution.


def read(request: Request) -> Reply:
    """The `view` of a board under a `game`, or why it is `refused`. `offers` are other ways to ask again."""
    preset, data, way = preset_named(request.need("game", str)), request.file(), request.get("way", str)
    if is_solution(data, preset):
        return {"solution": True}
    try:
        game, how = game_in(data, preset, way)
    except InputError as error:
        offers = [*other_ways(data, preset, way), *other_games(data, preset, only_deals=False)]
        return {"refused": for_the_page(error), "offers": offers}
    # Cards that are just another game's deal were most likely copied from that game.
    offers = list(other_games(data, preset, only_deals=True)) if game.deal is None else []
    words = f"Read {how}. It will be played by the rules of {label_with_rules(preset, game.rules)}."
    said = {"view": view_of(history_at(game, preset)), "words": words, "offers": offers}
    piles = piles_of(game.start)
    return said | open_table(game.rules, piles, depth=max(len(pile.cards) for pile in piles.values()))


def is_mostly_cards(data: bytes) -> bool:
    """As a board is, even one with a slip in it. Some moves look like cards, such as 3h, but most do not."""
    text = decoded(data[:LARGEST_BOARD])
    return len(cards_mentioned(text)) >= max(FEWEST_CARDS, 0.7 * len(re.findall(r"\w\w+", text)))


def is_solution(data: bytes, preset: str) -> bool:
    """Or a certificate."""
    text = decoded(data[:LARGEST_BOARD])
    if text.lstrip().startswith("surecell "):
        return True
    with suppress(InputError):
        entries = entries_in_json(text) or entries_in(lines_of(text), GAMES[preset])
        moves = sum(len(entry.moves) for entry in entries)
        return moves >= (FEWEST_CARDS if is_mostly_cards(data) else FEWEST_MOVES)
    return False


def game_in(data: bytes, preset: str, way: str | None) -> tuple[Game, str]:
    reading = board_in(data, GAMES[preset], columns_fixed=True, told=Told(way, layout=preset))
    game = game_of(reading.position, GAMES[preset], unseen=True)
    return as_dealt_by(preset, game), reading.note or WAYS[reading.way]


def other_ways(data: bytes, preset: str, tried: str | None) -> Iterator[Reply]:
    for way, words in WAYS.items():
        with suppress(InputError):
            if way != tried and game_in(data, preset, way):
                yield {"game": preset, "way": way, "words": f"Read it {words}"}


def other_games(data: bytes, tried: str, *, only_deals: bool) -> Iterator[Reply]:
    for preset in GAMES:
        with suppress(InputError):
            game = game_in(data, preset, None)[0]
            is_its_deal = game.deal is not None
            if preset != tried and (is_its_deal or not only_deals):
                yield {"game": preset, "words": title_of(game) if is_its_deal else label_of(preset)}
