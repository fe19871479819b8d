"""The checker's own loops, compiled. docs/trust.md says what that adds to what is trusted."""

import inspect

from surecell.checker import batches, closure, rules
from surecell.checker.verdict import PLAIN, Engine
from surecell.kernels import jit

for _module in (rules, closure, batches):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            jit.inlined(_function)

ENGINE = Engine._make(loop if loop is PLAIN.pulse else jit.kernel(loop) for loop in PLAIN)
