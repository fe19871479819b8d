"""What a worker is asked to do, and what it sends back. It needs nothing else, and no disk."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from surecell.base.limits import Limits
from surecell.sweep.blocks import write_part
from surecell.sweep.deal_sets import BLOCK
from surecell.sweep.records import Record, Variant

HUNT_TOGETHER, CLOSE_TOGETHER, ONE_BY_ONE = range(3)
"""The stages of a chunk. Each takes the deals that the one before it did not decide."""


class Chunk(NamedTuple):
    variant: Variant
    limits: Limits
    keep: bool  # Is the evidence wanted?
    round: int
    deals: list[int]
    stage: int = HUNT_TOGETHER  # Where to begin.
    hunted: Mapping[int, int] = {}  # The positions searched by quick hunts that did not win, by deal.
    alone: bool = False  # Is it the only chunk that the workers have?


@dataclass
class ChunkVerdicts:
    """Checked verdicts. Each deal of a chunk is in just one of the first five fields."""

    solved: int = 0
    unwinnable: list[int] = field(default_factory=list)
    unknown: list[int] = field(default_factory=list)
    put_aside: list[int] = field(default_factory=list)
    """For the next round."""
    left: dict[int, list[int]] = field(default_factory=dict)
    """The deals that were waiting for each stage when the chunk's time was up."""
    hunted: dict[int, int] = field(default_factory=dict)
    """As in a chunk, for those that are left."""
    parts: dict[int, bytes] = field(default_factory=dict)
    """A part for each block, if the evidence is wanted."""
    certificates: dict[int, bytes] = field(default_factory=dict)
    """The file of each deal whose certificate is filed."""


def parts_of(variant: Variant, records: list[Record]) -> dict[int, bytes]:
    blocks = defaultdict(list)
    for record in sorted(records):
        blocks[record.deal // BLOCK].append(record)
    return {block: write_part(variant, together) for block, together in blocks.items()}
