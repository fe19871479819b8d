"""The solver of the patiences: one set of moves, scores and searches for every `PatienceRules`."""
