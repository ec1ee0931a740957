"""mma and wgmma, against NumPy's product of small whole numbers, which is exact in every type.

Layouts are written here as reshapes, and in the simulator as arithmetic on indices.
"""

import itertools

import ml_dtypes
import numpy as np
import pytest
from matrices import DTYPES, Operand, matrix, packed, product, raw, sparse, stage
from small_kernel import RACY, braces, copy_shared, load, run, store, vector, words


def fragments(values, run_length=None, height=16):
    """A row for each thread. Four threads share a row of the matrix, taking turns with a run of elements each."""
    run_length = run_length or max(1, 4 // values.itemsize)
    split = values.reshape(-1, height // 8, 8, values.shape[1] // (4 * run_length), 4, run_length)
    return np.ascontiguousarray(split.transpose(0, 2, 4, 3, 1, 5)).reshape(len(split) * 32, -1)


def metadata_register(nibbles, itemsize, selector):
    """A word for each thread. Those that the selector leaves out hold zeros, which mean nothing."""
    if itemsize == 1:
        used = packed(nibbles, 4).view(np.uint32).reshape(len(nibbles) // 16, 2, 8, -1).transpose(0, 2, 3, 1)
    else:
        used = packed(nibbles, 4).view(np.uint16).reshape(len(nibbles) // 16, 2, 8, -1).transpose(0, 2, 3, 1)
    used = np.ascontiguousarray(used).reshape(len(nibbles) // 2, -1).view(np.uint32)
    return np.roll(np.pad(used, [(0, 0), (0, 4 - used.shape[1])]), selector * used.shape[1], 1).ravel()


def sparse_mma(k, d_type, type_, selector):
    a, b, c = matrix(16, k // 2, type_, 0), matrix(8, k, type_, 1), matrix(16, 8, d_type, 2)
    a[-1] = 0  # as past the edge of a matrix, where the metadata is zero too
    whole, nibbles = sparse(a)
    nibbles[-1] = 0
    inputs = {"a": fragments(a), "b": fragments(b, height=8), "c": fragments(c, 2)}
    inputs["e"] = metadata_register(nibbles, a.itemsize, selector)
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
        {d}, {braces(vector(0, 4))}, {{%v4, %v5}}, {d}, {{%v6}}, {{{byte}, 1}}, %v6, {{{byte}, 1}};"""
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


def wgmma(d_type, a_type, b_type, n, span, mn_major=False, a_in_registers=False, waits=True, descriptor_bits=0):
    k = 32 // np.dtype(DTYPES[a_type]).itemsize
    a, b, c = matrix(64, k, a_type, 0), matrix(n, k, b_type, 1), matrix(64, n, d_type, 2)
    body, operands = stage([(Operand(a, span, mn_major), Operand(b, span, mn_major))])
    d = vector(4, c.nbytes // 512)
    extras = [] if d_type == "s32" else [1, -1] + [int(mn_major)] * (2 - a_in_registers) * (k == 16)
    body += f"""or.b64 %d1, %d1, {descriptor_bits}; {load("a", vector(0, 4))} {load("c", d)} wgmma.fence.sync.aligned;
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


def test_a_base_offset_means_nothing_without_a_swizzle():
    got, expected, _ = wgmma("f32", "f16", "f16", 8, 0, descriptor_bits=4 << 49)
    np.testing.assert_array_equal(got, expected)


def test_wgmma_without_its_wait_leaves_the_old_values():
    got, _, old = wgmma("f32", "f16", "f16", 8, 0, waits=False)
    np.testing.assert_array_equal(got, old)
