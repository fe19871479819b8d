"""Change shipped functions for the length of one proof: stand-ins, and the faults of broken twins."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from types import CodeType
from typing import Any, NamedTuple

Function = Callable[..., Any]
SHIPPED = ("surecell.spec.", "surecell.checker.", "surecell.solver.")


class Twin(NamedTuple):
    """A shipped function with one piece of its source replaced, which makes an obligation false."""

    function: Function
    right: str
    wrong: str

    def __str__(self) -> str:
        module = self.function.__module__.removeprefix("surecell.")
        return f"{module}.{self.function.__name__} with `{self.wrong}` for `{self.right}`"

    def code(self) -> CodeType:
        source = inspect.getsource(self.function)
        if source.count(self.right) != 1:
            raise LookupError(f"`{self.right}` must occur once in {self.function.__name__}; update the twin")
        module = compile(source.replace(self.right, self.wrong), "<broken twin>", "exec", dont_inherit=True)
        codes = [each for each in module.co_consts if isinstance(each, CodeType)]
        return next(code for code in codes if code.co_name == self.function.__name__)

    @contextmanager
    def in_place(self) -> Iterator[None]:
        shipped, self.function.__code__ = self.function.__code__, self.code()
        try:
            yield
        finally:
            self.function.__code__ = shipped


@contextmanager
def standing_in(stand_ins: Mapping[Function, Function]) -> Iterator[None]:
    """Make the spec, the checker and the solver call stand-ins."""
    modules = [vars(module) for name, module in list(sys.modules.items()) if name.startswith(SHIPPED)]
    with ExitStack() as undo:
        for function, stand_in in stand_ins.items():
            name = function.__name__
            for names in modules:
                if names.get(name) is function:
                    undo.callback(names.__setitem__, name, function)
                    names[name] = stand_in
        yield
