"""fc-solve's command line. Flags apply from left to right, so a preset overwrites the rules before it."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from surecell.base.errors import InputError
from surecell.base.text import quoted
from surecell.game.play import AnyRules
from surecell.game.presets import GAMES, PATIENCES, preset_named
from surecell.game.settings import widened, with_settings
from surecell.notation.boards.other_games import hides_cards
from surecell.notation.writing.fc_solve import Style
from surecell.spec.patience import Foundations
from surecell.spec.rules import STANDARD
from surecell.standin.flag_files import Word, words_in_file, words_of_preset

MOST_FLAG_FILES = 100

STYLE_FLAGS: dict[tuple[str, str], dict[str, Any]] = {
    ("-p", "--parseable-output"): {"by_columns": True},
    ("-t", "--display-10-as-t"): {"ten": "T"},
    ("-m", "--display-moves"): {"moves": True, "positions": False},
    ("-sam", "--display-states-and-moves"): {"moves": True, "positions": True},
    ("-sn", "--standard-notation"): {"notation": "short"},
    ("-snx", "--standard-notation-extended"): {"notation": "counted"},
}
STYLES = {flag: changes for flags, changes in STYLE_FLAGS.items() for flag in flags}

COUNT_FLAGS = {"--freecells-num": "cells", "--stacks-num": "columns", "--decks-num": "decks"}
# Each flag's setting, and its values. They are ours, but for those in OUR_WORDS.
CHOICE_FLAGS = {
    "--sequences-are-built-by": ("build", ("alternate_color", "alternate_colour", "suit", "rank")),
    "--empty-stacks-filled-by": ("empty_column", ("all", "any", "kings", "none")),
    "--sequence-move": ("sequence_move", ("limited", "unlimited")),
}
OUR_WORDS = {"alternate_color": "alternate-colour", "alternate_colour": "alternate-colour", "all": "any"}
LIMIT_FLAGS = {"-mi": "iters", "--max-iters": "iters", "-mss": "states", "--max-stored-states": "states"}

# These tune fc-solve's search, or show its insides. We always show an exceeded limit.
IGNORED = """
    -opt --optimize-solution --reparent-states --calc-real-depth
    -nst --next-soft-thread -nht --next-hard-thread -ni --next-instance -nf --next-flare
    -s --state-output -c --canonized-order-output -pi --display-parent-iter -sel --show-exceeded-limits
"""
IGNORED_WITH_A_VALUE = """
    -me --method -to --tests-order -seed -sp --set-pruning
    -dto --depth-tests-order -dto2 --depth-tests-order2 -opt-to --optimization-tests-order
    -asw --a-star-weight --a-star-weights --patsolve-x-param --patsolve-y-param
    -md --max-depth -tmss --trim-max-stored-states --cache-limit --iter-output-step
    -step --soft-thread-step --st-name --prelude --scans-synergy
    --flare-name --flares-plan --flares-choice -fif --flares-iters-factor
"""
FLAG_SOURCES = {"--read-from-file": words_in_file, "-l": words_of_preset, "--load-config": words_of_preset}
WITH_A_VALUE = {
    *("-g", "--game", "--preset", "-o", "--output"),
    *FLAG_SOURCES,
    *(*COUNT_FLAGS, *CHOICE_FLAGS, *LIMIT_FLAGS, *IGNORED_WITH_A_VALUE.split()),
}


class NotPlayedError(InputError):
    """The flags are in order, but ask for a game that only the real fc-solve plays."""


@dataclass
class Request:
    """What a command line asks for."""

    action: Literal["solve", "help", "version"] = "solve"
    board: str = "-"
    unread: tuple[str, ...] = ()
    """What follows the board's name, which fc-solve never looks at."""
    settings: dict[str, Any] = field(default_factory=lambda: dict(vars(widened(STANDARD))))
    style: Style = field(default_factory=Style)
    output: str | None = None
    limits: dict[str, int] = field(default_factory=dict)
    shows_iterations: bool = False
    wants_hint: bool = False

    @property
    def rules(self) -> AnyRules:
        simon = {**vars(PATIENCES["simple_simon"]), "columns": self.settings["columns"]}
        # fc-solve keeps Simple Simon's own moves whatever later flags say, so their meaning is unclear.
        if self.settings["foundations"] == Foundations.WHOLE_SUITS and self.settings != simon:
            raise NotPlayedError("after simple_simon, Surecell takes no flag of the rules but --stacks-num")
        try:
            return with_settings(STANDARD, self.settings)
        except ValueError as error:
            raise NotPlayedError(str(error)) from None

    @property
    def max_positions(self) -> int | None:
        """To fc-solve, a limit of 0 or less is none."""
        return min((limit for limit in self.limits.values() if limit > 0), default=None)


def read_arguments(arguments: Sequence[str]) -> Request:
    request, left, files = Request(), deque(map(Word, arguments)), 0
    while left:
        flag = left.popleft().text
        if flag == "-" or not flag.startswith("-"):
            return replace(request, board=flag, unread=tuple(word.text for word in left))
        if flag in ("-h", "--help", "--version") or flag.startswith("--help-"):
            return Request("version" if flag == "--version" else "help")
        if flag in WITH_A_VALUE and not left:
            raise InputError(f'The command line parameter "{flag}" requires an argument.')
        if flag == "--reset":
            request = Request()
        elif flag in FLAG_SOURCES:
            files += 1
            if files > MOST_FLAG_FILES:
                raise InputError(
                    f"at most {MOST_FLAG_FILES} files and presets are read; does one name itself?"
                )
            left.extendleft(reversed(FLAG_SOURCES[flag](left.popleft())))
        elif flag in WITH_A_VALUE:
            set_value(request, flag, left.popleft().text)
        else:
            set_switch(request, flag)
    return request


def set_switch(request: Request, flag: str) -> None:
    if flag in STYLES:
        request.style = replace(request.style, **STYLES[flag])
    elif flag in ("-i", "--iter-output"):
        request.shows_iterations = True
    elif flag in ("-hoi", "--hint-on-intractable"):
        request.wants_hint = True
    elif flag not in IGNORED.split():
        raise InputError(f'Unknown option "{flag[:40]}". Type "fc-solve --help" for usage information.')


def set_value(request: Request, flag: str, value: str) -> None:
    if flag in ("-g", "--game", "--preset"):
        name = preset_named(value)
        if hides_cards(GAMES[name]):
            raise InputError(f"fc-solve has no words for {value}; use surecell solve --game {name}")
        request.settings = dict(vars(widened(GAMES[name])))
    elif flag in CHOICE_FLAGS:
        # fc-solve takes a misspelt value for the default, and then solves another game.
        (setting, choices), word = CHOICE_FLAGS[flag], value.replace("-", "_")
        if word not in choices:
            raise InputError(f"{flag} takes {', '.join(choices)}, not {quoted(value)}")
        request.settings[setting] = OUR_WORDS.get(word, word)
    elif flag in COUNT_FLAGS:
        request.settings[COUNT_FLAGS[flag]] = number_in(flag, value)
    elif flag in LIMIT_FLAGS:
        request.limits[LIMIT_FLAGS[flag]] = number_in(flag, value)
    elif flag in ("-o", "--output"):
        request.output = value


def number_in(flag: str, value: str) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,30}", value.strip()):
        raise InputError(f"{flag} takes a whole number, not {quoted(value)}")
    return int(value)
