"""NVIDIA's libNVVM as a second peer, on the modules that it accepts."""

import re
from dataclasses import dataclass

from bench import quality, speed
from bench.cases import Case
from harness import corpus, tools

COMPILER = tools.BUILD / "bench" / "nvvm-compile"


@dataclass(frozen=True)
class Outcome:
    speed: speed.Speed
    quality: quality.Quality


def adapt(ir: str) -> str:
    """Adds the triple and the version that libNVVM demands, and drops two hints that are newer than its parser."""
    ir = re.sub(r"nocreateundeforpoison |, target_mem\d: \w+", "", ir)
    if not re.search(r"^target triple", ir, flags=re.MULTILINE):
        ir = f'target triple = "{tools.TRIPLE}"\n{ir}'
    if "!nvvmir.version" not in ir:
        node = max(map(int, re.findall(r"^!(\d+) =", ir, flags=re.MULTILINE)), default=0) + 1
        ir += f"\n!nvvmir.version = !{{!{node}}}\n!{node} = !{{i32 2, i32 0}}\n"
    return ir


def compare(case: Case, repeats: int) -> tuple[Outcome, Outcome] | None:
    """ferry's outcome and libNVVM's. None if libNVVM refuses the module, or ptxas refuses libNVVM's PTX."""
    source, ferry_output, nvvm_output = (case.file(suffix) for suffix in [".nvvm.ll", ".ferry.ptx", ".nvvm.ptx"])
    source.write_text(adapt(case.module.text), encoding="utf-8")
    command: corpus.Command = [COMPILER, f"-arch={case.module.mcpu.replace('sm_', 'compute_')}", source, nvvm_output]
    try:
        tools.run(*command)
        nvvm_quality = quality.cached(tools.without_debug_flag(nvvm_output.read_text(encoding="utf-8")))
    except tools.ToolError:
        return None
    ferry, nvvm = speed.Speed(), speed.Speed()
    for _ in speed.samples(repeats):
        ferry.sample_process([corpus.ferry_command(case.module, case.module.path, ferry_output)])
        nvvm.sample_process([command])
    return Outcome(ferry, quality.cached(ferry_output.read_text(encoding="utf-8"))), Outcome(nvvm, nvvm_quality)
