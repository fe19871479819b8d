"""Anyone's file: the checker's verdict on it, and whether it is about the game on the table."""

import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice

from surecell.answers.verifying import LARGEST_FILE, Playthrough, playthroughs, states_its_rules
from surecell.base.errors import InputError
from surecell.base.limits import Progress
from surecell.base.plurals import counted
from surecell.base.rereading import rereadable
from surecell.base.text import HEAD, decoded, is_binary, plain_text, read_bytes
from surecell.checker.core.forms import Claim
from surecell.checker.core.reading import UnreadableError
from surecell.display.bad_move import bad_move_at
from surecell.display.table import KNOWING, highlights_of
from surecell.game.games import Game, game_of
from surecell.game.naming import label_with_rules, needs_hidden_cards, title_of, with_number
from surecell.game.play import AnyRules, as_patience, canonical, expand, is_position
from surecell.game.presets import GAMES
from surecell.judging import checking
from surecell.judging.checking import Report
from surecell.notation.boards.reading import LARGEST_BOARD, text_of
from surecell.spec.unseen import has_unseen
from surecell.web.replies import addresses
from surecell.web.replies.boards import is_mostly_cards, other_games, other_ways
from surecell.web.replies.history import Go, History
from surecell.web.replies.requests import Reply, Request
from surecell.web.replies.unseen import as_seen
from surecell.web.replies.wording import for_the_page

LARGEST_RETRIED = 200_000  # Bytes of a solution that is tried under every game's rules.
CERTIFICATE = re.compile(rb"surecell (binary-)?[a-z-]*certificate")
CUT_OFF = "is cut off or damaged, so it proves nothing either way. Get the whole file again"


@dataclass(frozen=True)
class Dropped:
    name: str
    data: bytes
    progress: Progress | None

    def opened(self) -> io.BytesIO:
        """A stream, since a name alone would be looked for on the disk."""
        if self.progress:
            self.progress("reading", 0, 0)
        stream = io.BytesIO(self.data)
        stream.name = self.name
        return stream

    def claim(self) -> Claim | None:
        with suppress(UnreadableError), rereadable(self.opened()) as stream:
            return checking.header_of(stream).claim
        return None

    def states_its_rules(self) -> bool:
        """However an editor has saved it."""
        text = plain_text(decoded(read_bytes(self.opened(), LARGEST_FILE, "a solution file")))
        return states_its_rules(text)

    def solutions(self, game: Game | None, rules: AnyRules | None, layout: str) -> list[Playthrough]:
        """The first, and the second if there is one."""
        return list(islice(playthroughs(self.opened(), game, rules, layout=layout), 2))


@dataclass(frozen=True)
class Tried:
    played: Playthrough
    notes: tuple[str, ...] = ()
    """What had to be assumed."""
    is_bare: bool = False
    """The file names no game."""

    @property
    def merit(self) -> tuple[bool, int]:
        return bool(self.played.report), len(self.played.steps)


def examine(request: Request) -> Reply:
    """The verdict on a file with a `name`, seen from a `place`; or the text of a `board`; or that it is
    `binary`, or an `incomplete` certificate."""
    history = addresses.read(request.need("place", str))
    file = Dropped(request.need("name", str)[:200], request.file(), request.progress)
    claim = file.claim()
    if claim in (Claim.UNWINNABLE, Claim.NO_SHORTER) or CERTIFICATE.match(file.data):
        return certificate_in(file, claim, history)
    if is_binary(decoded(file.data[:HEAD])):
        return {"binary": True}
    try:
        tried, rival = solution_in(file, history)
    except InputError:
        if is_board(file.data, history.preset):
            return {"board": text_of(file.data)}
        raise
    if not tried.played.steps and not tried.played.misstep and is_board(file.data, history.preset):
        return {"board": text_of(file.data)}
    said = verdict_on(tried.played.report, history, tried.notes) | way_through(tried.played, history)
    said["bare"] = tried.is_bare and said["relation"] != "other"
    if rival:
        said["rival"] = {"title": title_of(rival.game)} | way_through(rival, history)
    return said


def certificate_in(file: Dropped, claim: Claim | None, history: History) -> Reply:
    check: Callable[..., Report] = checking.check_length if claim == Claim.NO_SHORTER else checking.check
    try:
        report = check(file.opened(), progress=file.progress)
    except InputError:
        if not is_cut_off(file.data):
            raise
        return {"incomplete": CUT_OFF}
    return {"incomplete": CUT_OFF} if not report and is_cut_off(file.data) else verdict_on(report, history)


def is_cut_off(data: bytes) -> bool:
    """Does a certificate lack the end of its form: a checksum of all the rest, or the end of a line?"""
    if not (found := CERTIFICATE.match(data)):
        return False
    return zlib.crc32(data[:-4]).to_bytes(4, "little") != data[-4:] if found[1] else not data.endswith(b"\n")


def is_board(data: bytes, preset: str) -> bool:
    if len(data) > LARGEST_BOARD:
        return False
    readings = chain(other_ways(data, preset, None), other_games(data, "", only_deals=False))
    return is_mostly_cards(data) or any(readings)


