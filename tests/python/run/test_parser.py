"""The PTX parser, through a program that prints what it has read."""

import pytest

from harness import check_launches, corpus, tools

HEADER = ".version 8.0\n.target sm_90\n.address_size 64\n"
CASES = {(case.launch.file, case.compiler) for case in check_launches.cases(corpus.KERNELS)}


def reprint(ptx, check=True):
    return tools.run(tools.FERRY.with_name("reprint"), stdin=ptx, check=check)


@pytest.mark.parametrize(("file", "compiler"), sorted(CASES))
def test_printing_is_a_fixed_point(file, compiler):
    printed = reprint(check_launches.ptx_of(corpus.KERNELS, file, compiler)).stdout
    assert reprint(printed).stdout == printed


@pytest.mark.parametrize("file", ["ptx/nvcc_tma_multicast.sm90.ptx", "ptx/triton_matmul_ws.sm100.ptx"])
def test_printing_keeps_the_machine_code(file, tmp_path):
    def machine_code(ptx):
        tools.ptxas(ptx, output=tmp_path / "a.cubin")
        dump = tools.run(tools.find("llvm-objdump"), "-s", tmp_path / "a.cubin").stdout
        return [section for section in dump.split("Contents of section ") if section.startswith(".text.")]

    original = (corpus.KERNELS / file).read_text()
    assert machine_code(reprint(original).stdout) == machine_code(original) != []


def test_selectors_are_printed():
    text = HEADER + ".entry k() { .reg .b32 %r<2>; vadd.u32.u32.u32 %r0.h1, %r0, %r1.b2, %r1; }"
    assert "vadd.u32.u32.u32 %r0.h1, %r0, %r1.b2, %r1;" in reprint(text).stdout


def test_a_file_as_an_editor_saves_it():
    ptx = HEADER + "// naïve\n.entry k() { ret; }\n"
    assert reprint("\ufeff" + ptx.replace("\n", "\r\n") + "\0").stdout == reprint(ptx).stdout


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("add.s32 r, r, ^x;", "'x' is not declared"),
        ("add.s32 r, r, ^%r4;", "'%r4' is not declared"),
        ("^add.s32 r, r;", "'add.s32' takes the operands d, a, b"),
        ("add.s32 ^1, r, r;", "'d' must be a register"),
        ("add.f32 r, r, ^1;", "expected a floating-point constant"),
        ("^addd.s32 r, r, r;", "unknown instruction 'addd.s32'"),
        ("^wgmma.fence.sync.aligned;", "needs sm_90a"),
        ("ld.v2.b32 ^{r, r, r}, [0];", "'d' must have 2 elements, not 3"),
        ("bar.sync ^16;", "must be from 0 to 15"),
        ("{ inner: } bra ^inner;", "there is no label 'inner'"),
        ("@^r ret;", "expected a predicate register"),
        (".reg .b32 ^r;", "'r' is declared twice"),
        ("mov.b32 r, 1 ^/ 0;", "division by zero"),
        ("mov.b32 r, ^99999999999999999999;", "is not a 64-bit number"),
        ("ret ^}", "expected a number, not '}'"),
        ("^/* ret;", "this comment never ends"),
        ("^é", "byte 0xC3 cannot stand here"),
    ],
)
def test_errors_point_at_their_cause(statement, message):
    text = HEADER + ".entry k() { .reg .b32 r, %r<4>;\n" + statement.replace("^", "") + "\n}"
    first_line = reprint(text, check=False).stderr.splitlines()[0]
    assert first_line.startswith(f"<stdin>:5:{statement.index('^') + 1}: error: ")
    assert message in first_line


def test_every_beginning_of_a_file_is_refused_cleanly():
    text = HEADER + ".global .u8 x[] = {1}; .entry k(.param .u8 a) { .reg .pred p; @!p ld.u8 {_}, [x+1]; }"
    for length in range(len(HEADER) + len(".global .u8 x[] = {1}; .e"), len(text)):
        assert reprint(text[:length], check=False).returncode == 1


def test_depth_and_size():
    deep = 1_000_000
    assert "x = 1;" in reprint(HEADER + f".global .u32 x = {'(-' * deep}1{')' * deep};").stdout
    assert "nested more than 256 deep" in reprint(HEADER + ".entry k()" + "{" * deep, check=False).stderr
    assert "more than 256 MiB" in reprint(HEADER + ".global .u8 x[2][4000000000] = {{1}, {1}};", check=False).stderr
