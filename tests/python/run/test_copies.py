"""Asynchronous copies of plain memory, and mbarriers."""

import numpy as np
import pytest
from small_kernel import FINISH_STORES, INIT, RACY, SYNC_CLUSTER, copy_shared, run, store, vector, wait, words

from harness.tools import ToolError

DATA = np.arange(1, 257, dtype=np.uint32)
BULK_LOAD = "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"


def expect(size):
    return f"@%first mbarrier.arrive.expect_tx.shared.b64 _, [%bar], {size};\n"


def test_cp_async_lands_group_by_group():
    body = """mad.lo.u32 %r1, %t, 4, %smem; mad.wide.u32 %d0, %t, 4, %x;
      cp.async.ca.shared.global [%r1], [%d0], 4; cp.async.commit_group;
      cp.async.ca.shared.global [%r1+128], [%d0+128], 4, 1; cp.async.commit_group;
      ld.shared.u32 %v0, [%r1]; cp.async.wait_group 1; ld.shared.u32 %v1, [%r1]; ld.shared.u32 %v2, [%r1+128];
      cp.async.wait_all; ld.shared.u32 %v3, [%r1+128];"""
    before, first, second, at_end = run(body + store("y", vector(0, 4)), flags=RACY, x=DATA + 0x100, y=words(32, 4))[
        "y"
    ].T
    assert not before.any()
    assert (first == DATA[:32] + 0x100).all()
    assert not second.any()
    assert (at_end == DATA[32:64]).all()  # one byte, then zeros


def test_a_wait_covers_only_the_threads_own_copies():
    body = """mad.lo.u32 %r1, %t, 4, %smem; mad.wide.u32 %d0, %t, 4, %x; cp.async.ca.shared.global [%r1], [%d0], 4;
      @%first cp.async.wait_all; bar.sync 0; ld.shared.u32 %v0, [%r1];"""
    assert run(body + store("y", ["%v0"]), flags=RACY, x=DATA, y=words(32))["y"].tolist() == [1] + [0] * 31


