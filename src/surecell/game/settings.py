"""The settings of the rules, in one table. A new one is a field of `PatienceRules` and a row here."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from surecell.base.errors import InputError
from surecell.spec.patience_settings import (
    COUNTS,
    DRAWN,
    NO_BUILDING,
    DealWhen,
    Foundations,
    PatienceRules,
    Refill,
    Stock,
    Together,
    choices_in_words,
)
from surecell.spec.rules import Build, EmptyColumn, Rules, SequenceMove

AnyRules = Rules | PatienceRules
Value = int | str


class Setting(NamedTuple):
    key: str
    """In a rule file, the `rules` line, the JSON and the page's address."""
    values: Sequence[Value]
    help: str = ""
    """Of its flag. Without it, only a preset sets it."""
    flag_values: tuple[str, ...] = ()
    """Those that the flag takes, if not all."""
    counted_as: str = ""
    """The flag is `--NAME N` for the value `NAME-N`, rather than `--KEY VALUE`."""
    switch: tuple[str, str] | None = None
    """The flag is `--ON/--no-ON` for these values, on and off, rather than `--KEY VALUE`."""

    @property
    def field(self) -> str:
        return self.key.replace("-", "_")

    def flag(self, value: Value) -> str | None:
        """As it is typed to get this value, or None if no flag gives that."""
        if self.switch:
            on, off = self.switch
            return {on: f"--{on}", off: f"--no-{on}"}.get(str(value))
        if self.counted_as:
            name, _, count = str(value).partition("-")
            return f"--{name} {count}" if name == self.counted_as else None
        return f"--{self.key} {value}" if self.help and value in (self.flag_values or self.values) else None


TABLE = (
    Setting("columns", range(1, 19), "Columns; standard is 8."),
    Setting("cells", range(9), "Cells; standard is 4."),
    Setting("build", (*Build, NO_BUILDING), "How cards go on each other.", tuple(Build)),
    Setting("empty-column", tuple(EmptyColumn), "What fills an empty column."),
    Setting("sequence-move", tuple(Together), "Whether a run needs free space.", tuple(SequenceMove)),
    Setting("decks", range(1, 3), "Decks; standard is 1."),
    Setting("stock", tuple(dict.fromkeys([*Stock, *DRAWN])), "Cards turned at once.", counted_as="draw"),
    Setting(
        "foundations",
        tuple(Foundations),
        "Whether cards may come back from the foundations.",
        switch=(Foundations.WORRY_BACK, Foundations.STAY),
    ),
    Setting("passes", COUNTS["passes"], "Times through the stock, or unlimited."),
    Setting("deal-when", tuple(DealWhen)),
    Setting("reserve", COUNTS["reserve"]),
    Setting("refill", tuple(Refill)),
    Setting("base", COUNTS["base"]),
    Setting("ranks", COUNTS["ranks"]),
    Setting("suits", COUNTS["suits"]),
)
SETTINGS = {setting.key: setting for setting in TABLE}
ALWAYS_STATED = 8  # Files leave out a later setting at its default, so adding one changes no stored file.
DEFAULTS = PatienceRules()
FREECELL_FIELDS = tuple(field.name for field in fields(Rules))


def widened(rules: AnyRules) -> PatienceRules:
    """The same rules with every setting, so that any can be read: `widened(rules).decks`."""
    return rules if isinstance(rules, PatienceRules) else PatienceRules(**vars(rules))


def narrowed(rules: AnyRules) -> AnyRules:
    """The same rules, as `Rules` if they are plain FreeCell's."""
    if (
        isinstance(rules, Rules)
        or rules.sequence_move not in map(str, SequenceMove)
        or rules.build == NO_BUILDING
    ):
        return rules
    plain = Rules(**{name: getattr(rules, name) for name in FREECELL_FIELDS})
    return plain if widened(plain) == rules else rules


def with_settings(rules: AnyRules, changes: Mapping[str, Any]) -> AnyRules:
    """Like `dataclasses.replace`, by field or by key, and giving whichever kind of rules the result is."""
    named = {key.replace("-", "_"): value for key, value in changes.items()}
    try:
        return narrowed(PatienceRules(**{**vars(rules), **named}))
    except ValueError as error:
        raise InputError(str(error)) from None


def rules_from(stated: Mapping[str, Any], usual: AnyRules = DEFAULTS) -> AnyRules:
    """`usual` with the settings that a file or an address states. Raises InputError, naming a wrong one."""
    return with_settings(usual, {key: value_in(key, value) for key, value in stated.items()})


def value_in(key: str, stated: object) -> Value:
    if key not in SETTINGS:
        raise InputError(f"there is no setting {key[:40]!r}; the settings are {', '.join(SETTINGS)}")
    values = SETTINGS[key].values
    if same := [value for value in values if str(value) == str(stated)]:
        return same[0]
    raise InputError(f"{key} takes {choices_in_words(values)}, not {str(stated)[:40]!r}")


def all_settings(rules: AnyRules) -> dict[str, Value]:
    values = {
        key: getattr(rules, each.field, getattr(DEFAULTS, each.field)) for key, each in SETTINGS.items()
    }
    return {key: value if isinstance(value, int) else str(value) for key, value in values.items()}


def settings_of(rules: AnyRules) -> dict[str, Value]:
    """Those that a file's `rules` line and the JSON state. FreeCell's have only the five of `Rules`."""
    stated = len(FREECELL_FIELDS) if isinstance(rules, Rules) else ALWAYS_STATED
    return dict(list(all_settings(rules).items())[:stated]) | differences(rules, DEFAULTS)


def differences(rules: AnyRules, usual: AnyRules) -> dict[str, Value]:
    """The settings of `rules` that are not those of `usual`."""
    theirs = all_settings(usual)
    return {key: value for key, value in all_settings(rules).items() if value != theirs[key]}


def in_words(settings: Mapping[str, Value]) -> str:
    return " ".join(f"{key}={value}" for key, value in settings.items())


def header_lines(rules: AnyRules, start: object, deal: int | None) -> list[str]:
    """A file's `rules` line, its `deal` line if there is one, and its `start` line."""
    numbered = [] if deal is None else [f"deal {deal}"]
    return [f"rules {in_words(settings_of(rules))}", *numbered, f"start {start}"]
