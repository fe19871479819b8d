import copy
import pickle
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import Future

import pytest

import surecell
from support.sweeps import NO_CELLS
from surecell import InputError, Limits, Rules, sweep_deals
from surecell.answers import solving
from surecell.base.limits import LimitReachedError
from surecell.game.games import numbered_game
from surecell.sweep import chunk, run, workers
from surecell.sweep.census import Census, DealList
from surecell.sweep.deal_sets import deal_set
from surecell.sweep.records import HARD, QUICK, Variant
from surecell.sweep.tasks import ChunkVerdicts


def test_the_one_lost_deal_of_the_first_32000_is_found(cli):
    ran = cli("sweep", "11950-12049")
    assert ran.status == 0
    assert ran.out.splitlines() == [
        "Swept 100 deals; every verdict is checked.",
        "solved: 99",
        "unwinnable: 1 (11982)",
        "unknown: 0",
        "win rate: 99.0% (95% confidence: 94.6% to 99.8%)",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        NO_CELLS,
        Rules(cells=1, build="suit"),
        Rules(cells=0, columns=7, build="rank", empty_column="none"),
        Rules(cells=0, sequence_move="unlimited", empty_column="kings"),
    ],
    ids=["no cells", "by suit", "by rank", "unlimited"],
)
def test_batches_agree_with_solving_each_deal(rules):
    deals, limits = [*range(10, 90), 2**31, 2**32, 2**33 - 1], Limits(max_positions=30_000)
    census = sweep_deals(deals, rules, jobs=1, limits=limits)
    verdicts = {deal: surecell.solve(deal, rules, fast=True, limits=limits).verdict for deal in deals}
    lost = [deal for deal in deals if verdicts[deal] == "unwinnable"]
    assert len(lost) > 40
    assert census.unwinnable == lost
    assert census.total == len(deals)


def test_repeats_order_and_the_fixed_deals():
    census = sweep_deals(iter([5, -1, 3, 5, -2, 4]), jobs=3)
    assert (census.solved, census.unwinnable, census.unknown) == (3, (-2, -1), ())
    assert sweep_deals(range(9, 0, -1)).solved == 9
    assert sweep_deals(range(1, 10, 4)).solved == 3
    assert sweep_deals([]).win_rate is None


def test_a_preset_is_dealt_in_its_own_layout(cli):
    ran = cli("sweep", "1-6", "--game", "forecell", "--json")
    lost = [
        n for n in range(1, 7) if surecell.solve(numbered_game(n, None, "forecell"), fast=True).certificate
    ]
    assert (ran.json["layout"], ran.json["unwinnable"], ran.json["solved"]) == (
        "forecell",
        lost,
        6 - len(lost),
    )


