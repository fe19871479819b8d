"""How a function that kernels call is compiled. It stays plain Python for other callers, such as a proof."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

CALLED: set[Callable[..., Any]] = set()  # All others are inlined, even those with no decorator.


def helper(function: Function) -> Function:
    """A function that the compiler may call rather than copy."""
    CALLED.add(function)
    return function


def inlined(function: Function) -> Function:
    """A function whose body costs less than passing its arrays would."""
    return function
