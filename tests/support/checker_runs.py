"""Putting the spec's rules and positions, and files, before the checker."""

import io

from surecell.checker import reading, rules as game, verdict
from surecell.game.settings import settings_of
from surecell.spec.rules import Place, Position


def settings_in_words(rules):
    return {key: str(value) for key, value in settings_of(rules).items()}


def judge(data, engine=verdict.PLAIN, bound_to=None):
    question = verdict.ANY_GAME
    if bound_to:
        question = verdict.Question(settings_in_words(bound_to.rules), str(bound_to.start))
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


class Table:
    """The checker's form of some rules, with the piles that its positions share."""

    def __init__(self, rules, blind=()):
        bits = sum(reading.CLASSES[str(each)] for each in blind)
        self.rules, self.piles = reading.rules_from(settings_in_words(rules), bits), game.new_piles()

    def row(self, position):
        lines = reading.Lines(io.BytesIO())
        return reading.read_position(lines, str(position), self.rules, self.piles)

    def position(self, row):
        return Position.parse(reading.position_line(self.rules, self.piles, row), self.rules.cells)

    def after(self, row, source, target, count):
        row = row[:]
        game.make_room(self.piles, count)
        game.play(self.rules, self.piles, row, source, target, count)
        return row
