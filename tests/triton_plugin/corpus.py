"""A launch of each kernel, on CPU tensors, which is checked against torch. The benchmark compiles these too."""

import functools

import corpus_kernels as k
import gluon_kernels
import numpy as np
import torch
import triton
from torch import bfloat16, float16, float32, int32
from torch.nn import functional
from triton.experimental.gluon.language import NVMMASharedLayout
from triton.experimental.gluon.nvidia.hopper import TensorDescriptor as GluonDescriptor
from triton.tools.tensor_descriptor import TensorDescriptor

CASES = {}
"""From "name-target" to the target and a function of no arguments."""

TILE = {"BM": 128, "BN": 128, "BK": 64}
TOLERANCE = {float32: 1e-4, float16: 4e-3, bfloat16: 2e-2}
describe = TensorDescriptor.from_tensor


def case(*targets, name=None, **arguments):
    def register(function):
        for target in targets:
            CASES[f"{name or function.__name__}-{target}"] = target, functools.partial(seeded, function, arguments)
        return function

    return register


def seeded(function, arguments):
    torch.manual_seed(0)
    triton.set_allocator(lambda size, alignment, stream: torch.empty(size, dtype=torch.int8))
    function(**arguments)


def uniform(dtype, *shape):
    return (2 * torch.rand(shape) - 1).to(dtype)


def output(dtype, *shape):
    return torch.full(shape, torch.nan, dtype=dtype)


def check(found, expected, dtype=None):
    tolerance = TOLERANCE[dtype or found.dtype]
    torch.testing.assert_close(found.double(), expected.double(), rtol=tolerance, atol=tolerance)


@case("sm_80")
def axpby():
    x, y, out = uniform(float32, 3000), uniform(float32, 3000), output(float32, 3000)
    k.axpby[(3,)](x, y, out, 2.0, -0.5, 3000, BLOCK=1024)
    check(out, 2 * x - 0.5 * y)


@case("sm_90a")
def gelu_bias():
    x, bias, out = uniform(bfloat16, 12, 256), uniform(bfloat16, 256), output(bfloat16, 12, 256)
    k.gelu_bias[(2,)](x, bias, out, 3072, 256, BLOCK=2048)
    check(out, functional.gelu(x.float() + bias, approximate="tanh"))


@case("sm_90a")
def softmax():
    x, out = uniform(float32, 4, 1600), output(float32, 4, 1600)
    k.softmax[(4,)](x, out, 1600, BLOCK=2048, num_warps=8)
    check(1600 * out, 1600 * x.softmax(1))


@case("sm_90a")
def layernorm_fwd():
    x, w, b = uniform(float16, 4, 768), uniform(float16, 768), uniform(float16, 768)
    out, mean, rstd = output(float16, 4, 768), output(float32, 4), output(float32, 4)
    k.layernorm_fwd[(4,)](x, w, b, out, mean, rstd, 768, 1e-5, BLOCK=1024)
    check(out, functional.layer_norm(x.float(), [768], w.float(), b.float()))
    check(mean, x.float().mean(1))
    check(rstd, (x.float().var(1, correction=0) + 1e-5).rsqrt())


@case("sm_100a")
def layernorm_bwd():
    x, dy, w = uniform(bfloat16, 6, 1536), uniform(bfloat16, 6, 1536), uniform(bfloat16, 1536)
    mean, rstd = x.float().mean(1), (x.float().var(1, correction=0) + 1e-5).rsqrt()
    found = output(bfloat16, 6, 1536), torch.zeros(1536), torch.zeros(1536)
    k.layernorm_bwd[(2,)](x, dy, w, mean, rstd, *found, 6, 1536, BLOCK=2048)
    leaves = [t.float().requires_grad_() for t in (x, w, torch.zeros(1536))]
    functional.layer_norm(leaves[0], [1536], *leaves[1:]).backward(dy.float())
    for gradient, leaf in zip(found, leaves, strict=True):
        check(gradient, leaf.grad)


@case("sm_90a")
def cross_entropy():
    x, label = uniform(bfloat16, 3, 5008), torch.randint(5008, [3])
    loss, grad = output(float32, 3), output(float32, 3, 5008)
    k.cross_entropy[(3,)](x, label, loss, grad, 5008, BLOCK=4096, num_warps=8)
    check(loss, functional.cross_entropy(x.float(), label, reduction="none"))
    check(5008 * grad, 5008 * (x.float().softmax(1) - functional.one_hot(label, 5008)))


