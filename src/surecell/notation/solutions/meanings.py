"""The moves that a written move may stand for in a position, where its notation leaves something unsaid."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from surecell.base.errors import InputError
from surecell.game.piles import Pile, piles_of, places_of
from surecell.game.play import AnyPosition, AnyRules, as_patience, building, cards_at, is_run, taken_by
from surecell.game.settings import widened
from surecell.notation.boards.reading import reading_of
from surecell.notation.solutions.conventions import Convention, counts_for, playable
from surecell.notation.solutions.entries import Between, Named, Printed, Short, Turning, Written
from surecell.notation.solutions.klondike_moves import FOUNDATION_LETTERS
from surecell.notation.solutions.move_lines import short_readings
from surecell.spec.patience import DRAW, REDEAL, Foundations, Together
from surecell.spec.rules import HOME, Card, IllegalMoveError, Move, Place, places


class WrongCardsError(IllegalMoveError):
    def __init__(self, rule: str, cards: Iterable[Card | None]) -> None:
        super().__init__(rule)
        self.cards = tuple(filter(None, cards))


def shown_position(printed: Printed, rules: AnyRules) -> AnyPosition:
    """A position that a program printed, so that its colons or rulers leave no doubt."""
    diagram = printed.diagram
    is_ruled = diagram.has_header and diagram.rulers
    return given_position(printed, rules, "columns" if diagram.says_columns else "rows" if is_ruled else None)


def given_position(printed: Printed, rules: AnyRules, read_as: str | None) -> AnyPosition:
    """A board, whether or not it fits the rules or holds each card once."""
    try:
        return reading_of(printed.diagram, rules, False, read_as).position
    except InputError as error:
        raise InputError(f"line {printed.line}: {error}") from None


def differing_piles(shown: AnyPosition, real: AnyPosition) -> tuple[Place, Pile, Pile] | None:
    """The first, the columns being looked at before the others."""
    one, other = piles_of(shown), piles_of(real)
    for place in sorted(other | one, key=lambda place: (place.kind != "column", place.kind == "home")):
        if (piles := (one.get(place, Pile()), other.get(place, Pile()))) != piles[::-1]:
            return place, *piles
    return None


def difference(shown: AnyPosition, real: AnyPosition) -> str:
    if len(shown.columns) != len(real.columns):
        return f"it has {len(shown.columns)} columns, not {len(real.columns)}"
    if not (found := differing_piles(shown, real)):
        return "it has other cells than the rules"
    place, one, other = found
    if place.kind == "home":
        return "its hole differs" if as_patience(real).hole else "its foundations differ"
    if place.kind not in ("column", "cell"):
        return f"its {place} differs"
    if one.cards == other.cards:
        return f"other cards of {place} are face down"
    there, here = (" ".join(map(str, pile.cards)) or "nothing" for pile in (one, other))
    return f"it shows {there} in {place}, which holds {here}"


def move_between(rules: AnyRules, before: AnyPosition, after: AnyPosition) -> Move:
    """The move that two positions differ by, if it is one."""
    if len(after.cells) > rules.cells or len(after.columns) != rules.columns:
        raise IllegalMoveError(f"the position does not fit the rules: {difference(after, before)}")
    gains = {p: height(after, p) - height(before, p) for p in places(building(rules)) if p != HOME}
    gains[HOME] = sum(after.home) - sum(before.home)
    changed = sorted((place for place in gains if gains[place]), key=gains.__getitem__)
    if len(changed) != 2 or gains[changed[0]] != -gains[changed[1]]:
        raise IllegalMoveError("no one move leads to this position from the one before")
    return Move(changed[0], changed[1], gains[changed[1]])


def height(position: AnyPosition, place: Place) -> int:
    return len(position.columns[place.number] if place.kind == "column" else cards_at(position, place))


def named_move(rules: AnyRules, position: AnyPosition, named: Named) -> Move:
    tops = {card: place for place, card in playable(position)}
    for card in named:
        if isinstance(card, Card) and card not in tops:
            raise WrongCardsError(f"{card} is not the last card of a column, nor in a cell", [card])
    if isinstance(named.target, Card):
        return Move(tops[named.card], tops[named.target])
    for place in places(building(rules)):
        if place.kind == named.target and (place == HOME or not cards_at(position, place)):
            return Move(tops[named.card], place)
    raise IllegalMoveError(f"no {named.target} is empty")


def meanings(rules: AnyRules, position: AnyPosition, written: Written, convention: Convention) -> list[Move]:
    """The moves that it may stand for here, the likeliest first. They need not be legal."""
    if isinstance(written.what, Between):
        return [move_of(rules, position, written.what, written.cards, convention.letters)]
    moves = [
        each
        for move in as_moves(rules, position, written, convention)
        for each in from_each_foundation(rules, position, move)
    ]
    if len(moves) > 1 and written.cards:
        card = written.cards[0]
        named = [move for move in moves if first_card(rules, position, move) == card]
        return named or [move for move in moves if move.source == Place("home", card.suit)] or moves
    return moves


def move_of(
    rules: AnyRules, position: AnyPosition, what: Between, named: Sequence[Card], letters: str
) -> Move:
    source, target = (
        Place("home", FOUNDATION_LETTERS[letters][place.number])
        if letters and place.kind == "home"
        else place
        for place in what[:2]
    )
    cards = cards_at(position, source)
    if target.kind == "home":
        if cards and cards[-1].suit != target.number:
            suit = ("clubs", "diamonds", "hearts", "spades")[target.number]
            raise WrongCardsError(f"{cards[-1]} does not go on the foundation of {suit}", cards[-1:])
        return Move(source, HOME)
    if what.cards is not None or not source.kind == target.kind == "column":
        return Move(source, target, 1 if what.cards is None else what.cards)
    if named and named[0] in cards:
        return Move(source, target, len(cards) - cards.index(named[0]))
    return Move(source, target, counts_for(rules, position, source, target, "longest")[0])


def first_card(rules: AnyRules, position: AnyPosition, move: Move) -> Card | None:
    is_there = move.source in places_of(rules)
    return next(iter(taken_by(position, move)), None) if is_there else None


def as_moves(rules: AnyRules, position: AnyPosition, written: Written, convention: Convention) -> list[Move]:
    what = written.what
    if isinstance(what, Move):
        return [what]
    if isinstance(what, Named):
        return [named_move(rules, position, what)]
    if isinstance(what, Turning):
        return [DRAW if as_patience(position).stock or convention.letters == "MinimalKlondike" else REDEAL]
    if not isinstance(what, Short):
        return [move_between(rules, position, shown_position(written.after, rules))] if written.after else []
    if convention.suits_from_zero and re.fullmatch("[0-9]+h", what.word):
        return [Move(Place("column", int(what.word[:-1])), HOME, cards_going_home(rules))]
    moves = []
    for source, target, stated in short_readings(what, rules):
        if stated is not None:
            counts = [stated]
        elif all(place.kind == "column" and place.number < rules.columns for place in (source, target)):
            counts = counts_for(rules, position, source, target, convention.to_empty)
        else:
            counts = [cards_going_home(rules) if target == HOME and source.kind == "column" else 1]
        moves += [Move(source, target, count) for count in counts]
    return moves


def cards_going_home(rules: AnyRules) -> int:
    """How many a move from a column to the foundations takes."""
    return widened(rules).ranks if widened(rules).foundations == Foundations.WHOLE_SUITS else 1


def from_each_foundation(rules: AnyRules, position: AnyPosition, move: Move) -> list[Move]:
    """A move from `home` as one from each foundation that has a top card of its own."""
    if move.source.kind != "home" or widened(rules).foundations != Foundations.WORRY_BACK:
        return [move]
    tops = {(number % 4, count): number for number, count in enumerate(position.home) if count}
    return [Move(Place("home", number), move.target, move.count) for number in tops.values()] or [move]


def in_suits(rules: AnyRules, position: AnyPosition, move: Move) -> list[Move]:
    """The moves that carry a run of mixed suits through empty columns, which fc-solve writes as one.

    Any other move is left as it is. Raises IllegalMoveError if too few columns are empty.
    """
    if rules.sequence_move != Together.ONE_SUIT:
        return [move]
    columns = [Place("column", number) for number in range(rules.columns)]
    if move.source == move.target or move.source not in columns or move.target not in columns:
        return [move]
    cards = cards_at(position, move.source)[-move.count :]
    if move.count < 2 or len(cards) != move.count or not is_run(rules, position, cards):
        return [move]
    sizes = [len(list(group)) for _, group in groupby(cards, key=lambda card: card.suit)]
    spare = [place for place in columns if place != move.target and not cards_at(position, place)]
    if len(sizes) > 2 ** len(spare):
        raise IllegalMoveError(
            f"the last {move.count} cards of {move.source} are {len(sizes)} runs of one suit,"
            f" and the empty columns carry {2 ** len(spare)}"
        )
    return carried(sizes, move.source, move.target, spare)


def carried(sizes: Sequence[int], source: Place, target: Place, spare: Sequence[Place]) -> list[Move]:
    """Park the runs that are on top in a spare column, carry the others, and fetch the first back."""
    if len(sizes) == 1:
        return [Move(source, target, sizes[0])]
    parking, *others = spare
    under = min(len(sizes) - 1, 2 ** len(others))
    return [
        *carried(sizes[under:], source, parking, others),
        *carried(sizes[:under], source, target, others),
        *carried(sizes[under:], parking, target, others),
    ]
