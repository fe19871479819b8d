"""A game's rules in a few sentences, for someone who has never played it."""

from surecell.game.play import AnyRules
from surecell.game.settings import widened
from surecell.spec.patience import Foundations, Stock, Together
from surecell.spec.rules import Build, EmptyColumn

ONE_BY_ONE = "Move every card to the foundations, which go up by suit from ace to king."
GOALS = {
    Foundations.STAY: ONE_BY_ONE,
    Foundations.WORRY_BACK: f"{ONE_BY_ONE} A card may come back from there.",
    Foundations.WHOLE_SUITS: "Build each suit from king to ace in a column. It then goes home as a whole.",
}
BUILDS = {
    Build.ALTERNATE_COLOUR: "Columns are built down in alternate colours.",
    Build.SUIT: "Columns are built down in one suit.",
    Build.RANK: "Columns are built down, whatever the suits.",
}
RUNS = {
    Together.LIMITED: "A built run moves together if the free space could carry it card by card.",
    Together.UNLIMITED: "A built run of any length moves together.",
    Together.ONE_SUIT: "A built run moves together if it is all of one suit.",
    Together.FACE_UP: "Any face-up card moves together with all that lie on it.",
}
GAPS = {
    EmptyColumn.ANY: "Any card may fill an empty column.",
    EmptyColumn.KINGS: "Only a king may fill an empty column.",
    EmptyColumn.NONE: "An empty column stays empty.",
}
STOCKS = {
    Stock.DRAW_ONE: "The stock is drawn one card at a time, and turned over as often as you like.",
    Stock.DRAW_THREE: "The stock is drawn three cards at a time, and turned over as often as you like.",
    Stock.DEAL: "The stock deals a card to every column, and is not turned over.",
}


def rules_in_words(rules: AnyRules) -> list[str]:
    wide = widened(rules)
    return [
        GOALS[wide.foundations],
        BUILDS[Build(wide.build)],
        RUNS[wide.sequence_move],
        GAPS[wide.empty_column],
        *(["A free cell holds any one card."] if wide.cells else []),
        *([STOCKS[Stock(wide.stock)]] if wide.stock in STOCKS else []),
    ]
