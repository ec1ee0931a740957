"""Integer and bit instructions, against Python's own integers."""

import itertools
import random

import numpy as np
import pytest
from small_kernel import each, load, run, store, vector, words

TYPES = ["u16", "s16", "u32", "s32", "u64", "s64"]


def dtype(type_):
    return np.dtype(f"{'i' if type_[0] == 's' else 'u'}{int(type_[1:]) // 8}")


def wrap(values, type_):
    bits = int(type_[1:])
    return np.array([value % (1 << bits) for value in values], f"u{bits // 8}").view(dtype(type_))


def samples(*types):
    """Every combination of edge values, and some random ones."""
    generator = random.Random(1)
    edges = [[0, 1, -1, 5, 31, 32, 1 << int(t[1:]) - 1, (1 << int(t[1:]) - 1) - 1] for t in types]
    rows = list(itertools.product(*edges))
    rows += [[generator.getrandbits(generator.choice([5, 6, 64, 64])) for _ in types] for _ in range(300)]
    return [wrap(column, type_) for column, type_ in zip(zip(*rows, strict=True), types, strict=True)]


def check(instruction, model, result, *types):
    """Where the model gives None, the ISA leaves the result open."""
    inputs = samples(*types)
    expected = [model(*row) for row in zip(*(array.tolist() for array in inputs), strict=True)]
    defined = [value is not None for value in expected]
    got = each(instruction, dtype(result), *inputs)
    np.testing.assert_array_equal(got[defined], wrap([v for v in expected if v is not None], result), instruction)


def clamp(value, type_):
    return max(np.iinfo(dtype(type_)).min, min(value, np.iinfo(dtype(type_)).max))


def field(value, position, length, signed=False):
    bits = value >> position & (1 << length) - 1
    return bits - (bits >> length - 1 << length) if signed and length else bits


def quotient(a, b):
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


@pytest.mark.parametrize("t", TYPES)
def test_arithmetic(t):
    bits = int(t[1:])
    check(f"sub.{t} d, a, b; min.{t} d, d, c;", lambda a, b, c: min(wrap([a - b], t).item(), c), t, t, t, t)
    check(f"mad.hi.{t} d, a, b, c;", lambda a, b, c: (a * b >> bits) + c, t, t, t, t)
    check(f"sad.{t} d, a, b, c;", lambda a, b, c: abs(a - b) + c, t, t, t, t)
    check(f"div.{t} d, a, b;", lambda a, b: quotient(a, b) if b else None, t, t, t)
    check(f"rem.{t} d, a, b;", lambda a, b: a - quotient(a, b) * b if b else None, t, t, t)
    check(f"shr.{t} d, a, b;", lambda a, b: a >> min(b, 64), t, t, "u32")
    check(f"shl.b{bits} d, a, b;", lambda a, b: a << min(b, 64), t, t, "u32")
    if bits < 64:
        wide = f"{t[0]}{2 * bits}"
        check(f"mad.wide.{t} d, a, b, c;", lambda a, b, c: a * b + c, wide, t, t, wide)


@pytest.mark.parametrize("t", TYPES[2:])
def test_bit_fields(t):
    bits = int(t[1:])
    ones = (1 << bits) - 1

    def extract(a, position, length):
        return field(a, position & 255, length & 255, t[0] == "s")

    def insert(a, b, where):
        mask = (1 << (where >> 3 & 255)) - 1 << (where & 255)
        return b & ~mask | a << (where & 255) & mask

    check(f"bfe.{t} d, a, b, c;", extract, t, t, "u32", "u32")
    check(f"shr.u32 %r1, c, 3; bfi.b{bits} d, a, b, c, %r1;", insert, t, t, t, "u32")
    check(f"bfind.{t} d, a;", lambda a: (~a if a < 0 else a).bit_length() - 1, "u32", t)
    check(f"clz.b{bits} d, a;", lambda a: bits - (a & ones).bit_length(), "u32", t)
    check(f"popc.b{bits} d, a;", lambda a: (a & ones).bit_count(), "u32", t)
    check(f"brev.b{bits} d, a;", lambda a: int(f"{a & ones:0{bits}b}"[::-1], 2), t, t)


