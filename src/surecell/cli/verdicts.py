"""Results and reports, in words and as JSON."""

from typing import TYPE_CHECKING, Any, assert_never

from surecell.base.plurals import counted
from surecell.checker.core.forms import Claim
from surecell.cli.output import (
    STATUS,
    about,
    describe_loss,
    describe_set,
    knowing,
    print_answer,
    set_fields,
)
from surecell.game.naming import with_number
from surecell.game.play import as_patience
from surecell.game.starts import fitted
from surecell.judging.checking import Report
from surecell.judging.json_moves import move_fields
from surecell.notation.writing.boards import write_board
from surecell.spec.unseen import has_unseen

if TYPE_CHECKING:  # `verify` and `check` should not wait for these.
    from surecell.answers.solving import Result
    from surecell.judging.evidence import LengthCertificate


def describe_length(result: "Result", bound: "LengthCertificate") -> str:
    by = f"by a checked certificate of {counted(bound.positions, 'position')}"
    if result.solution is None:
        least = counted(bound.at_least, "move")
        return f"Unknown: {result.game} is undecided: {result.reason}. Any win takes at least {least}, {by}."
    length = counted(len(result.solution.moves), "move")
    if result.verdict == "solved":
        return f"Solved: {result.game} is won in {length}, checked. No win is shorter, {by}."
    between = f"between {bound.at_least:,} and {length}"
    return f"Unknown: the shortest win of {result.game} takes {between}, both checked: {result.reason}."


def describe(result: "Result") -> str:
    if result.length_certificate:
        return describe_length(result, result.length_certificate)
    game = result.game
    if result.solution:
        words = f"Solved: {game} is won in {counted(len(result.solution.moves), 'move')}, checked."
    elif result.certificate:
        words = describe_loss(str(game), result.certificate)
    else:
        words = f"Unknown: {game} is undecided: {result.reason}."
    return words + knowing(game)


def result_fields(result: "Result") -> dict[str, Any]:
    fields = {"verdict": result.verdict, **about(result.game), "searched": result.searched}
    if result.length_certificate:
        fields |= {"at_least": result.at_least, "positions": result.length_certificate.positions}
        fields |= {"reason": result.reason} if result.reason else {}
    if result.solution:
        return fields | {"moves": move_fields(result.solution)}
    if lost := result.certificate:
        from surecell.answers.stories import story_of

        return fields | set_fields(lost) | {"why": story_of(lost).sentence}
    return fields | {"reason": result.reason}


def shown_by(valid: Report) -> tuple[dict[str, Any], str]:
    """What a valid file shows of its game, as JSON keys and in words."""
    match valid.claim:
        case Claim.WINNABLE if valid.at_least is not None:
            words = f"is won in {counted(valid.at_least, 'move')}"
            if valid.length != valid.at_least:
                words += f" of single cards, which the file writes as {valid.length}"
            words += f". No win is shorter, by a certificate of {counted(valid.positions or 0, 'position')}"
            return {"length": valid.length, "at_least": valid.at_least, "positions": valid.positions}, words
        case Claim.WINNABLE:
            return {"length": valid.length}, f"is won in {counted(valid.length or 0, 'move')}"
        case Claim.UNWINNABLE:
            members = describe_set(valid)
            no_move = "With safe moves forced, no move" if valid.forced else "No move"
            words = f"cannot be won. {no_move} leads out of a set of {members}, and none is won"
            if has_unseen(as_patience(valid.game.start)):
                words = f"is lost, whatever the unseen cards are. No move leads out of a set of {members}"
                words += ", none is won, and none has turned up an unseen card"
            return set_fields(valid), words
        case Claim.NO_SHORTER:
            words = f"has no win of under {counted(valid.at_least or 0, 'move')}"
            return {"positions": valid.positions, "at_least": valid.at_least}, words
        case _:
            assert_never(valid.claim)


def conclude(report: Report, as_json: bool, *, err: bool = False, verified: bool = False) -> int:
    game = with_number(report.game)
    if report:
        details, shown = shown_by(report)
        words = f"Valid: {game} {shown}.{knowing(game)}"
    else:
        details = {"move": report.move, "reason": report.reason}
        whose = "Its moves were played in" if report.differing and report.position else "The file speaks of"
        words = f"{report.verdict.capitalize()}: {report.reason}. {whose} {game}."
    fields = {"verdict": report.verdict, **about(game), **details}
    if report and verified:
        fields |= {"verified": True}
        words += "\nThe checker that is proved sound in Coq accepts it too."
    if report.reading:
        fields |= {"reading": report.reading}
        words += f" Read as {report.reading}."
    if report.wins_under:
        fields |= {"wins_under": report.wins_under}
        words += f" It wins under other rules: give --game {report.wins_under}."
    if report.position and not report:
        fields |= {"position": str(report.position)}
        when = "at the end" if report.move is None else f"before move {report.move}"
        reached = fitted(report.position, report.game.rules)
        words += f"\nThe board {when}:\n{write_board(reached, marked=True).rstrip()}"
    print_answer(as_json, fields, words, err=err)
    return STATUS[report.verdict]
