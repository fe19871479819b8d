"""The patiences. Read: rules, moves, settings, positions, game."""
