"""The solver's safe moves and its bound are the spec's, and its bounded search agrees with brute force."""

from collections import Counter
from random import Random

import pytest

from support.endgames import LIMITED, SETTINGS, distances, endgames
from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Words, array_of, zeros
from surecell.solver.freecell.complete.bounded import BoundedSearch
from surecell.solver.freecell.complete.tree import winning_line
from surecell.solver.freecell.positions import bound
from surecell.solver.freecell.positions.board import (
    CARDS,
    anchor_of,
    blindable,
    position_of,
    set_up,
    spec_card,
)
from surecell.solver.freecell.positions.moves import MOST_MOVES, list_moves, play
from surecell.solver.freecell.positions.safe import list_forced_moves
from surecell.solver.stored import Ending
from surecell.spec import shortest
from surecell.spec.blind import ALL_CLASSES, as_moved
from surecell.spec.deals import deal
from surecell.spec.rules import DECK, Position, Rules, canonical
from surecell.spec.safe import choices, safe_successors


def after_each(lister, game, board):
    moves, boards = zeros(Words, MOST_MOVES), []
    for move in moves[: lister(game, board, moves)]:
        boards.append(array_of(Words, board))
        play(game, boards[-1], move)
    return boards


def wander(game, board, steps, chance):
    for _ in range(steps):
        yield board
        board = chance.choice(after_each(list_moves, game, board) or [board])


def as_seen(game, board):
    """The board in the spec's terms, with no suits on the built cards if the game is blind."""
    position, built = position_of(game, board), 0
    for word in board[: game.places]:
        built |= word & game.blind
    suitless = {spec_card(card) for card in range(52) if (built >> card) & 1}

    def shown(cards):
        return tuple(as_moved(ALL_CLASSES, card) if card in suitless else card for card in cards)

    return Position(position.home, shown(position.cells), tuple(map(shown, position.columns)))


def test_the_forced_moves_are_one_of_the_specs_choices():
    chance, met = Random(1), Counter()
    twins = Position.parse("10 13 13 10 ; ; KC QS JS ; KS QC JC", 0)
    for setting in SETTINGS:
        for number, each in enumerate([*(start for _, start in endgames(setting, 2, 9)), twins, twins]):
            rules = Rules(len(each.columns), 3, *setting)
            start = Position(each.home, (None,) * 3, each.columns)
            game, first = set_up(rules, start, blindable(rules, start) if number else 0)
            blind = ALL_CLASSES if game.blind else frozenset()
            for board in wander(game, first, 8, chance):
                position = as_seen(game, board)
                made = {canonical(as_seen(game, each)) for each in after_each(list_forced_moves, game, board)}
                assert made in choices(rules, blind, position, forced=True), str(position)
                met[len(made) if safe_successors(rules, position) else "none safe"] += 1
    assert min(met[1], met[2], met["none safe"]) >= 5


@pytest.mark.parametrize("deals", [3, pytest.param(20, marks=pytest.mark.slow)])
def test_the_bound_is_the_specs(deals):
    chance, met = Random(deals), Counter()
    for number in range(1, deals + 1):
        for build in ("alternate-colour", "rank", "suit"):
            rules = Rules(chance.choice([8, 13, 18]), chance.choice([4, 8]), build)
            game, first = set_up(rules, deal(number, rules))
            waits = bound.waits_of(game)
            for board in list(wander(game, first, 60, chance))[::4]:
                position = position_of(game, board)
                pairs, needed = shortest.waiting_pairs(position), shortest.moves_needed(position)
                tally, moves = bound.tally_of(game, waits, board), zeros(Words, MOST_MOVES)
                assert tally.needed == needed, str(position)
                assert tally.paired == sum(1 << DECK.index(card) for pair in pairs for card in pair)
                list_moves(game, board, moves)
                for move, after in zip(moves, after_each(list_moves, game, board), strict=False):
                    least, most = bound.needed_after(game, waits, board, tally, move)
                    assert needed - 1 <= least <= bound.tally_of(game, waits, after).needed <= most, str(
                        position
                    )
                built = sum(word & CARDS for word in board[: game.columns] if anchor_of(word))
                moved = {spec_card(card) for card in range(52) if (built >> card) & 1}
                met.update(len(moved.intersection(pair)) for pair in pairs)
    assert min(met[0], met[1], met[2]) > 0  # Pairs of dealt cards, of built ones, and of one of each.


@pytest.mark.parametrize("setting", LIMITED, ids="/".join)
def test_a_search_closes_up_to_the_shortest_length_and_beyond_it_finds_a_shortest_win(setting):
    for rules, start in endgames(setting, 3, 6):
        length = distances(rules, start)[canonical(start)]
        assert BoundedSearch(rules, start, length or 50, Watcher(None)).run() == Ending.CLOSED
        for spare in (1, 9) if length else ():
            search = BoundedSearch(rules, start, length + spare, Watcher(None))
            assert search.run() == Ending.WON
            assert len(winning_line(search).moves) == length
