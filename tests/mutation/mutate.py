"""Put each small fault in spec/ and checker/, and see that a test fails. docs/development.md says more.

No source file is written. A mutant exists only in the memory of a process forked from a warm pytest.
"""

import argparse
import gc
import json
import mmap
import os
import resource
import signal
import sys
import time
import tomllib
from collections import Counter, defaultdict
from importlib.machinery import SourceFileLoader
from operator import attrgetter
from pathlib import Path
from types import CodeType

import pytest
from mutants import mutants_of

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RECORD = ROOT / ".pytest_cache" / "mutation.json"
FOLDERS = ("spec", "checker")
# Left out: what needs Numba or another process, which would not see the mutant, and the longest tests.
FAST = "not (compiled or fresh_process or the_commands or wide or most_mobile or drawn_games_hold)"
WITHOUT_THE_CHECKER = ("surecell.spec", "support.forgeries", "support.drawn_games")
SURVIVED, KILLED, TIMED_OUT = "survived", "killed", "timed out"
OUTCOMES = {0: SURVIVED, 1: KILLED, -signal.SIGPROF: TIMED_OUT}  # By how a trial's process ends.


def run_pytest(folder, plugin):
    options = [
        "-qq",
        "-n0",
        "-o",
        "console_output_style=classic",
        "--assert=plain",
        "--capture=sys",
        "-p",
        "no:cacheprovider",
        "-k",
        FAST,
    ]
    return pytest.main([str(ROOT / "tests" / folder), *options], [plugin])


def run_test(item):
    item.ihook.pytest_runtest_protocol(item=item, nextitem=None)


def code_named(code, name):
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    first = name.partition(".")[0]
    found = next(each for each in inner if each.co_name == first)
    return found if first == name else code_named(found, name.partition(".")[2])


def module_of(file):
    return "surecell." + file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def is_factory(code):
    return any(isinstance(each, CodeType) and each.co_name.isidentifier() for each in code.co_consts)


class Trial:
    """In the forked process: run tests in the given order, and exit 1 at the first failure."""

    def __init__(self, seconds, latest):
        self.seconds, self.latest = seconds, latest

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if call.excinfo:
            os._exit(1)

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            os._exit(1)
        items = {item.nodeid: item for item in session.items}
        for at, (test, seconds) in enumerate(self.seconds.items()):
            self.latest[:4] = at.to_bytes(4)
            signal.setitimer(signal.ITIMER_PROF, seconds)
            if test in items:  # A mutant may change a test's name, which is no failure.
                run_test(items[test])
        os._exit(0)


