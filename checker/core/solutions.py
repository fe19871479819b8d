"""A solution holds if each of its moves is legal, and the last position is won."""

import re
from typing import NamedTuple

from surecell.checker.core import wording
from surecell.checker.core.card_game import CardGame
from surecell.checker.core.cards import FACE_DOWN
from surecell.checker.core.forms import DEFAULTS, FORMS, Header
from surecell.checker.core.reading import Lines, RejectedError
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


def under_other_rules(header: Header, asked: dict[str, str]) -> Header:
    """The header that a solution would have with these settings in place of its own."""
    if all(value in FORMS[header.form].settings.get(name, ()) for name, value in asked.items()):
        return header._replace(settings=header.settings | asked)
    return header._replace(form="surecell patience-solution", settings=DEFAULTS | header.settings | asked)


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


def require_win(game: CardGame, moves: list[Move]) -> int:
    """Replay the moves. Returns how many there are."""
    position, places = game.start[:], wording.place_names(game)
    for number, move in enumerate(moves, 1):
        source, target = (places.index(name) if name in places else -1 for name in (move.source, move.target))
        if move.source == "home":
            source = game.home_of(position, move.cards, are_home=True)
        if move.target == "home":
            target = game.home_of(position, move.cards, are_home=False)
        count = len(move.cards) or 1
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
