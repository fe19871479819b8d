import gzip
import json
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from support.sweeps import SAMPLE, copy_of_sample, edit_manifest, forge, records_of
from surecell import Rules, sweep_deals
from surecell.certificates.writing import length_form
from surecell.checker.core.cards import CLASSES
from surecell.judging.checking import check_length
from surecell.sweep.audit import audit_sweep, audit_sweeps
from surecell.sweep.blocks import DamagedError, read_block
from surecell.sweep.extract import extract_evidence
from surecell.sweep.folder import read_folder
from surecell.sweep.records import CLOSED, FILED, SOLVED, Record

ALL_BLIND = sum(CLASSES.values()).to_bytes(4, "little")


@pytest.fixture
def folder(tmp_path):
    return copy_of_sample(tmp_path / "kept")


@pytest.fixture
def small(folder):
    """The sample without its large certificate, which is slow to check plainly."""
    manifest = json.loads((folder / "sweep.json").read_text())
    manifest["deals"].remove([4983, 4983])
    (folder / "sweep.json").write_text(json.dumps(manifest))
    (folder / "evidence/0000/004.block").unlink()
    forge(folder)
    return folder


def test_the_sample_of_version_1_is_valid(cli):
    ran = cli("audit", SAMPLE, "--json")
    assert (ran.status, ran.json["verdict"], ran.json["faults"]) == (0, "valid", [])
    assert (ran.json["solved"], ran.json["unknown"]) == (2, [883])
    assert (ran.json["unwinnable"], ran.json["rules"]["cells"]) == ([3, 4, 5, 1001, 4983], 0)
    assert cli("audit", SAMPLE).out.startswith("Valid: 8 deals (cells=0) between 3 and 4983.")


def test_a_block_is_as_the_docs_define_it():
    data = (SAMPLE / "evidence/0000/001.block").read_bytes()
    magic, count, index_size, evidence_size = struct.unpack_from("<4sIII", data)
    end = 16 + index_size + evidence_size
    covered = b"8 0 alternate-colour any limited freecell" + data[:end]
    assert (magic, data[end : end + 4]) == (b"SCP1", struct.pack("<I", zlib.crc32(covered)))
    index = struct.unpack("<2q2B2I2Q", zlib.decompress(data[16 : 16 + index_size]))
    assert (count, index[:4]) == (2, (1001, 1012, 2, 1))
    evidence = zlib.decompress(data[16 + index_size : end])
    assert len(evidence) == 4 + 2 * (index[4] - 1) + 2 * index[5]
    assert evidence[:4] == struct.pack(
        "<I", sum(1 << 2 * rank + red for rank in range(1, 14) for red in (0, 1))
    )


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_an_audit_loads_none_of_the_search(small, flags):
    script = "import sys; from surecell.cli.main import run; print(run(sys.argv[1:]), *sys.modules)"
    out = subprocess.check_output([sys.executable, "-c", script, "audit", small, *flags], text=True)
    status, *modules = out.splitlines()[-1].split()
    assert status == "0"
    assert not [name for name in modules if name.startswith("surecell.solver")]
    assert ("surecell.kernels.compiled.card_games" in modules) == (not flags)


