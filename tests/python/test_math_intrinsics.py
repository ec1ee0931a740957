"""LLVM's transcendental intrinsics, exact through libdevice or approximate with `afn`, against NumPy."""

import numpy as np
import pytest

from harness import tools

FUNCTIONS = {
    **{
        name: getattr(np, name)
        for name in ["sin", "cos", "tan", "sinh", "cosh", "tanh", "exp", "exp2", "log", "log2", "log10"]
    },
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
    "atan2": np.arctan2,
    "pow": np.power,
    "exp10": lambda x: 10**x,
}


@pytest.mark.parametrize(
    ("element", "dtype", "flag", "tolerance"),
    [
        ("double", np.float64, "", 1e-14),
        ("float", np.float32, "", 1e-6),
        ("float", np.float32, "afn", 1e-3),
        ("half", np.float16, "", 2e-3),
        ("half", np.float16, "afn", 4e-3),
    ],
)
def test_gives_numpys_values(element, dtype, flag, tolerance, tmp_path):
    x = np.array([0.3, 0.7], dtype)
    vector = f"<2 x {element}>"
    lines = [f"%x = load {vector}, ptr %p"]
    expected = []
    for index, (name, function) in enumerate(FUNCTIONS.items()):
        arity = 2 if name in ("atan2", "pow") else 1
        expected.append(function(*[x.astype(np.float64)] * arity))
        lines += [
            f"%r{index} = call {flag} {vector} @llvm.{name}({', '.join([f'{vector} %x'] * arity)})",
            f"%a{index} = getelementptr {vector}, ptr %p, i64 {index}",
            f"store {vector} %r{index}, ptr %a{index}",
        ]
    ptx = tools.ferry("define ptx_kernel void @k(ptr %p) {\n" + "\n".join(lines) + "\nret void\n}", "-mcpu=sm_90")
    assert ("sin.approx" in ptx) == bool(flag)
    tools.ptxas(ptx, "-O0")

    np.save(tmp_path / "x.npy", np.tile(x, (len(FUNCTIONS), 1)))
    tools.run(tools.FERRY, "run", "-", "--grid=1", "--block=1", f"inout={tmp_path / 'x.npy'}", stdin=ptx)
    np.testing.assert_allclose(np.load(tmp_path / "x.npy"), expected, rtol=tolerance)
