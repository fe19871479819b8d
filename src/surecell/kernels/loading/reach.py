"""All that goes into a kernel: the functions that it reaches, and the constants that they read.

This looks at what Python has loaded, as Numba does, and not at files, which may have changed since.
"""

import sys
from collections.abc import Iterator
from enum import EnumMeta
from functools import cache
from inspect import unwrap
from opcode import EXTENDED_ARG, opmap
from types import CodeType, FunctionType, ModuleType
from typing import Any

from surecell.kernels.inlining import CALLED

KNOWN_TO_NUMBA = sys.stdlib_module_names | {"numba", "numpy"}
OPAQUE = "<compiled elsewhere>"  # Such as a function with a decorator of Numba's: its code cannot be seen.
LOAD_GLOBAL = opmap["LOAD_GLOBAL"]


def reached(kernel: FunctionType) -> dict[FunctionType, str]:
    """Each function, with a text that changes whenever its meaning does."""
    found: dict[FunctionType, str] = {}
    waiting = [kernel]
    while waiting:
        if (function := waiting.pop()) not in found:
            found[function], called = meaning_of(function)
            waiting += called
    if len({(each.__module__, each.__qualname__) for each in found}) < len(found):
        # Those that one factory made share a name, so say which is called where.
        numbers = {function: number for number, function in enumerate(found)}
        for function in found:
            found[function] += repr([numbers[called] for called in meaning_of(function)[1]])
    return found


def enclosed_by(function: FunctionType) -> list[Any]:
    """What a factory gave to a function, and to the functions among that. Empty for any other function."""
    found, waiting = [], [function]
    while waiting:
        for cell in unwrap(waiting.pop()).__closure__ or ():
            if isinstance(value := cell.cell_contents, FunctionType) and value not in found:
                waiting.append(value)
            found.append(value)
    return found


@cache
def meaning_of(decorated: FunctionType) -> tuple[str, list[FunctionType]]:
    function, called = unwrap(decorated), []  # A kernel that another calls is known by its wrapper.

    def of_code(code: CodeType) -> Any:
        constants = [None if each is function.__doc__ else of(each, ()) for each in code.co_consts]
        read = [of(function.__globals__.get(name), code.co_names) for name in globals_read(code)]
        return code.co_code, code.co_varnames[: code.co_argcount], code.co_names, constants, read

    def of(value: Any, attributes: tuple[str, ...]) -> Any:
        match value:
            case CodeType():
                return of_code(value)
            case FunctionType() if is_followed(value.__module__) or value.__module__ == function.__module__:
                called.append(value)
                return value.__module__, value.__qualname__
            case ModuleType() if is_followed(value.__name__):
                return [of(vars(value).get(name), without(name, attributes)) for name in attributes]
            case ModuleType() | FunctionType():
                return value.__name__
            case tuple():
                return of(type(value), ()), [of(part, ()) for part in value]
            case EnumMeta():
                return list(value.__members__.items())
            case type():
                return value.__name__, getattr(value, "_fields", ()), getattr(value, "_field_defaults", ())
            case _ if callable(value) and type(value).__module__.partition(".")[0] not in (
                "builtins",
                "numpy",
                "typing",
                "types",
            ):
                return OPAQUE
            case _ if hasattr(value, "tolist"):  # The text of a long array leaves most of it out.
                return memoryview(value).format, value.tolist()
        return value

    code = function.__code__
    enclosed = [of(cell.cell_contents, code.co_names) for cell in function.__closure__ or ()]
    return repr((of_code(code), enclosed, of(function.__defaults__, ()), decorated in CALLED)), called


def without(name: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """What may follow a name in a chain such as `package.module.CONSTANT`."""
    return tuple(each for each in names if each != name)


def is_fully_known(kernel: FunctionType) -> bool:
    return not any(OPAQUE in meaning for meaning in reached(kernel).values())


def changed_since_seen(function: FunctionType) -> list[FunctionType]:
    """Those that it reaches whose constants now have other values. Compiled code keeps the first."""
    return [each for each in reached(function) if meaning_of.__wrapped__(each) != meaning_of(each)]


def is_followed(module: str | None) -> bool:
    """Numba has its own code for what it knows of these libraries."""
    return str(module).partition(".")[0] not in KNOWN_TO_NUMBA


def globals_read(code: CodeType) -> Iterator[str]:
    """The module `dis` would take longer than a solve."""
    operations, arguments = code.co_code[::2], code.co_code[1::2]
    at = -1
    while (at := operations.find(LOAD_GLOBAL, at + 1)) >= 0:
        high = arguments[at - 1] if operations[at - 1] == EXTENDED_ARG else 0
        yield code.co_names[(high << 8 | arguments[at]) >> 1]
