"""Each small bug is found in one run, whatever the schedule, and its corrected twin is clean."""

import json
import re

import numpy as np
import pytest
from accepted_kernels import CORRECT, LIBERTIES
from buggy_kernels import BUGS, Bug
from small_kernel import module

from harness import tools


@pytest.fixture
def check(tmp_path):
    np.save(tmp_path / "x.npy", np.arange(1024, dtype=np.uint32))

    def run(bug, *flags, fixed=False, assemble=False):
        launch = {"grid": 1, "block": 32, "shared": 65536} | bug.launch
        ptx = module(bug.body(fixed), "xym", target=launch.pop("target", "sm_100a"))
        if assemble:
            tools.ptxas(ptx, "-O0")
        (tmp_path / "k.ptx").write_text(ptx, encoding="utf-8")
        buffers = [f"in={tmp_path}/x.npy", f"out={tmp_path}/y.npy,u32,1024", f"out={tmp_path}/m.npy,u32,32"]
        shape = [f"--{key}={value}" for key, value in launch.items()]
        return tools.run(tools.FERRY, "run", tmp_path / "k.ptx", *shape, *flags, *buffers, check=False)

    return run


def kinds(result):
    return re.findall(r"error: .* \[([a-z0-9-]+)\]$", result.stderr, re.MULTILINE)


def assert_clean(result):
    assert (result.returncode, result.stderr) == (0, "")


def assert_found(result, bug):
    assert result.returncode == 2, result.stderr
    assert bug.kind in kinds(result), result.stderr
    assert re.search(bug.message, result.stderr, re.DOTALL), result.stderr


@pytest.mark.parametrize("name", BUGS)
def test_a_bug_and_its_twin(check, name):
    assert_found(check(BUGS[name], assemble=True), BUGS[name])
    for seed in [1, 2]:
        result = check(BUGS[name], f"--seed={seed}")
        assert result.returncode == 2
        assert result.stderr.count(f"replay with --seed={seed}\n") == len(kinds(result))
    assert_clean(check(BUGS[name], "--schedules=10", fixed=True))


@pytest.mark.parametrize("name", LIBERTIES)
def test_what_shipping_kernels_do_needs_strict(check, name):
    assert_clean(check(LIBERTIES[name], "--schedules=10", assemble=True))
    assert_found(check(LIBERTIES[name], "--strict"), LIBERTIES[name])
    assert_clean(check(LIBERTIES[name], "--strict", fixed=True))


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_kernel(check, name):
    assert_clean(check(CORRECT[name], "--schedules=20", assemble=True))


RACE = BUGS["a read before the barrier completes"]


def test_a_kernel_with_findings_runs_on_and_writes_its_output(check, tmp_path):
    assert kinds(check(BUGS["a fence for the wrong space"])) == ["proxy-fence"]
    assert check(BUGS["blocks that write the same output"]).returncode == 2
    assert np.load(tmp_path / "y.npy")[:32].any()


def test_no_check(check):
    assert_clean(check(RACE, "--no-check"))
    assert kinds(check(BUGS["too few bytes expected"], "--no-check")) == ["hang"]


def test_suppression_by_either_side(check):
    first, second = re.findall(r"k\.ptx:(\d+):", check(RACE).stderr)
    for text in ["race", f"race:{first}", f"race:k.ptx:{second}"]:
        assert_clean(check(RACE, f"--suppress={text}"))
    for text in ["phase", "race:1", f"race:other.ptx:{first}", f"race:.ptx:{first}"]:
        assert kinds(check(RACE, f"--suppress={text}")) == ["race"]


def test_an_overrun_is_excused_only_by_its_line(check):
    text = """mad.wide.u32 %d0, %t, 256, %x; mov.b32 %v0, 7;
st.global.u32 [%d0], %t; ld.u32 %v0, [%d0];
setp.lt.u32 %p0, %t, 16; selp.u32 %v1, %t, 0, %p0; setp.ne.u32 %p0, %v0, %v1; @%p0 trap;"""
    bug = Bug("out-of-bounds", "", text)
    line = int(re.search(r"k\.ptx:(\d+):", check(bug).stderr)[1])
    assert_clean(check(bug, f"--suppress=out-of-bounds:{line}"))
    for text in ["out-of-bounds", f"out-of-bounds:{line + 1}", f"race:{line}"]:
        assert kinds(check(bug, f"--suppress={text}")) == ["out-of-bounds"]


