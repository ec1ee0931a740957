"""What ptxas makes of a module's PTX. This depends on nothing but the PTX and ptxas, so results are cached."""

import hashlib
import json
import re
import tempfile
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from bench import sass
from bench.cases import Case
from harness import corpus, tools

CACHE = tools.BUILD / "bench" / "cache"


@dataclass(frozen=True)
class Quality:
    instructions: int  # SASS, in all functions
    registers: int  # of the kernel that needs most
    spill_bytes: int  # stored plus loaded
    stack_bytes: int  # of the largest frame
    generic_accesses: int  # loads, stores and atomics whose memory is known only at run time
    accesses: int  # loads and stores of global, shared and generic memory
    access_bytes: int  # what those move, each counted once
    warnings: list[str]  # ptxas's codes, such as C7510 for serialised wgmma

    @property
    def access_width(self) -> float:
        return self.access_bytes / max(self.accesses, 1)


def compare(case: Case) -> tuple[Quality, Quality]:
    """The quality of ferry's PTX and of LLVM's."""
    ferry = corpus.ferry_ptx(case.module)
    llvm = corpus.llvm_ptx(case.module, case.file(".llc.ptx"))
    case.file(".ferry.ptx").write_text(ferry, encoding="utf-8")
    case.file(".llc.ptx").write_text(llvm, encoding="utf-8")
    return cached(ferry), cached(llvm)


def assess(ptx: str) -> Quality:
    with tempfile.NamedTemporaryFile(suffix=".cubin") as cubin:
        log = tools.ptxas(ptx, "-v", output=cubin.name).stderr
        code = list(sass.instructions(Path(cubin.name)))

    def numbers(pattern: str) -> list[int]:
        return [int(number) for number in re.findall(pattern, log)]

    complaints = [line for line in log.splitlines() if re.search(r"^ptxas[^:]*warning|\(C\d+\)", line)]
    codes = {found[1] if (found := re.search(r"\((C\d+)\)", line)) else "warning" for line in complaints}
    return Quality(
        instructions=len(code),
        registers=max(numbers(r"Used (\d+) registers"), default=0),
        spill_bytes=sum(numbers(r"(\d+) bytes spill")),
        stack_bytes=max(numbers(r"(\d+) bytes stack frame"), default=0),
        generic_accesses=sum(map(sass.is_generic_access, code)),
        accesses=sum(sass.bytes_moved(instruction) > 0 for instruction in code),
        access_bytes=sum(map(sass.bytes_moved, code)),
        warnings=sorted(codes),
    )


@cache
def _instruments() -> bytes:
    sources = b"".join(Path(file).read_bytes() for file in [__file__, sass.__file__])
    return tools.run(tools.find("ptxas"), "--version").stdout.encode() + sources


def cached(ptx: str) -> Quality:
    entry = CACHE / hashlib.sha256(_instruments() + ptx.encode()).hexdigest()
    if entry.exists():
        return Quality(**json.loads(entry.read_bytes()))
    quality = assess(ptx)
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=CACHE, delete=False) as pending:
        json.dump(asdict(quality), pending)
    Path(pending.name).replace(entry)
    return quality
