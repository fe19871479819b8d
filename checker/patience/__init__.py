"""The patiences. Read: rules, moves, game."""
