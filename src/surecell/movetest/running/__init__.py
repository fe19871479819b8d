"""A whole run: searching for a counterexample, shrinking it and remembering it."""
