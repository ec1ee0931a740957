import pytest

from harness import tools

LINE_INFO = """
define ptx_kernel void @kernel() !dbg !3 {
  ret void, !dbg !4
}
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "kernel.py", directory: ".")
!3 = distinct !DISubprogram(name: "kernel", file: !2, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DISubroutineType(types: !{})
"""


def test_the_oracle_is_assembled_with_ptxas_optimising():
    ptx = tools.llc(LINE_INFO, *tools.target_flags("sm_90a", 87))
    assert "\n.target sm_90a\n" in ptx
    assert "for 'sm_90a'" in tools.ptxas(ptx, "-v").stderr


def test_a_failing_tool_raises_with_its_message():
    with pytest.raises(tools.ToolError, match="expected top-level entity"):
        tools.llc("nonsense")
