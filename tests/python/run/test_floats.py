"""Floating-point instructions, against exact fractions, NumPy and ml_dtypes."""

import itertools
import math
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest
from small_kernel import each

DTYPES = {
    "f64": np.float64,
    "f32": np.float32,
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    "e4m3": ml_dtypes.float8_e4m3fn,
    "e5m2": ml_dtypes.float8_e5m2,
    "e2m3": ml_dtypes.float6_e2m3fn,
    "e3m2": ml_dtypes.float6_e3m2fn,
    "e2m1": ml_dtypes.float4_e2m1fn,
}
MODES = ["rn", "rz", "rm", "rp"]
TO_INTEGER = {"rn": round, "rz": math.trunc, "rm": math.floor, "rp": math.ceil}

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def rounded(exact, type_, mode):
    """A fraction as the value that a format gives it."""
    limits = ml_dtypes.finfo(DTYPES[type_])
    size = abs(exact)
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent -= size < Fraction(2) ** exponent
    unit = Fraction(2) ** (max(exponent, limits.minexp) - limits.nmant)
    value = TO_INTEGER[mode](exact / unit) * unit
    sign = -1 if exact < 0 else 1
    if abs(value) <= Fraction(float(limits.max)):
        return math.copysign(float(value), sign)
    return sign * (math.inf if mode in ["rn", "rm" if exact < 0 else "rp"] else float(limits.max))


def finite(type_, seed, count=600):
    """Not zero: some of any size, some near 1, and the extremes."""
    random, dtype = np.random.default_rng(seed), np.dtype(DTYPES[type_])
    limits = ml_dtypes.finfo(dtype)
    anywhere = np.frombuffer(random.bytes(count * dtype.itemsize), dtype)
    edges = np.array([limits.max, limits.smallest_normal, limits.smallest_subnormal, 1, -1, -limits.max] * 10, dtype)
    values = np.concatenate([random.normal(size=count).astype(dtype), anywhere, random.permutation(edges)])
    return np.where(np.isfinite(values) & (values != 0), values, dtype.type(3))


def special(type_, count):
    values = np.array([0.0, -0.0, 1.5, -1.5, 0.25, np.inf, -np.inf, np.nan])
    return [
        np.array(column).astype(DTYPES[type_]) for column in zip(*itertools.product(values, repeat=count), strict=True)
    ]


def assert_same(got, expected):
    """Signs of zeros count, and the bits of NaNs do not."""
    got, expected = np.asarray(got).astype(np.float64), np.asarray(expected).astype(np.float64)
    np.testing.assert_array_equal(got, expected)
    np.testing.assert_array_equal(np.signbit(got[got == 0]), np.signbit(expected[got == 0]))


def fractions(*arrays):
    return zip(*([Fraction(value) for value in array.astype(np.float64).tolist()] for array in arrays), strict=True)


OPERATIONS = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "fma": lambda a, b, c: a * b + c,
    "div": lambda a, b: a / b,
    "rcp": lambda a: 1 / a,
}


@pytest.mark.parametrize(("type_", "mode"), [*itertools.product(["f32", "f64"], MODES), ("f16", "rn"), ("bf16", "rn")])
def test_arithmetic_is_correctly_rounded(type_, mode):
    for name, model in list(OPERATIONS.items())[: 6 if type_ in ["f32", "f64"] else 4]:
        count = model.__code__.co_argcount
        instruction = f"{name}.{mode}.{type_} d, {', '.join('abc'[:count])};"
        inputs = [finite(type_, seed) for seed in range(count)]
        exact = [model(*row) for row in fractions(*inputs)]
        expected = [rounded(value, type_, mode) if value else -0.0 if mode == "rm" else 0.0 for value in exact]
        assert_same(each(instruction, DTYPES[type_], *inputs), expected)
        if mode == "rn" or (mode == "rz" and name not in ["div", "rcp"]):
            inputs = special(type_, count)
            assert_same(
                each(instruction, DTYPES[type_], *inputs),
                model(*(a.astype(np.float64) for a in inputs)).astype(DTYPES[type_]),
            )


@pytest.mark.parametrize(("type_", "mode"), list(itertools.product(["f32", "f64"], MODES)))
def test_square_root(type_, mode):
    values = np.abs(finite(type_, 0))
    scale = 1 << 1200

    def root(value):
        floor = math.isqrt(int(value * scale**2))
        return Fraction(2 * floor + (floor**2 != value * scale**2), 2 * scale)

    expected = [rounded(root(value), type_, mode) for (value,) in fractions(values)]
    assert_same(each(f"sqrt.{mode}.{type_} d, a;", DTYPES[type_], values), expected)


