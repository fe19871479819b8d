"""Sweeps on a real Dask scheduler and workers, which these tests start on 127.0.0.1 with no dashboard."""

import json
import os
import pickle
import socket
import subprocess
import sys
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.sweeps import NO_CELLS, contents_of, wait_until
from surecell import InputError, InternalError, Limits, sweep_deals
from surecell.sweep import cluster
from surecell.sweep.audit import audit_sweep
from surecell.sweep.blocks import read_block
from surecell.sweep.records import LAST, QUICK, Variant, read_note
from surecell.sweep.tasks import Chunk

distributed = pytest.importorskip("distributed")
cloudpickle = pytest.importorskip("cloudpickle")

# Dask serves a few HTTP routes even without its dashboard, and by default on every interface.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def impatient(monkeypatch):
    """A scheduler that starts after this blames a task for a single death."""
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")


@pytest.fixture
def empty_cluster(tmp_path):
    """A scheduler's address and process, and a way to add workers, each in a folder of its own."""

    def launch(name, module, *arguments):
        home = tmp_path / name
        home.mkdir()
        process = subprocess.Popen(
            [sys.executable, "-m", f"distributed.cli.{module}", *LOOPBACK, *arguments],
            cwd=home,
            env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(home)},
            stderr=stack.enter_context((tmp_path / f"{name}.log").open("w")),
        )
        stack.callback(process.wait)
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        card = tmp_path / "scheduler.json"
        scheduler = launch("scheduler", "dask_scheduler", "--port", "0", "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"), scheduler)
        address = json.loads(card.read_text())["address"]
        client = stack.enter_context(distributed.Client(address, set_as_default=False))

        def add_worker(name, script=""):
            """The script runs in the worker before it joins."""
            (tmp_path / f"{name}_setup.py").write_text(script)
            arguments = ["--nthreads", "1", "--no-nanny", "--preload", tmp_path / f"{name}_setup.py"]
            return launch(name, "dask_worker", address, "--name", name, *arguments)

        yield SimpleNamespace(address=address, scheduler=scheduler, client=client, add_worker=add_worker)


@pytest.fixture
def dask_cluster(empty_cluster):
    empty_cluster.workers = [empty_cluster.add_worker(name) for name in ("one", "two")]
    wait_until(lambda: len(empty_cluster.client.nthreads()) == 2, *empty_cluster.workers)
    return empty_cluster


@pytest.mark.slow
def test_a_worker_of_another_version_is_refused_whenever_it_joins(empty_cluster, tmp_path):
    script = "from surecell.sweep import cluster\ncluster.build_name = lambda: 'Surecell 0.0.1'\n"
    joined = []

    def join_late(*news):
        joined[:] = joined or [empty_cluster.add_worker("late", script)]

    with pytest.raises(InputError, match=r"a worker has Surecell 0\.0\.1, but each needs this Surecell"):
        sweep_deals([1], folder=tmp_path / "late-kept", scheduler=empty_cluster.address, progress=join_late)
    assert not list((tmp_path / "late-kept").rglob("*.block"))
    with pytest.raises(InputError, match=r"the worker tcp://127\.0\.0\.1:\d+ has Surecell 0\.0\.1"):
        sweep_deals([1], folder=tmp_path / "kept", scheduler=empty_cluster.address)
    assert not (tmp_path / "kept").exists()


# Deal 1 kills its worker once deal 2 is queued behind it. Both are put aside until the last round.
KILLER = """
import os, time
from surecell.sweep import cluster, tasks
def decide(chunk, honest=cluster.decide_on_worker):  # Dask may run this script twice.
    if chunk.round < cluster.HARD + 1:
        return tasks.ChunkVerdicts(put_aside=chunk.deals)
    if chunk.deals == [1]:
        time.sleep(1)
        os._exit(1)
    return honest(chunk)
cluster.decide_on_worker = decide
"""


@pytest.mark.slow
def test_a_deal_that_was_only_queued_on_a_dying_worker_is_decided(impatient, empty_cluster):
    workers, stages = [empty_cluster.add_worker("first", KILLER)], set()

    def replace_the_dead(*news):
        stages.add((news[0], news[2]))
        if workers[-1].poll() is not None:
            workers.append(empty_cluster.add_worker(f"next{len(workers)}", KILLER))

    census = sweep_deals([1, 2], scheduler=empty_cluster.address, progress=replace_the_dead)
    assert ("deals whose workers died", 2) in stages
    assert (census.solved, census.unknown) == (1, (1,))


# The first cannot be unpickled, as it takes two arguments. The second cannot be pickled.
RAISER = """
import threading
from surecell.base.errors import InputError
from surecell.base.limits import LimitReachedError
from surecell.sweep import cluster
def decide(chunk):
    errors = LimitReachedError("time", "an age"), KeyError(threading.Lock()), InputError("no room")
    raise errors[chunk.deals[0] - 1]
cluster.decide_on_worker = decide
"""


