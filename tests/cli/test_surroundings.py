"""Full and closed streams, signals, and users' text on its way to the terminal."""

import io
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from surecell.base.harmless import harmless
from surecell.cli.main import run
from surecell.cli.streams import checked_streams
from surecell.display.console import HarmlessConsole

SOLUTION = Path(__file__).parents[1] / "samples/solution-1.txt"
NASTY = "\x1b[2K\x9b1G\x08\u202e\u2066"
pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="these need Linux")


class Full(io.StringIO):
    def write(self, text):
        raise OSError(28, "No space left on device")


@pytest.mark.parametrize("stream", [Full(), None])
@pytest.mark.parametrize(
    "command",
    [
        "deal 1",
        "--help",
        "verify {}",
        "verify {} --json",
        "replay {}",
        "puzzle solve theseus no-way-out",
        "fc-solve --version",
    ],
)
def test_a_result_that_cannot_be_written_is_no_verdict(cli, monkeypatch, stream, command):
    arguments, status = [word.format(SOLUTION) for word in command.split()], 255 if "fc-" in command else 2
    monkeypatch.setattr(sys, "stdout", stream)
    ran = cli(*arguments)
    assert (ran.status, ran.err.count("\n")) == (status, 1) and "cannot write to standard output" in ran.err
    monkeypatch.setattr(sys, "stderr", stream)
    assert run(arguments) == status


@pytest.mark.slow
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("program", ["surecell verify", "surecell replay --html -", "surecell.checker"])
@pytest.mark.parametrize(("streams", "status"), [(">/dev/full 2>&1", 2), (">&-", 2), ("<&- 2>&-", 0)])
def test_nor_is_it_when_python_exits(unbuffered, program, streams, status):
    command = f"{shlex.join([sys.executable, '-m', *program.split(), str(SOLUTION)])} {streams}"
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    ran = subprocess.run(command, shell=True, env=environment, capture_output=True, text=True)
    assert ran.returncode == status and "Traceback" not in ran.stderr


@pytest.mark.parametrize(
    ("number", "swallows"),
    [(signal.SIGTERM, False), pytest.param(signal.SIGHUP, True, marks=pytest.mark.slow)],
)
@pytest.mark.timeout(300)
def test_being_ended_leaves_no_part_of_a_file(tmp_path, number, swallows):
    program = f"""if True:
        import contextlib, os, signal, time
        from surecell.base.files import writing
        from surecell.cli import main

        def invoke(context):
            with writing("out"):
                with contextlib.suppress({"KeyboardInterrupt" if swallows else ""}):
                    print(*os.listdir(), flush=True)
                    os.kill(os.getpid(), {number})
                    time.sleep(200)
                time.sleep(200)

        signal.signal({number}, signal.SIG_DFL)
        main.surecell.invoke = invoke
        main.main()"""
    ran = subprocess.run(
        [sys.executable, "-c", program, "deal"], cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.stdout.endswith(".part\n")
    assert (ran.returncode, list(tmp_path.iterdir())) == (-number, [])


def test_only_what_could_do_harm_is_spelled_out():
    assert harmless(f"é♥\t\n{NASTY}\r\udcff") == "é♥\t\n\\x1b[2K\\x9b1G\\x08\\u202e\\u2066\\r\\udcff"


@pytest.mark.parametrize(
    "command",
    [
        ["verify", "{}"],
        ["verify", "--deal", "24", "hart"],
        ["replay", "--deal", "24", "hart"],
        ["replay", "--deal", "24", "hart", "--html", "-"],
        ["replay", SOLUTION, "--html", "{}"],
        ["coq", SOLUTION, "--no-run", "-o", "{}/a.v"],
        ["audit", "{}"],
        ["solve", "--{}"],
        ["fc-solve", "--{}"],
        ["puzzle", "check", "theseus", "named"],
        ["puzzle", "certify", "theseus", "no-way-out", "-o", "{}"],
        ["puzzle", "solve", "{}.py:Puzzle", "level"],
        ["puzzle", "solve", "loud.py:Puzzle", "level"],
    ],
)
def test_users_text_stays_text(cli, command):
    Path("hart").write_text(f"1|12|KH|e|{NASTY}")
    Path("named").write_text(f'surecell puzzle-certificate 1\npuzzle a\r{NASTY}\nlevel "\\u001b[A"\n')
    Path("loud.py").write_text(f"print({NASTY!r}); raise ValueError({NASTY!r})")
    ran = cli(*(str(word).format(f"a{NASTY}\nValid") for word in command))
    said = ran.out + ran.err
    assert "\\u202e" in said and "\nValid" not in said.replace("\nValid: deal 1 ", "")
    assert not set(said) & set("\x1b\x9b\x08\u202e\u2066\r")


def test_our_own_colours_pass_and_no_others(capsys):
    with checked_streams():
        HarmlessConsole(force_terminal=True, color_system="standard").print(
            "\x1b8", style="red", highlight=False
        )
    assert capsys.readouterr().out == "\x1b[31m\\x1b8\x1b[0m\n"
