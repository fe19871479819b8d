"""The checker: all that stands between a file's bytes and a verdict.

It uses the standard library alone, and repeats the rules on purpose rather than import them.
Read it in this order: rules, closure, reading, verdict. length.py is for certificates that no win is shorter.
batches.py and numbered.py judge a sweep's deals many at a time.
puzzle.py is for other puzzles, and stands apart.

rules.py, closure.py, length.py and batches.py keep to the Python that Numba can also compile, so that one
source runs at two speeds: integers stay under 2^63, and arrays are signed and allocated by the caller.
"""
