"""`pytest --ferry-target`, on a suite that knows nothing of ferry."""

import os
import shutil
from pathlib import Path

import pytest

import pytest_ferry

HERE = Path(__file__).parent
WAIT = "mbarrier.wait(empty.index(step % STAGES), ((step // STAGES) & 1) ^ 1)"
SUITE = """
import torch
import good, no_wait, wrong_count
from triton.experimental.gluon.language import NVMMASharedLayout
from triton.experimental.gluon.nvidia.hopper import TensorDescriptor

def multiply(kernel):
    a, b, c = (torch.randn(shape, device="cuda").half() for shape in [(128, 512), (512, 128), (128, 128)])
    layout = NVMMASharedLayout(swizzle_byte_width=128, element_bitwidth=16, rank=2)
    maps = (TensorDescriptor.from_tensor(*pair, layout) for pair in [(a, [128, 64]), (b, [64, 128]), (c, [128, 128])])
    kernel[(1, 1)](*maps, 512, BM=128, BN=128, BK=64, STAGES=3)
    torch.testing.assert_close(c.float(), a.float() @ b.float(), rtol=1e-3, atol=1e-2)

def test_good():
    multiply(good.gluon_tcgen05)

def test_no_wait():
    multiply(no_wait.gluon_tcgen05)

def test_wrong_count():
    multiply(wrong_count.gluon_tcgen05)
"""


@pytest.fixture
def run(pytester, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(pytest_ferry.__file__).parents[1]), prepend=os.pathsep)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    return lambda *arguments: pytester.runpytest_subprocess("-p", "pytest_ferry", *arguments)


def test_planted_barrier_bugs_fail_at_their_python_lines(pytester, run):
    folder = pytester.mkdir("a suité")
    source = shutil.copy(HERE / "gluon_kernels.py", folder / "good.py").read_text(encoding="utf-8")
    (folder / "no_wait.py").write_text(source.replace(WAIT, "pass"), encoding="utf-8")
    (folder / "wrong_count.py").write_text(source.replace(" + b.block_type.nbytes", " * 3"), encoding="utf-8")
    (folder / "test_suite.py").write_text(SUITE, encoding="utf-8")
    pytester.makeconftest("import torch; assert torch.cuda.get_device_capability() == (10, 0)")

    def line(text):
        return source[: source.index(text)].count("\n") + 1

    result = run("--ferry-target=sm_100a")
    result.assert_outcomes(passed=1, failed=2)
    result.stdout.fnmatch_lines(
        [
            f"E * ferry.KernelFault: {folder}/no_wait.py:{line('mbarrier.expect')}: error: *",
            "E * mbarrier.expect(full.index(slot)*",
            f"E * ferry.KernelFault: {folder}/wrong_count.py:*: error: the kernel hangs*",
            f"E * {folder}/wrong_count.py:{line('mbarrier.expect')}: note: 49152 bytes expected here*",
            "ferry: 3 launches on sm_100a",
        ]
    )
    result.stdout.no_fnmatch_line("*triton/runtime/jit.py*")


def test_options_reach_the_workers_of_xdist(pytester, run):
    pytester.makepyfile(
        """
        import torch, triton, triton.language as tl

        @triton.jit
        def race(x):
            tl.store(x, tl.program_id(0))

        def test():
            assert torch.cuda.get_device_properties(0).multi_processor_count == 3
            race[(2,)](torch.zeros(1).cuda())
        """
    )
    result = run("-p", "xdist", "-n1", "--ferry-target", "sm_90", "--ferry-multiprocessors=3", "--ferry-no-check")
    result.assert_outcomes(passed=1)
    result.stdout.fnmatch_lines(["ferry: 1 launch on sm_90a"])


def test_without_the_option_nothing_is_imported(pytester, run):
    pytester.makepyfile("import sys\ndef test(): assert not {'ferry', 'torch', 'triton'} & set(sys.modules)")
    run().assert_outcomes(passed=1)


def test_a_bad_target_is_a_usage_error(run):
    result = run("--ferry-target=sm_1")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    result.stderr.fnmatch_lines(["ERROR: --ferry-target: cannot simulate 'sm_1'*"])
