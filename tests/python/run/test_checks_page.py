"""The walk-throughs of docs/checks.md print what the page says that they do."""

import re
import textwrap

import numpy as np
import pytest

from harness import tools

EXAMPLE = (tools.ROOT / "examples/tma_scale.ll").read_text(encoding="utf-8")
PAGE = (tools.ROOT / "docs/checks.md").read_text(encoding="utf-8")
FENCE = "  call void @llvm.nvvm.fence.proxy.async.shared_cta()\n"
BARRIER = "  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)\n"


@pytest.fixture
def report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("x.npy", np.ones((64, 32), np.float32))

    def run(old, new):
        (tmp_path / "k.ll").write_text(EXAMPLE.replace(old, new), encoding="utf-8")
        return tools.run(
            tools.FERRY, *re.search(r"^    ferry (run k.ll .*)", PAGE, re.MULTILINE)[1].split(), check=False
        ).stderr

    return run


def without_positions(text):
    """These change with the compiler's output."""
    return re.sub(r"(?<=:)\d+|(?<=%)[a-z]+\d+", "", text)


@pytest.mark.parametrize(("old", "new"), [("i32 512", "i32 1024"), (FENCE + BARRIER, FENCE)], ids=["hang", "race"])
def test_the_page_shows_the_report(report, old, new):
    lines = [line for line in report(old, new).splitlines() if line.startswith("k.ll")]
    assert lines
    for line in lines:
        assert without_positions(textwrap.indent(line, "    ")) in without_positions(PAGE)


def test_without_the_fence(report):
    assert re.findall(r"error: .*\[(.*)\]", report(FENCE + BARRIER, BARRIER)) == ["proxy-fence"]
