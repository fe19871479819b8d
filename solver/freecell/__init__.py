"""The solver of plain FreeCell, whose kernels are tuned to its one kind of position."""
