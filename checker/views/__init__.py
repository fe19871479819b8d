"""Certificates made of views of Klondike. docs/klondike.md defines them, and says why they are sound.

Read: view, fitting, moves, closure, game. files.py only names the set that is checked, and words a view.
The start is read and bound as any patience's is, by patience/game.py.
"""
