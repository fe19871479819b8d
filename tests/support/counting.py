"""A puzzle small enough to reason about."""


class Counting:
    """Count from 0 to a goal in twos and sixes, and not past a top. A level is "GOAL TOP"."""

    name = "counting"

    def __init__(self, level):
        self.goal, self.top = map(int, level.split())

    def start(self):
        return 0

    def moves(self, number):
        return [(f"add {step}", number + step) for step in (2, 6) if number + step <= self.top]

    def won(self, number):
        return number == self.goal

    def encode(self, number):
        return str(number)


def counting_with(**members):
    return type("Changed", (Counting,), members)
