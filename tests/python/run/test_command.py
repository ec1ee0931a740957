"""`ferry run` as a user calls it: arguments, files and exit codes."""

import json
import os
import pty
import select
import signal
import subprocess

import numpy as np
import pytest

from harness import tools

HEADER = ".version 8.0\n.target sm_90\n.address_size 64\n"
COPY = (
    HEADER
    + """.entry _Z4copyPvS_(.param .u64 from, .param .u64 to) .maxntid 512 {
  .reg .b64 a, b, i; .reg .b16 x;
  ld.param.u64 a, [from]; ld.param.u64 b, [to]; cvt.u64.u32 i, %tid.x; add.u64 a, a, i; add.u64 b, b, i;
  ld.u8 x, [a]; st.u8 [b], x;
}
.entry scalars(.param .u64 to, .param .u8 a, .param .b16 b, .param .f32 c, .param .u64 d) {
  .reg .b64 at, x<4>;
  ld.param.u64 at, [to]; ld.param.u8 x0, [a]; ld.param.u16 x1, [b]; ld.param.b32 x2, [c]; ld.param.u64 x3, [d];
  st.v2.u64 [at], {x0, x1}; st.v2.u64 [at+16], {x2, x3};
}
.entry map(.param .align 64 .b8 map[128]) {}
.entry forever(.param .u64 to) { .reg .b64 i; .reg .pred p; again: add.u64 i, i, 1; setp.ne.u64 p, i, 0; @p bra again; }
"""
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "k.ptx").write_text(COPY)
    np.save("a.npy", np.arange(64, dtype=np.float32).reshape(4, 16))
    return tmp_path


def run(kernel, *arguments, block=1):
    command = ["run", "k.ptx", "--kernel", kernel, "--grid", "1", "--block", str(block), *arguments]
    return tools.run(tools.FERRY, *command, check=False)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
@pytest.mark.parametrize(("dtype", "order"), [("<i4", "C"), (">i2", "C"), ("<f8", "F"), (">c8", "F"), ("?", "C")])
def test_every_kind_of_npy_file(folder, version, dtype, order):
    array = np.arange(24).reshape(2, 3, 4).astype(dtype, order=order)
    with (folder / "ü, x.npy").open("wb") as file:
        np.lib.format.write_array(file, array, version)
    assert run("copy", "inout=ü, x.npy", f"out=b.npy,u8,{array.nbytes}", block=array.nbytes).returncode == 0
    assert np.load("b.npy").tobytes() == array.astype(array.dtype.newbyteorder("<")).tobytes()
    np.testing.assert_array_equal(np.load("ü, x.npy"), array)


def test_scalars():
    assert (
        run("scalars", "out=b.npy,u64,2x2", "i8=-2", "bf16=1.5", "f32=-inf", "i64=0xffffffffffffffff").returncode == 0
    )
    assert np.load("b.npy").tolist() == [[254, 0x3FC0], [0xFF800000, 2**64 - 1]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("nothing", "there is no kernel 'nothing'; the kernels are _Z4copyPvS_, scalars, map, forever"),
        ("copy null", "takes 2 arguments (.u64, .u64), not 1"),
        ("copy null i32=1", "argument 2 of '_Z4copyPvS_': it has 4 bytes, but the parameter is a .u64"),
        ("scalars null u8=1 f16=1 i32=1 null", "it is not a float, but the parameter is a .f32"),
        ("copy null u8=256", "'256' is not a value of type u8"),
        ("copy null f16=1e6", "'1e6' is not a value of type f16"),
        ("copy null a.npy", "an argument is null, TYPE=VALUE"),
        ("copy null out=b.npy", "needs a type and a shape"),
        ("copy null out=b.npy,float,4", "unknown type 'float'"),
        ("copy null out=no/b.npy,u8,4", "there is no folder 'no'"),
        ("copy null out=b.npy,u8,99999999999x99999999999", "not enough memory"),
        ("copy inout=a.npy out=a.npy,u8,4", "two different buffers would be saved as 'a.npy'"),
        ("copy null in=b.npy", "cannot read 'b.npy': No such file"),
        ("copy null in=k.ptx", "it is not a .npy file"),
        ("copy null in=a.npy,i32", "'a.npy' holds f32, not i32"),
        ("copy null null --block 513", "but '_Z4copyPvS_' has .maxntid (512,1,1)"),
        ("copy null null --block 0", "must have from 1 to 1024 threads"),
        ("copy null null --grid 3 --cluster 2", "is not a multiple of the cluster"),
        ("copy null null --grid 1x2", "it takes one to three sizes"),
        ("copy null null --shared 300000", "300000 bytes of shared memory; the most is 232448"),
        ("map in=a.npy", "it has 8 bytes, but the parameter is a .b8[128]"),
        ("map in=a.npy,box=8", "a tensor of 2 dimensions needs 2 values for its box, not 1"),
        ("map in=a.npy,box=257x8", "the box of dimension 1 (0 is the innermost) is 257; it must be from 1 to 256"),
        ("map in=a.npy,box=4x3", "a row of the box has 12 bytes; it must have a multiple of 16"),
        ("map in=a.npy,box=4x16,swizzle=32", "has 64 bytes, more than the swizzle's 32"),
        ("map out=b.npy,u8,4x20,box=4x16", "is 20 bytes; it must be a multiple of 16"),
    ],
)
def test_bad_input(folder, line, message):
    result = run(*line.split())
    assert message in result.stderr
    assert result.returncode == 1
    assert sorted(path.name for path in folder.iterdir()) == ["a.npy", "k.ptx"]


