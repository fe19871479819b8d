"""Sweeps of games that go by ids: a file's rows, positions, and other programs' numbers."""

import csv
import json
import random
import shutil
from pathlib import Path

import pytest

import surecell
from support.sweeps import NO_CELLS, SAMPLE, copy_of_sample, edit_manifest, records_of, rows_of
from surecell import InputError, Rules, audit_sweep, deal, extract_evidence, numbered_game, sweep_deals
from surecell.game.decks import start_from_deck
from surecell.game.presets import GAMES
from surecell.spec.deals import dealing_order
from surecell.spec.rules import DECK
from surecell.sweep.bank import empty_bank
from surecell.sweep.table import as_text
from surecell.sweep.templates import template_of

DECKS = Path(__file__).parents[1] / "notation" / "klondike" / "decks.csv"
# Version 4 with listed games, of FreeCell with no cells: "won" is deal 164, and "=lost" deal 3.
SAMPLE_BANK = SAMPLE.with_name("sample-4-bank")


def cards(number, between=" "):
    return between.join(map(str, dealing_order(number)))


def bank(cli, text, *flags):
    Path("games").write_bytes(text if isinstance(text, bytes) else text.encode())
    return cli("sweep", "--games-from", "games", "--cells", 0, "--jobs", 1, *flags)


def lines_in(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def test_two_commands_give_each_deck_its_id_verdict_moves_and_ease(cli):
    flags = "--game", "klondike_by_threes", "--dealt-by", "rows"
    shutil.copy(DECKS, "decks.csv")
    assert "give --games-from" in cli("sweep", "--deals-from", "decks.csv", *flags[:2]).err
    assert "line 1, id '1': a deck does not say" in cli("sweep", "--games-from", "decks.csv", *flags[:2]).err
    swept = cli("sweep", "--games-from", "decks.csv", *flags, "--hardness", "-o", "bank", "--json").json
    assert "swept with --hardness" in cli("sweep", "--games-from", "decks.csv", *flags, "-o", "bank").err
    Path("decks.csv").unlink()
    assert cli("audit", "bank").out.startswith("Valid: 3 games of klondike_by_threes (draw 3). ")
    assert cli("report", "bank", "-o", "bank.jsonl").status == 0
    games = lines_in("bank.jsonl")
    assert [game["id"] for game in games] == ["1", "2", "3"]
    assert games[0]["start"].startswith("0 0 0 0 ; ; 4H ; <JD> TS ; <2H> <TC> 8H ; ")
    assert swept["unwinnable"] == [game["id"] for game in games if game["moves"] is None]
    for game in filter(lambda game: game["moves"], games):
        assert surecell.verify(json.dumps(game).encode()).length == len(game["moves"])
    rules = surecell.PATIENCES["klondike_by_threes"]
    eases = [surecell.ease(surecell.PatiencePosition.parse(game["start"]), rules) for game in games]
    assert [game["ease"] for game in games] == eases == [float(row["ease"]) for row in rows_of("bank")]
    assert any(eases)
    assert swept["solved"] == sum(game["verdict"] == "solved" for game in games) > 0


def test_freecells_decks_get_the_very_evidence_of_their_numbers(cli):
    numbers = range(1, 1101)
    text = "id,deck\n" + "".join(f"g{number},{cards(number)}\n" for number in numbers)
    said = bank(cli, text, "--dealt-by", "rows", "-o", "bank", "--json").json
    census = sweep_deals(numbers, NO_CELLS, folder="numbered", jobs=1)
    assert said["unwinnable"] == [f"g{number}" for number in census.unwinnable] and census.solved
    ours, theirs = (
        {at: each._replace(microseconds=0) for at, each in records_of(name).items()}
        for name in ("bank", "numbered")
    )
    assert ours == theirs
    assert audit_sweep("bank").census.unwinnable == said["unwinnable"]
    assert extract_evidence("bank", "g1012").solution.game.start == deal(1012, NO_CELLS)


FIELDS = ",".join(f"card{turn}" for turn in range(1, 53))
LOST = deal(3, NO_CELLS)


@pytest.mark.parametrize(
    "text",
    [
        f"007,{cards(3, ',')}",
        f"007 {cards(3)}",
        f"id,{FIELDS}\n007,{cards(3, ',')}",
        f"ID;Deck\r\n007;{cards(3, ';').lower().replace('t', '10')}\r\n;;\r\n".encode("utf-16"),
        f'\ufeffOur shuffles\n\nlevel,cards,Game ID\n4,"{cards(3, ", ")}",007\n',
        f"id\tposition\tdeal\n007\t{LOST}\t\n",
        f"id,start,deal\n007,{LOST},3\n",
        "deal,id\n3.0,007\n",
        json.dumps({"id": "007", "deck": cards(3).split()}),
        json.dumps(
            {"id": "007"} | dict(zip(FIELDS.split(","), cards(3).split(), strict=True)), sort_keys=True
        ),
        '{"deal": "pysol:3", "id": "007", "deck": null}',
    ],
)
def test_each_way_of_listing_a_game_gives_that_game(cli, text):
    assert bank(cli, text, "--dealt-by", "rows", "-o", "bank", "--json").json["unwinnable"] == ["007"]
    assert json.loads(Path("bank/games/0000/000.json").read_text()) == {"007": str(LOST)}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"b,{cards(3)[3:]},", "line 3, id 'b': the deck has 51 cards"),
        (f"b,{cards(3)[:-2]}{cards(3)[:2]},", "line 3, id 'b': the deck is not the game's"),
        (f"b,{cards(3)},4", "line 3, id 'b': its deck and its deal are different games"),
        (f"a,{cards(3)},", "line 3, id 'a': line 2 has this id too"),
        (f",{cards(3)},", "line 3: it has no id"),
        (f"b\x1b,{cards(3)},", "an id is UTF-8 text"),
        ("b,,", "line 3, id 'b': there is no game"),
        ("b,,greenfelt:5", "line 3, id 'b': Green Felt's numbers are known for Klondike alone"),
        ("b,,3,4", "line 3: the row has more fields"),
    ],
)
def test_a_bad_row_is_named_before_any_work(cli, row, cause):
    ran = bank(cli, f"id,deck,deal\na,{cards(1)},\n{row}\n", "--dealt-by", "rows", "-o", "bank")
    assert (ran.status, Path("bank").exists()) == (2, False) and cause in ran.err


