"""A move program that knows only the protocol. Its argument names a way to go wrong."""

import os
import signal
import sys

RANKS = "A23456789TJQK"


def fits(card, parent):
    return RANKS.index(card[0]) + 1 == RANKS.index(parent[0]) and (card[1] in "DH") != (parent[1] in "DH")


def successors(line, wrong):
    home, cells, *columns = (field.split() for field in line.split(";"))
    for pile in [*([card] for card in cells), *columns]:
        if not pile:
            continue
        card = pile[-1]
        left = [each for each in cells if each != card]
        rest = [[each for each in column if each != card] for column in columns]
        suit = "CDHS".index(card[1])
        if RANKS.index(card[0]) == int(home[suit]):
            yield [[*home[:suit], str(int(home[suit]) + 1), *home[suit + 1 :]], left, *rest]
        if len(left) < (5 if wrong == "five-cells" else 4):
            yield [home, [*left, card], *rest]
        for target, column in enumerate(columns):
            if not column or fits(card, column[-1]):
                yield [home, left, *rest[:target], [*column, card], *rest[target + 1 :]]


def main(wrong=None):
    print("started", file=sys.stderr)
    for line in sys.stdin:
        lines = [";".join(map(" ".join, fields)) for fields in successors(line, wrong)]
        if "9H" in line and wrong == "crash":
            print("a long stack", file=sys.stderr, flush=True)
            os.kill(os.getpid(), signal.SIGKILL)
        if "9H" in line and wrong == "tens":
            lines = [each.replace("T", "10") for each in lines]
        if "9H" in line and wrong == "debug-before":
            print("debug: here", flush=True)
        if "9H" in line and wrong == "debug-after":
            lines.append("\ndebug: here")
        end = "\r\n" if wrong == "crlf" else "\n"
        print(("\n" if wrong == "lines" else " | ").join(lines), end=end, flush=True)
        if wrong == "once":
            return


if __name__ == "__main__":
    main(*sys.argv[1:])
