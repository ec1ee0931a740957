"""Divergence, warp-wide instructions, barriers, atomics, and the order of clusters."""

import numpy as np
import pytest
from small_kernel import INIT, SYNC_CLUSTER, load, run, store, vector, wait, words

from harness.tools import ToolError

LANES = np.arange(32)
VALUES = np.random.default_rng(0).integers(0, 6, 32).astype(np.uint32)
SEEDS = pytest.mark.parametrize("seed", range(3))


def ballot(condition):
    return int((condition.astype(np.int64) << LANES).sum())


def warp_results(body, count, seed=0, block=32):
    """%v0 holds VALUES, and the results are in %v1 and on."""
    text = load("x", ["%v0"]) + body + store("y", vector(1, count))
    return run(text, block=block, flags=[f"--seed={seed}"], x=np.resize(VALUES, block), y=words(block, count))["y"].T


def test_shuffles_within_segments_of_eight():
    up, inside, down, butterfly, indexed = warp_results(
        """shfl.sync.up.b32 %v1|%p0, %t, 3, 0x1800, -1; selp.b32 %v2, 1, 0, %p0;
           shfl.sync.down.b32 %v3, %t, 3, 0x181f, -1; shfl.sync.bfly.b32 %v4, %t, 5, 0x181f, -1;
           shfl.sync.idx.b32 %v5, %t, %v0, 0x181f, -1;""",
        5,
    )
    assert (up == np.where(LANES % 8 >= 3, LANES - 3, LANES)).all()
    assert (inside == (LANES % 8 >= 3)).all()
    assert (down == np.where(LANES % 8 < 5, LANES + 3, LANES)).all()
    assert (butterfly == LANES ^ 5).all()
    assert (indexed == LANES // 8 * 8 + VALUES).all()


def test_each_half_of_a_warp_has_its_own_mask():
    votes, matches, sums, leaders = warp_results(
        """setp.lt.u32 %p0, %t, 16; selp.b32 %r1, 0xffff, 0xffff0000, %p0; setp.gt.u32 %p1, %v0, 2;
           vote.sync.ballot.b32 %v1, !%p1, %r1; match.any.sync.b32 %v2, %v0, %r1;
           redux.sync.add.u32 %v3, %v0, %r1; elect.sync %v4|%p2, %r1;""",
        4,
    )
    for lane in LANES:
        half = lane // 16 == LANES // 16
        assert votes[lane] == ballot(half & (VALUES <= 2))
        assert matches[lane] == ballot(half & (VALUES[lane] == VALUES))
        assert (sums[lane], leaders[lane]) == (VALUES[half].sum(), lane // 16 * 16)


@SEEDS
def test_lanes_meet_from_different_branches(seed):
    (got,) = warp_results(
        """and.b32 %r1, %t, 1; setp.eq.u32 %p0, %r1, 0; @%p0 bra even;
           add.u32 %r2, %t, 100; shfl.sync.bfly.b32 %v1, %r2, 1, 31, -1; bra end;
     even: add.u32 %r3, %t, 200; shfl.sync.bfly.b32 %v1, %r3, 1, 31, -1;
      end: """,
        1,
        seed,
    )
    assert (got == (LANES ^ 1) + np.where(LANES % 2, 200, 100)).all()


def test_lanes_that_have_exited_are_not_awaited():
    (got,) = warp_results("setp.ge.u32 %p0, %t, 20; @%p0 exit; bar.sync 0; redux.sync.add.u32 %v1, 1, -1;", 1, block=96)
    assert got.tolist() == [20] * 20 + [0] * 76


@SEEDS
def test_a_lock_is_shared_within_a_warp(seed):
    body = """
    spin: atom.acquire.gpu.global.cas.b32 %r1, [%x], 0, 1; setp.ne.u32 %p0, %r1, 0; @%p0 bra spin;
          ld.global.u32 %r1, [%x+4]; add.u32 %r1, %r1, 1; st.global.u32 [%x+4], %r1; st.release.gpu.global.u32 [%x], 0;
    """
    assert run(body, block=40, grid=3, flags=[f"--seed={seed}"], x=words(2))["x"].tolist() == [0, 120]


@SEEDS
def test_named_barriers_and_reductions(seed):
    passed, count, every = warp_results(
        """setp.lt.u32 %p0, %t, 32; mad.lo.u32 %r1, %t, 4, %smem;
           @%p0 bar.sync 3, 64; @%p0 ld.shared.u32 %v1, [%r1+128];
           @!%p0 st.shared.u32 [%r1], %t; @!%p0 bar.arrive 3, 64;
           setp.gt.u32 %p1, %v0, 2; bar.red.popc.u32 %v2, 0, %p1;
           bar.red.and.pred %p2, 0, %p1; selp.b32 %v3, 1, 0, %p2;""",
        3,
        seed,
        block=64,
    )
    assert (passed[:32] == LANES + 32).all()
    assert (count == 2 * (VALUES > 2).sum()).all()
    assert not every.any()


@SEEDS
def test_blocks_read_each_others_shared_memory(seed):
    body = f"""mad.lo.u32 %r1, %t, 4, %smem; st.shared.u32 [%r1], %id; {SYNC_CLUSTER}
      add.u32 %r2, %rank, 1; rem.u32 %r2, %r2, 4; mapa.shared::cluster.u32 %r1, %r1, %r2;
      ld.shared::cluster.u32 %v0, [%r1]; {SYNC_CLUSTER}"""
    got = run(body + store("y", ["%v0"]), grid=8, cluster=4, flags=[f"--seed={seed}"], y=words(2, 4, 32))["y"]
    assert (got == np.roll(np.arange(256).reshape(2, 4, 32), -1, axis=1)).all()


def test_the_whole_grid_can_wait_for_its_last_block():
    body = """@%first red.release.gpu.global.add.u32 [%x], 1;
      spin: ld.acquire.gpu.global.u32 %v0, [%x]; setp.lt.u32 %p0, %v0, 20; @%p0 bra spin;"""
    assert (run(body + store("y", ["%v0"]), block=1, grid=20, shared=0, x=words(1), y=words(20))["y"] == 20).all()


def test_results_do_not_depend_on_host_threads():
    body = """mad.lo.u32 %r1, %id, 7919, 13; rem.u32 %r1, %r1, 300;
      delay: sub.u32 %r1, %r1, 1; setp.ge.s32 %p0, %r1, 0; @%p0 bra delay;
      atom.global.add.u32 %v0, [%x], 1;""" + store("y", ["%v0"])

    def tickets(*flags):
        return run(body, block=64, grid=200, shared=0, flags=flags, x=words(1), y=words(200 * 64))["y"].tolist()

    first = tickets("--threads=1", "--seed=5")
    assert sorted(first) == list(range(200 * 64))
    assert tickets("--threads=7", "--seed=5") == first
    assert tickets("--threads=1", "--seed=6") != first


def test_atomics():
    body = """atom.global.inc.u32 %r1, [%x], 9; atom.global.dec.u32 %r1, [%x+4], 9; sub.s32 %r2, 5, %t;
      red.global.min.s32 [%x+8], %r2; red.global.xor.b32 [%x+12], %r2;
      red.global.v2.f32.add [%f], {0.5, 1.0e-40}; mov.b32 %r3, 0x40003c00; red.global.add.noftz.f16x2 [%h], %r3;
      .reg .b128 old, new; cvt.u64.u32 %d0, %t; add.u64 %d1, %d0, 1; mov.b128 old, {%d0, %d0}; mov.b128 new, {%d1, %d1};
      atom.global.cas.b128 old, [%q], old, new;"""
    got = run(
        body, x=np.zeros(4, np.int32), f=np.zeros(2, np.float32), h=np.zeros(2, np.float16), q=np.zeros(2, np.uint64)
    )
    assert got["x"].tolist() == [32 % 10, -32 % 10, -26, np.bitwise_xor.reduce(5 - LANES)]
    assert got["f"].tolist() == [16, 0]  # the subnormal is flushed
    assert got["h"].tolist() == [32, 64]
    assert got["q"].tolist() == [32, 32]


RECURSION = """
.func (.param .b32 result) fibonacci(.param .b32 n) {
  .reg .pred p; .reg .b32 a, b, x;
  ld.param.b32 x, [n]; setp.lt.u32 p, x, 2; @p bra done;
  sub.u32 a, x, 1; sub.u32 b, x, 2;
  { .param .b32 in; .param .b32 out; st.param.b32 [in], a; call (out), fibonacci, (in); ld.param.b32 a, [out]; }
  { .param .b32 in; .param .b32 out; st.param.b32 [in], b; call (out), fibonacci, (in); ld.param.b32 b, [out]; }
  add.u32 x, a, b;
done: st.param.b32 [result], x; ret;
}
.func (.param .b32 result) on_stack(.param .b32 n) {
  .reg .b32 x; .reg .b64 size, at;
  ld.param.b32 x, [n]; mul.wide.u32 size, x, 8; add.u64 size, size, 8; alloca.u64 at, size, 8; add.u64 at, at, size;
  st.local.u32 [at+-4], x; ld.local.u32 x, [at+-4]; neg.s32 x, x; st.param.b32 [result], x; ret;
}
.global .u64 table[2] = {fibonacci, on_stack};
"""


@SEEDS
def test_lanes_call_different_functions_to_different_depths(seed):
    body = """and.b32 %r1, %t, 1; mov.u64 %d0, table; mad.wide.u32 %d0, %r1, 8, %d0; ld.global.u64 %d0, [%d0];
      shr.u32 %r1, %t, 1; .param .b32 in; .param .b32 out; st.param.b32 [in], %r1;
      signature: .callprototype (.param .b32 _) _ (.param .b32 _); call (out), %d0, (in), signature;
      ld.param.b32 %v0, [out];""" + store("y", ["%v0"])
    got = run(body, declarations=RECURSION, flags=[f"--seed={seed}"], y=np.zeros((16, 2), np.int32))["y"]
    assert got[:, 0].tolist() == [0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610]
    assert (got[:, 1] == -np.arange(16)).all()


HEAP = ".extern .func (.param .b64 at) malloc(.param .b64 size); .extern .func free(.param .b64 at);"


def test_the_heap_runs_out_and_is_whole_again():
    body = """call (%d0), malloc, (300000); setp.ne.u64 %p0, %d0, 0; @%p0 st.u32 [%d0], %t; bar.sync 0;
      mov.u32 %v0, -1; @%p0 ld.u32 %v0, [%d0]; and.b32 %r1, %t, 1; setp.eq.u32 %p1, %r1, 0;
      @%p1 call free, (%d0); bar.sync 0; @!%p1 call free, (%d0); bar.sync 0;
      call (%d0), malloc, (8388608); setp.ne.u64 %p0, %d0, 0; selp.b32 %v1, 1, 0, %p0;"""
    own, whole = run(body + store("y", vector(0, 2)), declarations=HEAP, y=np.zeros((32, 2), np.int32))["y"].T
    assert own.tolist() == [*range(27), *[-1] * 5]
    assert whole.sum() == 1
    with pytest.raises(ToolError, match="already free"):
        run("call (%d0), malloc, (8); call free, (%d0); call free, (%d0);", declarations=HEAP)


COUNTING_SPIN = """mov.u64 %d0, 0; spin: add.u64 %d0, %d0, 1; cvt.u32.u64 %r2, %d0; nanosleep.u32 %r2;
  ld.volatile.{}.u32 %r1, [{}]; setp.eq.u32 %p0, %r1, 0; @%p0 bra spin; st.shared.u64 [%smem+8], %d0;"""


def test_blocks_that_count_their_polls_still_hang():
    with pytest.raises(ToolError, match=r"(?s)exited with 2.*\[hang\]"):
        run(COUNTING_SPIN.format("global", "%y"), grid=3, y=words(1))


def test_a_counter_that_ends_a_wait_is_not_ignored():
    body = f"""{INIT} mov.u32 %v0, 0; spin: add.u32 %v0, %v0, 1; shr.u32 %r1, %v0, 16; setp.ne.u32 %p1, %r1, 0;
      mbarrier.try_wait.parity.shared.b64 %p0, [%bar], 0; or.pred %p0, %p0, %p1; @!%p0 bra spin;"""
    assert (run(body + store("y", ["%v0"]), y=words(32))["y"] == 65536).all()


def test_a_long_loop_is_not_a_hang():
    body = "mov.u32 %v0, 0; more: add.u32 %v0, %v0, 1; bar.sync 0; setp.lt.u32 %p0, %v0, 20000; @%p0 bra more;"
    assert (run(body + store("y", ["%v0"]), block=64, y=words(64))["y"] == 20000).all()


@pytest.mark.parametrize(
    "body",
    [
        "setp.lt.u32 %p0, %t, 32; @%p0 bar.sync 1; @!%p0 bar.sync 2;",
        "spin: ld.volatile.shared.u32 %r1, [%smem]; setp.eq.u32 %p0, %r1, 0; @%p0 bra spin;",
        "@%first bar.warp.sync 3; bar.sync 0;",
        COUNTING_SPIN.format("shared", "%smem"),
    ],
)
def test_hangs(body):
    with pytest.raises(ToolError, match=r"(?s)exited with 2.*the kernel hangs: in block .* waits? .*\[hang\]"):
        run(body, block=64)


@pytest.mark.parametrize(("grid", "least_taken"), [(8, 0), (600, 200)])
def test_clusters_take_over_those_that_have_no_room(grid, least_taken):
    """Each block notes which one did the work of each, and how often it was done."""
    body = f"""{INIT} mov.u32 %r1, %ctaid.x; mov.u32 %v0, %ctaid.x; mov.u32 %r2, 0; .reg .b128 response;
      work: mad.wide.u32 %at, %r1, 8, %y; st.global.u32 [%at], %v0; red.global.add.u32 [%at+4], 1;
      mbarrier.arrive.expect_tx.shared.b64 _, [%bar], 16; {SYNC_CLUSTER} setp.eq.u32 %p0, %rank, 0;
      @%p0 clusterlaunchcontrol.try_cancel.async.shared::cta.mbarrier::complete_tx::bytes.multicast::cluster::all.b128
        [%smem], [%bar];
      {wait("%r2")} xor.b32 %r2, %r2, 1; ld.shared.b128 response, [%smem];
      clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 %p1, response;
      @%p1 clusterlaunchcontrol.query_cancel.get_first_ctaid::x.b32.b128 %r1, response;
      add.u32 %r1, %r1, %rank; @%p1 bra work; {SYNC_CLUSTER}"""
    workers, counts = run(body, block=1, grid=grid, cluster=2, shared=200_000, y=words(grid, 2))["y"].T
    assert (counts == 1).all()
    assert (workers != np.arange(grid)).sum() >= least_taken
    assert (workers[:148] == np.arange(grid)[:148]).all()


def test_a_shared_address_is_cut_to_32_bits():
    body = """mad.wide.u32 %d0, %t, 4, 0x7f0000000000; cvt.u64.u32 %d1, %smem; add.u64 %d0, %d0, %d1;
      st.shared.u32 [%d0], %t; mad.lo.u32 %r1, %t, 4, %smem; ld.shared.u32 %v0, [%r1];"""
    assert run(body + store("y", ["%v0"]), y=words(32))["y"].tolist() == list(range(32))
