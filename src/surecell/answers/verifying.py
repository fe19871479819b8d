"""`verify`: a solution file in any notation, turned into plain moves and put before the checker."""

import io
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from surecell.answers.shortest import require_single_moves
from surecell.base.errors import InputError
from surecell.base.files import Source, name_of
from surecell.base.limits import Progress
from surecell.base.text import NOT_TEXT, decoded, is_binary, lines_of, read_bytes
from surecell.checker.core.cards import CARD_NAMES
from surecell.checker.core.forms import Claim
from surecell.checker.core.solutions import Move as CheckedMove
from surecell.checker.verdict import Verdict
from surecell.game.games import Game, game_of, numbered_game
from surecell.game.naming import flags_to_ask
from surecell.game.piles import piles_of
from surecell.game.play import AnyPosition, AnyRules, as_patience
from surecell.game.presets import GAMES
from surecell.game.settings import SETTINGS, differences, in_words, rules_from, with_settings
from surecell.game.starts import fitted
from surecell.game.variants import patience_like
from surecell.judging import checking
from surecell.judging.checking import Report, SomeRules
from surecell.judging.evidence import Solution
from surecell.notation.boards import reading as boards
from surecell.notation.boards.counting import deck_fault, pack_counts
from surecell.notation.boards.dealing import Told, dealt
from surecell.notation.boards.other_games import hides_cards
from surecell.notation.solutions.conventions import Convention, Conventions
from surecell.notation.solutions.entries import MOST_MOVES, Entry, Notation, Printed, Written
from surecell.notation.solutions.following import (
    Followed,
    Follower,
    Misstep,
    Step,
)
from surecell.notation.solutions.json_solutions import entries_in_json
from surecell.notation.solutions.meanings import difference, given_position, shown_position
from surecell.notation.solutions.move_lines import place_in
from surecell.notation.solutions.parsing import entries_in
from surecell.notation.solutions.positions import is_shown
from surecell.spec.rules import CARD_BY_NAME, STANDARD, IllegalMoveError, Move, SequenceMove

