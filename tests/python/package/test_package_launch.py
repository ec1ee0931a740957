"""Launches from Python: options, findings, printing, signals, threads and processes."""

import json
import multiprocessing
import pickle
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from ptx_kernels import SPIN, copy, kernel, printing

import ferry
from harness import corpus, in_process, launches, tools

RACE = ".loc 1 41 9\nst.global.u32 [%x], %t;"
# One of each kind of argument: structs, tensor maps by value and by pointer, clusters, and narrow floats.
LAUNCHES = [
    launch
    for launch in launches.load(corpus.KERNELS)
    if launch.expect and any(word in launch.file for word in ["byval", "tma", "fp8", "gluon"])
]


@pytest.mark.parametrize("launch", LAUNCHES, ids=lambda launch: launch.name)
def test_the_corpus(launch):
    arrays = launch.inputs()
    expected = launch.expected(arrays)
    in_process.run(corpus.KERNELS, launch, arrays)
    assert launch.mismatches(expected, arrays) == []


def test_extents():
    names = [f"%{name}.{axis}" for name in ["nctaid", "ntid", "cluster_nctaid"] for axis in "xyz"]
    body = "".join(f"mov.u32 %r0, {name}; red.global.max.u32 [%x+{4 * at}], %r0;" for at, name in enumerate(names))
    body += "mov.u32 %r0, %dynamic_smem_size; red.global.max.u32 [%x+36], %r0;"
    out = np.zeros(10, np.uint32)
    result = kernel(["x"], body).launch([2, 4, 3], np.array([5, 6]), out, cluster=(1, 2), shared=np.int64(48))
    assert out.tolist() == [2, 4, 3, 5, 6, 1, 1, 2, 1, 48]
    assert result.warp_instructions >= 24 * 20


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"grid": 0}, ValueError, "grid must be from 1"),
        ({"grid": (1, 0)}, ValueError, "grid must be from 1"),
        ({"grid": 2**32}, ValueError, "grid must be from 1"),
        ({"grid": 2.0}, TypeError, "grid must be an integer"),
        ({"block": (1, 1, 1, 1)}, ValueError, "1 to 3 sizes"),
        ({"block": 2048}, ferry.LaunchError, "1024"),
        ({"shared": -1}, ValueError, "shared must be"),
        ({"shared": 1 << 20}, ferry.LaunchError, "shared"),
        ({"cluster": 2}, ferry.LaunchError, "cluster"),
        ({"suppress": "typo"}, ferry.LaunchError, "typo"),
        ({"buffers": np.zeros(3)}, TypeError, "list of arrays"),
        ({"trace": "/missing/trace.json"}, FileNotFoundError, "missing"),
    ],
    ids=str,
)
def test_a_bad_launch(options, error, message):
    with pytest.raises(error, match=message):
        kernel([], "").launch(**{"grid": 1, "block": 1} | options)


def racy():
    return kernel(["x"], RACE, '.file 1 "kernel.py"')


def test_findings_have_their_kind_and_their_source_line_and_pickle():
    with pytest.raises(ferry.KernelFault) as caught:
        racy().launch(1, 64, np.zeros(1, np.uint32))
    fault = pickle.loads(pickle.dumps(caught.value))
    assert (str(fault), fault.findings) == (str(caught.value), caught.value.findings)
    (finding,) = fault.findings
    assert (finding.kind, finding.file, finding.line_text) == ("race", "<ptx>", "st.global.u32 [%x], %t;")
    assert {(note.file, note.line, note.column) for note in finding.notes if note.in_source} == {("kernel.py", 41, 9)}


def test_the_options_of_the_checks():
    x = np.zeros(1, np.uint32)
    for options in [{"check": False}, {"suppress": "race"}, {"suppress": ["race:kernel.py:41"]}]:
        racy().launch(1, 64, x, **options)
    with pytest.raises(ferry.KernelFault, match="--seed=7"):
        racy().launch(1, 64, x, suppress="race:kernel.py:42", seed=7)
    same_value = kernel(["x"], "st.global.u32 [%x], 1;")
    same_value.launch(1, 64, x, schedules=3, threads=1)
    with pytest.raises(ferry.KernelFault, match="strict-same-value"):
        same_value.launch(1, 64, x, strict=True)


