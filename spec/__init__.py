"""The executable specification: the rules, the deal numbers and the suit-blind game."""
