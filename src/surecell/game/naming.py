"""What players call a game. A file has only rules and cards, so its preset and number are found from them."""

from dataclasses import replace

from surecell.game.dealing import is_plain_layout
from surecell.game.games import Game, is_as_dealt
from surecell.game.numbering import can_be_found, find_deal
from surecell.game.piles import hides_cards
from surecell.game.play import AnyRules, as_patience
from surecell.game.presets import GAMES, RULE_FILES, nearest_presets, preset_named
from surecell.game.settings import differences
from surecell.game.sources import name_in_words
from surecell.game.variants import changed_rules, flags_for, flags_from, patience_like
from surecell.game.wording import in_players_words
from surecell.spec.unseen import has_unseen


def label_of(preset: str) -> str:
    """Such as "Baker's Game" for `bakers_game`."""
    return RULE_FILES[preset_named(preset)].title


def label_with_rules(preset: str, rules: AnyRules) -> str:
    """As a verdict names a game, such as "Klondike (draw 1)" or "FreeCell (2 cells)"."""
    is_like_it = preset != "freecell" or flags_from(preset, rules) is not None
    return (label_of(preset) if is_like_it else "a patience") + changed_rules(rules, preset, in_players_words)


def title_of(game: Game) -> str:
    """Such as "Eight Off, deal 617", "FreeCell (2 cells), deal 5" or "A position of Yukon"."""
    game = with_number(game)
    name = label_with_rules(preset_of(game), game.rules)
    if game.source:
        return f"{name}, {name_in_words(game.source)}"
    return f"A position of {name}" if game.deal is None else f"{name}, deal {game.deal}"


def needs_hidden_cards(game: Game) -> bool:
    """Does a verdict on it rest on cards that a player cannot see: face down, or in the stock?"""
    return hides_cards(game.start) and not has_unseen(as_patience(game.start))


def with_number(game: Game, preset: str | None = None) -> Game:
    """The game with the number and the layout that deal its start, if it has none and they can be found.

    The layout is that of `preset` or FreeCell's. With no preset it is any, by how near its rules are.
    """
    if game.deal is not None or game.source:
        return game
    presets = [preset, "freecell"] if preset else nearest_presets(game.rules)
    layouts = dict.fromkeys("freecell" if is_plain_layout(each) else each for each in presets)
    for layout in filter(can_be_found, layouts):
        numbered = replace(game, deal=find_deal(game.start, layout), layout=layout)
        if is_as_dealt(numbered):
            return numbered
    return game


def flags_to_ask(stated: Game, asked: Game | None) -> str | None:
    """What to type for a file's game. Where its cards hide their number, the one asked about may be it."""
    own = with_number(stated)
    if own.deal is None and asked and asked.deal:
        same = (preset for preset in GAMES if not differences(own.rules, GAMES[preset]))
        own = next(filter(is_as_dealt, (replace(own, deal=asked.deal, layout=each) for each in same)), own)
    return flags_for(own.rules, own.layout)


def preset_of(game: Game) -> str:
    """The preset to call it by. A numbered deal goes only by one that deals that number so."""
    if game.layout != "freecell":
        return game.layout
    same = [preset for preset in GAMES if not differences(game.rules, GAMES[preset])]
    if game.deal is not None or game.source:
        return next(filter(is_plain_layout, same), "freecell")
    if "citadel" in same:  # Three presets have these rules, and differ in what is home at the start.
        home = set(game.start.home)
        return "streets_and_alleys" if 0 in home else "beleaguered_castle" if home == {1} else "citadel"
    return same[0] if same else patience_like(game.rules) or "freecell"
