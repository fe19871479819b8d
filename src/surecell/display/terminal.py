"""Boards and moves in a terminal. Into a pipe, all of it is plain ASCII."""

import os
import re
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from surecell.base.harmless import harmless_line
from surecell.display.bad_move import BadMove
from surecell.display.board import draw_board
from surecell.display.console import HarmlessConsole
from surecell.display.spots import Spot
from surecell.display.turns import Turn, steps_of, turns_of
from surecell.game.games import Game
from surecell.game.play import AnyPosition, AnyRules
from surecell.spec.rules import Move

CARD_NAME = re.compile(r"\b[A2-9TJQK][CDHS]\b")
SUIT_SIGNS = str.maketrans("CDHS", "♣♦♥♠")

# The arrow keys come as two kinds of escape sequence, and in a third way on Windows.
FORWARD = (" ", "\r", "\n", "n", "\x1b[C", "\x1b[B", "\x1bOC", "\x1bOB", "\xe0M", "\xe0P")
BACK = ("b", "p", "\x7f", "\x08", "\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA", "\xe0K", "\xe0H")
FIRST = ("g", "\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G")
LAST = ("G", "\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O")
QUIT = ("q", "Q", "\x1b")
KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Z~]|\xe0.|.", re.DOTALL)
KEYS_HELP = "right or space: next   left: back   g: start   G: end   q: quit"


class Frame(NamedTuple):
    caption: str
    position: AnyPosition
    highlighted: Collection[Spot] = ()


class Screen:
    """Standard output for one game, with coloured suits where it is a terminal and NO_COLOR is not set."""

    def __init__(self, rules: AnyRules) -> None:
        self.rules = rules
        is_terminal = sys.stdout.isatty()
        is_styled = is_terminal and not os.environ.get("NO_COLOR")
        self.console = HarmlessConsole(force_terminal=is_terminal, color_system="auto" if is_styled else None)
        self.has_signs = is_terminal and self.console.encoding.startswith("utf")

    def show(self, text: Text) -> None:
        if self.has_signs:  # A sign takes its letter's place, so the styles stay where they are.
            text.plain = CARD_NAME.sub(lambda card: card[0].translate(SUIT_SIGNS), text.plain)
        self.console.print(text, soft_wrap=text.no_wrap or not self.console.is_terminal)

    def say(self, words: str = "") -> None:
        """A line in which cards are named."""
        text = Text(harmless_line(words))
        text.highlight_regex(r"\b[A2-9TJQK][DH]\b", "bold red")
        text.highlight_regex(r"\b[A2-9TJQK][CS]\b", "bold")
        self.show(text)

    def draw(
        self, position: AnyPosition, highlighted: Collection[Spot] = (), starred: Collection[Spot] = ()
    ) -> None:
        self.show(draw_board(position, self.rules, highlighted, starred))
        self.say()

    def draw_frame(self, frame: Frame) -> None:
        self.say(frame.caption)
        self.say()
        self.draw(frame.position, frame.highlighted)


def draw_solution(screen: Screen, game: Game, moves: Sequence[Move]) -> None:
    """The start, and a numbered line for each turn of the solution if there is one."""
    screen.draw(game.start)
    list_turns(screen, game, moves)


def list_turns(screen: Screen, game: Game, moves: Sequence[Move]) -> None:
    turns = turns_of(game, steps_of(game, moves))
    width = max((len(turn.label) for turn in turns), default=0)
    for turn in turns:
        screen.say(f"{turn.label:>{width}}. {turn}")
    if turns:
        screen.say()


def frames_of(
    positions: Sequence[AnyPosition], turns: Sequence[Turn], bad: BadMove | None
) -> Iterator[Frame]:
    if positions:
        yield Frame("Start", positions[0])
    for turn in turns:
        yield Frame(f"{turn.label}. {turn}", turn.after, turn.spots)
    if bad:
        yield Frame(f"{bad.number}. ILLEGAL ({bad.written}): {bad.rule}", positions[-1], bad.spots)


def step_through(screen: Screen, frames: list[Frame], read_keys: Callable[[], str]) -> None:
    """Show one frame at a time until the player quits, and leave that frame on the screen."""
    at, last = 0, len(frames) - 1
    with screen.console.screen():
        while True:
            screen.console.clear()
            screen.draw_frame(frames[at])
            screen.show(Text(KEYS_HELP, "dim"))
            sys.stdout.flush()
            keys = KEY.findall(read_keys()) or ["q"]  # Keys that are held down arrive several at once.
            for key in keys:
                goal = last if key in LAST else 0 if key in FIRST else at + (key in FORWARD) - (key in BACK)
                at = min(max(goal, 0), last)
            if any(key in QUIT for key in keys):
                break
    screen.draw_frame(frames[at])
