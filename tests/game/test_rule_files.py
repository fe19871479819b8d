"""Presets as rule files, users' own, and Solvitaire's."""

import json
from dataclasses import replace

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PysolGame
from pysol_cards.random_base import RandomBase

from surecell import PATIENCES, InputError, deal, find_deal, numbered_game, read_rules, rule_file
from surecell.game.numbering import can_be_found
from surecell.game.play import is_position
from surecell.game.presets import GAMES, preset_named
from surecell.game.settings import widened
from surecell.game.wording import rules_in_words

DEALT = list(GAMES)
OWN = """columns = 5
cells = 1
draw = 2
passes = 2
reserve = 2
base = "Q"

[layout]
home = "one"
columns = [1, 2, 3, 2, 1]
face-up = "top"
cells = 1
reserve = 5
"""


def read(text):
    return read_rules(text.encode())


@pytest.mark.parametrize("name", GAMES)
def test_a_printed_preset_reads_back_as_that_game(cli, name):
    rules, layout = read(cli("games", name).out)
    assert (rules, layout) == (GAMES[name], name)
    assert all(sentence.endswith(".") and "{" not in sentence for sentence in rules_in_words(rules))


@pytest.mark.parametrize("name", DEALT)
def test_every_preset_deals_positions_whose_numbers_are_found_again(name):
    game = numbered_game(617, layout=name)
    assert is_position(game.rules, game.start)
    assert game.start != numbered_game(618, layout=name).start
    if name in PATIENCES:
        assert deal(617, PATIENCES[name]) == game.start
        assert str(game).startswith(f"deal 617 of {name}")
    if can_be_found(name):
        assert find_deal(game.start, name) == 617


@pytest.mark.parametrize("number", [1, 24, 31999, 1_000_000])
@pytest.mark.parametrize(("name", "theirs"), [("golf",) * 2, ("black_hole",) * 2])
def test_deals_are_those_of_pysol_cards(name, theirs, number):
    text = PysolGame(theirs, number, RandomBase.DEALS_MS).calc_layout_string(CardRenderer(print_ts=True))
    labelled = dict(line.split(":") for line in text.splitlines() if ":" in line)
    start = numbered_game(number, layout=name).start
    assert [line.split() for line in text.splitlines() if ":" not in line] == [
        list(map(str, column)) for column in start.columns
    ]
    assert labelled["Foundations"].split() == list(map(str, start.hole))
    assert labelled.get("Talon", "").split() == list(map(str, start.stock))


def test_rules_that_two_games_share_are_not_dealt_as_a_guess():
    assert deal(1, PATIENCES["will_o_the_wisp"]) != deal(1, PATIENCES["spiderette"])
    with pytest.raises(InputError, match="spiderette, will_o_the_wisp have these rules"):
        deal(1, replace(PATIENCES["will_o_the_wisp"]))


def test_freecells_flags_keep_their_deals_though_somerset_has_those_rules():
    game = numbered_game(1, replace(PATIENCES["somerset"]))
    assert (game.layout, list(map(len, game.start.columns))) == ("freecell", [6, 6] + [5] * 8)


def test_a_file_of_ones_own():
    game = numbered_game(1, *read(OWN))
    # Deal 1 begins JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S, and its first queen goes home.
    assert str(game.start).startswith("1 0 0 0 ; KC ; JD ; <2D> 7H ; <9H> <7C> KD ; <JC> 5H ; 5D | 2S KS")
    assert str(game.start).endswith("6H | | reserve 9S AD 3H ; 5S KH | base 12")
    assert str(game).startswith("deal 1 (draw 2, 2 passes, columns=5 cells=1 reserve=2 base=12) dealt as")


def test_a_file_as_people_type_it():
    untidy = "\ufeff# Mine\n\n" + OWN.upper().replace("FACE-UP", "Face_Up").replace("\n", "\r\n")
    assert read(untidy) == read(OWN) == read("version = 1\n" + OWN.replace('"Q"', "12"))


def test_a_changed_preset_keeps_its_deals_and_says_the_change():
    game = numbered_game(5, *read(rule_file("vegas").replace("passes = 3", "passes = 2")))
    assert game.start == deal(5, PATIENCES["klondike"])
    assert str(game).endswith("(draw 3, 2 passes)")


