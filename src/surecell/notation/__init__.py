"""Readers and writers of the forms that people use.

No verdict on evidence rests on them: the checker decides that. They are trusted for which board, and which
moves, somebody else's text means. docs/trust.md has the list.
"""