@pytest.mark.parametrize("dealt_by", ["rows", "columns"])
def test_the_quick_way_of_dealing_agrees_with_the_plain_one_in_every_preset(dealt_by):
    quick, deck = [], random.Random(1).sample(range(52), 52)
    for name, rules in GAMES.items():
        if template := template_of(rules, name, dealt_by):
            line = str(start_from_deck([DECK[card] for card in deck], dealt_by, rules, name))
            alike, decks = template.read([line[:-1], line, line.replace("AS", "AH"), line.replace("0", "1")])
            assert (alike, decks.tolist(), template.write(decks)) == ([1], [deck], [line])
            quick.append(name)
    assert {"freecell", "klondike", "yukon"} <= set(quick) and "bakers_dozen" not in quick


def test_a_folder_resumes_and_grows_by_id_and_keeps_each_id_to_its_game(cli):
    assert bank(cli, "id,deal\na,3\nb,164\n", "-o", "bank").status == 0
    shutil.rmtree("bank/games")
    assert "games/0000/000.json is missing" in cli("audit", "bank").out
    assert bank(cli, "id,deal\na,3\nb,164\n", "-o", "bank", "--json").json["resumed"] == 2
    said = bank(cli, "id,deal\nc,4\nb,164\n", "-o", "bank", "--json").json
    assert (said["resumed"], said["solved"], said["unwinnable"]) == (1, 1, ["c"])
    assert "'a' is already that of another game" in bank(cli, "id,deal\nd,5\na,164\n", "-o", "bank").err
    assert "holds games that go by ids" in cli("sweep", "1-3", "--cells", 0, "-o", "bank").err
    assert [row["id"] for row in rows_of("bank")] == ["a", "b", "c"] and audit_sweep("bank")


@pytest.mark.parametrize("size", [998, 999, 1000, 2500])
def test_a_bank_numbers_its_games_in_order_across_blocks_and_repeats(size):
    names = [*range(1, 700), 5, *range(700, size + 1), 998, 1]
    with empty_bank() as kept:
        kept.add(names, [f"id {name}" for name in names], [f"start {name}" for name in names])
        expected = {number: (f"id {number}", f"start {number}") for number in range(1, size + 1)}
        assert kept.games(list(expected)) == expected and kept.games([2, size])[size] == expected[size]
        assert [name for file in kept.files() for name in json.loads(file)] == [f"id {n}" for n in expected]


