import pytest

from surecell.checker.core.certificates import PLAIN


@pytest.fixture(params=["plain", "compiled"])
def engine(request):
    if request.param == "plain":
        return PLAIN
    from surecell.kernels.compiled.card_games import ENGINE

    return ENGINE
