"""Reading rule files: ours in TOML, and Solvitaire's in JSON."""
