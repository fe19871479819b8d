"""A search that knows a game only as rows of bytes and five functions. See docs/puzzles.md."""
