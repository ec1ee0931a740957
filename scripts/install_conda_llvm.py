"""Installs LLVM, MLIR and a C++ toolchain from conda-forge into a folder. Needs neither conda nor root."""

import asyncio
import sys
import tempfile
from pathlib import Path

import rattler
from rattler.exceptions import SolverError

CHANNELS = ["conda-forge"]
# nvcc needs a g++ that it knows.
PACKAGES = ["clangxx 22.*", "lld 22.*", "clang-tools 22.*", "clang-format 22.*", "gxx 14.*", "zlib", "zstd-static"]


async def resolve(gateway: rattler.Gateway) -> list[rattler.RepoDataRecord]:
    async def solve(*specs: str) -> list[rattler.RepoDataRecord]:
        host = rattler.VirtualPackage.detect()
        return await rattler.solve(CHANNELS, [*PACKAGES, *specs], gateway=gateway, virtual_packages=host)

    try:
        return await solve("mlir 22.*")
    except SolverError:
        # Partial mirrors can lack libmlir22. ferry links the archives in `mlir` itself and does not need it.
        found = await gateway.query(CHANNELS, [rattler.Platform.current()], ["mlir 22.*"], recursive=False)
        if not found[0]:
            raise
        mlir = max(found[0], key=lambda record: record.version)
        records = await solve(f"llvmdev {mlir.version}.*")
        print("setup: MLIR's shared library is not available, so mlir-translate, which `make bench` uses, will not run")
        return [*records, mlir]


async def install(prefix: Path) -> None:
    with tempfile.TemporaryDirectory(dir=prefix.parent) as cache:
        records = await resolve(rattler.Gateway(cache_dir=Path(cache, "index")))
        print(f"setup: fetching {len(records)} packages, {sum(record.size or 0 for record in records) >> 20} MiB")
        await rattler.install(records, prefix, cache_dir=Path(cache, "packages"), show_progress=sys.stderr.isatty())
    for tool in ["FileCheck", "count", "not", "split-file"]:
        link = prefix / "bin" / tool
        link.unlink(missing_ok=True)
        link.symlink_to(Path("..", "libexec", "llvm", tool))


if __name__ == "__main__":
    asyncio.run(install(Path(sys.argv[1]).resolve()))
