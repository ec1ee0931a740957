"""What a kernel receives for each kind of argument, with NumPy as the oracle."""

import array
import ctypes
import gc
import mmap

import ml_dtypes
import numpy as np
import pytest
from ptx_kernels import COPY_BODY, copy, echo, kernel, ptx

import ferry


class Tensor:
    """Offers DLPack alone."""

    def __init__(self, data):
        self.data = data

    def __dlpack__(self, **options):
        return self.data.__dlpack__(**options)


class OldTensor(Tensor):
    def __dlpack__(self):
        return self.data.__dlpack__()


class PatchedTensor(Tensor):
    """NumPy exports neither narrow floats nor a GPU's memory, so this edits a byte of the DLTensor."""

    DEVICE, TYPE_CODE = 8, 20

    def __init__(self, data, offset, value):
        self.data, self.offset, self.value = data, offset, value

    def __dlpack__(self, **_):
        capsule = self.data.__dlpack__()
        get = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
        address = get(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor")
        ctypes.c_uint8.from_address(address + self.offset).value = self.value
        return capsule


class Pair(ctypes.Structure):
    _fields_ = (("a", ctypes.c_int16), ("b", ctypes.c_float))


PAIR = np.array([(-2, 1.5)], np.dtype([("a", "i2"), ("b", "f4")], align=True))
PAIR_BYTES = b"\xfe\xff\0\0" + np.float32(1.5).tobytes()
PAIR.view(np.uint8)[2:4] = 0


def received(declaration, size, value):
    out = np.zeros(size, np.uint8)
    echo(declaration, size).launch(1, 1, value, out)
    return out.tobytes()


@pytest.mark.parametrize(
    ("declaration", "value", "expected"),
    [
        (".u8 v", True, np.uint8(1)),
        (".u8 v", np.True_, np.uint8(1)),
        (".u16 v", -(2**15), np.int16(-(2**15))),
        (".u32 v", 2**32 - 1, np.uint32(2**32 - 1)),
        (".s32 v", -7, np.int32(-7)),
        (".u32 v", np.int64(-7), np.int32(-7)),
        (".u64 v", np.int8(-7), np.int64(-7)),
        (".u64 v", 2**64 - 1, np.uint64(2**64 - 1)),
        (".u64 v", None, np.uint64(0)),
        (".u32 v", ctypes.c_long(5), np.uint32(5)),
        (".u32 v", b"\1\0\0\0", np.uint32(1)),
        (".f32 v", 0.1, np.float32(0.1)),
        (".f32 v", 3, np.float32(3)),
        (".f32 v", float("-inf"), np.float32("-inf")),
        (".f32 v", ml_dtypes.bfloat16(1.5), np.float32(1.5)),
        (".f64 v", np.float32(0.1), np.float64(np.float32(0.1))),
        (".f64 v", ctypes.c_double(0.1), np.float64(0.1)),
        (".b32 v", 1.5, np.float32(1.5)),
        (".b32 v", 3, np.int32(3)),
        (".b16 v", np.float16(1.5), np.float16(1.5)),
        (".align 2 .b8 v[2]", ml_dtypes.bfloat16(1.5), ml_dtypes.bfloat16(1.5)),
        (".u8 v", ml_dtypes.float8_e4m3fn(1.5), np.uint8(0x3C)),
        (".align 8 .b8 v[8]", np.complex64(1 + 2j), np.float32([1, 2])),
        (".align 16 .b8 v[16]", np.float32([1, 2, 3, 4]), np.float32([1, 2, 3, 4])),
        (".align 4 .b8 v[8]", (ctypes.c_int * 2)(1, 2), np.int32([1, 2])),
    ],
)
def test_a_value_arrives_as_the_parameters_type(declaration, value, expected):
    assert received(declaration, expected.nbytes, value) == expected.tobytes()


@pytest.mark.parametrize(
    "value",
    [
        PAIR,
        PAIR[0],
        PAIR_BYTES,
        Pair(-2, 1.5),
        (np.int16(-2), ctypes.c_float(1.5)),
        {4: np.float32(1.5), 0: b"\xfe\xff"},
    ],
    ids=lambda value: type(value).__name__,
)
def test_structs(value):
    assert received(".align 4 .b8 v[8]", 8, value) == PAIR_BYTES


def test_a_struct_can_hold_pointers_and_structs():
    body = "ld.param.u64 %d0, [v+8]; ld.param.u32 %r0, [v+16]; st.global.u32 [%d0+4], %r0;"
    out = np.zeros(2, np.uint32)
    kernel([".align 8 .b8 v[24]"], body).launch(1, 1, (np.int8(0), (out, np.uint32(9))))
    assert out.tolist() == [0, 9]


@pytest.mark.parametrize(
    ("declaration", "value", "error", "message"),
    [
        (".u32 v", 2**32, OverflowError, "4294967296 does not fit"),
        (".u32 v", -(2**31) - 1, OverflowError, "does not fit"),
        (".s32 v", 2**31, OverflowError, "does not fit"),
        (".u8 v", np.int32(256), OverflowError, "does not fit"),
        (".f32 v", 1e39, OverflowError, "does not fit"),
        (".f32 v", 2**24 + 1, OverflowError, "not exact"),
        (".f64 v", 10**400, OverflowError, "too large"),
        (".u32 v", 2.0, TypeError, "it is a float, but the parameter is .u32"),
        (".u32 v", np.float32(2), TypeError, "it is a float"),
        (".u16 v", np.float16(2), TypeError, "it is a float"),
        (".u32 v", np.float16(2), TypeError, "it is a float"),
        (".f64 v", np.complex64(2), TypeError, "complex"),
        (".align 2 .b8 v[2]", 2.0, TypeError, "numpy.float16"),
        (".align 8 .b8 v[8]", 2, TypeError, "it is an int"),
        (".u32 v", b"12345", TypeError, "it is 5 bytes"),
        (".u32 v", None, TypeError, "null pointer"),
        (".u32 v", np.zeros(1, np.uint32), TypeError, "it is an array"),
        (".f64 v", np.zeros(1), TypeError, "it is an array"),
        (".u64 v", "text", TypeError, "str is not"),
        (".u64 v", [1, 2], TypeError, "list is not"),
        (".u64 v", np.array([None]), TypeError, "Python objects"),
        (".u64 v", np.zeros(4, ">u4"), ValueError, "big-endian"),
        (".u64 v", memoryview(np.zeros(4, ">u4")), ValueError, "big-endian"),
        (".u64 v", np.zeros(4, [("a", ">u4")]), ValueError, "big-endian"),
        (".u64 v", np.zeros(4)[::2], ValueError, "not C-contiguous"),
        (".u64 v", np.zeros((2, 2)).T, ValueError, "not C-contiguous"),
        (".u64 v", Tensor(np.zeros(4)[::-1]), ValueError, "not C-contiguous"),
        (".u64 v", PatchedTensor(np.zeros(4), PatchedTensor.DEVICE, 2), ValueError, "not in the CPU's memory"),
        (".u64 v", np.broadcast_to(0, 4), ValueError, "not C-contiguous"),
        (".align 64 .b8 v[128]", np.zeros(64, np.float32), TypeError, "ferry.TensorMap"),
        (".align 4 .b8 v[8]", (1, 2), TypeError, "needs a size"),
        (".align 4 .b8 v[8]", (np.int32(1),), TypeError, "a struct of 4 bytes"),
        (".align 4 .b8 v[8]", {6: np.int32(1)}, ValueError, "offset 6"),
        (".align 4 .b8 v[8]", {0: np.int32(1), 2: np.int32(1)}, ValueError, "offset 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else type(value).__name__,
)
def test_a_value_that_does_not_fit_is_refused(declaration, value, error, message):
    with pytest.raises(error, match=f"argument 2 of 'k': .*{message}"):
        kernel(["x", declaration], "").launch(1, 1, None, value)


def test_the_count_of_arguments():
    with pytest.raises(TypeError, match=r"'k' takes 2 arguments \(.u64, .u64\) after the grid and the block, not 1"):
        copy().launch(1, 1, None)


@pytest.mark.parametrize("dtype", [np.float32, np.bool_, ml_dtypes.bfloat16, ml_dtypes.float8_e5m2, "u1,u1", "M8[s]"])
def test_arrays_of_any_type_are_used_in_place(dtype):
    x = np.arange(64, dtype=np.uint8).view(dtype)
    y = np.zeros_like(x)
    copy().launch(1, 16, x, y)
    assert y.tobytes() == bytes(range(64))


@pytest.mark.parametrize("wrap", [Tensor, OldTensor, memoryview, ferry.Buffer, np.ctypeslib.as_ctypes])
def test_tensors_and_buffers_are_used_in_place(wrap):
    x, y = np.arange(12, dtype=np.uint32).reshape(3, 4), np.zeros((3, 4), np.uint32)
    copy().launch(1, 4, wrap(x[2]), wrap(y[1:2]))
    assert y.tolist() == [[0] * 4, [8, 9, 10, 11], [0] * 4]


@pytest.mark.parametrize(("bits", "code", "name"), [(np.uint16, 4, "bfloat16"), (np.uint8, 10, "float8")])
def test_tensors_of_narrow_floats(bits, code, name):
    x, y = np.arange(32, dtype=bits), np.zeros(32, bits)
    source, target = (PatchedTensor(data, PatchedTensor.TYPE_CODE, code) for data in [x, y])
    copy().launch(1, x.nbytes // 4, source, target)
    np.testing.assert_array_equal(y, x)
    assert f"{name}[32]" in repr(ferry.TensorMap(source, 16))


def test_the_standard_librarys_buffers():
    y = bytearray(8)
    copy().launch(1, 2, array.array("I", [1, 2]), y)
    assert y == np.uint32([1, 2]).tobytes()


@pytest.mark.parametrize("host_addresses", [False, True])
def test_a_view_ends_where_it_ends(host_addresses):
    whole = np.zeros(16, np.uint32)
    with pytest.raises(ferry.KernelFault, match="'argument 2' is out of bounds: it has 16 bytes"):
        copy().launch(1, 5, np.ones(5, np.uint32), whole[:4], host_addresses=host_addresses)
    assert not whole[4:].any()


@pytest.mark.parametrize("step", [3, -3])
def test_a_buffer_has_any_strides(step):
    body = "ld.param.u32 %r1, [step]; mad.wide.s32 %d0, %t, %r1, %x; st.global.u32 [%d0], %t;"
    got, expected = np.zeros(20, np.uint32), np.zeros(20, np.uint32)
    expected[2:][::step] = np.arange(6)
    view = got[2:][::step]
    kernel(["x", ".u32 step"], body).launch(1, 6, ferry.Buffer(view), view.strides[0])
    np.testing.assert_array_equal(got, expected)


def test_arguments_that_overlap_are_the_same_memory():
    data = np.arange(128, dtype=np.uint32)
    copy().launch(1, 64, data, data)
    copy().launch(1, 8, data[:100], data[20:])
    assert data[20:29].tolist() == [*range(8), 28]
    with pytest.raises(ferry.KernelFault, match="'source, target'") as caught:
        copy().launch(1, 64, ferry.Buffer(data, "source"), ferry.Buffer(data[32:], "target"))
    assert caught.value.findings[0].kind == "race"


def test_read_only_memory_is_read_and_never_written(tmp_path):
    (tmp_path / "file").write_bytes(np.arange(4, dtype=np.uint32).tobytes())
    with (tmp_path / "file").open("rb") as file:
        mapped = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), np.uint32)
    for protected in [mapped, Tensor(mapped), ferry.Buffer(mapped.copy(), read_only=True)]:
        other = np.zeros(4, np.uint32)
        copy().launch(1, 4, protected, other)
        assert other.tolist() == [0, 1, 2, 3]
        for check in [True, False]:
            with pytest.raises(ferry.KernelFault, match="read-only"):
                copy().launch(1, 4, other, protected, check=check)


@pytest.mark.parametrize("host_addresses", [False, True])
def test_an_empty_array_can_be_passed_but_not_used(host_addresses):
    empty = np.zeros((0, 3), np.uint32)
    kernel(["x", "y"], "").launch(1, 1, empty, empty, host_addresses=host_addresses)
    with pytest.raises(ferry.KernelFault, match="out of bounds"):
        copy().launch(1, 1, empty, np.zeros(1, np.uint32), host_addresses=host_addresses)


def test_a_misaligned_array_is_misaligned_on_the_device():
    with pytest.raises(ferry.KernelFault, match="misaligned"):
        copy().launch(1, 1, np.zeros(9, np.uint8)[1:], np.zeros(1, np.uint32))


def test_a_table_of_host_pointers():
    body = "mad.wide.u32 %d0, %t, 8, %table; ld.global.u64 %d1, [%d0]; st.global.u32 [%d1+4], %t;"
    scatter = kernel(["table"], body)
    rows = [np.zeros(2, np.uint32) for _ in range(3)]
    table = np.uint64([row.ctypes.data for row in rows])
    scatter.launch(1, 3, table, buffers=rows)
    assert np.stack(rows).tolist() == [[0, 0], [0, 1], [0, 2]]
    # Nothing stays mapped after a launch.
    with pytest.raises(ferry.KernelFault, match="out-of-bounds"):
        scatter.launch(1, 3, table, buffers=rows[:2])


def test_raw_memory():
    data = np.arange(8, dtype=np.uint32)
    start, middle = (ferry.Buffer.at(data.ctypes.data, 32, "data", offset=offset, owner=data) for offset in [0, 16])
    copy().launch(1, 2, start, middle)
    copy().launch(1, 1, middle.address + 12, start.address, buffers=[start])
    assert data.tolist() == [7, 1, 2, 3, 0, 1, 6, 7]
    with pytest.raises(ValueError, match="there cannot be 8 bytes at address 0x0"):
        ferry.Buffer.at(0, 8)


def test_variables_are_viewed_in_place_and_outlive_their_module():
    declarations = ".const .u32 step = 2; .global .align 4 .u32 total[2] = {10, 20};"
    body = "ld.const.u32 %r1, [step]; red.global.add.u32 [total+4], %r1;" + COPY_BODY
    module = ferry.load(ptx(["x", "y"], body, declarations))
    total = module.variable("total", np.uint32)
    module["k"].launch(1, 1, np.uint32([7]), total)
    module.variable("step")[0] = 5
    module["k"].launch(1, 1, total, np.uint32([0]))
    with pytest.raises(KeyError, match="missing"):
        module.variable("missing")
    del module
    gc.collect()
    assert total.tolist() == [7, 27]
