"""The part of the CUDA driver API that launches need, through ctypes. A test checks each declaration against cuda.h."""

import ctypes
from ctypes import POINTER, c_char_p, c_float, c_int, c_size_t, c_uint, c_uint64, c_void_p
from typing import Any

TENSOR_MAP_BYTES = 128
TENSOR_MAP_ALIGNMENT = 128

CONSTANTS = {
    "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR": 75,
    "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR": 76,
    "CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES": 8,
    "CU_JIT_ERROR_LOG_BUFFER": 5,
    "CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES": 6,
    "CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION": 4,
    "CU_STREAM_CAPTURE_MODE_GLOBAL": 0,
    "CU_STREAM_DEFAULT": 0,
    "CU_EVENT_DEFAULT": 0,
    "CU_TENSOR_MAP_DATA_TYPE_UINT8": 0,
    "CU_TENSOR_MAP_DATA_TYPE_UINT16": 1,
    "CU_TENSOR_MAP_DATA_TYPE_UINT32": 2,
    "CU_TENSOR_MAP_DATA_TYPE_INT32": 3,
    "CU_TENSOR_MAP_DATA_TYPE_UINT64": 4,
    "CU_TENSOR_MAP_DATA_TYPE_INT64": 5,
    "CU_TENSOR_MAP_DATA_TYPE_FLOAT16": 6,
    "CU_TENSOR_MAP_DATA_TYPE_FLOAT32": 7,
    "CU_TENSOR_MAP_DATA_TYPE_FLOAT64": 8,
    "CU_TENSOR_MAP_DATA_TYPE_BFLOAT16": 9,
    "CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE": 0,
    "CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA": 1,
    "CU_TENSOR_MAP_INTERLEAVE_NONE": 0,
    "CU_TENSOR_MAP_L2_PROMOTION_NONE": 0,
    "CU_TENSOR_MAP_SWIZZLE_NONE": 0,
    "CU_TENSOR_MAP_SWIZZLE_32B": 1,
    "CU_TENSOR_MAP_SWIZZLE_64B": 2,
    "CU_TENSOR_MAP_SWIZZLE_128B": 3,
}


class CUlaunchAttribute(ctypes.Structure):
    _fields_ = (("id", c_int), ("pad", ctypes.c_char * 4), ("value", c_uint * 16))


class CUlaunchConfig(ctypes.Structure):
    _fields_ = (
        *((f"{size}Dim{axis}", c_uint) for size in ["grid", "block"] for axis in "XYZ"),
        ("sharedMemBytes", c_uint),
        ("hStream", c_void_p),
        ("attrs", POINTER(CUlaunchAttribute)),
        ("numAttrs", c_uint),
    )


Handle = c_void_p
Address = c_uint64

# The parameters of each function, under the name that the library exports. All return a CUresult.
SIGNATURES: dict[str, list[Any]] = {
    "cuInit": [c_uint],
    "cuGetErrorName": [c_int, POINTER(c_char_p)],
    "cuDeviceGet": [POINTER(c_int), c_int],
    "cuDeviceGetName": [c_char_p, c_int, c_int],
    "cuDeviceGetAttribute": [POINTER(c_int), c_int, c_int],
    "cuDevicePrimaryCtxRetain": [POINTER(Handle), c_int],
    "cuCtxSetCurrent": [Handle],
    "cuModuleLoadDataEx": [POINTER(Handle), c_void_p, c_uint, POINTER(c_int), POINTER(c_void_p)],
    "cuModuleGetFunction": [POINTER(Handle), Handle, c_char_p],
    "cuFuncSetAttribute": [Handle, c_int, c_int],
    "cuMemAlloc_v2": [POINTER(Address), c_size_t],
    "cuMemcpyHtoD_v2": [Address, c_void_p, c_size_t],
    "cuMemcpyDtoH_v2": [c_void_p, Address, c_size_t],
    "cuTensorMapEncodeTiled": [
        *[c_void_p, c_int, c_uint, c_void_p],  # the map, its element type, rank and base address
        *[POINTER(c_uint64), POINTER(c_uint64), POINTER(c_uint), POINTER(c_uint)],  # sizes, strides, box, steps
        *[c_int, c_int, c_int, c_int],  # interleave, swizzle, L2 promotion, fill
    ],
    "cuTensorMapEncodeIm2col": [
        *[c_void_p, c_int, c_uint, c_void_p, POINTER(c_uint64), POINTER(c_uint64)],  # as above, up to the strides
        *[POINTER(c_int), POINTER(c_int), c_uint, c_uint, POINTER(c_uint)],  # corners, channels, pixels, steps
        *[c_int, c_int, c_int, c_int],
    ],
    "cuLaunchKernelEx": [POINTER(CUlaunchConfig), Handle, POINTER(c_void_p), POINTER(c_void_p)],
    "cuStreamCreate": [POINTER(Handle), c_uint],
    "cuStreamSynchronize": [Handle],
    "cuStreamBeginCapture_v2": [Handle, c_int],
    "cuStreamEndCapture": [Handle, POINTER(Handle)],
    "cuGraphInstantiateWithFlags": [POINTER(Handle), Handle, c_uint64],
    "cuGraphLaunch": [Handle, Handle],
    "cuEventCreate": [POINTER(Handle), c_uint],
    "cuEventRecord": [Handle, Handle],
    "cuEventElapsedTime_v2": [POINTER(c_float), Handle, Handle],
}


class DriverError(Exception):
    """The driver is missing, or a call to it failed."""


class Driver:
    """The driver, initialised, and its first device."""

    def __init__(self) -> None:
        try:
            self._library = ctypes.CDLL("libcuda.so.1")
        except OSError as error:
            raise DriverError(f"NVIDIA's driver is not installed ({error})") from error
        self.call("cuInit", 0)
        self.device: int = self.get("cuDeviceGet", 0)

    def call(self, name: str, *arguments: Any) -> None:
        if status := self._function(name)(*arguments):
            text = c_char_p()
            self._function("cuGetErrorName")(status, text)
            raise DriverError(f"{name}: {text.value.decode() if text.value else f'error {status}'}")

    def get(self, name: str, *arguments: Any) -> Any:
        """Calls a function that returns a value through its first parameter."""
        result = SIGNATURES[name][0]._type_()
        self.call(name, result, *arguments)
        return result.value

    def device_name(self) -> str:
        name = ctypes.create_string_buffer(256)
        self.call("cuDeviceGetName", name, len(name), self.device)
        return name.value.decode()

    def sm(self) -> int:
        """The device's architecture: 90 for sm_90."""
        attributes = (CONSTANTS[f"CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_{part}"] for part in ["MAJOR", "MINOR"])
        major, minor = (int(self.get("cuDeviceGetAttribute", attribute, self.device)) for attribute in attributes)
        return 10 * major + minor

    def _function(self, name: str) -> Any:
        try:
            function = self._library[name]
        except AttributeError as error:
            raise DriverError(f"the driver has no {name}; one for CUDA 12.8 or later is needed") from error
        function.argtypes = SIGNATURES[name]
        return function


def array(element: Any, values: Any) -> Any:
    """A C array of the values."""
    return (element * len(values))(*values)
