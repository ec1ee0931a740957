"""Runs tma_scale.ll's kernel on the CPU, and checks its result: check_tma_scale.py FERRY PTX_FILE."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

ferry, ptx = sys.argv[1:]
matrix = np.random.default_rng(0).random((64, 32), np.float32)
with tempfile.TemporaryDirectory() as folder:
    source, result = Path(folder, "x.npy"), Path(folder, "y.npy")
    np.save(source, matrix)
    maps = [f"in={source},box=4x32", f"out={result},f32,64x32,box=4x32"]
    subprocess.run([ferry, "run", ptx, "--grid", "16", "--block", "128", *maps], check=True)
    np.testing.assert_array_equal(np.load(result), 2 * matrix)
print(f"The kernel doubled all {matrix.size} elements.")
