"""A folder of each version opens, and one of version 1 becomes version 2 when a sweep takes it up."""

import json
import struct
import zlib

from support.sweeps import SAMPLE, SAMPLE_2, copy_of_sample, edit_manifest, forge, records_of, rows_of
from surecell import audit_sweep, extract_evidence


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


def test_version_1_resumes_and_keeps_all_that_it_had(cli):
    folder = copy_of_sample("kept")
    assert cli("sweep", "3-6", "--cells", 0, "-o", folder, "--json").json["resumed"] == 3
    assert json.loads((folder / "sweep.json").read_text())["version"] == 2
    assert records_of(folder).items() > records_of(SAMPLE).items() and audit_sweep(folder)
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
