import gzip
import subprocess
import sys
from pathlib import Path

import pytest

from support.sweeps import SAMPLE, copy_of_sample, forge, records_of


def test_a_solution_comes_out_as_an_ordinary_file(cli):
    assert cli("extract", SAMPLE, 164, "-o", "won.txt").out.endswith("Wrote won.txt.\n")
    assert cli("verify", "won.txt", "--deal", 164, "--cells", 0).status == 0
    assert cli("extract", SAMPLE, 164).out.startswith(Path("won.txt").read_text())
    assert len(cli("extract", SAMPLE, 164, "--json").json["moves"]) == records_of(SAMPLE)[164].size


@pytest.mark.parametrize(("deal", "flags"), [(4, []), (4, ["--text"]), (4983, [])])
def test_a_certificate_comes_out_as_an_ordinary_file(cli, deal, flags):
    assert cli("extract", SAMPLE, deal, "-o", "lost", *flags).status == 0
    ran = cli("check", "lost", "--deal", deal, "--cells", 0, "--json")
    assert (ran.status, ran.json["positions"]) == (0, records_of(SAMPLE)[deal].size)
    assert Path("lost").read_bytes().startswith(b"surecell certificate") == bool(flags)


def test_a_filed_certificate_needs_only_gunzip(cli):
    cli("extract", SAMPLE, 4983, "-o", "lost")
    assert gzip.decompress((SAMPLE / "evidence/0000/4983.cert.gz").read_bytes()) == Path("lost").read_bytes()


def test_the_checker_alone_accepts_it(cli):
    cli("extract", SAMPLE, 4, "-o", "lost")
    assert b"deal 4\n" in subprocess.check_output([sys.executable, "-m", "surecell.checker", "lost"])


def test_where_there_is_nothing_to_write(cli):
    unknown = cli("extract", SAMPLE, 883, "-o", "out")
    assert unknown.status == 3 and "50,000 positions" in unknown.out
    for arguments, words in [
        ([6, "-o", "out"], "not one of this sweep's"),
        ([-1, "-o", "out"], "not one of this sweep's"),
        ([0], "deal 0 is not one of"),
        ([4], "give -o FILE"),
        ([4, "-o", "absent/out"], "cannot write there"),
    ]:
        ran = cli("extract", SAMPLE, *arguments)
        assert (ran.status, ran.out) == (2, "") and words in ran.err
    assert not Path("out").exists()


def test_faulty_evidence_is_never_handed_out(cli):
    folder = copy_of_sample("kept")
    forge(folder, records_of(folder)[3]._replace(deal=164))
    (folder / "evidence/0000/001.block").unlink()
    for deal in (164, 1012):
        ran = cli("extract", folder, deal, "-o", "out", "--json")
        assert (ran.status, ran.json["verdict"], Path("out").exists()) == (1, "invalid", False)
