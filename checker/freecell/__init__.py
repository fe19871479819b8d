"""FreeCell. Read: rules, moves, game. length.py is for certificates about length, batches.py for sweeps."""
