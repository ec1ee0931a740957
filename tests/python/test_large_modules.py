"""Modules that are large in one way compile, to the same bytes each time. `make bench-growth` times them."""

import pytest

from harness import shapes, tools


@pytest.mark.parametrize("shape", shapes.SHAPES)
def test_large_module_compiles_reproducibly(shape):
    module = shapes.SHAPES[shape](20_000)
    assert tools.ferry(module, "-mcpu=sm_90") == tools.ferry(module, "-mcpu=sm_90")


@pytest.mark.parametrize("shape", shapes.SHAPES)
def test_ptxas_accepts_the_shape(shape):
    assert tools.ptxas(tools.ferry(shapes.SHAPES[shape](300), "-mcpu=sm_90"), "-c", "-O1").returncode == 0
