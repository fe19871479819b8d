"""Which games a sweep is asked about: deals by our numbers, or else a bank of games with ids."""

import re
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from itertools import chain
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.files import Source, name_of
from surecell.base.limits import Progress
from surecell.base.text import plain_text, quoted
from surecell.game.sources import ADDRESS, PREFIXED, is_deal_name, read_deal_name
from surecell.notation.deal_lists import THOUSANDS, ungrouped
from surecell.notation.game_lists import Row, rows_in
from surecell.sweep.bank import Bank, empty_bank
from surecell.sweep.deal_sets import DealSet, Sample, Span, deal_set
from surecell.sweep.listing import Dealer, Given

Deals = str | Iterable[Given | range | tuple[str, Given]] | Mapping[str, Given]
MOST_NAMED = 10**8  # Another program's deals are all dealt before the sweep begins.


class Asked(NamedTuple):
    deals: DealSet
    sample: Sample | None = None
    bank: Bank | None = None


class Asking(NamedTuple):
    dealer: Dealer
    sample: int | None
    seed: int
    progress: Progress
    stack: ExitStack

    def numbered(self, deals: DealSet) -> Asked:
        if self.sample is None:
            return Asked(deals)
        drawing = Sample(deals, self.sample.__index__(), self.seed.__index__())
        return Asked(drawing.drawn(), drawing)

    def in_file(self, source: Source) -> Asked:
        rows = rows_in(source, self.dealer.rules, self.dealer.layout)
        asked = self._replace(dealer=self.dealer._replace(name=name_of(source))).listed(rows)
        if not asked.deals.count:
            raise InputError(f"{name_of(source)}: there are no games in it")
        return asked

    def given(self, deals: Deals) -> Asked:
        if isinstance(deals, Mapping):
            return self.listed(self.dealer.rows_of(deals))
        rest, numbers = iter([deals] if isinstance(deals, str | range) else deals), list[int | range]()
        for each in rest:
            if isinstance(each, range) or hasattr(each, "__index__"):
                numbers.append(each)  # type: ignore[arg-type]
                continue
            if isinstance(each, str) and not numbers and is_deal_name(each):
                return self.named(" ".join(map(str, [each, *rest])))
            together = (one if isinstance(one, range) else [one] for one in chain(numbers, [each], rest))
            return self.listed(self.dealer.rows_of(chain.from_iterable(together)))
        return self.numbered(deal_set(numbers))

    def named(self, typed: str) -> Asked:
        program, spans = spans_typed(typed)
        deals = self.numbered(DealSet(spans, are_ours=False)).deals
        for number in deals.spans[0][0], deals.spans[-1][1]:
            self.dealer.dealt(f"{program}:{number}")  # A wrong game or range is no fault of one row.
        if deals.count > MOST_NAMED:
            raise InputError(f"at most {MOST_NAMED:,} of another program's deals are swept; give --sample N")
        names = (f"{program}:{number}" for first, last in deals.spans for number in range(first, last + 1))
        return self._replace(sample=None).listed(self.dealer.rows_of(names), program)

    def listed(self, rows: Iterable[Row], source: str | None = None) -> Asked:
        bank = self.stack.enter_context(empty_bank(source))
        for some in self.dealer.listed(rows):
            bank.add(some.lines, some.ids, some.starts, self.dealer.blame if self.dealer.name else None)
            bank.hide_cards |= some.hide_cards
            self.progress("reading the games", bank.size, 0)
        if self.sample is not None:
            drawn, whole = self.numbered(all_of(bank)).deals, bank
            bank = self.stack.enter_context(empty_bank())
            bank.hide_cards = whole.hide_cards
            bank.take(whole.games(drawn.in_block(block)) for block in drawn.blocks())
        return Asked(all_of(bank), None, bank)


def all_of(bank: Bank) -> DealSet:
    return DealSet([(1, bank.size)] * bool(bank.size))


def spans_typed(typed: str) -> tuple[str, list[Span]]:
    """Such as "pysol:1-5,9": one program's deals, whose prefix need not be repeated."""
    programs, spans = [], []
    for word in re.findall(r"[^\s,]+", THOUSANDS.sub(ungrouped, plain_text(typed).replace(" - ", "-"))):
        if ADDRESS.match(word):
            word = f"greenfelt:{read_deal_name(word).number}"
        if prefixed := PREFIXED.match(word):
            programs.append(prefixed[1].lower())
            if not (word := prefixed[2]):
                continue
        found = re.fullmatch("([0-9]{1,100})(?:-([0-9]{1,100}))?", word)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise InputError(
                f"{quoted(word)} is not a deal, and not a range of deals such as pysol:32000-32999"
            )
        spans.append((int(found[1]), int(found[2] or found[1])))
    if len(set(programs)) > 1 or not spans:
        raise InputError(
            "give the deals of one program, such as pysol:32000-32999, or mix them in --games-from"
        )
    return programs[0], spans
