"""The Triton kernels of assorted/ and heldout/. Running this file writes their LLVM IR there."""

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


@triton.jit
def adamw(weights: tl.tensor, gradients: tl.tensor, mean: tl.tensor, square: tl.tensor, size: tl.tensor) -> None:
    """One step of AdamW, in place."""
    at = tl.program_id(0) * 512 + tl.arange(0, 512)
    inside = at < size
    gradient = tl.load(gradients + at, inside).to(tl.float32)
    first = 0.9 * tl.load(mean + at, inside) + 0.1 * gradient
    second = 0.99 * tl.load(square + at, inside) + 0.01 * gradient * gradient
    tl.store(weights + at, 0.999 * tl.load(weights + at, inside) - 0.1 * first / (tl.sqrt(second) + 1e-3), inside)
    tl.store(mean + at, first, inside)
    tl.store(square + at, second, inside)


@triton.jit
def top_two_gates(logits: tl.tensor, experts: tl.tensor, shares: tl.tensor) -> None:
    """Routes each token to its two best of 32 experts."""
    token = tl.program_id(0) * 16 + tl.arange(0, 16)
    expert = tl.arange(0, 32)[None, :]
    scores = tl.load(logits + token[:, None] * 32 + expert)
    best, first = tl.max(scores, 1, return_indices=True)
    runner_up, second = tl.max(tl.where(expert == first[:, None], -float("inf"), scores), 1, return_indices=True)
    tl.store(experts + 2 * token, first)
    tl.store(experts + 2 * token + 1, second)
    tl.store(shares + token, tl.sigmoid(best - runner_up))


@triton.jit
def paged_decode(
    query: tl.tensor, keys: tl.tensor, values: tl.tensor, pages: tl.tensor, out: tl.tensor, count: tl.tensor
) -> None:
    """Attention of one query over `count` pages of 16 keys."""
    row, slot, column = tl.program_id(0), tl.arange(0, 16), tl.arange(0, 64)
    q = tl.load(query + row * 64 + column).to(tl.float32)
    peak, weight, total = -1e30, 0.0, tl.zeros((64,), tl.float32)
    for page in range(count):
        at = (tl.load(pages + row * count + page) * 16 + slot[:, None]) * 64 + column[None, :]
        scores = tl.sum(tl.load(keys + at) * q[None, :], 1)
        higher = tl.maximum(peak, tl.max(scores, 0))
        fade, shares = tl.exp(peak - higher), tl.exp(scores - higher)
        total = total * fade + tl.sum(shares[:, None] * tl.load(values + at), 0)
        peak, weight = higher, weight * fade + tl.sum(shares, 0)
    tl.store(out + row * 64 + column, total / weight)


@triton.jit
def gated_mlp(x: tl.tensor, gate: tl.tensor, up: tl.tensor, out: tl.tensor, depth: tl.tensor, width: tl.tensor) -> None:
    """silu(x @ gate) * (x @ up), in tiles of 64 by 64."""
    rows, columns = tl.program_id(0) * 64 + tl.arange(0, 64), tl.program_id(1) * 64 + tl.arange(0, 64)
    inner = tl.arange(0, 32)
    x += rows[:, None] * depth + inner[None, :]
    gate += inner[:, None] * width + columns[None, :]
    up += inner[:, None] * width + columns[None, :]
    gated, raised = tl.zeros((64, 64), tl.float32), tl.zeros((64, 64), tl.float32)
    for _ in range(0, depth, 32):
        tile = tl.load(x)
        gated, raised = tl.dot(tile, tl.load(gate), gated), tl.dot(tile, tl.load(up), raised)
        x, gate, up = x + 32, gate + 32 * width, up + 32 * width
    tl.store(out + rows[:, None] * width + columns[None, :], gated * tl.sigmoid(gated) * raised)


for folder, kernel, types, sm in [
    ("assorted", causal_conv, ["*bf16", "*fp32", "*bf16", "i32"], 100),
    ("assorted", embedding_bag, ["*fp16", "*i64", "*i32", "*fp32"], 90),
    ("heldout", adamw, ["*fp32", "*bf16", "*fp32", "*fp32", "i32"], 100),
    ("heldout", top_two_gates, ["*fp32", "*i32", "*fp32"], 90),
    ("heldout", paged_decode, ["*fp16", "*fp16", "*fp16", "*i32", "*fp32", "i32"], 90),
    ("heldout", gated_mlp, ["*fp16", "*fp16", "*fp16", "*fp32", "i32", "i32"], 80),
]:
    aligned = {(index,): [["tt.divisibility", 16]] for index, name in enumerate(types) if name.startswith("*")}
    source = ASTSource(kernel, dict(zip(kernel.arg_names, types, strict=True)), attrs=aligned)
    ir = triton.compile(source, target=GPUTarget("cuda", sm, 32)).asm["llir"]
    file = Path(__file__).parent / folder / f"{kernel.__name__}.sm{sm}.ll"
    file.write_text(re.sub(r'directory: "[^"]*"', 'directory: "."', ir), "utf-8")
