"""The obligations about FreeCell's spec, checker and solver."""
