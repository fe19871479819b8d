"""When the solver lies, the answer is a fault of ours, never a verdict."""

import pytest

import surecell
from surecell.base.watcher import Watcher
from surecell.solver.freecell import decide
from surecell.spec.rules import HOME, Move, Place


def honest(number):
    return decide_honestly(surecell.Rules(), surecell.deal(number), Watcher(None), decide.SearchOptions())


decide_honestly = decide.decide

LIES = {
    "an unfinished win": (1, lambda: decide.Win(honest(1).moves[:-1])),
    "an illegal move": (1, lambda: decide.Win([Move(Place("column", 0), HOME), *honest(1).moves])),
    "another deal's win": (1, lambda: honest(2)),
    "a set that lacks a member": (781948, lambda: honest(781948)._replace(steps=honest(781948).steps[:-2])),
    "another deal's set": (1, lambda: honest(781948)),
    "the start alone": (1, lambda: decide.Closure(frozenset(), b"")),
}


@pytest.mark.parametrize("lie", LIES)
def test_a_lie_is_refused(lie, monkeypatch, cli, tmp_path):
    number, tell = LIES[lie]
    monkeypatch.setattr(decide, "decide", lambda *arguments: tell())
    with pytest.raises(surecell.InternalError):
        surecell.solve(number)
    for arguments in (["solve", "-o", "won", "--certificate", "lost"], ["certify", "-o", "lost"]):
        ran = cli(*arguments, number)
        assert (ran.status, ran.out) == (4, "")
    assert not list(tmp_path.iterdir())


def test_a_crash_exits_4(monkeypatch, cli):
    monkeypatch.setattr(decide, "decide", lambda *arguments: 1 / 0)
    assert cli("solve", 1).status == 4


def test_a_set_that_lacks_a_member_is_searched_again_with_another_hash(monkeypatch):
    def colliding(rules, start, watch, options):
        found = decide_honestly(rules, start, watch, options)
        return found if options.salt else found._replace(steps=found.steps[:-2])

    whole = surecell.certify(781948).certificate
    monkeypatch.setattr(decide, "decide", colliding)
    assert surecell.certify(781948).certificate == whole
