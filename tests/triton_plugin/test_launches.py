"""What `kernel[grid](...)` can be given, and what else Triton's runtime offers, under `simulate`."""

import math
import typing

import pytest
import torch
import triton
import triton.language as tl
from triton.language.extra import libdevice
from triton.runtime.errors import OutOfResources
from triton.tools.tensor_descriptor import TensorDescriptor

import ferry

pytestmark = pytest.mark.usefixtures("hopper")


@triton.jit
def add_one(x, out, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + i, tl.load(x + i, i < n) + 1, i < n)


def test_views_of_one_storage():
    whole = torch.arange(40.0)
    add_one[(1,)](whole[3:], whole[21:], 16, BLOCK=16)
    assert whole.tolist() == [*range(21), *range(4, 20), 37, 38, 39]


def test_a_tensor_that_autograd_tracks():
    x = torch.nn.Parameter(torch.zeros(16))
    add_one[(1,)](x, x, 16, BLOCK=16)
    assert x.tolist() == [1] * 16


def test_empty_grids_and_tensors(hopper):
    empty = torch.empty(0)
    add_one[(0,)](empty, empty, 0, BLOCK=16)
    assert hopper.launches == 0
    add_one[(1,)](empty, empty, 0, BLOCK=16)
    assert hopper.launches == 1


def test_a_reinterpreted_tensor():
    x = torch.tensor([1.5] * 16).view(torch.int32)
    add_one[(1,)](triton.reinterpret(x, tl.float32), triton.reinterpret(x, tl.float32), 16, BLOCK=16)
    assert x.view(torch.float32).tolist() == [2.5] * 16


def test_a_tensor_on_another_device_is_refused():
    class Elsewhere(torch.Tensor):
        is_cpu = False

    with pytest.raises(ValueError, match=r"'x' is on .*only the CPU's memory"):
        add_one[(1,)](torch.zeros(16).as_subclass(Elsewhere), torch.zeros(16), 16, BLOCK=16)


def test_scalars_of_every_type():
    @triton.jit
    def kernel(
        out, flag, small, large, huge, single, byte: tl.int8, half: tl.float16, brain: tl.bfloat16, double: tl.float64
    ):
        values = (flag, small, large, huge, single, byte, half, brain, double)
        for i in tl.static_range(9):
            tl.store(out + i, values[i].to(tl.float64))

    out, values = torch.zeros(9, dtype=torch.float64), [True, -7, -(2**40), 2**63, math.inf, -3, 0.5, -2.5, 0.1]
    kernel[(1,)](out, *values)
    assert out.tolist() == values


def test_tuples_and_none():
    class Pair(typing.NamedTuple):
        tensor: torch.Tensor
        scale: tuple

    @triton.jit
    def kernel(out, pair, bias):
        value = tl.load(pair.tensor) * pair.scale[0] * pair.scale[1] * pair.scale[2]
        if bias is not None:
            value += tl.load(bias)
        tl.store(out, value)

    out, pair = torch.zeros(1), Pair(torch.tensor([2.0]), (3, 1, 0.5))
    kernel[(1,)](out, pair, None)
    assert out.item() == 3
    kernel[(1,)](out, pair, torch.tensor([10.0]))
    assert out.item() == 13


@triton.jit
def gather(table, out):
    i = tl.program_id(0)
    tl.store(out + i, tl.load(tl.load(table + i).to(tl.pointer_type(tl.float32))))


def test_a_table_of_addresses():
    tensors, out = [torch.tensor([0.0, i]) for i in range(5)], torch.zeros(5)
    gather[(5,)](torch.tensor([tensor[1:].data_ptr() for tensor in tensors]), out)
    assert out.tolist() == [0, 1, 2, 3, 4]


def test_an_address_as_an_argument_and_tables_of_tables():
    @triton.jit
    def kernel(address, out):
        gather(address.to(tl.int64).to(tl.pointer_type(tl.int64)), out)

    x, out = torch.tensor([7.0]), torch.zeros(1)
    table = torch.tensor([x.data_ptr()])
    kernel[(1,)](table.data_ptr(), out)
    assert out.item() == 7


def test_addresses_that_one_launch_stores_for_another():
    @triton.jit
    def kernel(x, table):
        tl.store(table, x.to(tl.int64))

    x, table, out = torch.tensor([5.0]), torch.zeros(1, dtype=torch.int64), torch.zeros(1)
    kernel[(1,)](x, table)
    gather[(1,)](table, out)
    assert (table.item(), out.item()) == (x.data_ptr(), 5)
    assert table.untyped_storage().resizable()


def test_an_address_of_no_tensor_is_a_fault():
    with pytest.raises(ferry.KernelFault, match="out-of-bounds"):
        gather[(1,)](torch.tensor([1 << 40]), torch.zeros(1))


@pytest.mark.parametrize("target", ["sm_80", "sm_90a"])
def test_a_descriptor_of_a_view_with_nan_padding(target):
    @triton.jit
    def kernel(x, out):
        tl.store(out + tl.arange(0, 8)[:, None] * 16 + tl.arange(0, 16), x.load([0, 0]))

    view, out = torch.rand(9, 32)[2:8, 4:16], torch.zeros(8, 16)
    with ferry.triton.simulate(target):
        kernel[(1,)](TensorDescriptor.from_tensor(view, [8, 16], padding="nan"), out)
    torch.testing.assert_close(out, torch.nn.functional.pad(view, (0, 4, 0, 2), value=math.nan), equal_nan=True)


