"""The questions that users ask of one game: solve, certify, verify, hint and replay."""
