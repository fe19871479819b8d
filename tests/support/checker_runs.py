"""Putting the spec's rules and positions, and files, before the checker."""

import io

from surecell.checker import verdict
from surecell.checker.core import reading
from surecell.checker.core.card_game import Question, game_of
from surecell.checker.core.cards import CLASSES
from surecell.checker.core.certificates import PLAIN
from surecell.checker.core.forms import DEFAULTS, FORMS, Header
from surecell.checker.core.wording import position_line
from surecell.game.settings import settings_of
from surecell.spec.rules import Place, Position


def settings_in_words(rules):
    return {key: str(value) for key, value in settings_of(rules).items()}


def judge(data, engine=PLAIN, bound_to=None):
    question = verdict.ANY_GAME
    if bound_to:
        question = Question(settings_in_words(bound_to.rules), str(bound_to.start))
    return verdict.judge(io.BytesIO(data), question, engine)


def place_number(rules, place, suit=0):
    """A place as docs/formats.md numbers it. `suit` picks the foundation."""
    if place.kind == "home":
        return rules.columns + rules.cells + suit
    return place.number + (rules.columns if place.kind == "cell" else 0)


def place_numbered(rules, number):
    if number < rules.columns:
        return Place("column", number)
    return Place("cell", number - rules.columns) if number < rules.columns + rules.cells else Place("home")


def game_for(form, rules, start, blind=(), forced=False, engine=PLAIN):
    """The checker's game for a header with these parts. The start need not be a whole deck."""
    bits = sum(CLASSES[str(each)] for each in blind)
    settings = {name: DEFAULTS[name] for name in FORMS[form].settings} | settings_in_words(rules)
    header = Header(form, 1, FORMS[form].claim, settings, None, bits, forced, 0, str(start))
    return game_of(reading.Lines(io.BytesIO()), header, engine)


class Table:
    """The checker's form of some of FreeCell's rules, with the piles that its positions share."""

    def __init__(self, rules, blind=(), forced=False, engine=PLAIN):
        self.game = game_for(
            "surecell certificate", rules, "0 0 0 0 ;" + ";" * rules.columns, blind, forced, engine
        )
        self.rules, self.piles = self.settings = self.game.settings

    def row(self, position):
        return self.game.read_position(reading.Lines(io.BytesIO()), str(position))

    def position(self, row):
        return Position.parse(position_line(self.game, row), self.rules.cells)

    def after(self, row, source, target, count):
        row = row[:]
        self.game.allocate(1)
        self.game.rulebook.play(*self.settings, row, source, target, count)
        return row
