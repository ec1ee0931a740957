"""Operands for the tests of matrix products: small whole numbers, whose products are exact in every type."""

import ml_dtypes
import numpy as np
from small_kernel import copy_shared, swizzled

DTYPES = {
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    "tf32": np.float32,
    "f32": np.float32,
    "f64": np.float64,
    "e4m3": ml_dtypes.float8_e4m3fn,
    "e5m2": ml_dtypes.float8_e5m2,
    "e2m3": ml_dtypes.float6_e2m3fn,
    "e3m2": ml_dtypes.float6_e3m2fn,
    "e2m1": ml_dtypes.float4_e2m1fn,
    "s8": np.int8,
    "u8": np.uint8,
    "s32": np.int32,
}


def matrix(rows, columns, type_, seed):
    return np.random.default_rng(seed).integers(0 if type_ == "u8" else -3, 4, (rows, columns)).astype(DTYPES[type_])


def product(a, b):
    """B is given as N by K."""
    return a.astype(np.float64) @ b.astype(np.float64).T


def raw(values):
    return np.ascontiguousarray(values).view(np.uint8)


def sparse(stored):
    """The whole matrix for some random metadata, and that metadata: a row of nibbles for each row."""
    random, rows = np.random.default_rng(3), len(stored)
    if stored.itemsize == 4:
        places = random.integers(2, size=(*stored.shape, 1))
        nibbles = np.where(places[..., 0], 0b1110, 0b0100)
    else:
        places = np.sort(random.random((rows, stored.shape[1] // 2, 4)).argsort()[..., :2])
        nibbles = places[..., 0] | places[..., 1] << 2
    whole = np.zeros((*places.shape[:2], 2 * places.shape[2]))
    np.put_along_axis(whole, places, stored.reshape(places.shape), -1)
    return whole.reshape(rows, -1), nibbles.astype(np.uint8)


def packed(values, bits):
    """Each row's elements, one after another from the lowest bit."""
    all_bits = np.unpackbits(raw(values)[..., None], axis=-1, count=bits, bitorder="little")
    return np.packbits(all_bits.reshape(len(values), -1), axis=-1, bitorder="little")


OPERAND_BYTES = 16384


class Operand:
    """A matrix, given as MN by K, in shared memory: in core matrices of 8 lines, as a tensor copy would leave them."""

    def __init__(self, values, span, mn_major=False):
        lines, width = raw(values.T if mn_major else values), span or 16
        if (bits := {"float4": 4, "float6": 6}.get(values.dtype.name[:6])) is not None:  # 16 to a chunk, then padding
            chunks = packed(lines.reshape(-1, 16), bits)
            lines = np.pad(chunks, [(0, 0), (0, 16 - 2 * bits)], constant_values=255).reshape(lines.shape)
        atom = 32 if mn_major and values.itemsize == 4 else 16
        lines = np.pad(lines, [(0, 0), (0, -lines.shape[1] % width)])
        cores = lines.reshape(-1, 128 // atom, lines.shape[1] // width, width).transpose(2, 0, 1, 3)
        self.data = np.resize(swizzled(cores, span, atom), OPERAND_BYTES)
        along_line, across_lines = cores[0].size, cores[0, 0].size
        leading, stride = (across_lines, along_line) if mn_major and not span else (along_line, across_lines)
        self.descriptor = leading >> 4 << 16 | stride >> 4 << 32
        self.descriptor |= (1 if atom == 32 else {0: 0, 128: 2, 64: 4, 32: 6}[span]) << 61

    def describe(self, register, offset, tcgen05=False):
        return f"""add.u32 %r1, %smem, {offset}; bfe.u32 %r1, %r1, 4, 14; cvt.u64.u32 {register}, %r1;
          or.b64 {register}, {register}, {self.descriptor | tcgen05 << 46};"""


def stage(pairs, tcgen05=False):
    """Each block's A and B go to shared memory, with descriptors in %d0 and %d1."""
    a, b = pairs[0]
    body = copy_shared("operands", 2 * OPERAND_BYTES, inward=True)
    body += a.describe("%d0", 0, tcgen05) + b.describe("%d1", OPERAND_BYTES, tcgen05)
    return body, np.array([[a.data, b.data] for a, b in pairs])
