"""A solution holds if each of its moves is legal, and the last position is won."""

import io
import re
from functools import partial
from typing import NamedTuple

from surecell.checker.core import wording
from surecell.checker.core.card_game import CardGame, Question, game_of
from surecell.checker.core.cards import FACE_DOWN, Ints, suit_of
from surecell.checker.core.certificates import PLAIN
from surecell.checker.core.forms import DEFAULTS, FORMS
from surecell.checker.core.reading import Lines, RejectedError, UnreadableError
from surecell.checker.core.tableau import LEGAL, NO_SUCH_PLACE, OFF_FOUNDATION

PLACE = "(home|waste|(?:column|cell|reserve) -?[0-9]{1,9})"
MOVE = re.compile(rf"([0-9]{{1,9}})\. (?:(draw|redeal|deal|turn)|((?:\S+ )+?)from {PLACE} to {PLACE})")


class Move(NamedTuple):
    number: int
    cards: list[int]  # A turn of the stock has none.
    source: str
    target: str

    def __str__(self) -> str:
        return wording.move_words(self.cards, self.source, self.target)


def under_other_rules(stated: CardGame, asked: dict[str, str], question: Question) -> CardGame | None:
    """A win under the rules asked about is one, whatever its header says. None if the start does not fit.

    It is still a true start, since a position line says which cards its game has.
    """
    header = stated.header
    if not all(value in FORMS[header.form].settings.get(name, ()) for name, value in asked.items()):
        header = header._replace(form="surecell patience-solution", settings=DEFAULTS | header.settings)
    try:
        game = game_of(Lines(io.BytesIO()), header._replace(settings=header.settings | asked), PLAIN)
        game.require_start(question)
    except (RejectedError, UnreadableError):
        return None
    return game


def read_moves(lines: Lines, has_stock: bool, most: int) -> list[Move]:
    """`has_stock` says whether the file's form has the words for a stock and a waste."""
    moves: list[Move] = []
    while line := lines.next():
        match = MOVE.fullmatch(" ".join(line.split()))
        if not match or (not has_stock and (match[2] or "waste" in match.groups())):
            example = "waste to column 1' or '8. draw" if has_stock else "column 3 to cell 1"
            raise lines.unexpected(f"a move such as '7. TH from {example}'", line)
        if len(moves) == most:
            raise lines.error(f"a solution has at most {most:,} moves")
        number, turn, names, source, target = match.groups("")
        cards = [lines.card(name) for name in names.split()]
        moves.append(Move(int(number), cards, *wording.TURNS.get(turn, (source, target))))
    return moves


def numbered(game: CardGame, row: Ints, places: list[str], move: Move) -> tuple[int, int, int]:
    """As the rules take a move. `home` is the foundation that shows its card, or the one that takes it."""
    source, target = (places.index(name) if name in places else -1 for name in (move.source, move.target))
    homes, count = [place for place, name in enumerate(places) if name == "home"], len(move.cards) or 1
    if move.source == "home":  # Cards come back only where there are four suits.
        own = homes[suit_of(move.cards[-1]) % 4 :: 4]
        source = next((home for home in own if game.cards_at(row, home)[-1:] == move.cards[-1:]), own[-1])
    if move.target == "home":
        rule = partial(game.rulebook.broken_rule, *game.settings, row, source)
        target = next((home for home in homes if rule(home, count) == LEGAL), target)
    return source, target, count


def require_win(game: CardGame, moves: list[Move]) -> int:
    """Replay the moves. Returns how many there are."""
    position, places = game.start[:], wording.place_names(game)
    for number, move in enumerate(moves, 1):
        source, target, count = numbered(game, position, places, move)
        rule = game.rulebook.broken_rule(*game.settings, position, source, target, count)
        reason = None if rule == LEGAL else wording.rule_words(game, rule)
        if move.number != number:
            reason = f"it is numbered {move.number}"
        elif move.cards and rule not in (NO_SUCH_PLACE, OFF_FOUNDATION):
            held = game.cards_at(position, source)[-count:]
            if held != move.cards and not (reason and held and held[0] >= FACE_DOWN):
                reason = (
                    f"{move.source} ends in {wording.names_of(held)}" if held else f"{move.source} is empty"
                )
        if reason is not None:
            raise RejectedError(f"move {number} ({move}): {reason}", number, reason)
        game.allocate(1)
        game.rulebook.play(*game.settings, position, source, target, count)
    if not game.functions.is_won(game.settings, position):
        away = sum(len(game.cards_at(position, n)) for n in range(len(position)) if places[n] != "home")
        home = f"{len(game.pack) - away} of {len(game.pack)}"
        raise RejectedError(f"the game is unfinished: after {len(moves)} moves, {home} cards are home")
    return len(moves)
