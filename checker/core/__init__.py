"""What the games share. Read: reading, forms, cards, tableau, deals, closure, certificates, card_game.

solutions.py is for solutions alone. wording.py only says why a file was rejected.
"""