def test_files_that_cannot_be_buffers(folder):
    np.savez("archive.npz", a=np.zeros(1))
    np.save("objects.npy", np.array([{}]))
    np.save("records.npy", np.zeros(1, "i4,f4"))
    (folder / "short.npy").write_bytes((folder / "a.npy").read_bytes()[:-1])
    causes = {
        "archive.npz": ".npz archive",
        "objects.npy": "not a number",
        "records.npy": "records",
        "short.npy": "cut short",
    }
    for name, cause in causes.items():
        assert cause in run("copy", "null", f"in={name}").stderr


def test_a_fault_writes_nothing(folder):
    before = (folder / "a.npy").stat().st_mtime_ns
    assert run("copy", "inout=a.npy", "out=b.npy,u8,31", block=32).returncode == 2
    assert not (folder / "b.npy").exists()
    assert (folder / "a.npy").stat().st_mtime_ns == before


BUFFER = {"kind": "buffer", "dir": "in", "file": "../a.npy"}
IM2COL = {"channels": 4, "pixels": 8, "lower": [0], "upper": [0]}


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ({"box": [4, 4]}, ""),
        ({"box": [4, 4], "swizle": 32}, "args[0].swizle: this key means nothing here"),
        ({"box": "4x4"}, "args[0].box: expected array"),
        ({}, "args[0].box: it is missing"),
        ({"box": [4, 4], "element_strides": [1, 9]}, "element stride of dimension 1"),
        ({"box": [4, 4], "buffer": BUFFER | {"start_byte": 4}}, "address must be a multiple of 16"),
        ({"im2col": IM2COL}, "an im2col map needs from 3 to 5 dimensions, not 2"),
        ({"dims": [4, 4, 4], "im2col": IM2COL | {"upper": [-4]}}, "leave no pixel between them"),
    ],
)
def test_launch_files(folder, argument, message):
    (folder / "sub").mkdir()
    launch = {"args": [{"kind": "tensor_map", "buffer": BUFFER} | argument]}
    (folder / "sub/l.json").write_text("\ufeff" + json.dumps(launch, indent=1), "utf-8", newline="\r\n")
    result = run("map", "--launch", "sub/l.json")
    assert message in result.stderr
    assert result.returncode == bool(message)


def test_the_example_is_compiled_and_run():
    matrix = np.arange(8 * 32, dtype=np.float32).reshape(8, 32)
    np.save("x.npy", matrix)
    arguments = ["--grid", "2", "--block", "128", "in=x.npy,box=4x32", "out=y.npy,f32,8x32,box=4x32"]
    tools.run(tools.FERRY, "run", tools.ROOT / "examples/tma_scale.ll", "-mcpu=sm_90a", *arguments)
    np.testing.assert_array_equal(np.load("y.npy"), 2 * matrix)


def test_a_long_run_shows_progress_and_stops_on_ctrl_c(folder):
    ours, theirs = pty.openpty()
    command = [tools.FERRY, "run", "k.ptx", "--kernel=forever", "--grid=1", "--block=1", "out=b.npy,u8,1"]
    process = subprocess.Popen(command, stderr=theirs, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))  # noqa: PLW1509
    try:
        shown = b""
        while b"0 of 1 blocks done" not in shown:
            assert select.select([ours], [], [], 60)[0]
            shown += os.read(ours, 100)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert not (folder / "b.npy").exists()
