"""Boards. Text becomes a diagram, and a diagram the one position that it can show."""
