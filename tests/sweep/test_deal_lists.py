import io
from string import ascii_letters

import pytest

from support.sweeps import SAMPLE
from surecell import InputError, deal, read_deals
from surecell.notation import deal_lists
from surecell.notation.deal_lists import deals_typed
from surecell.sweep.deal_sets import Sample, deal_set

CARDS = [card for column in deal(1).columns for card in column]
DECKS = [
    *(separator.join(map(str, CARDS)) for separator in (",", " ", "")),
    ",".join(str(4 * card.rank + card.suit - 4) for card in CARDS),
    "".join(f"{card.rank:02}{card.suit + 1}" for card in CARDS),
]


def read(data):
    return [deal for span in read_deals(data.encode() if isinstance(data, str) else data) for deal in span]


@pytest.mark.parametrize(
    "data",
    [
        "11982\n-1\n7\n",
        "# lost\r\n\r\n 11982 # the famous one\r\n-1\r\n007",
        b"\xef\xbb\xbf#11982\r-1\r7\r",
        '"deal"\n"11982"\n-1\n7\n',
        "11982\n-1\n7\n".encode("utf-16"),
        "Donn\xe9es \u2013 2024\n11982\n-1\n7\n".encode("cp1252"),
        "Hard deals of 2024\n==========\n\nGame\n11982\n-1\n7\n",
        "Hard deals\n11982 -1 7\n",
        "11982, -1, 7",
        "[11982, -1, 7]",
        "11982;-1;7",
        "11982, -1,\n7\n",
        "Game #11982\n-1\nms7\n",
        "- 11982 (lost since 1994)\n- -1\n- deal 7\n",
        "11982.0\n-1.0\n7.0\n",
        "11982,lost\n-1,a joke\n7,easy\n",
        "11982\t0.5\n-1\t0.25\n7\t1.5\n",
        "11982\n-1 a joke\n7\n",
        "11982,,\n,,\n-1,,\n7,,\n",
        "My list;;\n;;\nNo;Game #;Moves\n1;11982;\n2;-1;#N/A\n;;\n3;7;82\n",
        ',deal,note\n0,11982,"lost,\n12 times"\n# a comment\n1,-1,\n,deal,note\n2,7,\n',
        "game,deal\nfreecell,11982\nfreecell,-1\nfreecell,7\n",
        "| Deal | Moves |\n|---|---|\n| 11982 | 0 |\n| -1 | 0 |\n| 7 | 82 |\n",
        "Deal   Moves\n11982  0\n-1     0\n7      82\n",
        "# deal,moves\n11982,0\n-1,0\n7,82\n",
        "```csv\ndeal,moves\n11982,0\n-1,0\n7,82\n```\n",
    ],
)
def test_lists_as_people_save_them(data):
    assert read(data) == [11982, -1, 7]


@pytest.mark.parametrize(
    ("text", "deals"),
    [
        ("1-3\n9", [1, 2, 3, 9]),
        ("1\u20133, 9", [1, 2, 3, 9]),
        ("1 to 3\n#9", [1, 2, 3, 9]),
        ("#9, #1", [9, 1]),
        ("1, 941", [1, 941]),
        ("1,5,600-601", [1, 5, 600, 601]),
        ("32,000\n999-1,000", [32000, 999, 1000]),
        ("100,200,300,400", [100, 200, 300, 400]),
        ("Deal Moves\n7\t8\n", [7]),
        ("Census 1\ndeal,run 2\n7,8\n", [7]),
        ("1 2 3\n4 5 6\n", [1, 2, 3, 4, 5, 6]),
        ("deal,moves\n1,941\n", [1]),
        ("deal,solution\n1,1h 2h 3h 4h 5h 6h 7h 8h 2c 3d\n", [1]),
        (",".join(map(str, range(1, 60))), list(range(1, 60))),
    ],
)
def test_ranges_and_several_to_a_line(text, deals):
    assert read(text) == deals


