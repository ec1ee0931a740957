"""The hardware runner, against cuda.h and against the stand-in driver of fake_driver.cpp."""

import ctypes
import json
import re
import sys
from pathlib import Path

import pytest

from hardware import bundle, check, driver
from harness import tools


def compile_with_cuda_h(*arguments, stdin=None):
    tools.run(tools.find("clang++"), "-std=c++20", "-isystem", tools.cuda_home() / "include", *arguments, stdin=stdin)


def shape(ctype):
    """A ctypes type as a C++ type that `matches` below can compare with cuda.h's."""
    if issubclass(ctype, ctypes._Pointer):
        return f"{shape(ctype._type_)}*"
    if issubclass(ctype, ctypes.Structure):
        return ctype.__name__
    return {"i": "int", "I": "unsigned", "L": "unsigned long", "f": "float", "P": "void*", "z": "char*"}[ctype._type_]


def test_the_declarations_match_cuda_h():
    source = """
    #include <cstddef>
    #include <cuda.h>
    #include <type_traits>
    using namespace std;
    template <class Ours, class Theirs> constexpr bool matches() {
      if constexpr (is_same_v<Ours, void*>)
        return is_pointer_v<Theirs>;
      else if constexpr (is_pointer_v<Ours> && is_pointer_v<Theirs>)
        return matches<remove_pointer_t<Ours>, remove_cv_t<remove_pointer_t<Theirs>>>();
      else if constexpr (is_integral_v<Ours>)
        return (is_integral_v<Theirs> || is_enum_v<Theirs>) && sizeof(Ours) == sizeof(Theirs);
      else
        return is_same_v<Ours, Theirs>;
    }
    template <class... Ours> struct Takes {
      template <class... Theirs> static constexpr bool as(CUresult (*)(Theirs...)) {
        return (matches<Ours, Theirs>() && ...);
      }
    };
    """
    facts = [f"{name} == {value}" for name, value in driver.CONSTANTS.items()]
    facts += [f"Takes<{', '.join(map(shape, types))}>::as(&{name})" for name, types in driver.SIGNATURES.items()]
    facts += [
        f"sizeof(CUtensorMap) == {driver.TENSOR_MAP_BYTES}",
        f"alignof(CUtensorMap) <= {driver.TENSOR_MAP_ALIGNMENT}",
    ]
    for struct in [driver.CUlaunchAttribute, driver.CUlaunchConfig]:
        name = struct.__name__
        facts.append(f"sizeof({name}) == {ctypes.sizeof(struct)}")
        for field, ctype in struct._fields_:
            facts.append(f"offsetof({name}, {field}) == {getattr(struct, field).offset}")
            facts.append(f"sizeof({name}::{field}) == {ctypes.sizeof(ctype)}")
    source += "".join(f"static_assert({fact});\n" for fact in facts)
    compile_with_cuda_h("-fsyntax-only", "-xc++", "-", stdin=source)


def buffer(name, shape, dtype="i32", direction="in", init="randint(1,1000000)"):
    return {"kind": "buffer", "name": name, "dtype": dtype, "shape": shape, "dir": direction, "init": init}


def tensor_map(name, dtype, swizzle, by_pointer):
    geometry = {"dims": [32, 6], "box": [16, 2], "strides_bytes": [128]}
    return {
        "kind": "tensor_map",
        "buffer": buffer(name, [6, 32], dtype),
        "swizzle": swizzle,
        "by_pointer": by_pointer,
    } | geometry


PAIR = [{"offset": 0, "kind": "scalar", "name": "small", "type": "i16", "value": -7}, {"offset": 8} | buffer("x", [2])]
ECHO = {
    "file": "echo.ll",
    "kernel": "echo",
    "grid": [4, 3, 2],
    "block": [32, 5, 6],
    "cluster": [2, 3, 1],
    "dynamic_shared_bytes": 100000,
    "args": [
        buffer("out", [33], "i64", "out", "any"),
        {"kind": "scalar", "name": "scale", "type": "f32", "value": 2.25},
        {"kind": "struct", "name": "pair", "size": 16, "fields": PAIR},
        tensor_map("a", "i32", "128B", by_pointer=False),
        tensor_map("b", "u32", "none", by_pointer=True),
        {"kind": "scratch", "name": "scratch", "bytes": 256, "align": 128},
        {"kind": "scratch", "name": "unused", "bytes": 0, "align": 1},
    ],
    "expect": "box = [32, 6, 128, 16, 2, 1]; "
    "out = [4, 3, 2, 32, 5, 6, 2, 3, 1, 100000, 9, -7, x[1], a[0, 0], 3, 3, *box, b[0, 0], 2, 0, *box, 0, 0]",
}


