"""A patience as the closure check wants it: every move of a position, and the order to compare them in."""

from typing import NamedTuple

from surecell.checker.core import tableau
from surecell.checker.core.cards import BLACK, EMPTY, FACE_DOWN, KING, Ints, rank_of, top, under
from surecell.checker.core.closure import NO_MORE, Functions, copy, loops_over
from surecell.checker.core.tableau import ANY_CARD, BY_SUIT, LEGAL
from surecell.checker.patience import rules as game
from surecell.checker.patience.rules import Rules, extra, first_foundation, first_reserve, stock, waste, width


def code_of(source: int, target: int, count: int) -> int:
    return source + 64 * target + 4096 * count


def move_of(code: int) -> tuple[int, int, int]:
    return code & 63, (code >> 6) & 63, code >> 12


def is_soundly_blind(rules: Rules) -> bool:
    """No class may be blind where a rule reads the suit of a card that is not going home alone."""
    return rules.tableau.blind == 0 or not (
        rules.tableau.build == BY_SUIT
        or rules.tableau.sequence_move == game.ONE_SUIT
        or rules.foundations == game.WHOLE_SUITS
    )


def order_matters(rules: Rules, position: Ints) -> bool:
    """It matters which column is which while the stock has cards to deal to them."""
    return rules.stock == game.DEALT and position[stock(rules)] != EMPTY


def put_in_order(rules: Rules, position: Ints) -> None:
    if not order_matters(rules, position):
        tableau.sort_between(position, 0, rules.tableau.columns)
    tableau.sort_between(position, rules.tableau.columns, first_foundation(rules))


def only_reorders(rules: Rules, piles: Ints, position: Ints, source: int, target: int, count: int) -> bool:
    """Cell to cell, or a whole column to an empty one while their order does not matter: not moves here."""
    if source >= first_foundation(rules) or (
        source < rules.tableau.columns and order_matters(rules, position)
    ):
        return False
    return tableau.only_reorders(rules.tableau, piles, position, source, target, count)


def ranks_taken(rules: Rules, piles: Ints, position: Ints, first: int, last: int) -> int:
    """Bit r is clear only if none of the places `first` up to `last` takes any card of rank r."""
    ranks = 0
    for place in range(first, last):
        if (
            place < rules.tableau.columns
            and position[place] == EMPTY
            and rules.tableau.empty_column != ANY_CARD
        ):
            ranks |= 1 << rules.ranks
        elif place >= first_foundation(rules) and game.has_hole(rules):
            ranks |= (2 << KING) - 1
        else:
            ranks |= tableau.ranks_taken(rules.tableau, piles, position, place, place + 1)
    return ranks


def add_plays(
    rules: Rules, piles: Ints, position: Ints, first: int, last: int, moves: Ints, found: int
) -> int:
    """Add the moves to places `first` up to `last` to the `found` in `moves`. Returns how many that makes."""
    ranks = ranks_taken(rules, piles, position, first, last)
    for source in range(extra(rules)):
        if game.rule_against_taking(rules, piles, position, source, 1) != LEGAL:
            continue
        card, pile, count = game.card_at(rules, piles, position, source, 1), position[source], 1
        while True:
            if (ranks >> rank_of(card)) & 1:
                for target in range(first, last):
                    if (
                        game.rule_against_putting(rules, piles, position, source, card, count, target)
                        == LEGAL
                        and not game.is_same_place(rules, source, target)
                        and not only_reorders(rules, piles, position, source, target, count)
                    ):
                        moves[found] = code_of(source, target, count)
                        found += 1
            if max(source, first) >= rules.tableau.columns or not run_goes_on(rules, piles, pile):
                break
            pile, count = under(piles, pile), count + 1
            card = top(piles, pile)
    return found


def run_goes_on(rules: Rules, piles: Ints, pile: int) -> bool:
    """May the card under a pile's top one move with it?"""
    rest = under(piles, pile)
    if rest == EMPTY or top(piles, rest) >= FACE_DOWN:
        return False
    return game.rule_against_run(rules, piles, pile, 2) == LEGAL


def list_moves(rules: Rules, piles: Ints, position: Ints, moves: Ints) -> int:
    """Write the code of each legal move to `moves`. Returns how many there are."""
    columns, home, turned, found = rules.tableau.columns, first_foundation(rules), stock(rules), 0
    if rules.tableau.build != game.NO_BUILDING:
        found = add_plays(rules, piles, position, 0, columns, moves, found)
    found = add_plays(rules, piles, position, columns, first_reserve(rules), moves, found)
    turns = (turned, waste(rules)), (waste(rules), turned), (turned, extra(rules)), (turned, home)
    for source, target in turns:
        if game.rule_against_turning(rules, position, source, target, 1) == LEGAL:
            moves[found] = code_of(source, target, 1)
            found += 1
    if rules.foundations == game.WHOLE_SUITS:
        for source in range(rules.tableau.columns):
            for target in range(home, first_reserve(rules)):
                if game.broken_rule(rules, piles, position, source, target, rules.ranks) == LEGAL:
                    moves[found] = code_of(source, target, rules.ranks)
                    found += 1
    return found


def most_moves(rules: Rules) -> int:
    """Each card may lead a move to each place, in a position that has no more cards than the game."""
    return game.all_cards(rules) * width(rules)


class Settings(NamedTuple):
    rules: Rules
    piles: Ints


def list_needed(settings: Settings, position: Ints, choice: int, moves: Ints) -> int:
    return list_moves(settings.rules, settings.piles, position, moves) if choice == 0 else NO_MORE


def is_legal(settings: Settings, position: Ints, move: int, _: Ints) -> bool:
    source, target, count = move_of(move)
    return game.broken_rule(settings.rules, settings.piles, position, source, target, count) == LEGAL


def play_code(settings: Settings, position: Ints, move: int, after: Ints) -> None:
    source, target, count = move_of(move)
    copy(width(settings.rules), position, 0, after, 0)
    game.play(settings.rules, settings.piles, after, source, target, count)


def canonical(settings: Settings, position: Ints, _: Ints) -> Ints:
    """No rule reads more of a hole than its top rank, so a member keeps no more."""
    rules, piles = settings
    put_in_order(rules, position)
    if game.has_hole(rules):
        position[extra(rules)] = 8 * rank_of(top(piles, position[extra(rules)])) + BLACK
    return position


def has_won(settings: Settings, position: Ints) -> bool:
    return game.is_won(settings.rules, position)


FUNCTIONS = Functions(list_needed, is_legal, play_code, canonical, has_won)
LOOPS = loops_over(FUNCTIONS)
