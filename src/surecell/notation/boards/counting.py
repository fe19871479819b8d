"""Counting a board's cards: which are home, which it lacks, and which it has too often."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from surecell.base.text import quoted
from surecell.game.play import AnyRules
from surecell.game.settings import widened
from surecell.notation.boards.diagram import Diagram, first_stray
from surecell.notation.cards import card_named
from surecell.spec.patience import HOLES, Foundations
from surecell.spec.patience_settings import AS_DEALT, pack_of, suit_of_foundation
from surecell.spec.rules import ACE, DECK, SUITS, Card

MOST_FAULTS = 8  # Of each kind that a message lists. More repeated cards are a second deck, not slips.
Run = tuple[Card, ...]


class Count(NamedTuple):
    base: int
    home: list[Run]
    """The cards of each foundation, the lowest first; or those of the hole."""
    places: dict[Card, list[str]]
    """Where the board shows each card, or the foundation's top that covers it."""
    lacking: Counter[Card]
    """The cards that it does not show, and that are not taken to be home."""
    fault: str | None = None


@cache
def pack_counts(rules: AnyRules) -> Counter[Card]:
    return Counter(pack_of(widened(rules)))


@cache
def ladder(suit: int, base: int, ranks: int) -> Run:
    """A whole foundation."""
    return tuple(Card((base + step - 1) % ranks + 1, suit) for step in range(ranks))


def tops_among(listed: list[Card], base: int, ranks: int, is_single: bool) -> list[Card]:
    """Solvitaire lists every card that is home, and people the top ones."""
    counts, tops = Counter(listed), [card for card in listed if card.rank > ranks]
    heights = [[counts[card] for card in ladder(suit, base, ranks)] for suit in SUITS]
    is_whole = all(each == sorted(each, reverse=True) for each in heights)
    for suit, each in zip(SUITS, heights, strict=True):
        covering = [*each[1:], 0] if is_whole else [0] * ranks
        found = zip(ladder(suit, base, ranks), each, covering, strict=True)
        own = [card for card, count, covered in found for _ in range(count - covered)]
        tops += own[-1:] if is_single and not is_whole else own
    return tops


def count_from(base: int, diagram: Diagram, rules: AnyRules) -> Count:
    """Unless the foundations are given, they hold the lowest cards of each suit that are not shown."""
    wide, pack, fault = widened(rules), pack_counts(rules), None
    places = {card: list(at) for card, at in diagram.places.items()}
    suits = [suit_of_foundation(wide.suits, number) for number in range(len(SUITS) * wide.decks)]
    home: list[Run] = [()] * len(suits)
    listed = tops_among(diagram.listed_home, base, wide.ranks, len(suits) == wide.suits)
    for number, height in enumerate(diagram.heights):
        listed += ladder(suit_of_foundation(wide.suits, number), base, max(height, wide.ranks))[:height][-1:]
    for top, place in [*diagram.tops, *((card, "foundations") for card in listed)]:
        whole = ladder(top.suit, base, wide.ranks)
        run = whole[: whole.index(top) + 1] if top in pack else (top,)
        if free := [number for number, suit in enumerate(suits) if suit == top.suit and not home[number]]:
            home[free[0]] = run
        elif top in pack:
            fault = f"{place}: the foundation of {top} is given {'twice' if pack[top] == 1 else 'too often'}"
        for card in run:
            places.setdefault(card, []).insert(0, place)
    lacking = pack - Counter({card: len(at) for card, at in places.items()})
    if wide.foundations in HOLES:  # The order of the cards under its top makes no difference.
        under = () if diagram.unseen or diagram.hole[1:] else tuple(lacking.elements())
        return Count(base, [(*under, *diagram.hole)], places, lacking - Counter(under), fault)
    for number, suit in enumerate(() if diagram.has_home or diagram.unseen else suits):
        whole = ladder(suit, base, wide.ranks)
        height = next((height for height, card in enumerate(whole) if not lacking[card]), len(whole))
        home[number] = (
            () if wide.foundations == Foundations.WHOLE_SUITS and whole[height:] else whole[:height]
        )
        lacking -= Counter(home[number])
    return Count(base, home, places, lacking, fault)


