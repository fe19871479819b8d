"""What the commands have in common in what they print."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import TYPE_CHECKING, Any

import click

from surecell.base.limits import Limits, Progress
from surecell.base.plurals import counted
from surecell.cli.progress import ProgressShown
from surecell.game.games import Game
from surecell.game.naming import needs_hidden_cards
from surecell.game.piles import piles_of
from surecell.game.play import as_patience, is_freecell
from surecell.game.settings import settings_of
from surecell.spec.patience import STOCK
from surecell.spec.unseen import has_unseen

if TYPE_CHECKING:
    from surecell.judging.checking import Report
    from surecell.judging.evidence import Certificate


class Status(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    FAULT = 4
    INTERRUPTED = 130
    BROKEN_PIPE = 141


STATUS = (
    dict.fromkeys(["valid", "solved", "upheld", "proved"], Status.YES)
    | dict.fromkeys(["invalid", "unwinnable", "counterexample", "refuted"], Status.NO)
    | {"unknown": Status.UNKNOWN, "faulty": Status.FAULT}
)
"""The exit status of each verdict."""
CERTIFY_STATUS = STATUS | {"unwinnable": Status.YES, "solved": Status.NO}


def worst_status(verdicts: Collection[str]) -> int:
    """Of several files or folders."""
    return Status.NO if "invalid" in verdicts else Status.UNKNOWN if "unknown" in verdicts else Status.YES


def about(game: Game) -> dict[str, Any]:
    """The JSON keys that every verdict has."""
    fields: dict[str, Any] = {
        "rules": settings_of(game.rules),
        "start": str(game.start),
        "deal": game.deal,
        "layout": game.layout,
    }
    if game.source:
        fields["source"] = game.source
    if not is_freecell(game.rules):
        fields["knows_face_down_cards"] = needs_hidden_cards(game)
    return fields


def knowing(game: Game) -> str:
    """What follows a verdict that a player, who cannot see every card, may be unable to reach."""
    return assuming(STOCK in piles_of(game.start)) if needs_hidden_cards(game) else ""


def assuming(has_stock: bool) -> str:
    cards = "the face-down cards, the stock's too," if has_stock else "the face-down cards"
    return f" This assumes that {cards} are known."


def print_json(fields: dict[str, Any]) -> None:
    click.echo(json.dumps(fields))


def print_answer(as_json: bool, fields: dict[str, Any], words: str, *, err: bool = False) -> None:
    if as_json:
        print_json(fields)
    else:
        click.echo(words, err=err, color=True)  # Or Click drops a user's own escapes unseen.


def describe_set(lost: "Certificate | Report") -> str:
    if lost.views:
        return counted(lost.positions or 0, "view")
    kinds = {0: "no class blind" if lost.forced else "exact", 26: "all classes blind"}
    kind = kinds.get(len(lost.blind), f"{len(lost.blind)} of 26 classes blind")
    return f"{counted(lost.positions or 0, 'position')} ({kind})"


def set_fields(lost: "Certificate | Report") -> dict[str, Any]:
    fields = {"positions": lost.positions, "blind": lost.blind, "forced": lost.forced}
    marks = {"views": lost.views, "unseen": has_unseen(as_patience(lost.game.start))}
    return fields | {key: True for key, is_so in marks.items() if is_so}


def describe_certificate(certificate: "Certificate") -> str:
    members = counted(certificate.positions, "view" if certificate.views else "position")
    return f"a checked certificate of {members}"


def describe_loss(name: str, certificate: "Certificate", *, peeking: bool = True) -> str:
    """The verdict on a game of that name, with its cause."""
    from surecell.answers.stories import story_of

    why, evidence = story_of(certificate, peeking=peeking).sentence, describe_certificate(certificate)
    is_unseen = has_unseen(as_patience(certificate.game.start))
    verdict = "Lost, whatever the unseen cards are" if is_unseen else "Unwinnable"
    if str(certificate.game.start) in name:  # A position's line would bury the sentence.
        return f"{verdict}: this game cannot be won. {why} That is shown by {evidence}, for {name}."
    return f"{verdict}: {name} cannot be won. {why} That is shown by {evidence}."


@contextmanager
def showing_progress(limits: Limits | None = None) -> Iterator[Progress]:
    """A listener that tells of long work on standard error. A search gives the `limits` that it is under."""
    with ProgressShown(limits) as shown:
        yield shown.update