@case("sm_100a")
def rope():
    x, out = uniform(float16, 8, 8, 128), output(float16, 8, 8, 128)
    k.rope[(8,)](x, out, 9.25, HEADS=8, HALF=64)
    angle = torch.arange(8)[:, None, None] * torch.exp(-9.25 * torch.arange(64) / 64)
    turned = torch.complex(*x.float().chunk(2, 2)) * torch.exp(1j * angle)
    check(out, torch.cat([turned.real, turned.imag], 2))


@case("sm_90a")
def row_scan():
    x, out = torch.randint(100, [3, 2512], dtype=int32), torch.zeros(3, 2512, dtype=int32)
    k.row_scan[(3,)](x, out, 2512, BLOCK=1024)
    assert out.equal(x.cumsum(1, dtype=int32))


@case("sm_90a")
def row_sort():
    x, out = uniform(float32, 2, 1024), output(float32, 2, 1024)
    k.row_sort[(2,)](x, out, COLS=1024)
    assert out.equal(x.sort(1).values)


@case("sm_90a")
def histogram():
    x, bins, peak = torch.randint(64, [2000], dtype=int32), torch.zeros(64, dtype=int32), torch.zeros(1, dtype=int32)
    k.histogram[(2,)](x, bins, peak, 2000, BLOCK=1024, BINS=64)
    assert (bins.tolist(), peak.item()) == (x.bincount(minlength=64).tolist(), x.max().item())


def philox(seed, counters):
    """The first word of Philox4x32-10."""
    c0, c1, c2, c3 = counters.astype(np.uint64), *np.zeros((3, len(counters)), np.uint64)
    k0, k1 = seed, 0
    for _ in range(10):
        a, b = c0 * np.uint64(0xD2511F53), c2 * np.uint64(0xCD9E8D57)
        c0, c1, c2, c3 = (b >> 32) ^ c1 ^ k0, b & 0xFFFFFFFF, (a >> 32) ^ c3 ^ k1, a & 0xFFFFFFFF
        k0, k1 = (k0 + 0x9E3779B9) % 2**32, (k1 + 0xBB67AE85) % 2**32
    return c0.astype(np.uint32)


@case("sm_100a")
def dropout():
    x, out = uniform(float32, 2048), output(float32, 2048)
    k.dropout[(2,)](x, out, 0.25, 1234, 2048, BLOCK=1024)
    bits = philox(1234, np.arange(2048)).view(np.int32)
    keep = np.where(bits < 0, ~bits, bits) >= 0.25 * 2**31
    check(out, x / 0.75 * torch.from_numpy(keep))


@case("sm_80", "sm_90a", "sm_100a", m=208, n=240, depth=304, grid=4, options=TILE)
@case("sm_90a", name="matmul_ptr_2cta", m=256, n=256, depth=320, grid=2, options=TILE | {"BM": 256, "num_ctas": 2})
def matmul_ptr(m, n, depth, grid, options):
    a, b, c = uniform(float16, m, depth), uniform(float16, depth, n), output(float16, m, n)
    k.matmul_ptr[(grid,)](a, b, c, m, n, depth, **options)
    check(c, a.float() @ b.float())


