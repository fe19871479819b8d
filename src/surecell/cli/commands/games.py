"""`surecell games`."""

import click

from surecell.cli import options
from surecell.cli.output import Status, print_answer
from surecell.game.presets import GAMES, RULE_FILES, preset_named, rule_file
from surecell.game.settings import DEFAULTS, differences, in_words, settings_of
from surecell.game.wording import rules_in_words


@click.command("games")
@click.argument("name", required=False)
@options.json_flag
def command(name: str | None, as_json: bool) -> int:
    """List the games that --game takes, or print one's rule file, which --rules reads."""
    if name is not None:
        text, preset = rule_file(name), preset_named(name)
        comment = "".join(f"# {sentence}\n" for sentence in rules_in_words(GAMES[preset]))
        print_answer(as_json, {**described(preset), "file": text}, comment + text.rstrip("\n"))
        return Status.YES
    width = max(map(len, GAMES))
    lines = [
        f"{each:{width}}  {in_words(differences(GAMES[each], DEFAULTS))}".rstrip() for each in sorted(GAMES)
    ]
    heading = f"{'game':{width}}  how its rules differ from FreeCell's"
    print_answer(as_json, {"games": list(map(described, sorted(GAMES)))}, "\n".join([heading, *lines]))
    return Status.YES


def described(preset: str) -> dict[str, object]:
    return {"name": preset, "title": RULE_FILES[preset].title, "rules": settings_of(GAMES[preset])}
