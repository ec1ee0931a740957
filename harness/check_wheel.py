"""Installs a wheel, or anything else that pip takes, in a new environment outside the checkout, and uses it there.

python -m harness.check_wheel dist/NAME.whl
python -m harness.check_wheel git+file://$PWD
"""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from harness import tools

MAX_BYTES = 30_000_000
# What every Linux system has, and the wheel's own libraries.
ALLOWED_LIBRARIES = re.compile(r"(lib(c|m|dl|rt|pthread|gcc_s|ferry|cuda)|ld-linux[\w-]*)\.so")


def require(condition: object, problem: str) -> None:
    if not condition:
        raise tools.ToolError(problem)


def check_binaries(environment: Path) -> None:
    (package,) = environment.glob("lib/python3*/site-packages/ferry")
    for name in ["py.typed", "_native.pyi", "include/ferry/ferry.h", "lib/libferry.so"]:
        require((package / name).is_file(), f"the package lacks {name}")
    require((package.parent / "pytest_ferry/__init__.py").is_file(), "the pytest plug-in is missing")
    for binary in [environment / "bin/ferry", environment / "bin/ferry-llc", *package.rglob("*.so*")]:
        with binary.open("rb") as file:
            if file.read(4) != b"\x7fELF":
                require(binary == package / "lib/libferry.so", f"{binary.name} is not a real executable or library")
                continue
        headers = tools.run(tools.find("llvm-readelf"), "--dynamic", "--sections", binary).stdout
        require(".symtab" not in headers, f"{binary.name} is not stripped")
        for library in re.findall(r"\(NEEDED\).*\[(.*)\]", headers):
            require(ALLOWED_LIBRARIES.match(library), f"{binary.name} needs {library}")
        for path in re.findall(r"\(R(?:UN)?PATH\).*\[(.*)\]", headers):
            require(all(part.startswith("$ORIGIN") for part in path.split(":")), f"{binary.name} searches {path}")


def check_use(environment: Path) -> None:
    def run(program: str, *arguments: tools.Argument) -> str:
        return tools.run("env", "-i", environment / "bin" / program, *arguments).stdout

    readme = (tools.ROOT / "README.md").read_text(encoding="utf-8")
    manual = (tools.ROOT / "docs/python.md").read_text(encoding="utf-8")
    for name, page in [("README.md", readme), ("docs/python.md", manual)]:
        example = re.search(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
        if example is None:
            raise tools.ToolError(f"{name} has no Python example")
        run("python", "-c", example[1])
    require("there is a hang" in run("python", "examples/tma_scale.py"), "the example's bug was not found")
    ptx = run("ferry", "compile", "-mcpu=sm_90a", "examples/tma_scale.ll")
    require(".entry tma_scale" in ptx, "ferry gave no PTX")
    require(run("ferry-llc", "-mcpu=sm_90a", "examples/tma_scale.ll", "-o", "-") == ptx, "ferry-llc gave other PTX")
    program = "import ctypes; print(ctypes.CDLL('libcuda.so.1').cuInit(0))"
    require(run("ferry", "exec", environment / "bin/python", "-c", program) == "0\n", "ferry exec gave no device")


def main(requirement: str) -> None:
    if (wheel := Path(requirement)).is_file():
        require(wheel.stat().st_size < MAX_BYTES, f"{wheel} has {wheel.stat().st_size:,} bytes")
        requirement = str(wheel.resolve())
    with tempfile.TemporaryDirectory(prefix="ferry wheel ") as folder:
        os.chdir(folder)
        environment = Path(folder, "environment")
        shutil.copytree(tools.ROOT / "examples", "examples")
        tools.run(sys.executable, "-m", "venv", environment)
        tools.run(environment / "bin/python", "-m", "pip", "install", "--no-compile", requirement)
        check_binaries(environment)
        check_use(environment)
    print(f"{requirement} installs and works.")


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except tools.ToolError as error:
        sys.exit(f"error: {error}")