def test_our_own_table():
    assert read((SAMPLE / "results.csv").read_bytes()) == [3, 4, 5, 164, 883, 1001, 1012, 4983]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("1\n1,941", 2, "ambiguous: write '1941' or '1, 941'"),
        ('Game\n"1,941"', 2, "ambiguous"),
        ("1\n1-32,500", 2, "ambiguous"),
        ("1,500-2000", 1, "ambiguous"),
        ("1,001-1,500", 1, "ambiguous"),
        ("2,147,483,648", 1, "ambiguous"),
        ("1\n11\xa0982", 2, "ambiguous"),
        ("#2024 hard deals\n1", 1, "ambiguous"),
        ("1\n5 #3", 2, "ambiguous"),
        ("2024 hard deals\n1\n2", 1, "may or may not be one deal"),
        ("2024 hard deals\ndeal,moves\n1,2", 1, "may or may not be one deal"),
        ("1\n617, l941", 2, "may or may not be deals"),
        ("1\n617 and 1941", 2, "may or may not be deals"),
        ("1\n2, 3, oops", 2, "may or may not be deals"),
        ("1,82\n24,91", 2, "several deals or a row of a table"),
        ("1\n#N/A", 2, "spreadsheet's error"),
        ("1\n########\n3", 2, "spreadsheet's error"),
        ("1 - 617\n2 - 11982", 1, "may or may not be deals"),
        ("#REF!\n1", 1, "spreadsheet's error"),
        ("1\n2, #DIV/0!", 2, "spreadsheet's error"),
        ("deal,moves\n1,2\n#N/A,3", 3, "'#N/A' is not a deal"),
        ("deal,moves\n1,2\n,3", 3, "there is no deal"),
        ("deal,moves\n1,2\n1,941,3", 3, "more fields"),
        ("deal,Deal\n1,2", 2, "several columns"),
        ("name,value\nhard,617", 2, "head the column"),
        ("deal\nabout 617\n1", 2, "'about 617' is not a deal"),
        ("seed\n# first\nunknown\n1", 3, "'unknown' is not a deal"),
        ("Game No.\n1, 24", 2, "'1,' is not a deal"),
        ("2024 hard deals\n617 easy\n1", 1, "may or may not be one deal"),
        ("l1982\n7", 1, "'l1982' is not a deal"),
        ("Hard deals: 617, 1941\n7", 1, "is not a deal"),
        ("2024 hard deals", 1, "may or may not be one deal"),
        *(
            pytest.param(f"{heading}7,{deck}", 1 + bool(heading), "cards of a deck", id=heading + deck[:6])
            for heading in ("", "seed,deck\n")
            for deck in DECKS
        ),
        ("NaN\n1", 1, "'NaN' is not a deal"),
        ("1\nTotal: 1", 2, "'Total: 1' is not a deal"),
        ("1. 617\n2. 1941", 1, "is not a deal"),
        ("11.000\n1", 1, "is not a deal"),
        ("1\n1.2E+09", 2, "is not a deal"),
        ("1\n5-1", 2, "backwards"),
        *((f"1\n{number}", 2, f"no deal {number}") for number in (0, -3, 2**33)),
        (b"1\n\xff", 2, "is not a deal"),
        pytest.param("1\n" + "1" * 5000, 2, "not deal numbers", id="long"),
        pytest.param(f"1,{ascii_letters}\n2,{ascii_letters[::-1]}", 1, "not deal numbers", id="letters"),
        pytest.param("1\n" + "(1" * 50_000, 2, "is not a deal", id="brackets"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line_and_cause(text, line, words):
    with pytest.raises(InputError, match=f"^the input: line {line}: ") as refusal:
        read(text)
    assert words in str(refusal.value)


def test_what_was_inferred_is_said(caplog):
    for text, words in [
        ("Hard ones\n7", "'Hard ones', is taken for a title"),
        ("n,game\n1,7", "the column 'game'"),
    ]:
        assert read(text) == [7] and words in caplog.text


def test_an_empty_list_and_an_endless_one_are_refused(monkeypatch):
    with pytest.raises(InputError, match="no deal numbers"):
        read("# nothing\n")
    monkeypatch.setattr(deal_lists, "LARGEST_LIST", 1000)
    with pytest.raises(InputError, match="too large"):
        read_deals(io.BytesIO(b"1\n" * 501))


def test_a_typed_list():
    assert deals_typed("1,5,600-617 -1") == [range(1, 2), range(5, 6), range(600, 618), range(-1, 0)]
    assert deals_typed("1-1,000,000") == [range(1, 1_000_001)]
    assert deals_typed("1 - 10") == [range(1, 11)]
    assert deals_typed("5,600-617") == [range(5, 6), range(600, 618)]
    for text, words in [("1,941", "ambiguous"), ("1,x,3", "'x' is not a deal"), ("", "not a deal")]:
        with pytest.raises(InputError, match=words):
            deals_typed(text)


def drawn(deals, size, seed):
    spans = Sample(deal_set(deals), size, seed).drawn().spans
    return [deal for first, last in spans for deal in range(first, last + 1)]


def test_a_sample_is_even_and_grows_without_changing():
    named = [-1, 5, range(10, 13)]
    assert drawn(named, 5, 0) == [-1, 5, 10, 11, 12]
    pairs = [tuple(drawn(named, 2, seed)) for seed in range(1000)]
    assert len(set(pairs)) == 10 and all(70 < pairs.count(pair) < 130 for pair in set(pairs))
    assert set(drawn(range(1, 2**33), 20, 7)) < set(drawn(range(1, 2**33), 21, 7))
    with pytest.raises(InputError, match="a sample of 6 cannot be drawn from 5"):
        drawn(named, 6, 0)


def test_a_seed_draws_the_same_deals_for_ever():
    assert drawn(range(1, 32001), 3, 0) == [2200, 7240, 22739]
