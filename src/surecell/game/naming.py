"""What players call a game. A file has only rules and cards, so its preset and number are found from them."""

from dataclasses import replace

from surecell.game.dealing import is_plain_layout
from surecell.game.games import Game, is_as_dealt
from surecell.game.numbering import can_be_found, find_deal
from surecell.game.patiences import PATIENCES
from surecell.game.presets import GAMES, nearest_presets, preset_named
from surecell.game.settings import changes_in_words, differences
from surecell.spec.patience import PatiencePosition

# The others are their names with capitals.
LABELS = {
    "freecell": "FreeCell",
    "relaxed_freecell": "Relaxed FreeCell",
    "forecell": "ForeCell",
    "bakers_game": "Baker's Game",
    "kings_only_bakers_game": "Kings-only Baker's Game",
    "streets_and_alleys": "Streets and Alleys",
    "bakers_dozen": "Baker's Dozen",
    "klondike_by_threes": "Klondike by threes",
}


def label_of(preset: str) -> str:
    """Such as "Baker's Game" for `bakers_game`."""
    preset = preset_named(preset)
    return LABELS.get(preset, preset.replace("_", " ").title())


def title_of(game: Game) -> str:
    """Such as "Eight Off, deal 617", "FreeCell (cells=2), deal 5" or "A position of Yukon"."""
    game = with_number(game)
    preset = preset_of(game)
    name = label_of(preset) + changes_in_words(game.rules, GAMES[preset])
    return f"A position of {name}" if game.deal is None else f"{name}, deal {game.deal}"


def needs_hidden_cards(game: Game) -> bool:
    """Does a verdict on it rest on cards that a player cannot see: face down, or in the stock?"""
    return isinstance(game.start, PatiencePosition) and bool(any(game.start.hidden) or game.start.stock)


def with_number(game: Game, preset: str | None = None) -> Game:
    """The game with the number and the layout that deal its start, if it has none and they can be found.

    The layout is that of `preset` or FreeCell's. With no preset it is any, by how near its rules are.
    """
    if game.deal is not None:
        return game
    presets = [preset, "freecell"] if preset else nearest_presets(game.rules)
    layouts = dict.fromkeys("freecell" if is_plain_layout(each) else each for each in presets)
    for layout in filter(can_be_found, layouts):
        numbered = replace(game, deal=find_deal(game.start, layout), layout=layout)
        if is_as_dealt(numbered):
            return numbered
    return game


def preset_of(game: Game) -> str:
    """The preset to call it by. A numbered deal goes only by one that deals that number so."""
    if game.layout != "freecell":
        return game.layout
    same = [preset for preset in GAMES if not differences(game.rules, GAMES[preset])]
    if game.deal is not None:
        return next(filter(is_plain_layout, same), "freecell")
    if "citadel" in same:  # Three presets have these rules, and differ in what is home at the start.
        home = set(game.start.home)
        return "streets_and_alleys" if 0 in home else "beleaguered_castle" if home == {1} else "citadel"
    nearest = nearest_presets(game.rules)[0]
    return nearest if same or nearest in PATIENCES else "freecell"
