"""What is measured: each module as it is, each LLVM IR module again as bitcode, and linking with libdevice."""

import re
from dataclasses import dataclass
from pathlib import Path

from harness import corpus, tools

BITCODE = "bitcode"
LIBDEVICE = "libdevice"
OUTPUT = tools.BUILD / "bench" / "output"


@dataclass(frozen=True)
class Case:
    group: str
    module: corpus.Module

    @property
    def name(self) -> str:
        return f"{self.group}/{self.module.path.stem}"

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
    modules = corpus.load(folder)
    plain = [module for module in modules if not module.calls_libdevice]
    # Front ends usually link libdevice themselves, so most corpora leave that job to the repository's kernels.
    linking = [module for module in modules if module.calls_libdevice]
    linking = linking or [module for module in corpus.load(corpus.KERNELS) if module.calls_libdevice]
    cases = [
        *(Case(Path(module.name).parent.name or "modules", module) for module in plain),
        *(Case(BITCODE, module) for module in plain if module.path.suffix == ".ll"),
        *(Case(LIBDEVICE, module) for module in linking),
    ]
    return [case for case in cases if re.search(pattern, case.name)]
