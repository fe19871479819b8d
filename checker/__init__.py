"""The checker: all that stands between a file's bytes and a verdict.

It uses the standard library alone, and repeats the rules on purpose rather than import them.
Read core/, then the package of the game that you care about, then verdict.py. A file's first line names
its package, in the table of core/forms.py, and no other is loaded.

The rules and the long loops keep to the Python that Numba can also compile, so that one source runs at
two speeds: integers stay under 2^63, and arrays are allocated by the caller.
"""
