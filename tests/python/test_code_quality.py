"""After ptxas, ferry's code for the repository's kernels needs no more than llc's, but for the excesses on record."""

import csv

import pytest

from bench import cases, quality
from harness import corpus

FIGURES = ["registers", "spill_bytes", "stack_bytes", "generic_accesses"]
CASES = [case for case in cases.select(corpus.KERNELS, "") if case.group != cases.BITCODE]

with (corpus.KERNELS / "excesses.tsv").open(encoding="utf-8", newline="") as table:
    RECORD = {(row["module"], row["figure"]): int(row["excess"]) for row in csv.DictReader(table, delimiter="\t")}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_no_worse_than_llc(case):
    ferry, llc = quality.compare(case)
    excesses = {figure: getattr(ferry, figure) - getattr(llc, figure) for figure in FIGURES}
    grown = {figure: excess for figure, excess in excesses.items() if excess > RECORD.get((case.name, figure), 0)}
    assert not grown, f"{case.name} exceeds llc by {grown}, which is more than kernels/excesses.tsv allows"
    assert set(ferry.warnings) <= set(llc.warnings)


def test_the_record_names_real_modules_and_figures():
    assert set(RECORD) <= {(case.name, figure) for case in CASES for figure in FIGURES}
