"""Whichever search lies, the sweep stops with exit status 4 and keeps nothing of that chunk."""

from pathlib import Path

import pytest

from surecell.solver.freecell import batch_search, decide


@pytest.fixture(params=[[], ["-o", "kept"]], ids=["in memory", "in a folder"])
def is_caught(cli, request):
    def run(words, *arguments):
        ran = cli("sweep", *arguments, "--jobs", 1, *request.param)
        assert (ran.status, ran.out) == (4, "")
        assert words in ran.err
        assert not list(Path().glob("kept/evidence/*/*"))

    return run


def lying(monkeypatch, name, lie):
    honest = getattr(batch_search, name)
    monkeypatch.setattr(batch_search, name, lambda *arguments: map(lie, honest(*arguments)))


def shortened(batch):
    """The last deal loses its last move or step."""
    assert batch.sizes[-1] > 1
    batch.sizes[-1] -= 1
    return batch._replace(codes=batch.codes[:-1])


def test_an_unfinished_line(monkeypatch, is_caught):
    lying(monkeypatch, "hunt_deals", shortened)
    is_caught("the checker refused the solver's solution for deal", "1-8")


def test_the_lines_of_other_deals(monkeypatch, is_caught):
    lying(monkeypatch, "hunt_deals", lambda batch: batch._replace(deals=batch.deals[::-1]))
    is_caught("the checker refused the solver's solution for deal", "1-8")


def test_a_solver_that_deals_wrongly(monkeypatch, is_caught):
    honest = batch_search.layouts_of
    monkeypatch.setattr(batch_search, "layouts_of", lambda game, deals: honest(game, deals + 1))
    is_caught("the checker refused the solver's solution for deal", "1-8")


def test_a_set_that_is_not_closed(monkeypatch, is_caught):
    def only_the_start(batch):
        return batch._replace(sizes=batch.sizes * 0 + 1, codes=batch.codes[:0])

    lying(monkeypatch, "close_deals", only_the_start)
    is_caught("the checker refused the solver's certificate for deal", "1-80", "--cells", 0)


def test_a_win_for_a_lost_deal(monkeypatch, is_caught):
    monkeypatch.setattr(decide, "decide", lambda *arguments, **options: decide.Win([]))
    is_caught("the checker refused the solver's solution for deal 11982", "11982")


def test_a_certificate_for_a_winnable_deal(monkeypatch, is_caught):
    monkeypatch.setattr(decide, "decide", lambda *arguments, **options: decide.Closure(frozenset(), b""))
    is_caught("the checker refused the solver's certificate for deal 1", "1", "--game", "eight_off")