class Campaign:
    """In pytest's own process: learn what each test calls and costs, then try each mutant."""

    def __init__(self, folder, mutants, outcomes):
        self.folder, self.mutants, self.outcomes = folder, mutants, outcomes
        self.callers, self.seconds, self.kills = defaultdict(set), {}, Counter()
        self.latest = mmap.mmap(-1, 4)  # Where a trial leaves the number of the test that it is in.

    def pytest_runtestloop(self, session):
        for item in session.items:
            self.study(item)
        gc.freeze()  # Or each trial would copy the parent's memory to collect it.
        if not session.testsfailed:
            for done, mutant in enumerate(self.mutants, 1):
                self.outcomes[mutant.name] = self.outcome(mutant, session)
                if self.outcomes[mutant.name] == SURVIVED:
                    print(f"[{done}/{len(self.mutants)}] survived: {mutant.name}", file=sys.__stderr__)
        return True

    def study(self, item):
        called = set()
        sys.setprofile(lambda frame, event, argument: called.add(frame.f_code))
        run_test(item)
        sys.setprofile(None)
        if any("kernels" in Path(code.co_filename).parts[-3:-1] for code in called):
            return  # It would rebuild a kernel for a mutated constant, and so count as a loop.
        for code in called:
            # A function within a function is mutated as a part of the outer one.
            self.callers[os.path.realpath(code.co_filename), code.co_qualname.partition(".<")[0]].add(
                item.nodeid
            )
        began = time.process_time()
        run_test(item)
        self.seconds[item.nodeid] = time.process_time() - began

    def outcome(self, mutant, session):
        place = str(ROOT / mutant.file), mutant.function
        tests = self.callers[place] if mutant.function else self.seconds
        tests = sorted(
            tests, key=lambda test: (-self.kills[place, test], -self.kills[test], self.seconds[test])
        )
        self.latest[:4] = bytes(4)
        sys.stdout.flush()
        if not (child := os.fork()):
            try:
                self.try_mutant(mutant, session, tests)
            finally:
                os._exit(2)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status not in OUTCOMES:
            raise RuntimeError(f"the trial itself failed, with status {status}, on {mutant.name}")
        if status:
            killer = tests[int.from_bytes(self.latest[:4])]
            self.kills.update([killer, (place, killer)])
        return OUTCOMES[status]

    def try_mutant(self, mutant, session, tests):
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        path, get_code = ROOT / mutant.file, SourceFileLoader.get_code
        name, code = module_of(mutant.file), mutant.code(path)
        SourceFileLoader.get_code = lambda loader, wanted: (
            code if wanted == name else get_code(loader, wanted)
        )
        can_swap = path.stem == "__main__"  # Each of its tests loads it anew.
        if mutant.function and not can_swap:
            function, faulty = (
                attrgetter(mutant.function)(sys.modules[name]),
                code_named(code, mutant.function),
            )
            # What a factory made on import would keep the old code.
            if can_swap := function.__code__.co_freevars == faulty.co_freevars and not is_factory(faulty):
                function.__code__ = faulty
        spare = 0.5 if can_swap else 8  # After a fresh import, any test may be the one to fill a cache.
        trial = Trial({test: spare + 5 * self.seconds[test] for test in tests}, self.latest)
        if can_swap:
            session.config.pluginmanager.register(trial)
            trial.pytest_runtestloop(session)
        else:
            signal.setitimer(signal.ITIMER_PROF, 60)
            self.forget_our_modules()
            if run_pytest(self.folder, trial) == pytest.ExitCode.USAGE_ERROR:
                os._exit(1)  # A conftest.py could not import the mutant.

    def forget_our_modules(self):
        kept = WITHOUT_THE_CHECKER if self.folder == "checker" else ()
        for name in list(sys.modules):
            if name.startswith(("surecell", "support", "tests", "conftest")) and not name.startswith(kept):
                del sys.modules[name]


def complaints(outcomes, stated):
    """What is wrong with the stated reasons, given each mutant's outcome, or None if it was not tried."""
    for name, outcome in outcomes.items():
        if outcome == SURVIVED and not stated.get(name):
            yield f"no reason is stated for: {name}"
    for name in stated:
        if name not in outcomes or outcomes[name] in (KILLED, TIMED_OUT):
            yield f"not a survivor: {name}"


def stated_reasons():
    groups = tomllib.loads((HERE / "survivors.toml").read_text())["survivors"]
    return {name: group["reason"] for group in groups for name in group["mutants"]}


def all_mutants(folder):
    paths = sorted((ROOT / folder).rglob("*.py"))
    return [
        mutant for path in paths for mutant in mutants_of(path.relative_to(ROOT).as_posix(), path.read_text())
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""], help="try only mutants with one in their names")
    parser.add_argument("--survivors", action="store_true", help="skip those that an earlier run killed")
    asked = parser.parse_args()
    mutants = {folder: all_mutants(folder) for folder in FOLDERS}
    record = json.loads(RECORD.read_text()) if RECORD.exists() else {}
    skipped = {name for name in record if asked.survivors and record[name] != SURVIVED}
    outcomes = {mutant.name: None for each in mutants.values() for mutant in each}
    outcomes |= {name: record[name] for name in skipped & outcomes.keys()}
    wanted = {name for name in outcomes.keys() - skipped if any(word in name for word in asked.words)}
    try:
        for folder, each in mutants.items():
            chosen = [mutant for mutant in each if mutant.name in wanted]
            if chosen and run_pytest(folder, Campaign(folder, chosen, outcomes)):
                sys.exit("The run did not finish. The tests must pass with no mutant.")
    finally:
        RECORD.parent.mkdir(exist_ok=True)
        RECORD.write_text(json.dumps(record | {name: each for name, each in outcomes.items() if each}))
    for folder, each in mutants.items():
        counts = Counter(outcomes[mutant.name] or "not tried" for mutant in each)
        print(
            f"{folder}/: {len(each)} mutants,", ", ".join(f"{n} {what}" for what, n in counts.most_common())
        )
    wrong = list(complaints(outcomes, stated_reasons()))
    print(*wrong or ["Every survivor has a stated reason."], sep="\n")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
