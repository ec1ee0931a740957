"""mma, wgmma and tcgen05, against NumPy's product of small whole numbers, which is exact in every type.

Layouts are written here as reshapes, and in the simulator as arithmetic on indices.
"""

import itertools

import ml_dtypes
import numpy as np
import pytest
from small_kernel import INIT, RACY, SYNC_CLUSTER, braces, copy_shared, load, run, store, swizzled, vector, wait, words

from harness.tools import ToolError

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


def fragments(values, run_length=None, height=16):
    """A row for each thread. Four threads share a row of the matrix, taking turns with a run of elements each."""
    run_length = run_length or max(1, 4 // values.itemsize)
    split = values.reshape(-1, height // 8, 8, values.shape[1] // (4 * run_length), 4, run_length)
    return np.ascontiguousarray(split.transpose(0, 2, 4, 3, 1, 5)).reshape(len(split) * 32, -1)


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


def metadata_register(nibbles, itemsize, selector):
    """A word for each thread. Those that the selector leaves out hold zeros, which mean nothing."""
    if itemsize == 1:
        used = packed(nibbles, 4).view(np.uint32).reshape(len(nibbles) // 16, 2, 8, -1).transpose(0, 2, 3, 1)
    else:
        used = packed(nibbles, 4).view(np.uint16).reshape(len(nibbles) // 16, 2, 8, -1).transpose(0, 2, 3, 1)
    used = np.ascontiguousarray(used).reshape(len(nibbles) // 2, -1).view(np.uint32)
    return np.roll(np.pad(used, [(0, 0), (0, 4 - used.shape[1])]), selector * used.shape[1], 1).ravel()


def sparse_mma(k, d_type, type_, selector, metadata=None):
    a, b, c = matrix(16, k // 2, type_, 0), matrix(8, k, type_, 1), matrix(16, 8, d_type, 2)
    whole, nibbles = sparse(a)
    inputs = {"a": fragments(a), "b": fragments(b, height=8), "c": fragments(c, 2)}
    inputs["e"] = metadata_register(nibbles, a.itemsize, selector) if metadata is None else metadata
    registers = {name: vector(8 * index, inputs[name].nbytes // 128) for index, name in enumerate(inputs)}
    body = "".join(load(name, registers[name]) for name in inputs)
    body += f"""mma.sp::ordered_metadata.sync.aligned.m16n8k{k}.row.col.{d_type}.{type_}.{type_}.{d_type}
      {", ".join(braces(registers[name]) for name in "cabc")}, %v24, {selector}; {store("c", registers["c"])}"""
    got = run(body, **{name: raw(array) for name, array in inputs.items()})["c"]
    np.testing.assert_array_equal(got.view(c.dtype), fragments(product(whole, b) + c, 2))


@pytest.mark.parametrize(
    "form",
    [
        (16, "f16", "f16", 3),
        (32, "f32", "bf16", 1),
        (8, "f32", "tf32", 2),
        (16, "f32", "tf32", 0),
        (32, "s32", "s8", 1),
        (64, "f32", "e4m3", 0),
    ],
    ids=str,
)
def test_sparse_mma(form):
    sparse_mma(*form)


def test_meaningless_metadata_is_a_fault():
    with pytest.raises(ToolError, match=r"exited with 2:\n.*metadata of row 0 has the meaningless value 0x5"):
        sparse_mma(16, "f32", "f16", 0, metadata=words(32) + 0x44444454)


@pytest.mark.parametrize(("a_type", "b_type"), [("e2m1", "e3m2"), ("e2m3", "e4m3")])
def test_mma_on_fp6_and_fp4(a_type, b_type):
    a, b = matrix(16, 32, a_type, 0) / DTYPES[a_type](2), matrix(8, 32, b_type, 1)
    d = braces(vector(8, 4))
    body = f"""{load("a", vector(0, 4))} {load("b", vector(4, 2))} {load("d", vector(8, 4))}
      mma.sync.aligned.m16n8k32.row.col.kind::f8f6f4.f32.{a_type}.{b_type}.f32
        {d}, {braces(vector(0, 4))}, {braces(vector(4, 2))}, {d}; {store("d", vector(8, 4))}"""
    containers = raw(fragments(a)) << (2 if a_type == "e2m1" else 0)
    got = run(body, target="sm_120a", a=containers, b=raw(fragments(b, height=8)), d=words(32, 4))["d"]
    np.testing.assert_array_equal(got.view(np.float32), fragments(product(a, b), 2))


@pytest.mark.parametrize(
    "form",
    [
        "m16n8k8 f32 f16 f16",
        "m16n8k16 f16 f16 f16",
        "m16n8k16 f32 bf16 bf16",
        "m16n8k4 f32 tf32 tf32",
        "m16n8k8 f32 tf32 tf32",
        "m16n8k32 f32 e4m3 e5m2",
        "m8n8k16 s32 s8 u8",
        "m16n8k32 s32 u8 s8",
        "m8n8k4 f64 f64 f64",
        "m16n8k16 f64 f64 f64",
    ],
)
def test_mma(form):
    shape, d_type, a_type, b_type = form.split()
    m, k = map(int, shape[1:].split("n8k"))
    a, b, c = matrix(m, k, a_type, 0), matrix(8, k, b_type, 1), matrix(m, 8, d_type, 2)
    inputs = {"a": fragments(a, height=m), "b": fragments(b, height=8), "c": fragments(c, 2, m)}
    bits = 64 if d_type == "f64" else 32
    registers = {name: [f"{name}{n}" for n in range(array.nbytes * 8 // 32 // bits)] for name, array in inputs.items()}
    body = f".reg .b{bits} a<8>, b<8>, c<8>;" + "".join(load(name, registers[name], bits) for name in inputs)
    operands = ", ".join(braces(registers[name]) for name in "cabc")
    body += f"mma.sync.aligned.{shape}.row.col.{d_type}.{a_type}.{b_type}.{d_type} {operands};"
    got = run(body + store("c", registers["c"], bits), **{name: raw(array) for name, array in inputs.items()})["c"]
    np.testing.assert_array_equal(got.view(c.dtype), fragments(product(a, b) + c, 2, m))


@pytest.mark.parametrize("trans", ["", ".trans"])
def test_ldmatrix_and_stmatrix(trans):
    tiles = np.arange(256, dtype=np.uint16).reshape(4, 8, 8)
    body = f"""{copy_shared("x", 512, inward=True)} mad.lo.u32 %r1, %t, 16, %smem;
      ldmatrix.sync.aligned.m8n8.x4{trans}.shared.b16 {braces(vector(0, 4))}, [%r1]; {store("y", vector(0, 4))}
      movmatrix.sync.aligned.m8n8.trans.b16 %v1, %v1;
      stmatrix.sync.aligned.m8n8.x2{trans}.shared.b16 [%r1], {{%v3, %v1}}; {copy_shared("x", 512, inward=False)}"""
    got = run(body, x=tiles, y=np.zeros((32, 8), np.uint16))
    np.testing.assert_array_equal(
        got["y"], fragments(np.hstack([tile.T if trans else tile for tile in tiles]), height=8)
    )
    np.testing.assert_array_equal(got["x"], [tiles[3], tiles[1].T, tiles[2], tiles[3]])


@pytest.mark.parametrize(
    ("form", "bits"),
    [
        ("m16n16.x2.trans.shared.b8", 8),
        ("m16n16.x2.trans.shared.b8x16.b6x16_p32", 6),
        ("m8n16.x4.shared.b8x16.b4x16_p64", 4),
    ],
)
def test_ldmatrix_of_bytes(form, bits):
    rows = np.random.default_rng(0).integers(1 << bits, size=(32, 16), dtype=np.uint8)
    stored = np.pad(packed(rows, bits), [(0, 0), (0, 16 - 2 * bits)], constant_values=255)
    body = f"""{copy_shared("x", 512, inward=True)} mad.lo.u32 %r1, %t, 16, %smem;
      ldmatrix.sync.aligned.{form} {braces(vector(0, 4))}, [%r1]; {store("x", vector(0, 4))}"""
    expected = fragments(rows.T) if "trans" in form else fragments(np.hstack(np.split(rows, 4)), height=8)
    np.testing.assert_array_equal(run(body, x=stored)["x"], expected)


def test_stmatrix_of_bytes():
    tiles = np.arange(256, dtype=np.uint8).reshape(16, 16)
    body = f"""{load("x", vector(0, 2))} mad.lo.u32 %r1, %t, 16, %smem;
      stmatrix.sync.aligned.m16n8.x2.trans.shared.b8 [%r1], {{%v0, %v1}}; {copy_shared("y", 256, inward=False)}"""
    np.testing.assert_array_equal(run(body, x=fragments(tiles, 2), y=0 * tiles)["y"], tiles.T)


@pytest.mark.parametrize(
    ("kind", "type_", "count", "byte"), [("mxf8f6f4", "e4m3", 1, 3), ("mxf4", "e2m1", 2, 2), ("mxf4nvf4", "e2m1", 4, 0)]
)
def test_mma_with_block_scales(kind, type_, count, byte):
    k, bits = (32, 8) if count == 1 else (64, 4)
    a, b, c = matrix(16, k, type_, 0), matrix(8, k, type_, 1), matrix(16, 8, "f32", 2)
    name, scale_type = ("ue4m3", ml_dtypes.float8_e4m3fn) if count == 4 else ("ue8m0", ml_dtypes.float8_e8m0fnu)
    scales = np.exp2(matrix(32, 4, "f32", 3))  # A has those of each quad's threads 2 and 3, and B those of thread 1
    quads = np.repeat(scales[:, byte : byte + count], k // count, 1).reshape(8, 4, k)
    d = braces(vector(8, 4))
    body = f"""{load("a", vector(0, 4))} {load("b", vector(4, 2))} {load("s", ["%v6"])} {load("c", vector(8, 4))}
      mma.sync.aligned.m16n8k{k}.row.col.kind::{kind}.block_scale.scale_vec::{count}X.f32.{type_}.{type_}.f32.{name}
        {d}, {braces(vector(0, 4))}, {{%v4, %v5}}, {d}, %v6, {{{byte}, 1}}, %v6, {{{byte}, 1}};"""
    arrays = {"a": fragments(packed(a, bits)), "b": fragments(packed(b, bits), height=8), "c": fragments(c, 2)}
    got = run(body + store("c", vector(8, 4)), target="sm_120a", s=raw(scales.astype(scale_type)), **arrays)["c"]
    expected = product(a * np.vstack([quads[:, 2], quads[:, 3]]), b * quads[:, 1]) + c
    np.testing.assert_array_equal(got, fragments(expected, 2))


@pytest.mark.parametrize(
    ("m", "n", "k", "type_", "d_type"),
    [(16, 16, 16, "f16", "f16"), (8, 32, 16, "f16", "f32"), (32, 8, 16, "s8", "s32"), (16, 16, 8, "tf32", "f32")],
)
def test_wmma(m, n, k, type_, d_type):
    a, b, c = matrix(m, 2 * k, type_, 0), matrix(n, k, type_, 1), matrix(m, n, d_type, 2)
    counts = [8, 8] if type_ == "f16" else [m * k * a.itemsize // 128, b.nbytes // 128]
    left, right, sums = (braces(vector(8 * i, count)) for i, count in enumerate([*counts, c.nbytes // 128]))
    shape, inputs = f"m{m}n{n}k{k}", "" if type_ == "f16" else f".{type_}.{type_}"
    body = f"""wmma.load.a.sync.aligned.row.{shape}.{type_} {left}, [%a], {2 * k};
      wmma.load.b.sync.aligned.col.{shape}.global.{type_} {right}, [%b];
      wmma.load.c.sync.aligned.row.{shape}.{d_type} {sums}, [%c];
      wmma.mma.sync.aligned.row.col.{shape}.{d_type}{inputs}.{d_type} {sums}, {left}, {right}, {sums};
      wmma.store.d.sync.aligned.col.{shape}.{d_type} [%c], {sums};"""
    np.testing.assert_array_equal(run(body, a=a, b=b, c=c)["c"].reshape(n, m).T, product(a[:, :k], b) + c)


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


def wgmma(d_type, a_type, b_type, n, span, mn_major=False, a_in_registers=False, waits=True):
    k = 32 // np.dtype(DTYPES[a_type]).itemsize
    a, b, c = matrix(64, k, a_type, 0), matrix(n, k, b_type, 1), matrix(64, n, d_type, 2)
    body, operands = stage([(Operand(a, span, mn_major), Operand(b, span, mn_major))])
    d = vector(4, c.nbytes // 512)
    extras = [] if d_type == "s32" else [1, -1] + [int(mn_major)] * (2 - a_in_registers) * (k == 16)
    body += f"""{load("a", vector(0, 4))} {load("c", d)} wgmma.fence.sync.aligned;
      wgmma.mma_async.sync.aligned.m64n{n}k{k}.{d_type}.{a_type}.{b_type} {braces(d)},
        {braces(vector(0, 4)) if a_in_registers else "%d0"}, %d1, {", ".join(map(str, [1, *extras]))};
      wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned {0 if waits else 1}; {store("c", d)}"""
    got = run(
        body,
        block=128,
        target="sm_90a",
        flags=[] if waits else RACY,
        operands=operands,
        a=raw(fragments(a)),
        c=fragments(c, 2),
    )["c"]
    return got, fragments(c + product(a, b) * (-1 if extras else 1), 2), fragments(c, 2)


@pytest.mark.parametrize(("span", "mn_major"), list(itertools.product([0, 32, 64, 128], [False, True])))
def test_wgmma_layouts(span, mn_major):
    np.testing.assert_array_equal(*wgmma("f32", "f16", "f16", 120, span, mn_major)[:2])


@pytest.mark.parametrize("a_in_registers", [False, True])
@pytest.mark.parametrize("types", ["f16 f16 f16", "f32 bf16 bf16", "f32 tf32 tf32", "f32 e5m2 e4m3", "s32 s8 u8"])
def test_wgmma_types(types, a_in_registers):
    np.testing.assert_array_equal(*wgmma(*types.split(), 24, 64, a_in_registers=a_in_registers)[:2])


@pytest.mark.parametrize(
    ("d_type", "type_", "selector", "a_in_registers"),
    [("f32", "f16", 1, False), ("f32", "tf32", 0, True), ("s32", "s8", 0, False), ("f32", "e4m3", 0, True)],
)
def test_sparse_wgmma(d_type, type_, selector, a_in_registers):
    k = 64 // np.dtype(DTYPES[type_]).itemsize
    a, b, d = matrix(64, k // 2, type_, 0), matrix(16, k, type_, 1), vector(8, 8)
    whole, nibbles = sparse(a)
    body, operands = stage([(Operand(a, 32), Operand(b, 64))])
    extras = {"f16": ", 1, 1, 0, 0", "s8": ""}.get(type_, ", 1, 1")
    body += f"""{load("a", vector(0, 4))} {load("e", ["%v4"])} wgmma.fence.sync.aligned;
      wgmma.mma_async.sp.sync.aligned.m64n16k{k}.{d_type}.{type_}.{type_} {braces(d)},
        {braces(vector(0, 4)) if a_in_registers else "%d0"}, %d1, %v4, {selector}, 0{extras};
      wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0; {store("d", d)}"""
    arrays = {"a": raw(fragments(a)), "e": metadata_register(nibbles, a.itemsize, selector), "d": words(128, 8)}
    got = run(body, block=128, target="sm_90a", operands=operands, **arrays)["d"]
    np.testing.assert_array_equal(got.view(DTYPES[d_type]), fragments(product(whole, b), 2))


def test_wgmma_without_its_wait_leaves_the_old_values():
    got, _, old = wgmma("f32", "f16", "f16", 8, 0, waits=False)
    np.testing.assert_array_equal(got, old)


def with_tensor_memory(body, group=1):
    """%r10 is the address of 256 columns, and %r11 that of the warp's own lanes of them."""
    suffix = f"cta_group::{group}.sync.aligned"
    return f"""setp.lt.u32 %p6, %t, 32; @%p6 tcgen05.alloc.{suffix}.shared::cta.b32 [%bar+8], 256; {INIT}
      ld.shared.u32 %r10, [%bar+8]; and.b32 %r11, %t, 96; mad.lo.u32 %r11, %r11, 65536, %r10;
      {body} {SYNC_CLUSTER} @%p6 tcgen05.dealloc.{suffix}.b32 %r10, 256;"""


def write_cells(name, count, column=0):
    """From an array of 128 lanes by `count` columns."""
    return load(name, vector(0, count)) + (
        f"tcgen05.st.sync.aligned.32x32b.x{count}.b32 [%r11+{column}], {braces(vector(0, count))};"
        "tcgen05.wait::st.sync.aligned;"
    )


def read_cells(name, count):
    body = f"tcgen05.ld.sync.aligned.32x32b.x{count}.b32 {braces(vector(0, count))}, [%r11];"
    return body + "tcgen05.wait::ld.sync.aligned;" + store(name, vector(0, count))


# How 16 lanes by 16 columns split into axes, and the order of those axes that gives [thread][register].
SHAPES = {
    "16x64b": (8, (2, 8, 8, 2), (1, 3, 0, 2)),
    "16x128b": (4, (2, 8, 4, 4), (1, 3, 2, 0)),
    "16x256b": (2, (2, 8, 2, 4, 2), (1, 3, 2, 0, 4)),
    "16x32bx2": (8, (16, 2, 8), (1, 0, 2)),
}


def in_shape(cells, shape):
    """What the threads hold of 128 by 16 cells. The 16-lane shapes go over each half of a warp's lanes in turn."""
    if shape == "32x32b":
        return cells
    _, axes, order = SHAPES[shape]
    halves = np.array([half.reshape(axes).transpose(order).reshape(32, 8) for half in cells.reshape(8, 16, 16)])
    return halves.reshape(4, 2, 32, 8).transpose(0, 2, 1, 3).reshape(128, 16)


def move_cells(operation, shape, packed):
    packing = (".pack::16b" if operation == "ld" else ".unpack::16b") * packed
    halves = [(vector(0, 16), 0)] if shape == "32x32b" else [(vector(0, 8), 0), (vector(8, 8), 16 << 16)]
    body = ""
    for registers, offset in halves:
        place = f"[%r11+{offset}]" + f", {8 << packed}" * (shape == "16x32bx2")
        operands = f"{braces(registers)}, {place}" if operation == "ld" else f"{place}, {braces(registers)}"
        body += f"tcgen05.{operation}.sync.aligned.{shape}.x{SHAPES.get(shape, [16])[0]}{packing}.b32 {operands};"
    return body + f"tcgen05.wait::{operation}.sync.aligned;"


CELLS = np.arange(1, 128 * 16 + 1, dtype=np.uint32).reshape(128, 16) * 0x10003


@pytest.mark.parametrize(("written", "read"), list(itertools.permutations(["32x32b", *SHAPES], 2)))
def test_a_store_in_one_shape_is_read_back_in_another(written, read):
    body = load("x", vector(0, 16)) + move_cells("st", written, False) + move_cells("ld", read, False)
    got = run(with_tensor_memory(body + store("x", vector(0, 16))), block=128, x=in_shape(CELLS, written))["x"]
    np.testing.assert_array_equal(got, in_shape(CELLS, read))


@pytest.mark.parametrize("shape", ["32x32b", *SHAPES])
def test_packing_uses_the_low_halves_of_two_columns(shape):
    body = load("x", vector(0, 16)) + move_cells("st", shape, True) + read_cells("y", 32)
    body += move_cells("ld", shape, True) + store("z", vector(0, 16))
    got = run(with_tensor_memory(body), block=128, x=in_shape(CELLS, shape), y=words(128, 32), z=words(128, 16))
    np.testing.assert_array_equal(got["y"] & 0xFFFF, CELLS.view(np.uint16))
    np.testing.assert_array_equal(got["z"], got["x"])


def issue(instruction, group=1, waits=True):
    multicast = ("", "") if group == 1 else (".multicast::cluster", ", %h0")
    commit = f"tcgen05.commit.cta_group::{group}.mbarrier::arrive::one.shared::cluster{multicast[0]}.b64"
    return f"""{SYNC_CLUSTER} setp.eq.and.u32 %p0, %rank, 0, %first; mov.b16 %h0, 3; @%p0 {instruction};
      @%p0 {commit} [%bar]{multicast[1]};
      {wait() * waits}"""


@pytest.mark.parametrize(("shape", "lanes"), [("128x256b", range(128)), ("32x128b.warpx4", np.arange(128) % 32)])
def test_tcgen05_cp(shape, lanes):
    source = CELLS[:, : 8 if "256" in shape else 4]
    body, operands = stage([(Operand(source, 0), Operand(source, 0))], tcgen05=True)
    body += issue(f"tcgen05.cp.cta_group::1.{shape} [%r10], %d0") + read_cells("y", source.shape[1])
    np.testing.assert_array_equal(
        run(with_tensor_memory(body), block=128, operands=operands, y=0 * source)["y"], source[lanes]
    )


KINDS = {"f16": ("f16", 0), "bf16": ("f16", 1), "tf32": ("tf32", 2), "e5m2": ("f8f6f4", 1), "s8": ("i8", 1)}
KINDS |= {"e2m3": ("f8f6f4", 3), "e3m2": ("f8f6f4", 4), "e2m1": ("f8f6f4", 5)}


def placed(d, group, ws=False):
    """Each block's tensor memory, with zeros in the lanes that D does not use."""
    rows = len(d) // group
    if rows == 64 and group == 1 and not ws:
        return np.pad(d.reshape(4, 16, -1), [(0, 0), (0, 16), (0, 0)]).reshape(128, -1)
    return d.reshape(group, rows, 128 // rows, -1).transpose(0, 2, 1, 3).reshape(128 * group, -1)


def metadata_cells(nibbles):
    """Two columns. With 8 nibbles to a row, the second holds them, and rows 8 apart swap halves."""
    if nibbles.shape[1] == 16:
        return packed(nibbles, 4).view(np.uint32)
    halves = packed(nibbles, 4).view(np.uint16).reshape(-1, 2, 8, 2).transpose(0, 3, 2, 1)
    return np.pad(np.ascontiguousarray(halves).view(np.uint32).reshape(-1, 1), [(0, 0), (1, 0)])


def tcgen05_mma(
    type_="f16", d_type="f32", m=128, group=1, span=128, mn_major=False, a_in_tensor_memory=False, waits=True, form=""
):
    n, k, is_sparse = 64, 32 // np.dtype(DTYPES[type_]).itemsize, form == ".sp"
    a, b, c = matrix(m, k, type_, 0), matrix(n, k << is_sparse, type_, 1), matrix(m, n, d_type, 2)
    whole, nibbles = sparse(a) if is_sparse else (a, np.zeros((128 * group, 16), np.uint8))
    halves = zip(np.split(a, group), np.split(b, group), strict=True)
    body, operands = stage([(Operand(x, span, mn_major), Operand(y, span, mn_major)) for x, y in halves], tcgen05=True)
    kind, code = KINDS[type_]
    descriptor = (
        ["f16", "f32", "s32"].index(d_type) << 4
        | code << 7
        | code << 10
        | 3 * mn_major << 15
        | n // 8 << 17
        | m // 16 << 24
        | is_sparse * (4 | (k < 32))
    )

    def cells(d):
        return placed(d.astype(c.dtype).view(f"u{c.itemsize}").astype(np.uint32), group, form == ".ws")

    columns = cells(c).shape[1]
    body += write_cells("c", columns) + (write_cells("a", 8, column=128) if a_in_tensor_memory else "")
    source = "[%r10+128]" if a_in_tensor_memory else "%d0"
    body += write_cells("e", 2, column=144)
    inputs = f"{source}, %d1, {'[%r10+144], ' * is_sparse}{descriptor}"
    body += issue(f"tcgen05.mma{form}.cta_group::{group}.kind::{kind} [%r10], {inputs}, 1", group, waits)
    body = with_tensor_memory(body + read_cells("c", columns) + wait(), group)
    got = run(
        body,
        block=128,
        grid=group,
        cluster=group,
        flags=[] if waits else RACY,
        operands=operands,
        a=placed(raw(a), group),
        c=cells(c),
        e=metadata_cells(nibbles),
    )["c"]
    return got, cells(c + product(whole, b)), cells(c)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"m": 64, "span": 32},
        {"m": 256, "group": 2, "span": 64},
        {"m": 128, "group": 2, "span": 0},
        {"mn_major": True},
        {"type_": "e5m2", "mn_major": True, "span": 0},
        {"d_type": "f16"},
        {"type_": "bf16", "a_in_tensor_memory": True},
        {"type_": "tf32", "a_in_tensor_memory": True, "m": 64},
        {"type_": "s8", "d_type": "s32", "m": 256, "group": 2, "a_in_tensor_memory": True},
        {"type_": "tf32", "mn_major": True},
        {"type_": "e3m2"},
        {"type_": "e2m3", "mn_major": True},
        {"type_": "e2m1", "mn_major": True},
        {"form": ".sp"},
        {"form": ".sp", "type_": "tf32", "a_in_tensor_memory": True},
        {"form": ".sp", "type_": "s8", "d_type": "s32", "m": 256, "group": 2},
        {"form": ".ws", "m": 32},
        {"form": ".ws", "m": 64},
    ],
    ids=str,
)
def test_tcgen05_mma(options):
    np.testing.assert_array_equal(*tcgen05_mma(**options)[:2])


def test_tcgen05_mma_without_its_wait_leaves_the_old_values():
    got, _, old = tcgen05_mma(waits=False)
    np.testing.assert_array_equal(got, old)


@pytest.mark.parametrize(
    ("kind", "type_", "code", "block", "first_byte", "group"),
    [
        ("mxf8f6f4", "e4m3", 0, 32, 3, 1),
        ("mxf8f6f4", "e2m1", 5, 32, 1, 1),
        ("mxf4", "e2m1", 1, 32, 2, 2),
        ("mxf4nvf4", "e2m1", 1, 16, 0, 1),
    ],
)
def test_block_scaling(kind, type_, code, block, first_byte, group):
    m, n, k = 128 * group, 64, 32 if kind == "mxf8f6f4" else 64
    a, b = matrix(m, k, type_, 0), matrix(n, k, type_, 1)
    scale_type = ml_dtypes.float8_e4m3fn if block == 16 else ml_dtypes.float8_e8m0fnu
    a_scales, b_scales = (np.exp2(matrix(rows, 4, "f32", rows)).astype(scale_type) for rows in [m, n])

    def scaled(values, scales):
        return values.astype(np.float64) * np.repeat(scales[:, first_byte:].astype(np.float64), block, 1)[:, :k]

    def operand(values):
        return Operand(packed(values, 4) if k == 64 else values, 32)

    def spread(scales):
        return np.tile(raw(scales).view(np.uint32).reshape(-1, 32).T, (4, 1))

    body, operands = stage(
        list(zip(map(operand, np.split(a, group)), map(operand, np.split(b, group)), strict=True)), True
    )
    descriptor = (
        first_byte << 4 | code << 7 | code << 10 | n // 8 << 17 | (block == 32) << 23 | group << 27 | first_byte << 29
    )
    body += write_cells("sa", 4, column=128) + write_cells("sb", 2, column=136)
    instruction = f"tcgen05.mma.cta_group::{group}.kind::{kind}.block_scale.block{block}"
    body += issue(f"{instruction} [%r10], %d0, %d1, {descriptor}, [%r10+128], [%r10+136], 0", group) + read_cells(
        "d", n
    )
    scales = {
        "sa": np.vstack(list(map(spread, np.split(a_scales, group)))),
        "sb": np.tile(spread(b_scales), (group, 1)),
    }
    scales = {name: np.ascontiguousarray(array) for name, array in scales.items()}
    got = run(
        with_tensor_memory(body, group),
        block=128,
        grid=group,
        cluster=group,
        operands=operands,
        d=words(m, n),
        **scales,
    )
    np.testing.assert_array_equal(got["d"].view(np.float32), product(scaled(a, a_scales), scaled(b, b_scales)))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("tcgen05.ld.sync.aligned.32x32b.x1.b32 {%v0}, [%r10];", "warp 1 can reach only lanes 32 to 63"),
        ("tcgen05.ld.sync.aligned.32x32b.x1.b32 {%v0}, [%r11+256];", "columns 256 to 256 .* not all allocated"),
        ("tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [%smem], 256;", r"\[hang\]"),
    ],
    ids=["lanes", "columns", "allocation"],
)
def test_faults_of_tensor_memory(body, message):
    with pytest.raises(ToolError, match=f"exited with 2:\n.*{message}"):
        run(with_tensor_memory(body), block=64)