@pytest.mark.parametrize("mode", MODES)
def test_conversions_round_once(mode):
    for to, source in [
        ("f32", "f64"),
        ("f16", "f64"),
        ("bf16", "f64"),
        ("f16", "f32"),
        ("bf16", "f32"),
        ("f16", "bf16"),
    ]:
        values = finite(source, 0)
        expected = [rounded(value, to, mode) for (value,) in fractions(values)]
        assert_same(each(f"cvt.{mode}.{to}.{source} d, a;", DTYPES[to], values), expected)

    random = np.random.default_rng(0)
    integers = random.integers(-(2**63), 2**63, 500) >> random.integers(0, 60, 500) | 1
    for to, source in [("f64", "s64"), ("f32", "u64"), ("f16", "s32"), ("bf16", "s64"), ("f32", "s32")]:
        values = integers.astype({"s64": np.int64, "u64": np.uint64, "s32": np.int32}[source])
        expected = [rounded(Fraction(value), to, mode) for value in values.tolist()]
        assert_same(each(f"cvt.{mode}.{to}.{source} d, a;", DTYPES[to], values), expected)


@pytest.mark.parametrize("mode", MODES)
def test_conversions_to_integers_saturate(mode):
    for to, dtype, source in [("s32", np.int32, "f32"), ("u64", np.uint64, "f64"), ("u16", np.uint16, "f16")]:
        values = np.concatenate([finite(source, 0), np.arange(-8, 8).astype(DTYPES[source]) / 2])
        limits = np.iinfo(dtype)
        expected = [min(max(TO_INTEGER[mode](value), limits.min), limits.max) for (value,) in fractions(values)]
        assert each(f"cvt.{mode}i.{to}.{source} d, a;", dtype, values).tolist() == expected
    assert each(f"cvt.{mode}i.s32.f32 d, a;", np.int32, np.float32([np.nan, np.inf])).tolist() == [0, 2**31 - 1]


@pytest.mark.parametrize("type_", ["e4m3", "e5m2", "e2m3", "e3m2", "e2m1"])
def test_narrow_formats(type_):
    dtype = DTYPES[type_]
    bits, largest = ml_dtypes.finfo(dtype).bits, float(ml_dtypes.finfo(dtype).max)
    pair, stride = (np.uint8, 4) if bits == 4 else (np.uint16, 8)

    halves = np.arange(1 << 16, dtype=np.uint16).view(np.float16)  # which include every tie
    values = halves[~np.isnan(halves)].astype(np.float32)
    got = each(f"cvt.rn.satfinite.{type_}x2.f32 d, a, b;", pair, values, values[::-1])
    expected = np.clip(values, -largest, largest).astype(dtype).view(np.uint8).astype(pair)
    np.testing.assert_array_equal(got, expected << stride | expected[::-1])

    codes = np.arange(1 << bits, dtype=np.uint8)
    got = each(f"cvt.rn.f16x2.{type_}x2 d, a;", np.uint32, codes.astype(pair) << stride | codes[::-1])
    assert_same(got.view(np.float16)[1::2], codes.view(dtype))
    assert_same(got.view(np.float16)[::2], codes[::-1].view(dtype))


def test_scales_and_tf32():
    values = np.float32([1, 1.5, 0.75, 2.0**-127, 2.0**127 * 1.5, np.nan])
    assert (each("cvt.rz.satfinite.ue8m0x2.f32 d, a, a;", np.uint16, values) & 255).tolist() == [
        127,
        127,
        126,
        0,
        254,
        255,
    ]
    assert (each("cvt.rp.satfinite.ue8m0x2.f32 d, a, a;", np.uint16, values) & 255).tolist() == [
        127,
        128,
        127,
        0,
        254,
        255,
    ]
    codes = np.arange(256, dtype=np.uint8)
    got = each("cvt.rn.bf16x2.ue8m0x2 d, a;", np.uint32, codes.astype(np.uint16))
    assert_same(got.view(ml_dtypes.bfloat16)[::2], codes.view(ml_dtypes.float8_e8m0fnu))
    ties = np.float32([1 + 2**-11, -1 - 2**-11, 1 + 3 * 2**-11])
    assert each("cvt.rna.tf32.f32 d, a;", np.float32, ties).tolist() == [1 + 2**-10, -1 - 2**-10, 1 + 2**-9]
    assert each("cvt.rn.tf32.f32 d, a;", np.float32, ties).tolist() == [1, -1, 1 + 2**-9]


