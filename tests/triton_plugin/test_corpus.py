import pytest
from corpus import CASES

import ferry


@pytest.mark.parametrize("name", CASES)
def test_matches_torch(name):
    target, run = CASES[name]
    with ferry.triton.simulate(target) as simulation:
        run()
    assert simulation.launches == 1


@pytest.mark.parametrize("name", ["softmax-sm_90a", "matmul_tma-sm_90a", "gluon_tcgen05-sm_100a"])
def test_tritons_own_ptx_matches_torch(name):
    target, run = CASES[name]
    with ferry.triton.simulate(target, compiler="triton"):
        run()
