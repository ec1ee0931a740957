"""Runs one launch of one PTX module on the GPU, and times it.

Each gets a process of its own: a faulting kernel spoils its context for good, and a hung one can only be killed. That
process's exit also frees all that is allocated here.
"""

import ctypes
import pickle
import subprocess
import sys
import tempfile
from ctypes import c_int, c_uint, c_uint64, c_void_p
from dataclasses import dataclass
from pathlib import Path

from hardware.driver import (
    CONSTANTS,
    TENSOR_MAP_ALIGNMENT,
    TENSOR_MAP_BYTES,
    CUlaunchAttribute,
    CUlaunchConfig,
    Driver,
    DriverError,
    Handle,
    array,
)
from harness import tools
from harness.launches import Argument, Buffer, Launch, Scalar, Scratch, Struct, TensorMap

LAUNCHES_PER_SAMPLE = 100
SAMPLES = 10

TENSOR_MAP_TYPES = {
    **dict.fromkeys(["i8", "u8", "f8e4m3", "f8e5m2"], "UINT8"),
    **dict.fromkeys(["i16", "u16"], "UINT16"),
    "u32": "UINT32",
    "i32": "INT32",
    "u64": "UINT64",
    "i64": "INT64",
    "f16": "FLOAT16",
    "f32": "FLOAT32",
    "f64": "FLOAT64",
    "bf16": "BFLOAT16",
}


@dataclass(frozen=True)
class Result:
    outputs: dict[str, bytes]  # after one launch on `launch.inputs()`
    microseconds: float


