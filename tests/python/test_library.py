"""libferry.so: its own tests in tests/library, and programs built against the installed tree."""

import os
import re
import shlex
import shutil

import pytest

from harness import tools

TESTS = tools.BUILD / "bin/library-tests"
SUITES = sorted(
    {
        suite
        for file in (tools.ROOT / "tests/library").glob("*.cpp")
        for suite in re.findall(r"^TEST\((\w+),", file.read_text(), flags=re.MULTILINE)
    }
)
EXAMPLE = tools.ROOT / "examples/c"
SANITIZED = tools.BUILD.name != "build"
plain_build = pytest.mark.skipif(SANITIZED, reason="a sanitizer brings its own runtime, heap and signal handlers")


@pytest.mark.parametrize(
    "suite", [pytest.param(name, marks=[plain_build] if name in {"Heap", "Signals"} else []) for name in SUITES]
)
def test_suite(suite):
    result = tools.run(TESTS, f"--gtest_filter={suite}.*", check=False)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installed tree that has been moved."""
    folder = tmp_path_factory.mktemp("installed")
    tools.run("cmake", "--install", tools.BUILD, "--prefix", folder / "first")
    yield (folder / "first").rename(folder / "über prefix")
    shutil.rmtree(folder)


def check_example(program):
    assert tools.run(program, tools.ROOT / "examples/tma_scale.ll").stdout == (
        "The kernel doubled 2048 of 2048 elements.\n"
    )


@plain_build
def test_a_cmake_project_builds(prefix, tmp_path):
    tools.run("cmake", "-S", EXAMPLE, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    tools.run("cmake", "--build", tmp_path)
    check_example(tmp_path / "tma_scale")


@plain_build
def test_a_c_program_builds_with_pkg_config(prefix, tmp_path, monkeypatch):
    [description] = prefix.glob("lib*/**/pkgconfig/ferry.pc")
    (tmp_path / "lib").symlink_to(prefix)  # pkg-config mangles names that are not ASCII.
    description = tmp_path / "lib" / description.relative_to(prefix)
    monkeypatch.setenv("PKG_CONFIG_PATH", str(description.parent))
    flags = shlex.split(tools.run(tools.find("pkg-config"), "--cflags", "--libs", "ferry").stdout)
    strict = ["-std=c11", "-pedantic", "-Wall", "-Wextra", "-Werror", f"-Wl,-rpath,{description.parent.parent}"]
    tools.run(tools.find("clang"), *strict, EXAMPLE / "tma_scale.c", *flags, "-o", tmp_path / "program")
    check_example(tmp_path / "program")


@pytest.mark.parametrize("command", [["ferry", "compile"], ["ferry-llc"]])
def test_the_commands_are_installed(prefix, command):
    example = tools.ROOT / "examples/tma_scale.ll"
    ptx = tools.run(prefix / "bin" / command[0], *command[1:], "-mcpu=sm_90a", example, "-o", "-").stdout
    assert ptx == tools.ferry(example, "-mcpu=sm_90a")


@plain_build
def test_it_exports_its_header_and_needs_only_the_c_library():
    library = os.fspath(tools.BUILD / "lib/libferry.so")
    exported = tools.run(tools.find("llvm-nm"), "--dynamic", "--defined-only", "--just-symbol-name", library).stdout
    header = (tools.ROOT / "include/ferry/ferry.h").read_text()
    assert sorted(exported.split()) == sorted(re.findall(r"^FERRY_API .*?(ferry_\w+)\(", header, flags=re.MULTILINE))
    needed = re.findall(r"NEEDED.*\[(.*?)\.so", tools.run(tools.find("llvm-readelf"), "--dynamic", library).stdout)
    assert "libc" in needed
    assert [name for name in needed if not re.fullmatch("lib(c|m|dl|pthread|rt)|ld-linux.*", name)] == []
