"""The builder imports this, and so makes the search of each shipped puzzle ahead of time."""

from surecell.kernels import tiles
from surecell.solver.engine.explorer import explorer_of

explorer_of(*tiles.FUNCTIONS)
