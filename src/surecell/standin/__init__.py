"""A stand-in for the fc-solve program: its arguments, its output and a launcher under its name."""
