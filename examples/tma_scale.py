"""Compiles tma_scale.ll, runs it on NumPy arrays, then plants a bug in it and shows what the checks say."""

from pathlib import Path

import numpy as np

import ferry

ir = Path(__file__).with_suffix(".ll").read_text(encoding="utf-8")
x = np.random.default_rng(0).random((64, 32), np.float32)
y = np.zeros_like(x)
maps = ferry.TensorMap(x, box=(4, 32)), ferry.TensorMap(y, box=(4, 32))

ptx = ferry.compile(ir, target="sm_90a")
ferry.load(ptx)["tma_scale"].launch(16, 128, *maps)
np.testing.assert_array_equal(y, 2 * x)
print(f"The kernel doubled all {x.size} elements.")

# The mbarrier now waits for twice the bytes that the copy delivers.
broken = ferry.compile(ir.replace("i32 512", "i32 1024"), target="sm_90a")
try:
    ferry.load(broken)["tma_scale"].launch(16, 128, *maps)
except ferry.KernelFault as fault:
    print(f"With the bug, there is a {fault.findings[0].kind}:\n{fault}")
