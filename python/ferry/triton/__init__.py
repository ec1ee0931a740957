"""Triton and Gluon with ferry: as their LLVM-to-PTX stage, and as a GPU to test their kernels on.

ferry.triton.enable()               # Triton makes its PTX with ferry
ferry.triton.simulate("sm_100a")    # kernel[grid](...) runs on the CPU, with checks for hangs and races
"""

from importlib.util import find_spec as _find_spec

if _find_spec("triton") is None:
    raise ModuleNotFoundError("ferry.triton needs Triton 3.6 or later: pip install triton", name="triton")

from ._switch import Simulation, disable, enable, simulate

__all__ = ["Simulation", "disable", "enable", "simulate"]
