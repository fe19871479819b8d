"""What the games share. Read: reading, forms, cards, deals, tableau, closure, certificates, card_game.

A patience needs further_settings too.
No certificate is accepted on the word of the rest. members.py and steps.py only name the set that is checked,
wording.py only says why a file was rejected, and solutions.py is for solutions.
"""
