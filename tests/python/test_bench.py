"""The benchmark's instruments. No test here depends on how long anything takes."""

import sys

import pytest

from bench import cases, quality, report, speed
from harness import corpus, tools


def test_code_generation_is_every_stage_between_verify_and_write():
    text = "read  1.000 ms\nverify  2.000 ms\nprepare  4.000 ms\nnew  8.000 ms\ncodegen  16.000 ms\nwrite  32.000 ms\n"
    assert speed.code_generation(speed.parse_stages(text)) == 28
    with pytest.raises(tools.ToolError, match="no time was reported"):
        speed.code_generation(speed.parse_stages("read 1.000 ms\n"))


def test_peak_memory_is_the_programs_own():
    small, large = speed.Speed(), speed.Speed()
    ballast = b"x" * (100 << 20)
    small.sample_process([[tools.find("true")]])
    large.sample_process([[tools.find("true")], [sys.executable, "-c", f"b'x' * {len(ballast)}"]])
    assert small.peak_mib < 20
    assert large.peak_mib > 100


def test_a_failed_run_is_not_timed():
    with pytest.raises(tools.ToolError, match="exited with 1"):
        speed.Speed().sample_process([[tools.find("false")]])


def test_instructions_are_counted_without_padding():
    def count(barriers):
        body = "bar.sync 0;" * barriers
        return quality.assess(
            f".version 8.0\n.target sm_90\n.address_size 64\n.entry k() {{ {body} ret; }}"
        ).instructions

    assert [count(barriers) - count(1) for barriers in [2, 3, 20]] == [1, 2, 19]


def test_spills_and_warnings_are_reported():
    values = range(60)
    loads = "".join(f"ld.volatile.global.u32 %r{i}, [%p+{4 * i}];" for i in values)
    stores = "".join(f"st.volatile.global.u32 [%p+{4 * i}], %r{i};" for i in reversed(values))
    result = quality.assess(
        ".version 8.0\n.target sm_90\n.address_size 64\n.entry k(.param .u64 p) .maxnreg 8 {"
        f".reg .u64 %p; .reg .u32 %r<60>; ld.param.u64 %p, [p]; {loads} {stores} ret; }}"
    )
    assert result.registers == 24  # ptxas warns that it raises the limit to this
    assert result.warnings == ["warning"]
    assert result.spill_bytes >= 2 * 4 * (60 - 24)
    assert result.stack_bytes >= 4 * (60 - 24)


def test_groups_are_geometric_means():
    first, second = cases.select(corpus.KERNELS, "^libdevice/")
    results = {
        first: (speed.Speed(process=1), speed.Speed(process=2)),
        second: (speed.Speed(process=4), speed.Speed(process=32)),
    }
    assert report.speed(results).endswith("| libdevice (2)  | 2.00 / 8.00 = 4.00x |\n")
