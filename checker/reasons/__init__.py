"""What more an accepted set shows: which cards never move, and how many at most get home.

A verdict on known cards rests on nothing here. One on unseen cards rests on all of it.
Read: positions or views, then unseen. docs/explaining.md says why they are sound.
"""
