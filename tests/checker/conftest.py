import pytest

from surecell.checker import verdict


@pytest.fixture(params=["plain", "compiled"])
def engine(request):
    if request.param == "plain":
        return verdict.PLAIN
    from surecell.kernels.compiled_checker import ENGINE
    from surecell.kernels.compiled_patience import LOOPS

    return ENGINE._replace(patience=LOOPS)