def permute(a, b, selectors):
    picked = [field(b << 32 | a, 8 * (selector & 7), 8) for selector in selectors]
    return sum((255 * (byte >> 7) if selectors[i] & 8 else byte) << 8 * i for i, byte in enumerate(picked))


def packed(function, signed):
    return lambda a, b: sum(function(field(a, s, 16, signed), field(b, s, 16, signed)) % 65536 << s for s in [0, 16])


def nth_set(mask, offset):
    found = [bit for bit in (range(9, 32) if offset >= 0 else range(9, -1, -1)) if mask >> bit & 1]
    return (9 if 9 in found else -1) if offset == 0 else [*found, *[-1] * 32][min(abs(offset), 32) - 1]


WORD_CASES = {
    "add.sat.s32 d, a, b;": ("s32", lambda a, b: clamp(a + b, "s32")),
    "sub.sat.s32 d, a, b;": ("s32", lambda a, b: clamp(a - b, "s32")),
    "mad.hi.sat.s32 d, a, b, c;": ("s32", lambda a, b, c: clamp((a * b >> 32) + c, "s32")),
    "mul24.hi.s32 d, a, b;": ("s32", lambda a, b: field(a, 0, 24, True) * field(b, 0, 24, True) >> 16),
    "mad24.lo.u32 d, a, b, c;": ("u32", lambda a, b, c: field(a, 0, 24) * field(b, 0, 24) + c),
    "abs.s32 d, a;": ("s32", lambda a: max(a, -a)),
    "cnot.b32 d, a;": ("u32", lambda a: a == 0),
    "add.u16x2 d, a, b;": ("u32", packed(lambda a, b: a + b, False)),
    "min.relu.s16x2 d, a, b;": ("u32", packed(lambda a, b: max(0, min(a, b)), True)),
    "dp4a.s32.u32 d, a, b, c;": (
        "u32",
        lambda a, b, c: c + sum(field(a, s, 8, True) * field(b, s, 8) for s in range(0, 32, 8)),
    ),
    "dp2a.hi.u32.s32 d, a, b, c;": (
        "u32",
        lambda a, b, c: c + sum(field(a, 16 * i, 16) * field(b, 16 + 8 * i, 8, True) for i in range(2)),
    ),
    "lop3.b32 d, a, b, c, 0x1e;": ("u32", lambda a, b, c: a ^ (b | c)),
    "lop3.b32 d, a, b, c, (0xf0 & 0xcc) | (~0xaa & 0xff);": ("u32", lambda a, b, c: a & b | ~c),
    "setp.lt.u32 %p0, a, b; lop3.and.b32 d|%p0, a, b, c, 0x80, %p0; @%p0 not.b32 d, d;": (
        "u32",
        lambda a, b, c: ~(a & b & c) if a & b & c and a < b else a & b & c,
    ),
    "setp.lt.u32 %p0, a, b; lop3.or.b32 _|%p1, a, b, c, 0x80, %p0; selp.b32 d, 1, 0, %p1;": (
        "u32",
        lambda a, b, c: int(a & b & c != 0 or a < b),
    ),
    "shf.l.wrap.b32 d, a, b, c;": ("u32", lambda a, b, c: (b << 32 | a) << c % 32 >> 32),
    "shf.r.clamp.b32 d, a, b, c;": ("u32", lambda a, b, c: (b << 32 | a) >> min(c, 32)),
    "szext.wrap.s32 d, a, b;": ("u32", lambda a, b: field(a, 0, b % 32, True)),
    "szext.clamp.u32 d, a, b;": ("u32", lambda a, b: field(a, 0, min(b, 32))),
    "bmsk.clamp.b32 d, a, b;": ("u32", lambda a, b: (1 << min(b, 32)) - 1 << min(a, 32)),
    "bfind.shiftamt.u32 d, a;": ("u32", lambda a: 32 - a.bit_length() if a else -1),
    "fns.b32 d, a, 9, b;": ("s32", nth_set),
    "prmt.b32 d, a, b, c;": ("u32", lambda a, b, c: permute(a, b, [field(c, 4 * i, 4) for i in range(4)])),
    "prmt.b32.f4e d, a, b, c;": ("u32", lambda a, b, c: permute(a, b, [c % 4 + i for i in range(4)])),
    "prmt.b32.b4e d, a, b, c;": ("u32", lambda a, b, c: permute(a, b, [(c % 4 - i) % 8 for i in range(4)])),
    "prmt.b32.ecl d, a, b, c;": ("u32", lambda a, b, c: permute(a, b, [max(c % 4, i) for i in range(4)])),
    "prmt.b32.ecr d, a, b, c;": ("u32", lambda a, b, c: permute(a, b, [min(c % 4, i) for i in range(4)])),
    "slct.s32.s32 d, a, b, c;": ("s32", lambda a, b, c: a if c >= 0 else b),
    "setp.ne.s32 %p0, c, 0; set.lt.xor.u32.s32 d, a, b, !%p0;": ("s32", lambda a, b, c: -((a < b) != (c == 0))),
    "setp.ne.u32 %p0, c, 0; setp.hs.and.u32 %p1|%p2, a, b, %p0; selp.b32 d, 1, 0, %p1; @%p2 add.u32 d, d, 2;": (
        "u32",
        lambda a, b, c: (1 if a >= b else 2) if c else 0,
    ),
    "cvt.pack.sat.s8.s32.b32 d, a, b, c;": (
        "s32",
        lambda a, b, c: c << 16 | clamp(a, "s8") % 256 << 8 | clamp(b, "s8") % 256,
    ),
}


