"""What more an accepted set shows: which cards never move, and how many at most get home.

A verdict on known cards rests on nothing here. One on unseen cards rests on all of it.
Read: positions or views, then deriving and unseen. docs/formats.md says why they are sound.
"""

from typing import NamedTuple


class Reasons(NamedTuple):
    """What holds of all play from a lost start. Its places are in the order of the file's start line."""

    unmoved: tuple[int, ...]  # So many first cards never move, of each column, cell and pile of the reserve.
    most_home: int
