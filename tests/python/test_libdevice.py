"""Every function of libdevice must link, compile and assemble."""

import re

import pytest

from harness import tools


def kernel_calling(result, name, parameters):
    types = [parameter.split()[0] for parameter in parameters.split(",") if parameter]
    arguments = [f"{type_} %a{index}" for index, type_ in enumerate(types)]
    call = f"call {result} @{name}({', '.join(arguments)})"
    body = call if result == "void" else f"%r = {call}\nstore {result} %r, ptr %out"
    return (
        f"declare {result} @{name}({', '.join(types)})\n"
        f"define ptx_kernel void @call{name}({', '.join(['ptr %out', *arguments])}) {{\n{body}\nret void\n}}\n"
    )


@pytest.mark.parametrize("flags", [["-mcpu=sm_75"], ["-mcpu=sm_100a", "-nvvm-reflect-add=__CUDA_FTZ=1"]])
def test_all_of_libdevice(flags):
    listing = tools.run(tools.find("llvm-dis"), tools.libdevice(), "-o", "-").stdout
    functions = re.findall(r"^define .*?(\w+) @(__nv_\w+)\((.*?)\)", listing, flags=re.MULTILINE)
    assert len(functions) > 300
    ptx = tools.ferry("".join(kernel_calling(*function) for function in functions), *flags)
    assert ptx.count(".entry") == len(functions)
    assert ".extern" not in ptx
    tools.ptxas(ptx, "-O0")
