"""The repository's own kernels, through each of the commands that take a corpus."""

import shutil
import sys
from xml.etree import ElementTree

import pytest

from hardware import bundle
from harness import corpus, launches, tools

MODULES = corpus.load(corpus.KERNELS)


def python(*arguments):
    return tools.run(sys.executable, "-m", *arguments, check=False)


@pytest.fixture
def small_corpus(tmp_path, monkeypatch):
    """A corpus of one module, with its launch."""
    monkeypatch.chdir(tools.ROOT)
    folder = tmp_path / "a corpus"
    (folder / "small").mkdir(parents=True)
    shutil.copy(corpus.KERNELS / "triton/axpby.sm80.ll", folder / "small/axpby.ll")
    (folder / "manifest.tsv").write_text("\ufefffile\tmcpu\tptx\r\nsmall/axpby.ll\tsm_80\t87\r\n", encoding="utf-8")
    (folder / "launches.json").write_text(
        '[{"file": "small/axpby.ll", "kernel": "axpby", "grid": [1, 1, 1], "block": [128, 1, 1], "cluster": [1, 1, 1],'
        ' "dynamic_shared_bytes": 0, "args": [], "expect": ""}]'
    )
    return folder


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.name)
def test_compiles_and_assembles(module):
    log = tools.ptxas(corpus.ferry_ptx(module), "-v").stderr
    kernels = [launch.kernel for launch in launches.load(corpus.KERNELS) if launch.file == module.name]
    assert kernels
    assert all(f"Compiling entry function '{kernel}'" in log for kernel in kernels)


def test_the_example_compiles_and_assembles():
    ptx = tools.ferry(tools.ROOT / "examples/tma_scale.ll", "-mcpu=sm_90a")
    assert ptx.count("cp.async.bulk.tensor.2d") == 2
    tools.ptxas(ptx)


def test_make_corpus_names_the_module_that_fails(small_corpus):
    assert python("harness.check_corpus", "--corpus", small_corpus).returncode == 0
    (small_corpus / "small/axpby.ll").write_text("nonsense")
    result = python("harness.check_corpus", "--corpus", small_corpus)
    assert result.stdout.startswith("FAIL small/axpby.ll")
    assert result.returncode == 1


def test_make_bench_fills_every_column(small_corpus, tmp_path):
    flags = ["--repeats=1", "--filter=axpby|black_scholes|crc32", "--summary", "--chart", tmp_path / "chart.svg"]
    result = python("bench", "--corpus", small_corpus, *flags)
    assert result.returncode == 0, result.stderr
    speed, quality = result.stdout.split("## After ptxas")
    ratios = {line.split()[1]: line.count("x |") for line in speed.splitlines() if "(1)" in line}
    assert ratios == {"small": 5, "heldout": 5, "bitcode": 3, "libdevice": 4}
    assert "| small (1) " in quality
    assert len(ElementTree.parse(tmp_path / "chart.svg").findall(".//{*}circle")) == 2 * 7  # modules times figures


def test_make_hardware_files_holds_both_compilers_ptx(small_corpus, tmp_path):
    assert python("hardware", "prepare", "--corpus", small_corpus, tmp_path / "bundle").returncode == 0
    shutil.rmtree(small_corpus)
    (launch,) = bundle.load(tmp_path / "bundle")
    texts = {bundle.ptx_path(tmp_path / "bundle", launch.file, side).read_text() for side in bundle.COMPILERS}
    assert len(texts) == 2
    assert all(".entry axpby" in text and "\n.target sm_80\n" in text for text in texts)
