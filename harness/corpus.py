"""A corpus is a folder of modules with a manifest.tsv (see kernels/README.md). This reads one, and says how ferry and
LLVM's own tools compile each module."""

import csv
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harness import tools

KERNELS = tools.ROOT / "kernels"

Command = list[tools.Argument]


@dataclass(frozen=True)
class Module:
    name: str  # the manifest's `file`, such as triton/softmax.sm90.ll
    path: Path
    mcpu: str
    ptx_version: int

    @cached_property
    def text(self) -> str:
        return self.path.read_text(encoding="utf-8")

    @cached_property
    def flags(self) -> list[str]:
        """For ferry and llc alike. llc replaces a module's data layout unless it is told about short pointers."""
        short_pointers = re.search(r'^target datalayout = "[^"]*p3:32', self.text, flags=re.MULTILINE)
        return tools.target_flags(self.mcpu, self.ptx_version) + (["-nvptx-short-ptr"] if short_pointers else [])

    @cached_property
    def calls_libdevice(self) -> bool:
        return re.search(r"^declare .*@__nv_", self.text, flags=re.MULTILINE) is not None


def load(folder: Path, pattern: str = "") -> list[Module]:
    """The corpus's LLVM IR and MLIR modules whose names contain the regular expression `pattern`."""
    with (folder / "manifest.tsv").open(encoding="utf-8-sig", newline="") as manifest:
        rows = csv.DictReader(manifest, delimiter="\t")
        if missing := {"file", "mcpu", "ptx"} - set(rows.fieldnames or []):
            raise ValueError(f"{manifest.name} has no column {', '.join(sorted(missing))}")
        return [
            Module(row["file"], folder.resolve() / row["file"], row["mcpu"], int(row["ptx"]))
            for row in rows
            if row["file"].endswith((".ll", ".mlir")) and re.search(pattern, row["file"])
        ]


def ferry_command(module: Module, source: Path, output: Path) -> Command:
    """Compiles `source`, which is the module's own file or its bitcode."""
    library: Command = ["--link", tools.libdevice()] if module.calls_libdevice else []
    return [tools.FERRY, "compile", "-O3", *module.flags, *library, source, "-o", output]


def llvm_commands(module: Module, source: Path, output: Path) -> list[Command]:
    """The same job by LLVM's tools, to be run in order. The last is llc; files on the way lie beside `output`."""
    commands: list[Command] = []
    target = ["-O3", f"-mtriple={tools.TRIPLE}", *module.flags]
    if source.suffix == ".mlir":
        flat, source = output.with_suffix(".mlir"), output.with_suffix(".ll")
        flat.write_text(_without_gpu_module(module.text), encoding="utf-8")
        commands.append([tools.find("mlir-translate"), "--mlir-to-llvmir", flat, "-o", source])
    if module.calls_libdevice:
        linked, optimised = output.with_suffix(".linked.bc"), output.with_suffix(".optimised.bc")
        link = ["--only-needed", "--internalize", "--suppress-warnings"]
        commands.append([tools.find("llvm-link"), *link, source, tools.libdevice(), "-o", linked])
        commands.append([tools.find("opt"), *target, linked, "-o", optimised])
        source = optimised
    return [*commands, [tools.find("llc"), *target, source, "-o", output]]


def llvm_ptx(module: Module, output: Path) -> str:
    """Runs LLVM's tools on the module, and returns PTX that is ready for ptxas."""
    for command in llvm_commands(module, module.path, output):
        tools.run(*command)
    return tools.without_debug_flag(output.read_text(encoding="utf-8"))


def ferry_ptx(module: Module) -> str:
    return tools.run(*ferry_command(module, module.path, Path("-"))).stdout


def _without_gpu_module(mlir: str) -> str:
    """mlir-translate skips the body of a gpu.module, so it gets the body as a plain module."""
    mlir = re.sub(r"gpu\.module @\w+[^\n]*\{", "module {", mlir)
    return re.sub(r"(?s)^.*?module attributes \{gpu.container_module\} \{(.*)\}\s*$", r"\1", mlir)
