"""Obligations on the views of Klondike: none forbids a real move."""
