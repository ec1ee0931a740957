"""The compiler's output, run: the repository's launches, and random kernels."""

import dataclasses

import pytest

from harness import check_launches, corpus, tools
from harness.differential import compare, execute
from harness.differential.compare import BATCH, Verdict


@pytest.mark.parametrize("case", check_launches.cases(corpus.KERNELS), ids=lambda case: case.name)
def test_launch(case):
    assert case.problems(seeds=2) == []


@pytest.mark.parametrize("kernel", ["softmax", "matmul_ptr", "matmul_tma"])
def test_every_set_of_vector_instructions_gives_the_same_bytes(kernel, monkeypatch):
    case = next(case for case in check_launches.cases(corpus.KERNELS) if case.launch.kernel == kernel)
    results = set()
    for vectors in ["", "avx2", "baseline"]:
        monkeypatch.setenv("FERRY_VECTORS", vectors)
        results.add(tuple(array.tobytes() for array in case.outputs("ferry", 0).values()))
    assert len(results) == 1


def test_a_wrong_launch_is_reported():
    case = next(case for case in check_launches.cases(corpus.KERNELS) if case.launch.kernel == "axpby")
    wrong = dataclasses.replace(case, launch=dataclasses.replace(case.launch, expect="out = x"))
    assert "elements are wrong" in wrong.problems(seeds=1)[0]


@pytest.mark.parametrize("first", range(0, 300, BATCH))
def test_random_kernels(first):
    findings = compare.check(range(first, first + BATCH))
    assert [finding for finding in findings if finding.verdict not in [Verdict.AGREE, Verdict.HOST_ONLY]] == []


def test_a_miscompile_is_found_and_reduced(monkeypatch, tmp_path):
    correct = tools.ferry
    monkeypatch.setattr(execute.tools, "ferry", lambda ir, *flags: correct(ir.replace("= fmul", "= fadd"), *flags))
    wrong = [finding.seed for finding in compare.check(range(BATCH)) if finding.verdict == Verdict.FERRY_WRONG]
    assert "reduced.ll" in compare.save(wrong[0], tmp_path)
    whole, reduced = ((tmp_path / f"k{wrong[0]}{suffix}").read_text() for suffix in [".ll", ".reduced.ll"])
    assert "fmul" in reduced
    assert reduced.count("store") < whole.count("store")
