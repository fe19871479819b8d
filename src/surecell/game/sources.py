"""Other programs' deal numbers, such as `greenfelt:1492773577`: reading one, and each program's shuffle."""

import math
import random
import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.spec import deals
from surecell.spec.rules import CLUBS, DIAMONDS, HEARTS, SPADES, Card

FIRST_PYSOL_SHUFFLE = 32000
PYSOL_GAMES = frozenset(
    """freecell bakers_game kings_only_bakers_game relaxed_freecell forecell eight_off seahaven_towers
    relaxed_seahaven_towers bakers_dozen beleaguered_castle citadel streets_and_alleys fan klondike
    klondike_by_threes yukon gypsy simple_simon der_katzenschwanz die_schlange vegas vegas_by_ones golf
    black_hole""".split()  # noqa: SIM905
)
"""The presets that PySolFC is known to lay out as we do."""
KLONDIKES = "klondike", "klondike_by_threes", "vegas", "vegas_by_ones"

RANKS, WORD = range(1, 14), 2**32


def by_suit(*suits: int) -> list[Card]:
    return [Card(rank, suit) for suit in suits for rank in RANKS]


def swap(cards: list[Card], one: int, other: int) -> None:
    cards[one], cards[other] = cards[other], cards[one]


def pysol(number: int, decks: int) -> list[Card]:
    if number < FIRST_PYSOL_SHUFFLE:
        return deals.dealing_order(number, decks)
    cards, chance = by_suit(CLUBS, SPADES, HEARTS, DIAMONDS) * decks, random.Random(number)
    for last in range(len(cards) - 1, 0, -1):
        swap(cards, last, int(chance.random() * (last + 1)))
    return cards[::-1]


def in_our_turns(cards: list[Card], leftwards: bool = False) -> list[Card]:
    """Cards dealt to Klondike a row at a time, in the order in which our layout deals the same start."""
    places = [(row, column) for row in range(7) for column in range(row, 7)[:: -1 if leftwards else 1]]
    # Ours deals each row from the right, and leaves the face-up cards until last.
    ours = sorted(range(len(places)), key=lambda turn: our_turn(*places[turn]))
    return [cards[turn] for turn in ours] + cards[len(places) :]


def our_turn(row: int, column: int) -> tuple[int, int]:
    return 7 if row == column else row, -column


def green_felt(number: int, decks: int) -> list[Card]:
    cards, state = by_suit(CLUBS, DIAMONDS, HEARTS, SPADES), number
    for turn in range(7 * 52):
        state = 16807 * state % (2**31 - 1)
        swap(cards, turn % 52, state % 52)
    return in_our_turns(cards[::-1])


