"""The compiled checker says the same on any number of threads."""

import threading
from pathlib import Path

import pytest

from support.checker_runs import judge
from support.forgeries import lost_endgame
from surecell.checker.core import certificates
from surecell.checker.freecell.moves import LOOPS
from surecell.kernels.compiled import card_games

LOST = Path(__file__).parents[2] / "certificates" / "11982.cert"


def test_a_large_certificate_is_shared_among_the_threads(monkeypatch):
    monkeypatch.setattr(certificates, "MEMBERS_AT_ONCE", 500)
    engine, workers = card_games.on_threads(3), set()

    def noting(*arguments):
        workers.add(threading.get_ident())
        return engine.faster(LOOPS).find_gap(*arguments)

    loops = engine.faster(LOOPS)._replace(find_gap=noting)
    assert judge(LOST.read_bytes(), engine._replace(faster=lambda plain: loops)).size == 43_434
    assert 1 < len(workers) <= 3


def test_the_gap_that_is_named_is_the_first(monkeypatch):
    monkeypatch.setattr(certificates, "MEMBERS_AT_ONCE", 2)
    claim = lost_endgame()
    for kept in range(1, len(claim.members)):
        text = claim._replace(members=claim.members[:kept]).text()
        assert not judge(text).valid and judge(text, card_games.on_threads(3)) == judge(text)


def test_a_check_that_is_stopped_leaves_no_thread_at_work(monkeypatch):
    monkeypatch.setattr(certificates, "MEMBERS_AT_ONCE", 500)

    def stop(stage, done, total):
        if stage == "checking":
            raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        judge(LOST.read_bytes(), card_games.on_threads(3)._replace(progress=stop))
    assert threading.active_count() == before
