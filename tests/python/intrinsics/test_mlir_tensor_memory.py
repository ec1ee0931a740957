"""MLIR's nvvm.tcgen05.ld and .st in every shape, length and packing, against mlir-translate and llc."""

import itertools

from ptx_trace import bodies, trace

from harness import tools

REGISTERS_PER_STEP = {"16x64b": 1, "16x128b": 2, "16x256b": 4, "32x32b": 1, "16x32bx2": 1}
FLAGS = tools.target_flags("sm_100a", 86)


def kernel(number, shape, length, packed, offset):
    """Loads from one address and stores to another, so that the store's registers show the order of the load's."""
    data = "i32" if length == 1 else f"vector<{length}xi32>"
    attribute = f"{{shape = #nvvm.tcgen05_ldst_shape<shape_{shape}>}}"
    extra = "" if offset is None else ", %offset"
    return f"""
llvm.func @f{number}() attributes {{nvvm.kernel}} {{
  %from = llvm.inline_asm has_side_effects "// in0 is $0", "=r" : () -> !llvm.ptr<6>
  %to = llvm.inline_asm has_side_effects "// in1 is $0", "=r" : () -> !llvm.ptr<6>
  %offset = llvm.mlir.constant({offset or 0} : i64) : i64
  %data = nvvm.tcgen05.ld %from{extra} {"pack" * packed} {attribute} : {data}
  nvvm.tcgen05.st %to, %data{extra} {"unpack" * packed} {attribute} : {data}
  llvm.return
}}"""


def test_every_form_matches_mlir_translate_and_llc(tmp_path):
    forms = [
        (shape, step * 2**power, packed, offset)
        for (shape, step), power, packed in itertools.product(REGISTERS_PER_STEP.items(), range(8), [False, True])
        for offset in ([0, 2, 64] if shape == "16x32bx2" else [None])
        if step * 2**power <= 128
    ]
    source = tmp_path / "tensor_memory.mlir"
    source.write_text("".join(kernel(number, *form) for number, form in enumerate(forms)))

    ptx = tools.ferry(source, *FLAGS)
    ours = bodies(ptx)
    theirs = bodies(tools.llc(tools.run(tools.find("mlir-translate"), "--mlir-to-llvmir", source).stdout, *FLAGS))
    for number, form in enumerate(forms):
        steps = trace(ours[number])
        assert [step.split(".sync")[0] for step in steps] == ["tcgen05.ld", "tcgen05.st"], form
        assert steps == trace(theirs[number]), form
    tools.ptxas(ptx)
