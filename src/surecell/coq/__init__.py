"""Coq theorems for certificates and solutions, and the certificate checker that is extracted from Coq."""

from surecell.coq.extracted import check_verified
from surecell.coq.theorems import Theorem, prove

__all__ = ["Theorem", "check_verified", "prove"]
