"""The positions that a function is asked about: how they are held, built, drawn and shrunk."""
