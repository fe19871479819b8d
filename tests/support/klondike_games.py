"""Games of Klondike in progress under every setting, and their views as a certificate writes them."""

from dataclasses import replace
from itertools import product

from surecell.game.presets import PATIENCES
from surecell.game.settings import header_lines
from surecell.spec import views
from surecell.spec.patience import PatiencePosition, apply_move, legal_moves
from surecell.spec.rules import DECK, Build, EmptyColumn

VARIANTS = [
    replace(PATIENCES["klondike"], build=build, empty_column=empty, stock=stock, foundations=foundations)
    for build, empty, stock, foundations in product(
        Build, EmptyColumn, ("draw-1", "draw-3"), ("stay", "worry-back")
    )
]


def in_progress(chance, rules, level, moves=6):
    """Rules with some number of columns, and a position with about `level` cards of each suit home."""
    rules = replace(rules, columns=chance.choice([2, 3, 4] if level > 6 else [6, 7]))
    home = tuple(level + chance.choice([0, 0, 1, 2]) for _ in range(4))
    cards = [card for card in DECK if card.rank > home[card.suit]]
    chance.shuffle(cards)
    size = min(max(len(cards) // 2, len(cards) - 7 * rules.columns), 24)
    columns = [cards[size + number :: rules.columns] for number in range(rules.columns)]
    hidden = [max(len(column) - 1, 0) for column in columns]
    position = PatiencePosition(home, (), columns, hidden, cards[:size])
    for _ in range(moves):
        if legal := list(legal_moves(rules, position)):
            position = apply_move(rules, position, chance.choice(legal))
    return rules, position


def some_view(chance, rules, start):
    """The start's view, of any kind."""
    cards = views.talon(start)
    forgotten = chance.choice([0, 0, 1, 2, len(cards) // 2, len(cards)])
    untracked = set(chance.sample(cards, min(forgotten, len(cards))))
    return views.view_of(rules, start, start, untracked, keeps_home=chance.random() < 0.5)


def closure(rules, start, view, most):
    """The views that a view leads to and that no earlier one covers, or None if they are too many."""
    members = [view]
    for member in members:
        for after in views.successors(rules, start, member):
            if not any(views.covers(each, after) for each in members):
                members.append(after)
        if len(members) > most:
            return None
    return members


def member_line(start, view):
    def sign(card):
        return "?.ox"[(card in view.tracked) + (card in view.left) + (card in view.reachable)]

    fields = [" ".join(map(str, view.home or "-")), " ".join(map(str, view.dealt))]
    return " ; ".join([*fields, "".join(map(sign, views.talon(start)))])


def certificate(rules, start, members):
    lines = ["surecell view-certificate 1", *header_lines(rules, start, None)]
    return "".join(f"{line}\n" for line in [*lines, *(member_line(start, each) for each in members)])
