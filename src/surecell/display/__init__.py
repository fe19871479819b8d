"""Showing games to people."""
