"""Solutions and openings. A file is parsed into entries, whose moves are then followed by the spec."""
