"""llc's flags for floating point must choose the instructions that they choose in llc."""

import re

import pytest

from harness import tools

MODULE = """
define void @f(ptr %p, float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %sum = fadd float %product, %c
  %quotient = fdiv float %sum, %b
  %root = call float @llvm.sqrt.f32(float %quotient)
  store float %root, ptr %p
  ret void
}
"""


def float_instructions(ptx):
    return re.findall(r"\b(?:mul|add|fma|div|sqrt)\S*\.f32", ptx)


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "-fp-contract=fast",
        "-fp-contract=off",
        "-nvptx-fma-level=2",
        "-nvptx-fma-level=0",
        "-nvptx-prec-divf32=0",
        "-nvptx-prec-divf32=1",
        "-nvptx-prec-divf32=2",
        "-nvptx-prec-sqrtf32=0",
        "-denormal-fp-math-f32=preserve-sign",
        "-denormal-fp-math=preserve-sign",
        "-denormal-fp-math-f32=preserve-sign -nvptx-prec-divf32=3",
    ],
)
def test_matches_llc(flags):
    flags = ["-mcpu=sm_90", *flags.split()]
    expected = float_instructions(tools.llc(MODULE, *flags))
    assert expected
    assert float_instructions(tools.ferry(MODULE, *flags)) == expected
