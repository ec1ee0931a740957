"""Runs a launch in the simulator, through `ferry run --launch`."""

import json
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from harness import tools
from harness.launches import Argument, Array, Buffer, Launch, Scalar, Scratch, Struct


def describe(argument: Argument) -> dict[str, Any]:
    """The argument as --launch takes it. Each buffer is the file NAME.npy, so that outputs start out poisoned."""
    if isinstance(argument, Buffer):
        direction = "in" if argument.dir == "in" else "inout"
        return {"kind": "buffer", "dir": direction, "file": f"{argument.name}.npy", "dtype": argument.dtype}
    if isinstance(argument, Scalar):
        return {"kind": "scalar", "type": argument.type, "value": argument.value}
    if isinstance(argument, Scratch):
        return {"kind": "scratch", "bytes": argument.bytes}
    if isinstance(argument, Struct):
        fields = [{"offset": offset, **describe(field)} for offset, field in argument.fields]
        return {"kind": "struct", "size": argument.size, "fields": fields}
    keys = {key: value for key, value in vars(argument).items() if value}
    return {**keys, "kind": "tensor_map", "buffer": describe(argument.buffer)}


def write_launch(folder: Path, launch: Launch, inputs: Mapping[str, Array]) -> Path:
    """Saves the inputs in `folder`, beside the file for --launch, whose path is returned."""
    for buffer in launch.buffers:
        array = inputs[buffer.name]
        np.save(folder / f"{buffer.name}.npy", array.view(f"u{array.itemsize}"))
    description = {key: getattr(launch, key) for key in ["kernel", "grid", "block", "dynamic_shared_bytes"]}
    if launch.cluster != (1, 1, 1):
        description["cluster"] = launch.cluster
    path = folder / "launch.json"
    path.write_text(json.dumps(description | {"args": list(map(describe, launch.args))}), encoding="utf-8")
    return path


def read_outputs(folder: Path, launch: Launch) -> dict[str, Array]:
    return {buffer.name: buffer.view(np.load(folder / f"{buffer.name}.npy")) for buffer in launch.outputs}


def simulate(ptx: str, launch: Launch, inputs: Mapping[str, Array], *flags: str) -> dict[str, Array]:
    """The launch's outputs. Raises ToolError if ferry refuses it or finds a fault."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tools.run(tools.FERRY, "run", "-", "--launch", write_launch(folder, launch, inputs), *flags, stdin=ptx)
        return read_outputs(folder, launch)
