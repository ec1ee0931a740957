"""How `ferry compile` reads and writes files, and what it does past its limits."""

import codecs
import json
import os
import resource
import subprocess

import pytest

from harness import tools

IR = "; π\ndefine ptx_kernel void @k(ptr %p) {\n  store i32 1, ptr %p\n  ret void\n}\n"
MLIR = "// π\nllvm.func @k() attributes {nvvm.kernel} {\n  nvvm.barrier0\n  llvm.return\n}\n"
LANGUAGES = pytest.mark.parametrize(("suffix", "text"), [(".ll", IR), (".mlir", MLIR)])


def run(*arguments):
    return tools.run(tools.FERRY, "compile", "-mcpu=sm_90", *arguments, check=False)


def errors(*arguments):
    result = run("--diagnostics=json", *arguments)
    assert result.returncode == 1
    assert not result.stdout
    return json.loads(result.stderr)


@pytest.fixture
def save(tmp_path):
    def write(contents, name="in.ll"):
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return tmp_path / name

    return write


@LANGUAGES
def test_a_file_saved_on_windows_gives_the_same_ptx(save, suffix, text):
    windows = save(codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(), "mön kernel 100%" + suffix)
    assert tools.ferry(windows, "-mcpu=sm_90") == tools.ferry(save(text, "plain" + suffix), "-mcpu=sm_90")


def test_an_error_in_such_a_file_has_the_same_place(save):
    text = IR.replace("store i32 1, ptr %p", "call void @llvm.nvvm.nanosleep(i8 1)")
    text += "declare void @llvm.nvvm.nanosleep(i8)\n"
    path = save(codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(), 'a "ö".ll')
    [error] = errors(path)
    assert (error["file"], error["line"], error["column"]) == (str(path), 3, 3)
    assert error["source"] == "  call void @llvm.nvvm.nanosleep(i8 1)"
    assert [note["severity"] for note in error["notes"]] == ["note"]


@LANGUAGES
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_other_encodings_are_named(save, suffix, text, encoding):
    assert "save it as UTF-8" in errors(save(text.encode(encoding), "in" + suffix))[0]["message"]


@LANGUAGES
def test_colour_codes_are_named(save, suffix, text):
    assert "colour codes" in errors(save("\x1b[32m" + text, "in" + suffix))[0]["message"]


def test_an_empty_input_gets_a_warning(save):
    result = run(save("\n"))
    assert result.returncode == 0
    assert "warning: the input is empty" in result.stderr


def test_bitcode_gives_the_same_ptx_as_text(tmp_path):
    for source in [
        tools.ROOT / "kernels/clang/calls.sm90.ll",
        tools.ROOT / "kernels/triton/softmax.sm90.ll",
        tools.ROOT / "tests/cases/valid/typed_pointers_nvvm_annotations.ll",
    ]:
        tools.run(tools.find("llvm-as"), source, "-o", tmp_path / "in.bc")
        assert tools.ferry(tmp_path / "in.bc", "-mcpu=sm_90a") == tools.ferry(source, "-mcpu=sm_90a")


def test_old_bitcode_is_upgraded():
    """libdevice is typed-pointer bitcode from LLVM 7."""
    upgraded = tools.ferry(tools.libdevice(), "--emit=llvm")
    assert "@__nv_sincosf(float %" in upgraded
    tools.run(tools.find("opt"), "-passes=verify", "-disable-output", stdin=upgraded)


def test_json_is_an_empty_list_after_a_success(save):
    assert json.loads(run("--diagnostics=json", save(IR)).stderr) == []


def test_errors_are_capped(save):
    calls = "".join(f"call void @llvm.nvvm.x{i}()\n" for i in range(1100))
    declarations = "".join(f"declare void @llvm.nvvm.x{i}()\n" for i in range(1100))
    *shown, last = errors(save(f"define void @f() {{\n{calls}ret void\n}}\n{declarations}"))
    assert [error["line"] for error in shown] == list(range(2, 1002))
    assert "more errors" in last["message"]


def test_an_error_leaves_an_older_output_alone(save, tmp_path):
    output = save("older", "out.ptx")
    assert run(save("nonsense"), "-o", output).returncode == 1
    assert output.read_text() == "older"
    assert run(save(IR), "-o", output).returncode == 0
    assert ".entry k" in output.read_text()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.ll", "out.ptx"]


def test_the_input_is_never_overwritten(save):
    path = save(IR)
    assert "would overwrite the input" in errors(path, "-o", path)[0]["message"]
    assert path.read_text(encoding="utf-8") == IR


@pytest.mark.parametrize("output", ["/dev/full", "/no/such/folder/out.ptx", "/"])
def test_a_failed_write_is_an_error(save, output):
    assert errors(save(IR), "-o", output)[0]["message"].startswith(f"cannot write '{output}'")


def test_links_and_pipes_are_written_through(save, tmp_path):
    expected = run(save(IR)).stdout
    (tmp_path / "link").symlink_to("target")
    run(save(IR), "-o", tmp_path / "link")
    assert (tmp_path / "target").read_text() == expected

    os.mkfifo(tmp_path / "pipe")
    with subprocess.Popen([tools.FERRY, "compile", "-mcpu=sm_90", save(IR), "-o", tmp_path / "pipe"]):
        assert (tmp_path / "pipe").read_text() == expected


def test_size_limit(save):
    path = save(IR)
    os.truncate(path, (256 << 20) + 1)
    assert "larger than the limit of 256 MiB" in errors(path)[0]["message"]


@pytest.mark.parametrize(
    ("name", "nested"),
    [
        ("in.ll", lambda depth: f"@g = external global {'[1 x ' * depth}i8{']' * depth}\n"),
        ("in.mlir", lambda depth: "module {\n" * depth + "}\n" * depth),
    ],
)
def test_nesting_limit(save, name, nested):
    assert run(save(nested(256), name)).returncode == 0
    for depth in (257, 1_000_000):
        assert "nested deeper than the limit of 256" in errors(save(nested(depth), name))[0]["message"]


def test_type_nesting_limit(save):
    def chain(depth):
        return save("%t1 = type { i8 }\n" + "".join(f"%t{i + 1} = type {{ %t{i}, i8 }}\n" for i in range(1, depth)))

    assert run(chain(1000)).returncode == 0
    [error] = errors(chain(100_000))
    assert (error["line"], error["message"]) == (1001, "named types are nested deeper than the limit of 1000")


def test_brackets_in_strings_and_comments_are_not_nesting(save):
    assert run(save(f'; {"(" * 999}\n@g = global [999 x i8] c"{"[" * 999}"\n')).returncode == 0


@pytest.mark.skipif(not 0 < resource.getrlimit(resource.RLIMIT_STACK)[0] <= 16 << 20, reason="the stack is too large")
def test_a_chain_that_overflows_the_stack_is_an_error(save):
    chain = "".join(f"!{i + 1} = !{{!{i}}}\n" for i in range(400_000))
    [error] = errors(save(f"!0 = !{{}}\n{chain}!chain = !{{!400000}}\n"))
    assert "too deep" in error["message"]


@pytest.mark.skipif("sanitize" in tools.BUILD.name, reason="a sanitizer has its own heap")
def test_memory_limit(save):
    [error] = errors(save("@g = global <4000000000 x i32> splat (i32 1)\n"))
    assert "more memory than the limit allows" in error["message"]
