"""What is measured: each module as it is, each LLVM IR module again as bitcode, linking with libdevice, and
the assorted and the held-out kernels."""

import re
from dataclasses import dataclass
from pathlib import Path

from harness import corpus, tools

BITCODE = "bitcode"
LIBDEVICE = "libdevice"
ASSORTED = "assorted"
HELD_OUT = "heldout"
OUTPUT = tools.BUILD / "bench" / "output"


@dataclass(frozen=True)
class Case:
    group: str
    module: corpus.Module

    @property
    def name(self) -> str:
        return f"{self.group}/{self.module.path.stem}"

    @property
    def is_plain_ir(self) -> bool:
        """LLVM IR as text, with nothing to link."""
        return self.group not in (BITCODE, LIBDEVICE) and self.module.path.suffix == ".ll"

    @property
    def is_corpus_ir(self) -> bool:
        """What the headline figures are taken over."""
        return self.is_plain_ir and self.group not in (ASSORTED, HELD_OUT)

    def file(self, suffix: str) -> Path:
        """A file of this case's own. They are kept, for comparing the two compilers' PTX."""
        path = OUTPUT / f"{self.name}{suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def make_source(self) -> Path:
        if self.group != BITCODE:
            return self.module.path
        tools.run(tools.find("llvm-as"), self.module.path, "-o", self.file(".bc"))
        return self.file(".bc")


def select(folder: Path, pattern: str) -> list[Case]:
    cases = _cases(folder)
    # A corpus that lacks one of these groups borrows the repository's.
    borrowed = {LIBDEVICE, ASSORTED, HELD_OUT} - {case.group for case in cases}
    cases += [case for case in _cases(corpus.KERNELS) if case.group in borrowed]
    cases += [Case(BITCODE, case.module) for case in cases if case.is_corpus_ir]
    return [case for case in cases if re.search(pattern, case.name)]


def _cases(folder: Path) -> list[Case]:
    return [
        Case(LIBDEVICE if module.calls_libdevice else Path(module.name).parent.name or "modules", module)
        for module in corpus.load(folder)
    ]
