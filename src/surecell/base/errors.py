"""The errors that the API raises. A limit or a wrong file is no error: those are verdicts."""


class InputError(ValueError):
    """Input that cannot be used. The message is one line, and names the place and the cause."""


class InternalError(RuntimeError):
    """A fault of ours, such as the checker refusing what the solver found."""
