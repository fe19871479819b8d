"""Building a patience's position of each kind. Where FreeCell's builders fit, a second deck is all home."""

from contextlib import suppress
from random import Random

from surecell.base.errors import InputError
from surecell.game.games import numbered_game
from surecell.game.presets import GAMES, PATIENCES
from surecell.game.settings import differences
from surecell.movetest.boards.board import (
    Board,
    all_face_up,
    board_of,
    cards_out,
    face_down,
    shuffled,
    tables_for,
    with_count,
)
from surecell.movetest.boards.kinds import ENDGAME, Kind, Sample, long_run
from surecell.movetest.boards.patience_boards import WHOLE_SUITS, PatienceTables, in_order, with_column
from surecell.movetest.boards.tight import tight_line
from surecell.spec.patience import DRAWN, Stock, Together
from surecell.spec.rules import KING


def partly_hidden(tables: PatienceTables, chance: Random, board: Board) -> Board:
    if not tables.hides:
        return board
    counts = [chance.choice([0, chance.randrange(len(each) or 1), len(each) - 1]) for each in board.columns]
    return board._replace(columns=tuple(map(face_down, board.columns, counts)))


def scattered(tables: PatienceTables, chance: Random, out: int, run_chance: float) -> Board:
    """About `out` cards not yet home, each built on the one before it with a chance of `run_chance`."""
    rules, home, step = tables.rules, tables.won, KING if tables.whole_suits else 1
    for _ in range(max(1, out // step)):
        home = with_count(home, chance.choice([at for at, count in enumerate(home) if count]), -step)
    cards = cards_out(home)
    chance.shuffle(cards)

    def some(most: int) -> bytes:
        return bytes(cards.pop() for _ in range(chance.randint(0, min(most, len(cards)))))

    # Many stocks are empty, since a redeal needs that, and so are many wastes.
    stock, waste = (
        some(len(cards) // 2 if tables.talon > n and chance.random() < 0.6 else 0) for n in (0, 1)
    )
    cells = some(rules.cells)
    columns: list[list[int]] = [[] for _ in range(rules.columns)]
    in_use = chance.sample(columns, max(1, rules.columns - chance.choice([0, 0, 1, 1, 2, 3])))
    if tables.whole_suits and cards and chance.random() < 0.3:
        whole = next((suit for suit in WHOLE_SUITS if set(suit) <= set(cards)), b"")
        for card in whole:
            cards.remove(card)
    else:
        whole = b""
    while cards:
        column = chance.choice(in_use)
        children = [card for card in cards if column and column[-1] in tables.parents[card]]
        column.append(children[0] if children and chance.random() < run_chance else cards[-1])
        cards.remove(column[-1])
    board = partly_hidden(
        tables, chance, Board(in_order(home), cells, tuple(map(bytes, columns)), stock, waste)
    )
    return with_column(board, 0, board.columns[0] + whole)


def fresh_deal(tables: PatienceTables, chance: Random) -> Board:
    """As the nearest game that can would deal it; or all the cards scattered, if none can."""
    number = chance.randint(1, 1_000_000)
    for name in sorted(["freecell", *PATIENCES], key=lambda name: len(differences(tables.game, GAMES[name]))):
        with suppress(InputError):
            board = board_of(numbered_game(number, tables.game, name).start)
            return board if tables.hides else all_face_up(board)
    return scattered(tables, chance, sum(tables.won), 0)


def played(tables: PatienceTables, chance: Random) -> Board:
    key = tables.key_of(fresh_deal(tables, chance))
    for _ in range(chance.choice([0, 3, 10, 25])):
        key = chance.choice([*tables.successors(key)] or [key])
    return key


def with_other_decks(tables: PatienceTables, board: Board) -> Board:
    return board._replace(home=tables.won[4:] + board.home)


def earlier(tables: PatienceTables, chance: Random, key: Board) -> Board:
    """A board from which one move may well lead to the key: a turn of the stock, or a move from the waste.

    Where whole suits go home, such a move too, or one between columns.
    """
    if tables.talon and chance.random() < 0.5:
        if tables.game.stock == Stock.DEAL:
            tops = b"".join(column[-1:] for column in key.columns)
            for index, column in enumerate(key.columns):
                key = with_column(key, index, column[:-1])
            return key._replace(stock=tops + key.stock)
        if not key.waste:
            return key._replace(stock=b"", waste=key.stock)
        count = DRAWN[tables.game.stock]
        return key._replace(stock=key.waste[-count:] + key.stock, waste=key.waste[:-count])
    if not tables.whole_suits:
        lifts = [*tables.worried_back(key), *tables.lifted(key, runs=False)]
        cards, left, _ = chance.choice(lifts)
        return left._replace(waste=left.waste + cards) if tables.talon > 1 else key
    if KING in key.home and (key.home == tables.won or chance.random() < 0.1):
        number = chance.choice([number for number, count in enumerate(key.home) if count])
        cards, left = (
            WHOLE_SUITS[number % 4],
            key._replace(home=in_order(with_count(key.home, number, -KING))),
        )
    else:
        cards, left, _ = chance.choice([*tables.lifted(key)] or [(b"", key, 0)])
    target = chance.randrange(len(key.columns))
    return with_column(left, target, left.columns[target] + cards)


def winning_line(tables: PatienceTables, chance: Random) -> list[Board]:
    """The keys along a way to win, from a position with little room until moves home suffice."""
    line = [Board(tables.won, b"", (b"",) * tables.rules.columns)]
    if not tables.whole_suits:
        # Single cards move as in FreeCell, whatever lies face down under them.
        first, *rest = (with_other_decks(tables, key) for key in tight_line(tables_for(tables.rules), chance))
        line = [tables.key_of(partly_hidden(tables, chance, first))]
        for wanted in rest:
            nexts = [line[-1], *tables.successors(line[-1])]
            line.append(next(key for key in nexts if tables.key_of(all_face_up(key)) == wanted))
    for _ in range(40 if tables.whole_suits else chance.choice([0, 3, 12]) * bool(tables.talon)):
        key = tables.key_of(earlier(tables, chance, line[0]))
        if key not in line and line[0] in tables.successors(key):
            line.insert(0, key)
    return line


def built(tables: PatienceTables, chance: Random, kind: Kind, max_cards: int) -> Sample:
    """A position of a kind; or a scattered one, if that has more than `max_cards` not yet home."""
    line: list[Board] = []
    if kind == "tight":
        line = winning_line(tables, chance)
        board = line[0]
    elif kind == "played":
        board = played(tables, chance)
    elif kind == "long run" and tables.game.sequence_move == Together.LIMITED and not tables.whole_suits:
        board = with_other_decks(tables, long_run(tables_for(tables.rules), chance))
    else:
        most = sum(tables.won)
        out = chance.randint(1, ENDGAME) if kind == "endgame" else min(most, chance.randint(13, most + 8))
        out = out if out <= max_cards else chance.randint(min(1, max_cards), max_cards)
        run_chance = 0.95 if kind == "long run" else chance.choice([0.0, 0.5, 0.9])
        board = tables.at_most(scattered(tables, chance, out, run_chance), max_cards)
    if len(cards_out(board.home)) > max_cards:
        return built(tables, chance, "scattered", max_cards)
    mixed = shuffled(tables.rules, board, chance)
    return Sample(kind, mixed._replace(columns=board.columns) if tables.order_matters(board) else mixed, line)
