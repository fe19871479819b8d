"""The checker's own loops, compiled. docs/trust.md says what that adds to what is trusted."""

from surecell.checker.verdict import PLAIN, Engine
from surecell.kernels.jit import kernel

ENGINE = Engine._make(loop if loop is PLAIN.pulse else kernel(loop) for loop in PLAIN)
