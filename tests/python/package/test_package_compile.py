"""ferry.compile and ferry.load: their inputs, options and errors."""

import pickle
import sys
from pathlib import Path

import pytest
from ptx_kernels import ptx

import ferry
from harness import corpus, tools

EXAMPLE = tools.ROOT / "examples/tma_scale.ll"
IR = "define ptx_kernel void @k() {\n  ret void\n}\n"
MLIR = "llvm.func @k() attributes {nvvm.kernel} {\n  llvm.return\n}\n"
CALLER = """declare float @half(float)
define ptx_kernel void @k(ptr %p) {
  %x = load float, ptr %p
  %y = call float @half(float %x)
  store float %y, ptr %p
  ret void
}"""
LIBRARY = "define float @half(float %x) {\n  %y = fmul float %x, 0.5\n  ret float %y\n}\n"


@pytest.mark.parametrize(
    "path", [EXAMPLE, *sorted((corpus.KERNELS / "mlir").glob("*.sm90.mlir"))], ids=lambda p: p.name
)
def test_every_form_of_a_source_gives_the_commands_ptx(path):
    expected, data = tools.ferry(path, "-mcpu=sm_90a"), path.read_bytes()
    windows = b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")
    for source in [path, data, data.decode(), bytearray(data), memoryview(data), windows, windows.decode()]:
        assert ferry.compile(source, target="sm_90a") == expected


def test_bitcode(tmp_path):
    path = tmp_path / "kérnel one.bc"
    tools.run(tools.find("llvm-as"), EXAMPLE, "-o", path)
    assert (
        ferry.compile(path, "sm_90a") == ferry.compile(path.read_bytes(), "sm_90a") == ferry.compile(EXAMPLE, "sm_90a")
    )


@pytest.mark.parametrize(
    "text",
    [
        "\n\t " + MLIR,
        "// comment\n" + MLIR,
        "module {\n" + MLIR + "}",
        "module @name {\n" + MLIR + "}",
        '"builtin.module"() ({\n' + MLIR + "}) : () -> ()",
        '#here = loc("k.py":1:2)\n' + MLIR,
        "!pointer = !llvm.ptr\n" + MLIR,
        "!word = i32\n" + MLIR,
        "gpu.module @m {\n" + MLIR + "}",
        IR,
        "; module {\n" + IR,
        'module asm "// text"\n' + IR,
        "!names = !{}\n" + IR,
        "!0 = distinct !{}\n" + IR,
        "%struct.pair = type { i32, i32 }\n" + IR,
        'source_filename = "a.mlir"\n' + IR,
        "@a.b = internal global i32 0\n" + IR,
    ],
    ids=lambda text: text.strip().splitlines()[0],
)
def test_the_language_is_told_from_the_first_token(text):
    assert list(ferry.load(ferry.compile(text, "sm_90"))) == ["k"]


def test_a_name_or_a_language_goes_before_the_text():
    for options in [{"name": "k.ll"}, {"language": "ir"}]:
        with pytest.raises(ferry.CompileError, match="expected top-level entity"):
            ferry.compile(MLIR, "sm_90", **options)


def test_a_str_never_opens_a_file():
    for call in [ferry.compile, ferry.load, lambda path: ferry.compile(IR, "sm_90", link=path)]:
        with pytest.raises(ValueError, match=r"pass pathlib.Path\("):
            call(str(EXAMPLE))
    with pytest.raises(FileNotFoundError):
        ferry.compile(Path("missing.ll"))
    with pytest.raises(TypeError, match="not int"):
        ferry.compile(3)