def test_device_descriptors_use_the_allocator():
    @triton.jit
    def kernel(x):
        rows = tl.make_tensor_descriptor(x, [16, 32], [32, 1], [8, 32])
        rows.store([8 * tl.program_id(0), 0], rows.load([8 * tl.program_id(0), 0]) + 1)

    sizes, x = [], torch.zeros(16, 32)
    triton.set_allocator(lambda size, *_: sizes.append(size) or torch.empty(size, dtype=torch.int8, device="cuda"))
    for _ in range(8):  # Some of the allocations will be aligned to only 64 bytes.
        kernel[(2,)](x)
    assert (sizes, x.unique().tolist()) == ([256] * 8, [8])
    triton.set_allocator(triton.runtime._allocation.NullAllocator())
    with pytest.raises(RuntimeError, match="no allocator"):
        kernel[(2,)](x)


def test_libdevice():
    @triton.jit
    def kernel(x, out):
        v = tl.load(x + tl.arange(0, 32))
        tl.store(out + tl.arange(0, 32), libdevice.lgamma(v) + libdevice.atan2(v, v + 1) + libdevice.erfinv(v / 9))

    x, out = torch.linspace(0.1, 8, 32, dtype=torch.float64), torch.zeros(32, dtype=torch.float64)
    kernel[(1,)](x, out)
    torch.testing.assert_close(out, x.lgamma() + x.atan2(x + 1) + (x / 9).erfinv(), rtol=1e-12, atol=1e-12)


def test_device_print(capsys):
    @triton.jit
    def kernel(x):
        tl.device_print("x is", tl.load(x + tl.arange(0, 32)))

    kernel[(1,)](torch.arange(32, dtype=torch.int32), num_warps=1)
    assert "pid (0, 0, 0) idx (31) x is: 31\n" in capsys.readouterr().out


def test_autotuning_runs_each_configuration_once(hopper):
    configs = [triton.Config({"BLOCK": block}) for block in (16, 256, 64)]
    tuned = triton.autotune(configs, key=["n"], restore_value=["x"])(add_one)
    x = torch.zeros(1024)
    tuned[lambda meta: (1024 // meta["BLOCK"],)](x, x, 1024)
    assert (hopper.launches, tuned.best_config, x.unique().tolist()) == (4, configs[1], [1])


def test_heuristics():
    x = torch.zeros(20)
    triton.heuristics({"BLOCK": lambda args: triton.next_power_of_2(args["n"])})(add_one)[(1,)](x, x, 20)
    assert x.tolist() == [1] * 20


def test_do_bench():
    x = torch.zeros(16)
    assert triton.testing.do_bench(lambda: add_one[(1,)](x, x, 16, BLOCK=16), warmup=1, rep=1) > 0
    assert x.min() >= 8


def test_warmup_and_launching_what_it_compiled(hopper):
    compiled = add_one.warmup(torch.float32, torch.float32, 16, BLOCK=16, grid=(1,))
    assert hopper.launches == 0
    assert ".target sm_90a" in compiled.asm["ptx"]
    assert compiled.asm["cubin"].startswith(b"\x7fELF")
    x = torch.zeros(16)
    compiled[(1, 1, 1)](x, x, 16, 16)
    assert x.tolist() == [1] * 16
    assert (4 <= compiled.n_regs <= 32, compiled.n_spills) == (True, 0)


def test_launch_hooks():
    seen, x = [], torch.zeros(16)

    def hook(metadata):
        seen.append((metadata.get()["name"], x[0].item()))

    hooks = triton.knobs.runtime.launch_enter_hook, triton.knobs.runtime.launch_exit_hook
    for chain in hooks:
        chain.add(hook)
    try:
        add_one[(1,)](x, x, 16, BLOCK=16)
    finally:
        for chain in hooks:
            chain.remove(hook)
    assert seen == [("add_one", 0), ("add_one", 1)]


def test_the_shared_memory_limit_is_the_targets():
    @triton.jit
    def kernel(x):
        at = tl.arange(0, 128)[:, None] * 128 + tl.arange(0, 128)
        tl.store(x + at, tl.dot(tl.load(x + at), tl.load(x + at + 128 * 128)))

    x = torch.ones(256, 128)
    with ferry.triton.simulate("sm_86"), pytest.raises(OutOfResources, match="101376"):
        kernel[(1,)](x, num_warps=8)
    kernel[(1,)](x, num_warps=8)
    assert x[:128].unique().tolist() == [128]


@pytest.mark.parametrize("narrow", [torch.float8_e4m3fn, torch.float8_e5m2])
def test_conversions_between_bfloat16_and_fp8(blackwell, narrow):
    """From Triton 3.9 on, these are instructions of PTX 9.1 and 9.2."""

    @triton.jit
    def convert(x, out):
        tl.store(out + tl.arange(0, 512), tl.load(x + tl.arange(0, 512)))

    x = (torch.logspace(-8, 8, 512, base=2) * torch.tensor([1, -1] * 256)).bfloat16()
    down, up = torch.zeros(512, dtype=narrow), torch.zeros_like(x)
    convert[(1,)](x, down)
    convert[(1,)](down, up)
    assert down.float().tolist() == up.tolist() == x.to(narrow).float().tolist()
