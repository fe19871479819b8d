"""A file that we write is whole or not there."""

import os
import threading

import pytest

from surecell import InputError
from surecell.base.files import writing


@pytest.mark.parametrize(
    ("fault", "seen"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "full"), InputError)]
)
def test_a_failed_write_keeps_the_old_file(tmp_path, fault, seen):
    (tmp_path / "old").write_text("precious")
    with pytest.raises(seen), writing(tmp_path / "old") as file:
        file.write(b"half")
        raise fault
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old": "precious"}


def test_a_link_and_its_targets_mode_are_kept(tmp_path):
    (tmp_path / "target").touch(mode=0o600)
    (tmp_path / "link").symlink_to("target")
    with writing(tmp_path / "link") as file:
        file.write(b"new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "target").read_text() == "new"
    assert (tmp_path / "target").stat().st_mode & 0o777 == 0o600


@pytest.mark.timeout(300)
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    heard = []
    reader = threading.Thread(target=lambda: heard.append((tmp_path / "pipe").read_bytes()), daemon=True)
    reader.start()
    with writing(tmp_path / "pipe") as file:
        file.write(b"through")
    reader.join(30)
    assert heard == [b"through"] and (tmp_path / "pipe").is_fifo()
