"""Triton's side of the comparison. Runs in a Python that has triton and torch, and prints JSON: each kernel's PTX,
or with TRITON_INTERPRET=1 the interpreter's time."""

import json
import os
import time
from typing import Any

import torch
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget

from bench.simulator.cases import TRITON_CASES, TritonCase
from harness.launches import Buffer


@triton.jit
def add(x: tl.tensor, y: tl.tensor, out: tl.tensor, n: tl.tensor, block: tl.constexpr) -> None:
    at = tl.program_id(0) * block + tl.arange(0, block)
    tl.store(out + at, tl.load(x + at, at < n) + tl.load(y + at, at < n), at < n)


@triton.jit
def softmax(x: tl.tensor, out: tl.tensor, n: tl.tensor, block: tl.constexpr) -> None:
    column = tl.arange(0, block)
    at = tl.program_id(0) * n + column
    row = tl.load(x + at, column < n, other=-float("inf"))
    powers = tl.exp(row - tl.max(row))
    tl.store(out + at, powers / tl.sum(powers), column < n)


@triton.jit
def layer_norm(x: tl.tensor, w: tl.tensor, out: tl.tensor, n: tl.constexpr) -> None:
    at = tl.program_id(0) * n + tl.arange(0, n)
    row = tl.load(x + at).to(tl.float32)
    centred = row - tl.sum(row) / n
    tl.store(out + at, centred * tl.rsqrt(tl.sum(centred * centred) / n + 1e-5) * tl.load(w + tl.arange(0, n)))


@triton.jit
def matmul(a: tl.tensor, b: tl.tensor, out: tl.tensor, n: tl.constexpr, tile: tl.constexpr, step: tl.constexpr) -> None:
    rows = (tl.program_id(0) * tile + tl.arange(0, tile))[:, None]
    columns = (tl.program_id(1) * tile + tl.arange(0, tile))[None, :]
    total = tl.zeros((tile, tile), tl.float32)
    for first in range(0, n, step):
        k = first + tl.arange(0, step)
        total = tl.dot(tl.load(a + rows * n + k[None, :]), tl.load(b + k[:, None] * n + columns), total)
    tl.store(out + rows * n + columns, total)


@triton.jit
def attention(
    q: tl.tensor, k: tl.tensor, v: tl.tensor, out: tl.tensor, n: tl.constexpr, depth: tl.constexpr, tile: tl.constexpr
) -> None:
    at = (tl.program_id(1) * n + tl.arange(0, tile))[:, None] * depth + tl.arange(0, depth)[None, :]
    own = at + tl.program_id(0) * tile * depth
    queries = tl.load(q + own)
    peak = tl.full((tile,), -float("inf"), tl.float32)
    weight = tl.zeros((tile,), tl.float32)
    total = tl.zeros((tile, depth), tl.float32)
    for first in range(0, n, tile):
        scores = tl.dot(queries, tl.trans(tl.load(k + at + first * depth))) * 0.125
        new_peak = tl.maximum(peak, tl.max(scores, 1))
        powers, decay = tl.exp(scores - new_peak[:, None]), tl.exp(peak - new_peak)
        weight = weight * decay + tl.sum(powers, 1)
        total = tl.dot(powers.to(tl.float16), tl.load(v + at + first * depth), total * decay[:, None])
        peak = new_peak
    tl.store(out + own, total / weight[:, None])


def compile_for_hopper(case: TritonCase) -> dict[str, Any]:
    """As a launch would: every argument is known to be a multiple of 16."""
    signature = {a.name: f"*fp{a.dtype[1:]}" if isinstance(a, Buffer) else a.type for a in case.arguments}
    attributes = {(index,): [["tt.divisibility", 16]] for index in range(len(signature))}
    signature |= dict.fromkeys(case.constants, "constexpr")
    source = triton.compiler.ASTSource(globals()[case.kernel], signature, case.constants, attributes)
    compiled = triton.compile(source, target=GPUTarget("cuda", 90, 32))
    return {"ptx": compiled.asm["ptx"], "shared": compiled.metadata.shared}


def interpret(case: TritonCase) -> float:
    launch = case.launch()
    inputs = launch.inputs()
    arguments = [torch.from_numpy(inputs[a.name]) if isinstance(a, Buffer) else a.value for a in case.arguments]
    times = []
    for _ in range(2):
        start = time.perf_counter()
        globals()[case.kernel][case.grid](*arguments, **case.constants)
        times.append(time.perf_counter() - start)
    if wrong := launch.mismatches(launch.expected(inputs), inputs):
        raise ValueError(f"{case.kernel}: {wrong}")
    return min(times)


if __name__ == "__main__":
    work = interpret if os.environ.get("TRITON_INTERPRET") == "1" else compile_for_hopper
    print(json.dumps({"version": triton.__version__, **{case.kernel: work(case) for case in TRITON_CASES}}))
