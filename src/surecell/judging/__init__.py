"""Binding evidence to a game, putting it before the checker, and reporting what the checker says."""