def test_a_trace_is_written_after_a_finding_too(tmp_path):
    path = tmp_path / "trace.json"
    path.write_text("older" * 10000)
    with pytest.raises(ferry.KernelFault):
        racy().launch(1, 64, np.zeros(1, np.uint32), trace=path)
    assert json.loads(path.read_text())["traceEvents"]


def test_an_unsupported_instruction_is_no_fault():
    with pytest.raises(ferry.LaunchError, match="unsupported"):
        kernel([], "mov.u32 %r0, %pm0;").launch(1, 1)


def test_printf_goes_to_sys_stdout_even_before_a_fault(capsys):
    printing("é %d\n").launch(2, 2, None)
    assert capsys.readouterr().out == "é 0\né 1\n" * 2
    with pytest.raises(ferry.KernelFault, match="trap"):
        printing("last %d", then="trap;").launch(1, 1, None)
    assert capsys.readouterr().out == "last 0"


def test_an_error_in_sys_stdout_stops_the_kernel(monkeypatch):
    endless = printing("text", then=SPIN)

    class Reentrant:
        def write(self, _):
            endless.launch(1, 1, None)

    monkeypatch.setattr(sys, "stdout", Reentrant())
    with pytest.raises(RuntimeError, match="during one of its own launches"):
        endless.launch(1, 1, np.zeros(4, np.uint32))


def when_spinning(flags, action):
    """Calls `action` from another thread, which can only run if the launch has released the GIL."""

    def wait():
        while not flags[0]:
            time.sleep(0.001)
        action()

    thread = threading.Thread(target=wait, daemon=True)
    thread.start()
    return thread


def test_ctrl_c_stops_a_launch_and_the_kernel_can_run_again():
    spin, flags = kernel(["x"], SPIN), np.zeros(4, np.uint32)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        when_spinning(flags, lambda: signal.raise_signal(signal.SIGINT))
        with pytest.raises(KeyboardInterrupt):
            spin.launch(1, 1, flags)
    finally:
        signal.signal(signal.SIGINT, previous)
    flags[:2] = 0, 1
    spin.launch(1, 1, flags)
    assert flags[0] == 1


def test_threads_share_a_kernel_and_an_input():
    shared, x = copy(), np.arange(64, dtype=np.uint32)
    ir = (tools.ROOT / "examples/tma_scale.ll").read_text(encoding="utf-8")

    def work(_):
        y = np.zeros_like(x)
        shared.launch(1, 64, x, y)
        return y.tobytes(), ferry.compile(ir, "sm_90a")

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(work, range(200))) == {(x.tobytes(), ferry.compile(ir, "sm_90a"))}


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_during_another_threads_launch_can_use_its_module():
    spin, flags = kernel(["x"], SPIN), np.zeros(4, np.uint32)
    threading.Thread(target=spin.launch, args=(1, 1, flags), kwargs={"check": False}, daemon=True).start()
    when_spinning(flags, lambda: None).join()
    threading.Timer(0.1, flags.fill, [1]).start()
    child = multiprocessing.get_context("fork").Process(
        target=spin.launch, args=(1, 1, np.ones(4, np.uint32)), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_python_exits_cleanly_while_daemon_threads_launch():
    program = f"""
import sys, threading, time
sys.path[:0] = {sys.path!r}
import ptx_kernels as kernels
def again():
    short = kernels.kernel([], "")
    while True:
        short.launch(1, 1)
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.4)
threading.Thread(target=again, daemon=True).start()
threading.Thread(target=kernels.kernel(["x"], kernels.SPIN).launch, args=(1, 1, bytearray(16)), daemon=True).start()
time.sleep(0.05)
sys.modules["slow"] = Slow()
"""
    assert tools.run(sys.executable, "-c", program).stderr == ""


def test_a_launch_keeps_no_reference():
    x = np.zeros((4, 4), np.uint32)
    before = sys.getrefcount(x)
    kernel(["x", "y", ".align 8 .b8 v[8]"], "").launch(1, 1, x, ferry.TensorMap(x, (1, 4)), (x,), buffers=[x])
    assert sys.getrefcount(x) == before


def test_the_benchmark_of_calls_runs():
    command = ["env", f"PYTHONPATH={tools.ROOT}:{tools.ROOT / 'python'}", sys.executable, "-m", "bench.calls"]
    table = [line for line in tools.run(*command, "--repeats=1").stdout.splitlines() if line.endswith("s |")]
    assert [line.count("s |") >= 3 for line in table] == [True] * 4
