"""The stand-ins of `ferry exec`, against NVIDIA's own libraries and against the docs. tests/lit/exec runs programs."""

import ctypes
import json
import re
import shutil
import sys

import pytest

from harness import tools

DOCS = (tools.ROOT / "docs/exec.md").read_text()

pytestmark = pytest.mark.skipif(
    "-fsanitize" in (tools.BUILD / "CMakeCache.txt").read_text(), reason="needs programs with the sanitizer's run time"
)


def exports(library):
    return set(re.findall(r" T (\S+)", tools.run(tools.find("llvm-nm"), "-D", "--defined-only", library).stdout))


def evaluate(script):
    """What a script leaves in `result`, when it runs under `ferry exec`."""
    whole = f"from ctypes import *\nimport json\n{script}\nprint(json.dumps(result))"
    return json.loads(tools.run(tools.FERRY, "exec", sys.executable, "-c", whole).stdout)


def code_block(language):
    return re.search(rf"```{language}\n(.*?)```", DOCS, flags=re.DOTALL)[1]


def test_every_symbol_of_the_real_runtime_resolves():
    real = exports(tools.cudart())
    assert "cudaMemcpy_ptds@@libcudart.so.13" in real
    assert real <= exports(tools.STAND_INS / "libcudart.so.13")


def test_every_symbol_of_the_real_driver_resolves():
    stub = next(tools.cuda_home().glob("lib*/stubs/libcuda.so"), None)
    if stub is None:
        pytest.skip("NVIDIA's Python packages have no stub of the driver")
    assert exports(stub) <= exports(tools.STAND_INS / "libcuda.so.1")


def test_errors_are_named_and_described_as_by_the_real_runtime():
    script = f"""
runtime = CDLL({str(tools.cudart())!r})
runtime.cudaGetErrorName.restype = runtime.cudaGetErrorString.restype = c_char_p
result = [[runtime.cudaGetErrorName(n).decode(), runtime.cudaGetErrorString(n).decode()] for n in range(1000)]
"""
    real = dict(vars(ctypes))
    exec(script, real)
    ours = evaluate(script)
    assert ours != real["result"], "even a full path must lead to the stand-in"
    for (name, text), (real_name, real_text) in zip(ours, real["result"], strict=True):
        assert name == real_name
        assert text in (real_text, name)


@pytest.mark.parametrize(
    ("name", "version", "flags", "symbol", "status"),
    [
        ("cuMemAlloc", 13000, 0, "cuMemAlloc_v2", 0),
        ("cuCtxCreate", 11030, 0, "cuCtxCreate_v2", 0),
        ("cuCtxCreate", 12000, 0, "cuCtxCreate_v3", 0),
        ("cuCtxCreate", 13000, 2, "cuCtxCreate_v4", 0),
        ("cuMemcpyHtoD", 12000, 1, "cuMemcpyHtoD_v2", 0),
        ("cuMemcpyHtoD", 12000, 2, "cuMemcpyHtoD_v2_ptds", 0),
        ("cuStreamGetCaptureInfo", 12000, 2, "cuStreamGetCaptureInfo_v2_ptsz", 0),
        ("cuArrayDestroy", 13000, 0, "cuArrayDestroy", 0),
        ("cuNothing", 13000, 0, None, 1),
        ("cuTensorMapEncodeTiled", 11080, 0, None, 2),
    ],
)
def test_get_proc_address_picks_the_version(name, version, flags, symbol, status):
    found, wanted, said = evaluate(f"""
driver, found, status = CDLL("libcuda.so.1"), c_void_p(), c_int()
assert driver.cuGetProcAddress_v2(b"{name}", byref(found), {version}, c_uint64({flags}), byref(status)) == 0
result = [found.value, {symbol!r} and cast(driver[{symbol!r}], c_void_p).value, status.value]
""")
    assert (found, said) == (wanted, status)


def test_cuda_12_has_its_own_layout_of_the_properties():
    # The size and the offsets are what offsetof gives with CUDA 12.9's header.
    fields = {"major": (360, 9), "multiProcessorCount": (388, 132), "sharedMemPerBlockOptin": (696, 227 << 10)}
    fields |= {"clockRate": (348, 1_980_000), "clusterLaunch": (772, 1), "past the end": (1032, -1)}
    values = evaluate(f"""
words = (c_int * 259)(*[-1] * 259)
assert CDLL("libcudart.so.12").cudaGetDeviceProperties_v2(words, 0) == 0
result = [words[offset // 4] for offset, _ in {list(fields.values())}]
""")
    assert values == [value for _, value in fields.values()]


def test_the_docs_list_the_calls_that_are_implemented():
    declared = (tools.BUILD / "runtime/generated/calls.h").read_text()
    implemented = {re.sub(r"_v\d$", "", name) for name in re.findall(r" (cu(?:da)?[A-Z]\w+)\(", declared)}
    listed = set()
    for row in re.findall(r"^\|.*", DOCS.split("## Calls")[1], flags=re.MULTILINE):
        for start, choices, end in re.findall(r"`(cu\w+)(?:\{(.*?)\}(\w*))?`", row):
            names = {start + choice.strip() + end for choice in choices.split(",")}
            listed |= names | {name + "Async" for name in names if "also with `Async`" in row}
    assert listed == implemented - {"cuGetExportTable"}


def test_the_ctest_example_of_the_docs(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(code_block("cmake"))
    (tmp_path / "gemm_test.cu").write_text("""
__global__ void store(int* out) { out[threadIdx.x] = 1; }
int main() { int* out; cudaMalloc(&out, 4); store<<<1, getenv("OVERRUN") ? 2 : 1>>>(out); }
""")
    (tmp_path / "libcudart.so").symlink_to(tools.cudart())  # NVIDIA's Python packages lack that name.
    cmake = shutil.which("cmake", path=f"{tools.ROOT / '.deps/venv/bin'}:{tools.SEARCH_PATH}")
    environment = ["env", f"LIBRARY_PATH={tmp_path}", f"PATH={tools.FERRY.parent}:{tools.SEARCH_PATH}"]
    tools.run(*environment, cmake, "-S", tmp_path, "-B", tmp_path / "build", f"-DCMAKE_CUDA_FLAGS=-L{tmp_path}")
    tools.run(*environment, cmake, "--build", tmp_path / "build")
    ctest = [cmake.removesuffix("cmake") + "ctest", "--test-dir", tmp_path / "build", "--output-on-failure"]
    assert "100% tests passed" in tools.run(*ctest).stdout
    failed = tools.run("env", "OVERRUN=1", *ctest, check=False)
    assert failed.returncode != 0
    assert "gemm_test.cu:2:" in failed.stdout
