"""Runs a batch of kernels each of the three ways. A result is the output's bytes, or why there are none."""

import functools
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from harness import tools
from harness.differential.builder import INPUT_BYTES
from harness.differential.kernel import THREADS, Kernel

Result = bytes | str

# Not every libgcc has these. A double is first rounded to odd, so that it is rounded only once.
HOST_SUPPORT = """
@tid = global i32 0
define i32 @thread_id() {
  %id = load i32, ptr @tid
  ret i32 %id
}
define float @__truncsfbf2(float %x) {
  %bits = bitcast float %x to i32
  %high = lshr i32 %bits, 16
  %odd = and i32 %high, 1
  %bias = add i32 %odd, 32767
  %sum = add i32 %bits, %bias
  %rounded = lshr i32 %sum, 16
  %nan = fcmp uno float %x, %x
  %result = select i1 %nan, i32 32704, i32 %rounded
  %returned = bitcast i32 %result to float
  ret float %returned
}
define float @__truncdfbf2(double %x) {
  %near = fptrunc double %x to float
  %back = fpext float %near to double
  %inexact = fcmp one double %back, %x
  %back.size = call double @llvm.fabs(double %back)
  %x.size = call double @llvm.fabs(double %x)
  %above = fcmp ogt double %back.size, %x.size
  %bits = bitcast float %near to i32
  %down = sext i1 %above to i32
  %truncated = add i32 %bits, %down
  %sticky = zext i1 %inexact to i32
  %odd = or i32 %truncated, %sticky
  %value = bitcast i32 %odd to float
  %result = call float @__truncsfbf2(float %value)
  ret float %result
}
declare i64 @fwrite(ptr, i64, i64, ptr)
@stdout = external global ptr
"""


@functools.cache
def input_bytes() -> bytes:
    """Random, with runs of the bytes that make extreme numbers."""
    random = np.random.default_rng(0)
    size = THREADS * INPUT_BYTES
    edges = np.repeat(random.choice([0, 0, 0xFF, 0xFF, 0x80, 0x7F, 1], size // 2), 2)
    is_edge = np.repeat(random.random(size // 8) < 0.3, 8)
    return np.where(is_edge, edges, random.integers(0, 256, size)).astype(np.uint8).tobytes()


def host_module(kernels: Sequence[Kernel]) -> str:
    """The same IR, with a main that runs the threads one after another."""
    text = "".join(kernel.text for kernel in kernels)
    text = text.replace("ptx_kernel ", "").replace("@llvm.nvvm.read.ptx.sreg.tid.x", "@thread_id")
    sizes = [THREADS * kernel.output_bytes for kernel in kernels]
    data = "".join(f"\\{byte:02X}" for byte in input_bytes())
    calls = ""
    for index, kernel in enumerate(kernels):
        output = f"ptr getelementptr (i8, ptr @output, i64 {sum(sizes[:index])})"
        arguments = ["ptr @input", output, *(f"{p.type} {p.literal}" for p in kernel.parameters)]
        calls += f"  call void @{kernel.name}({', '.join(arguments)})\n"
    return f"""{text}{HOST_SUPPORT}
@input = global [{len(input_bytes())} x i8] c"{data}", align 16
@output = global [{sum(sizes)} x i8] zeroinitializer, align 16
define i32 @main() {{
entry:
  br label %thread
thread:
  %id = phi i32 [0, %entry], [%next, %thread]
  store i32 %id, ptr @tid
{calls}  %next = add i32 %id, 1
  %more = icmp ult i32 %next, {THREADS}
  br i1 %more, label %thread, label %done
done:
  %file = load ptr, ptr @stdout
  call i64 @fwrite(ptr @output, i64 1, i64 {sum(sizes)}, ptr %file)
  ret i32 0
}}
"""


def on_host(kernels: Sequence[Kernel], folder: Path, flags: Sequence[str] = ("-O0",)) -> list[Result]:
    source, program = folder / "host.ll", folder / "host"
    source.write_text(host_module(kernels), encoding="utf-8")
    try:
        tools.run(tools.find("clang"), *flags, "-w", source, "-lm", "-o", program)
        tools.run("sh", "-c", '"$0" > "$0.out"', program)
    except tools.ToolError as error:
        return [str(error)] if len(kernels) == 1 else [on_host([kernel], folder, flags)[0] for kernel in kernels]
    with program.with_suffix(".out").open("rb") as output:
        return [output.read(THREADS * kernel.output_bytes) for kernel in kernels]


def write_launch(kernel: Kernel, folder: Path) -> Path:
    np.save(folder / "input.npy", np.frombuffer(input_bytes(), np.uint8))
    shape = [THREADS, kernel.output_bytes]
    arguments: list[dict[str, object]] = [
        {"kind": "buffer", "dir": "in", "file": "input.npy"},
        {"kind": "buffer", "dir": "out", "file": "output.npy", "dtype": "u8", "shape": shape},
    ]
    for parameter in kernel.parameters:
        fields = [{"offset": n, "kind": "scalar", "type": "u8", "value": byte} for n, byte in enumerate(parameter.data)]
        arguments.append({"kind": "struct", "size": len(fields), "fields": fields})
    path = folder / f"{kernel.name}.json"
    path.write_text(json.dumps({"kernel": kernel.name, "grid": [1], "block": [THREADS], "args": arguments}), "utf-8")
    return path


def module(kernels: Sequence[Kernel]) -> str:
    return f'target triple = "{tools.TRIPLE}"\n' + "".join(kernel.text for kernel in kernels)


def in_simulator(
    kernels: Sequence[Kernel], folder: Path, compiler: str, flags: Sequence[str], assemble: bool = False
) -> list[Result]:
    try:
        ptx = (tools.ferry if compiler == "ferry" else tools.llc)(module(kernels), *flags)
        if assemble:
            tools.ptxas(ptx, "-O0")
    except tools.ToolError as error:
        if len(kernels) == 1:
            return [str(error)]
        return [in_simulator([kernel], folder, compiler, flags, assemble)[0] for kernel in kernels]

    def run(kernel: Kernel) -> Result:
        result = tools.run(tools.FERRY, "run", "-", "--launch", write_launch(kernel, folder), stdin=ptx, check=False)
        if result.returncode != 0:
            return f"ferry run exited with {result.returncode}:\n{result.stderr}"
        return bytes(np.load(folder / "output.npy").tobytes())

    results = list(map(run, kernels))
    if len(kernels) > 1 and all(isinstance(result, str) for result in results):  # one kernel may have spoilt the PTX
        return [in_simulator([kernel], folder, compiler, flags)[0] for kernel in kernels]
    return results
