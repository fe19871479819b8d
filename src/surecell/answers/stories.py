"""What a certificate shows, in a player's words. Each fact is the checker's, or is read off the start."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from surecell.answers.accepting import reasons_of
from surecell.answers.knots import Knots
from surecell.base.plurals import counted
from surecell.display.spots import Spot
from surecell.game.piles import Pile, piles_of
from surecell.game.play import as_patience
from surecell.game.settings import widened
from surecell.judging.checking import game_in, header_of
from surecell.judging.evidence import Certificate
from surecell.spec.patience import Foundations, height_of, pack_of
from surecell.spec.rules import ACE, UNSEEN, Card, Place, is_red
from surecell.spec.unseen import has_unseen

RANKS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
SUITS = "club", "diamond", "heart", "spade"


@dataclass(frozen=True, kw_only=True)
class Story:
    """What holds of all play from a lost start."""

    sentence: str
    cards: tuple[Card, ...]
    """Those that the sentence is about."""
    never_moved: tuple[Card, ...]
    """Cards that never leave their place, column by column. There may be more. No unseen card is listed."""
    never_turned: tuple[Card, ...]
    """Those of them that stay face down."""
    most_home: int
    """No line of play has more cards home at once."""
    spots: frozenset[Spot]
    """Where `cards` lie."""
    unmoved_spots: frozenset[Spot]
    """Where the cards lie that never move, unseen ones too."""


def story_of(certificate: Certificate, *, peeking: bool = True) -> Story:
    """Unless it is `peeking`, it names no card that is face down."""
    teller = Teller(certificate, peeking)
    sentence, spots = (
        teller.by_a_knot() or teller.by_a_buried_card() or teller.by_a_cover() or teller.by_a_count()
    )
    named = [spot for spot in teller.unmoved if teller.is_known(spot)]
    return Story(
        sentence=f"{sentence[0].upper()}{sentence[1:]}.",
        cards=tuple(map(teller.card, spots)),
        never_moved=tuple(map(teller.card, named)),
        never_turned=tuple(teller.card(spot) for spot in named if teller.is_never_turned(spot)),
        most_home=teller.most_home,
        spots=frozenset(spots),
        unmoved_spots=frozenset(teller.unmoved),
    )


def stated_piles(certificate: Certificate) -> dict[Place, Pile]:
    return piles_of(game_in(header_of(io.BytesIO(certificate.data))).start)


def depths_in(
    piles: dict[Place, Pile], stated: dict[Place, Pile], unmoved: Sequence[int]
) -> dict[Place, int]:
    """How many first cards of each pile never move. The file may state the piles in another order."""
    places = [place for kind in ("column", "cell", "reserve") for place in stated if place.kind == kind]
    depths = dict(zip(places, unmoved, strict=False))

    def depth_at(place: Place) -> int:
        alike = [
            each for each in depths if each.kind == place.kind and stands_for(stated[each], piles[place])
        ]
        return depths[place if place in alike else alike[0]]

    return {place: depth_at(place) for place in depths}


def stands_for(stated: Pile, pile: Pile) -> bool:
    is_as_high = (len(stated.cards), stated.face_down) == (len(pile.cards), pile.face_down)
    return is_as_high and all(
        own in (card, UNSEEN) for own, card in zip(stated.cards, pile.cards, strict=True)
    )


Told = tuple[str, Sequence[Spot]]


class Teller:
    """The ways to tell it, the most telling first. Each gives a sentence and its cards, if it applies."""

    def __init__(self, certificate: Certificate, peeking: bool) -> None:
        game, reasons = certificate.game, reasons_of(certificate)
        self.rules, self.start, self.peeking = widened(game.rules), as_patience(game.start), peeking
        self.piles, self.pack, self.most_home = piles_of(self.start), pack_of(self.rules), reasons.most_home
        self.depths = depths_in(self.piles, stated_piles(certificate), reasons.unmoved)
        self.unmoved = [Spot(place, row) for place, depth in self.depths.items() for row in range(depth)]

    def card(self, spot: Spot) -> Card:
        return self.piles[spot.place].cards[spot.row]

    def is_face_down(self, spot: Spot) -> bool:
        return spot.row < self.piles[spot.place].face_down

    def is_known(self, spot: Spot) -> bool:
        return self.card(spot) != UNSEEN and (self.peeking or not self.is_face_down(spot))

    def cover_of(self, spot: Spot) -> Spot:
        """The last card of its pile that never moves."""
        return Spot(spot.place, self.depths[spot.place] - 1)

    def is_never_turned(self, spot: Spot) -> bool:
        return self.is_face_down(spot) and spot != self.cover_of(spot)

    def name(self, spot: Spot) -> str:
        card = self.card(spot)
        if not self.is_known(spot):
            return f"a face-down card in {spot.place}"
        return f"the {RANKS[card.rank - 1]} of {SUITS[card.suit]}s" + f" in {spot.place}" * self.has_twins

    @property
    def has_twins(self) -> bool:
        return len(set(self.pack)) < len(self.pack)

    def by_a_knot(self) -> Told | None:
        known = {spot: self.card(spot) for spot in self.unmoved if self.is_known(spot)}
        knots = Knots(
            self.rules, self.start, {spot: known[spot] for spot in known if spot.place.kind == "column"}
        )
        if not (knot := knots.smallest()):
            return None
        cards, buried = [known[spot] for spot in knot], knots.beneath(knot)
        parents = [parent for card in cards for parent in knots.parents(card)]
        lower = [each for card in cards for each in knots.lower_among(card, buried)[:1]]
        if len(knot) > 1:
            why = "every card that they could be built on lies beneath them"
            earlier = "a lower" if self.start.base == ACE else "an earlier"
            why += f", and so does {earlier} card of each one's suit" * bool(lower)
        else:
            groups = [self.all_of(parents)] if parents else []
            groups += [self.one_before(card) for card in lower]
            verb = "lie" if len(parents) + len(lower) * self.pack.count(cards[0]) > 1 else "lies"
            why = f"{listed(groups)} {verb} beneath it" + ("" if parents else ", and no column takes it")
        spots = [spot for spot in known if known[spot] in (*parents, *lower) and spot not in knot]
        return f"{listed(map(self.name, knot))} can never move: {why}", [*knot, *spots]

    def all_of(self, cards: list[Card]) -> str:
        """Every card of one rank and perhaps of one colour or suit, such as "both red kings"."""
        rank, suit = RANKS[cards[0].rank - 1], SUITS[cards[0].suit]
        if len(cards) == 1:
            return f"the {rank} of {suit}s"
        many, ranks = "both" if len(cards) == 2 else "all the", rank + ("es" if rank == "six" else "s")
        if len(set(cards)) == 1:
            return f"{many} {ranks} of {suit}s"
        if len(set(map(is_red, cards))) == 1:
            return f"{many} {'red' if is_red(cards[0]) else 'black'} {ranks}"
        return f"{many} {ranks}"

    def one_before(self, lower: Card) -> str:
        if self.has_twins:
            return self.all_of([lower] * self.pack.count(lower))
        suit = SUITS[lower.suit]
        return f"a lower {suit}" if self.start.base == ACE else f"an earlier {suit}"

    def by_a_buried_card(self) -> Told | None:
        """Where cards go home in order, the lowest that is stuck holds up the most."""
        known = [spot for spot in self.unmoved if self.is_known(spot) and self.is_known(self.cover_of(spot))]
        in_order = self.rules.foundations in (Foundations.STAY, Foundations.WORRY_BACK)
        if not (known and in_order) or not self.peeking or has_unseen(self.start):
            return None
        low = min(
            known,
            key=lambda spot: (height_of(self.start, self.card(spot)), self.cover_of(spot).row - spot.row),
        )
        if (cover := self.cover_of(low)) == low:
            return f"{self.name(low)} can never move, and {self.by_a_count()[0]}", [low]
        return f"{self.name(low)} is never freed: {self.name(cover)}, which covers it, can never move", [
            low,
            cover,
        ]

    def by_a_cover(self) -> Told | None:
        if not self.unmoved:
            return None
        cover = max(self.unmoved, key=lambda spot: spot.row)
        beneath = "card beneath it is" if cover.row == 1 else f"{cover.row} cards beneath it are"
        freed = f", so the {beneath} never freed" if cover.row else ""
        if has_unseen(self.start):
            freed = ", and no unseen card is ever turned up"
        return f"{self.name(cover)} can never move{freed}", [cover] * self.is_known(cover)

    def by_a_count(self) -> Told:
        if not self.most_home:
            return "no card ever gets home", []
        return (
            f"no line of play gets more than {self.most_home} of the {counted(len(self.pack), 'card')} home",
            [],
        )


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