LARGEST_FILE = 16 << 20
MOST_LINES = 1_000_000
KLONDIKES = ("klondike", "klondike_by_threes")
MOST_RETRIED = 10  # The failing solutions of one file that are tried under every preset.
OWN_FORM = re.compile(
    r"^[ \t]*surecell[ \t]+((patience-)?solution|(binary-)?(length-|patience-|view-)?certificate)\b",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Playthrough:
    """One solution of a file: its moves up to the first bad one, and the verdict."""

    report: Report
    steps: tuple[Step, ...] = ()
    misstep: Misstep | None = None
    """The move that the report blames."""

    @property
    def game(self) -> Game:
        return self.report.game

    @property
    def solution(self) -> Solution:
        """The steps as basic moves. They win only if the report is valid."""
        return Solution(self.game, tuple(move for step in self.steps for move in step.moves))


@dataclass(frozen=True)
class Asked:
    """What the caller says that a file is about."""

    game: Game | None
    given: SomeRules
    layout: str
    conventions: Conventions
    is_opening: bool = False

    @property
    def rules(self) -> AnyRules:
        if self.game:
            return self.game.rules
        return (
            with_settings(STANDARD, self.given) if isinstance(self.given, Mapping) else self.given or STANDARD
        )

    def fixes(self, setting: str) -> bool:
        return bool(self.game) or isinstance(self.given, AnyRules) or setting in (self.given or ())

    def judge(self, text: str, name: str, most_moves: int | None = None) -> tuple[Report, Verdict]:
        """What the checker says of a solution in our own form."""
        question = checking.question_about(self.game, self.given)[0]
        question = question._replace(claim=Claim.WINNABLE, most_moves=most_moves or question.most_moves)
        said = checking.ask(io.BytesIO(text.encode()), name, question)
        return checking.report_on(said, self.game), said


def verify(
    solution: Source,
    game: int | str | AnyPosition | Game | None = None,
    rules: SomeRules = None,
    *,
    conventions: Conventions | None = None,
    shortest: Source | None = None,
    plain: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Replay a solution in any notation. Raises InputError if it cannot be parsed.

    With a `game`, the file must be about it, under `rules` or else standard ones. With `rules` alone,
    it must be about those. Of several solutions, the report is on the first that is not valid, if any.
    With `shortest`, one solution is valid only if that certificate shows that no win is shorter;
    `progress` hears how its check goes, and with `plain` it runs no compiled code.
    """
    if shortest is not None:
        found = playthroughs(solution, game, rules, conventions=conventions)
        return as_shortest(found, shortest, game, rules, progress, plain).report
    reports = list(verify_all(solution, game, rules, conventions=conventions))
    return min(reports, key=lambda report: ("invalid", "unknown", "valid").index(report.verdict))


def verify_all(
    solutions: Source,
    game: int | str | AnyPosition | Game | None = None,
    rules: SomeRules = None,
    *,
    layout: str = "freecell",
    conventions: Conventions | None = None,
) -> Iterator[Report]:
    """A report on each solution of a file, or with a `game` on those that are about it.

    `layout` is the preset that deals the numbers in the file's headers, unless `game` has its own.
    """
    for each in playthroughs(solutions, game, rules, layout=layout, conventions=conventions):
        yield each.report


def playthroughs(
    source: Source,
    game: int | str | AnyPosition | Game | None = None,
    rules: SomeRules = None,
    *,
    layout: str = "freecell",
    conventions: Conventions | None = None,
    is_opening: bool = False,
) -> Iterator[Playthrough]:
    """Each solution of a file; there is at least one. Raises InputError if the file cannot be parsed.

    `game` and `rules` are as in `verify`. Of a catalogue, a `game` picks the entries that are about it.
    `layout` is the preset that the deal numbers of headers are dealt by.
    """
    known = checking.question_about(game, rules)[1]
    layout = known.layout if known and known.layout != "freecell" else layout
    asked = Asked(known, rules, layout, conventions or Conventions(), is_opening)
    name, text = name_of(source), decoded(read_bytes(source, LARGEST_FILE, "a solution file"))
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise InputError(f"{name}: too large for a solution file, which has at most {MOST_LINES:,} lines")
    lines = lines_of(text)
    text = "".join(f"{line}\n" for _, line in lines)
    if OWN_FORM.search(text):
        yield in_own_form(text, name, asked)
        return
    try:
        if is_binary(text):
            raise InputError(NOT_TEXT)
        entries = entries_in_json(text) or entries_in(lines, asked.rules)
        for entry in entries:
            entry.shown = [laid_out(printed, asked) for printed in entry.shown]
        starts = [(entry, game_in(entry, asked)) for entry in entries]
        if asked.game:
            about_it = [each for each in starts if each[1].start.columns == asked.game.start.columns]
            starts = about_it or starts[:1]
        retries = MOST_RETRIED
        for entry, its_game in starts:
            say_how_read(entry, its_game, asked, name)
            found = played(entry, its_game, asked)
            report = found.report
            if report.verdict == "invalid" and (found.misstep or report.position is None) and retries:
                retries -= 1
                found = replace(found, report=replace(report, wins_under=preset_that_wins(entry, asked)))
            yield found
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def as_shortest(
    found: Iterator[Playthrough],
    certificate: Source,
    game: int | str | AnyPosition | Game | None,
    rules: SomeRules,
    progress: Progress | None,
    plain: bool = False,
) -> Playthrough:
    """The one solution found, valid only if the checker accepts that every win takes as many moves."""
    only = next(found)
    if next(found, None):
        raise InputError(
            "a certificate is about one solution, but the file has several; pick one with --deal"
        )
    if not only.report:
        return only
    # A solution may use fewer cells than were asked about, and a win that uses them all may be shorter.
    about = checking.question_about(game, rules)[1] or only.game
    allowed = with_settings(about.rules, rules) if isinstance(rules, Mapping) else rules or about.rules
    about = replace(about, rules=allowed, start=fitted(about.start, allowed))
    require_single_moves(allowed)
    # The checker replayed either the file's own moves, which it counted, or else these plain ones.
    length = max(only.report.length or 0, len(only.solution.moves))
    bound = checking.check_length(certificate, about, at_least=length, plain=plain, progress=progress)
    if bound:
        report = replace(bound, claim=Claim.WINNABLE, length=only.report.length, reading=only.report.reading)
        return replace(only, report=report)
    reason = (
        f"the solution wins, but {name_of(certificate)} does not show that it is shortest: {bound.reason}"
    )
    return replace(only, report=replace(bound, reason=reason))


def opening(source: Source, game: Game, conventions: Conventions | None = None) -> tuple[Playthrough, Game]:
    """The first moves of a game, and the game they leave. Raises InputError if one is illegal or unclear."""
    first, *others = playthroughs(source, game, conventions=conventions, is_opening=True)
    report = first.report
    if others:
        raise InputError(f"{name_of(source)}: an opening is one list of moves, but it has {len(others) + 1}")
    if report.move is not None or report.position is None:
        raise InputError(f"{name_of(source)}: {report.reason}")
    # The file may say that it uses fewer cells than the game has.
    steps = tuple(step._replace(after=fitted(step.after, game.rules)) for step in first.steps)
    return replace(first, steps=steps), Game(game.rules, steps[-1].after if steps else game.start)


def states_its_rules(text: str) -> bool:
    """Only our own form and our JSON do."""
    return bool(OWN_FORM.search(text) or (re.search(r'"rules"\s*:\s*\{', text) and '"moves"' in text))


def in_own_form(text: str, name: str, asked: Asked) -> Playthrough:
    """The checker reads this form itself, except for runs under `limited`, which we expand for it."""
    report, said = asked.judge(text, name, MOST_MOVES)
    if said.moves is None:
        return Playthrough(report)
    game, entry = report.game, Entry(1, moves=list(map(as_written, said.moves)), notation=Notation.OWN)
    has_runs = any(move.cards[1:] for move in said.moves)
    if said.move and has_runs and game.rules.sequence_move == SequenceMove.LIMITED:
        own = rules_from(report.differing, game.rules)
        entry.game = replace(game, rules=own, start=fitted(game.start, own))
        return played(entry, entry.game, asked)
    followed = Follower(entry, game.rules, game.start).follow(Convention())
    misstep = followed.misstep._replace(rule=said.rule) if followed.misstep and said.rule else None
    return Playthrough(replace(report, position=followed.position), followed.steps, misstep)


def as_written(move: CheckedMove) -> Written:
    cards = tuple(CARD_BY_NAME[CARD_NAMES[card]] for card in move.cards)
    meant = Move(place_in(move.source, 1), place_in(move.target, 1), len(cards) or 1)
    return Written(0, str(move), meant, cards, move.number)


def laid_out(printed: Printed, asked: Asked) -> Printed:
    """A deck above the moves as the board that it is dealt to."""
    told = Told(asked.conventions.read_as, asked.conventions.dealt_by, asked.layout)
    try:
        return printed._replace(diagram=dealt(printed.diagram, asked.rules, told))
    except InputError as error:
        raise InputError(f"line {printed.line}: {error}") from None


def game_in(entry: Entry, asked: Asked) -> Game:
    """The game that an entry says it is about; where it is silent, the one that was asked about."""
    if entry.game:
        return entry.game
    rules = asked.rules if entry.cells is None else replace(asked.rules, cells=entry.cells)
    if entry.deal is not None:
        try:
            return numbered_game(entry.deal, rules, asked.layout)
        except InputError as error:
            raise InputError(f"line {entry.line}: {error}") from None
    if entry.shown and not (asked.game and entry.notation == Notation.DBM):
        start = start_shown(entry, entry.shown[0], rules, asked)
        is_partial = entry.shown[0].diagram.unseen or as_patience(start).hole[1:]
        if asked.game and is_partial and is_shown(start, asked.game.start):
            return asked.game
        if entry.shown[0].diagram.unseen:
            raise InputError(
                f"line {entry.shown[0].line}: the start has unseen cards; give its --deal or --board"
            )
        rules = replace(rules, columns=len(start.columns))
        if len(start.cells) > rules.cells:
            if not asked.fixes("cells"):
                preset = preset_that_wins(entry, asked)
                flags = "--game" if patience_like(rules) else "--cells or --game"
                raise InputError(
                    f"line {entry.shown[0].line}: a card lies beyond the {rules.cells} cells of the rules; "
                    + (f"it wins under --game {preset}" if preset else f"give {flags}")
                )
            rules = replace(rules, cells=len(start.cells))
        return asked.game if asked.game and asked.game.start == start else Game(rules, start)
    if asked.game is None:
        raise InputError(f"line {entry.line}: the file does not say where it starts; give --deal or --board")
    return asked.game


def say_how_read(entry: Entry, game: Game, asked: Asked, name: str) -> None:
    for line, diagram in () if entry.by_fc_solve else entry.shown[:1]:
        if not deck_fault(diagram, game.rules) and (
            note := boards.reading_of(diagram, game.rules, False, asked.conventions.read_as).note
        ):
            logging.getLogger("surecell").info("Read the board at line %d of %r %s.", line, name, note)


def start_shown(entry: Entry, printed: Printed, rules: AnyRules, asked: Asked) -> AnyPosition:
    if entry.by_fc_solve and printed is entry.shown[-1] and printed.diagram.has_header:
        return shown_position(printed, rules)
    return given_position(printed, rules, asked.conventions.read_as)


def fault_at_start(entry: Entry, game: Game, asked: Asked) -> str | None:
    """Why no move need be read: a position that the entry begins with is none, or not its game's."""
    rules, start = game.rules, game.start
    for printed in entry.shown:
        if fault := deck_fault(printed.diagram, rules):
            return f"the position at line {printed.line} has {fault}"
        shown = start_shown(entry, printed, rules, asked)
        if len(shown.cells) == rules.cells:
            boards.require_playable(printed.diagram, shown, rules)
        if not is_shown(shown, game.start) and entry.notation != Notation.DBM:
            return f"the position at line {printed.line} is not the start: {difference(shown, start)}"
    return None


def as_asked(entry: Entry, stated: Game, asked: Asked) -> tuple[Game, str | None]:
    """The game in which an entry's moves are judged, or why there is none. The checker decides that."""
    usual = asked.rules
    if not entry.game and stated.rules.cells < usual.cells:  # Its bare moves count on so few cells.
        usual = replace(usual, cells=stated.rules.cells)
    differs = any(asked.fixes(SETTINGS[key].field) for key in differences(stated.rules, usual))
    if not differs and (asked.game is None or asked.game.start == stated.start):
        return stated, None
    report, said = asked.judge(str(Solution(stated, ())), "the start")
    if said.moves is None:
        return stated, report.reason
    return report.game if differs and report.game.rules != stated.rules else stated, None


def played(entry: Entry, stated: Game, asked: Asked) -> Playthrough:
    fault = fault_at_start(entry, stated, asked)
    game, fault = (stated, fault) if fault else as_asked(entry, stated, asked)
    if fault:
        return Playthrough(Report(verdict="invalid", game=game, reason=fault))
    try:
        followed = Follower(entry, game.rules, game.start).best(asked.conventions, asked.is_opening)
    except IllegalMoveError as error:  # The dbm solver's first position is not this game's.
        return Playthrough(Report(verdict="invalid", game=game, reason=str(error)))
    if entry.deal is None and asked.game:
        game = replace(game, deal=asked.game.deal, layout=asked.game.layout, source=asked.game.source)
    report = Report(
        verdict="invalid", game=game, reading=reading_of(entry, followed), position=followed.position
    )
    if not followed.wins:
        if remark := entry.remark or (None if followed.misstep else entry.last_remark):
            raise InputError(remark)
        report = with_own_rules(rejection(report, followed), stated)
        return Playthrough(report, followed.steps, followed.misstep)
    # Only the checker says "valid".
    checked, _ = asked.judge(str(Playthrough(report, followed.steps).solution), "the plain moves")
    length = len(followed.steps) if checked else None
    return Playthrough(
        replace(report, verdict=checked.verdict, length=length, reason=checked.reason), followed.steps
    )


def preset_that_wins(entry: Entry, asked: Asked) -> str | None:
    """The first preset with whose `--game` the checker accepts the entry.

    Only FreeCell is assumed without being asked for, and only the Klondikes are taken for each other.
    """
    if asked.rules == STANDARD and asked.layout == "freecell":
        names = [name for name, rules in GAMES.items() if not hides_cards(rules)]
    else:
        names = [*KLONDIKES] if asked.rules in map(GAMES.get, KLONDIKES) else []
    for name in names if entry.moves else ():
        if (rules := GAMES[name]) == asked.rules:
            continue
        with suppress(InputError):  # The start does not fit these rules.
            game = asked.game
            if game and game.source:
                game = numbered_game(game.source, rules, name)
            elif game and game.deal is None:
                game = game_of(fitted(game.start, rules), rules)
            elif game and game.deal:
                game = numbered_game(game.deal, rules, name)
            other = Asked(game, rules, name, asked.conventions)
            if played(entry, game_in(entry, other), other).report:
                return name
    return None


def reading_of(entry: Entry, followed: Followed) -> str | None:
    if entry.notation == Notation.STANDARD:
        return f"{entry.notation}: {followed.convention}"
    if entry.notation == Notation.LETTERED:
        return f"{followed.convention.letters}'s letters"
    if entry.notation == Notation.HART:
        return f"{entry.notation}: {str(followed.convention).partition(';')[0]}"
    return None if entry.notation in (None, Notation.OWN, Notation.JSON) else str(entry.notation)


def cards_home(position: AnyPosition) -> int:
    return sum(len(pile.cards) for place, pile in piles_of(position).items() if place.kind == "home")


def rejection(report: Report, followed: Followed) -> Report:
    done = len(followed.steps)
    if followed.misstep is None:
        home, cards = cards_home(followed.position), pack_counts(report.game.rules).total()
        report = replace(
            report, reason=f"the game is unfinished: after {done} moves, {home} of {cards} cards are home"
        )
    else:
        reason = f"move {done + 1} ({followed.misstep.written}): {followed.misstep.rule}"
        report = replace(report, move=done + 1, reason=reason)
    if not followed.gave_up:
        return report
    bound = f"there are too many readings to try; in the one that got furthest, {report.reason}"
    return replace(report, verdict="unknown", reason=bound)


def with_own_rules(report: Report, stated: Game) -> Report:
    """Add how to ask about the rules that a file states, if its moves failed under others."""
    if not (differing := differences(stated.rules, report.game.rules)):
        return report
    advice = f"; for its rules, give {flags}" if (flags := flags_to_ask(stated, report.game)) else ""
    reason = f"{report.reason}; the file states {in_words(differing)}{advice}"
    return replace(report, reason=reason, differing={key: str(differing[key]) for key in differing})
