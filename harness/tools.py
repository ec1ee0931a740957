"""Where ferry and its oracles are, and how to run them. Needs only the standard library, since lit imports it."""

import functools
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

Argument = str | Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("FERRY_BUILD_DIR", "build")
FERRY = BUILD / "bin" / "ferry"
STAND_INS = BUILD / "lib" / "ferry"
TRIPLE = "nvptx64-nvidia-cuda"

# scripts/setup.sh links .deps/llvm and .deps/cuda to the installations that it chose.
SEARCH_PATH = os.pathsep.join([str(ROOT / ".deps/llvm/bin"), str(ROOT / ".deps/cuda/bin"), *os.get_exec_path()])


class ToolError(Exception):
    """A tool is missing, or it failed. The message holds the command and what it printed."""


@functools.cache
def find(name: str) -> Path:
    """The path of one of LLVM's or CUDA's programs."""
    found = shutil.which(name, path=SEARCH_PATH)
    if found is None:
        raise ToolError(f"{name} was not found; `make deps` installs it")
    return Path(found)


def cuda_home() -> Path:
    """The installation that ptxas belongs to."""
    return find("ptxas").resolve().parent.parent


def libdevice() -> Path:
    """NVIDIA's bitcode math library."""
    return cuda_home() / "nvvm/libdevice/libdevice.10.bc"


def cudart() -> Path:
    """NVIDIA's own runtime library."""
    return next(cuda_home().glob("lib*/libcudart.so.13"))


def run(*command: Argument, stdin: str | None = None, check: bool = True) -> subprocess.CompletedProcess[str]:
    """Runs a command and captures its output as text. With `check`, a failure raises ToolError."""
    try:
        result = subprocess.run(
            command, input=stdin or "", capture_output=True, encoding="utf-8", errors="replace", check=False
        )
    except OSError as error:
        raise ToolError(f"cannot run {command[0]}: {error.strerror}") from error
    if check and result.returncode != 0:
        raise ToolError(f"{' '.join(map(str, command))} exited with {result.returncode}:\n{result.stderr}")
    return result


def target_flags(mcpu: str, ptx_version: int | None = None) -> list[str]:
    """The flags, the same for ferry and llc, that select e.g. ("sm_90a", 87)."""
    return [f"-mcpu={mcpu}", *([f"-mattr=+ptx{ptx_version}"] if ptx_version else [])]


def ferry(source: str | Path, *flags: Argument) -> str:
    """ferry's PTX for a file (a Path) or for the text of a module (a str)."""
    return _compile([FERRY, "compile", *flags], source)


def llc(source: str | Path, *flags: Argument) -> str:
    """llc -O3's PTX for a file (a Path) or for the text of a module (a str)."""
    return without_debug_flag(_compile([find("llc"), "-O3", f"-mtriple={TRIPLE}", *flags], source))


def _compile(command: Sequence[Argument], source: str | Path) -> str:
    if isinstance(source, Path):
        return run(*command, source, "-o", "-").stdout
    return run(*command, "-", "-o", "-", stdin=source).stdout


def without_debug_flag(ptx: str) -> str:
    """llc asks for a debug build as soon as there is line info, which turns ptxas's optimiser off."""
    return re.sub(r"^(\.target .*), debug$", r"\1", ptx, count=1, flags=re.MULTILINE)


def target_of(ptx: str) -> str:
    """The architecture that `ptx` declares, such as sm_90a."""
    target = re.search(r"^\s*\.target\s+(sm_\w+)", ptx, flags=re.MULTILINE)
    if target is None:
        raise ToolError("the PTX has no .target directive")
    return target[1]


def ptxas_command(ptx: str) -> list[Argument]:
    """The start of a ptxas command line for the target that `ptx` declares."""
    return [find("ptxas"), f"-arch={target_of(ptx)}"]


def ptxas(
    ptx: str, *flags: Argument, output: Argument = os.devnull, check: bool = True
) -> subprocess.CompletedProcess[str]:
    """Assembles PTX text for its own target. ptxas's messages are in the result's `stderr`."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "input.ptx")
        file.write_text(ptx, encoding="utf-8")
        return run(*ptxas_command(ptx), *flags, file, "-o", output, check=check)
