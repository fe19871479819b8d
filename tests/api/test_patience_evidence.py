"""The patiences' evidence through `judging/` and `certificates/`."""

import gzip
import io
import struct
from dataclasses import replace
from pathlib import Path

import pytest

import surecell
from support.patience_files import Claim, closure_of, judge, sealed, step
from support.patiences import FAMILY, random_play
from surecell import PATIENCES, InputError, PatienceRules, Rules
from surecell.base import memory
from surecell.certificates.writing import binary_form, text_form
from surecell.checker.core.cards import CLASSES
from surecell.game.games import Game, numbered_game
from surecell.judging import bare, checking, repeats
from surecell.judging.evidence import Certificate, Solution
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.patience import STOCK, WASTE
from surecell.spec.rules import IllegalMoveError, Place

SAMPLES = Path(__file__).parents[1] / "samples"
BINARY, TEXT = SAMPLES / "patience-binary-1.cert", SAMPLES / "patience-text-1.cert"
THREES = PATIENCES["klondike_by_threes"]
GAME = numbered_game(35, THREES)


def test_check_reports_the_game_and_binds_it():
    report = surecell.check(BINARY, 35, THREES, plain=True)
    assert (report.verdict, report.positions, report.game, report.forced) == ("valid", 36, GAME, False)
    assert len(report.blind) == 26
    assert surecell.check(TEXT, plain=True).game == Game(THREES, GAME.start)
    for game, rules, is_valid in [
        (None, THREES, True),
        (None, {"decks": 1, "foundations": "worry-back"}, True),
        (None, {"decks": 2}, False),
        (None, {"foundations": "stay"}, True),
        (None, Rules(7, 0, "alternate-colour", "kings", "unlimited"), False),
        (35, None, False),
        (36, THREES, False),
        (35, PATIENCES["klondike"], False),
    ]:
        assert bool(surecell.check(BINARY, game, rules, plain=True)) == is_valid, (game, rules)


def test_check_takes_a_freecell_file_only_under_freecells_settings():
    sample = SAMPLES / "binary-1.cert"
    game = surecell.check(sample, None, {"decks": 1, "foundations": "stay"}, plain=True).game
    assert surecell.check(sample, game, {"decks": 1}, plain=True)
    assert not surecell.check(sample, None, {"foundations": "worry-back"}, plain=True)
    assert surecell.check(sample, game.start, PatienceRules(**vars(game.rules)), plain=True)


@pytest.mark.parametrize(
    "line", ["13 13 13 12 ; ; <KS>", "13 13 13 12 ; KS KS ; ; ; | Kr | KS", "0 0 0 0 0 0 0 1 ;;"]
)
def test_check_reports_an_impossible_start(tmp_path, line):
    (tmp_path / "file").write_bytes(Claim(PatienceRules(1, 0), line, ()).text())
    assert surecell.check(tmp_path / "file", plain=True).verdict == "invalid"


def test_both_forms_are_written_as_the_second_writer_writes_them():
    claim = closure_of(THREES, GAME.start, ALL_CLASSES)
    steps = struct.pack("<35I", *claim.steps())
    assert binary_form(THREES, GAME.start, None, ALL_CLASSES, steps) == claim.binary() == BINARY.read_bytes()
    assert b"".join(text_form(io.BytesIO(claim.binary()))) == TEXT.read_bytes()


def test_a_certificate_is_saved_in_either_form_and_kept_bare(tmp_path):
    certificate = Certificate(GAME, 36, tuple(CLASSES), BINARY.read_bytes())
    for sample in (BINARY, TEXT):
        certificate.save(tmp_path / "saved", text=sample == TEXT)
        assert (tmp_path / "saved").read_bytes() == sample.read_bytes()
    assert bare.certificate_file(GAME, bare.bare_steps(certificate), GAME.rules) == certificate.data


@pytest.mark.parametrize("name", ["klondike_by_threes", "gypsy", "worry_back"])
def test_solutions_write_moves_that_the_checker_follows_and_keep_them_bare(name):
    game = numbered_game(2, FAMILY[name])
    solution = Solution(game, tuple(move for _, move in random_play(game.rules, game.start, 25, 1)))
    said = judge(str(solution).encode(), rules=game.rules, start=game.start)
    assert (
        said.reason.startswith("the game is unfinished: after ")
        and len(said.moves) == len(solution.moves) > 10
    )
    assert bare.solution_from(game, bare.bare_moves(solution), game.rules) == solution


def test_bare_moves_between_places_that_the_rules_lack_are_illegal():
    with pytest.raises(IllegalMoveError, match="there is no cell 1"):
        str(bare.solution_from(GAME, struct.pack("<i", 63 + 4096), GAME.rules))


NARROW = replace(THREES, columns=1)
HEADER, DRAW = Claim(NARROW, "13 13 13 11 ; ; | QS KS |", ()).header(), step(NARROW, STOCK, WASTE)


def test_a_packed_file_may_not_buy_memory_with_repeats(tmp_path):
    header = b"".join(b"#%x\n" % 7**line for line in range(300)) + HEADER  # To pack as text does.
    steps = [DRAW] * (repeats.FREE_MEMBERS + 20_000)
    (tmp_path / "a.gz").write_bytes(gzip.compress(sealed(header, steps)))
    with pytest.raises(InputError, match="again and again"):
        surecell.check(tmp_path / "a.gz")
    steps[repeats.FREE_MEMBERS + 100] = step(NARROW, WASTE, Place("column", 0))
    (tmp_path / "a.gz").write_bytes(gzip.compress(sealed(header, steps)))
    assert surecell.check(tmp_path / "a.gz").reason.endswith("does not hold that many cards")


def test_memory_that_runs_short_is_said_in_time(tmp_path, monkeypatch):
    (tmp_path / "file").write_bytes(sealed(HEADER, [DRAW] * 2 * checking.FEW_MEMBERS))
    assert "leads out of the set" in surecell.check(tmp_path / "file").reason
    monkeypatch.setattr(memory, "free", lambda: checking.SPARE_BYTES)
    with pytest.raises(MemoryError):
        surecell.check(tmp_path / "file")
