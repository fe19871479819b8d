"""Klondike's own adviser: exact plans as far as the next unseen card, and a fitted guess at what follows."""
