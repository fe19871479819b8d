"""One deal's verdict with its evidence, in the bare form that a sweep keeps. docs/sweeps.md defines it."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.limits import Limits
from surecell.certificates.writing import step_bytes
from surecell.checker.core.cards import CLASSES
from surecell.checker.core.forms import Claim
from surecell.checker.freecell.batches import FORCED
from surecell.game.dealing import dealt
from surecell.game.games import Game, numbered_game
from surecell.game.naming import needs_hidden_cards
from surecell.game.patterns import is_pattern
from surecell.game.play import AnyRules, is_freecell, read_position
from surecell.game.presets import GAMES, preset_named
from surecell.game.settings import narrowed, widened
from surecell.game.starts import fitted
from surecell.game.variants import changed_rules, flags_for, freecell_rules, patience_like, whose_rules
from surecell.judging import bare
from surecell.spec.rules import DECK
from surecell.sweep.bank import Contents, Games

# A record's kind, with what its `size` counts and what its `evidence` is.
UNKNOWN = 0  # Bytes; a Note.
SOLVED = 1  # Moves; each in 16 bits, or a patience's in 32.
CLOSED = 2  # Positions; the facts of its header in 32 bits, then the steps of a binary certificate.
FILED = 3  # Positions; nothing, as the certificate has a file of its own.
VIEWS = 4  # Views of Klondike; the members of a binary certificate.
LOST = CLOSED, FILED, VIEWS
VERDICTS = {UNKNOWN: "unknown", SOLVED: "solved"} | dict.fromkeys(LOST, "unwinnable")

KNOWN_FACTS = sum(CLASSES.values()) | FORCED
"""The bits that a CLOSED record's facts may have: the blind classes, and whether safe moves are forced."""

MOST_CLOSED = 20_000
"""A certificate with more positions is filed. A patience's steps are twice as long, so it may have half."""

MOST_VIEWS = 3_000
"""A certificate with more views is filed."""

AS_CHECKED = bytes(8 * rank + suit for rank, suit in DECK).ljust(256, b"\0")
"""From a card's place in DECK to the checker's number for it."""

QUICK, HARD, LAST = ROUNDS = range(3)
"""A deal that is too large for one round is put aside for the next, so that it holds up no other."""


@dataclass(frozen=True)
class Variant:
    """What a sweep's deals have in common: the rules, and the preset whose way of dealing they follow."""

    rules: AnyRules
    layout: str
    short: bool = False
    """Are the solutions shortened? Lengths of the two sorts are never mixed in one folder."""
    hardness: bool = False
    """Has each record an `ease`?"""
    listed: bool = False
    """Are the games a bank's? A deal's number is then only its place there."""
    contents: Contents | None = field(default=None, compare=False)
    games: Games = field(default_factory=dict, compare=False, repr=False)
    """Those of a bank's that are being worked on."""

    def holding(self, games: Games) -> "Variant":
        return replace(self, games=games)

    @property
    def source(self) -> str | None:
        return self.contents.source if self.contents else None

    def name(self, deal: int) -> int | str:
        """What users call a deal."""
        return self.games[deal][0] if deal in self.games else deal

    def game(self, deal: int) -> Game:
        """The layout is a folder's own word, and is not worked out again from rules whose name may change.

        Raises ValueError if a listed start is none, or not the one that its name says.
        """
        if not self.listed:
            return Game(self.rules, dealt(deal, self.rules, self.layout), deal, self.layout)
        name, line = self.games[deal]
        start = fitted(read_position(widened(self.rules), line), self.rules)
        if self.source is None:
            return Game(self.rules, start)
        number = int(name.removeprefix(f"{self.source}:"))
        if name != f"{self.source}:{number}" or start != dealt(number, self.rules, self.layout, self.source):
            raise InputError("the start that the folder lists is not this deal's")
        return Game(self.rules, start, None, self.layout, name)

    @cached_property
    def decks(self) -> dict[int, bytes]:
        """The cards, as the checker numbers them, of the listed games that are FreeCell's fresh deals."""
        from surecell.sweep.templates import template_of

        if not self.is_dealt_by_rows or not (template := template_of(self.rules, "freecell", "rows")):
            return {}
        deals, (alike, decks) = list(self.games), template.read([start for _, start in self.games.values()])
        cards = decks.tobytes().translate(AS_CHECKED)
        return {deals[at]: cards[52 * row : 52 * row + 52] for row, at in enumerate(alike)}

    @property
    def has_hidden_cards(self) -> bool:
        """A layout hides as many cards in every deal."""
        return self.contents.hide_cards if self.contents else needs_hidden_cards(self.game(1))

    @property
    def is_dealt_by_rows(self) -> bool:
        return self.layout == "freecell" and is_freecell(self.rules)

    def checker_deals(self, deal: int) -> bool:
        """Can the checker lay out this deal itself?"""
        if self.listed:
            return deal in self.decks
        return deal > 0 and self.is_dealt_by_rows

    def flags(self) -> str | None:
        """What to type to ask for it, unless that takes a rule file."""
        is_dealt_so = patience_like(self.rules, self.layout) in (None, self.layout)
        return flags_for(self.rules, self.layout) if is_dealt_so else None

    def __str__(self) -> str:
        if is_pattern(self.layout):
            return f"a patience{whose_rules(self.rules, self.layout)}"
        name = "FreeCell" if self.layout == "freecell" else self.layout
        return name + changed_rules(self.rules, patience_like(self.rules, self.layout))


