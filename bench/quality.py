"""What ptxas makes of a module's PTX. This depends on nothing but the PTX and ptxas, so results are cached."""

import hashlib
import json
import re
import tempfile
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from bench.cases import Case
from harness import corpus, tools

CACHE = tools.BUILD / "bench" / "cache"

# From sm_70 on, an instruction is 16 bytes with the opcode in its low 12 bits.
INSTRUCTION_BYTES = 16
OPCODE_MASK = 0xFFF
NOP = 0x918


@dataclass(frozen=True)
class Quality:
    instructions: int  # SASS, in all functions
    registers: int  # of the kernel that needs most
    spill_bytes: int  # stored plus loaded
    stack_bytes: int  # of the largest frame
    warnings: list[str]  # ptxas's codes, such as C7510 for serialised wgmma


def compare(case: Case) -> tuple[Quality, Quality]:
    """The quality of ferry's PTX and of LLVM's."""
    ferry = corpus.ferry_ptx(case.module)
    llvm = corpus.llvm_ptx(case.module, case.file(".llc.ptx"))
    case.file(".ferry.ptx").write_text(ferry, encoding="utf-8")
    case.file(".llc.ptx").write_text(llvm, encoding="utf-8")
    return _cached(ferry), _cached(llvm)


def assess(ptx: str) -> Quality:
    with tempfile.NamedTemporaryFile(suffix=".cubin") as cubin:
        log = tools.ptxas(ptx, "-v", output=cubin.name).stderr
        instructions = _count_instructions(Path(cubin.name))

    def numbers(pattern: str) -> list[int]:
        return [int(number) for number in re.findall(pattern, log)]

    complaints = [line for line in log.splitlines() if re.search(r"^ptxas[^:]*warning|\(C\d+\)", line)]
    codes = {code[1] if (code := re.search(r"\((C\d+)\)", line)) else "warning" for line in complaints}
    return Quality(
        instructions=instructions,
        registers=max(numbers(r"Used (\d+) registers"), default=0),
        spill_bytes=sum(numbers(r"(\d+) bytes spill")),
        stack_bytes=max(numbers(r"(\d+) bytes stack frame"), default=0),
        warnings=sorted(codes),
    )


def _count_instructions(cubin: Path) -> int:
    """The length of the .text sections, less the NOPs that pad their ends."""
    listing = tools.run(tools.find("llvm-readobj"), "--sections", "--elf-output-style=JSON", cubin).stdout
    image = cubin.read_bytes()
    count = 0
    for entry in json.loads(listing)[0]["Sections"]:
        section = entry["Section"]
        if section["Name"]["Name"].startswith(".text"):
            starts = range(section["Offset"], section["Offset"] + section["Size"], INSTRUCTION_BYTES)
            opcodes = [int.from_bytes(image[start : start + 2], "little") & OPCODE_MASK for start in starts]
            while opcodes and opcodes[-1] == NOP:
                opcodes.pop()
            count += len(opcodes)
    return count


@cache
def _instruments() -> bytes:
    return tools.run(tools.find("ptxas"), "--version").stdout.encode() + Path(__file__).read_bytes()


def _cached(ptx: str) -> Quality:
    entry = CACHE / hashlib.sha256(_instruments() + ptx.encode()).hexdigest()
    if entry.exists():
        return Quality(**json.loads(entry.read_bytes()))
    quality = assess(ptx)
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=CACHE, delete=False) as pending:
        json.dump(asdict(quality), pending)
    Path(pending.name).replace(entry)
    return quality