def with_last(record, change):
    """A record with its last move or step changed into none, one or two."""
    codes = change(record.evidence[-2:])
    return record._replace(size=record.size - 1 + len(codes) // 2, evidence=record.evidence[:-2] + codes)


FORGERIES = {
    "another deal's solution": lambda kept: kept[1012]._replace(deal=164),
    "another deal's certificate": lambda kept: kept[3]._replace(deal=4),
    "a certificate for a won deal": lambda kept: kept[4]._replace(deal=164),
    "a solution for a lost deal": lambda kept: kept[164]._replace(deal=4),
    "the start alone": lambda kept: Record(164, CLOSED, 1, 0, ALL_BLIND),
    "no moves": lambda kept: Record(4, SOLVED, 0, 0, b""),
    "an unfinished solution": lambda kept: with_last(kept[164], lambda last: b""),
    "a move from no place": lambda kept: with_last(kept[164], lambda last: b"\xff\xff"),
    "a move of no cards": lambda kept: with_last(kept[164], lambda last: bytes([last[0], last[1] & 3])),
    "a member missing": lambda kept: with_last(kept[4], lambda last: b""),
    "an illegal step": lambda kept: with_last(kept[4], lambda last: b"\xff\x3f"),
    "a step too many": lambda kept: with_last(kept[4], lambda last: last + last),
    "a certificate that is not filed": lambda kept: Record(164, FILED, 5, 0, b""),
}


@pytest.mark.parametrize("plain", [False, True], ids=["compiled", "plain"])
@pytest.mark.parametrize("forgery", FORGERIES)
def test_forged_evidence_with_good_checksums_is_refused(small, forgery, plain):
    record = FORGERIES[forgery](records_of(small))
    forge(small, record)
    audit = audit_sweep(small, plain=plain)
    assert (audit.verdict, audit.faults[0].deal, audit.fault_count) == ("invalid", record.deal, 1)
    assert audit.census.total == 6 and record.deal not in audit.census.unwinnable


def test_a_filed_certificate_must_be_this_deals_own_and_a_certificate(folder):
    path, length = folder / "evidence/0000/164.cert.gz", records_of(folder)[164].size
    solution = str(extract_evidence(folder, 164).solution).encode()
    path.write_bytes((folder / "evidence/0000/4983.cert.gz").read_bytes())
    forge(folder, records_of(folder)[4983]._replace(deal=164))
    assert "another position" in audit_sweep(folder).faults[0].reason
    path.write_bytes(gzip.compress(solution))
    forge(folder, Record(164, FILED, len(solution) + length, 0, b""))
    assert "holds a surecell solution" in audit_sweep(folder).faults[0].reason


def test_a_filed_certificate_about_length_is_not_taken_for_a_loss(folder):
    game = read_folder(folder).variant.game(164)
    data = length_form(game.rules, game.start, 164, 52, b"")
    assert check_length(data, game)
    (folder / "evidence/0000/164.cert.gz").write_bytes(gzip.compress(data))
    forge(folder, Record(164, FILED, 1, 0, b""))
    assert "holds a surecell binary-length-certificate" in audit_sweep(folder).faults[0].reason


def test_a_filed_certificate_must_have_the_listed_size(folder):
    honest = records_of(folder)[4983]
    forge(folder, honest._replace(size=honest.size + 1))
    assert "is listed with size" in audit_sweep(folder).faults[0].reason


def flipped(data):
    return data[: len(data) // 2] + bytes([data[len(data) // 2] ^ 1]) + data[len(data) // 2 + 1 :]


@pytest.mark.parametrize("name", ["evidence/0000/000.block", "evidence/0000/4983.cert.gz", "results.csv"])
@pytest.mark.parametrize(
    "harm", [None, flipped, lambda data: data[:-9], lambda data: data + b"x", lambda data: b""]
)
def test_a_missing_or_damaged_file_is_named(cli, folder, name, harm):
    path = folder / name
    path.write_bytes(harm(path.read_bytes())) if harm else path.unlink()
    ran = cli("audit", folder)
    assert (ran.status, ran.err) == (1, "")
    assert ran.out.startswith("Invalid: ") and name in ran.out and "win rate" not in ran.out


def test_every_bit_of_a_block_counts():
    variant, data = read_folder(SAMPLE).variant, (SAMPLE / "evidence/0000/001.block").read_bytes()
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]):
            with pytest.raises(DamagedError):
                read_block(variant, 1, damaged)


def test_swapped_blocks(folder):
    one, other = folder / "evidence/0000/000.block", folder / "evidence/0000/001.block"
    first, second = one.read_bytes(), other.read_bytes()
    one.write_bytes(second)
    other.write_bytes(first)
    assert ["belongs in another file" in fault.reason for fault in audit_sweep(folder).faults] == [True, True]


TABLE_EDITS = {
    "a verdict": lambda rows: [row.replace("883,unknown", "883,unwinnable") for row in rows],
    "a length": lambda rows: [row.replace("164,solved,", "164,solved,1") for row in rows],
    "a row lost": lambda rows: rows[:2] + rows[3:],
    "the last row lost": lambda rows: rows[:-1],
    "a row twice": lambda rows: rows[:3] + rows[2:],
    "a row added": lambda rows: [*rows, "11982,unwinnable,,5,0.1"],
    "rows swapped": lambda rows: [rows[0], rows[2], rows[1], *rows[3:]],
    "an open quote": lambda rows: [*rows[:2], '"', *rows[2:] * 1000],
    "no header": lambda rows: rows[1:],
}


@pytest.mark.parametrize("edit", TABLE_EDITS)
def test_a_table_at_odds_with_the_evidence(cli, small, edit):
    table = small / "results.csv"
    table.write_text("\n".join(TABLE_EDITS[edit](table.read_text().splitlines())))
    ran = cli("audit", small, "--json")
    assert (ran.status, ran.json["verdict"]) == (1, "invalid") and "results.csv" in ran.json["reason"]


