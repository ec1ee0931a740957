"""ferry.TensorMap: what a copy through one fetches, against NumPy's indexing."""

import ml_dtypes
import numpy as np
import pytest
from ptx_kernels import kernel

import ferry

BY_VALUE = ".align 64 .b8 map[128]", "cvta.param.u64 %d0, map;"
BY_POINTER = ".u64 map", "ld.param.u64 %d0, [map];"
MATRIX = np.arange(16 * 64, dtype=np.float32).reshape(16, 64)


def fetch(tensor_map, start, size, passing=BY_VALUE, im2col=False):
    """The bytes that a copy from `start`, in the array's axis order, leaves in shared memory."""
    mode, offsets = (".im2col", f", {{{', '.join('0' * (len(start) - 2))}}}") if im2col else ("", "")
    body = f""".shared .align 1024 .b8 tile[{size}]; .shared .align 8 .b64 bar; {passing[1]}
mbarrier.init.shared.b64 [bar], 1; fence.proxy.async; mbarrier.arrive.expect_tx.shared.b64 _, [bar], {size};
cp.async.bulk.tensor.{len(start)}d.shared::cluster.global{mode}.mbarrier::complete_tx::bytes
  [tile], [%d0, {{{", ".join(map(str, start[::-1]))}}}], [bar]{offsets};
wait: mbarrier.try_wait.parity.shared.b64 %p, [bar], 0; @!%p bra wait;
cp.async.bulk.global.shared::cta.bulk_group [%out], [tile], {size};
cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;"""
    out = np.zeros(size, np.uint8)
    kernel([passing[0], "out"], body).launch(1, 1, tensor_map, out)
    return out


def check(tensor_map, start, expected, **options):
    np.testing.assert_array_equal(
        fetch(tensor_map, start, expected.nbytes, **options), expected.copy().ravel().view("u1")
    )


@pytest.mark.parametrize("passing", [BY_VALUE, BY_POINTER], ids=["by value", "by pointer"])
@pytest.mark.parametrize("dtype", [np.int8, np.float16, ml_dtypes.bfloat16, ml_dtypes.float8_e4m3fn, np.float64, "q"])
def test_the_box_is_in_the_arrays_axis_order(dtype, passing):
    data = np.random.default_rng(0).integers(0, 100, (3, 5, 48)).astype(dtype)
    check(ferry.TensorMap(data, box=(2, 3, 16)), (1, 2, 16), data[1:3, 2:5, 16:32], passing=passing)


def test_a_map_in_a_struct():
    tensor_map = ferry.TensorMap(MATRIX, (2, 4))
    inside = ".align 64 .b8 map[192]", "cvta.param.u64 %d0, map; add.u64 %d0, %d0, 64;"
    check((np.int32(0), tensor_map), (0, 0), MATRIX[:2, :4], passing=inside)
    pointed_to = ".align 8 .b8 map[16]", "ld.param.u64 %d0, [map+8];"
    check((np.int32(0), tensor_map.by_pointer()), (0, 0), MATRIX[:2, :4], passing=pointed_to)


def test_a_view_keeps_its_strides_and_its_bounds():
    view = MATRIX[1::2, 8:14]
    check(ferry.TensorMap(view, (2, 8)), (3, 0), np.pad(view[3:5], [(0, 0), (0, 2)]))
    assert np.isnan(fetch(ferry.TensorMap(view, (1, 8), fill="nan"), (0, 0), 32).view(np.float32)[6:]).all()
    check(ferry.TensorMap(MATRIX[None, 0, :5], (1, 4)), (0, 0), MATRIX[0, :4])
    check(ferry.TensorMap(MATRIX[0], 4), (8,), MATRIX[0, 8:12])


def test_a_layout_of_ones_own():
    raw = ferry.Buffer.at(MATRIX.ctypes.data, MATRIX.nbytes)
    tensor_map = ferry.TensorMap(raw, (2, 4), dtype="f32", shape=(8, 32), strides=(512, 4), offset=16)
    check(tensor_map, (1, 0), MATRIX[2:5:2, 4:8])
    check(ferry.TensorMap(MATRIX, (2, 4), shape=(32, 32)), (1, 0), MATRIX.reshape(32, 32)[1:3, :4])
    check(ferry.TensorMap(MATRIX, (6, 4), element_strides=(2, 1)), (1, 0), MATRIX[1:7:2, :4])


def test_swizzle():
    chunks = MATRIX[:8, :32].reshape(8, 8, 4)
    row, column = np.indices((8, 8))
    check(ferry.TensorMap(MATRIX, box=(8, 32), swizzle=128), (0, 0), chunks[row, column ^ row])


def test_im2col_corners_are_in_the_arrays_axis_order():
    images = np.arange(2 * 3 * 5 * 4, dtype=np.float32).reshape(2, 3, 5, 4)
    tensor_map = ferry.TensorMap.im2col(images, channels=4, pixels=16, lower=(-1, 0), upper=(0, -2))
    expected = np.pad(images, [(0, 0), (1, 0), (0, 0), (0, 0)])[:, :, :3].reshape(-1, 4)[:16]
    check(tensor_map, (0, -1, 0, 0), expected, im2col=True)


@pytest.mark.parametrize(
    ("array", "options", "message"),
    [
        (MATRIX, {"box": 4}, "needs 2 values for 'box', not 1"),
        (MATRIX, {"box": (-1, 4)}, "'box' is out of range"),
        (MATRIX, {"box": (300, 4)}, "256"),
        (MATRIX, {"box": (2, 64), "swizzle": 128}, "swizzle"),
        (MATRIX, {"swizzle": 48}, "swizzle must be"),
        (MATRIX, {"fill": "one"}, "fill must be"),
        (MATRIX, {"dtype": "bf16"}, "give a shape"),
        (MATRIX.T, {}, "last axis must be dense"),
        (MATRIX[::-1], {}, "negative stride"),
        (MATRIX[:, 1:], {}, "multiple of 16"),
        (MATRIX[:, :5].copy(), {}, "multiple of 16"),
        (MATRIX[::2], {"shape": (4, 64)}, "needs strides"),
        (MATRIX[:0], {}, "empty"),
        (MATRIX.view(np.complex64), {}, "complex64"),
        (MATRIX.astype(">f4"), {}, "big-endian"),
        (np.zeros((1,) * 6), {}, "1 to 5 axes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_map_is_refused_where_it_is_made(array, options, message):
    with pytest.raises(ValueError, match=message):
        ferry.TensorMap(array, **{"box": (2, 4)} | options)
