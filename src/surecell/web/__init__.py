"""The page: what it may ask, and the two ways to run it."""
