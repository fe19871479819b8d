"""Other programs' deal numbers."""

from dataclasses import replace

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PysolGame
from pysol_cards.random import MTRandom
from pysol_cards.random_base import RandomBase

from surecell import PATIENCES, PRESETS, InputError, PatiencePosition, deal, numbered_game, read_board, solve
from surecell.game.games import game_of
from surecell.game.sources import PYSOL_GAMES

# Each was checked against the program, or against another solver's copy of its shuffle.
KLONDIKES = {
    "solvitaire:22": (
        "8D ; <QH> 3D ; <8S> <5S> 9H ; <6H> <5H> <TS> JH ; <5D> <2S> <7H> <8C> AH"
        " ; <AS> <4D> <6D> <3C> <4C> 2H ; <6S> <9C> <KH> <QS> <QC> <QD> 4H"
        " | AD 9S 2C JC TH 7D 5C JD AC 7S 3H KD JS 4S TC 2D KC TD 8H 6C KS 7C 9D 3S |"
    ),
    "klondike-solver:8721": (
        "QH ; <AD> QS ; <3D> <KH> 4D ; <6S> <TC> <2D> 4S ; <6D> <3S> <KS> <AS> 7D"
        " ; <8H> <7H> <5S> <JD> <QC> AC ; <8C> <TH> <8D> <9D> <TD> <5H> 9S"
        " | KD 4H KC 7S JS 5C 9H JC TS 9C QD 2C 7C 8S 3H 4C 2H 3C 6H JH AH 6C 2S 5D |"
    ),
    "greenfelt:1492773577": (
        "8C ; <8H> 8D ; <TC> <TD> 7S ; <8S> <7C> <KD> 4C ; <9S> <5D> <KH> <QC> KS"
        " ; <JH> <3H> <7D> <AC> <2S> TH ; <AH> <2C> <AD> <TS> <9C> <JD> 6C"
        " | AS 6D JC 5S 5H 5C 6H JS 9H 6S 4S 3D QS KC 2D 2H 4H 3C QH 3S 4D 9D QD 7H |"
    ),
    "microsoft:37529377358585594134454298882350599254635682470701937210952436445911": (
        "6C ; <QH> AC ; <4H> <KS> 3H ; <9H> <5H> <4C> 4S ; <9S> <KC> <4D> <KH> 6H"
        " ; <AS> <TS> <8H> <5S> <TC> JH ; <5C> <QD> <JS> <TH> <8D> <JC> KD"
        " | 7H 3D JD 2H 8C 8S 6D 2S TD 7D 7S 9D 5D AD 3C 9C 2C QC 6S AH 7C 3S QS 2D |"
    ),
    "pysol:32001": (
        "2C ; <6S> QC ; <5S> <7H> TS ; <8H> <4S> <3D> QD ; <JD> <JC> <2D> <2H> 4H"
        " ; <AC> <KH> <JH> <7S> <8S> 3C ; <4C> <6D> <TC> <JS> <TD> <9C> AS"
        " | TH 8D 2S AH 9D KD 9S 5C QH 5D 5H QS 6C 7D AD 6H 3H KS 4D KC 3S 8C 9H 7C |"
    ),
}


@pytest.mark.parametrize("name", KLONDIKES)
def test_each_program_deals_its_published_klondike(cli, name):
    shown = cli("show", name, "--game", "klondike_by_threes", "--json").json
    assert (shown["start"], shown["source"], shown["deal"]) == (f"0 0 0 0 ; ; {KLONDIKES[name]}", name, None)
    assert str(deal(name, PATIENCES["klondike"])) == shown["start"]


THEIR_NAMES = {"der_katzenschwanz": "der_katz", "vegas": "vegas_klondike", "vegas_by_ones": "vegas_klondike"}


def pysol_start(name, number, rules):
    theirs = PysolGame(THEIR_NAMES.get(name, name), number, RandomBase.DEALS_PYSOLFC)
    board = theirs.calc_layout_string(CardRenderer(True))
    if name in ("golf", "black_hole"):
        piles = dict(line.split(":") for line in board.splitlines() if ":" in line)
        columns = ";".join(line for line in board.splitlines() if ":" not in line)
        return PatiencePosition.parse(
            f"0 0 0 0 ;; {columns} |{piles.get('Talon', '')} || hole{piles['Foundations']}"
        )
    if name != "die_schlange":
        return read_board(board, rules)
    return PatiencePosition.parse(f"{'1 ' * 8};; {';'.join(board.splitlines())} | |", rules.cells)


