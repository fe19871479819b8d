"""The solver for Klondike, which searches the views of spec/views.py."""
