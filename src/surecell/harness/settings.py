"""What a test of a move function can be asked for."""

from typing import Literal, get_args

from surecell.base.errors import InputError

Claim = Literal["exact", "legal", "keeps-wins"]
CLAIMS: tuple[Claim, ...] = get_args(Claim)


def require_claim(claim: str, claims: tuple[str, ...]) -> None:
    if claim not in claims:
        raise InputError(f"there is no claim {claim!r}: give one of {', '.join(claims)}")


def require_settings(claim: str, effort: float, timeout: float, claims: tuple[str, ...] = CLAIMS) -> None:
    require_claim(claim, claims)
    for name, value, most in (("effort", effort, 1e9), ("timeout", timeout, 1e6)):
        if not 0 < value <= most:
            raise InputError(f"{name} must be above 0 and at most {most:,.0f}, not {value}")