def solvitaire(number: int, decks: int) -> list[Card]:
    # Python's generator is MT19937 too, but seeds it in another way than C++ does.
    state, chance = [number], random.Random()
    for index in range(1, 624):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + index) % WORD)
    chance.setstate((3, (*state, len(state)), None))
    cards = [Card(rank, suit) for rank in RANKS for suit in (CLUBS, HEARTS, SPADES, DIAMONDS)]
    for last in range(51, 0, -1):
        while (other := chance.getrandbits(32) // (WORD // (last + 1))) > last:
            pass
        swap(cards, last, other)
    return in_our_turns(cards[27::-1] + cards[28:], leftwards=True)


def klondike_solver_draws(number: int) -> Iterator[int]:
    """Its words are signed and of 32 bits. A right shift is all that minds the sign."""
    value, mix, twist = number, 51651237, 895213268
    for step in range(1000 + 2 * 269):
        if step == 50:
            value = 0x9417B3AF ^ number ^ number >> 15
        both = (twist - mix) ^ twist ^ value ^ mix
        mix = ((mix ^ twist ^ value) + 2**31) % WORD - 2**31
        value ^= twist - mix
        twist = (twist ^ value ^ both) % WORD
        value = (value ^ twist << 7 ^ mix >> 16 ^ both << 8) % WORD
        if step >= 1000:
            yield value % 2**31


def klondike_solver(number: int, decks: int) -> list[Card]:
    cards, draws = by_suit(CLUBS, DIAMONDS, SPADES, HEARTS), klondike_solver_draws(number)
    for one, other in zip(draws, draws, strict=True):
        swap(cards, one % 52, other % 52)
    return in_our_turns(cards)


def microsoft(number: int, decks: int) -> list[Card]:
    cards = by_suit(SPADES, HEARTS, CLUBS, DIAMONDS)
    for last in range(51, 0, -1):
        number, other = divmod(number, last + 1)
        swap(cards, last, other)
    return in_our_turns(cards[::-1])


class Program(NamedTuple):
    title: str
    first: int
    last: int
    shuffle: Callable[[int, int], list[Card]]
    """From a number and a count of decks to the cards, in the order in which our layouts take them."""


PROGRAMS: Mapping[str, Program] = {
    "pysol": Program("PySolFC", 1, 10**20 - 1, pysol),
    "greenfelt": Program("Green Felt", 1, WORD - 1, green_felt),
    "solvitaire": Program("Solvitaire", 0, WORD - 1, solvitaire),
    "klondike-solver": Program("Klondike-Solver", 0, 2**31 - 1, klondike_solver),
    "microsoft": Program("Microsoft Solitaire Collection", 0, math.factorial(52) - 1, microsoft),
}
"""By prefix. Of all but PySolFC, only the way of dealing Klondike is known."""

PREFIXED = re.compile(rf"\s*({'|'.join(PROGRAMS)})\s*:(.*)", re.IGNORECASE | re.ASCII | re.DOTALL)
ADDRESS = re.compile(r"\s*(?:https?://)?(?:www\.)?greenfelt\.net/([^?]*)\??(.*)", re.IGNORECASE | re.DOTALL)
GREEN_FELT_PAGES = {"klondike": "klondike", "klondike3": "klondike_by_threes"}


class DealName(NamedTuple):
    program: str | None
    """A key of PROGRAMS. PySolFC's `msN` has none, being our own number."""
    number: int
    preset: str | None = None
    """The game, which only an address tells."""


def is_deal_name(text: str) -> bool:
    """Is it meant as another program's deal? There may be no such deal."""
    return bool(PREFIXED.match(text) or ADDRESS.match(text))


def read_deal_name(text: str) -> DealName:
    """Raises InputError unless it is a number with a prefix, or the address of a game at Green Felt."""
    if address := ADDRESS.match(text):
        preset = GREEN_FELT_PAGES.get(address[1].strip("/").lower())
        numbers = re.findall("(?:^|&)game=([^&#]*)", address[2])
        if not preset:
            raise InputError(
                f"of Green Felt's games only klondike and klondike3 are known, not {address[1][:40]!r}"
            )
        if len(numbers) != 1:
            raise InputError(
                "the address does not name one deal; that of a deal ends in ?game= and its number"
            )
        return DealName("greenfelt", number_in(numbers[0], "greenfelt"), preset)
    if not (prefixed := PREFIXED.match(text)):
        raise InputError(f"{text[:40]!r} is no deal's name, which begins with one of {':, '.join(PROGRAMS)}:")
    program, digits = prefixed[1].lower(), prefixed[2].lower()
    if program != "pysol":
        return DealName(program, number_in(digits, program))
    # PySolFC ignores these marks. It ignores a single dash too, but to us that makes a range.
    digits = re.sub(r"[ #_.,]" if digits.count("-") == 1 else r"[ #_.,-]", "", digits)
    return DealName(
        None if digits.startswith("ms") else program, number_in(digits.removeprefix("ms"), program)
    )


def number_in(digits: str, program: str) -> int:
    if not (found := re.fullmatch(r"\s*#?([0-9]{1,100})\s*", digits)):
        raise InputError(f"{digits[:40]!r} is not one deal number of {PROGRAMS[program].title}")
    return int(found[1])


def name_in_words(name: str) -> str:
    """Such as "Green Felt deal 5" for "greenfelt:5"."""
    program, _, number = name.partition(":")
    return f"{PROGRAMS[program].title} deal {number}"


def shuffled(program: str, number: int, decks: int) -> list[Card]:
    """Raises InputError if the program has no such deal."""
    title, first, last, shuffle = PROGRAMS[program]
    if not first <= number <= last:
        raise InputError(f"there is no {title} deal {number}: its deals run from {first} to {last}")
    return shuffle(number, decks)
