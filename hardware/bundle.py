"""A bundle is all that the GPU machine needs of a corpus: launches.json, and each module's PTX from both compilers."""

import shutil
import tempfile
from pathlib import Path

from harness import corpus, launches

COMPILERS = ["ferry", "llc"]


def ptx_path(bundle: Path, module: str, compiler: str) -> Path:
    return bundle / f"{module}.{compiler}.ptx"


def prepare(folder: Path, bundle: Path) -> int:
    """Returns the number of modules. launches.json comes last, so that a failure leaves nothing that looks complete."""
    (bundle / "launches.json").unlink(missing_ok=True)
    launched = {launch.file for launch in launches.load(folder)}
    modules = [module for module in corpus.load(folder) if module.name in launched]
    if unlisted := {file for file in launched if not file.endswith(".ptx")} - {module.name for module in modules}:
        raise ValueError(f"launches.json names {', '.join(sorted(unlisted))}, but manifest.tsv does not")
    bundle.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for module in modules:
            texts = [corpus.ferry_ptx(module), corpus.llvm_ptx(module, Path(scratch, "module.ptx"))]
            for compiler, ptx in zip(COMPILERS, texts, strict=True):
                path = ptx_path(bundle, module.name, compiler)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(ptx, encoding="utf-8")
    shutil.copyfile(folder / "launches.json", bundle / "launches.json")
    return len(modules)


def load(bundle: Path) -> list[launches.Launch]:
    """The launches of compiled modules; a corpus's own PTX files involve neither compiler."""
    if not (bundle / "launches.json").exists():
        raise ValueError(f"{bundle} holds no prebuilt files; run `make hardware-files` on a machine that builds ferry")
    return [launch for launch in launches.load(bundle) if not launch.file.endswith(".ptx")]
