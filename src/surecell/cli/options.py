"""The flags that several commands share."""

import functools
import inspect
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from surecell.base.errors import InputError
from surecell.base.limits import Limits
from surecell.game.play import AnyRules
from surecell.game.presets import GAMES, preset_named
from surecell.game.settings import SETTINGS, Setting, all_settings, value_in, widened, with_settings
from surecell.game.variants import why_fixed
from surecell.notation.solutions.conventions import AUTOPLAY, TO_EMPTY, Conventions
from surecell.spec.patience import DRAWN, Foundations

Command = Callable[..., int]
Decorator = Callable[[Command], Command]


@dataclass(frozen=True)
class RuleFlags:
    """The rule flags as they were given."""

    preset: str | None
    changes: dict[str, Any]
    """By the field names of `PatienceRules`."""

    @property
    def rules(self) -> AnyRules:
        return with_settings(GAMES[self.layout], self.changes)

    @property
    def layout(self) -> str:
        """The preset whose way of dealing a number follows."""
        return self.preset or "freecell"

    @property
    def given(self) -> AnyRules | dict[str, Any]:
        """Only what the flags say; a preset says everything."""
        return self.rules if self.preset else self.changes


def together(*decorators: Decorator) -> Decorator:
    """As if they stood above a command, in this order."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def gathered_as(name: str, build: Callable[..., object]) -> Decorator:
    """The command receives, as `name`, what `build` makes of the flags that its parameters name."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gathered(**arguments: Any) -> int:
            given = {key: arguments.pop(key) for key in inspect.signature(build).parameters}
            return command(**arguments, **{name: build(**given)})

        return gathered

    return decorate


def rule_flags(command: Command) -> Command:
    """Add the rule flags, which the command receives as `flags`."""

    settings = [setting for setting in SETTINGS.values() if setting.help]

    @functools.wraps(command)
    def gathered(preset: str | None, rule_file: str | None, **arguments: Any) -> int:
        given = {setting: arguments.pop(setting.field) for setting in settings}
        given = {setting: value for setting, value in given.items() if value is not None}
        if rule_file is not None:
            if preset is not None:
                raise click.UsageError("give --game or --rules, not both")
            return command(flags=flags_over_file(rule_file, given), **arguments)
        changes = {
            setting.field: value_for(preset or "freecell", setting, given[setting]) for setting in given
        }
        return command(flags=RuleFlags(preset, changes), **arguments)

    preset_help = "A game's rules and deals; other rule flags override it. `surecell games` lists them."
    game_flag = click.option("--game", "preset", type=preset_named, metavar="PRESET", help=preset_help)
    file_help = "Instead, a rule file: ours (TOML) or Solvitaire's (JSON)."
    file_flag = click.option("--rules", "rule_file", metavar="FILE", help=file_help)
    return together(game_flag, file_flag, *map(flag_of, settings))(gathered)


def flags_over_file(path: str, given: dict[Setting, Any]) -> RuleFlags:
    """A file's rules take any flag, so long as the settings go together."""
    from surecell.notation.rules.reading import read_rules

    rules, layout = read_rules(path)
    changes = dict(vars(widened(rules)))
    for setting, typed in given.items():
        changes[setting.field] = value_typed(setting, typed, all_settings(rules)[setting.key])
    return RuleFlags(layout, changes)


def flag_of(setting: Setting) -> Decorator:
    key, values = setting.key, setting.flag_values or setting.values
    if setting.switch:
        on = setting.switch[0]
        return click.option(f"--{on}/--no-{on}", setting.field, default=None, help=setting.help)
    if setting.counted_as:
        counts = click.IntRange(1, len(DRAWN))
        return click.option(
            f"--{setting.counted_as}", setting.field, type=counts, metavar="N", help=setting.help
        )
    if not isinstance(values, range) and isinstance(values[0], int):
        return click.option(
            f"--{key}", type=lambda text: value_in(key, text.lower()), metavar="N", help=setting.help
        )
    if isinstance(values, range):
        return click.option(
            f"--{key}", type=click.IntRange(values[0], values[-1]), metavar="N", help=setting.help
        )
    return click.option(f"--{key}", type=click.Choice(list(map(str, values))), help=setting.help)


def value_typed(setting: Setting, given: Any, own: Any) -> Any:
    if setting.counted_as:
        return f"{setting.counted_as}-{given}"
    value = setting.switch[not given] if setting.switch else given
    # Whole suits stay home too, and so do the cards in a hole.
    return own if value == Foundations.STAY and own != Foundations.WORRY_BACK else value


def value_for(preset: str, setting: Setting, given: Any) -> Any:
    """Raises InputError unless the preset takes the flag. One that restates its own value is let by."""
    own = all_settings(GAMES[preset])[setting.key]
    value = value_typed(setting, given, own)
    if value != own and (why := why_fixed(preset, setting.key, value)):
        raise InputError(f"{setting.flag(value)} does not apply to {preset}: {why}")
    return value


def size_in_bytes(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?(?:([KMGT])I?)?B?", text.upper())
    if not match:
        raise ValueError(f"{text!r} is not a size such as 500M or 4G")
    return math.ceil(float(match[1]) * (1 << 10 * " KMGT".index(match[2] or " ")))


limit_flags = together(
    click.option("--max-positions", type=click.IntRange(1), metavar="N", help="The most one search holds."),
    click.option(
        "--max-memory",
        type=size_in_bytes,
        metavar="SIZE",
        help="Give up before the process takes this much, such as 4G. Default: most of what is free.",
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
        help="Give up on a deal after this long.",
    ),
    gathered_as("limits", Limits),
)

move_test_flags = together(
    click.option("--seed", type=int, default=0, metavar="N", help="Vary the positions. One seed, one run."),
    click.option(
        "--effort", type=float, default=1, metavar="FACTOR", help="Do this many times the usual work."
    ),
    click.option(
        "--timeout", type=float, default=5, metavar="SECONDS", help="For one answer; the default is 5."
    ),
)

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead.")


def conventions_of(autoplay: str | None, autoplay_at_start: bool | None, to_empty: str | None) -> Conventions:
    meta = click.get_current_context().meta
    return Conventions(
        autoplay=autoplay,
        autoplay_at_start=autoplay_at_start,
        to_empty=to_empty,
        read_as=meta.get("read_as"),
        dealt_by=meta.get("dealt_by"),
    )


# They pin how standard notation is read.
convention_flags = together(
    click.option(
        "--autoplay",
        type=click.Choice(list(AUTOPLAY)),
        help="In standard notation, which cards go home unasked. Default: try each.",
    ),
    click.option(
        "--autoplay-at-start/--no-autoplay-at-start",
        default=None,
        help="Whether they do so before the first move too.",
    ),
    click.option(
        "--to-empty", type=click.Choice(list(TO_EMPTY)), help="What a bare move to an empty column takes."
    ),
    gathered_as("conventions", conventions_of),
)
