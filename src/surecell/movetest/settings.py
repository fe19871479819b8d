"""The claims about a card game's move function. A puzzle has no runs, and so one claim fewer."""

from typing import Literal, get_args

MoveClaim = Literal["exact", "exact-runs", "legal", "keeps-wins"]
MOVE_CLAIMS: tuple[MoveClaim, ...] = get_args(MoveClaim)
