"""Follow an entry's moves by the spec, turning each into plain moves for the checker."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.game.play import (
    AnyPosition,
    AnyRules,
    apply_move,
    building,
    canonical,
    cards_at,
    expand,
    is_won,
    taken_by,
)
from surecell.notation.boards.other_games import is_like_freecell
from surecell.notation.boards.reading import reading_of
from surecell.notation.solutions.conventions import (
    Convention,
    Conventions,
    autoplayed,
    counts_for,
    playable,
    sent_home,
)
from surecell.notation.solutions.entries import Entry, Named, Notation, Printed, Short, Written
from surecell.notation.solutions.move_lines import short_readings
from surecell.notation.solutions.patience_moves import cards_going_home, from_each_foundation, in_suits
from surecell.spec.patience import PatiencePosition, Together
from surecell.spec.rules import (
    HOME,
    Card,
    IllegalMoveError,
    Move,
    Place,
    places,
)

# Over all the readings of an entry, we play at most this many moves, and four times its length.
MOST_TRIES = 30_000


class Step(NamedTuple):
    """One move as the file counts them."""

    text: str
    """As the file has it."""
    move: Move
    """What it means, a run being one move."""
    moves: tuple[Move, ...]
    """The basic moves that it stands for, autoplay included."""
    after: AnyPosition


class Misstep(NamedTuple):
    """A move of a file that cannot be played."""

    written: str
    rule: str
    move: Move | None
    """What it would mean, if that much is clear."""
    cards: tuple[Card, ...] = ()
    """Any others that the rule is about."""


class WrongCardsError(IllegalMoveError):
    def __init__(self, rule: str, cards: Iterable[Card | None]) -> None:
        super().__init__(rule)
        self.cards = tuple(filter(None, cards))


@dataclass(frozen=True)
class Followed:
    """How far an entry gets under one convention."""

    convention: Convention
    steps: tuple[Step, ...]
    position: AnyPosition
    misstep: Misstep | None = None
    """The move after the last step."""
    gave_up: bool = False

    @property
    def wins(self) -> bool:
        return self.misstep is None and is_won(self.position)


def shown_position(printed: Printed, rules: AnyRules) -> AnyPosition:
    """A position that a program printed, so that its colons or rulers leave no doubt."""
    diagram = printed.diagram
    is_ruled = diagram.has_header and diagram.rulers
    return given_position(printed, rules, "columns" if diagram.says_columns else "rows" if is_ruled else None)


def given_position(printed: Printed, rules: AnyRules, read_as: str | None) -> AnyPosition:
    """A board, whether or not it fits the rules or holds each card once."""
    try:
        shown = reading_of(printed.diagram, rules, False, read_as).position
    except InputError as error:
        raise InputError(f"line {printed.line}: {error}") from None
    cells = [*shown.cells, *[None] * rules.cells]
    while len(cells) > rules.cells and cells[-1] is None:
        cells.pop()
    return replace(shown, cells=tuple(cells))


def difference(shown: AnyPosition, real: AnyPosition) -> str:
    def names(*cards: Card | None) -> str:
        return " ".join(str(card) for card in cards if card) or "nothing"

    if len(shown.columns) != len(real.columns):
        return f"it has {len(shown.columns)} columns, not {len(real.columns)}"
    for number, (column, real_column) in enumerate(zip(shown.columns, real.columns, strict=True), 1):
        if column != real_column:
            return f"it shows {names(*column)} in column {number}, which holds {names(*real_column)}"
    for number, (card, real_card) in enumerate(zip(shown.cells, real.cells, strict=False), 1):
        if card != real_card:
            return f"it shows {names(card)} in cell {number}, which holds {names(real_card)}"
    if isinstance(shown, PatiencePosition) and isinstance(real, PatiencePosition):
        if (shown.stock, shown.waste) != (real.stock, real.waste):
            return "its stock or its waste differs"
        if shown.hidden != real.hidden:
            return "other cards are face down"
    return "its foundations differ" if shown.home != real.home else "it uses more cells than the rules have"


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
    moves = [
        each
        for move in as_moves(rules, position, written, convention)
        for each in from_each_foundation(position, move)
    ]
    if len(moves) > 1 and written.cards and isinstance(position, PatiencePosition):
        card = written.cards[0]
        named = [move for move in moves if first_card(rules, position, move) == card]
        return named or [move for move in moves if move.source == Place("home", card.suit)] or moves
    return moves


def first_card(rules: AnyRules, position: AnyPosition, move: Move) -> Card | None:
    is_there = move.source.kind == "home" or move.source in places(building(rules))
    return next(iter(taken_by(position, move)), None) if is_there else None


def as_moves(rules: AnyRules, position: AnyPosition, written: Written, convention: Convention) -> list[Move]:
    what = written.what
    if isinstance(what, Move):
        return [what]
    if isinstance(what, Named):
        return [named_move(rules, position, what)]
    if isinstance(what, Short) and convention.suits_from_zero and re.fullmatch("[0-9]+h", what.word):
        return [Move(Place("column", int(what.word[:-1])), HOME, cards_going_home(rules))]
    if isinstance(what, Short):
        return [
            Move(source, target, count)
            for source, target, stated in short_readings(what, rules)
            for count in (
                [stated]
                if stated is not None
                else sizes(rules, position, source, target, convention.to_empty)
            )
        ]
    return [move_between(rules, position, shown_position(written.after, rules))] if written.after else []


def sizes(rules: AnyRules, position: AnyPosition, source: Place, target: Place, to_empty: str) -> list[int]:
    if all(place.kind == "column" and place.number < rules.columns for place in (source, target)):
        return counts_for(rules, position, source, target, to_empty)
    return [cards_going_home(rules) if target == HOME else 1]


def caught_up(rules: AnyRules, position: AnyPosition, printed: Printed) -> tuple[list[Move], AnyPosition]:
    """Reach a position of the dbm solver, which reorders columns and leaves out moves home."""
    shown = shown_position(printed, rules)
    moves, position = sent_home(rules, position, lambda _, card: card.rank <= shown.home[card.suit])
    cells = (*filter(None, shown.cells), *[None] * rules.cells)[
        : max(rules.cells, sum(map(bool, shown.cells)))
    ]
    if canonical(rules, replace(shown, cells=cells)) != canonical(rules, position):
        raise IllegalMoveError(f"the position at line {printed.line} is not the one reached")
    return moves, position


class Follower:
    def __init__(self, entry: Entry, rules: AnyRules, start: AnyPosition) -> None:
        self.entry, self.rules, self.start = entry, rules, start
        self.tries_left = MOST_TRIES + 4 * len(entry.moves)
        # Where a move fits either of two cards, no convention says which. Only a win can bear out a guess.
        self.may_guess, self.has_guessed = True, False

    def best(self, conventions: Conventions) -> Followed:
        """The first reading that wins, or else the one that gets furthest."""
        tried = []
        for convention in self.conventions(conventions):
            tried.append(self.follow(convention))
            if tried[-1].wins:
                return tried[-1]
        gave_up = any(followed.gave_up for followed in tried)
        if self.has_guessed and not gave_up:
            self.may_guess, self.tries_left = False, MOST_TRIES + 4 * len(self.entry.moves)
            tried = [self.follow(followed.convention) for followed in tried]
        return replace(max(tried, key=lambda followed: len(followed.steps)), gave_up=gave_up)

    def conventions(self, asked: Conventions) -> list[Convention]:
        entry = self.entry
        if not is_like_freecell(self.rules):
            if entry.notation in (Notation.HART, Notation.PATSOLVE, Notation.DBM):
                raise InputError(f"{entry.notation} can tell only of FreeCell and its one-deck presets")
            asked = replace(asked, autoplay="none")
        if entry.notation == Notation.HART:
            return list(replace(asked, autoplay=asked.autoplay or "horne", to_empty="one"))
        if entry.notation != Notation.STANDARD:
            return [Convention()]
        has_counts = any("v" in written.text.lower() for written in entry.moves)
        if entry.by_fc_solve:
            asked = replace(asked, autoplay=asked.autoplay or "none")
            if has_counts:
                asked = replace(asked, to_empty=asked.to_empty or "one")
        # Whoever writes counts, as fc-solve can, means one card by a bare move.
        one_first = has_counts or entry.by_fc_solve
        if is_like_freecell(self.rules):
            return sorted(asked, key=lambda convention: one_first and convention.to_empty != "one")
        ways = ("one", "longest", "any") if one_first else ("longest", "one", "any")
        firsts = [entry.by_fc_solve, not entry.by_fc_solve] if cards_going_home(self.rules) > 1 else [False]
        return [
            Convention(to_empty=way, suits_from_zero=from_zero)
            for way in ([asked.to_empty] if asked.to_empty else ways)
            for from_zero in firsts
        ]

    def follow(self, convention: Convention) -> Followed:
        """Depth first through the meanings of each move. Most moves have only one."""
        written = self.entry.moves
        early, start = autoplayed(
            self.rules, self.start, convention.autoplay if convention.at_start else "none"
        )
        if self.entry.notation == Notation.DBM and self.entry.shown:
            early, start = caught_up(self.rules, start, self.entry.shown[-1])
        path: list[Step] = []
        choices: list[Iterator[Step]] = []
        failed: set[tuple[int, AnyPosition]] = set()
        best, position, gave_up = None, start, False
        while len(path) < len(written) or not is_won(position):
            steps, misstep = self.steps_from(position, len(path), convention)
            if not steps and (best is None or len(path) > len(best.steps)):
                best = Followed(convention, tuple(path), position, misstep)
            choices.append(iter(steps))
            step = next_choice(choices, path, failed)
            self.tries_left -= 1
            gave_up = step is not None and self.tries_left < 0
            if step is None or gave_up:
                break
            path.append(step)
            position = step.after
        else:
            best = Followed(convention, tuple(path), position)
        best = best or Followed(convention, (), start)
        first = [step._replace(moves=(*early, *step.moves)) for step in best.steps[:1]]
        return replace(best, steps=(*first, *best.steps[1:]), gave_up=gave_up)

    def steps_from(
        self, position: AnyPosition, index: int, convention: Convention
    ) -> tuple[list[Step], Misstep | None]:
        """The legal meanings of a move; and what is wrong with the first of the others."""
        if index == len(self.entry.moves):
            return [], None
        written, steps, missteps = self.entry.moves[index], [], []
        untimely = "the game is already won" if is_won(position) else None
        untimely = untimely if written.number in (None, index + 1) else f"it is numbered {written.number}"

        def misstep(error: IllegalMoveError, move: Move | None) -> Misstep:
            cards = error.cards if isinstance(error, WrongCardsError) else ()
            return Misstep(written.text, untimely or str(error), move, cards)

        try:
            moves = meanings(self.rules, position, written, convention)
        except IllegalMoveError as error:
            return [], misstep(error, None)
        if untimely:
            return [], Misstep(written.text, untimely, next(iter(moves), None))
        for move in moves:
            try:
                steps.append(self.step(position, written, move, convention))
            except IllegalMoveError as error:
                missteps.append(misstep(error, move))
        is_open = self.rules.sequence_move == Together.FACE_UP or any(m.source.kind == "home" for m in moves)
        if is_open and len(steps) > 1:
            self.has_guessed = True
            if not self.may_guess:
                cards = tuple(taken_by(position, step.move)[0] for step in steps)
                remedy = f"; name the card, as in {cards[0]}:{written.text}" * isinstance(written.what, Short)
                return [], Misstep(
                    written.text, f"it may take {' or '.join(map(str, cards))}{remedy}", None, cards
                )
        return steps, next(iter(missteps), None)

    def step(self, position: AnyPosition, written: Written, move: Move, convention: Convention) -> Step:
        rules = self.rules
        parts, after = (
            [move] if self.entry.notation == Notation.OWN else in_suits(rules, position, move),
            position,
        )
        for part in parts:
            after = apply_move(rules, after, part)
        taken = taken_by(position, move)
        if taken[: len(written.cards)] != written.cards:
            raise IllegalMoveError(f"{move.source} ends in {' '.join(map(str, taken))}")
        basic = parts if move.count == 1 or parts[1:] else expand(rules, position, move)
        automatic, after = autoplayed(rules, after, convention.autoplay)
        if self.entry.notation == Notation.DBM:
            if written.after:
                automatic, after = caught_up(rules, after, written.after)
            if written is self.entry.moves[-1]:
                last, after = autoplayed(rules, after, "raymond")
                automatic += last
        elif written.after and (shown := shown_position(written.after, rules)) != after:
            where = f"the position at line {written.after.line}"
            piles = zip(
                (*shown.columns, *zip(shown.cells)), (*after.columns, *zip(after.cells)), strict=False
            )
            cards = next(((*one, *other) for one, other in piles if one != other), ())
            raise WrongCardsError(f"{where} is not the one reached: {difference(shown, after)}", cards)
        return Step(written.text, move, (*basic, *automatic), after)


def next_choice(
    choices: list[Iterator[Step]], path: list[Step], failed: set[tuple[int, AnyPosition]]
) -> Step | None:
    """The next untried step, going back along the path as far as it takes."""
    while choices:
        for step in choices[-1]:
            if not failed or (len(choices), step.after) not in failed:
                return step
        choices.pop()
        if path:
            failed.add((len(path), path.pop().after))
    return None
