"""Compiles LLVM IR and MLIR to PTX, and runs PTX on the CPU with checks for hangs and races.

ptx = ferry.compile(ir, target="sm_100a")
ferry.load(ptx)["matmul"].launch(grid, block, ferry.TensorMap(a, box=(128, 64), swizzle=128), c, 4096)
"""

from typing import TYPE_CHECKING

from . import _native
from ._arguments import Parameter
from ._buffer import Buffer
from ._compile import compile
from ._errors import CompileError, CompileWarning, Diagnostic, Error, KernelFault, LaunchError
from ._module import Kernel, LaunchResult, Module, load
from ._tensor_map import TensorMap

__version__: str = _native.version
__all__ = [
    "Buffer",
    "CompileError",
    "CompileWarning",
    "Diagnostic",
    "Error",
    "Kernel",
    "KernelFault",
    "LaunchError",
    "LaunchResult",
    "Module",
    "Parameter",
    "TensorMap",
    "compile",
    "load",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Triton takes seconds to import, and need not be installed.
        if name == "triton":
            import importlib

            return importlib.import_module("ferry.triton")
        raise AttributeError(f"module 'ferry' has no attribute {name!r}")
