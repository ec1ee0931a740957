"""Reads a corpus's launches.json (see kernels/README.md), makes each launch's inputs, and judges its outputs.

Whatever runs the launch, a GPU or the simulator, is used like this:

    inputs = launch.inputs()          # an array for every buffer, outputs too
    outputs = ...                     # run; then bytes or an array for each of launch.outputs
    assert not launch.mismatches(launch.expected(inputs), outputs)
"""

import functools
import json
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Dim3 = tuple[int, int, int]

DTYPES: dict[str, np.dtype[Any]] = {
    **{f"{kind}{bits}": np.dtype(f"{kind}{bits // 8}") for kind in "iu" for bits in [8, 16, 32, 64]},
    **{f"f{bits}": np.dtype(f"f{bits // 8}") for bits in [16, 32, 64]},
    "bf16": np.dtype(ml_dtypes.bfloat16),
    "f8e4m3": np.dtype(ml_dtypes.float8_e4m3fn),
    "f8e5m2": np.dtype(ml_dtypes.float8_e5m2),
}

# The error allowed in each float type, as a fraction of the largest expected value.
TOLERANCES = {"f64": 1e-11, "f32": 1e-4, "f16": 4e-3, "bf16": 2e-2, "f8e4m3": 2**-3, "f8e5m2": 2**-2}


@dataclass(frozen=True)
class Buffer:
    name: str
    dtype: str
    shape: tuple[int, ...]
    dir: str
    init: str

    def fill(self, random: np.random.Generator) -> Array:
        dtype = DTYPES[self.dtype]
        match re.split(r"[(,)]", self.init):
            case ["zeros"]:
                return np.zeros(self.shape, dtype)
            case ["any"]:  # NaN or an unlikely integer, so that an element that is never written cannot pass
                poison = b"\xff" if self.dtype in TOLERANCES else b"\xa5"
                return self.view(poison * (math.prod(self.shape) * dtype.itemsize)).copy()
            case ["uniform", low, high, ""]:
                return random.uniform(float(low), float(high), self.shape).astype(dtype)
            case ["randint", low, high, ""]:
                return random.integers(int(low), int(high), self.shape).astype(dtype)
        raise ValueError(f"buffer {self.name} has the unknown init {self.init}")

    def view(self, data: bytes | Array) -> Array:
        """The buffer's memory as an array of its type and shape."""
        return np.frombuffer(data if isinstance(data, bytes) else data.tobytes(), DTYPES[self.dtype]).reshape(
            self.shape
        )


@dataclass(frozen=True)
class Scalar:
    name: str
    type: str
    value: int | float

    def array(self) -> Array:
        return np.array(self.value, DTYPES[self.type])


@dataclass(frozen=True)
class Struct:
    name: str
    size: int
    fields: tuple[tuple[int, "Argument"], ...]  # (offset, field)


@dataclass(frozen=True)
class TensorMap:
    buffer: Buffer
    dims: tuple[int, ...]
    box: tuple[int, ...]
    strides_bytes: tuple[int, ...]
    swizzle: str
    by_pointer: bool
    element_strides: tuple[int, ...] = ()  # empty for all 1
    fill: str = "zero"
    im2col: Mapping[str, Any] | None = None  # channels, pixels, lower and upper; then there is no box


@dataclass(frozen=True)
class Scratch:
    name: str
    bytes: int
    align: int


Argument = Buffer | Scalar | Struct | TensorMap | Scratch


