"""Steps, sizes and checksums, and the writers of both forms."""

import io
import struct
import sys
import tracemalloc

import pytest

from support import forgeries
from support.binary_certificates import POP, PUSH, as_binary, header_of, sealed, step, steps_of
from support.checker_runs import judge
from support.forgeries import Claim
from surecell.certificates.writing import binary_form, text_form
from surecell.checker import verdict
from surecell.checker.core import reading
from surecell.spec.blind import ALL_CLASSES, CardClass
from surecell.spec.rules import Position, Rules, canonical


def header_for(rules, line):
    return Claim(rules, Position.parse(line, rules.cells), ()).text()


# Places 0 to 2 are columns, 3 and 4 cells, and 5 to 8 the foundations.
RULES = Rules(3, 2, empty_column="kings", sequence_move="unlimited")
HEADER = header_for(RULES, "13 13 10 10 ; KS ; JH KH QS ; JS QH ;")
THERE, BACK = step(0, 4), step(4, 0)


@pytest.mark.parametrize(
    ("bad", "rule"),
    [
        (step(9, 0), "these rules have no such place"),
        (step(0, 9), "these rules have no such place"),
        (step(16, 4), "these rules have no such place"),
        (step(0, 20), "these rules have no such place"),
        (0xFFFF, "these rules have no such place"),
        (step(5, 4), "cards never leave a foundation"),
        (step(0, 0), "a card must move to another place"),
        (step(0, 4, 0), "the source does not hold that many cards"),
        (step(2, 4), "the source does not hold that many cards"),
        (step(3, 2, 2), "the source does not hold that many cards"),
        (step(0, 2, 3), "the cards are not a run"),
        (step(0, 4, 9), "the cards are not a run"),
        (step(0, 4, 2), "a run moves only to a column"),
        (step(0, 3), "a cell holds only one card"),
        (step(0, 8), "a foundation takes its suit in order from the ace"),
        (step(0, 1), "a card goes only on one a rank higher, building in alternate colours"),
        (step(0, 2), "an empty column takes kings"),
    ],
)
def test_an_illegal_step_is_named_with_its_rule(engine, bad, rule, monkeypatch):
    monkeypatch.setattr("surecell.checker.core.steps.STEPS_AT_ONCE", 2)
    assert judge(sealed(HEADER, [bad]), engine).reason == f"step 1: {rule}"
    assert judge(sealed(HEADER, [THERE] * 3 + [bad, THERE]), engine).reason == f"step 4: {rule}"


def test_the_stack_neither_empties_nor_overflows(engine):
    def reason(steps):
        return judge(sealed(HEADER, steps), engine).reason

    assert reason([THERE + POP, THERE]) == "step 2: a step needs 1 to 63 positions on the stack, not 0"
    deeper = [THERE + PUSH, BACK + PUSH] * 40
    assert "leads out of the set" in reason(deeper[:63])
    assert reason(deeper) == "step 64: a step needs 1 to 63 positions on the stack, not 64"
    assert reason([*deeper[:62], BACK]) == "step 63: the source does not hold that many cards"


def test_a_step_may_name_the_last_places_and_the_longest_run(engine):
    runs = [" ".join(rank + suit for rank in "KQJT98765432A") for suit in "CDHS"]
    header = header_for(Rules(18, 8, "suit", "any", "unlimited"), f"0 0 0 0 ; {';' * 15} {' ; '.join(runs)}")
    steps = [step(17, 0, 13) + PUSH, step(0, 25) + PUSH, step(25, 29)]
    assert "leads out of the set" in judge(sealed(header, steps), engine).reason


def test_steps_that_each_make_a_whole_run_of_new_piles_have_room(engine):
    runs = [" ".join(rank + suit for rank in "QJT98765432A") for suit in "CDHS"]
    header = header_for(Rules(8, 0, "rank", "any", "unlimited"), f"0 0 0 0;;KC;KD;KH;KS;{';'.join(runs)}")
    steps = [step(source, target, 12) for source in range(4, 8) for target in range(4)]
    assert "leads out of the set" in judge(sealed(header, steps * 4), engine).reason


