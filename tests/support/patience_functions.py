"""Move functions for the patiences: sound ones, and ones with the faults that people write.

Run as a program, with a game's name and a function's, it answers position lines.
"""

import sys
from dataclasses import replace

from support.patiences import FAMILY
from surecell.spec.patience import (
    DEAL,
    DRAW,
    REDEAL,
    WASTE,
    PatiencePosition,
    apply_move,
    basic_moves,
    broken_rule,
    cards_at,
    legal_moves,
    put,
    taken,
)
from surecell.spec.rules import HOME, Move, Place


def plain(rules, position):
    return [apply_move(rules, position, move) for move in basic_moves(rules, position)]


def playing(wrongly):
    """`wrongly(position, move, after)` is what the function makes of each move; None leaves it out."""

    def successors(rules, position):
        moves = basic_moves(rules, position)
        return list(
            filter(None, (wrongly(position, move, apply_move(rules, position, move)) for move in moves))
        )

    return successors


def without(is_left_out):
    return playing(lambda position, move, after: None if is_left_out(position, move) else after)


def under(**settings):
    return lambda rules, position: plain(replace(rules, **settings), position)


def draws_reversed(position, move, after):
    return replace(after, waste=position.waste + position.stock[:3][::-1]) if move == DRAW else after


def redeals_reversed(position, move, after):
    return replace(after, stock=after.stock[::-1]) if move == REDEAL else after


def turns_nothing_up(position, move, after):
    return replace(after, hidden=position.hidden)


def turns_two_up(position, move, after):
    return replace(
        after, hidden=[max(0, 2 * new - old) for old, new in zip(position.hidden, after.hidden, strict=True)]
    )


def skips_empty_columns(position, move, after):
    if move != DEAL:
        return after
    stock = list(position.stock)
    columns = [(*column, stock.pop(0)) if column and stock else column for column in position.columns]
    return replace(position, columns=columns, stock=stock)


def sorts_columns(position, move, after):
    columns, hidden = zip(*sorted(zip(after.columns, after.hidden, strict=True)), strict=True)
    return replace(after, columns=columns, hidden=hidden)


def is_to_a_later_empty_column(position, move):
    number = move.target.number
    return move.target.kind == "column" and not position.columns[number] and () in position.columns[:number]


def is_to_the_second_foundation(position, move):
    if move.target != HOME:
        return False
    card = cards_at(position, move.source)[-1]
    return position.home[card.suit] != card.rank - 1


def redeals_early(rules, position):
    return [*plain(rules, position), replace(position, stock=position.stock + position.waste, waste=())]


def plays_face_down_cards(rules, position):
    for move in basic_moves(rules, replace(position, hidden=())):
        if move.source.kind == move.target.kind == "column":
            cards = position.columns[move.source.number][-move.count :]
            yield put(taken(position, move.source, move.count), move.target, cards)


def forces_home(rules, position):
    moves = list(basic_moves(rules, position))
    return [move for move in moves if move.target == HOME][:1] or moves


def draws_and_plays(rules, position):
    """Any number of draws and then a move from the waste, as one move."""
    turns = []
    for _ in range(30):
        moves = list(legal_moves(rules, position))
        yield from ([*turns, move] for move in moves if move.source == WASTE or not turns)
        if DRAW not in moves:
            return
        turns, position = [*turns, DRAW], apply_move(rules, position, DRAW)


def autoplays(rules, position):
    for after in plain(rules, position):
        to_home = (Move(Place("column", number), HOME) for number in range(rules.columns))
        moves = [move for move in to_home if broken_rule(rules, after, move) is None]
        yield apply_move(rules, after, moves[0]) if moves else after


THREES = "klondike_by_threes"
# By name: the game, the claim, the fault, words of its reason, and the function.
FAULTY = {
    "a draw of three reversed": (THREES, "exact", "illegal", "a draw turns", playing(draws_reversed)),
    "a draw reversed, under legal": (THREES, "legal", "illegal", "a draw turns", playing(draws_reversed)),
    "a draw of one for three": (THREES, "exact", "illegal", "a draw turns", under(stock="draw-1")),
    "a draw of three for one": ("klondike", "exact", "compound", "several moves", under(stock="draw-3")),
    "no short draw": (
        *(THREES, "exact", "missing", "a draw turns"),
        without(lambda position, move: move == DRAW and len(position.stock) < 3),
    ),
    "a redeal reversed": (
        "klondike",
        "exact",
        "illegal",
        "turned over as it lies",
        playing(redeals_reversed),
    ),
    "no redeal": ("klondike", "exact", "missing", "turned over", without(lambda _, move: move == REDEAL)),
    "a redeal too early": (THREES, "legal", "illegal", "only when the stock is empty", redeals_early),
    "no card turned up": ("klondike", "legal", "impossible", "turns face up", playing(turns_nothing_up)),
    "two cards turned up": ("yukon", "exact", "illegal", "no other card turns", playing(turns_two_up)),
    "face-down cards moved": ("yukon", "legal", "illegal", "face-up cards", plays_face_down_cards),
    "only runs in Yukon": ("yukon", "exact", "missing", "any face-up", under(sequence_move="unlimited")),
    "no worry-back": ("klondike", "exact", "missing", "may come back", under(foundations="stay")),
    "no worry-back in FreeCell": (
        "worry_back",
        "exact",
        "missing",
        "may come back",
        under(foundations="stay"),
    ),
    "worry-back unasked": ("two_decks", "legal", "illegal", "never leave", under(foundations="worry-back")),
    "any card fills a column": ("klondike", "legal", "illegal", "may not fill", under(empty_column="any")),
    "a deal skips empty columns": ("gypsy", "exact", "illegal", "empty or not", playing(skips_empty_columns)),
    "columns sorted": ("gypsy", "exact", "illegal", "which column is which", playing(sorts_columns)),
    "one empty column for all": (
        *("gypsy", "exact", "missing", "which column is which"),
        without(is_to_a_later_empty_column),
    ),
    "one foundation a suit": (
        *("two_decks", "exact", "missing", "next on its foundation"),
        without(is_to_the_second_foundation),
    ),
    "a mixed run": ("simple_simon", "legal", "illegal", "not of one suit", under(sequence_move="unlimited")),
    "single cards home": ("simple_simon", "exact", "impossible", "whole suit", under(foundations="stay")),
    "no suit home": (
        "simple_simon",
        "exact",
        "missing",
        "whole suit",
        without(lambda _, m: m.target == HOME),
    ),
    "runs past the limit": (
        "die_schlange",
        "legal",
        "illegal",
        "over the limit",
        under(sequence_move="unlimited"),
    ),
    "every move home forced": ("klondike", "keeps-wins", "loses-win", "", forces_home),
}

SOUND = {
    "draws and a move as one": (THREES, "legal", draws_and_plays),
    "autoplay": ("gypsy", "legal", autoplays),
    "columns sorted where no stock deals": ("klondike", "exact", playing(sorts_columns)),
    "no worry-back": ("yukon", "legal", under(foundations="stay")),
}


def main(game, name):
    rules, function = FAMILY[game], FAULTY[name][-1] if name in FAULTY else plain
    for line in sys.stdin:
        print(*function(rules, PatiencePosition.parse(line, rules.cells)), sep=" | ", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
