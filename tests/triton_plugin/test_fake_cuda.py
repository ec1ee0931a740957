"""Code that was written for a GPU sees what it would see there."""

import copy

import numpy as np
import pytest
import torch
from triton._C.libtriton import nvidia

pytestmark = pytest.mark.usefixtures("blackwell")
GPU = torch.device("cuda", 0)


def test_the_device():
    assert (torch.cuda.is_available(), torch.cuda.device_count()) == (True, 1)
    assert torch.cuda.get_device_capability() == (10, 0)
    assert torch.cuda.get_device_properties("cuda").multi_processor_count == 148
    with torch.cuda.device(0), torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda.current_stream().synchronize()


@pytest.mark.parametrize(
    "make",
    [
        lambda: torch.ones(2, device="cuda"),
        lambda: torch.tensor([1.0, 1.0], device=0),
        lambda: torch.ones(2).cuda(),
        lambda: torch.ones(2, pin_memory=True).to("cuda:0", non_blocking=True),
        lambda: torch.ones(2, dtype=torch.int8).to(device=GPU, dtype=torch.float32),
        lambda: torch.ones(2).to(torch.empty(0, device=GPU)),
        lambda: torch.ones_like(torch.empty(2, device=GPU)),
        lambda: torch.ones(4, device=GPU).half()[::2].contiguous().float(),
        lambda: torch.cat([torch.ones(1, device=GPU)] * 2).sort().values * torch.tensor(1),
        lambda: copy.deepcopy(torch.ones(2, device=GPU)),
        lambda: torch.nn.LayerNorm(2).to(device="cuda").weight,
        lambda: torch.nn.LayerNorm(2, device="cuda").weight,
    ],
)
def test_tensors_on_the_gpu(make):
    x = make()
    assert (x.device, x.is_cuda, x.is_cpu, x.get_device(), x.tolist()) == (GPU, True, False, 0, [1, 1])


def test_tensors_that_stay_on_the_host():
    x = torch.ones(2, device=GPU)
    for host in [torch.ones(2), x.cpu(), x.to("cpu"), torch.empty(2).copy_(x), torch.ones_like(x, device="cpu")]:
        assert (host.device.type, host.is_cuda) == ("cpu", False)
    assert x.to("meta").is_meta


def test_only_a_move_copies():
    array = np.zeros(2, np.float32)
    host = torch.from_numpy(array)
    for x in [host.cuda(), host.to(GPU), torch.as_tensor(array, device=GPU), torch.as_tensor(host, device=GPU)]:
        before = x.cpu()
        x.cuda().to(GPU).add_(1)
        assert (array.tolist(), before.tolist(), x.tolist()) == ([0, 0], [0, 0], [1, 1])


def test_there_is_one_gpu():
    for make in [lambda: torch.ones(2, device="cuda:1"), lambda: torch.ones(2).cuda(1)]:
        with pytest.raises(RuntimeError, match="no cuda:1"):
            make()


def test_the_default_device():
    with torch.device("cuda"):
        assert torch.ones(2).is_cuda
    assert not torch.ones(2).is_cuda


def test_seeds():
    def draw():
        torch.cuda.manual_seed(1)
        generator = torch.Generator(device="cuda").manual_seed(2)
        assert isinstance(generator, torch.Generator)
        return torch.rand(2, device=GPU).tolist(), torch.rand(2, device=GPU, generator=generator).tolist()

    assert draw() == draw()


def test_tritons_cublas():
    a, b, out = torch.ones(2, 3, device=GPU), torch.ones(1, 3, device=GPU), torch.ones(2, 1, device=GPU)
    cublas = nvidia.cublas.CublasLt(torch.empty(16, dtype=torch.uint8, device=GPU))
    cublas.matmul(a, b, out)
    cublas.gemm(a, b, out, out, 2.0, 10.0)
    assert out.tolist() == [[36], [36]]


def test_a_custom_backward_and_an_optimiser():
    class Double(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            return 2 * x

        @staticmethod
        def backward(ctx, gradient):
            assert gradient.is_cuda
            return gradient * torch.full([2], 2, device="cuda")

    x = torch.ones(2, device=GPU, requires_grad=True)
    Double.apply(x).sum().backward()
    torch.testing.assert_close(x.grad, torch.full([2], 2.0, device=GPU))
    torch.optim.Adam([x], lr=0.5).step()
    torch.testing.assert_close(x.detach(), torch.full([2], 0.5, device=GPU))
