"""Reasons from a closed set of positions.

Until a card first moves, it and all beneath it lie as at the start and have their suits. So whatever the
order of the columns, the pile that it tops is one that the start tells. Its first move is then a member's,
and takes it off that pile. A twin on a like pile may pass for it, which only makes us claim less.

A set that forces safe moves lacks some positions, but shows as much. Any line can be replayed without a safe
card: it then moves every other card that it moved, and ends with no fewer home.
"""

from collections import Counter
from collections.abc import Callable
from itertools import chain, takewhile
from typing import Any

from surecell.checker.core.card_game import CardGame
from surecell.checker.core.cards import (
    EMPTY,
    FACE_DOWN,
    PILE_COUNT,
    Ints,
    cards_in,
    pile_of,
    under,
    without,
    zeros,
)
from surecell.checker.core.certificates import MEMBERS_AT_ONCE, spans_of
from surecell.checker.core.closure import NO_MORE, Members, Scratch, Span
from surecell.checker.core.tableau import LIMITED, first_foundation
from surecell.checker.freecell import moves as freecell
from surecell.checker.patience import moves as patience
from surecell.checker.patience.rules import all_cards, extra, has_hole, is_foundation
from surecell.checker.reasons import Reasons

# A first member and the one after the last; the number of columns; the first foundation; whether cards only
# move singly; and for each pile, whether the start tells it and no move yet has taken its top card off it.
Batch = tuple[int, int, int, int, bool, Ints]


def height(piles: Ints, pile: int) -> int:
    cards = 0
    while pile != EMPTY:
        pile, cards = under(piles, pile), cards + 1
    return cards


def home_in_freecell(settings: freecell.Settings, row: Ints) -> int:
    home = first_foundation(settings.rules)
    return row[home] + row[home + 1] + row[home + 2] + row[home + 3]


def home_in_patience(settings: patience.Settings, row: Ints) -> int:
    """A member does not keep the cards of a hole: they are all that are nowhere else."""
    rules, home, elsewhere = settings.rules, 0, 0
    for place in range(extra(rules)):
        if is_foundation(rules, place):
            home += row[place]
        elif has_hole(rules):
            elsewhere += height(settings.piles, row[place])
    return all_cards(rules) - elsewhere if has_hole(rules) else home


def marker_of(family: Any, cards_home: Callable[[Any, Ints], int]) -> Callable[..., int]:
    list_moves, is_legal, load = family.list_needed, family.is_legal, family.FUNCTIONS.packing.load
    code_of, move_of = family.code_of, family.move_of

    def mark_reorderings(settings: Any, row: Ints, moves: Ints, first: int, last: int, kept: Ints) -> None:
        """A closed set need not heed a whole pile's move to an empty place, but its cards do move."""
        for target in range(first, last):
            if row[target] == EMPTY:
                for source in range(first, last):
                    count = height(settings.piles, row[source])
                    if is_legal(settings, row, code_of(source, target, count), moves):
                        kept[without(settings.piles, row[source], count - 1)] = 0
                return  # One empty place takes what another does.

    def mark_moves(settings: Any, members: Members, scratch: Scratch, batch: Batch) -> int:
        """Clear the mark of each pile that a member's move takes from. Returns the most cards home."""
        (records, _), (row, _, _, _, moves, _), most = members, scratch, 0
        first, last, columns, home, singly, kept = batch
        for member in range(first, last):
            load(settings, records, member, row)
            most = max(most, cards_home(settings, row))
            on_top = 0
            for place in range(home):
                on_top += kept[row[place]]
            if singly and not on_top:  # Most members tell nothing new.
                continue
            choice, found = 0, list_moves(settings, row, 0, moves)
            while found != NO_MORE:
                for move in range(found):
                    source, _, count = move_of(moves[move])
                    if source < home:
                        kept[without(settings.piles, row[source], count - 1)] = 0
                choice, found = choice + 1, list_moves(settings, row, choice + 1, moves)
            mark_reorderings(settings, row, moves, 0, columns, kept)
            mark_reorderings(settings, row, moves, columns, home, kept)
        return most

    return mark_moves


MARK_FREECELL, MARK_PATIENCE = marker_of(freecell, home_in_freecell), marker_of(patience, home_in_patience)


def piles_topped(game: CardGame, place: int) -> list[int]:
    """For each card of a place in the start, the pile that it tops once it is face up."""
    cards = cards_in(game.piles, game.start[place])
    return [pile_of(game.piles, [*cards[:row], card % FACE_DOWN]) for row, card in enumerate(cards)]


def further_piles(game: CardGame) -> range:
    """The places of the reserve, then the stock and the waste. They gain no card from elsewhere."""
    first = first_foundation(game.tableau) + game.foundations
    return range(first, first + len(game.further_places[:-1]))  # The last of those stands for the columns.


def reasons_from(game: CardGame, records: Ints) -> Reasons:
    rules, total, most = game.tableau, len(records) // game.size, 0
    topped = [piles_topped(game, place) for place in range(first_foundation(rules))]
    kept, members, spans = (
        zeros(game.piles[PILE_COUNT]),
        Members(records, zeros(0)),
        spans_of(total, MEMBERS_AT_ONCE),
    )
    for pile in chain(*topped):
        kept[pile] = 1
    singly = rules.sequence_move == LIMITED and game.header.settings.get("foundations") != "whole-suits"
    mark_moves = game.engine.faster(MARK_FREECELL if game.functions is freecell.FUNCTIONS else MARK_PATIENCE)

    def mark_in(span: Span) -> Any:  # Calls may run at once, since they only ever clear a mark.
        batch = *span, rules.columns, first_foundation(rules), singly, kept
        return mark_moves(game.settings, members, game.new_scratch(), batch)

    for span, home in zip(spans, game.engine.each(mark_in, spans), strict=True):
        game.engine.progress("explaining", span[0], total)
        most = max(most, home)
    unmoved = [len(list(takewhile(kept.__getitem__, piles))) for piles in topped]
    for reserve in further_piles(game)[:-2]:
        unmoved.append(min(height(game.piles, pile) for pile in set(records[reserve :: game.size])))
    return Reasons(tuple(unmoved), most)


def never_shown(game: CardGame, records: Ints) -> set[int]:
    """The cards of which every member has all that the start has in its `further_piles`, with none on top."""
    first, last = further_piles(game).start, further_piles(game).stop
    kept = Counter(card for pile in game.start[first:last] for card in game.cards_in(pile))
    for piles in {tuple(records[at + first : at + last]) for at in range(0, len(records), game.size)}:
        *reserve, in_stock, waste = map(game.cards_in, piles)
        covered = Counter([*in_stock, *(card for cards in (*reserve, waste) for card in cards[:-1])])
        kept = Counter({card: copies for card, copies in kept.items() if covered[card] == copies})
    return set(kept)
