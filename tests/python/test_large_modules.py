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


def test_a_thousand_short_lived_slots_share_one():
    """As the arguments of a kernel's calls of printf do."""
    slots = [f"%a{index}" for index in range(1000)]
    lines = [f"{slot} = alloca i64" for slot in slots]
    lines += [
        f"call void @{name}(ptr {slot})"
        for slot in slots
        for name in ["llvm.lifetime.start", "use", "llvm.lifetime.end"]
    ]
    ptx = tools.ferry("declare void @use(ptr)\n" + shapes.kernel(lines), "-mcpu=sm_90")
    assert " 8 bytes stack frame" in tools.ptxas(ptx, "-c", "-v").stderr