@case("sm_90a")
def matmul_int4():
    a, scale, c = uniform(float16, 48, 256), uniform(float16, 4, 128), output(float16, 48, 128)
    packed = torch.randint(-(2**31), 2**31, [32, 128], dtype=int32)
    k.matmul_int4[(1, 2)](a, packed, scale, c, 48, 128, 256, BM=64, BN=64, BK=64)
    row = torch.arange(256)
    weights = (((packed[row // 8] >> (row % 8 * 4)[:, None]) & 15) - 8).half() * scale[row // 64]
    check(c, a.float() @ weights.float())


@case("sm_90a")
def matmul_fp8():
    a, b = uniform(torch.float8_e4m3fn, 128, 384), uniform(torch.float8_e4m3fn, 256, 384)
    sa, sb, c = uniform(float32, 128, 3), uniform(float32, 256, 3), output(bfloat16, 128, 256)
    k.matmul_fp8[(1, 2)](a, b, sa, sb, c, 256, 384, BM=128, BN=128, BK=128, num_warps=8)
    check(c, (a.float() * sa.repeat_interleave(128, 1)) @ (b.float() * sb.repeat_interleave(128, 1)).T)


def product(dtype):
    return uniform(dtype, 256, 320), uniform(dtype, 256, 320), output(dtype, 256, 256)


@case("sm_90a", "sm_100a")
def matmul_tma():
    a, b, c = product(float16)
    k.matmul_tma[(2, 2)](describe(a, [128, 64]), describe(b, [128, 64]), describe(c, [128, 128]), 320, **TILE)
    check(c, a.float() @ b.float().T)


@case("sm_90a")
def matmul_tma_device():
    a, b, c = product(bfloat16)
    k.matmul_tma_device[(4,)](a, b.T.contiguous(), c, 256, 256, 320, **TILE)
    check(c, a.float() @ b.float().T)


@case("sm_90a", dtype=bfloat16, width=256, blocks=1, WS=False, num_warps=8)
@case("sm_100a", name="matmul_ws", dtype=float16, width=128, blocks=2, WS=True)
def matmul_persistent(dtype, width, blocks, **options):
    a, b, c = product(dtype)
    maps = describe(a, [128, 64]), describe(b, [width, 64]), describe(c, [128, width])
    k.matmul_persistent[(blocks,)](*maps, 256, 256, 320, **TILE | {"BN": width}, CTAS=blocks, FLAT=True, **options)
    check(c, a.float() @ b.float().T)


@case("sm_90a")
def matmul_ws():
    a, b, c = product(float16)
    k.matmul_ws_hopper[(2, 2)](a, b, c, 256, 256, 320, **TILE)
    check(c, a.float() @ b.float().T)


@case("sm_100a")
def matmul_mxfp8():
    a, b = uniform(torch.float8_e4m3fn, 128, 512), uniform(torch.float8_e4m3fn, 256, 512)
    sa, sb = (torch.randint(125, 130, [rows, 16], dtype=torch.uint8) for rows in (128, 256))
    c, block = output(float32, 128, 256), [128, 128]
    k.matmul_mxfp8[(1, 2)](
        describe(a, block), describe(b, block), sa, sb, describe(c, block), 512, **TILE | {"BK": 128}
    )
    a, b = (x.double() * (scale.double() - 127).exp2().repeat_interleave(32, 1) for x, scale in [(a, sa), (b, sb)])
    check(c, a @ b.T)


def scores(q, key, causal):
    hidden = torch.ones(256, 256, dtype=torch.bool).triu(1) & causal
    return (q.float() @ key.float().T * 0.125).masked_fill(hidden, -torch.inf)


@case("sm_90a", "sm_100a", BN=64, CAUSAL=True, WS=False, num_warps=8)
@case("sm_100a", name="attention_fwd_ws", BN=128, CAUSAL=False, WS=True, num_stages=2)
def attention_fwd(**options):
    q, key, v = (uniform(float16, 256, 128) for _ in range(3))
    out, lse, whole, step = output(float16, 256, 128), output(float32, 256), [128, 128], [options["BN"], 128]
    maps = describe(q, whole), describe(key, step), describe(v, step), describe(out, whole)
    k.attention_fwd[(2, 1)](*maps, lse, 0.125, 256, BM=128, D=128, **options)
    check(out, scores(q, key, options["CAUSAL"]).softmax(1) @ v.float())
    check(lse, scores(q, key, options["CAUSAL"]).logsumexp(1))


@case("sm_90a", "sm_100a")
def attention_bwd():
    q, key, v, do = (uniform(float16, 256, 128) for _ in range(4))
    leaves = [t.float().requires_grad_() for t in (q, key, v)]
    out = scores(*leaves[:2], True).softmax(1) @ leaves[2]
    out.backward(do.float())
    lse, delta = scores(q, key, True).logsumexp(1), (out.detach() * do).sum(1)
    found = [output(float16, 256, 128) for _ in leaves]
    k.attention_bwd[(2, 1)](q, key, v, do, lse, delta, *found, 0.125, 256, OWN=128, STEP=32, D=128)
    for gradient, leaf in zip(found, leaves, strict=True):
        check(gradient, leaf.grad)


@case("sm_90a", name="gluon_wgmma", kernel=gluon_kernels.gluon_wgmma)
@case("sm_100a", name="gluon_tcgen05", kernel=gluon_kernels.gluon_tcgen05)
def gluon_matmul(kernel):
    a, b, c = product(float16)
    b = b.T.contiguous()
    layout = NVMMASharedLayout(swizzle_byte_width=128, element_bitwidth=16, rank=2)
    maps = (GluonDescriptor.from_tensor(*pair, layout) for pair in [(a, [128, 64]), (b, [64, 128]), (c, [128, 128])])
    kernel[(2, 2)](*maps, 320, **TILE, STAGES=3)
    check(c, a.float() @ b.float())
