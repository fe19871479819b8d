import csv
import html
import re
import shlex
import sys
from pathlib import Path

import pytest

from support.sweeps import (
    SAMPLE,
    SAMPLE_2,
    SAMPLE_3,
    copy_of_sample,
    edit_manifest,
    forge,
    records_of,
    rows_of,
)
from surecell import report_sweeps

NASTY = "=1+1;<img src=x> \"$(ls)\" 'a'\x1b[2J"


def table_in(path):
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def page_of(cli, *folders, status=0):
    pytest.importorskip("matplotlib")
    assert cli("report", *folders, "-o", "page.html").status == status
    return Path("page.html").read_text("utf-8")


def cells_in(page):
    return [re.findall("<td.*?>(.*?)</td>", row) for row in re.findall("<tr>(.*?)</tr>", page, re.DOTALL)]


def test_one_table_over_folders_of_both_versions(cli):
    cli("sweep", "1-3", "--game", "seahaven", "-o", "towers")
    ran = cli("report", SAMPLE, SAMPLE_2, "towers", "-o", "all.csv")
    assert ran.status == 0 and "15 deals of 3 sweeps, with 2 unknown" in ran.out
    rows, kept = table_in("all.csv"), [row for each in (SAMPLE, SAMPLE_2, "towers") for row in rows_of(each)]
    for row, own in zip(rows, kept, strict=True):
        assert row.items() >= ({"searched": ""} | own).items()
    assert [row["short"] for row in rows] == ["false"] * 8 + ["true"] * 4 + ["false"] * 3
    facts = ["towers", "seahaven_towers", "10", "4", "suit", "kings", "limited", "false", "true", "3"]
    assert list(rows[-1].values())[:10] == facts and (rows[0]["cells"], rows[0]["columns"]) == ("0", "8")


@pytest.mark.slow
def test_a_page_has_the_figures_and_commands_that_remake_it(cli):
    cli(
        "sweep", "1-32000", "--sample", 20, "--seed", 5, "--cells", 5, "--max-positions", 90_000, "-o", "five"
    )
    cli("sweep", "-1,3,164", "--cells", 0, "-o", "none")
    page = page_of(cli, "five", "none")
    assert page.count("<svg") == 2 and not re.search(r"<script|<link|src=|href=\"[^#]|url\([^#]", page)
    cells, records = cells_in(page), records_of("five").values()
    assert ["1", "FreeCell (0 cells)", "3", "1", "2", "0", "33.3%", "6.1% to 79.2%"] in cells
    sizes = sorted(record.size for record in records)
    lengths = ["20", str(sizes[0]), str(sizes[9]), f"{sum(sizes) / 20:.1f}", str(sizes[-1])]
    assert ["2", "FreeCell (5 cells)", "first found", *lengths] in cells
    hardest = sorted(records, key=lambda record: (-record.searched, record.deal))[:10]
    assert [row[0] for row in cells[-10:]] == [str(record.deal) for record in hardest]
    assert "a random sample of 1 to 32000, seed 5" in page
    commands = html.unescape("\n".join(re.findall("<pre>(.*?)</pre>", page, re.DOTALL))).split("\n")
    assert [cli(*shlex.split(line)[1:]).status for line in commands if line] == [0] * 4
    assert Path("again.html").read_text("utf-8").replace("-again", "") == page.replace("-again", "")


@pytest.mark.slow
def test_a_page_says_what_is_unknown_unfinished_or_not_recorded(cli):
    edit_manifest(copy_of_sample("cut", SAMPLE_2), finished=False, deals=[[1, 5000]])
    page = page_of(cli, SAMPLE, "cut", status=3)
    assert page.count('class="warning"') == 1 and "4,996 of its\n5,000 deals not swept" in page
    rates = [row[6:] for row in cells_in(page) if "FreeCell (0 cells)" in "".join(row[1:2])][:2]
    assert rates == [["at least 25.0%", "7.1% to 69.4%"], ["unfinished", ""]]
    assert "kept no count: 7 of" in page and "a random sample of" not in page
    assert cli("report", "cut", "-o", "all.csv").status == 3
    assert {row["finished"] for row in table_in("all.csv")} == {"false"}


@pytest.mark.slow
def test_a_page_bounds_a_player_by_the_deals_that_are_not_lost_and_says_the_draw(cli):
    page = page_of(cli, SAMPLE_3, SAMPLE.with_name("sample-3-yukon"))
    assert page.count("can win at most those that are not shown") == 1 and 'class="warning"' not in page
    assert "no more often" not in page and ">Klondike by threes (draw 3) †</text>" in page
    assert ">Yukon (cards may come back) †</text>" in page
    assert "surecell sweep 2-4 --game yukon --worry-back --max-positions 3000 -o" in page


def test_a_lower_bound_is_rounded_down_and_an_unfinished_sweep_has_no_rate(cli):
    folder = copy_of_sample("kept", SAMPLE.with_name("sample-3-yukon"))
    assert "win rate: at least 66.6% " in cli("audit", folder).out
    edit_manifest(folder, finished=False, deals=[[1, 40]])
    said = cli("audit", folder, "--json").json
    assert (said["solved"], said["win_rate"], said["interval"]) == (2, None, [0, 1])


@pytest.mark.parametrize("name", ["all.csv", "page.html"])
def test_a_forged_folder_gets_no_report_and_the_old_one_stays(cli, name):
    folder = copy_of_sample("forged")
    forge(folder, records_of(folder)[164]._replace(deal=4))
    Path(name).write_text("earlier")
    ran = cli("report", SAMPLE, folder, "-o", name)
    assert (
        ran.status == 1 and "Invalid: forged has 1 fault" in ran.out and Path(name).read_text() == "earlier"
    )
    assert [audit.verdict for audit in report_sweeps([SAMPLE, folder], name)] == ["valid", "invalid"]


def test_a_folders_name_stays_text(cli):
    folder, shown = copy_of_sample(NASTY), "./" + NASTY.replace("\x1b", r"\x1b")
    assert cli("report", folder, "-o", "all.csv").status == 0
    assert {row["folder"] for row in table_in("all.csv")} == {shown}
    page = page_of(cli, folder)
    assert "<img" not in page and "\x1b" not in page
    assert shlex.split(html.unescape(re.search("<pre>(.*)</pre>", page)[1])) == ["surecell", "audit", shown]


def test_bad_usage_gets_one_line_and_writes_nothing(cli, monkeypatch):
    folder = copy_of_sample("kept")
    monkeypatch.delitem(sys.modules, "surecell.sweep.reports.page", raising=False)
    monkeypatch.delattr("surecell.sweep.reports.page", raising=False)
    monkeypatch.setitem(sys.modules, "jinja2", None)
    for arguments, words in [
        (["-o", "page.html"], ".[report]"),
        (["-o", "all.csv", "-o", "page.doc"], "must end in .csv, .jsonl"),
        (["-o", "kept/results.csv"], "the sweep's own table"),
        (["./kept/", "-o", "all.csv"], "given twice"),
        (["absent", "-o", "all.csv"], "no such folder"),
    ]:
        ran = cli("report", folder, *arguments)
        assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and words in ran.err
    assert list(Path().iterdir()) == [folder] and rows_of(folder) == rows_of(SAMPLE)