@pytest.mark.slow
@pytest.mark.timeout(120)
def test_any_error_of_a_worker_ends_the_sweep(empty_cluster):
    empty_cluster.add_worker("raiser", RAISER)
    for deal, kind, words in (
        (1, InternalError, "an age"),
        (2, InternalError, "KeyError"),
        (3, InputError, "room"),
    ):
        with pytest.raises(kind, match=words):
            sweep_deals([deal], scheduler=empty_cluster.address)


@pytest.mark.slow
def test_a_cluster_sweeps_a_patience_and_a_bank_as_a_local_run_does(empty_cluster, tmp_path):
    empty_cluster.add_worker("one")
    for name, scheduler in ("local", None), ("remote", empty_cluster.address):
        sweep_deals([2003, 2010], layout="klondike_by_threes", folder=tmp_path / name, scheduler=scheduler)
    assert contents_of(tmp_path / "remote") == contents_of(tmp_path / "local")
    assert audit_sweep(tmp_path / "remote").census.unwinnable == (2010,)
    games = {"won": 164, "lost": 3}
    census = sweep_deals(games, NO_CELLS, folder=tmp_path / "bank", scheduler=empty_cluster.address)
    assert census == audit_sweep(tmp_path / "bank").census and census.unwinnable == ("lost",)


def test_a_worker_without_our_surecell_says_what_it_has(monkeypatch):
    """The task travels by value, so it must load where none of our names do."""
    pickled = cloudpickle.dumps(cluster.task_for("ours"))
    monkeypatch.delattr(cluster, "build_name")
    assert pickle.loads(pickled)(b"a chunk") == "an older Surecell"
    for name in [name for name in sys.modules if name.startswith("surecell")]:
        monkeypatch.setitem(sys.modules, name, None)
    assert pickle.loads(pickled)(b"a chunk").startswith("no Surecell")


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_what_a_local_run_does(dask_cluster, tmp_path):
    deals, limits = [*range(20_001, 32_001), 11982, 781948, -1], Limits(max_positions=100_000)
    local = sweep_deals(deals, folder=tmp_path / "local", jobs=1, limits=limits)
    victim, client, in_flight, killed_at = dask_cluster.workers[0], dask_cluster.client, [], []

    def kill_midway(stage, done, total):
        held = client.processing()
        in_flight.append(sum(map(len, held.values())))
        if done > 3000 and not killed_at and all(held.values()):
            victim.kill()
            killed_at.append(done)

    remote = sweep_deals(
        deals, folder=tmp_path / "remote", scheduler=dask_cluster.address, limits=limits, progress=kill_midway
    )
    assert killed_at[0] < len(deals) and victim.wait() == -9 and len(client.nthreads()) == 1
    assert 2 <= max(in_flight) <= 4
    assert remote == local and {-1, 11982, 781948} <= set(remote.unwinnable)
    assert contents_of(tmp_path / "remote") == contents_of(tmp_path / "local")
    assert audit_sweep(tmp_path / "remote").census == local
    assert not [path for name in ("one", "two") for path in (tmp_path / name).rglob("*.block")]

    def kill_scheduler(stage, done, total):
        if done:
            dask_cluster.scheduler.kill()

    with pytest.raises(InputError, match="the scheduler was lost"):
        sweep_deals(deals, folder=tmp_path / "cut", scheduler=dask_cluster.address, progress=kill_scheduler)
    assert audit_sweep(tmp_path / "cut").verdict == "unknown"


@pytest.mark.timeout(300)
def test_an_address_where_no_scheduler_listens(cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as own:  # Bound, so that the port is nobody else's, but not listening.
        own.bind(("127.0.0.1", 0))
        ran = cli("sweep", "1-5", "-o", "kept", "--scheduler", f"tcp://127.0.0.1:{own.getsockname()[1]}")
    assert (ran.status, ran.err.count("\n")) == (2, 1) and "cannot reach a Dask scheduler" in ran.err
    assert not Path("kept").exists()


def test_without_dask_the_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[cluster]" in cli("sweep", "1-5", "--scheduler", "unused").err


@pytest.mark.parametrize(("stage", "alone"), [(QUICK, False), (LAST, False), (LAST, True)])
def test_deals_that_kill_their_workers_are_unknown_and_stay_open_to_a_retry(stage, alone):
    variant, future = Variant(NO_CELLS, "freecell"), Future()
    future.set_exception(distributed.KilledWorker("task", SimpleNamespace(address="a worker"), 3))
    client = SimpleNamespace(get_executor=lambda pure: None)
    verdicts = cluster.Cluster("", client).result(
        Chunk(variant, Limits(), True, stage, [7], alone=alone), future
    )
    assert (verdicts.put_aside, verdicts.unknown) == (([], [7]) if alone else ([7], []))
    assert read_note(read_block(variant, 0, verdicts.parts[0])[7].evidence).next_round(Limits()) is not None
