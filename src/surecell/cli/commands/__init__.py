"""One module for each command, named after it, whose `command` returns the exit status.

`--help` imports them all, so each imports what is heavy only when it runs.
"""
