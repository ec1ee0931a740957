"""tcgen05, against NumPy. Layouts are written here as reshapes, and in the simulator as arithmetic on indices."""

import itertools

import ml_dtypes
import numpy as np
import pytest
from matrices import DTYPES, OPERAND_BYTES, Operand, matrix, packed, product, raw, sparse, stage
from small_kernel import INIT, RACY, SYNC_CLUSTER, braces, copy_shared, load, run, store, vector, wait, words

from harness.tools import ToolError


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


@pytest.mark.parametrize(
    ("modifiers", "dtype", "reduce"),
    [
        ("max.f32", np.float32, np.fmax.reduce),
        ("min.NaN.f32", np.float32, np.minimum.reduce),
        ("min.abs.f32", np.float32, lambda cells: np.fmin.reduce(abs(cells))),
        ("min.s32", np.int32, np.minimum.reduce),
        ("max.u32", np.uint32, np.maximum.reduce),
    ],
)
def test_a_load_reduces_each_lane(modifiers, dtype, reduce):
    cells = np.random.default_rng(0).normal(size=(128, 8)).astype(np.float32)
    cells[3, 0] = cells[5, 6] = np.nan
    body = (
        write_cells("x", 8)
        + f"tcgen05.ld.red.sync.aligned.32x32b.x8.{modifiers} {braces(vector(8, 8))}, {{%v16}}, [%r11];"
    )
    body += "tcgen05.wait::ld.sync.aligned;" + store("y", vector(8, 9))
    got = run(with_tensor_memory(body), block=128, target="sm_103a", x=cells, y=words(128, 9))["y"].view(dtype)
    np.testing.assert_array_equal(got, np.column_stack([cells.view(dtype), reduce(cells.view(dtype).T)]))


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
        a=placed(raw(a) << 2 * (type_ == "e2m1"), group),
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
        {"type_": "e3m2", "a_in_tensor_memory": True},
        {"type_": "e2m1", "a_in_tensor_memory": True},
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


def test_a_depth_of_96_goes_on_in_another_buffer_and_other_columns():
    """A starts 16 bytes before the end of its lines, and its scales 2 bytes before the end of their cells."""
    a, b = matrix(128, 96, "e2m1", 0), matrix(32, 96, "e2m1", 1)
    a_scales, b_scales = (np.exp2(matrix(rows, 8, "f32", rows)) for rows in [128, 32])
    start, rest = np.pad(packed(a[:, :32], 4), [(0, 0), (112, 0)]), packed(a[:, 32:], 4)
    operands = np.array([Operand(data, 128).data for data in [start, packed(b, 4), rest]])
    body = copy_shared("operands", operands.size, inward=True) + Operand(start, 128).describe("%d0", 112, True)
    body += f"""add.u32 %r1, %smem, {2 * OPERAND_BYTES}; shr.u32 %r1, %r1, 4; cvt.u64.u32 %d1, %r1;
      bfi.b64 %d0, %d1, %d0, 16, 14; or.b64 %d0, %d0, {1 << 52}; {Operand(rest, 128).describe("%d1", 16384, True)}"""

    def spread(scales):
        cells = raw(scales.astype(ml_dtypes.float8_e8m0fnu)).view(np.uint32)
        return np.ascontiguousarray(np.tile(np.resize(cells, (4, 32, 2)).transpose(1, 2, 0).reshape(32, 8), (4, 1)))

    descriptor = 1 << 7 | 1 << 10 | 32 // 8 << 17 | 1 << 23 | 1 << 27 | 2 << 29 | 1 << 31
    body += write_cells("sa", 8, column=128) + write_cells("sb", 8, column=136)
    instruction = "tcgen05.mma.cta_group::1.kind::mxf4.block_scale.block32"
    body += issue(f"{instruction} [%r10], %d0, %d1, {descriptor}, [%r10+128], [%r10+136], 0") + read_cells("d", 32)
    arrays = {"operands": operands, "sa": spread(a_scales), "sb": spread(b_scales), "d": words(128, 32)}
    got = run(with_tensor_memory(body), block=128, target="sm_103a", **arrays)["d"]
    expected = product(a * np.repeat(a_scales[:, 2:5], 32, 1), b * np.repeat(b_scales[:, :3], 32, 1))
    np.testing.assert_array_equal(got.view(np.float32), expected)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("tcgen05.ld.sync.aligned.32x32b.x1.b32 {%v0}, [%r10+0x200000];", "warp 0 can reach only lanes 0 to 31"),
        ("tcgen05.ld.sync.aligned.32x32b.x1.b32 {%v0}, [%r11+256];", "columns 256 to 256 .* not all allocated"),
        ("tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [%smem], 256;", r"\[hang\]"),
    ],
    ids=["lanes", "columns", "allocation"],
)
def test_faults_of_tensor_memory(body, message):
    with pytest.raises(ToolError, match=f"exited with 2:\n.*{message}"):
        run(with_tensor_memory(body), block=64)