@pytest.mark.parametrize("plain", [False, True])
def test_an_audit_binds_the_evidence_to_the_listed_games(tmp_path, plain):
    folder = copy_of_sample(tmp_path / "bank", SAMPLE_BANK)
    audit = audit_sweep(folder, plain=plain)
    assert audit and (audit.census.solved, audit.census.unwinnable) == (1, ["=lost"])
    games = folder / "games/0000/000.json"
    won, lost = json.loads(games.read_text()).values()
    for starts in (lost, won), ("nonsense", lost.replace("AS", "AH")):
        games.write_text(json.dumps(dict(zip(["won", "=lost"], starts, strict=True))))
        assert [fault.deal for fault in audit_sweep(folder, plain=plain).faults] == [None, "won", "=lost"]


def test_ids_stay_text(cli):
    changed = ["=1+1", "-5", "@a", "'a", "007", "1e5", "1.50", "3-4", "1/2/2024", "Mar-1", "TRUE", "1" * 20]
    ids = [*changed, "7", "a,b", "level 1", "3f2a-11", "é"]
    assert list(map(as_text, ids)) == [f"'{name}" for name in changed] + ids[len(changed) :]
    assert as_text("a;=1+1") == "a;'=1+1"
    text = "".join(f"{json.dumps({'id': name, 'deal': 3})}\n" for name in ids).replace('"1.50"', "1.50")
    assert bank(cli, text, "-o", "bank", "--json").json["unwinnable"] == ids
    assert cli("report", "bank", SAMPLE, "-o", "all.csv", "-o", "all.jsonl").status == 0
    assert [game["id"] for game in lines_in("all.jsonl")][: len(ids) + 1] == [*ids, "3"]
    with Path("all.csv").open(encoding="utf-8") as file:
        rows = [(row["id"], row["deal"]) for row in csv.DictReader(file)]
    assert rows[: len(ids) + 1] == [*((as_text(name), "") for name in ids), ("", "3")]


def test_python_takes_positions_with_ids_or_without():
    won = deal(164, NO_CELLS)
    later = surecell.apply_move(NO_CELLS, won, surecell.solve(won, NO_CELLS).solution.moves[0])
    census = sweep_deals(iter([range(4, 6), LOST, later, LOST]), NO_CELLS)
    assert (census.solved, census.unwinnable) == (1, ["4", "5", str(LOST)])
    assert sweep_deals({"x": won, "y": LOST}, NO_CELLS).unwinnable == ["y"]
    assert sweep_deals({"x": won, "y": LOST}, NO_CELLS, sample=1).total == 1
    with pytest.raises(InputError, match="game 2, id 'y': the start has 7 columns"):
        sweep_deals([("x", won), ("y", deal(1, Rules(columns=7)))], NO_CELLS)


def test_another_programs_range_is_swept_under_its_names(cli):
    ran = cli("sweep", "pysol:32000-32002,40000", "--cells", 0, "-o", "pysol")
    assert "4 PySolFC deals of freecell (cells=0)" in ran.out and "(pysol:32000, pysol:32001, " in ran.out
    assert extract_evidence("pysol", 40000).game == numbered_game("pysol:40000", NO_CELLS)
    assert cli("audit", "pysol", "--json").json["source"] == "pysol"
    games = Path("pysol/games/0000/000.json")
    games.write_text(games.read_text().replace("40000", "40001"))
    edit_manifest("pysol", finished=False)
    assert [fault.deal for fault in audit_sweep("pysol").faults] == ["pysol:40001"]
    said = cli("sweep", f"pysol:1-{10**19}", "--sample", 2, "--cells", 0, "--json").json
    assert all(len(name) > 20 for name in said["unwinnable"]) and len(said["unwinnable"]) == 2
    for typed, cause in [
        ("greenfelt:1-5", "do not say how many cards are drawn"),
        ("pysol:1-5 greenfelt:6", "one program"),
        ("pysol:32,001", "is ambiguous"),
        (f"pysol:1-{10**19}", "give --sample"),
    ]:
        assert cause in cli("sweep", *typed.split()).err


@pytest.mark.parametrize(
    ("text", "layout", "advice"),
    [
        ("id,game,deal\na,FreeCell,5\nb,Golf,6\n", "freecell", "line 3: .* --game golf"),
        ("id,Draw count,deal\na,3,5\n", "klondike", "line 2: .* --draw 3"),
        ('{"id": 1, "deal": 5, "rules": {"build": "suit"}}', "freecell", "line 1: .* not FreeCell's"),
    ],
)
def test_a_row_that_says_it_is_another_game_is_refused(text, layout, advice):
    with pytest.raises(InputError, match=advice):
        sweep_deals(games_from=text.encode(), rules=GAMES[layout], layout=layout)


def test_a_row_may_name_its_own_game():
    text = b"id,game,variant,deal\na,617,FreeCell,164\n"
    assert sweep_deals(games_from=text, rules=NO_CELLS).solved == 1
