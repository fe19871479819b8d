"""The checker: all that stands between a file's bytes and a verdict.

It uses the standard library alone, and repeats the rules on purpose rather than import them.
Read it in this order: rules, closure, reading, verdict. puzzle.py is for other puzzles, and stands apart.

rules.py and closure.py keep to the Python that Numba can also compile, so that one source runs at
two speeds: integers stay under 2^63, and arrays are signed, allocated by the caller and indexed one
element at a time.
"""
