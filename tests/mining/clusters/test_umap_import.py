import numba
import numpy as np
import pytest

from mining.clusters.umap_import import deferred_compilation


def test_a_function_is_compiled_at_its_first_call_to_the_signature_it_declared(tmp_path):
    usual = numba.njit
    with deferred_compilation(tmp_path, serial="elsewhere."):
        narrowed = numba.njit("i1(i8)")(lambda number: number)
        inner = numba.njit(["i1(i8)"])(lambda number: number)
        outer = numba.njit(lambda number: inner(number))
    assert numba.njit is usual
    assert narrowed.signatures == inner.signatures == []
    assert narrowed(np.int32(257)) == outer(257) == 1
    with pytest.raises(TypeError, match="No matching definition"):
        narrowed(np.zeros(2))


@pytest.mark.parametrize(("serial", "parallel"), [(__name__, False), ("elsewhere.", True)])
def test_only_the_named_modules_lose_their_threads(tmp_path, serial, parallel):
    with deferred_compilation(tmp_path, serial):
        function = numba.njit(parallel=True)(lambda: 0)
    assert function.targetoptions["parallel"] is parallel
