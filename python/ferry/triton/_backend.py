"""Triton's NVIDIA back end, with ferry as its PTX stage. Each class has cache keys of its own."""

from __future__ import annotations

import ctypes
import functools
import hashlib
import os
import re
from pathlib import Path
from typing import Any

from triton import knobs
from triton.backends.nvidia.compiler import CUDABackend, get_ptx_version_from_options

import ferry
from ferry import _native

from ._gpus import target_name
from ._report import from_python

_NEWEST_PTX = 94


@functools.cache
def _compiler_key() -> str:
    """Two builds of one version may make different code, so the key is of the library itself."""
    native = ctypes.CDLL(_native.__file__)
    info = (ctypes.c_char_p * 4)()  # A Dl_info, which starts with the path.
    native.dladdr(native.ferry_version, info)
    library = os.fsdecode(info[0] or b"")
    return hashlib.sha256(Path(library).read_bytes() + Path(__file__).read_bytes()).hexdigest()


def _without_lines(assembly: re.Match[str]) -> str:
    """LLVM 24 counts each further line of inline assembly as a further line of the Python source."""
    return re.sub(r"\.loc\s.*", "", assembly[0])


class FerryBackend(CUDABackend):
    def make_ptx(self, src: str, metadata: dict[str, Any], opt: Any, capability: int) -> str:
        __tracebackhide__ = True
        version = get_ptx_version_from_options(opt, self.target.arch)
        try:
            ptx = ferry.compile(
                src,
                target_name(capability),
                name="<Triton's LLVM IR>",
                language="ir",
                ptx_version=min(version, _NEWEST_PTX),
                flags=["-fp-contract=fast"] if opt.enable_fp_fusion else [],
            )
        except ferry.CompileError as error:
            raise from_python(error) from None
        if version > _NEWEST_PTX:
            # Inline assembly may use all that Triton's ptxas has.
            ptx = re.sub(r"\.version \S+", f".version {version // 10}.{version % 10}", ptx, count=1)
        metadata["name"] = ptx.partition(".entry ")[2].partition("(")[0]
        if knobs.nvidia.dump_nvptx:
            print(f"// -----// NVPTX Dump //----- //\n{ptx}")
        return ptx

    def hash(self) -> str:
        return f"{super().hash()}-ferry-{_compiler_key()}"


class SimulatedBackend(CUDABackend):
    """ptxas still runs, so that a kernel that no GPU could load fails here too."""

    def make_cubin(self, src: str, metadata: dict[str, Any], opt: Any, capability: int) -> Any:
        # Of all that Triton keeps, a launcher is given only the metadata.
        metadata["simulated_ptx"] = re.sub(r"(?s)// begin inline asm.*?// end inline asm", _without_lines, src)
        return super().make_cubin(src, metadata, opt, capability)

    def hash(self) -> str:
        # The autotuner's results are stored under this too, and a simulated choice must never reach a GPU.
        return f"{super().hash()}-simulated"


class SimulatedFerryBackend(SimulatedBackend, FerryBackend):
    pass
