"""Boards and solutions, written for people and for other programs."""