@pytest.mark.parametrize("stated", [1, 2, 4, 20_000_000, 500_000_000])
def test_a_lie_about_the_size_is_refused_before_anything_is_allocated_or_followed(engine, stated):
    data = sealed(HEADER, [THERE] * 2, stated)
    tracemalloc.start()
    try:
        with pytest.raises(reading.UnreadableError) as raised:
            judge(data, engine._replace(progress=lambda *news: pytest.fail("work began")))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    found = 8 if stated > 3 else "more"
    assert str(raised.value) == f"line 5: {stated} positions take {2 * stated + 2} bytes, but {found} follow"
    assert peak < 200_000


@pytest.mark.parametrize(("stated", "cause"), [(10, "take 22 bytes"), (2_000_000, "checksum is wrong")])
def test_a_long_file_of_junk_is_refused_in_bounded_memory(engine, tmp_path, stated, cause):
    path = tmp_path / "long.cert"
    path.write_bytes(sealed(HEADER, stated=stated) + bytes(2 * 1_999_999))
    tracemalloc.start()
    try:
        with path.open("rb") as file, pytest.raises(reading.UnreadableError, match=cause):
            verdict.judge(file, engine=engine)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 400_000


@pytest.mark.parametrize("stated", [0, -1, 10**9 + 1, 10**30, "many", ""])
def test_an_impossible_count_is_refused(engine, stated):
    with pytest.raises(reading.UnreadableError, match=r"line 5: .*a count from 1 to 500000000"):
        judge(sealed(HEADER, stated=stated), engine)


def test_any_damage_to_a_valid_file_is_refused(engine):
    data = as_binary(forgeries.lost_endgame().text())
    with pytest.raises(reading.UnreadableError, match=f"^byte {len(data) - 4}: the checksum is wrong"):
        judge(data.replace(b" ; KS", b" ;\tKS"), engine)
    for at in range(data.index(b"positions"), len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :], data + data[at:]):
            with pytest.raises(reading.UnreadableError):
                judge(damaged, engine)


def test_a_big_endian_machine_swaps_the_bytes_of_each_step(engine, monkeypatch):
    text = forgeries.lost_endgame().text()
    swapped = [256 * (each % 256) + each // 256 for each in steps_of(text)]
    monkeypatch.setattr(sys, "byteorder", {"little": "big", "big": "little"}[sys.byteorder])
    assert judge(sealed(header_of(text), swapped), engine).valid


@pytest.mark.parametrize(
    "blind", [frozenset(), ALL_CLASSES, frozenset({CardClass(12, True), CardClass(1, False)})]
)
def test_our_writers_give_the_bytes_and_the_members_that_the_spec_does(engine, blind):
    for claim in (forgeries.lost_endgame(blind), forgeries.lost_deal()):
        steps = steps_of(claim.text())
        data = binary_form(
            claim.rules, claim.start, claim.deal, claim.blind, struct.pack(f"<{len(steps)}H", *steps)
        )
        assert data == as_binary(claim.text())
        text = b"".join(text_form(io.BytesIO(data), engine))
        assert header_of(text) == header_of(claim.text())
        lines = text.removeprefix(header_of(text)).decode().splitlines()
        members = [canonical(Position.parse(line, claim.rules.cells)) for line in lines]
        assert sorted(members, key=repr) == sorted(claim.members, key=repr)


def test_the_text_form_lists_only_the_cards_in_cells(engine):
    start = Position.parse("13 13 12 13 ; - KH ; ; ;", 2)
    data = binary_form(RULES, start, None, set(), struct.pack("<H", step(4, 3)))
    assert b"start 13 13 12 13 ; - KH ;" in data
    assert b"".join(text_form(io.BytesIO(data), engine)).endswith(b"start " + b"13 13 12 13 ; KH ; ; ;\n" * 3)