def test_options_are_the_commands_flags(tmp_path):
    library = tmp_path / "half.ll"
    library.write_text(LIBRARY)
    linked = tools.ferry(CALLER, "-mcpu=sm_90", "--link", library)
    assert "call" not in linked
    for link in [library, [library], LIBRARY, [LIBRARY.encode()]]:
        assert ferry.compile(CALLER, "sm_90", link=link) == linked
    for version in ["8.7", 87]:
        assert ".version 8.7" in ferry.compile(IR, "sm_90", ptx_version=version)
    assert "call" in ferry.compile(LIBRARY + CALLER.split("\n", 1)[1], "sm_90", optimize=False)
    assert "call" not in ferry.compile(LIBRARY + CALLER.split("\n", 1)[1], "sm_90", optimize=True)
    assert ".ftz" in ferry.compile(LIBRARY, "sm_90", flags=["-denormal-fp-math-f32=preserve-sign"])
    assert "define ptx_kernel void @k" in ferry.compile(MLIR, "sm_90", emit="llvm")
    assert ferry.compile(IR, "sm_90", emit="cubin", cuda_path=tools.cuda_home()).startswith(b"\x7fELF")
    two = f"gpu.module @a {{ {MLIR} }}\ngpu.module @b {{ {MLIR.replace('@k', '@other')} }}"
    assert list(ferry.load(ferry.compile(two, "sm_90", gpu_module="b"))) == ["other"]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"target": None}, ferry.CompileError, "keyword target"),
        ({"target": "sm_1"}, ferry.CompileError, "sm_1"),
        ({"target": "sm_90\0"}, ValueError, "null"),
        ({"emit": "sass"}, ferry.CompileError, "sass"),
        ({"flags": ["--emit=cubin"]}, ValueError, "emit="),
        ({"flags": ["--frobnicate"]}, ferry.CompileError, "frobnicate"),
        ({"ptx_version": "6.0"}, ferry.CompileError, "6.0|ptx60"),
    ],
)
def test_bad_options(options, error, message):
    with pytest.raises(error, match=message):
        ferry.compile(IR, **{"target": "sm_90"} | options)


def test_an_error_has_its_place_and_survives_pickling(tmp_path):
    path = tmp_path / "é.ll"
    path.write_bytes(b"define void @f() {\n  ret i32 0 ; \xff\n}\n")
    with pytest.raises(ferry.CompileError) as caught:
        ferry.compile(path, "sm_90")
    (diagnostic,) = caught.value.diagnostics
    assert diagnostic[:1] + diagnostic[3:7] == ("error", str(path), 2, 7, "  ret i32 0 ; \ufffd")
    assert str(caught.value) + "\n" == tools.run(tools.FERRY, "compile", "-mcpu=sm_90", path, check=False).stderr
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), copy.diagnostics) == (ferry.CompileError, str(caught.value), [diagnostic])


def test_a_warning_points_at_the_caller():
    with pytest.warns(ferry.CompileWarning, match="registers") as caught:
        ferry.compile(IR, "sm_90", emit="cubin", cuda_path=tools.cuda_home(), flags=["--ptxas-flag=-v"])
    assert caught[0].filename == __file__
    assert caught[0].message.diagnostics[0].severity == "note"


def test_a_module_is_a_mapping_of_its_kernels():
    module = ferry.load(ferry.compile(EXAMPLE, "sm_90a") + "\n.entry _Z4worki(.param .u32 n) { ret; }")
    assert (module.target, list(module), "missing" in module) == ("sm_90a", ["tma_scale", "_Z4worki"], False)
    assert module["work"] is module["work(int)"] is module["_Z4worki"]
    assert module["work"].parameters == (ferry.Parameter("n", "u32", 4, 4, False),)
    assert (module["tma_scale"].required_block, module["work"].required_block) == ((128, 1, 1), None)
    with pytest.raises(KeyError, match="tma_scale"):
        module["missing"]


def test_bad_ptx_is_refused_at_its_line():
    with pytest.raises(ferry.CompileError) as caught:
        ferry.load(ptx([], "frobnicate;"), name="mine.ptx")
    assert (caught.value.diagnostics[0].file, caught.value.diagnostics[0].line_text) == ("mine.ptx", "frobnicate;")


@pytest.mark.parametrize("source", [IR, MLIR, EXAMPLE])
def test_ir_is_not_loaded_as_ptx(source):
    with pytest.raises(ferry.CompileError, match=r"ferry\.compile"):
        ferry.load(source)


def test_importing_loads_nothing_slow():
    program = f"import sys; sys.path.insert(0, {str(tools.ROOT / 'python')!r}); import ferry; print(*sys.modules)"
    loaded = set(tools.run(sys.executable, "-S", "-c", program).stdout.split())
    assert "ferry._native" in loaded
    assert not loaded & {"numpy", "ctypes", "pathlib", "inspect", "triton", "ferry.triton"}


def test_the_example_runs():
    example = EXAMPLE.with_suffix(".py")
    printed = tools.run("env", f"PYTHONPATH={tools.ROOT / 'python'}", sys.executable, example).stdout
    assert "doubled all 2048" in printed
    assert "1024 bytes expected and 512 delivered" in printed