@pytest.fixture(scope="module")
def fake_driver(tmp_path_factory):
    folder = tmp_path_factory.mktemp("driver")
    # Python may already have loaded an older libstdc++ than the compiler's.
    library = ["-shared", "-fPIC", "-static-libstdc++", "-Wl,--exclude-libs,ALL"]
    compile_with_cuda_h(*library, Path(__file__).with_name("fake_driver.cpp"), "-o", folder / "libcuda.so.1")
    return folder


@pytest.fixture
def run(fake_driver, tmp_path, monkeypatch):
    """Runs the `echo` launch from a bundle in which each compiler's PTX holds the given word."""
    monkeypatch.setenv("LD_LIBRARY_PATH", str(fake_driver))
    monkeypatch.chdir(tools.ROOT)

    def run_bundle(*flags, ferry="", llc="", target="sm_90a", launch=ECHO):
        (tmp_path / "launches.json").write_text(json.dumps([launch]))
        for compiler, word in [("ferry", ferry), ("llc", llc)]:
            bundle.ptx_path(tmp_path, "echo.ll", compiler).write_text(f".target {target}\n// {word}\n")
        result = tools.run(sys.executable, "-m", "hardware", "run", *flags, tmp_path, check=False)
        return result.returncode, re.sub(" +", " ", result.stdout + result.stderr)

    return run_bundle


def test_every_kind_of_argument_reaches_the_kernel_and_both_sides_are_timed(run):
    status, report = run(llc="slow")
    assert "Fake GPU (sm_90)" in report
    assert "| echo.ll:echo | ok | ok | 2.00 | 5.00 | 0.400 |" in report
    assert report.endswith("1 passed, 0 failed, 0 skipped\n")
    assert status == 0


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("miscompute", "out: 1 of 33 elements are wrong; [12] is"),
        ("fault", "cuStreamSynchronize: CUDA_ERROR_ILLEGAL_ADDRESS"),
        ("reject", "cuModuleLoadDataEx: error 218 line 2: syntax error"),
    ],
)
def test_a_bad_kernel_fails_and_leaves_the_other_side_alone(run, word, message):
    status, report = run(ferry=word)
    assert f"echo.ll:echo, ferry: {message}" in report
    assert re.search(r"\| (WRONG|FAILED) \| ok \| 2.00 \|\n", report)
    assert status == 1


def test_an_im2col_map_reaches_the_driver(run):
    im2col = {"channels": 16, "pixels": 7, "lower": [-1], "upper": [-2]}
    arguments = [a | {"im2col": im2col, "element_strides": [1, 3]} if "box" in a else a for a in ECHO["args"]]
    expect = ECHO["expect"].replace("[32, 6, 128, 16, 2, 1]", "[-1, -2, 128, 16, 7, 3]")
    assert run(launch=ECHO | {"args": arguments, "expect": expect})[0] == 0


def test_a_hung_kernel_is_killed(run):
    status, report = run("--timeout=1", ferry="hang", llc="fault")
    assert "ferry: no result after 1 s" in report
    assert status == 1


@pytest.mark.parametrize(("word", "verdict", "expected_status"), [("", "same as llc", 0), ("miscompute", "WRONG", 1)])
def test_without_a_formula_ferry_is_held_to_llc(run, word, verdict, expected_status):
    status, report = run(ferry=word, launch=ECHO | {"expect": None})
    assert f"| {verdict} | no formula |" in report
    assert status == expected_status


def test_skipping_every_launch_is_no_success(run):
    status, report = run(target="sm_100a")
    assert "needs sm_100a" in report
    assert report.endswith("0 passed, 0 failed, 1 skipped\n")
    assert status == 1


def test_a_machine_with_no_gpu_is_told_so(run, monkeypatch):
    monkeypatch.setenv("FAKE_NO_DEVICE", "1")
    assert run() == (2, "There is no GPU to run on, so nothing was checked: cuInit: CUDA_ERROR_NO_DEVICE\n")


@pytest.mark.parametrize(
    ("target", "devices"),
    [("sm_80", [80, 90, 100, 103, 120]), ("sm_90a", [90]), ("sm_100a", [100]), ("sm_100f", [100, 103])],
)
def test_targets_run_on_the_devices_that_the_isa_allows(target, devices):
    assert [sm for sm in [75, 80, 90, 100, 103, 120] if check.runs_on(target, sm)] == devices
