"""Compiled copies of the checker's long loops. docs/trust.md says what they add to what is trusted."""
