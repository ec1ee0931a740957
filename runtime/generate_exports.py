"""Writes the exported functions of the stand-ins: generate_exports.py CUDA_INCLUDE_DIR OUTPUT_DIR.

The names come from NVIDIA's headers. A name that driver/ or cudart/ defines, or a per-thread or older name for one, is
forwarded there through enter(). Every other name gets a function that says that it is not implemented.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PER_THREAD = re.compile(r"_pt(sz|ds)$")

# The driver's calls whose first version has the same parameters as the second.
SAME_AS_V2 = """cuCtxDestroy cuCtxPopCurrent cuCtxPushCurrent cuDeviceGetUuid cuDevicePrimaryCtxRelease
    cuDevicePrimaryCtxReset cuDevicePrimaryCtxSetFlags cuEventDestroy cuEventElapsedTime cuLinkAddData cuLinkAddFile
    cuLinkCreate cuMemHostRegister cuStreamBatchMemOp cuStreamDestroy cuStreamWaitValue32 cuStreamWaitValue64
    cuStreamWriteValue32 cuStreamWriteValue64"""

# What CUDA 13 has under its plain name, CUDA 12 has with a suffix; its plain name takes other parameters.
SUFFIXED_IN_12 = """cudaGetDeviceProperties_v2 cudaGraphAddDependencies_v2 cudaGraphAddNode_v2 cudaGraphGetEdges_v2
    cudaGraphNodeGetDependencies_v2 cudaGraphNodeGetDependentNodes_v2 cudaGraphRemoveDependencies_v2 cudaMemAdvise_v2
    cudaMemPrefetchAsync_v2 cudaSignalExternalSemaphoresAsync_v2 cudaStreamGetCaptureInfo_v3
    cudaStreamUpdateCaptureDependencies_v2 cudaWaitExternalSemaphoresAsync_v2"""
DIFFERENT_IN_12 = """cudaLaunchCooperativeKernelMultiDevice cudaMemcpy3DBatchAsync cudaMemcpyBatchAsync
    cudaSetDoubleForDevice cudaSetDoubleForHost"""

# Exported, but in no header that every installation has.
UNDECLARED_IN_DRIVER = "cuProfilerInitialize"
UNDECLARED_IN_RUNTIME = "__cudaGetProcAddress __cudaLaunchKernel_ptsz __cudaRegisterHostVar __cudaRegisterUnifiedTable"


@dataclass(frozen=True)
class Definition:
    """A function in our sources. One that returns nothing reports an error by throwing it."""

    namespace: str
    result: str
    name: str
    parameters: str

    def arguments(self) -> str:
        """The names of the parameters."""
        return ", ".join(re.findall(r"(\w+)(?:,|$)", self.parameters))


def read_definitions(namespace: str) -> dict[str, Definition]:
    """The calls in the files that open ferry::cuda::`namespace`."""
    found = {}
    for path in sorted(HERE.glob("*/*.cpp")):
        text = path.read_text(encoding="utf-8")
        if f"namespace ferry::cuda::{namespace} {{" in text:
            for result, name, parameters in re.findall(r"^(\w[\w *]*) (_*cu(?:da)?[A-Z]\w*)\(([^)]*)\) \{", text, re.M):
                named = " ".join(parameters.replace("/*", "").replace("*/", "").split())
                found[name] = Definition(namespace, result, name, named)
    return found


def read_headers(include: Path, *patterns: str) -> str:
    """The text of some headers, without comments."""
    text = "".join(path.read_text("latin-1") for pattern in patterns for path in sorted(include.glob(pattern)))
    return re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.S)


def entry_points(typedefs: str) -> list[tuple[str, int, bool, str]]:
    """What cuGetProcAddress knows, in order: a name, the version that it came in, per thread or not, and the symbol."""
    versions = defaultdict(set)
    declared = sorted(set(re.findall(r"\*PFN_(cu\w+?)_v(\d{4,})(_ptsz|_ptds)?\)", typedefs)))
    for name, version, suffix in declared:
        if not suffix:
            versions[name].add(int(version))
    rows = []
    for name, version, suffix in declared:
        revision = sum(other <= int(version) for other in versions[name])
        rows.append((name, int(version), bool(suffix), name + (f"_v{revision}" if revision > 1 else "") + suffix))
    return sorted(rows)


def exports(api: str, names: Iterable[str], definitions: Mapping[str, Definition]) -> str:
    """The exported functions of one library."""
    status = "CUresult" if api == "Driver" else "cudaError_t"
    lines = ["using namespace ferry::cuda;", "#pragma GCC visibility push(default)", 'extern "C" {']
    for name in sorted(names):
        plain = PER_THREAD.sub("", name)
        call = f'{{"{plain}", Api::{api}, {str(plain != name).lower()}, __builtin_return_address(0)}}'
        target = definitions.get(plain)
        if target is None:
            # Under another name in C++, since the header has the true parameters.
            lines.append(f'int ferry_{name}() asm("{name}");')
            lines.append(f"int ferry_{name}() {{ return enter({call}, [] {{ notImplemented(); }}); }}")
            continue
        forward = f"{target.namespace}::{target.name}({target.arguments()})"
        if target.result == "void":
            body = f"return static_cast<{status}>(enter({call}, [&] {{ {forward}; }}));"
        else:
            body = f"{target.result} answer{{}}; enter({call}, [&] {{ answer = {forward}; }}); return answer;"
        lines.append(f"{status if target.result == 'void' else target.result} {name}({target.parameters}) {{ {body} }}")
    return "\n".join([*lines, "}", "#pragma GCC visibility pop", ""])


def driver_library(include: Path, driver: Mapping[str, Definition]) -> str:
    """libcuda's exports, and its table for cuGetProcAddress."""
    rows = entry_points(read_headers(include, "cuda*Typedefs.h"))
    declared = re.findall(r"CUDAAPI\s+(cu\w+)\s*\(", read_headers(include, "cuda.h"))
    names = {*declared, *(row[3] for row in rows), *driver, *UNDECLARED_IN_DRIVER.split()}
    definitions = {**{name: driver[f"{name}_v2"] for name in SAME_AS_V2.split() if f"{name}_v2" in driver}, **driver}
    table = ""
    for name, since, per_thread, symbol in rows:
        function = symbol if PER_THREAD.sub("", symbol) in definitions else f"ferry_{symbol}"
        table += f'{{"{name}", {since}, {str(per_thread).lower()}, reinterpret_cast<void*>({function})}},\n'
    return (
        f'#include "calls.h"\n#include "driver/entry_points.h"\n{exports("Driver", names, definitions)}'
        f"static const EntryPoint Table[] = {{\n{table}}};\n"
        "std::span<const EntryPoint> ferry::cuda::entryPoints() { return Table; }\n"
    )


