"""Finding the thing that `FILE.py:NAME` or `MODULE:NAME` names, and how it wants to be called."""

import inspect
import os
import sys
import traceback
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from surecell.base.errors import InputError


def load(target: str) -> Any:
    """Raises InputError if the file or module cannot be loaded, or lacks the name."""
    source, _, name = target.rpartition(":")
    is_file = source.endswith(".py")
    if not name or not (is_file or all(part.isidentifier() for part in source.split("."))):
        raise InputError(f"{target!r} does not have the form FILE.py:NAME or MODULE:NAME")
    module = run_file(source) if is_file else imported(source)
    if not hasattr(module, name):
        raise InputError(f"{source} defines no {name!r}")
    return getattr(module, name)


def imported(name: str) -> ModuleType:
    """Import a module as `python -m` would find it: in the current folder, or installed."""
    sys.path.insert(0, str(Path.cwd()))
    try:
        return import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise InputError(f"{name}: no such module, in the current folder or installed") from None
        raise InputError(f"{name}: loading it raised {one_line(error)}") from None


def run_file(file: str) -> ModuleType:
    """Run the file as a module, with its folder on the import path."""
    path = Path(os.path.realpath(file))
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for a name that is too long
        raise InputError(f"{file}: no such file")
    # A file called random.py must not take the place of the module that others have imported.
    module_name = path.stem if path.stem not in sys.modules else f"{path.stem}_under_test"
    spec = spec_from_file_location(module_name, path)
    assert spec is not None
    module = sys.modules[module_name] = module_from_spec(spec)
    sys.path.insert(0, str(path.parent))
    try:
        # Not through the loader, whose bytecode cache misses an edit made within the same second.
        exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == str(path)]
        place = f"{file}, line {lines[-1]}" if lines else file
        raise InputError(f"{place}: loading it raised {one_line(error)}") from None
    return module


def one_line(error: BaseException) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}".removesuffix(": ")


def with_rules(function: Callable[..., Any], name: str, rules: object) -> Callable[[Any], Any]:
    """The function of a position alone. It takes (position), (rules, position) or (position, rules)."""
    try:
        parameters = inspect.signature(getattr(function, "py_func", function)).parameters
    except ValueError:  # Some extension modules do not say.
        return function
    positional = [each for each in parameters.values() if each.kind <= each.POSITIONAL_OR_KEYWORD]
    needed = sum(each.default is each.empty for each in positional)
    if "rules" in list(parameters)[1:] and needed <= 2:
        return lambda position: function(position, rules=rules)
    if needed == 2:
        return partial(function, rules)
    if needed > 2 or not parameters:
        raise InputError(f"{name} must take (position) or (rules, position), not ({', '.join(parameters)})")
    return function