def test_a_table_that_a_spreadsheet_saved_again_still_agrees(small):
    table = small / "results.csv"
    text = table.read_text().replace(",,12,", ",,12.0,").replace("solved", '"solved"')
    assert "12.0" in text
    table.write_text(text, "utf-8-sig", newline="\r\n")
    assert audit_sweep(small)


def test_a_manifest_cannot_claim_more_or_other_than_the_evidence(cli, small):
    original = json.loads((small / "sweep.json").read_text())
    for changes in (
        {"deals": [[3, 6], *original["deals"][1:]]},
        {"deals": original["deals"][1:]},
        {"deals": original["deals"][:-2]},
        {"rules": original["rules"] | {"cells": 4}},
        {"layout": "citadel"},
    ):
        edit_manifest(small, **original | changes)
        assert cli("audit", small).status == 1
    edit_manifest(small, **original | {"finished": False, "deals": [[1, 2**33 - 1]]})
    ran = cli("audit", small)
    assert ran.status == 3 and ran.out.startswith("Unknown: the sweep is unfinished")


@pytest.mark.parametrize(
    "changes",
    [
        {"version": 5},
        {"version": 2},
        {"version": 2, "short": "yes", "limits": None, "sample": None},
        {"version": 2, "short": False, "limits": {"timeout": "1; ls"}, "sample": None},
        {"version": 2, "short": False, "limits": None, "sample": {"of": [[1, 9]], "size": 2, "seed": "x"}},
        {"format": "other"},
        {"rules": {"cells": 0}},
        {"rules": None},
        {"layout": 5},
        {"layout": "no_such_game"},
        {"deals": [[0, 5]]},
        {"deals": [[5, 1]]},
        {"deals": [1.5]},
        {"deals": []},
        {"finished": "yes"},
    ],
    ids=str,
)
def test_an_unusable_manifest_gets_one_line(cli, folder, changes):
    edit_manifest(folder, **changes)
    for ran in (cli("audit", folder), cli("extract", folder, 3), cli("sweep", 3, "--cells", 0, "-o", folder)):
        assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and "sweep.json" in ran.err


def test_several_folders_get_a_verdict_each_and_the_worst_status(cli):
    good, unfinished, bad = (copy_of_sample(name) for name in ("good", "unfinished", "bad"))
    edit_manifest(unfinished, finished=False)
    (bad / "results.csv").unlink()
    ran = cli("audit", good, bad, unfinished, "--json")
    said = [(each["folder"], each["verdict"]) for each in map(json.loads, ran.out.splitlines())]
    assert (ran.status, said) == (1, [("good", "valid"), ("bad", "invalid"), ("unfinished", "unknown")])
    ran = cli("audit", unfinished, good)
    assert ran.status == 3 and ran.out.startswith("unfinished:\nUnknown: ") and "\ngood:\nValid: " in ran.out
    assert cli("audit", good, "absent")[:2] == (2, "")
    assert [audit.verdict for audit in audit_sweeps([bad, good])] == ["invalid", "valid"]


def test_what_is_no_sweep_gets_one_line(cli):
    Path("file").touch()
    assert "no such folder" in cli("audit", "absent").err
    assert "not a sweep's folder" in cli("audit", ".").err
    assert cli("audit", "file").status == 2
    long = "x" * 5000
    for ran in (cli("audit", long), cli("extract", long, 1), cli("sweep", 1, "-o", long)):
        assert ran.status == 2 and "too long" in ran.err


def test_rule_flags_say_what_the_folder_must_be_about(cli, small):
    assert cli("audit", small, "--cells", 0).status == 0
    assert cli("audit", small, "--game", "freecell", "--cells", 0).status == 0
    assert "cells=0, not cells=2" in cli("audit", small, "--cells", 2).out
    assert cli("audit", small, "--game", "forecell", "--cells", 0, "--empty-column", "any").status == 1


@pytest.mark.parametrize(
    ("layout", "rules"),
    [
        ("seahaven_towers", None),
        ("bakers_game", Rules(cells=1, build="suit")),
        ("freecell", Rules(columns=10, cells=0, sequence_move="unlimited")),
    ],
)
def test_other_games_are_kept_and_audited_both_ways(tmp_path, layout, rules):
    census = sweep_deals(range(1, 7), rules, layout=layout, folder=tmp_path)
    for plain in (False, True):
        audit = audit_sweep(tmp_path, plain=plain)
        assert audit and audit.census == census
