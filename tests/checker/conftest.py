import pytest

from surecell.checker import verdict


@pytest.fixture(params=["plain", "compiled"])
def engine(request):
    if request.param == "plain":
        return verdict.PLAIN
    from surecell.kernels.compiled_checker import ENGINE

    return ENGINE
