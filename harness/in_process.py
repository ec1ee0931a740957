"""Runs a corpus's launch through the Python package, on its arrays in place."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

import ferry
from harness import corpus
from harness.launches import Argument, Array, Buffer, Launch, Scalar, Scratch, Struct


def value_of(argument: Argument, arrays: Mapping[str, Array]) -> object:
    if isinstance(argument, Buffer):
        return ferry.Buffer(arrays[argument.name], argument.name, read_only=argument.dir == "in")
    if isinstance(argument, Scalar):
        return argument.array()[()]
    if isinstance(argument, Scratch):
        return np.zeros(argument.bytes, np.uint8) if argument.bytes else None
    if isinstance(argument, Struct):
        return {offset: value_of(field, arrays) for offset, field in argument.fields}
    swizzle: Any = int(argument.swizzle.removesuffix("B").replace("none", "0"))
    tensor_map = ferry.TensorMap(
        value_of(argument.buffer, arrays),
        argument.box[::-1],
        swizzle,
        shape=argument.dims[::-1],
        strides=(*argument.strides_bytes[::-1], arrays[argument.buffer.name].itemsize),
    )
    return tensor_map.by_pointer() if argument.by_pointer else tensor_map


def run(folder: Path, launch: Launch, arrays: Mapping[str, Array]) -> None:
    ptx: str | Path = folder / launch.file
    if not launch.file.endswith(".ptx"):
        module = next(module for module in corpus.load(folder) if module.path == ptx)
        ptx = ferry.compile(ptx, flags=module.flags)
    ferry.load(ptx)[launch.kernel].launch(
        launch.grid,
        launch.block,
        *(value_of(argument, arrays) for argument in launch.args),
        cluster=None if launch.cluster == (1, 1, 1) else launch.cluster,
        shared=launch.dynamic_shared_bytes,
    )
