"""Parameters are declared exactly as llc declares them."""

import re

import pytest

from harness import tools

TYPES = [
    *["i1", "i8", "i16", "i32", "i64", "i128", "half", "bfloat", "float", "double", "fp128"],
    *["ptr", "ptr align 16", "ptr addrspace(1)", "ptr addrspace(3)", "ptr addrspace(4)"],
    *["<1 x i32>", "<2 x half>", "<3 x i8>", "<3 x float>", "<4 x i1>", "<8 x i16>", "<64 x float>"],
    *["[2 x i64]", "{ i8, i32, double, [3 x i16] }", "<{ i8, i32 }>"],
    *["ptr byval([3 x i8])", "ptr byval({ i32, double }) align 4", "ptr byval([128 x i8]) align 64"],
]


def declarations(ptx):
    return [" ".join(text.split()) for text in re.findall(r"\.param [^,()]*_(?:param_|retval)\d+(?:\[\d+\])?", ptx)]


@pytest.mark.parametrize("flags", [[], ["-nvptx-short-ptr"]])
def test_signatures_equal_llcs(flags):
    module = "".join(
        f"define void @f{index}({type}) {{ ret void }}\ndefine ptx_kernel void @k{index}({type}) {{ ret void }}\n"
        for index, type in enumerate(TYPES)
    )
    # llc declares a short pointer as a 64-bit result, and then stores and loads 32 bits.
    results = [type for type in TYPES if not type.startswith("ptr ")]
    module += "".join(f"define {type} @r{i}(i32, ...) {{ ret {type} poison }}\n" for i, type in enumerate(results))
    expected = declarations(tools.llc(module, "-mcpu=sm_90", *flags))
    assert len(expected) > 2 * len(TYPES)
    assert sorted(declarations(tools.ferry(module, "-mcpu=sm_90", *flags))) == sorted(expected)
