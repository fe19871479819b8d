"""Which game is meant: presets, their ways of dealing, and rules with a start."""
