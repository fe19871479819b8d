"""The settings, and the values after FreeCell's, that only a patience's `rules` line may have.

A verdict on FreeCell rests on nothing here. Each new setting's first value is plain FreeCell's.
"""

FURTHER = {
    "build": ["none"],
    "sequence-move": ["one-suit", "face-up", "whole-column"],
    "decks": ["1", "2"],
    "stock": ["none", "deal", "hole", *(f"draw-{number}" for number in range(1, 105))],
    "foundations": ["stay", "worry-back", "whole-suits", "hole", "hole-no-wrap"],
    "passes": ["unlimited", *map(str, range(1, 100))],
    "deal-when": ["always", "no-empty-column"],
    "reserve": [*map(str, range(25))],
    "refill": ["none", "reserve", "reserve-then-waste", "waste-then-stock"],
    "base": [*map(str, range(1, 14)), "dealt"],
    "ranks": [*map(str, range(13, 1, -1))],
    "suits": ["4", "2", "1"],
}