@pytest.mark.parametrize(
    "flags", ["--suppress=hang", "--suppress=races", "--suppress=race:x", "--schedules=0", "--strict --no-check"]
)
def test_bad_flags(check, flags):
    result = check(RACE, *flags.split())
    assert (result.returncode, kinds(result)) == (1, [])


def test_repeats_are_merged_over_blocks_and_schedules(check):
    result = check(BUGS["atomics of block scope across blocks"], "--grid=50", "--schedules=5", "--seed=3")
    assert kinds(result) == ["race"]
    assert "--seed=3\n" in result.stderr


def test_findings_do_not_depend_on_the_host_threads(check):
    bug = BUGS["blocks that write the same output"]
    assert len({check(bug, "--grid=32", f"--threads={threads}").stderr for threads in [1, 2, 7]}) == 1


def test_schedules_reach_what_the_first_does_not(check):
    text = """@%w0 st.volatile.shared.u32 [%bar], 1; ld.volatile.shared.u32 %r1, [%bar];
      setp.eq.u32 %p0, %r1, 0; @%p0 st.shared.u32 [%smem], %t;"""
    bug = type(RACE)("race", "", text, {"block": 64})
    assert_clean(check(bug, "--suppress=uninitialized"))
    seed = re.search(r"--seed=\d+", check(bug, "--suppress=uninitialized", "--schedules=20").stderr)[0]
    assert "race" in kinds(check(bug, seed))


def test_json(check):
    (finding,) = json.loads(check(RACE, "--diagnostics=json").stderr)
    assert finding["message"].endswith("[race]")
    assert "ld.shared" in finding["source"]
    assert "cp.async.bulk" in finding["notes"][0]["source"]


def test_the_trace_links_each_copy_to_its_wait(check, tmp_path):
    assert_clean(check(BUGS["wrong parity with three stages"], f"--trace={tmp_path}/t.json", fixed=True))
    events = json.loads((tmp_path / "t.json").read_text())["traceEvents"]
    tracks = {event["tid"]: event["args"]["name"] for event in events if event["name"] == "thread_name"}
    slices = [event for event in events if event["ph"] == "X"]

    def under(point):
        (found,) = [s for s in slices if s["tid"] == point["tid"] and s["ts"] <= point["ts"] < s["ts"] + s["dur"]]
        return tracks[found["tid"]].split()[0], found["name"].split()[0]

    assert {"warp 0", "warp 1", "bulk load 0", "mbarrier 'stages'+8"} <= set(tracks.values())
    assert [s["name"] for s in slices if tracks[s["tid"]] == "mbarrier 'stages'"] == [f"phase {n}" for n in range(4)]
    assert [under(event) for event in events if event["ph"] == "s"] == [("bulk", "cp.async.bulk")] * 9
    assert [under(event) for event in events if event["ph"] == "f"] == [("warp", "mbarrier.try_wait")] * 9


def test_a_hang_has_a_trace(check, tmp_path):
    assert check(BUGS["too few bytes expected"], f"--trace={tmp_path}/t.json").returncode == 2
    assert "for ever" in (tmp_path / "t.json").read_text()


@pytest.mark.parametrize("k", [0, 64, 448])
def test_a_pipelined_wgmma_loop_as_ferry_compiles_it(tmp_path, k):
    """ferry adds a wgmma.wait_group to the loop's exit edge."""
    a, b = np.random.default_rng(0).integers(-2, 3, (2, 256, 448)).astype(np.float16)
    np.save(tmp_path / "a.npy", a[:128])
    np.save(tmp_path / "b.npy", b)
    unused = ["i32=0", "i32=0", "i64=0", "i64=0"]
    maps = [
        f"in={tmp_path}/a.npy,box=128x64",
        f"in={tmp_path}/b.npy,box=256x64",
        f"out={tmp_path}/c.npy,f16,128x256,box=128x64",
    ]
    arguments = [word for text in maps for word in [f"{text},swizzle=128", *unused]]
    source = tools.ROOT / "tests/lit/codegen/Inputs/pipelined_wgmma.ll"
    flags = ["-mcpu=sm_90a", "--grid=1", "--block=256", "--shared=147480", "--schedules=5"]
    assert_clean(tools.run(tools.FERRY, "run", source, *flags, *arguments, f"i32={k}", "null", "null", check=False))
    np.testing.assert_array_equal(np.load(tmp_path / "c.npy"), a[:128, :k].astype(np.float32) @ b[:, :k].T)
