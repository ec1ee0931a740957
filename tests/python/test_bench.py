"""The benchmark's instruments. No test here depends on how long anything takes."""

import sys
from dataclasses import replace

import pytest

from bench import cases, growth, nvvm, quality, report, speed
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


def assess_statement(target, statement):
    return quality.assess(
        f".version 8.8\n.target {target}\n.address_size 64\n.entry k(.param .u64 p) {{"
        ".reg .u64 %p; .reg .u32 %r<4>; ld.param.u64 %p, [p]; mov.u32 %r0, %tid.x; mad.wide.u32 %p, %r0, 16, %p;"
        f"{statement} ret; }}"
    )


@pytest.mark.parametrize("target", ["sm_80", "sm_90a", "sm_100a"])
@pytest.mark.parametrize("space", ["", ".global", ".shared"])
def test_accesses_are_counted_with_their_widths(target, space):
    types = {"u8": 1, "s8": 1, "u16": 2, "s16": 2, "u32": 4, "v2.u32": 8, "v4.u32": 16}
    for name, width in types.items():
        value = {8: "{%r0, %r1}", 16: "{%r0, %r1, %r2, %r3}"}.get(width, "%r0")
        copy = f"ld.volatile{space}.{name} {value}, [%p]; st.volatile{space}.{name} [%p+16], {value};"
        result = assess_statement(target, copy)
        assert (result.accesses, result.access_width, result.generic_accesses) == (2, width, 0 if space else 2)
    atomics = f"atom{space}.exch.b32 %r0, [%p], %r0; atom{space}.cas.b32 %r0, [%p+4], %r0, 1;"
    assert assess_statement(target, atomics).generic_accesses == (0 if space else 2)


def test_what_falls_short_of_llc():
    llc = quality.Quality(100, 100, 0, 0, generic_accesses=0, accesses=4, access_bytes=32, warnings=[])
    for change in [{"instructions": 105}, {"accesses": 8, "access_bytes": 64}, {"accesses": 2, "access_bytes": 8}]:
        assert not report.falls_short(replace(llc, **change), llc)
    for change in [{"registers": 106}, {"accesses": 8}, {"generic_accesses": 1}, {"warnings": ["C7510"]}]:
        assert report.falls_short(replace(llc, **change), llc)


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
    assert "| libdevice (2)  | 2.00 / 8.00 = 4.00x |\n" in report.speed(results)
    assert report.speed(results).endswith(f"| {first.name} | 1.00 / 2.00 = 2.00x |\n")  # the worst module


def test_libnvvm_is_compared_only_where_it_accepts_the_module():
    if not nvvm.COMPILER.exists():
        pytest.skip("this CUDA installation has no libNVVM")
    accepted, refused = (cases.select(corpus.KERNELS, f"^triton/{name}")[0] for name in ["dropout", "axpby"])
    assert all(side.quality.accesses == 4 for side in nvvm.compare(accepted, repeats=1))
    assert nvvm.compare(refused, repeats=1) is None


def test_growth_gives_up_on_llc_when_it_runs_out_of_time(monkeypatch):
    monkeypatch.setattr(growth, "LLC_SECONDS", 0)  # no limit
    assert all(time > 0 for time in growth.compare("huge_block", 1, sizes=(1, 2)).llc)
    monkeypatch.setattr(growth, "LLC_SECONDS", 1e-9)
    result = growth.compare("huge_block", 1, sizes=(1, 2, 3))
    assert report.growth({"huge_block": result}).count(" / slow |") == 3
