"""A card game as a file states it, and what ties it to the game that was asked about."""

import io
from abc import ABC, abstractmethod
from array import array
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from surecell.checker.core import reading
from surecell.checker.core.cards import CARD_NAMES, FACE_DOWN, PILE_COUNT, Ints, allocate, cards_in, zeros
from surecell.checker.core.certificates import Engine, RowGame, indexed, require_no_gap
from surecell.checker.core.deals import shuffle
from surecell.checker.core.forms import FORMS, Claim, Header
from surecell.checker.core.reading import Lines, RejectedError, UnreadableError
from surecell.checker.core.tableau import Rules, first_foundation


class Question(NamedTuple):
    """What the file must be about: some settings, a position line or a deal, a claim.

    With a start or a deal, the settings that it leaves out are asked for at their defaults.
    """

    settings: Mapping[str, str] = {}
    start: str | None = None
    deal: int | None = None  # From 1 to LAST_DEAL, dealt row by row.
    claim: Claim | None = None
    most_moves: int = reading.MOST_MOVES
    at_least: int = 0  # A certificate about length must show that a win takes so many moves.
    every_first_move: bool = False  # Each move from a lost start must lead to a member, forced or not.
    derive: Callable[..., Any] = lambda game, records: None  # More from a valid set, as reasons/ does.


class CardGame(RowGame, ABC):
    """A family makes one from (lines, header, engine). Its settings are the tuple (rules, piles)."""

    header: Header
    tableau: Rules
    piles: Ints
    piles_a_move: int  # The most that one move can add.
    pack: Sequence[int] = [8 * rank + suit for rank in range(1, 14) for suit in range(4)]
    foundations = 4
    step_bytes = 4
    proviso = ""  # What a verdict adds about the cards that a player cannot see.

    # For solutions, and for wording a rejection.
    rulebook: Any  # The module with the family's `broken_rule` and `play`.
    move_of: Callable[[int], tuple[int, int, int]]
    line_numbers = array("q")  # In a text form, that of each member.
    further_places: tuple[str, ...] = ()  # The names of those after the foundations.
    further_reasons: Mapping[int, str] = {}  # The words for the family's own rules.

    @abstractmethod
    def read_position(self, lines: Lines, text: str) -> Ints: ...

    @abstractmethod
    def require_sound_claim(self, question: Question) -> None:
        """Under the header's rules, a closed set must show what the certificate claims."""

    def further_words(self, row: Ints) -> str:
        """The end of a position line, after the columns."""
        return ""

    def is_forced(self, row: Ints) -> bool:
        return False

    def allocate(self, moves: int) -> None:
        allocate(self.piles, self.piles_a_move * moves)

    def own_settings(self) -> Any:
        own = self.piles[: 4 * self.piles[PILE_COUNT]]
        allocate(own, self.piles_a_move * self.most_moves)
        return self.settings._replace(piles=own)

    def cards_in(self, pile: int) -> list[int]:
        """As the file names them, the buried one first."""
        return cards_in(self.piles, pile)

    def cards_at(self, row: Ints, place: int) -> list[int]:
        suit = place - first_foundation(self.tableau)
        return self.cards_in(row[place]) if suit < 0 else [8 * (n + 1) + suit for n in range(row[place])]

    def cards_of(self, row: Ints) -> list[int]:
        return [card % FACE_DOWN for place in range(len(row)) for card in self.cards_at(row, place)]

    def require_true_start(self) -> None:
        held, pack, deal = Counter(self.cards_of(self.start)), Counter(self.pack), self.header.deal
        if wrong := [card for card in CARD_NAMES if held[card] != pack[card]]:
            counts = ", ".join(f"{held[card]} of {CARD_NAMES[card]}" for card in wrong)
            times = "once" if (copies := max(pack.values())) == 1 else f"{copies} times"
            raise RejectedError(f"the start must hold each card {times}, with its suit, but has {counts}")
        if deal is not None and not (self.tableau.columns == 8 and self.is_deal(deal)):
            raise RejectedError(f"the start is not deal {deal}, as the file says it is")

    def require_start(self, question: Question) -> None:
        is_deal = question.deal is None or self.is_deal(question.deal)
        if not (is_deal and (question.start is None or self.starts_from(question.start))):
            raise RejectedError("the file starts from another position than the one asked about")

    def is_deal(self, number: int) -> bool:
        deck, columns = zeros(52), self.tableau.columns
        shuffle(number, deck)
        dealt = [CARD_NAMES[card] for card in reversed(deck)]
        fields = ["0 0 0 0", "", *(" ".join(dealt[column::columns]) for column in range(columns))]
        return self.starts_from(";".join(fields))

    def starts_from(self, line: str) -> bool:
        try:
            stated, asked = self.start[:], self.read_position(Lines(io.BytesIO()), line)
        except (RejectedError, UnreadableError):
            return False
        if self.header.claim == Claim.WINNABLE:  # A solution's moves name columns and cells.
            return stated == asked
        canonical = self.functions.canonical
        return canonical(self.settings, stated, stated[:]) == canonical(self.settings, asked, asked[:])

    def own_records(self, lines: Lines) -> Ints | None:
        """A certificate's members, if they are not positions. It has passed `require_sound_claim`."""
        return None

    def read_member(self, lines: Lines, line: str) -> Ints:
        return self.read_position(lines, line)

    def require_closed(self, records: Ints, question: Question) -> int:
        """Returns how many distinct members there are."""
        members, distinct, _ = indexed(self, records)
        require_no_gap(self, members)
        return distinct


def game_of(lines: Lines, header: Header, engine: Engine) -> CardGame:
    module, _, name = FORMS[header.form].game.rpartition(".")
    module = "reasons.unseen" if header.has_unseen else module  # It has a subclass of the same name.
    game: CardGame = getattr(import_module(f"surecell.checker.{module}"), name)(lines, header, engine)
    return game
