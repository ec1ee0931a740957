"""Copies through tensor maps, against NumPy's indexing."""

import itertools

import numpy as np
import pytest
from small_kernel import FINISH_STORES, INIT, Map, braces, copy_shared, run, swizzled, wait

from harness.tools import ToolError


def load(rank, coordinates, size, mode="tile", offsets="", at=0, parity=0):
    instruction = f"cp.async.bulk.tensor.{rank}d.shared::cluster.global.{mode}.mbarrier::complete_tx::bytes"
    return f"""@%first mbarrier.arrive.expect_tx.shared.b64 _, [%bar], {size};
      @%first {instruction} [%smem+{at}], [%x, {braces(map(str, coordinates))}], [%bar]{offsets}; {wait(parity)}"""


def store(rank, coordinates, mode="tile", operation=""):
    instruction = f"cp{'.reduce' * bool(operation)}.async.bulk.tensor.{rank}d.global.shared::cta{operation}.{mode}"
    return f"@%first {instruction}.bulk_group [%x, {braces(map(str, coordinates))}], [%smem];" + FINISH_STORES


def loaded(body, size, tensor_map, *flags):
    return run(
        INIT + body + copy_shared("y", size, inward=False), flags=flags, x=tensor_map, y=np.zeros(size, np.uint8)
    )["y"]


def as_tile(rows, span, atom=16):
    """Rows narrower than the swizzle are padded to it."""
    data = np.ascontiguousarray(rows).view(np.uint8).reshape(-1, rows.shape[-1] * rows.itemsize)
    return swizzled(np.pad(data, [(0, 0), (0, max(0, span - data.shape[1]))]), span, atom)