def runtime_names(include: Path, runtime: Iterable[str]) -> set[str]:
    """What libcudart.so.13 exports."""
    text = read_headers(include, "cuda_runtime_api.h", "cuda_*_interop.h")
    per_thread = {name + f"_{kind.lower()}" for kind, name in re.findall(r"__CUDART_API_(PT\w\w)\((cuda\w+)\)", text)}
    return {*re.findall(r"CUDARTAPI\s+(cuda\w+)\s*\(", text), *per_thread, *runtime, *UNDECLARED_IN_RUNTIME.split()}


def runtime_12_library(names_13: set[str], runtime: Mapping[str, Definition], older: Mapping[str, Definition]) -> str:
    """libcudart.so.12's exports."""
    definitions = {name: target for name, target in runtime.items() if name not in DIFFERENT_IN_12.split()}
    for name in SUFFIXED_IN_12.split():
        if target := definitions.pop(name[:-3], None):
            definitions[name] = target
    added = {*SUFFIXED_IN_12.split(), *DIFFERENT_IN_12.split(), *older}
    per_thread = {f"{name}_ptsz" for name in added if re.sub(r"(_v\d)?$", "_ptsz", name, count=1) in names_13}
    return '#include "calls.h"\n' + exports("Runtime", names_13 | added | per_thread, {**definitions, **older})


def declarations(include: Path, definitions: Iterable[Definition]) -> str:
    """calls.h. NVIDIA's macros for the newest versions are removed, so that a name means what it says."""
    macros = sorted(set(re.findall(r"#\s*define\s+(cu[A-Z]\w+)\s", read_headers(include, "cuda.h"))))
    lines = ["#pragma once", '#include "core/call.h"', *(f"#undef {macro}" for macro in macros)]
    for call in definitions:
        signature = f"{call.result} {call.name}({call.parameters})"
        lines.append(f"namespace ferry::cuda::{call.namespace} {{ FERRY_CUDA_EXPORT {signature}; }}")
    return "\n".join([*lines, ""])


def error_names(include: Path) -> str:
    """Defines FERRY_DRIVER_ERRORS(X) and FERRY_RUNTIME_ERRORS(X)."""
    lines = []
    for api, header, pattern in [
        ("DRIVER", "cuda.h", r"CUDA_SUCCESS|CUDA_ERROR_\w+"),
        ("RUNTIME", "driver_types.h", r"cudaSuccess|cudaError\w+"),
    ]:
        names = re.findall(rf"\b({pattern})\s*=\s*\d", read_headers(include, header))
        lines.append(f"#define FERRY_{api}_ERRORS(X) " + " ".join(f"X({name})" for name in names))
    return "\n".join([*lines, ""])


def main(include: Path, output: Path) -> None:
    """Leaves alone the files that would not change, so that they cause no rebuilding."""
    driver, runtime, older = map(read_definitions, ["driver", "cudart", "cudart12"])
    names = runtime_names(include, runtime)
    files = {
        "calls.h": declarations(include, [*driver.values(), *runtime.values(), *older.values()]),
        "error_names.h": error_names(include),
        "libcuda.cpp": driver_library(include, driver),
        # With the header, the compiler holds our parameters to NVIDIA's.
        "libcudart13.cpp": '#include "calls.h"\n#include <cuda_runtime_api.h>\n' + exports("Runtime", names, runtime),
        "libcudart12.cpp": runtime_12_library(names, runtime, older),
        "libcuda.map": "{ global: cu*; _ZN5ferry4cuda*; local: *; };\n",
        **{f"libcudart{major}.map": f"libcudart.so.{major} {{ global: *cuda*; local: *; }};\n" for major in (12, 13)},
    }
    output.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        path = output / name
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
