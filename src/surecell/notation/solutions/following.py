"""Follow an entry's moves by the spec, turning each into plain moves for the checker."""

from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.game.autoplay import safe_moves
from surecell.game.play import (
    AnyPosition,
    AnyRules,
    apply_move,
    as_patience,
    canonical,
    expand,
    is_won,
    taken_by,
)
from surecell.notation.boards.other_games import is_like_freecell
from surecell.notation.solutions.conventions import (
    Convention,
    Conventions,
    autoplayed,
    sent_home,
    usual_autoplay,
)
from surecell.notation.solutions.entries import Entry, Notation, Printed, Short, Turning, Written
from surecell.notation.solutions.klondike_moves import FOUNDATION_LETTERS
from surecell.notation.solutions.meanings import (
    WrongCardsError,
    cards_going_home,
    difference,
    differing_piles,
    in_suits,
    meanings,
    shown_position,
)
from surecell.notation.solutions.positions import is_shown, moves_to
from surecell.spec.patience import DRAW, REDEAL, Together
from surecell.spec.rules import (
    HOME,
    Card,
    IllegalMoveError,
    Move,
)

# Over all the readings of an entry, we play at most this many moves, and four times its length.
MOST_TRIES = 30_000
MOST_ENDS = 100  # The readings of an opening that are compared.


class Step(NamedTuple):
    """One move as the file counts them."""

    text: str
    """As the file has it."""
    move: Move
    """What it means, a run being one move."""
    moves: tuple[Move, ...]
    """The basic moves that it stands for, autoplay included."""
    after: AnyPosition
    cards: tuple[Card, ...] = ()
    """Those that the move itself takes."""


