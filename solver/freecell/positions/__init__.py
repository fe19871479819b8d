"""A position as a few words, and what every search asks of one: its moves, its key and its bound."""