@pytest.mark.parametrize("instruction", WORD_CASES)
def test_words(instruction):
    type_, model = WORD_CASES[instruction]
    check(instruction, model, type_, *[type_] * model.__code__.co_argcount)


@pytest.mark.parametrize(
    ("to", "source"), [("s8", "u64"), ("u8", "s16"), ("u16", "s8"), ("s32", "u32"), ("u64", "s16")]
)
def test_conversions_extend_into_a_wider_register(to, source):
    def read(a):
        return wrap([a], source).item()

    check(f"cvt.{to}.{source} d, a;", lambda a: wrap([read(a)], to).item(), "u64", "u64")
    check(f"cvt.sat.{to}.{source} d, a;", lambda a: clamp(read(a), to), "u64", "u64")


def test_carry_chains():
    generator = random.Random(2)
    numbers = np.array([generator.choice([0, 2**32 - 1, generator.getrandbits(32)]) for _ in range(256 * 6)], np.uint32)
    body = """
      add.cc.u32 %v10, %v0, %v3; addc.cc.u32 %v11, %v1, %v4; addc.u32 %v12, %v2, %v5;
      sub.cc.u32 %v13, %v0, %v3; subc.cc.u32 %v14, %v1, %v4; subc.u32 %v15, %v2, %v5;
      mad.lo.cc.u32 %v16, %v0, %v1, %v3; madc.hi.cc.u32 %v17, %v0, %v1, %v4; addc.u32 %v18, %v5, 0;
    """
    result = run(load("x", vector(0, 6)) + body + store("y", vector(10, 9)), block=256, x=numbers, y=words(256, 3, 3))

    def join(limbs):
        return int.from_bytes(limbs.tobytes(), "little")

    for (a, b), got in zip(numbers.reshape(256, 2, 3), result["y"], strict=True):
        expected = [join(a) + join(b), join(a) - join(b), int(a[0]) * int(a[1]) + join(b)]
        assert list(map(join, got)) == [value % 2**96 for value in expected]
