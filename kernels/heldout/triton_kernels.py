"""The held-out Triton kernels. Running this file writes their LLVM IR into the current folder."""

import re
from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def causal_conv(x: tl.tensor, taps: tl.tensor, out: tl.tensor, steps: tl.tensor) -> None:
    """A causal depthwise convolution of four taps over 64 channels, then SiLU."""
    step = tl.program_id(0) * 16 + tl.arange(0, 16)[:, None]
    channel = tl.arange(0, 64)[None, :]
    total = tl.zeros((16, 64), tl.float32)
    for lag in tl.static_range(4):
        past = tl.load(x + (step - lag) * 64 + channel, (step >= lag) & (step < steps), 0.0)
        total += past.to(tl.float32) * tl.load(taps + lag * 64 + channel)
    tl.store(out + step * 64 + channel, total * tl.sigmoid(total), step < steps)


@triton.jit
def embedding_bag(table: tl.tensor, indices: tl.tensor, counts: tl.tensor, out: tl.tensor) -> None:
    """The mean of up to 32 rows of a table."""
    bag = tl.program_id(0)
    column = tl.arange(0, 128)
    count = tl.load(counts + bag)
    total = tl.zeros((8, 128), tl.float32)
    for first in range(0, count, 8):
        slot = first + tl.arange(0, 8)
        row = tl.load(indices + bag * 32 + slot, slot < count, 0)
        total += tl.load(table + row[:, None] * 128 + column[None, :], slot[:, None] < count, 0.0)
    tl.store(out + bag * 128 + column, tl.sum(total, 0) / count)


for kernel, types, sm in [
    (causal_conv, ["*bf16", "*fp32", "*bf16", "i32"], 100),
    (embedding_bag, ["*fp16", "*i64", "*i32", "*fp32"], 90),
]:
    aligned = {(index,): [["tt.divisibility", 16]] for index, name in enumerate(types) if name.startswith("*")}
    source = ASTSource(kernel, dict(zip(kernel.arg_names, types, strict=True)), attrs=aligned)
    ir = triton.compile(source, target=GPUTarget("cuda", sm, 32)).asm["llir"]
    Path(f"{kernel.__name__}.sm{sm}.ll").write_text(re.sub(r'directory: "[^"]*"', 'directory: "."', ir), "utf-8")
