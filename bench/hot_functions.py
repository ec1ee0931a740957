"""Rewrites cmake/hot_functions.txt: the functions that compiling kernels/ runs, as Callgrind sees them."""

import re
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import corpus, tools

LIST = tools.ROOT / "cmake/hot_functions.txt"
HEADER = "# Written by `make hot-functions`. A name that is missing or out of date costs only speed."
# The held-out kernels stay unseen. MLIR and libdevice run thousands of functions that other input does not.
MODULES = r"^(triton|clang|assorted)/.*\.ll$"


def functions_run(ferry: Path, module: corpus.Module, as_bitcode: bool) -> set[str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = folder / "input.bc" if as_bitcode else module.path
        if as_bitcode:
            tools.run(tools.find("llvm-as"), module.path, "-o", source)
        _, *arguments = corpus.ferry_command(module, source, folder / "output.ptx")
        flags = ["--tool=callgrind", "--demangle=no", "--compress-strings=no", f"--callgrind-out-file={folder}/profile"]
        tools.run("valgrind", *flags, ferry, *arguments)
        return set(re.findall(r"^fn=([A-Za-z_][\w.$]*)", (folder / "profile").read_text("utf-8"), flags=re.MULTILINE))


def main() -> None:
    modules = [module for module in corpus.load(corpus.KERNELS, MODULES) if not module.calls_libdevice]
    runs = [(module, as_bitcode) for module in modules for as_bitcode in (False, True)]
    uses: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        # Valgrind cannot read the debug info in LLVM's archives.
        ferry = Path(folder, "ferry")
        tools.run(tools.find("llvm-strip"), "--strip-debug", tools.FERRY, "-o", ferry)
        for functions in pool.map(lambda run: functions_run(ferry, *run), runs):
            uses.update(functions)
    # The most used come first. Within a tier the order is by name, which keeps a class together and a change small.
    tiers = (len(runs) * 2 // 5, len(runs) // 10, 3)
    names = sorted((name for name in uses if uses[name] >= tiers[-1]), key=lambda n: ([uses[n] < t for t in tiers], n))
    LIST.write_text("\n".join([HEADER, *names, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