class Misstep(NamedTuple):
    """A move of a file that cannot be played."""

    written: str
    rule: str
    move: Move | None
    """What it would mean, if that much is clear."""
    cards: tuple[Card, ...] = ()
    """Any others that the rule is about."""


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
        self.ends: list[Followed] = []  # The readings in which every move is legal.

    def best(self, conventions: Conventions, is_opening: bool) -> Followed:
        """The first reading that wins; or else, of those that get furthest, one that loses no game unasked.

        A win shows that its autoplay lost nothing. But whoever asks about an opening must be told of the
        position that its own moves reach, so there even a win is not enough. Raises InputError if an
        opening may as well be read as other moves.
        """
        tried = []
        for convention in self.conventions(conventions):
            tried.append(self.follow(convention))
            if tried[-1].wins and (not is_opening or self.is_safe(tried[-1])):
                return self.with_turns(tried[-1])
        gave_up = any(followed.gave_up for followed in tried)
        if self.has_guessed and not gave_up:
            self.may_guess, self.tries_left, self.ends = False, MOST_TRIES + 4 * len(self.entry.moves), []
            tried = [self.follow(followed.convention) for followed in tried]
        most = max(len(followed.steps) for followed in tried)
        furthest = [followed for followed in tried if len(followed.steps) == most]
        furthest.sort(key=lambda followed: not self.is_usual(followed.convention))
        best = next(filter(self.is_safe, furthest), furthest[0])
        if is_opening and not best.misstep and not best.wins:
            self.require_one_reading(best)
        return self.with_turns(replace(best, gave_up=gave_up))

    def with_turns(self, followed: Followed) -> Followed:
        """With a step for each turn of the stock that the file leaves unwritten."""
        steps: list[Step] = []
        for step in followed.steps:
            if not (step.moves[1:] and (DRAW in step.moves or REDEAL in step.moves)):
                steps.append(step)
                continue
            for move in step.moves:
                before = steps[-1].after if steps else self.start
                after = apply_move(self.rules, before, move)
                steps.append(Step(step.text, move, (move,), after, taken_by(before, move)))
        return replace(followed, steps=tuple(steps))

    def is_safe(self, followed: Followed) -> bool:
        """Is each move that its autoplay made a safe one?"""
        position = self.start
        for step in () if followed.convention.autoplay == "none" else followed.steps:
            for move in step.moves:
                is_unasked = move.target == HOME and taken_by(position, move) != step.cards
                if is_unasked and move not in safe_moves(self.rules, position):
                    return False
                position = apply_move(self.rules, position, move)
        return True

    def is_usual(self, convention: Convention) -> bool:
        """Would a player mean it without saying so? The others are tried for moves that need them."""
        is_rare = convention.at_start or convention.to_empty == "any"
        return convention.autoplay in ("none", usual_autoplay(self.rules)) and not is_rare

    def require_one_reading(self, best: Followed) -> None:
        """No other legal reading that is as likely may move other cards, and so end elsewhere."""
        rivals = [each for each in self.ends if self.is_usual(each.convention)]
        if not rivals:
            rivals = [each for each in self.ends if self.is_safe(each)] or self.ends
        for rival in rivals:
            if canonical(self.rules, rival.position) == canonical(self.rules, best.position):
                continue
            if best.convention.letters:
                raise InputError(
                    "the opening has two readings, as programs differ on redeals and on the letters B to E;"
                    f" put {' or '.join(f'# {name}' for name in FOUNDATION_LETTERS)} on a line above it"
                )
            for number, steps in enumerate(zip(best.steps, rival.steps, strict=True), 1):
                if steps[0].cards != steps[1].cards:
                    one, other = map(remedy, steps, steps[::-1], (best.convention, rival.convention))
                    move = f"move {number} ({steps[0].text})"
                    raise InputError(f"the opening has two readings: {move} may take {one} or {other}")

    def conventions(self, asked: Conventions) -> list[Convention]:
        entry = self.entry
        if not is_like_freecell(self.rules):
            if entry.notation in (Notation.HART, Notation.PATSOLVE, Notation.DBM):
                raise InputError(f"{entry.notation} can tell only of FreeCell and its one-deck presets")
            asked = replace(asked, autoplay="none")
        if entry.notation == Notation.HART:
            return list(replace(asked, autoplay=asked.autoplay or "horne", to_empty="one"))
        if entry.notation == Notation.LETTERED:
            return [Convention(letters=name) for name in FOUNDATION_LETTERS if entry.program in (None, name)]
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
        untried: list[tuple[int, Step]] = []  # Each with the length of the path that it goes on from.
        seen: set[tuple[int, AnyPosition]] = set()
        best, position = None, start

        def so_far(misstep: Misstep | None = None) -> Followed:
            first = [step._replace(moves=(*early, *step.moves)) for step in path[:1]]
            return Followed(convention, (*first, *path[1:]), position, misstep)

        while len(path) < len(written) or not is_won(position):
            steps, misstep = self.steps_from(position, len(path), convention)
            if not steps and (best is None or len(path) > len(best.steps)):
                best = so_far(misstep)
            if len(path) == len(written) and len(self.ends) < MOST_ENDS:
                self.ends.append(so_far())
            untried += [(len(path), step) for step in reversed(steps)]
            while untried and (untried[-1][0], untried[-1][1].after) in seen:
                untried.pop()
            self.tries_left -= 1
            if not untried or self.tries_left < 0:
                return replace(best or Followed(convention, (), start), gave_up=bool(untried))
            depth, step = untried.pop()
            path[depth:], position = [step], step.after
            seen.add((depth, position))
        return so_far()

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
            printed = None if untimely or written.what is not None else written.after
            if printed and printed.diagram.by_solvitaire:
                return [self.step_to(position, written.text, printed)], None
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
        is_open = self.rules.sequence_move == Together.FACE_UP or any(
            move.source.kind in ("home", "reserve") for move in moves
        )
        if is_open and len(steps) > 1:
            self.has_guessed = True
            if not self.may_guess:
                cards = tuple(taken_by(position, step.move)[0] for step in steps)
                naming = f"; name the card, as in {cards[0]}:{written.text}" * isinstance(written.what, Short)
                return [], Misstep(
                    written.text, f"it may take {' or '.join(map(str, cards))}{naming}", None, cards
                )
        return steps, next(iter(missteps), None)

    def step_to(self, position: AnyPosition, text: str, printed: Printed) -> Step:
        moves = moves_to(self.rules, position, shown_position(printed, self.rules))
        cards = taken_by(position, moves[0])
        basic = moves if moves[1:] else expand(self.rules, position, moves[0])
        return Step(
            text, moves[0], tuple(basic), reduce(partial(apply_move, self.rules), moves, position), cards
        )

    def step(self, position: AnyPosition, written: Written, move: Move, convention: Convention) -> Step:
        rules, after = self.rules, position
        is_ours = self.entry.notation in (Notation.OWN, Notation.JSON)
        parts = [move] if is_ours else in_suits(rules, position, move)
        if isinstance(written.what, Turning) and move == DRAW and not as_patience(position).stock:
            parts = [REDEAL, DRAW]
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
                last, end = autoplayed(rules, after, "raymond")  # It stops printing once that wins.
                automatic, after = (automatic + last, end) if is_won(end) else (automatic, after)
        elif written.after and not is_shown(shown := shown_position(written.after, rules), after):
            where = f"the position at line {written.after.line}"
            found = differing_piles(shown, after)
            cards = (*found[1].cards, *found[2].cards) if found and found[0].kind != "home" else ()
            raise WrongCardsError(f"{where} is not the one reached: {difference(shown, after)}", cards)
        return Step(written.text, move, (*basic, *automatic), after, taken)


def remedy(step: Step, other: Step, convention: Convention) -> str:
    """The cards of one of two readings of a move, and how to ask for that one."""
    if step.cards[-1] == other.cards[-1]:
        way = f"write {step.text}v{step.move.count:x}"
    elif step.move.source != other.move.source:
        way = f"write '{step.cards[0]} from {step.move.source} to {step.move.target}', and each move so"
    else:
        way = f"give --autoplay {convention.autoplay}"
        way += f" --{'' if convention.at_start else 'no-'}autoplay-at-start" * (convention.autoplay != "none")
    return f"{' '.join(map(str, step.cards))} ({way})"