@dataclass(frozen=True)
class Launch:
    file: str
    kernel: str
    grid: Dim3
    block: Dim3
    cluster: Dim3
    dynamic_shared_bytes: int
    args: tuple[Argument, ...]
    expect: str | None = None  # None if the result is only described in words
    expect_text: str | None = None

    @property
    def name(self) -> str:
        return f"{self.file}:{self.kernel}"

    @property
    def buffers(self) -> list[Buffer]:
        """Every buffer, also those inside structs and behind tensor maps."""
        return list({leaf.name: leaf for leaf in _leaves(self.args) if isinstance(leaf, Buffer)}.values())

    @property
    def outputs(self) -> list[Buffer]:
        return [buffer for buffer in self.buffers if buffer.dir != "in"]

    @property
    def tolerance(self) -> float:
        # An fp8 input is exact, so only its accumulation counts, which tensor cores do in more than half precision.
        types = ["f16" if b.dir == "in" and b.dtype.startswith("f8") else b.dtype for b in self.buffers]
        return max(TOLERANCES.get(dtype, 0) for dtype in types)

    def inputs(self, seed: int = 0) -> dict[str, Array]:
        random = np.random.default_rng(seed)
        return {buffer.name: buffer.fill(random) for buffer in self.buffers}

    def expected(self, inputs: Mapping[str, Array]) -> dict[str, Array]:
        """Evaluates `expect`, in float64 and int64."""
        if self.expect is None:
            raise ValueError(f"{self.name} has no formula for its result: {self.expect_text}")
        scope: dict[str, Any] = {"np": np, "math": math, "functools": functools}
        scope |= {leaf.name: leaf.array().item() for leaf in _leaves(self.args) if isinstance(leaf, Scalar)}
        scope |= {buffer.name: _widen(inputs[buffer.name]) for buffer in self.buffers if buffer.dir != "out"}
        exec(self.expect, scope)
        for buffer in self.outputs:
            if buffer.name not in scope or np.shape(scope[buffer.name]) != buffer.shape:
                raise ValueError(f"{self.name}: `expect` does not give {buffer.name} the shape {buffer.shape}")
        return {buffer.name: np.asarray(scope[buffer.name]) for buffer in self.outputs}

    def mismatches(self, expected: Mapping[str, Array], outputs: Mapping[str, bytes | Array]) -> list[str]:
        """One line for each output buffer that is wrong."""
        lines = []
        for buffer in self.outputs:
            got, want = buffer.view(outputs[buffer.name]), expected[buffer.name]
            if buffer.dtype in TOLERANCES:
                got, want = _widen(got), want.astype(np.float64)
                largest = np.abs(want[np.isfinite(want)]).max(initial=0)
                wrong = ~np.isclose(got, want, rtol=0, atol=self.tolerance * largest)
            else:
                want = want.astype(got.dtype)
                wrong = got != want
            if wrong.any():
                first = np.argwhere(wrong)[0].tolist()
                lines.append(
                    f"{buffer.name}: {wrong.sum()} of {wrong.size} elements are wrong; "
                    f"{first} is {got[tuple(first)]}, not {want[tuple(first)]}"
                )
        return lines


def load(folder: Path) -> list[Launch]:
    path = folder / "launches.json"
    try:
        return [_launch(entry) for entry in json.loads(path.read_bytes())]
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"{path} is malformed: {error!r}") from error


def _frozen(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}


def _launch(entry: dict[str, Any]) -> Launch:
    fields = _frozen(entry)
    fields["args"] = tuple(map(_argument, fields["args"]))
    return Launch(**fields)


def _argument(entry: dict[str, Any]) -> Argument:
    fields = {key: value for key, value in _frozen(entry).items() if key not in ["kind", "offset"]}
    if "fields" in fields:
        fields["fields"] = tuple((field["offset"], _argument(field)) for field in fields["fields"])
    if "buffer" in fields:
        fields["buffer"] = _argument(fields["buffer"])
    kinds: dict[str, type[Argument]] = {
        "buffer": Buffer,
        "scalar": Scalar,
        "struct": Struct,
        "tensor_map": TensorMap,
        "scratch": Scratch,
    }
    return kinds[entry["kind"]](**fields)


def _leaves(arguments: tuple[Argument, ...]) -> Iterator[Argument]:
    for argument in arguments:
        if isinstance(argument, Struct):
            yield from _leaves(tuple(field for _, field in argument.fields))
        else:
            yield argument.buffer if isinstance(argument, TensorMap) else argument


def _widen(array: Array) -> Array:
    return array.astype(np.int64 if array.dtype.kind in "iu" else np.float64)
