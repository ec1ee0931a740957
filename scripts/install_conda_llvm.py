"""Installs LLVM, MLIR and a C++ toolchain from conda-forge into a folder. Needs neither conda nor root."""

import asyncio
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import rattler
from rattler.exceptions import SolverError

CHANNELS = ["conda-forge"]
# nvcc needs a g++ that it knows.
PACKAGES = ["clangxx 22.*", "lld 22.*", "clang-tools 22.*", "clang-format 22.*", "gxx 14.*"]
PACKAGES += ["zlib", "zstd-static", "lz4-c 1.9.*", "lz4-c-static 1.9.*", "gtest", "pkg-config"]
SHARED_MLIR = "lib/libMLIR.so.22.1"


async def resolve(gateway: rattler.Gateway) -> list[rattler.RepoDataRecord]:
    async def solve(*specs: str) -> list[rattler.RepoDataRecord]:
        host = rattler.VirtualPackage.detect()
        return await rattler.solve(CHANNELS, [*PACKAGES, *specs], gateway=gateway, virtual_packages=host)

    try:
        return await solve("mlir 22.*")
    except SolverError:
        # Partial mirrors can lack libmlir22, the shared library; link_shared_mlir makes up for it.
        found = await gateway.query(CHANNELS, [rattler.Platform.current()], ["mlir 22.*"], recursive=False)
        if not found[0]:
            raise
        mlir = max(found[0], key=lambda record: record.version)
        return [*await solve(f"llvmdev {mlir.version}.*"), mlir]


def link_shared_mlir(prefix: Path) -> None:
    """Makes the library that mlir-translate, an oracle of the tests, loads. It is the sum of MLIR's archives."""
    archives = [path for path in prefix.glob("lib/libMLIR*.a") if not re.search("TableGen|Tblgen", path.name)]
    linker: list[str | Path] = [prefix / "bin/clang++", "-shared", "-fuse-ld=lld", "-o", prefix / SHARED_MLIR]
    subprocess.run(
        [*linker, "-Wl,--whole-archive", *sorted(archives), "-Wl,--no-whole-archive", "-lLLVM-22"], check=True
    )


async def install(prefix: Path) -> None:
    with tempfile.TemporaryDirectory(dir=prefix.parent) as cache:
        records = await resolve(rattler.Gateway(cache_dir=Path(cache, "index")))
        print(f"setup: fetching {len(records)} packages, {sum(record.size or 0 for record in records) >> 20} MiB")
        await rattler.install(records, prefix, cache_dir=Path(cache, "packages"), show_progress=sys.stderr.isatty())
    if not (prefix / SHARED_MLIR).exists():
        link_shared_mlir(prefix)
    for tool in ["FileCheck", "count", "not", "split-file"]:
        link = prefix / "bin" / tool
        link.unlink(missing_ok=True)
        link.symlink_to(Path("..", "libexec", "llvm", tool))


if __name__ == "__main__":
    asyncio.run(install(Path(sys.argv[1]).resolve()))