def test_a_layout_that_a_file_states_is_not_replaced_by_that_of_a_game_with_its_rules():
    rules, layout = read(rule_file("yukon").replace('layout = "yukon"', 'layout = "rows"'))
    assert not any(numbered_game(1, rules, layout).start.hidden)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("colums = 7", "no setting 'colums'"),
        ("draw = 0", "stock takes none, draw-N"),
        ('draw = 3\nstock = "deal"', "draw and stock both"),
        ("passes = 2", "passes=2 does not go with stock=none"),
        ('refill = "reserve"', "refill=reserve does not go with reserve=0"),
        ('stock = "hole"', "stock=hole does not go with foundations=stay"),
        ("suits = 2", "suits=2 does not go with foundations=stay"),
        ("ranks = 8\nbase = 9", "base=9 does not go with ranks=8"),
        ('reserve = 1\nlayout = "rows"', "does not go with reserve=1"),
        ('layout = "spiral"', "layout takes a table or one of rows"),
        ("[layout]\ncolumns = [7, 7]", r"layout.columns=\[7, 7\] does not go with columns=8"),
        ("[layout]\ncolumns = [1, 1, 1, 1, 1, 1, 1, 1]", "places for 8 cards and no stock, but 52"),
        ("[layout]\ncolumns = 8", "layout.columns takes a list"),
        ("[layout]\ncolumns = [1]\nrows = 2", "no key 'layout.rows'"),
        ("[layout]\ncells = 1", "layout.columns is missing"),
        ("cells = 1\nCells = 2", "'cells' is there twice"),
        ("version = 2\ncells = 1", "version is '2'"),
        ("cells: 2", "TOML, .* or Solvitaire's JSON: .* line 1"),
        ("", "states no rule"),
        ("a = " + "[" * 5000, "TOML"),
        ("#" * 30_000, "too large"),
        ('{"accordion": {"size": 52}}', "'accordion' lays the cards out"),
        ('{"tableau piles": {"cout": 7}}', "no key 'tableau piles: cout'"),
        (
            '{"tableau piles": {"move built group": "maximal-group"}}',
            "'tableau piles: move built group' is read",
        ),
        ('{"cells": {"count": true}}', "'cells: count' is read with 0 to 8"),
        ('{"hole": {"present": true}}', "'hole: present' = True does not go with 'foundations: present'"),
        ('{"stock": {"size": 60}}', "leave -8 cards"),
        ('{"cells": {"count": 1}, "Cells": {"count": 2}}', "'cells: count' is there twice"),
        ("{} {}", "holds one game"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_solvitaires_rule_files_are_our_presets(reference_data):
    games = list(
        map(json.loads, (reference_data / "published/solvitaire-games.jsonl").read_text().splitlines())
    )
    assert len(games) == 35
    for game in games:
        name = preset_named(game["game"])
        rules, layout = read(json.dumps(game["rules"]))
        start, board = numbered_game(1, rules, layout).start, game["deals"][0]["board"]
        assert (rules, start) == (GAMES[name], numbered_game(1, layout=name).start)
        assert sorted(map(len, start.columns)) == sorted(map(len, board["tableau piles"]))
        assert sum(start.home) == len(board.get("foundations", []))


def test_solvitaires_spider_is_read_as_it_is_written():
    piles = {
        "count": 10,
        "move built group": "yes",
        "move built group policy": "same-suit",
        "face up cards": "top",
    }
    stock = {"size": 50, "deal type": "tableau piles"}
    spider = {"tableau piles": piles, "foundations": {"only complete pile moves": True}, "stock": stock}
    rules, layout = read(json.dumps(spider | {"two decks": True}))
    assert (widened(rules), layout) == (replace(PATIENCES["spider"], deal_when="always"), "spider")


def test_the_flags_override_a_file(cli, tmp_path):
    (tmp_path / "own.toml").write_text(OWN)
    said = cli("deal", "1", "--rules", "own.toml", "--draw", "4", "--passes", "Unlimited", "--json").json
    assert (said["rules"]["stock"], said["rules"]["reserve"], "passes" in said["rules"]) == (
        "draw-4",
        2,
        False,
    )
    assert "not both" in cli("deal", "1", "--rules", "own.toml", "--game", "golf").err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--draw 3", "--draw 3 does not apply to freecell"),
        ("--game spider --passes 2", "--passes 2 does not apply to spider"),
        ("--game golf --worry-back", "its cards go to the hole"),
        ("--game golf --build suit", "no card is played to a column"),
        ("--game klondike --passes 0", "passes takes 1 to 99 or unlimited"),
        ("--game spyder", "did you mean spider?"),
    ],
)
def test_a_flag_that_does_not_apply_is_refused(cli, flags, cause):
    assert cause in cli("deal", "1", *flags.split()).err


def test_the_list_of_games(cli):
    listed = {game["name"]: game["rules"] for game in cli("games", "--json").json["games"]}
    assert listed.keys() == GAMES.keys()
    assert (listed["vegas"]["stock"], listed["vegas"]["passes"]) == ("draw-3", 3)
    assert all(f"\n{name}" in cli("games").out for name in ("spider", "golf"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("build = suit", "words in quotes.*line 1"),
        ('layout = "yukon"\ncolumns = 7', "layout=yukon needs a patience's rules"),
        ('{"foundations": {"initial cards": null}}', "'foundations: initial cards' .* not null"),
        ('{"foundations": {"base card": "random"}}', "base card' = random .* 'foundations: initial cards'"),
    ],
)
def test_a_slip_is_named_in_the_files_own_words(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_blanks_around_one_of_solvitaires_values_do_not_matter():
    assert read('{"tableau piles": {"build policy": " same-suit "}}').rules.build == "suit"
