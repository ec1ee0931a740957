"""The launches that are timed."""

import dataclasses
from dataclasses import dataclass

from harness import corpus, launches
from harness.launches import Argument, Buffer, Launch, Scalar, Scratch, TensorMap

MATMUL_SIZE = 2048


def given(name: str, dtype: str, *shape: int) -> Buffer:
    return Buffer(name, dtype, shape, "in", "uniform(-1,1)")


def result(dtype: str, *shape: int) -> Buffer:
    return Buffer("out", dtype, shape, "out", "any")


@dataclass(frozen=True)
class TritonCase:
    """A kernel of triton_kernels.py."""

    kernel: str
    grid: tuple[int, int, int]
    arguments: tuple[Buffer | Scalar, ...]
    constants: dict[str, int]
    expect: str

    def launch(self, shared_bytes: int = 0) -> Launch:
        arguments = (*self.arguments, Scratch("global_scratch", 0, 1), Scratch("profile_scratch", 0, 1))
        return Launch("", self.kernel, self.grid, (128, 1, 1), (1, 1, 1), shared_bytes, arguments, self.expect)


TRITON_CASES = [
    TritonCase(
        "add",
        (4096, 1, 1),
        (given("x", "f32", 1 << 22), given("y", "f32", 1 << 22), result("f32", 1 << 22), Scalar("n", "i32", 1 << 22)),
        {"block": 1024},
        "out = x + y",
    ),
    TritonCase(
        "softmax",
        (2048, 1, 1),
        (given("x", "f32", 2048, 2000), result("f32", 2048, 2000), Scalar("n", "i32", 2000)),
        {"block": 2048},
        "out = np.exp(x) / np.exp(x).sum(1, keepdims=True)",
    ),
    TritonCase(
        "layer_norm",
        (2048, 1, 1),
        (given("x", "f16", 2048, 4096), given("w", "f16", 4096), result("f16", 2048, 4096)),
        {"n": 4096},
        "out = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5) * w",
    ),
    TritonCase(
        "matmul",
        (8, 8, 1),
        (given("a", "f16", 1024, 1024), given("b", "f16", 1024, 1024), result("f16", 1024, 1024)),
        {"n": 1024, "tile": 128, "step": 64},
        "out = a @ b",
    ),
    TritonCase(
        "attention",
        (16, 8, 1),
        (*(given(name, "f16", 8, 1024, 64) for name in "qkv"), result("f16", 8, 1024, 64)),
        {"n": 1024, "depth": 64, "tile": 64},
        "e = np.exp(q @ k.transpose(0, 2, 1) / 8); out = e @ v / e.sum(2, keepdims=True)",
    ),
]


def tma_matmul(file: str) -> Launch:
    """A launch of kernels/, with every size raised to MATMUL_SIZE."""
    n = MATMUL_SIZE

    def enlarged(argument: Argument) -> Argument:
        if isinstance(argument, TensorMap):
            buffer = dataclasses.replace(argument.buffer, shape=(n, n))
            return dataclasses.replace(argument, buffer=buffer, dims=(n, n), strides_bytes=(2 * n,))
        return (
            dataclasses.replace(argument, value=n) if isinstance(argument, Scalar) and argument.value > 1 else argument
        )

    small = next(launch for launch in launches.load(corpus.KERNELS) if launch.file == file)
    return dataclasses.replace(small, grid=(n // 128, n // 128, 1), args=tuple(map(enlarged, small.args)))


# A hash of each element: integer and float arithmetic, a comparison and a branch, with no divergence.
SCALAR_PTX = """
.version 8.0
.target sm_90
.address_size 64
.entry scalar(.param .u64 out) {
  .reg .pred p;
  .reg .b32 id, x, t, i;
  .reg .f32 f, sum;
  .reg .b64 address;
  mad.lo.u32 id, %ctaid.x, 256, %tid.x;
  mov.u32 x, id;
  mov.u32 i, 0;
  mov.f32 sum, 0.0;
again:
  mad.lo.u32 x, x, 1664525, 1013904223;
  shr.u32 t, x, 15;
  xor.b32 x, x, t;
  and.b32 t, x, 255;
  cvt.rn.f32.s32 f, t;
  fma.rn.f32 sum, f, 0.5, sum;
  add.u32 i, i, 1;
  setp.lt.u32 p, i, 2000;
  @p bra again;
  ld.param.u64 address, [out];
  mad.wide.u32 address, id, 4, address;
  st.global.f32 [address], sum;
}
"""
SCALAR = Launch(
    "",
    "scalar",
    (256, 1, 1),
    (256, 1, 1),
    (1, 1, 1),
    0,
    (result("f32", 65536),),
    "x = np.arange(65536, dtype=np.uint32); out = np.zeros(65536)\n"
    "for _ in range(2000): x = x * 1664525 + 1013904223; x ^= x >> 15; out += (x & 255) / 2",
)