class Execution:
    """A kernel, loaded, with its arguments on the device."""

    def __init__(self, launch: Launch, ptx: bytes) -> None:
        self.launch = launch
        self.driver = driver = Driver()
        driver.call("cuCtxSetCurrent", driver.get("cuDevicePrimaryCtxRetain", driver.device))
        # An ordinary stream waits for the copies that fill the buffers.
        self.stream = driver.get("cuStreamCreate", CONSTANTS["CU_STREAM_DEFAULT"])
        self.function = driver.get("cuModuleGetFunction", self._load(ptx), launch.kernel.encode())
        limit = CONSTANTS["CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES"]
        driver.call("cuFuncSetAttribute", self.function, limit, launch.dynamic_shared_bytes)
        self.inputs = launch.inputs()
        self.addresses = {name: self._upload(data.tobytes()) for name, data in self.inputs.items()}
        self.parameters = [ctypes.create_string_buffer(self._bytes_of(argument)) for argument in launch.args]

    def run_once(self) -> dict[str, bytes]:
        self._enqueue()
        self.driver.call("cuStreamSynchronize", self.stream)
        return {buffer.name: self._download(buffer) for buffer in self.launch.outputs}

    def time(self) -> float:
        """Microseconds per launch. They are replayed as a graph: Python takes longer to start a kernel than it runs."""
        driver, stream = self.driver, self.stream
        graph = Handle()
        driver.call("cuStreamBeginCapture_v2", stream, CONSTANTS["CU_STREAM_CAPTURE_MODE_GLOBAL"])
        for _ in range(LAUNCHES_PER_SAMPLE):
            self._enqueue()
        driver.call("cuStreamEndCapture", stream, graph)
        replay = driver.get("cuGraphInstantiateWithFlags", graph, 0)
        start, end = (driver.get("cuEventCreate", CONSTANTS["CU_EVENT_DEFAULT"]) for _ in range(2))

        def milliseconds() -> float:
            driver.call("cuEventRecord", start, stream)
            driver.call("cuGraphLaunch", replay, stream)
            driver.call("cuEventRecord", end, stream)
            driver.call("cuStreamSynchronize", stream)
            return float(driver.get("cuEventElapsedTime_v2", start, end))

        return min(milliseconds() for _ in range(SAMPLES)) * 1000 / LAUNCHES_PER_SAMPLE

    def _enqueue(self) -> None:
        launch = self.launch
        config = CUlaunchConfig(*launch.grid, *launch.block, launch.dynamic_shared_bytes, self.stream)
        if launch.cluster != (1, 1, 1):
            cluster = CUlaunchAttribute(id=CONSTANTS["CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION"], value=launch.cluster)
            config.attrs, config.numAttrs = ctypes.pointer(cluster), 1
        pointers = array(c_void_p, [ctypes.addressof(parameter) for parameter in self.parameters])
        self.driver.call("cuLaunchKernelEx", config, self.function, pointers, None)

    def _load(self, ptx: bytes) -> object:
        log = ctypes.create_string_buffer(4096)
        options = array(c_int, [CONSTANTS["CU_JIT_ERROR_LOG_BUFFER"], CONSTANTS["CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES"]])
        values = array(c_void_p, [ctypes.addressof(log), len(log)])
        try:
            return self.driver.get("cuModuleLoadDataEx", ptx, len(options), options, values)
        except DriverError as error:
            raise DriverError(f"{error} {log.value.decode(errors='replace')}") from error

    def _upload(self, data: bytes) -> int:
        address: int = self.driver.get("cuMemAlloc_v2", len(data))
        self.driver.call("cuMemcpyHtoD_v2", address, data, len(data))
        return address

    def _download(self, buffer: Buffer) -> bytes:
        data = ctypes.create_string_buffer(self.inputs[buffer.name].nbytes)
        self.driver.call("cuMemcpyDtoH_v2", data, self.addresses[buffer.name], len(data))
        return data.raw

    def _bytes_of(self, argument: Argument) -> bytes:
        match argument:
            case Scalar():
                return argument.array().tobytes()
            case Buffer():
                return _pointer(self.addresses[argument.name])
            case Scratch():
                return _pointer(self._upload(bytes(argument.bytes)) if argument.bytes else 0)
            case TensorMap():
                encoded = self._encode(argument)
                return _pointer(self._upload(encoded)) if argument.by_pointer else encoded
            case Struct():
                image = bytearray(argument.size)
                for offset, field in argument.fields:
                    data = self._bytes_of(field)
                    image[offset : offset + len(data)] = data
                return bytes(image)

    def _encode(self, tensor: TensorMap) -> bytes:
        space = ctypes.create_string_buffer(TENSOR_MAP_BYTES + TENSOR_MAP_ALIGNMENT)
        aligned = ctypes.addressof(space) + -ctypes.addressof(space) % TENSOR_MAP_ALIGNMENT
        if im2col := tensor.im2col:
            box = [array(c_int, im2col["lower"]), array(c_int, im2col["upper"]), im2col["channels"], im2col["pixels"]]
        else:
            box = [array(c_uint, tensor.box)]
        self.driver.call(
            "cuTensorMapEncodeIm2col" if im2col else "cuTensorMapEncodeTiled",
            aligned,
            CONSTANTS[f"CU_TENSOR_MAP_DATA_TYPE_{TENSOR_MAP_TYPES[tensor.buffer.dtype]}"],
            len(tensor.dims),
            self.addresses[tensor.buffer.name],
            array(c_uint64, tensor.dims),
            array(c_uint64, tensor.strides_bytes),
            *box,
            array(c_uint, tensor.element_strides or [1] * len(tensor.dims)),
            CONSTANTS["CU_TENSOR_MAP_INTERLEAVE_NONE"],
            CONSTANTS[f"CU_TENSOR_MAP_SWIZZLE_{tensor.swizzle.upper()}"],
            CONSTANTS["CU_TENSOR_MAP_L2_PROMOTION_NONE"],
            CONSTANTS[f"CU_TENSOR_MAP_FLOAT_OOB_FILL_{'NAN_REQUEST_ZERO_FMA' if tensor.fill == 'nan' else 'NONE'}"],
        )
        return ctypes.string_at(aligned, TENSOR_MAP_BYTES)


def _pointer(address: int) -> bytes:
    return address.to_bytes(8, "little")


def execute(launch: Launch, ptx: bytes, timeout: float) -> Result:
    """Raises DriverError if the kernel does not load, faults or hangs. What it prints is dropped."""
    with tempfile.NamedTemporaryFile() as reply:
        command = [sys.executable, "-c", f"import {__name__}; {__name__}.serve()", reply.name]
        job = pickle.dumps((launch, ptx))
        try:
            child = subprocess.run(
                command, input=job, capture_output=True, cwd=tools.ROOT, timeout=timeout, check=False
            )
        except subprocess.TimeoutExpired as error:
            raise DriverError(f"no result after {timeout:g} s") from error
        if child.returncode != 0:
            raise DriverError(child.stderr.decode(errors="replace").strip() or f"exited with {child.returncode}")
        result: Result = pickle.load(reply)
        return result


def serve() -> None:
    """The child's side of `execute`."""
    try:
        execution = Execution(*pickle.load(sys.stdin.buffer))
        Path(sys.argv[1]).write_bytes(pickle.dumps(Result(execution.run_once(), execution.time())))
    except DriverError as error:
        sys.exit(str(error))
