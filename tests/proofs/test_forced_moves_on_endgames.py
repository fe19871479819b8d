"""The solver's forced foundation moves lose no win in any small endgame, as the spec alone judges it."""

from functools import cache
from itertools import combinations_with_replacement, permutations, product

import pytest

from surecell.solver.freecell.positions import board
from surecell.solver.freecell.positions.moves import safe_cards
from surecell.spec import rules as spec
from surecell.spec.rules import DECK, HOME, Build, Card, EmptyColumn, Move, Position, Rules, SequenceMove


def foundations(most_out):
    """All that leave out up to so many cards, but for exchanging the two suits of a colour."""
    homes = product(range(13 - most_out, 14), repeat=4)
    return [(c, d, h, s) for c, d, h, s in homes if 52 - (c + d + h + s) <= most_out and c <= s and d <= h]


@cache
def endgames(home, columns, cells):
    """Every position with these foundations, in canonical order."""
    out, found = [card for card in DECK if card.rank > home[card.suit]], set()
    for order, in_cells in product(permutations(out), range(min(cells, len(out)) + 1)):
        held = (*order[:in_cells], *[None] * (cells - in_cells))
        for cuts in combinations_with_replacement(range(in_cells, len(out) + 1), columns - 1):
            piles = tuple(
                order[first:last] for first, last in zip((in_cells, *cuts), (*cuts, None), strict=True)
            )
            found.add(spec.canonical(Position(home, held, piles)))
    return found


def is_winnable(rules, start, known):
    """A search that notes in `known` what it learns. It tries first the positions with most cards home."""
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        if spec.is_won(position) or known.get(position):
            known[start] = True
            return True
        if position not in known:
            fresh = spec.successors(rules, position) - seen
            seen |= fresh
            waiting += sorted(fresh, key=lambda each: sum(each.home))
    known.update(dict.fromkeys(seen, False))
    return False


def lost_wins(rules, homes, forced=safe_cards):
    """The positions where a forced move loses a win, and how many forced moves lead to a win and a loss."""
    losing, known, tally = [], {}, {True: 0, False: 0}
    for home in homes:
        at_home = sum(1 << board.card_of(*card) for card in DECK if card.rank <= home[card.suit])
        word = forced(board.new_game(rules).build, at_home)
        cards = [(card,) for card in DECK if word >> board.card_of(*card) & 1]
        for position, place in product(endgames(home, rules.columns, rules.cells), spec.places(rules)[:-1]):
            if spec.cards_at(position, place)[-1:] in cards:
                after = spec.canonical(spec.apply_move(rules, position, Move(place, HOME)))
                wins = is_winnable(rules, after, known)
                tally[wins] += 1
                if not wins and is_winnable(rules, position, known):
                    losing.append(position)
    return losing, tally


def check(rules, homes):
    losing, tally = lost_wins(rules, homes)
    assert losing == []
    assert tally[True]
    assert tally[False] or rules.empty_column == EmptyColumn.ANY  # There so few cards may always be won.


EVERY_SETTING = pytest.mark.parametrize(
    "setting", list(product(Build, EmptyColumn, SequenceMove)), ids="/".join
)


@EVERY_SETTING
def test_up_to_four_cards_in_two_columns(setting):
    check(Rules(2, 0, *setting), foundations(4))


@pytest.mark.slow
@EVERY_SETTING
def test_up_to_five_cards_in_two_columns(setting):
    check(Rules(2, 0, *setting), foundations(5))


@pytest.mark.slow
@pytest.mark.parametrize("build", Build)
@pytest.mark.parametrize(("columns", "cells"), [(2, 1), (3, 0)])
def test_up_to_five_cards_with_more_room(build, columns, cells):
    check(Rules(columns, cells, build, EmptyColumn.KINGS), foundations(5))


@pytest.mark.slow
@pytest.mark.parametrize("build", Build)
@pytest.mark.parametrize("empty_column", EmptyColumn)
def test_six_cards_where_a_forced_king_could_still_carry_a_queen_and_a_jack(build, empty_column):
    home = (10, 11, 13, 12)
    at_home = sum(1 << board.card_of(*card) for card in DECK if card.rank <= home[card.suit])
    assert safe_cards(board.BY_COLOUR, at_home) >> board.card_of(*Card(13, spec.SPADES)) & 1
    check(Rules(2, 0, build, empty_column), [home])


@pytest.mark.parametrize("build", [Build.ALTERNATE_COLOUR, Build.RANK])
def test_sending_every_card_home_is_caught_losing_a_win(build):
    rules = Rules(2, 0, build, EmptyColumn.NONE)
    losing, _ = lost_wins(rules, foundations(4), forced=lambda _, home: board.awaited(home))
    assert losing