def variant_of(rules: AnyRules | None, layout: str, listed: bool = False) -> Variant:
    """Without rules, the preset's own. Raises InputError if it cannot deal under them, and has to."""
    try:
        game = numbered_game(1, rules, layout)
    except InputError:
        if not listed:
            raise
        return Variant(narrowed(rules or GAMES[preset_named(layout)]), preset_named(layout), listed=True)
    return Variant(game.rules, game.layout, listed=listed)


def most_closed(rules: AnyRules) -> int:
    return MOST_CLOSED * 2 // step_bytes(rules)


class Record(NamedTuple):
    deal: int
    kind: int
    size: int
    microseconds: int  # 0 if not known.
    evidence: bytes
    searched: int = 0  # 0 if not known: for an unknown deal, and in version 1.
    ease: float | None = None


CLAIMS = {SOLVED: Claim.WINNABLE} | dict.fromkeys(LOST, Claim.UNWINNABLE)


def first_refused(variant: Variant, records: Sequence[Record]) -> int | None:
    """The index of the first that the checker refuses. All are SOLVED, or all CLOSED, and dealt by rows."""
    decks = variant.decks if variant.listed else None
    entries = (
        (each.deal if decks is None else decks[each.deal], each.size, each.evidence) for each in records
    )
    if not records:
        return None
    return bare.first_refused(
        CLAIMS[records[0].kind], freecell_rules(variant.rules, "the checker's dealing"), entries
    )


class Note(NamedTuple):
    """Why a deal is unknown: the last round that it had, and the limits that the sweep was given."""

    round: int
    limits: Limits
    reason: str

    def encoded(self) -> bytes:
        fields = {"round": self.round, "limits": limit_fields(self.limits), "reason": self.reason}
        return json.dumps(fields).encode()

    def next_round(self, limits: Limits) -> int | None:
        """The round in which a sweep with these limits should try the deal again, if any."""
        old = self.limits
        # The default for memory depends on the machine, so a change to it or from it may be a rise.
        if (
            (limits.max_positions or math.inf) > (old.max_positions or math.inf)
            or (limits.timeout or math.inf) > (old.timeout or math.inf)
            or (limits.max_memory or math.inf) > (old.max_memory or (0 if limits.max_memory else math.inf))
        ):
            return QUICK
        return self.round + 1 if self.round < LAST else None


def limit_fields(limits: Limits) -> dict[str, float | None]:
    return {name: None if value == math.inf else value for name, value in asdict(limits).items()}


def read_note(data: bytes) -> Note:
    """Raises ValueError if it is no note."""
    try:
        fields = json.loads(data)
        return Note(ROUNDS.index(fields["round"]), Limits(**fields["limits"]), str(fields["reason"]))
    except (KeyError, TypeError, RecursionError) as error:
        raise ValueError(error) from None
