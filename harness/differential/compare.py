"""Judges the three results of each kernel, and cuts a kernel that ferry gets wrong down to the value that shows it."""

import dataclasses
import enum
import re
import shlex
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

from harness import tools
from harness.differential import execute
from harness.differential.builder import Observation
from harness.differential.execute import Result
from harness.differential.kernel import THREADS, Kernel, generate, is_exotic

BATCH = 10  # kernels to a module
SECOND_OPINIONS = [["-O2"], ["-O0", "-mllvm", "-combiner-disabled"]]


class Verdict(enum.Enum):
    AGREE = "agree three ways"
    HOST_ONLY = "use what llc is known to get wrong, and agree with the host"
    LLC_WRONG = "agree with the host, where llc differs or fails"
    HOST_FAILS = "agree with llc, where the host's compiler fails"
    HOST_WRONG = "agree with llc and with the host compiled another way, where the host at -O0 differs"
    UNDECIDED = "agree with llc, but not with the host"
    FERRY_WRONG = "are wrong from ferry"


@dataclass(frozen=True)
class Finding:
    seed: int
    verdict: Verdict
    detail: str = ""


def flags_for(seed: int) -> tuple[list[str], list[str]]:
    """For both compilers, and for ferry alone."""
    random = Random(seed // BATCH)
    common = tools.target_flags(random.choice(["sm_80", "sm_90a", "sm_90a", "sm_100a"]), 88)
    return common + ["-nvptx-short-ptr"] * (random.random() < 0.3), random.choice([[], [], [], ["-O0"], ["--optimize"]])


def first_difference(kernel: Kernel, got: bytes, want: bytes) -> tuple[Observation, str]:
    """Of the values, the one made first; the dumps of memory come last."""

    def order(observation: Observation) -> int:
        number = re.search(r"\d+", observation.name)
        return int(number[0]) if number else len(kernel.text)

    for observation in sorted(kernel.observations, key=order):
        for thread in range(THREADS):
            start = thread * kernel.output_bytes + observation.offset
            ours, theirs = (data[start : start + observation.size] for data in [got, want])
            if ours != theirs:
                line = re.search(rf"{observation.name} = .*", kernel.text)
                what = line[0] if line else observation.name
                return (
                    observation,
                    f"{what}\nin thread {thread} is 0x{ours[::-1].hex()}\n      but should be 0x{theirs[::-1].hex()}",
                )
    return kernel.observations[0], "bytes between the observed values were written"


def explain(kernel: Kernel, got: Result, want: Result) -> str:
    if isinstance(got, str):
        return got
    return f"the reference failed: {want}" if isinstance(want, str) else first_difference(kernel, got, want)[1]


def judge(seed: int, kernel: Kernel, ferry: Result, llc: Result, host: Result) -> Finding:
    if isinstance(ferry, bytes):
        if ferry == host and is_exotic(seed):
            return Finding(seed, Verdict.HOST_ONLY)
        if ferry == host:
            return (
                Finding(seed, Verdict.AGREE)
                if llc == host
                else Finding(seed, Verdict.LLC_WRONG, explain(kernel, llc, host))
            )
        if ferry == llc:
            return Finding(
                seed, Verdict.HOST_FAILS if isinstance(host, str) else Verdict.UNDECIDED, explain(kernel, ferry, host)
            )
    return Finding(seed, Verdict.FERRY_WRONG, explain(kernel, ferry, host if isinstance(host, bytes) else llc))


def check(seeds: range, assemble: bool = False) -> list[Finding]:
    """The seeds must be of one batch."""
    kernels = list(map(generate, seeds))
    common, own = flags_for(seeds[0])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ferry = execute.in_simulator(kernels, folder, "ferry", common + own, assemble)
        plain = [kernel for seed, kernel in zip(seeds, kernels, strict=True) if not is_exotic(seed)]
        results = iter(execute.in_simulator(plain, folder, "llc", common))
        llc = ["llc was not tried" if is_exotic(seed) else next(results) for seed in seeds]
        findings = list(map(judge, seeds, kernels, ferry, llc, execute.on_host(kernels, folder)))
        # The host's compiler has bugs too. Where it stands alone, it is asked again.
        for index, finding in enumerate(findings):
            if finding.verdict == Verdict.UNDECIDED and any(
                execute.on_host([kernels[index]], folder, flags) == [llc[index]] for flags in SECOND_OPINIONS
            ):
                findings[index] = Finding(finding.seed, Verdict.HOST_WRONG)
        return findings


def save(seed: int, folder: Path) -> str:
    """Writes the kernel, and one with only its first wrong value and what that needs. Returns how to run them."""
    folder.mkdir(parents=True, exist_ok=True)
    kernel = generate(seed)
    flags = [flag for part in flags_for(seed) for flag in part]
    source = folder / f"{kernel.name}.ll"
    source.write_text(execute.module([kernel]), encoding="utf-8")

    def run(candidate: Kernel) -> tuple[Result, Result]:
        return execute.in_simulator([candidate], folder, "ferry", flags)[0], execute.on_host([candidate], folder)[0]

    got, want = run(kernel)
    if isinstance(got, bytes) and isinstance(want, bytes) and got != want:
        kept = first_difference(kernel, got, want)[0].offset
        reduced = dataclasses.replace(kernel, text=re.sub(rf".*; observes (?!{kept}\n).*\n", "", kernel.text))
        if len(set(run(reduced))) == 2:
            source = folder / f"{kernel.name}.reduced.ll"
            tools.run(
                tools.find("opt"),
                "-S",
                "-passes=function(adce),globaldce",
                "-o",
                source,
                stdin=execute.module([reduced]),
            )
    compile_ = shlex.join(map(str, [tools.FERRY, "compile", *flags, source]))
    launch = shlex.join(map(str, [tools.FERRY, "run", "-", "--launch", execute.write_launch(kernel, folder)]))
    return f"{compile_} | {launch}"
