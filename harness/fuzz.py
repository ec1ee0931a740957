"""`make fuzz`: whatever the input, ferry must give PTX that ptxas accepts, or a clean error. A seed fixes one case."""

import argparse
import functools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random

from harness import corpus, mutations, tools

TARGETS = ["sm_75", "sm_80", "sm_89", "sm_90", "sm_90a", "sm_100a", "sm_120"]
EXTRA_FLAGS = [[], [], [], ["-O0"], ["--optimize"], ["-nvptx-short-ptr"], ["-fp-contract=fast"]]
LARGEST_SOURCE = 64 << 10
TIME_LIMIT_SECONDS = 60
# A correct compiler can still be asked for more than the GPU has.
OUT_OF_RESOURCES = re.compile(r"uses too much|Insufficient registers|Register allocation failed")
# A sanitizer's report must not pass for ferry's own exit status 1.
ENVIRONMENT = {
    **os.environ,
    "ASAN_OPTIONS": "exitcode=99:allocator_may_return_null=1:max_allocation_size_mb=1024:detect_leaks=0",
    "UBSAN_OPTIONS": "exitcode=99",
}


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple[str, ...]


@dataclass(frozen=True)
class Case:
    suffix: str
    data: bytes
    flags: list[str]
    assemble: bool = True
    damaged: bool = False  # then an error need not have a line


@dataclass(frozen=True)
class Verdict:
    seed: int
    kind: str
    outcome: str  # "compiled", "refused" or "FAILED"
    detail: str = ""


def load_sources(folder: Path) -> list[Source]:
    """The corpus's small modules, and the valid test cases."""
    sources = [Source(module.path, tuple(module.flags)) for module in corpus.load(folder)]
    for path in sorted((tools.ROOT / "tests/cases/valid").iterdir()):
        sources.append(Source(path, tuple(re.findall(r"FLAGS: (.*)", path.read_text(encoding="utf-8"))[0].split())))
    return [source for source in sources if source.path.stat().st_size <= LARGEST_SOURCE]


@functools.cache
def bitcode(path: Path) -> bytes:
    return subprocess.run([tools.find("llvm-as")], input=path.read_bytes(), capture_output=True, check=True).stdout


def stress(random: Random, _sources: Sequence[Source]) -> Case:
    size = random.choice([20, 50, 100, 200])
    text = tools.run(tools.find("llvm-stress"), f"-seed={random.getrandbits(31)}", f"-size={size}").stdout
    if random.random() < 0.5:
        text = text.replace("define void", "define ptx_kernel void")
    return Case(".ll", text.encode(), [f"-mcpu={random.choice(TARGETS)}", *random.choice(EXTRA_FLAGS)])


def mutated(random: Random, sources: Sequence[Source]) -> Case:
    source = random.choice(sources)
    text = mutations.mutate(source.path.read_text(encoding="utf-8"), random)
    flags = [f"-mcpu={random.choice(TARGETS)}"] if random.random() < 0.15 and "asm " not in text else source.flags
    return Case(source.path.suffix, text.encode(), [*flags, *random.choice(EXTRA_FLAGS)])


def garbled(random: Random, sources: Sequence[Source]) -> Case:
    suffix = random.choice([".ll", ".bc", ".mlir"])
    source = random.choice([each for each in sources if (each.path.suffix == ".mlir") == (suffix == ".mlir")])
    text = source.path.read_bytes()
    data = mutations.garble(bitcode(source.path) if suffix == ".bc" else text, random)
    return Case(suffix, data, list(source.flags), assemble=b"asm " not in text, damaged=True)


KINDS: dict[str, Callable[[Random, Sequence[Source]], Case]] = {
    "stress": stress,
    "mutated": mutated,
    "garbled": garbled,
}


