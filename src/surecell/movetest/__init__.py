"""Property-testing a move function against the spec."""