def test_a_limit_gives_unknown_and_never_unwinnable(cli):
    ran = cli("sweep", "11971-11990", "--max-positions", 1, "--json")
    assert (ran.status, ran.json["unwinnable"], ran.json["unknown"]) == (3, [], list(range(11971, 11991)))
    assert ran.json["interval"] == [0, 1]
    assert "win rate: at least 0.0%" in cli("sweep", "11982", "--timeout", "1e-9").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "give either"),
        (["1-2", "--deals-from", "x"], "give either"),
        (["5-1"], "not a range"),
        (["1..5"], "not a range"),
        (["1,941"], "ambiguous"),
        (["1-5", "--seed", "3"], "needs --sample"),
        (["1-5", "--sample", "6"], "cannot be drawn from 5"),
        (["1-5", "--smaple", "6"], "No such option"),
        (["0-5"], "there is no deal 0"),
        (["1-8589934592"], "there is no deal 8589934592"),
        (["--deals-from", "absent"], "absent: No such file"),
        (["1-2", "--jobs", "0"], "--jobs"),
        (["1-2", "--jobs", "1", "--scheduler", "x"], "not both"),
        (["1-2", "-o", "-"], "goes to a folder"),
        (["1-2", "-o", ""], "not a folder"),
    ],
)
def test_bad_usage_gets_one_line(cli, arguments, words):
    ran = cli("sweep", *arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert words in ran.err


@pytest.mark.parametrize("deals", [range(-2, 3), [-3], [1, 0]])
def test_the_api_refuses_what_is_no_deal(deals):
    with pytest.raises(InputError, match="there is no deal"):
        sweep_deals(deals)


def test_a_hard_deal_waits_for_all_the_others(monkeypatch):
    monkeypatch.setattr(chunk, "MOST_POSITIONS", {QUICK: 20_000, HARD: 30_000})
    heard = []
    census = sweep_deals(range(11980, 11990), jobs=1, progress=lambda *news: heard.append(news))
    assert (census.solved, census.unwinnable) == (9, (11982,))
    assert [news for news in dict.fromkeys(heard) if news[1] == news[2]] == [
        ("sweeping", 10, 10),
        ("hard deals", 1, 1),
        ("hardest deals", 1, 1),
    ]


def test_a_deal_gets_its_share_of_memory_and_then_all_of_it_alone(monkeypatch):
    calls, running, lock = [], [], threading.Lock()

    def hungry(game, watch, options, check_win):
        with lock:
            running.append(game)
            calls.append((watch.max_positions, len(running)))
        threading.Event().wait(0.01)
        running.remove(game)
        raise LimitReachedError("memory", "400M")

    monkeypatch.setattr(solving, "decided", hungry)
    census = sweep_deals(range(1, 5), layout="forecell", jobs=4, limits=Limits(max_memory=400 << 20))
    assert census.unknown == (1, 2, 3, 4)
    assert all(4 * positions * 76 < (400 << 20) - chunk.BASE_MEMORY for positions, _ in calls[:8])
    assert calls[8:] == [(2**62, 1)] * 4


def test_what_a_slow_chunk_leaves_is_handed_out_again(monkeypatch):
    expected, stages, honest = sweep_deals([-2, -1, *range(1, 81)], NO_CELLS), set(), chunk.decide_chunk
    monkeypatch.setattr(chunk, "CHUNK_SECONDS", -1)
    monkeypatch.setattr(chunk, "CLOSED_AT_ONCE", 8)
    monkeypatch.setattr(
        chunk, "decide_chunk", lambda work, host: stages.add(work.stage) or honest(work, host)
    )
    assert sweep_deals([-2, -1, *range(1, 81)], NO_CELLS, jobs=1) == expected
    assert stages == {0, 1, 2}


def test_neither_memory_nor_the_chunks_in_flight_grow_with_the_range():
    def peak(count):
        in_flight, most = set(), 0

        def submit(work):
            nonlocal most
            future = Future()
            future.set_result(ChunkVerdicts(unwinnable=work.deals))
            in_flight.add(future)
            most = max(most, len(in_flight))
            return future

        pool = workers.Workers(
            lambda: 3, submit, lambda _, future: in_flight.remove(future) or future.result()
        )
        tracemalloc.start()
        sweep = run.Sweep(Variant(NO_CELLS, "freecell"), deal_set(range(1, count)), Limits(), None, None)
        census = sweep.run(pool)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert (len(census.unwinnable), most) == (count - 1, 6)
        return size

    assert peak(100_000) < 1.5 * peak(15_000)


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "import surecell\nprint(surecell.sweep_deals(range(1, 41), jobs=2).solved)"
    )
    assert subprocess.check_output([sys.executable, tmp_path / "script.py"], text=True) == "40\n"


def test_the_interval_is_wilsons_and_widens_with_the_unknown():
    def interval(solved, lost, unknown):
        return Census(rules=NO_CELLS, solved=solved, unwinnable=range(lost), unknown=range(unknown)).interval

    # Each end is where the count is 1.96 standard deviations from its mean.
    for end in interval(81, 182, 0):
        assert abs(81 - 263 * end) / (263 * end * (1 - end)) ** 0.5 == pytest.approx(1.959964)
    assert interval(81, 172, 10) == (interval(81, 182, 0)[0], interval(91, 172, 0)[1])
    assert (interval(0, 5, 0)[0], interval(5, 0, 0)[1]) == (0, 1)


def test_a_deal_list_behaves_as_a_sorted_tuple():
    deals, same = DealList([7, 2**33 - 1, -1]), (-1, 3, 7, 2**33 - 1)
    deals.add([3])
    assert deals == same == copy.deepcopy(deals) == pickle.loads(pickle.dumps(deals))
    assert deals != same[:3] and deals != (-1, 3, 7, 8)
    assert (repr(deals), hash(deals), tuple(reversed(deals))) == (repr(same), hash(same), same[::-1])
    for index in (0, -1, 2, slice(1, 3), slice(None, None, -2), slice(9, 10)):
        assert deals[index] == same[index]
    assert [each in deals for each in (7, 8, "7", 2**70)] == [True, False, False, False]
    with pytest.raises(IndexError):
        deals[4]
