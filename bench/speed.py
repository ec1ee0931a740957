"""Times the two compilers. Every sample is a fresh process, the two take turns, and the best sample counts."""

import math
import os
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from bench.cases import LIBDEVICE, Case
from harness import corpus, tools

MEASURE = tools.BUILD / "bench" / "measure"
LLC_STAGES = tools.BUILD / "bench" / "llc-stages"
SAMPLING_SECONDS = 0.6


@dataclass
class Speed:
    """Times are in milliseconds. What was not measured is infinite."""

    codegen: float = math.inf
    process: float = math.inf
    ptxas: float = math.inf
    peak_mib: float = math.inf
    stages: dict[str, float] = field(default_factory=dict)

    def sample_process(self, commands: list[corpus.Command]) -> None:
        times, peaks = zip(*map(measure, commands), strict=True)
        self.process = min(self.process, sum(times))
        self.peak_mib = min(self.peak_mib, max(peaks))

    def sample_stages(self, command: corpus.Command) -> None:
        stages = parse_stages(tools.run(*command).stderr)
        self.codegen = min(self.codegen, code_generation(stages))
        self.stages = {name: min(ms, self.stages.get(name, math.inf)) for name, ms in stages.items()}

    def sample_ptxas(self, command: corpus.Command) -> None:
        self.ptxas = min(self.ptxas, measure(command)[0])


def samples(repeats: int, at_least: int = 3) -> Iterator[int]:
    """Counts up to `repeats`, but stops early on a slow job, where a millisecond of noise matters little."""
    deadline = time.monotonic() + SAMPLING_SECONDS
    for sample in range(repeats):
        if sample >= at_least and time.monotonic() > deadline:
            return
        yield sample


def parse_stages(report: str) -> dict[str, float]:
    return {name: float(ms) for name, ms in re.findall(r"^\s*(\S+)\s+([\d.]+) ms$", report, flags=re.MULTILINE)}


def code_generation(stages: dict[str, float]) -> float:
    """Every stage after `verify` and before `write`, so that a new stage cannot go uncounted."""
    names = list(stages)
    if "codegen" not in names:
        raise tools.ToolError(f"no time was reported for code generation, only for {names}")
    first = names.index("verify") + 1 if "verify" in names else 0
    last = names.index("write") if "write" in names else len(names)
    return sum(stages[name] for name in names[first:last])


def compare(case: Case, repeats: int, ptxas_repeats: int) -> tuple[Speed, Speed]:
    """ferry's speed and LLVM's."""
    source = case.make_source()
    ferry_output, llc_output, stages_output = (case.file(f".{tool}.ptx") for tool in ["ferry", "llc", "llc-stages"])
    ferry_command = corpus.ferry_command(case.module, source, ferry_output)
    llvm_commands = corpus.llvm_commands(case.module, source, llc_output)
    stages_command = [LLC_STAGES, *llvm_commands[-1][1:-1], stages_output]

    ferry, llvm = Speed(), Speed()
    for _ in samples(repeats):
        ferry.sample_process([ferry_command])
        llvm.sample_process(llvm_commands)
        ferry.sample_stages([*ferry_command, "--time"])
        llvm.sample_stages(stages_command)
    if stages_output.read_bytes() != llc_output.read_bytes():
        raise tools.ToolError(f"llc-stages did not do llc's work: {stages_output} differs from {llc_output}")
    stages_output.unlink()
    if case.group == LIBDEVICE:  # ferry's stages include linking and optimising; llc's do not
        ferry.codegen = llvm.codegen = math.inf

    llc_ptx = tools.without_debug_flag(llc_output.read_text(encoding="utf-8"))
    llc_output.write_text(llc_ptx, encoding="utf-8")
    for _ in samples(ptxas_repeats, at_least=1):
        for speed, ptx in [(ferry, ferry_output), (llvm, llc_output)]:
            speed.sample_ptxas([*tools.ptxas_command(ptx.read_text(encoding="utf-8")), ptx, "-o", os.devnull])
    return ferry, llvm


def measure(command: corpus.Command) -> tuple[float, float]:
    """A command's wall time in milliseconds and its peak memory in MiB."""
    ms, kib = tools.run(MEASURE, *command).stdout.split()[-2:]
    return float(ms), int(kib) / 1024
