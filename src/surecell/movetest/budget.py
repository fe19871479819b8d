"""Counting work rather than time, so that a seed repeats a run on any machine."""

from dataclasses import dataclass

# What each step costs, in units of about 10 microseconds. A call is priced as if to the spec itself.
STEP, SAMPLE, CALL, SOLVE = 1, 60, 230, 700
RUN = 850_000
SHRINKING = 500_000


@dataclass
class Budget:
    left: int

    def spend(self, units: int) -> None:
        self.left -= units
