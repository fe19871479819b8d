"""From games as they are given, in a file, in Python or by another program's numbers, to ids and starts."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.harmless import HARMFUL
from surecell.base.text import plain_text, quoted
from surecell.game.dealing import DEAL_NAME
from surecell.game.decks import start_from_deck
from surecell.game.games import Game, game_of, numbered_game
from surecell.game.piles import hides_cards
from surecell.game.play import AnyPosition, AnyRules, read_position
from surecell.game.settings import widened
from surecell.game.sources import is_deal_name
from surecell.game.starts import fitted
from surecell.notation.decks import own_dealing, read_deck
from surecell.notation.game_lists import ADVICE, Row
from surecell.sweep.deal_sets import BLOCK
from surecell.sweep.table import LONGEST_ID

Given = int | str | AnyPosition | Game
NO_ID = re.compile(rf"{HARMFUL.pattern}|[\t\n\ufffd]")


class Listed(NamedTuple):
    """Some games. The starts are position lines as we write them."""

    lines: tuple[int, ...]
    ids: list[str]
    starts: list[str]
    hide_cards: bool


class Dealer(NamedTuple):
    rules: AnyRules
    layout: str
    dealt_by: str | None
    name: str = ""
    """That of the file, if the rows are a file's."""

    def blame(self, line: int, name: str, cause: object) -> InputError:
        place = f"{self.name}: line {line}" if self.name else f"game {line}"
        return InputError(f"{place}, id {quoted(name)}: {cause}" if name else f"{place}: {cause}")

    def listed(self, rows: Iterable[Row]) -> Iterator[Listed]:
        """Raises InputError at the first bad row, which it names."""
        rows = iter(rows)
        while some := list(islice(rows, BLOCK)):
            lines, names, decks, positions, deals = zip(*some, strict=True)
            ids, starts = list(map(str.strip, names)), self.fresh_deals(decks, positions, deals)
            are_ids = all(ids) and max(map(len, ids)) <= LONGEST_ID and not NO_ID.search("".join(ids))
            quick = next(filter(None, starts), None)  # All of those have one shape.
            hide_cards = bool(quick and hides_cards(read_position(self.rules, quick)))
            for at in range(len(some)) if not (are_ids and all(starts)) else ():
                try:
                    require_id(ids[at])
                    if not starts[at]:
                        start = self.start_of(decks[at], positions[at], deals[at])
                        starts[at], hide_cards = str(start), hide_cards or hides_cards(start)
                except ValueError as error:
                    raise self.blame(lines[at], ids[at], error) from None
            yield Listed(lines, ids, starts, hide_cards)

    def fresh_deals(self, decks: Iterable[str], positions: Iterable[str], deals: Iterable[str]) -> list[str]:
        """The quick way, for the rows that are spelled as usual. It leaves the others' starts empty."""
        from surecell.sweep.templates import IN_ORDER, template_of

        decks, positions = list(decks), list(positions)
        starts = [""] * len(decks)
        template = template_of(self.rules, self.layout, self.dealt_by or "rows")
        if template is None or any(deals) or (any(decks) and any(positions)):
            return starts
        if any(positions):
            for at in template.read(positions)[0]:
                starts[at] = positions[at]
        elif self.dealt_by:
            alike, cards = IN_ORDER.read(decks)
            if len(alike) < len(decks):
                tidy = (deck.strip().upper().replace(", ", " ").replace(",", " ") for deck in decks)
                alike, cards = IN_ORDER.read([deck.replace("10", "T") for deck in tidy])
            for at, start in zip(alike, template.write(cards), strict=True):
                starts[at] = start
        return starts

    def start_of(self, deck: str, position: str, deal: str) -> AnyPosition:
        starts = {}
        if deck.strip():
            dealt_by = self.dealt_by or own_dealing(deck)
            starts["deck"] = start_from_deck(read_deck(deck), dealt_by, self.rules, self.layout)
        if position.strip():
            starts["position"] = fitted(read_position(widened(self.rules), plain_text(position)), self.rules)
        if deal.strip():
            starts["deal"] = self.dealt(plain_text(deal).strip()).start
        if not starts:
            raise InputError(f"there is no game: {ADVICE}")
        if len(set(starts.values())) > 1:
            raise InputError(
                f"its {' and its '.join(starts)} are different games; keep only the field that is meant"
            )
        return starts.popitem()[1]

    def dealt(self, name: str) -> Game:
        if ours := DEAL_NAME.fullmatch(name.removesuffix(".0")):  # A spreadsheet may write 617 so.
            return numbered_game(int(ours[1]), self.rules, self.layout)
        if not is_deal_name(name):
            raise InputError(f"{quoted(name)} is not a deal number")
        return numbered_game(name, self.rules, self.layout)

    def rows_of(self, games: Iterable[Given | tuple[str, Given]] | Mapping[str, Given]) -> Iterator[Row]:
        """A game that is given no id goes by its number, or else by its position line."""
        for line, given in enumerate(games.items() if isinstance(games, Mapping) else games, 1):
            name, game = given if isinstance(given, tuple) else (None, given)
            if isinstance(game, Game | AnyPosition):
                try:
                    found = game_of(game, self.rules)
                except InputError as error:
                    raise self.blame(line, str(name or ""), error) from None
                position, deal = str(found.start), ""
            else:
                position, deal = "", game if isinstance(game, str) else str(game.__index__())
            yield line, position or deal if name is None else str(name), "", position, deal


def require_id(name: str) -> None:
    if not name:
        raise InputError("it has no id")
    if len(name) > LONGEST_ID or NO_ID.search(name):
        raise InputError(
            f"an id is UTF-8 text of at most {LONGEST_ID} characters, with no tab or other control"
        )