def judge(case: Case, folder: Path) -> tuple[str, str]:
    """The outcome, and what went wrong if anything did."""
    source, output = folder / f"input{case.suffix}", folder / "output.ptx"
    source.write_bytes(case.data)
    command: list[tools.Argument] = [tools.FERRY, "compile", "--diagnostics=json", *case.flags, source, "-o", output]
    try:
        result = subprocess.run(command, capture_output=True, timeout=TIME_LIMIT_SECONDS, env=ENVIRONMENT, check=False)
    except subprocess.TimeoutExpired:
        return "FAILED", "hang"
    report = result.stderr.decode(errors="replace")
    if result.returncode not in (0, 1):
        return "FAILED", f"exit status {result.returncode}: {report[:2000]}"
    try:
        errors = [each for each in json.loads(report.split("\n")[-2]) if each["severity"] == "error"]
    except (ValueError, IndexError):
        return "FAILED", f"the diagnostics are not JSON: {report[:2000]}"
    if bool(errors) != bool(result.returncode) or bool(errors) == output.exists():
        return "FAILED", "the exit status, the errors and the output file disagree"
    for error in errors:
        if "internal error" in error["message"]:
            return "FAILED", error["message"]
        if error["line"] == 0 and not case.damaged:
            return "FAILED", "no line: " + error["message"]
    if errors:
        return "refused", errors[0]["message"]
    if case.assemble:
        ptxas = tools.ptxas(output.read_text(encoding="utf-8", errors="replace"), "-c", "-O0", check=False)
        if ptxas.returncode != 0 and not OUT_OF_RESOURCES.search(ptxas.stderr):
            complaints = re.findall(r"(?:error|fatal) *: (.*)", ptxas.stderr)
            return "FAILED", "ptxas: " + (complaints[0] if complaints else f"exit status {ptxas.returncode}")
    return "compiled", ""


def run_seed(seed: int, kinds: Sequence[str], sources: Sequence[Source], keep: Path) -> Verdict:
    """Saves a failing input in `keep`."""
    kind = kinds[seed % len(kinds)]
    case = KINDS[kind](Random(seed), sources)
    with tempfile.TemporaryDirectory() as folder:
        outcome, detail = judge(case, Path(folder))
    if outcome == "FAILED":
        keep.mkdir(parents=True, exist_ok=True)
        saved = keep / f"{kind}_{seed}{case.suffix}"
        saved.write_bytes(case.data)
        detail += "\n    " + shlex.join([os.path.relpath(tools.FERRY), "compile", *case.flags, os.path.relpath(saved)])
    return Verdict(seed, kind, outcome, detail)


def summarise(verdicts: Sequence[Verdict], outcome: str) -> None:
    """Prints one example of each message, the commonest first."""
    groups: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        if verdict.outcome == outcome:
            groups.setdefault(re.sub(r"0x\w+|\d+|'[^']*'", "", verdict.detail.split("\n")[0]), []).append(verdict)
    for group in sorted(groups.values(), key=len, reverse=True):
        print(f"{len(group)} x {outcome}, as {group[0].kind} seed {group[0].seed}: {group[0].detail}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="make fuzz", description=__doc__)
    parser.add_argument("--count", type=int, default=10_000, help="how many cases")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--kind", choices=KINDS, action="append", help="only this kind of case; may be repeated")
    parser.add_argument("--corpus", type=Path, default=corpus.KERNELS, help="a folder with a manifest.tsv")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--refusals", action="store_true", help="list the clean errors too")
    options = parser.parse_args()
    kinds = options.kind or list(KINDS)
    run = functools.partial(run_seed, kinds=kinds, sources=load_sources(options.corpus), keep=tools.BUILD / "fuzz")
    with ThreadPoolExecutor(options.jobs) as pool:
        verdicts = list(pool.map(run, range(options.seed, options.seed + options.count)))

    if options.refusals:
        summarise(verdicts, "refused")
    summarise(verdicts, "FAILED")
    counts = Counter((verdict.kind, verdict.outcome) for verdict in verdicts)
    for kind in kinds:
        print(f"{kind}:", ", ".join(f"{counts[kind, each]} {each}" for each in ("compiled", "refused", "FAILED")))
    return int(any(verdict.outcome == "FAILED" for verdict in verdicts))


if __name__ == "__main__":
    sys.exit(main())
