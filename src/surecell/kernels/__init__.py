"""Turning plain functions into machine code, for the solver and the checker alike. See docs/solver.md."""