@pytest.mark.parametrize("seed", range(30))
def test_random_boxes(seed):
    """Everything is in NumPy's order here, and reversed for the map."""
    random = np.random.default_rng(seed)
    rank, dtype = seed % 5 + 1, np.dtype(random.choice(["u1", "u2", "u4", "u8"]))
    name, span, atom = [
        ("none", 0, 16),
        ("32", 32, 16),
        ("64", 64, 16),
        ("128", 128, 16),
        ("128_atom32", 128, 32),
        ("128_atom64", 128, 64),
    ][seed // 5]
    unit = 16 // dtype.itemsize
    shape = [*random.integers(2, 9, rank - 1), unit * random.integers(1, 9)]
    dims = [*shape[:-1], shape[-1] - random.integers(unit)]  # rows are padded
    box = [*random.integers(1, 6 if rank > 2 else 20, rank - 1), unit * random.integers(1, (span or 128) // 16 + 1)]
    steps = [*random.integers(1, 3, rank - 1), 1]
    array = random.integers(1, 255, shape).astype(dtype)
    keys = {
        "dims": dims[::-1],
        "strides_bytes": array.strides[-2::-1],
        "box": box[::-1],
        "element_strides": steps[::-1],
    }
    tensor_map = Map(array, swizzle=name, **{key: list(map(int, value)) for key, value in keys.items()})

    def selection(start):
        """Within a copy of the tensor with a wide margin all round."""
        return tuple(
            slice(m + first, m + first + size, step)
            for m, first, size, step in zip(margin, start, box, steps, strict=True)
        )

    margin = [*[3] * (rank - 1), unit]
    padded = np.pad(array[..., : dims[-1]], list(zip(margin, np.add(box, margin), strict=True)))
    start = [*random.integers(-1, 2, rank - 1), unit * random.integers(-1, 2)]
    rows = padded[selection(start)]
    tile = as_tile(rows, span, atom)
    np.testing.assert_array_equal(loaded(load(rank, start[::-1], rows.nbytes), tile.size, tensor_map), tile)

    start = np.maximum(start, 0)
    padded[selection(start)] = fresh = random.integers(1, 255, rows.shape).astype(dtype)
    expected = array.copy()
    expected[..., : dims[-1]] = padded[tuple(slice(m, m + size) for m, size in zip(margin, dims, strict=True))]
    body = copy_shared("y", tile.size, inward=True) + store(rank, start[::-1])
    np.testing.assert_array_equal(run(body, x=tensor_map, y=as_tile(fresh, span, atom))["x"], expected)


MATRIX = np.arange(16 * 32, dtype=np.float32).reshape(16, 32)


def test_the_swizzle_acts_on_the_address():
    got = loaded(load(2, [0, 0], 512, at=384), 1024, Map(MATRIX, box=[32, 4], swizzle=128), "--suppress=uninitialized")
    np.testing.assert_array_equal(swizzled(got, 128)[384:896].view(np.float32), MATRIX[:4].ravel())


def test_fill_with_nan():
    got = loaded(load(2, [28, 15], 64), 64, Map(MATRIX, box=[8, 2], fill="nan")).view(np.float32)
    np.testing.assert_array_equal(got, [*MATRIX[15, 28:], *[np.nan] * 12])


def test_tf32_rounds_as_it_loads():
    values = np.float32([1 + 2**-11, 1 + 3 * 2**-11, 1 + 2**-11 + 2**-20, np.inf])
    got = loaded(load(1, [0], 16), 16, Map(values, "tf32", box=[4])).view(np.float32)
    assert got.tolist() == [1, 1 + 2**-9, 1 + 2**-10, np.inf]


def test_gather_and_scatter():
    tensor_map = Map(MATRIX, box=[16, 1], swizzle=64)
    tile = as_tile(np.vstack([MATRIX, np.zeros(32, np.float32)])[[9, 2, 16, 2], 8:24], 64)
    np.testing.assert_array_equal(loaded(load(2, [8, 9, 2, 99, 2], 256, "tile::gather4"), 256, tensor_map), tile)

    rows, expected = -MATRIX[:4, :16], MATRIX.copy()
    expected[[5, 0, 11], 24:] = rows[[0, 1, 3], :8]
    body = copy_shared("y", 256, inward=True) + store(2, [24, 5, 0, 16, 11], "tile::scatter4")
    np.testing.assert_array_equal(run(body, x=tensor_map, y=as_tile(rows, 64))["x"], expected)


def test_reductions_from_every_block_add_up():
    body = copy_shared("y", 128, inward=True) + store(2, [28, 13], operation=".add")
    tiles, expected = np.arange(5 * 32, dtype=np.float32).reshape(5, 4, 8), MATRIX.copy()
    expected[13:, 28:] += tiles.sum(0)[:3, :4]
    np.testing.assert_array_equal(run(body, grid=5, x=Map(MATRIX, box=[8, 4]), y=tiles)["x"], expected)


def convolve(images, filters, padding, strides, dilations):
    """Channels last; the filters are [*taps, channels, features]."""
    axes = tuple(range(1, images.ndim - 1))
    reach = [(taps - 1) * dilation + 1 for taps, dilation in zip(filters.shape, dilations, strict=False)]
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(images, [(0, 0), *padding, (0, 0)]), reach, axes)
    windows = windows[
        (..., *(slice(None, None, s) for s in strides), slice(None), *(slice(None, None, d) for d in dilations))
    ]
    return np.tensordot(windows, np.moveaxis(filters, -2, 0), len(axes) + 1)


@pytest.mark.parametrize(
    ("size", "taps", "padding", "strides", "dilations"),
    [
        ([11], [3], [(2, 1)], [2], [2]),
        ([5, 7], [3, 3], [(1, 1), (1, 1)], [1, 1], [1, 1]),
        ([8, 6], [2, 3], [(0, 2), (2, 0)], [3, 2], [2, 1]),
        ([3, 4, 5], [2, 1, 3], [(1, 0), (0, 0), (1, 2)], [1, 2, 2], [1, 1, 2]),
    ],
    ids=["1d", "2d", "2d strided", "3d"],
)
def test_convolution(size, taps, padding, strides, dilations):
    """Each block gathers 16 output pixels for one tap after another, and each thread sums up one of them."""
    random = np.random.default_rng(0)
    channels, pixels, rank = 8, 16, len(size) + 2
    images = random.integers(-4, 5, (3, *size, channels)).astype(np.float32)
    filters = random.integers(-4, 5, (*taps, channels, 1)).astype(np.float32)
    expected = convolve(images, filters, padding, strides, dilations)

    lower = [-low for low, _ in padding]
    upper = [high - (tap - 1) * dilation for (_, high), tap, dilation in zip(padding, taps, dilations, strict=True)]
    corners = {"lower": lower[::-1], "upper": upper[::-1]}
    tensor_map = Map(
        images, element_strides=[1, *strides[::-1], 1], im2col={"channels": channels, "pixels": pixels, **corners}
    )

    body = INIT + f"mov.u32 %r1, %ctaid.x; mul.lo.u32 %r1, %r1, {pixels}; mov.f32 %v0, 0.0;"
    for axis in reversed(range(len(size))):
        count, at = expected.shape[1 + axis], f"%v{len(size) - axis}"
        body += f"rem.u32 {at}, %r1, {count}; div.u32 %r1, %r1, {count};"
        body += f"mad.lo.s32 {at}, {at}, {strides[axis]}, {lower[axis]};"
    for index, tap in enumerate(itertools.product(*map(range, taps))):
        body += "".join(f"mov.b16 %h{axis}, {offset};" for axis, offset in enumerate(np.multiply(tap, dilations)[::-1]))
        coordinates = [0, *(f"%v{axis + 1}" for axis in range(len(size))), "%r1"]
        offsets = ", " + braces(f"%h{axis}" for axis in range(len(size)))
        body += load(rank, coordinates, pixels * channels * 4, "im2col", offsets, parity=index % 2)
        body += f"mad.lo.u32 %r2, %t, {channels * 4}, %smem;"
        for channel, weight in enumerate(filters[tap].ravel()):
            body += f"ld.shared.f32 %r3, [%r2+{channel * 4}]; fma.rn.f32 %v0, %r3, {weight}, %v0;"
        body += "bar.sync 0;"
    body += "mad.wide.u32 %at, %id, 4, %y; st.global.f32 [%at], %v0;"

    blocks = -(-expected.size // pixels)
    got = run(body, block=pixels, grid=blocks, x=tensor_map, y=np.zeros(blocks * pixels, np.float32))["y"]
    np.testing.assert_array_equal(got[: expected.size], expected.ravel())


def test_an_im2col_load_past_the_last_image_is_all_fill():
    tensor_map = Map(
        np.ones((2, 4, 4), np.float32), fill="nan", im2col={"channels": 4, "pixels": 6, "lower": [0], "upper": [0]}
    )
    got = loaded("mov.b16 %h0, 0;" + load(3, [0, 1, 2], 96, "im2col", ", {%h0}"), 96, tensor_map)
    assert np.isnan(got.view(np.float32)).all()


def test_an_im2col_store_walks_on_into_the_next_image():
    images, rows = np.zeros((2, 4, 4, 4), np.float32), np.arange(1, 25, dtype=np.float32).reshape(6, 4)
    tensor_map = Map(images, im2col={"channels": 4, "pixels": 6, "lower": [1, 1], "upper": [-1, -1]})
    inner = np.zeros((8, 4), np.float32)
    inner[1:7] = rows
    body = copy_shared("y", rows.nbytes, inward=True) + store(4, [0, 2, 1, 0], "im2col_no_offs")
    expected = np.pad(inner.reshape(2, 2, 2, 4), [(0, 0), (1, 1), (1, 1), (0, 0)])
    np.testing.assert_array_equal(run(body, x=tensor_map, y=rows)["x"], expected)


def test_a_map_built_on_the_device():
    fields = ["rank 1", "elemtype 7", "box_dim 0, 8", "box_dim 1, 3", "global_dim 0, 30", "global_dim 1, 16"]
    fields += ["element_stride 1, 2", "swizzle_mode 1"]
    replace = "@%first tensormap.replace.tile.{}.shared::cta.b1024.b{} [%smem+1024], {};\n"
    body = "".join(replace.format(field.split()[0], 32, field.split(" ", 1)[1]) for field in fields)
    body += replace.format("global_address", 64, "%data") + replace.format("global_stride", 64, "0, 128")
    body += """bar.sync 0;
      tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned [%x], [%smem+1024], 128;
      fence.proxy.tensormap::generic.acquire.gpu [%x], 128;"""
    body = INIT + body + load(2, [24, 5], 64) + copy_shared("y", 64, inward=False)
    got = run(body, x=np.zeros(128, np.uint8), data=MATRIX, y=np.zeros((2, 8), np.float32))["y"]
    np.testing.assert_array_equal(got, np.pad(MATRIX[[5, 7], 24:30], [(0, 0), (0, 2)]))


def as_narrow(code, **fields):
    """Changes the map of bytes that %x points to into one of 4-bit or 6-bit elements."""
    changes = [("elemtype", code), *((field, f"0, {value}") for field, value in fields.items())]
    body = "".join(f"@%first tensormap.replace.tile.{field}.global.b1024.b32 [%x], {to};" for field, to in changes)
    return body + "fence.proxy.tensormap::generic.release.gpu; fence.proxy.tensormap::generic.acquire.gpu [%x], 128;"


BYTES = np.random.default_rng(0).integers(256, size=(8, 192), dtype=np.uint8)


def test_packed_4_bit_elements():
    body = as_narrow(13, global_dim=300, box_dim=64) + load(2, [256, 1], 128)
    got = loaded(body, 128, Map(BYTES, box=[32, 4], swizzle=32))
    np.testing.assert_array_equal(got, as_tile(np.pad(BYTES[1:5, 128:150], [(0, 0), (0, 10)]), 32))


@pytest.mark.parametrize(("code", "bits"), [(14, 4), (15, 6)])
def test_padded_elements_leave_gaps_that_are_not_counted(code, bits):
    body = as_narrow(code, global_dim=256) + load(2, [128, 6], 4 * 16 * bits)
    got = swizzled(loaded(body, 512, Map(BYTES, box=[128, 4], swizzle=128)), 128).reshape(4, 8, 16)
    expected = np.pad(BYTES[6:, 16 * bits : 32 * bits], [(0, 2), (0, 0)])
    np.testing.assert_array_equal(got[..., : 2 * bits].reshape(4, -1), expected)


def test_a_store_of_6_bit_elements_packs_them():
    tile, expected = BYTES[:2, :128].copy(), BYTES.copy()
    bits = np.unpackbits(tile[..., None], axis=-1, count=6, bitorder="little")
    expected[7, 96:] = np.packbits(bits[0].ravel(), bitorder="little")
    body = as_narrow(15, global_dim=256) + copy_shared("y", 256, inward=True) + store(2, [128, 7])
    np.testing.assert_array_equal(run(body, x=Map(BYTES, box=[128, 2]), y=tile)["x"], expected)


@pytest.mark.parametrize(
    ("body", "keys", "message"),
    [
        (load(3, [0, 0, 0], 64), {}, "has 3 dimensions, but its tensor map has 2"),
        (load(2, [1, 0], 64), {}, "starts at element 1 of a row"),
        (load(2, [0, 0], 64, at=64), {}, "not aligned to 128 bytes"),
        (store(2, [0, -1]), {}, "cannot start at a negative coordinate"),
        (load(2, [0, 16], 64), {"dims": [32, 20]}, "32 bytes at offset 2048 of .* is out of bounds"),
    ],
    ids=["rank", "start", "tile", "negative", "beyond the array"],
)
def test_faults(body, keys, message):
    with pytest.raises(ToolError, match=f"exited with 2:\n.*{message}"):
        run(INIT + body, x=Map(MATRIX, box=[8, 2], **keys))
