"""`surecell explain`."""

from typing import Any

import click

from surecell.answers.explaining import Explanation, explain
from surecell.answers.solving import Result
from surecell.answers.stories import Story
from surecell.base.files import name_of
from surecell.base.limits import Limits
from surecell.base.plurals import counted
from surecell.cli import arguments, destinations, options
from surecell.cli.options import RuleFlags
from surecell.cli.output import CERTIFY_STATUS, print_json, showing_progress
from surecell.cli.verdicts import describe, result_fields
from surecell.display.turns import names_of
from surecell.game.settings import widened
from surecell.judging.evidence import Solution
from surecell.judging.json_moves import move_fields
from surecell.notation.solutions.conventions import Conventions
from surecell.spec.patience import pack_of


@click.command("explain", context_settings=arguments.TAKES_A_GAME)
@arguments.game_argument
@click.option("--certificate", metavar="FILE", help="Write the certificate that all of it is derived from.")
@arguments.opening_flags
@options.rule_flags
@options.limit_flags
@options.json_flag
def command(
    game: str,
    certificate: str | None,
    after: str | None,
    conventions: Conventions,
    flags: RuleFlags,
    limits: Limits,
    as_json: bool,
) -> int:
    """Say why a game cannot be won: which cards never move, and how many at most get home."""
    asked = arguments.after_opening(arguments.read_game(game, flags, unseen=True), after, conventions)
    destinations.require_outputs(certificate, board=game, opening=after)
    with showing_progress(limits) as progress:
        found = explain(asked, limits=limits, progress=progress)
    result = Result(
        verdict=found.verdict,
        game=found.game,
        solution=found.solution,
        certificate=found.certificate,
        reason=found.reason,
    )
    if as_json:
        fields = result_fields(result) | (story_fields(found, found.story) if found.story else {})
        print_json({key: value for key, value in fields.items() if key != "searched"})
    elif found.story:
        show(found, found.story, describe(result))
    else:
        click.echo(describe(result))
    if found.certificate and certificate is not None:
        found.certificate.save(certificate)
        click.echo(f"Wrote {name_of(certificate)}.", err=True)
    return CERTIFY_STATUS[found.verdict]


def story_fields(found: Explanation, story: Story) -> dict[str, Any]:
    return {
        "cards": list(map(str, story.cards)),
        "never_moved": list(map(str, story.never_moved)),
        "never_turned": list(map(str, story.never_turned)),
        "most_home": story.most_home,
        "line": move_fields(Solution(found.game, found.line)),
        "line_home": found.line_home,
    }


def show(found: Explanation, story: Story, verdict: str) -> None:
    from surecell.display.terminal import Screen, list_turns

    screen, game = Screen(found.game.rules), found.game
    screen.say(verdict)
    screen.say()
    screen.draw(game.start, story.spots, story.unmoved_spots)
    if story.never_moved:
        screen.say(f"Never move (*): {names_of(story.never_moved)}")
    if story.never_turned:
        screen.say(f"Never turn face up: {names_of(story.never_turned)}")
    cards = len(pack_of(widened(game.rules)))
    bound = f"At most {story.most_home} of the {cards} cards can be home at once."
    screen.say(bound if story.most_home else "No card ever gets home.")
    if found.line:
        best = "No line does better" if found.line_home == story.most_home else "We found none better"
        home, length = counted(found.line_home or 0, "card"), counted(len(found.line), "move")
        screen.say(f"This checked line has {home} home after {length}. {best}.")
        screen.say()
        list_turns(screen, game, found.line)
    elif found.line_home != story.most_home:
        screen.say("We found no line that gets another card home.")
