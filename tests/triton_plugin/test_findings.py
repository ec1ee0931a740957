"""A bug in a kernel is an exception that starts with the kernel's Python line."""

import inspect
import pickle
import runpy

import pytest
import torch
import triton
import triton.language as tl

import ferry

pytestmark = pytest.mark.usefixtures("blackwell")


def line_of(kernel, text):
    lines, first = inspect.getsourcelines(kernel.fn)
    return first + next(index for index, line in enumerate(lines) if text in line)


@triton.jit
def load_block(x):
    return tl.load(x + tl.arange(0, 128))


@triton.jit
def total(x, out):
    tl.store(out, tl.sum(load_block(x)))


@triton.jit
def store_own_id(out):
    tl.store(out, tl.program_id(0))


@pytest.mark.parametrize("compiler", ["ferry", "triton"])
def test_a_missing_mask(compiler):
    with ferry.triton.simulate("sm_100a", compiler=compiler), pytest.raises(ferry.KernelFault) as caught:
        total[(1,)](torch.zeros(100), torch.zeros(1))
    (finding,) = caught.value.findings
    line = line_of(load_block, "tl.load")
    assert (finding.kind, finding.file, finding.line, finding.in_source) == ("out-of-bounds", __file__, line, True)
    first, second, *_ = str(caught.value).splitlines()
    assert first.startswith(f"{__file__}:{line}: error: a read of 4 bytes at offset 400 of 'x'")
    assert second.strip() == "return tl.load(x + tl.arange(0, 128))"
    if compiler == "ferry":
        assert f"called from {__file__}:{line_of(total, 'load_block')}" in str(caught.value)
    assert pickle.loads(pickle.dumps(caught.value)).findings == [finding]


def test_a_race_between_programs():
    out = torch.zeros(1, dtype=torch.int32)
    with pytest.raises(ferry.KernelFault, match=rf"^{__file__}:{line_of(store_own_id, 'tl.store')}: .*\[race\]"):
        store_own_id[(2,)](out)
    for options in [{"check": False}, {"suppress": f"race:test_findings.py:{line_of(store_own_id, 'tl.store')}"}]:
        with ferry.triton.simulate("sm_100a", **options):
            store_own_id[(2,)](out)


def test_an_update_in_place_races_only_if_other_threads_use_what_they_load():
    @triton.jit
    def kernel(counter, out, SIZE: tl.constexpr):
        count = tl.load(counter)
        tl.store(out + tl.arange(0, SIZE), count)
        tl.store(counter, count + 1)

    counter, out = torch.zeros(1), torch.zeros(128)
    kernel[(1,)](counter, out, 1)
    with pytest.raises(ferry.KernelFault, match=r"(?s)\[race\].*put tl.debug_barrier"):
        kernel[(1,)](counter, out, 128)


def test_a_cached_kernel_that_has_moved(tmp_path):
    source = f"import triton\nimport triton.language as tl\n{inspect.getsource(store_own_id.fn)}"
    for file in [tmp_path / "old.py", tmp_path / "new.py"]:
        file.write_text(source)
        with pytest.raises(ferry.KernelFault, match=rf"^{file}:5: "):
            runpy.run_path(file)["store_own_id"][(2,)](torch.zeros(1))


def test_device_assert():
    @triton.jit(debug=True)
    def kernel(x):
        tl.device_assert(tl.load(x) > 0, "x must be positive")

    kernel[(1,)](torch.ones(1))
    with pytest.raises(RuntimeError, match=rf"^{__file__}:{line_of(kernel, 'device_assert')}: .*x must be positive"):
        kernel[(1,)](torch.zeros(1))


def test_an_instruction_that_the_target_lacks():
    @triton.jit
    def kernel(x):
        tl.store(x, tl.inline_asm_elementwise("wgmma.fence.sync.aligned; mov.b32 $0, 1;", "=r", [], tl.int32, False, 1))

    with pytest.raises(ferry.CompileError, match=rf"^{__file__}:{line_of(kernel, 'wgmma')}: .*needs sm_90a"):
        kernel[(1,)](torch.zeros(1, dtype=torch.int32))
