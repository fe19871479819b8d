import io

import pytest

from surecell import InputError
from surecell.notation.deal_lists import read_deal_list


def read(data):
    return read_deal_list(io.BytesIO(data), "list")


@pytest.mark.parametrize(
    "data",
    [
        b"11982\n-1\n7\n",
        b"# lost\r\n\r\n 11982 # the famous one\r\n-1\r\n007",
        b"\xef\xbb\xbf#11982\r-1\r7\r",
        b'"deal"\n"11982"\n-1\n7\n',
        "11982\n-1\n7\n".encode("utf-16"),
    ],
)
def test_lists_as_people_save_them(data):
    assert read(data) == [11982, -1, 7]


@pytest.mark.parametrize(
    "line", [b"11,982", b"1 2", b"0", b"-3", b"8589934592", b"1.5", b"\xff", b"1" * 5000]
)
def test_what_is_not_one_deal_is_refused_with_its_line(line):
    with pytest.raises(InputError, match=r"^list: line 2: "):
        read(b"1\n" + line + b"\n")


def test_an_empty_list_is_refused():
    with pytest.raises(InputError, match="no deal numbers"):
        read(b"# nothing\n")
