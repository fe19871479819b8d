"""Judging a claim at one position, and saying what is wrong there."""
