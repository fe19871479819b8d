"""The checker: all that stands between a file's bytes and a verdict.

It uses the standard library alone, and repeats the rules on purpose rather than import them.
Read it in this order: rules, closure, reading, verdict. length.py is for certificates that no win is shorter.
batches.py and numbered.py judge a sweep's deals many at a time.
That is all of FreeCell. either.py hands a patience's file to the four patience_ modules, of the same names
and order, whose closure check is rows.py. puzzle.py is for other puzzles, and stands apart.

The rules and the long loops keep to the Python that Numba can also compile, so that one source runs at
two speeds: integers stay under 2^63, and arrays are allocated by the caller.
"""
