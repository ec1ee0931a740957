"""The video instructions, against NumPy and Python's own integers."""

import numpy as np
import pytest
from small_kernel import each
from test_integers import check, clamp, dtype, field, samples

from harness import tools


@pytest.mark.parametrize(
    ("mnemonic", "model"),
    [
        ("vadd4.u32.u32.u32", lambda a, b: a + b),
        ("vadd2.s32.s32.u32.sat", lambda a, b: np.clip(a + b, -32768, 32767)),
        ("vsub4.u32.u32.u32.sat", lambda a, b: np.maximum(a - b, 0)),
        ("vavrg4.s32.s32.s32", lambda a, b: np.sign(a + b) * ((abs(a + b) + 1) // 2)),
        ("vabsdiff4.s32.s32.s32.add", lambda a, b: abs(a - b)),
        ("vmin2.u32.u32.u32", np.minimum),
        ("vmax4.s32.s32.s32", np.maximum),
        ("vset2.s32.u32.ge", np.greater_equal),
        ("vset4.u32.u32.ne.add", np.not_equal),
    ],
)
def test_simd(mnemonic, model):
    a, b, c = samples("u32", "u32", "u32")
    size = 4 // int(mnemonic.split(".")[0][-1])
    types = [part for part in mnemonic.split(".") if part.endswith("32")][-2:]
    left, right = (x.view(f"{dtype(t).kind}{size}").astype(int) for x, t in zip((a, b), types, strict=True))
    exact = model(left, right).reshape(len(a), -1)
    expected = exact.sum(1) + c if mnemonic.endswith(".add") else exact.astype(f"u{size}").view(np.uint32)[:, 0]
    np.testing.assert_array_equal(each(f"{mnemonic} d, a, b, c;", np.uint32, a, b, c), expected.astype(np.uint32))


def byte(word, index, signed=False):
    return field(word, 8 * index, 8, signed)


def half(word, index, signed=False):
    return field(word, 16 * index, 16, signed)


def signed(word):
    return field(word, 0, 32, True)


WITH_PARTS = {
    # CUB 2 pads its shared arrays with these two.
    "vshr.u32.u32.u32.clamp.add d, a, b, c;": lambda a, b, c: (a >> min(b, 32)) + c,
    "vshl.u32.u32.u32.clamp.add d, a, b, c;": lambda a, b, c: (a << min(b, 32)) + c,
    "vshr.s32.s32.u32.wrap d, a.h1, b.b0;": lambda a, b, c: half(a, 1, True) >> b % 32,
    "vshl.u32.u32.u32.sat.wrap d, a, b;": lambda a, b, c: clamp(field(a << b % 32, 0, 34, True), "u32"),
    "vadd.s32.u32.s32.sat d, a, b;": lambda a, b, c: clamp(a + signed(b), "s32"),
    "vsub.u32.u32.u32.sat.min d, a.b3, b.h0, c;": lambda a, b, c: min(max(byte(a, 3) - half(b, 0), 0), c),
    "vabsdiff.s32.s32.s32.sat d.b2, a.b0, b.b1, c;": lambda a, b, c: (
        c & 0xFF00FFFF | min(abs(byte(a, 0, True) - byte(b, 1, True)), 127) << 16
    ),
    "vmin.s32.s32.u32.max d, a, b.h1, c;": lambda a, b, c: max(min(signed(a), half(b, 1)), signed(c)),
    "vmax.u32.u32.u32 d.h1, a, b, c;": lambda a, b, c: half(max(a, b), 0) << 16 | half(c, 0),
    "vset.s32.u32.lt.add d, a, b, c;": lambda a, b, c: (signed(a) < b) + c,
    "vmad.u32.u32.u32.po.shr7 d, a.h0, b, c;": lambda a, b, c: half(a, 0) * b + c + 1 >> 7,
    "vmad.s32.s32.u32.sat.shr15 d, a, b.h1, c;": lambda a, b, c: clamp(signed(a) * half(b, 1) + signed(c) >> 15, "s32"),
    "vadd2.u32.u32.s32 d.h1, a.h20, b.h13, c;": lambda a, b, c: half(b, 0) + half(a, 1) << 16 | half(c, 0),
    "vmax4.s32.s32.s32.add d.b30, a.b7001, b, c;": lambda a, b, c: (
        c + byte(b, 3, True) + max(byte(a, 1, True), byte(b, 0, True))
    ),
}


@pytest.mark.parametrize("instruction", WITH_PARTS)
def test_parts_of_registers(instruction):
    check(instruction, WITH_PARTS[instruction], "u32", "u32", "u32", "u32")


@pytest.mark.parametrize(
    ("instruction", "message"),
    [
        ("vadd.u32.u32.u32 d, a.b4, b;", "'.b4' is not a selector that 'vadd' takes"),
        ("vadd.u32.u32.u32 d, a.h10, b;", "'.h10' is not a selector"),
        ("vadd2.u32.u32.u32 d, a.h14, b, c;", "'.h14' is not a selector"),
        ("vadd4.u32.u32.u32 d, a, b.b210, c;", "'.b210' is not a selector"),
        ("vadd2.u32.u32.u32 d.h2, a, b, c;", "'.h2' is not a selector"),
        ("vadd.u32.u32.u32.add d, a, b;", "'c' goes with either"),
        ("vadd.u32.u32.u32.add d.b0, a, b, c;", "'c' goes with either"),
        ("add.u32 d, a.b0, b;", "'a' takes no selector such as '.b0'"),
    ],
)
def test_what_ptxas_refuses_is_refused(instruction, message):
    header = ".version 8.0\n.target sm_90\n.address_size 64\n"
    ptx = f"{header}.entry k() {{ .reg .b32 a, b, c, d;\n{instruction}\n}}"
    assert tools.ptxas(ptx, check=False).returncode != 0
    result = tools.run(tools.FERRY, "run", "-", "--grid", "1", "--block", "1", stdin=ptx, check=False)
    assert result.returncode == 1
    assert result.stderr.startswith("<stdin>:5:")
    assert message in result.stderr
