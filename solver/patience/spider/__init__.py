"""The hunt for Spider's family, where only a run of one suit moves, and only a whole suit goes home."""