def count_of(diagram: Diagram, rules: AnyRules) -> Count:
    """Where the deal picks the base rank, and the board does not state it, by the one that its cards fit."""
    wide = widened(rules)
    if wide.base != AS_DEALT:
        return count_from(int(wide.base), diagram, rules)
    if "base" in diagram.stated or diagram.is_position_line:
        return count_from(diagram.stated.get("base", ACE), diagram, rules)

    def slips(count: Count) -> int:
        extra = sum(max(0, len(at) - pack_counts(rules)[card]) for card, at in count.places.items())
        return extra + abs(count.lacking.total() - diagram.unseen)

    counts = [count_from(base, diagram, rules) for base in range(ACE, wide.ranks + 1)]
    fitting = {count.base: count for count in counts if not slips(count)}
    if diagram.listed_home and diagram.listed_home[0].rank in fitting:
        return fitting[diagram.listed_home[0].rank]
    doubt = "the board does not show with which rank the foundations begin; add a line such as 'Base: 7'"
    return counts[0]._replace(fault=doubt) if len(fitting) > 1 else min(counts, key=slips)


def foundations_of(diagram: Diagram, rules: AnyRules) -> tuple[int, ...]:
    """As a position counts them."""
    if widened(rules).foundations in HOLES:
        return (0,) * len(SUITS) * widened(rules).decks
    return tuple(map(len, count_of(diagram, rules).home))


def decks_shown(diagram: Diagram, rules: AnyRules) -> int:
    """How many its cards come from, a few slips aside."""
    places = count_of(diagram, rules).places
    repeated = sum(len(at) > 1 for at in places.values())
    return 1 + (max(repeated, len(places) + diagram.unseen - len(DECK) * 5 // 4) > MOST_FAULTS)


def deck_fault(diagram: Diagram, rules: AnyRules) -> str | None:
    """The cards that are there too often or too seldom, and the word that may be to blame."""
    count, pack = count_of(diagram, rules), pack_counts(rules)
    if count.fault and diagram.has_cards:
        return count.fault
    unshown = [card for card in pack if len(count.places.get(card, ())) < pack[card]]
    # A card that a skipped line names may lie anywhere, so it is not taken to be home.
    suspects = [each for each in diagram.skipped if not set(map(card_named, each[1])).isdisjoint(unshown)]
    if not count.places and not diagram.skipped:
        return "line 1: there is nothing to read, and no cards"
    if diagram.unread and not suspects:
        return diagram.unread
    if suspects or not count.places:
        place, words = (suspects or [most_like_cards(diagram)])[0]
        return f"{place}: {quoted(first_stray(words))} is not a card"
    faults = [
        f"{card} {'twice' if len(at) == 2 else f'{len(at)} times'} ({' and '.join(at[: pack[card] + 1])})"
        if pack[card]
        else f"{card} is not in this game ({at[0]})"
        for card, at in count.places.items()
        if len(at) > pack[card]
    ]
    missing = [f"{card} missing" for card in unshown if (count.lacking or faults) and not diagram.unseen]
    for listed, kind in ((faults, "repeated"), (missing, "missing")):
        if len(listed) > MOST_FAULTS:
            listed[MOST_FAULTS:] = [f"{len(listed) - MOST_FAULTS} more {kind}"]
    if diagram.unseen and not faults and diagram.unseen != count.lacking.total():
        home = "every card of the hole" if diagram.hole else "the foundations"
        missing.append(
            f"the board has {diagram.unseen} unseen cards, but {count.lacking.total()} are not shown;"
            f" write ?? for each, the stock's too, and give {home}"
        )
    elif count.lacking and diagram.skipped and not diagram.unseen:
        place, words = most_like_cards(diagram)
        missing.append(f"and {place} was skipped, as {quoted(first_stray(words))} is not a card")
    return ", ".join(faults + missing) or None


def most_like_cards(diagram: Diagram) -> tuple[str, list[str]]:
    """The skipped line with the most short words."""
    return max(diagram.skipped, key=lambda each: sum(len(word) <= 3 for word in each[1]))
