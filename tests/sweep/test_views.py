"""Sweeps of Klondike, whose losses are kept as views."""

import pytest

from support.sweeps import SAMPLE_3, copy_of_sample, forge, records_of
from surecell import audit_sweep, check, extract_evidence, sweep_deals
from surecell.sweep.records import FILED, SOLVED, VIEWS

# Never remake it. Deal 5 is solved, 7 and 95 are lost, and 159 has a filed certificate.
SAMPLE = SAMPLE_3.with_name("sample-4-views")
KEPT = records_of(SAMPLE)


def test_a_sweep_keeps_views_in_its_blocks_unless_they_are_many(tmp_path):
    census = sweep_deals([5, 7, 525], layout="klondike_by_threes", folder=tmp_path / "kept", jobs=1)
    assert census.unwinnable == (7, 525) and audit_sweep(tmp_path / "kept")
    assert [record.kind for _, record in sorted(records_of(tmp_path / "kept").items())] == [
        SOLVED,
        VIEWS,
        FILED,
    ]


@pytest.mark.parametrize("number", [7, 159])
def test_what_is_extracted_is_an_ordinary_certificate(number):
    lost = extract_evidence(SAMPLE, number).certificate
    assert check(lost.data, lost.game).views and lost.positions == KEPT[number].size


FORGERIES = {
    "a won deal's loss": KEPT[7]._replace(deal=5),
    "another deal's loss": KEPT[95]._replace(deal=7),
    "a set without a member": KEPT[7]._replace(size=KEPT[7].size - 1, evidence=KEPT[7].evidence[:-12]),
    "a member of nonsense": KEPT[7]._replace(evidence=KEPT[7].evidence[:-12] + b"\xff" * 12),
}


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_is_found(tmp_path, forgery, plain):
    folder = copy_of_sample(tmp_path / "kept", SAMPLE)
    forge(folder, FORGERIES[forgery], KEPT[7]._replace(deal=159))  # The second spares a long plain check.
    faulty = [fault.deal for fault in audit_sweep(folder, plain=plain).faults]
    assert faulty == [FORGERIES[forgery].deal, 159]
