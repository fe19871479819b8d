"""Readers and writers of the forms that people use. Nothing here is trusted: the checker decides."""