def solution_in(file: Dropped, history: History) -> tuple[Tried, Playthrough | None]:
    """The likeliest reading; and if that does not win, one under other rules that does."""
    if file.states_its_rules():
        return Tried(file.solutions(None, None, "freecell")[0]), None
    best = likeliest(file, history)
    if best and best.played.report:
        return best, None
    presets = GAMES if len(file.data) <= LARGEST_RETRIED else ()
    others = (each for preset in presets for each in under(file, preset, GAMES[preset], history))
    rival = next((each for each in others if each.played.report), None)
    if best:
        return best, rival.played if rival else None
    return rival or from_the_table(file, history), None


def likeliest(file: Dropped, history: History) -> Tried | None:
    """By the table's rules if it has the table's cards, by those of a game that deals its cards, or else
    by the table's or FreeCell's, whichever get further."""
    presets = dict.fromkeys([(history.preset, history.game.rules), ("freecell", GAMES["freecell"])])
    tries = [each for preset, rules in presets for each in under(file, preset, rules, history)]
    if tries and relation_of(tries[0].played.game, history) != "other":
        return tries[0]
    best = max(tries, key=lambda each: each.merit, default=None)
    dealer = with_number(best.played.game).layout if best else "freecell"
    if dealer == "freecell" or best is None or best.played.game.rules == GAMES[dealer]:
        return best
    return next(under(file, dealer, GAMES[dealer], history), best)


def under(file: Dropped, preset: str, rules: AnyRules, history: History) -> Iterator[Tried]:
    """The reading, if there is one, of a file that says where it starts but not its rules."""
    with suppress(InputError):
        played, *more = file.solutions(None, rules, preset)
        name = label_with_rules(preset, rules)
        notes = [f"The file does not state its rules, so it was judged by those of {name}."]
        if more:
            notes.append("It has several solutions, and only one was checked.")
            if rules == history.game.rules:
                ours = file.solutions(history.game, None, preset)[0]
                played = ours if relation_of(ours.game, history) != "other" else played
        yield Tried(played, tuple(notes))


def from_the_table(file: Dropped, history: History) -> Tried:
    """Bare moves are taken for the game on the table: from its start, or from here if they get further."""
    games = dict.fromkeys([history.game, history.here])
    tries = [Tried(file.solutions(game, None, history.preset)[0], is_bare=True) for game in games]
    return max(tries, key=lambda each: each.merit)


def relation_of(game: Game, history: History) -> str:
    rules = history.game.rules
    if game.rules == rules and (is_position(rules, game.start) or has_unseen(as_patience(game.start))):
        ours = ("start", history.game.start), ("here", history.now), ("here", as_seen(history).start)
        for relation, position in ours:
            if canonical(rules, game.start) == canonical(rules, position):
                return relation
    return "other"


def verdict_on(report: Report, history: History, notes: tuple[str, ...] = ()) -> Reply:
    game = report.game
    details = None
    if not report and report.claim == Claim.WINNABLE:
        finding = for_the_page(report.reason)
    elif not report:  # The reason quotes position lines, which mean nothing to most players.
        finding = "it is incomplete or wrong, so it proves nothing either way about that game"
        details = for_the_page(report.reason)
    elif report.claim == Claim.WINNABLE:
        finding = f"the checker replayed it, and it wins in {counted(report.length or 0, 'move')}"
    elif report.claim == Claim.UNWINNABLE:
        members = "views of its positions" if report.views else "positions"
        finding = f"that game cannot be won: the checker went through {report.positions:,} {members}"
    else:
        finding = f"no win of that game has fewer than {report.at_least:,} moves of single cards"
    notes += (f"Read as {report.reading}.",) if report.reading else ()
    if report and needs_hidden_cards(game):
        notes += (
            "That holds whatever the unseen cards are." if has_unseen(as_patience(game.start)) else KNOWING,
        )
    return {
        "verdict": report.verdict,
        "kind": "solution" if report.claim == Claim.WINNABLE else "certificate",
        "title": title_of(game),
        "relation": relation_of(game, history),
        "finding": finding,
        "details": details,
        "move": report.move,
        "notes": list(notes),
    } | way_through(Playthrough(report), history)


def way_through(played: Playthrough, history: History) -> Reply:
    """The place to `open`: before the moves of a win, or else after the last good one."""
    report, game = played.report, played.game
    steps = played.steps if report.move is None else played.steps[: report.move - 1]
    try:
        opened = addresses.history_at(with_number(game_of(game, unseen=True)), history.preset)
        opened = opened.followed_by(goes_of(replace(played, steps=steps)))
    except InputError:  # Its start is no position, or it is longer than the page holds.
        return {"open": None}
    opened = opened.wound_to(0 if report else len(steps))
    said: Reply = {"open": addresses.written(opened)}
    if report.move and played.misstep:
        bad = bad_move_at(game.rules, opened.now, report.move, played.misstep)
        said["blamed"] = highlights_of(opened.now, bad.spots, bad.gap)
    return said


def goes_of(played: Playthrough) -> Iterator[Go]:
    """One for each move of the file, so that their numbers are the file's."""
    rules, position = played.game.rules, played.game.start
    for step in played.steps:
        go = step.moves
        with suppress(ValueError):  # Autoplay came first.
            carried = tuple(expand(rules, position, step.move))
            if go[: len(carried)] == carried:
                go = (step.move, *go[len(carried) :])
        yield go
        position = step.after
