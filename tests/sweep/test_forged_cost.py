"""What a folder claims costs nothing. Only the files that are there do."""

import gzip
import os
import struct
import tracemalloc
import zlib
from random import Random

import pytest

from support.sweeps import copy_of_sample, edit_manifest, forge, records_of
from surecell import audit_sweep
from surecell.checker.freecell.moves import POP
from surecell.sweep import blocks, chunk
from surecell.sweep.folder import read_folder
from surecell.sweep.records import CLOSED, SOLVED, Record

pytestmark = pytest.mark.timeout(300)


@pytest.fixture
def folder(cli):
    assert cli("audit", copy_of_sample("kept")).status == 0  # What has to be loaded is loaded.
    return read_folder("kept").path


def cheaply(cli, *arguments):
    tracemalloc.start()
    try:
        ran = cli(*arguments)
        assert tracemalloc.get_traced_memory()[1] < 25 << 20  # Each forgery would unpack to 40 million bytes.
    finally:
        tracemalloc.stop()
    return ran


def part_of_zeros(folder, deals, moves):
    count = len(deals)
    index = struct.pack(
        f"<{count}q{count}B{count}I{count}Q", *deals, *[SOLVED] * count, *[moves] * count, *deals
    )
    index, evidence = zlib.compress(index), zlib.compress(bytes(2 * moves * count))
    part = blocks.HEAD.pack(b"SCP1", count, len(index), len(evidence)) + index + evidence
    return part + blocks.checksum(read_folder(folder).variant, part)


@pytest.mark.parametrize("parts", [[range(1, 21)], [[deal] for deal in range(1, 21)]], ids=["one", "many"])
def test_an_index_that_lists_more_than_its_file_could_hold(cli, folder, parts):
    block = folder / "evidence/0000/000.block"
    block.write_bytes(b"".join(part_of_zeros(folder, deals, 1_000_000) for deals in parts))
    for arguments in (["audit", folder], ["extract", folder, 3], ["report", folder, "-o", "all.csv"]):
        ran = cheaply(cli, *arguments)
        assert ran.status == 1 and "too many for a file of this size" in ran.out
    assert cli("sweep", 3, "--cells", 0, "-o", folder).status == 0
    assert block.with_suffix(".damaged").exists()


@pytest.mark.parametrize("listed", [None, 20_000_000], ids=["as it was", "forged too"])
def test_a_filed_certificate_that_unpacks_to_a_great_size(cli, folder, listed):
    path = folder / "evidence/0000/4983.cert.gz"
    header = gzip.decompress(path.read_bytes()).partition(b"positions ")[0]
    path.write_bytes(gzip.compress(header + b"positions 20000000\n" + bytes(40_000_002), 1))
    if listed:
        forge(folder, records_of(folder)[4983]._replace(size=listed))
    for arguments in (["audit", folder], ["extract", folder, 4983, "-o", "out"]):
        ran = cheaply(cli, *arguments)
        assert ran.status == 1 and "4983.cert.gz" in ran.out


def test_a_manifest_that_claims_every_deal(cli, folder):
    edit_manifest(folder, deals=[[1, 2**33 - 1]])
    heard = []
    audit = audit_sweep(folder, progress=lambda stage, done, total: heard.append(done))
    assert (audit.verdict, audit.census.total, max(heard)) == ("invalid", 8, 2999)
    assert audit.fault_count == (2**33 // 1000 + 1 - 3) + (2999 - 8)
    assert audit.faults[0].reason == "evidence/0000/002.block is missing"
    assert cli("sweep", "3-6", "--cells", 0, "-o", folder, "--json").json["resumed"] == 3
    assert cli("report", folder, "-o", "all.csv").status == 3


def test_a_missing_block_is_one_fault(folder):
    for name in ("000", "004"):
        (folder / f"evidence/0000/{name}.block").unlink()
    assert audit_sweep(folder).fault_count == 2


@pytest.mark.parametrize("name", ["evidence/0000/000.block", "evidence/0000/4983.cert.gz", "sweep.json"])
def test_a_pipe_in_place_of_a_file_is_not_waited_for(cli, folder, name):
    (folder / name).unlink()
    os.mkfifo(folder / name)
    ran = cli("audit", folder)
    assert ran.status in (1, 2) and "not an ordinary file" in ran.out + ran.err


def test_evidence_that_packs_unusually_well_is_still_written_readably(folder):
    variant = read_folder(folder).variant
    records = [Record(deal, CLOSED, 20_000, 1, bytes(40_002), 1) for deal in range(1, 21)]
    assert list(blocks.read_block(variant, 0, blocks.write_part(variant, records)).values()) == records
    assert len(chunk.packed(bytes(10**6))) > 10**6 // blocks.MOST_GROWTH


def repeating(certificate, count):
    """Its first legal step, `count` times, behind enough comments to seem to pack as text does."""
    header, _, rest = certificate.partition(b"positions ")
    step = int.from_bytes(rest.partition(b"\n")[2][:2], "little") % POP
    noise = b"".join(b"#%s\n" % Random(line).randbytes(500).hex().encode() for line in range(count // 20_000))
    body = noise + header + b"positions %d\n" % (count + 1) + step.to_bytes(2, "little") * count
    return gzip.compress(body + zlib.crc32(body).to_bytes(4, "little"))


def test_a_filed_certificate_of_legal_repeats(cli, folder):
    path = folder / "evidence/0000/4983.cert.gz"
    path.write_bytes(repeating(gzip.decompress(path.read_bytes()), 1_000_000))
    forge(folder, records_of(folder)[4983]._replace(size=1_100_000))
    for arguments, status in (
        (["audit", folder], 1),
        (["extract", folder, 4983, "-o", "a"], 1),
        (["check", path], 2),
    ):
        ran = cheaply(cli, *arguments)
        assert ran.status == status and "again and again" in ran.out + ran.err