def test_the_first_twenty_of_pysols_own_klondikes_are_those_of_pysol_cards(monkeypatch):
    for number in range(32020, 31999, -1):
        if number == 32000:  # pysol-cards gives this one Microsoft's shuffle, which the game does not.
            (generator := MTRandom()).setSeed(number)
            monkeypatch.setattr(
                "pysol_cards.deal_game.shuffle", lambda cards, *_, by=generator: by.shuffle(cards)
            )
        game = numbered_game(f"pysol:{number}", layout="klondike")
        assert game.start == pysol_start("klondike", number, game.rules)
    assert deal("pysol:31999") == deal(31999)
    assert deal("pysol:32000") != deal(32000) == deal("pysol:ms32000")


@pytest.mark.parametrize("name", sorted(PYSOL_GAMES))
def test_pysol_numbers_are_those_of_pysol_cards_in_every_game_that_takes_them(name):
    for number in 24, 32007, 98804262199142645760:
        game = numbered_game(f"pysol:{number}", layout=name)
        assert game.start == pysol_start(name, number, game.rules)


def test_rules_alone_give_pysols_deal_of_that_game_or_none():
    assert game_of("pysol:40000", PRESETS["eight_off"]) == numbered_game("pysol:40000", layout="eight_off")
    with pytest.raises(InputError, match=r"citadel.* have these rules"):
        game_of("pysol:40000", PRESETS["citadel"])


@pytest.mark.parametrize("typed", ["PySol: #00000000000000032001", "pysol:32,001", "pysol:0-32-001"])
def test_a_number_may_be_typed_as_pysol_takes_it(typed):
    assert numbered_game(typed) == numbered_game("pysol:32001")


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("pysol:32001", "PySolFC deal 32001 of freecell"),
        ("pysol:32001 --cells 3", "PySolFC deal 32001 of freecell (cells=3)"),
        ("https://greenfelt.net/klondike?game=7", "Green Felt deal 7 of klondike (draw 1)"),
        ("greenfelt.net/klondike3?x=1&game=7#top", "Green Felt deal 7 of klondike_by_threes (draw 3)"),
    ],
)
def test_verdicts_name_the_program_and_the_game(cli, tmp_path, words, named):
    game, *flags = words.split()
    assert named in cli("show", game, *flags).out.replace("\n", " ")
    solved = cli("solve", game, *flags, "-o", tmp_path / "win")
    assert named in solved.out + solved.err
    assert named in cli("verify", tmp_path / "win", "--deal", game, *flags).out
    assert (
        cli("verify", tmp_path / "win", "--deal", game.replace("7", "8").replace("01", "02"), *flags).status
        == 1
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solvitaire:22", "do not say how many cards are drawn"),
        ("microsoft:617", "FreeCell numbers need no prefix"),
        ("greenfelt:5 --game yukon", "for Klondike alone, not yukon"),
        ("greenfelt.net/klondike?game=5 --game freecell", "for Klondike alone, not freecell"),
        ("greenfelt.net/freecell?game=5", "not 'freecell'"),
        ("greenfelt.net/klondike", "does not name one deal"),
        ("pysol:5 --game cruel", "how PySolFC deals cruel is not known"),
        ("pysol:32000-32999", "is not one deal number"),
        ("solvitaire:4294967296 --game klondike", "run from 0 to 4294967295"),
    ],
)
def test_a_number_that_could_mean_another_game_is_refused(cli, words, cause):
    ran = cli("solve", *words.split())
    assert ran.status == 2
    assert cause in ran.err


def test_a_name_is_not_carried_to_another_start():
    game = solve("pysol:32001").game
    assert game.source == "pysol:32001"
    assert game_of(replace(game, start=deal(1))).source is None
    assert game_of(replace(game, deal=32001)).deal is None
