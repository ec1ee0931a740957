"""Times one compile and one launch through C, through Python and through the command, and prints Markdown."""

import argparse
import os
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np

import ferry
from bench import report, speed
from harness import corpus, markdown, tools

CALLS = tools.BUILD / "bench" / "calls"
BLOCK = 128
AXPY = """
define ptx_kernel void @axpy(ptr %x, ptr %y, float %a, i32 %n) {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, 128
  %i = add i32 %first, %thread
  %inside = icmp ult i32 %i, %n
  br i1 %inside, label %work, label %done
work:
  %from = getelementptr float, ptr %x, i32 %i
  %to = getelementptr float, ptr %y, i32 %i
  %xi = load float, ptr %from
  %yi = load float, ptr %to
  %sum = call float @llvm.fma.f32(float %a, float %xi, float %yi)
  store float %sum, ptr %to
  br label %done
done:
  ret void
}
"""


def row(
    title: str, repeats: int, c: list[tools.Argument], python: Callable[[], object], command: corpus.Command
) -> list[str]:
    """The best call of each kind. A process is slow to start, so it gets fewer tries."""
    microseconds = [
        float(tools.run(CALLS, str(repeats), *c).stdout),
        min(timeit.repeat(python, number=1, repeat=repeats)) * 1e6,
        min(speed.measure([tools.FERRY, *command])[0] for _ in range(min(repeats, 30))) * 1e3,
    ]
    return [title, *(f"{time:.0f} µs" if time < 1000 else f"{time / 1000:.2f} ms" for time in microseconds)]


def compile_row(path: Path, target: str, repeats: int) -> list[str]:
    text, flag = path.read_text(encoding="utf-8"), f"-mcpu={target}"
    title = f"Compile `{path.name}`, {len(text) / 1000:.0f} kB"
    command: corpus.Command = ["compile", flag, path, "-o", os.devnull]
    return row(title, repeats, ["compile", path, flag], lambda: ferry.compile(text, target), command)


def launch_row(count: int, repeats: int, folder: Path) -> list[str]:
    ptx, grid = folder / "axpy.ptx", -(-count // BLOCK)
    ptx.write_text(ferry.compile(AXPY, "sm_90a"), encoding="utf-8")
    x, y = np.ones(count, np.float32), np.zeros(count, np.float32)
    np.save(folder / "x.npy", x)
    kernel = ferry.load(ptx)["axpy"]
    arguments = [f"in={folder}/x.npy", f"out={folder}/y.npy,f32,{count}", "f32=2", f"u32={count}"]
    cells = row(
        f"Launch axpy, {count:,} floats",
        repeats,
        ["launch", ptx, str(count)],
        lambda: kernel.launch(grid, BLOCK, x, y, 2.0, count),
        ["run", ptx, f"--grid={grid}", f"--block={BLOCK}", *arguments],
    )
    np.testing.assert_array_equal(y, 2 * repeats * x)
    np.testing.assert_array_equal(np.load(folder / "y.npy"), 2 * x)
    return cells


def import_milliseconds(repeats: int, folder: str) -> float:
    package = Path(ferry.__file__).parent.parent
    program = f"import sys, time; sys.path.insert(0, {str(package)!r}); import numpy; "
    program += "start = time.perf_counter(); import ferry; print(time.perf_counter() - start)"
    # The first run writes the bytecode that an installed package has.
    command = [sys.executable, "-E", "-X", f"pycache_prefix={folder}", "-c", program]
    return min(float(tools.run(*command).stdout) for _ in range(1 + min(repeats, 10))) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.calls", description=__doc__)
    parser.add_argument("--repeats", type=int, default=20, metavar="N", help="samples of a large call (default 20)")
    repeats = parser.parse_args().repeats
    if repeats < 1:
        parser.error("--repeats must be at least 1")
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            compile_row(tools.ROOT / "examples/tma_scale.ll", "sm_90a", 100 * repeats),
            compile_row(corpus.KERNELS / "triton/attention_bwd.sm100.ll", "sm_100a", repeats),
            launch_row(BLOCK, 100 * repeats, Path(folder)),
            launch_row(1 << 20, repeats, Path(folder)),
        ]
        importing = import_milliseconds(repeats, folder)
    print(f"{report.machine()} The best call of up to {100 * repeats:,}; launches have their checks on.\n")
    print(markdown.table(["One call", "C", "Python", "The command"], rows))
    print(f"After NumPy, `import ferry` takes {importing:.1f} ms.")


if __name__ == "__main__":
    try:
        main()
    except (tools.ToolError, ferry.Error) as error:
        sys.exit(f"error: {error}")