def flushed(values):
    return np.where(np.abs(values) < np.finfo(values.dtype).smallest_normal, np.copysign(0, values), values).astype(
        values.dtype
    )


def test_modifiers():
    a, b = (np.concatenate([finite("f32", seed), column]) for seed, column in enumerate(special("f32", 2)))
    assert_same(each("add.ftz.f32 d, a, b;", np.float32, a, b), flushed(flushed(a) + flushed(b)))
    assert_same(each("mul.sat.f32 d, a, b;", np.float32, a, b), np.nan_to_num(np.clip(a * b, 0, 1)) + 0)
    assert_same(each("neg.ftz.f32 d, a;", np.float32, a), -flushed(a))
    assert_same(each("copysign.f32 d, a, b;", np.float32, a, b), np.copysign(b, a))
    assert_same(
        each("cvt.rn.relu.satfinite.f16.f32 d, a;", np.float16, a), (np.clip(a, 0, 65504) + 0).astype(np.float16)
    )
    magnitude = np.fmin(np.abs(a), np.abs(b))
    signed = np.where(np.signbit(a) != np.signbit(b), -magnitude, magnitude)
    assert_same(each("min.xorsign.abs.f32 d, a, b;", np.float32, a, b), signed)
    np.testing.assert_array_equal(
        each("max.NaN.f32 d, a, b, 0.125;", np.float32, a, b), np.maximum(np.maximum(a, b), 0.125)
    )
    zeros = np.float32([0.0, -0.0])
    assert_same(each("min.f32 d, a, b;", np.float32, zeros, zeros[::-1]), [-0.0, -0.0])
    assert each("sub.f32 d, a, a;", np.uint32, np.float32([np.inf])) == 0x7FFFFFFF
    subnormal = each("testp.subnormal.f32 %p0, a; selp.b32 d, 1, 0, %p0;", np.uint32, a)
    np.testing.assert_array_equal(subnormal, (a != 0) & (flushed(a) == 0))


@pytest.mark.parametrize(("type_", "dtype", "lost"), [("f16", np.float16, 13), ("bf16", ml_dtypes.bfloat16, 16)])
def test_stochastic_rounding_carries_out_of_the_lost_bits(type_, dtype, lost):
    random = np.random.default_rng(0)
    pairs = (random.choice([-1, 1], (999, 2)) * 2 ** random.uniform(-14, 17, (999, 2))).astype(np.float32)
    pairs[:2] = [[np.inf, -0.0], [65535, -np.finfo(np.float32).max]]
    bits = random.integers(0, 1 << lost, pairs.shape, np.uint16)
    with np.errstate(over="ignore"):
        expected = (pairs.view(np.uint32) + bits >> lost << lost).view(np.float32).astype(dtype)
    got = each(f"cvt.rs.{type_}x2.f32 d, a, b, c;", np.uint32, pairs[:, 1], pairs[:, 0], bits.view(np.uint32)[:, 0])
    assert_same(got.view(dtype), expected.ravel())


@pytest.mark.parametrize("type_", ["f16", "bf16", "f32"])
def test_pairs(type_):
    a, b = finite(type_, 0), finite(type_, 1)
    word = f"u{2 * a.itemsize}"
    assert_same(each(f"mul.rn.{type_}x2 d, a, b;", word, a.view(word), b.view(word)).view(a.dtype), a * b)
    assert_same(each(f"sub.rn.{type_}x2 d, a, b;", word, a.view(word), b.view(word)).view(a.dtype), a - b)
    if type_ != "f32":
        got = each(f"set.ge.{type_}x2.{type_}x2 d, a, b;", word, a.view(word), b.view(word))
        assert_same(got.view(a.dtype), a >= b)


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("ex2", np.exp2),
        ("lg2", np.log2),
        ("sin", np.sin),
        ("cos", np.cos),
        ("tanh", np.tanh),
        ("rsqrt", lambda x: x**-0.5),
    ],
)
def test_approximations(name, function):
    values = np.concatenate([np.linspace(-160, 135, 5000, dtype=np.float32), np.float32([0, 3, np.inf, np.nan])])
    expected = function(values.astype(np.float64)).astype(np.float32)
    np.testing.assert_allclose(
        each(f"{name}.approx.f32 d, a;", np.float32, values), expected, rtol=2**-22, atol=2**-149
    )
