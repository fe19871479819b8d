"""A folder of each version opens, and becomes one of today's when a sweep takes it up."""

import json
import struct
import zlib

import pytest

from support.sweeps import SAMPLE, SAMPLE_2, copy_of_sample, edit_manifest, forge, records_of, rows_of
from surecell import audit_sweep, extract_evidence
from surecell.sweep.folder import read_folder

# Each was written by the code of its version. In version 3, Yukon's cards came back by default, and
# Python could sweep FreeCell as a patience.
FLAGS = {
    "sample-1": "--cells 0",
    "sample-2": "--cells 0 --short",
    "sample-3": "--game klondike_by_threes",
    "sample-3-yukon": "--game yukon --worry-back",
    "sample-3-freecell": "--cells 0",
    "sample-4": "--cells 0",
    "sample-4-views": "--game klondike_by_threes",
}


@pytest.mark.parametrize("name", FLAGS)
def test_every_stored_folder_audits_extracts_and_resumes(cli, name):
    sample = SAMPLE.with_name(name)
    assert audit_sweep(sample) and read_folder(sample).version == int(name.split("-")[1])
    decided = [row for row in rows_of(sample) if row["verdict"] != "unknown"]
    folder = copy_of_sample("kept", sample)
    deals = [row["deal"] for row in decided]
    assert cli("sweep", *deals, 6, *FLAGS[name].split(), "-o", folder, "--json").json["resumed"] == len(deals)
    assert json.loads((folder / "sweep.json").read_text())["version"] == 4
    assert records_of(folder).items() > records_of(sample).items() and audit_sweep(folder)
    for row in decided:
        assert cli("extract", folder, row["deal"], "-o", "file").status == 0
        assert cli("verify" if row["verdict"] == "solved" else "check", "file").status == 0


@pytest.mark.parametrize(("command", "status"), [(["sweep", 2, "-o"], 2), (["audit"], 1)])
def test_a_folder_of_other_rules_names_its_flags(cli, command, status):
    ran = cli(*command, copy_of_sample("kept", SAMPLE.with_name("sample-3-yukon")), "--game", "yukon")
    assert ran.status == status and " --game yukon --worry-back\n" in ran.out + ran.err


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        (
            ["--cells", 0],
            "columns=8 cells=0 build=alternate-colour empty-column=any sequence-move=limited freecell",
        ),
        (
            ["--game", "yukon"],
            "columns=7 cells=0 build=alternate-colour empty-column=kings sequence-move=face-up"
            " decks=1 stock=none foundations=stay yukon",
        ),
    ],
)
def test_every_game_is_written_as_the_docs_define_version_4(cli, tmp_path, flags, rules):
    cli("sweep", 3, *flags, "-o", "kept")
    data = (tmp_path / "kept/evidence/0000/000.block").read_bytes()
    assert (data[:4], data[-4:]) == (b"SCP4", struct.pack("<I", zlib.crc32(rules.encode() + data[:-4])))


def test_the_sample_of_version_2_is_valid():
    audit = audit_sweep(SAMPLE_2)
    assert audit and (audit.census.solved, audit.census.unknown) == (1, (883,))
    for row in rows_of(SAMPLE_2):
        result = extract_evidence(SAMPLE_2, int(row["deal"]))
        assert (result.verdict, str(result.searched or "")) == (row["verdict"], row["searched"])


def test_a_part_of_version_2_is_as_the_docs_define_it():
    data = (SAMPLE_2 / "evidence/0000/004.block").read_bytes()
    magic, count, index_size, _ = struct.unpack_from("<4sIII", data)
    covered = b"8 0 alternate-colour any limited freecell short" + data[:-4]
    assert (magic, count, data[-4:]) == (b"SCP2", 1, struct.pack("<I", zlib.crc32(covered)))
    deal, kind, size, _, searched = struct.unpack("<qBIQQ", zlib.decompress(data[16 : 16 + index_size]))
    row = rows_of(SAMPLE_2)[-1]
    assert (deal, kind, size, searched) == (4983, 3, int(row["positions"]), int(row["searched"]))


def test_only_the_new_deals_of_version_1_have_a_count(cli):
    folder = copy_of_sample("kept")
    cli("sweep", "3-6", "--cells", 0, "-o", folder)
    assert [row["deal"] for row in rows_of(folder) if row["searched"]] == ["6"]


def test_a_time_of_0_from_version_1_is_left_empty(tmp_path):
    folder = copy_of_sample(tmp_path / "kept")
    forge(folder, records_of(folder)[3]._replace(microseconds=0))
    assert rows_of(folder)[0]["seconds"] == "" and audit_sweep(folder)


def test_a_certificate_with_a_fact_that_is_not_known_is_refused(tmp_path):
    folder = copy_of_sample(tmp_path / "kept")
    honest = records_of(folder)[4]
    forge(folder, honest._replace(evidence=bytes([honest.evidence[0] | 2]) + honest.evidence[1:]))
    assert (folder / "evidence/0000/000.damaged").exists()


def test_the_manifest_alone_cannot_change_what_the_lengths_are(tmp_path):
    folder = copy_of_sample(tmp_path / "kept", SAMPLE_2)
    edit_manifest(folder, short=False)
    assert audit_sweep(folder).verdict == "invalid"