@pytest.mark.parametrize(
    ("noinc", "count", "arrive"), [(".noinc", 32, ""), ("", 1, "@%first mbarrier.arrive.shared.b64 _, [%bar];")]
)
def test_cp_async_arrives_at_an_mbarrier(noinc, count, arrive):
    body = f"""@%first mbarrier.init.shared.b64 [%bar], {count}; bar.sync 0;
      mad.lo.u32 %r1, %t, 16, %smem; mad.wide.u32 %d0, %t, 16, %x; setp.eq.u32 %p0, %t, 1;
      cp.async.cg.shared.global [%r1], [%d0], 16, %p0; cp.async.mbarrier.arrive{noinc}.shared.b64 [%bar];
      bar.sync 0; {arrive} {wait()}"""
    got = run(body + copy_shared("y", 512, inward=False), x=DATA, y=words(128))["y"]
    assert (got == np.where(np.arange(128) // 4 == 1, 0, DATA[:128])).all()


def test_a_bulk_load_is_seen_only_after_its_wait():
    body = f"""{INIT} {expect(1024)} @%first {BULK_LOAD} [%smem], [%x], 1024, [%bar];
      {copy_shared("early", 1024, inward=False)} {wait()} {copy_shared("late", 1024, inward=False)}"""
    got = run(body, flags=RACY, x=DATA, early=words(256), late=words(256))
    assert not got["early"].any()
    assert (got["late"] == DATA).all()


def test_seed_1_finishes_a_copy_before_the_next_instruction():
    body = f"{INIT} {expect(16)} @%first {BULK_LOAD} [%smem], [%x], 16, [%bar];"
    body += "ld.shared.u32 %v0, [%smem];" + wait() + store("y", ["%v0"])
    assert [run(body, flags=[*RACY, f"--seed={seed}"], x=DATA, y=words(32))["y"][0] for seed in (0, 1)] == [0, DATA[0]]


def test_other_seeds_finish_copies_earlier():
    body = f"{INIT} {expect(16)} @%first {BULK_LOAD} [%smem], [%x], 16, [%bar];" + "bar.sync 0;" * 8
    body += "ld.shared.u32 %v0, [%smem];" + wait() + store("y", ["%v0"])
    assert {run(body, block=64, flags=[*RACY, f"--seed={seed}"], x=DATA, y=words(64))["y"][0] for seed in range(4)} == {
        0,
        1,
    }


@pytest.mark.parametrize(("wait_", "stored", "visible"), [("", 7, 0), (".read 0", 1, 0), (" 0", 1, 1), (" 1", 7, 0)])
def test_a_bulk_store_reads_and_then_writes(wait_, stored, visible):
    body = f"""st.shared.u32 [%smem], 1; fence.proxy.async;
      cp.async.bulk.global.shared::cta.bulk_group [%x], [%smem], 16; cp.async.bulk.commit_group;
      {wait_ and f"cp.async.bulk.wait_group{wait_};"} st.shared.u32 [%smem], 7; ld.global.u32 %v0, [%x];"""
    got = run(body + store("y", ["%v0"]), block=1, flags=RACY, x=words(4), y=words(1))
    assert (got["x"][0], got["y"][0]) == (stored, visible)


@pytest.mark.parametrize(
    ("operation", "dtype", "model"),
    [("add.noftz.f16", np.float16, np.add), ("min.s64", np.int64, np.minimum), ("xor.b32", np.uint32, np.bitwise_xor)],
)
def test_bulk_reductions(operation, dtype, model):
    x, y = np.random.default_rng(0).integers(-100, 100, (2, 256 // np.dtype(dtype).itemsize)).astype(dtype)
    body = f"@%first cp.reduce.async.bulk.global.shared::cta.bulk_group.{operation} [%y], [%smem], 256;" + FINISH_STORES
    assert (run(copy_shared("x", 256, inward=True) + body, x=x, y=y)["y"] == model(x, y)).all()


def test_a_byte_mask():
    body = "mov.b16 %h0, 0x00f0; @%first cp.async.bulk.global.shared::cta.bulk_group.cp_mask [%y], [%smem], 32, %h0;"
    assert run(copy_shared("x", 32, inward=True) + body + FINISH_STORES, x=DATA, y=words(8))["y"].tolist() == [
        0,
        2,
        0,
        0,
        0,
        6,
        0,
        0,
    ]


@pytest.mark.parametrize("seed", range(3))
def test_multicast_reaches_the_masked_blocks(seed):
    body = f"""{INIT} {SYNC_CLUSTER} setp.eq.and.u32 %p0, %rank, 0, %first; mov.b16 %h0, 0b1010;
      @%p0 {BULK_LOAD}.multicast::cluster [%smem], [%x], 64, [%bar], %h0;
      and.b32 %r1, %rank, 1; mul.lo.u32 %r1, %r1, 64; {expect("%r1")} {wait()} {SYNC_CLUSTER}"""
    got = run(
        body + copy_shared("y", 64, inward=False),
        grid=4,
        cluster=4,
        flags=[f"--seed={seed}", "--suppress=uninitialized"],
        x=DATA,
        y=words(4, 16),
    )
    assert (got["y"] == np.outer([0, 1, 0, 1], DATA[:16])).all()


@pytest.mark.parametrize("seed", range(3))
def test_blocks_copy_and_store_into_each_other(seed):
    completion = "mbarrier::complete_tx::bytes"
    body = f"""{INIT} {copy_shared("x", 64, inward=True)} {SYNC_CLUSTER} {expect(28)} xor.b32 %r1, %rank, 1;
      mapa.shared::cluster.u32 %r2, %smem, %r1; mapa.shared::cluster.u32 %r3, %bar, %r1;
      @%first cp.async.bulk.shared::cluster.shared::cta.{completion} [%r2+16], [%smem], 16, [%r3];
      @%first st.async.shared::cluster.{completion}.v2.u32 [%r2+32], {{%rank, %r1}}, [%r3];
      @%first red.async.relaxed.cluster.shared::cluster.{completion}.add.u32 [%r2+40], 100, [%r3];
      {wait()} {SYNC_CLUSTER} {copy_shared("x", 64, inward=False)}"""
    expected = DATA[:32].reshape(2, 16).copy()
    expected[:, 4:8] = expected[::-1, :4]
    expected[:, 8:10] = [[1, 0], [0, 1]]
    expected[:, 10] += 100
    assert (run(body, grid=2, cluster=2, flags=[f"--seed={seed}"], x=DATA[:32])["x"] == expected.ravel()).all()


def test_the_phases_of_an_mbarrier():
    def test(index, phase):
        parity = ".parity" * isinstance(phase, int)
        return f"mbarrier.test_wait{parity}.shared.b64 %p0, [%bar], {phase}; selp.b32 %v{index}, 1, 0, %p0;"

    body = f"""mbarrier.init.shared.b64 [%bar], 3; {test(0, 1)} {test(1, 0)}
      mbarrier.arrive.noComplete.shared.b64 %d0, [%bar], 1; mbarrier.pending_count.b64 %v2, %d0;
      mbarrier.expect_tx.shared.b64 [%bar], 8; mbarrier.arrive_drop.shared.b64 _, [%bar], 2; {test(3, "%d0")}
      mbarrier.complete_tx.shared.b64 [%bar], 8; {test(4, "%d0")} {test(5, 1)}
      mbarrier.arrive.shared.b64 _, [%bar]; {test(6, 1)}"""
    assert run(body + store("y", vector(0, 7)), block=1, y=words(7))["y"].tolist() == [1, 0, 3, 0, 1, 0, 1]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (f"{INIT} {expect(32)} @%first {BULK_LOAD} [%smem], [%x], 16, [%bar]; {wait()}", r"\[hang\]"),
        (wait(), r"mbarrier at shared address 0x400 \(offset 0 of 'bar'\) is not initialised"),
        (f"{INIT} @%first mbarrier.arrive.shared.b64 _, [%bar], 2;", "count of 2, at the mbarrier .* which awaits 1"),
        (f"{INIT} @%first {BULK_LOAD} [%smem], [%x], 2048, [%bar];", "2048 bytes at offset 0 of .*x.npy.* it has 1024"),
        (f"{INIT} @%first {BULK_LOAD} [%smem+8], [%x], 16, [%bar];", "not aligned to 16 bytes"),
        (
            f"{INIT} mov.b16 %h0, 3; @%first {BULK_LOAD}.multicast::cluster [%smem], [%x], 16, [%bar], %h0;",
            "names a block beyond",
        ),
        ("cp.async.ca.shared.global [%smem], [%x+1024], 4;", r"out of bounds.*cp\.async\.ca"),
    ],
    ids=["too many bytes", "no init", "arrivals", "source", "alignment", "mask", "never awaited"],
)
def test_faults(body, message):
    with pytest.raises(ToolError, match=f"(?s)exited with 2:.*{message}"):
        run(body, x=DATA)
