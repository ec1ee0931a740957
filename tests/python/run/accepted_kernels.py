"""Small kernels that the checks accept by default, in the form of buggy_kernels."""

from buggy_kernels import (
    ALLOCATE,
    COMMIT,
    COMMIT_PRODUCTS,
    DRAIN,
    FENCE,
    FREE,
    LOAD,
    OUTPUT,
    PAIR,
    PEER,
    RESULT,
    SAVE,
    STAGED,
    STORE,
    TC_COMMIT,
    TC_LOAD,
    TC_STORE,
    TWO_WARPS,
    WAIT_LD,
    WAIT_ST,
    WARPGROUP,
    ZEROS,
    Bug,
    fetch,
    init,
    tcgen05_mma,
    wgmma,
)
from small_kernel import SYNC_CLUSTER, wait

# What shipping kernels do. Each is clean by default, and the twin is clean under --strict too.
LIBERTIES = {
    "a refill over reads whose values were used": Bug(
        "strict-read-fence",
        r"after a read with no proxy fence",
        f"""{init(1, 1)} {fetch()} {wait()} {OUTPUT} «¦{FENCE}» bar.sync 0; {fetch(barrier="%bar+8")}
{wait(0, "%bar+8")}""",
    ),
    "a store of what cp.async wrote": Bug(
        "strict-copy-fence",
        r"this cp.async",
        f"""cp.async.ca.shared.global [%own], [%in], 4; cp.async.wait_all; «¦{FENCE}» bar.sync 0;
@%first {STORE} [%y], [%smem], 128; {DRAIN}""",
    ),
    "a remote arrival of .cta scope": Bug(
        "strict-scope",
        r"has .cta scope",
        f"""{init(1)} {PEER} {SYNC_CLUSTER}
@%first mbarrier.arrive«¦.release.cluster».shared::cluster.b64 _, [%peerbar]; {wait()}""",
        PAIR,
    ),
    "no tcgen05 fences": Bug(
        "strict-tcgen05-fence",
        r"after_thread_sync",
        f"""{ALLOCATE} {tcgen05_mma()} {TC_COMMIT} {wait(1)} «¦tcgen05.fence::after_thread_sync;» {TC_LOAD}
{WAIT_LD} {SAVE}
tcgen05.fence::before_thread_sync; bar.sync 0; tcgen05.fence::after_thread_sync; {FREE}""",
        {"block": 128},
    ),
    "a load's result used with no wait::ld": Bug(
        "strict-wait-ld", r"never waited for", f"{ALLOCATE} {TC_STORE} {WAIT_ST} {TC_LOAD} «¦{WAIT_LD}» {SAVE} {FREE}"
    ),
    "a load's result stored back with no wait::ld": Bug(
        "strict-wait-ld",
        r"never waited for",
        f"{ALLOCATE} {TC_STORE} {WAIT_ST} {TC_LOAD} «¦{WAIT_LD}» {TC_STORE.replace('%t', '%v0')} {WAIT_ST} {FREE}",
    ),
    "a warp loads what it has stored, with no wait::st": Bug(
        "strict-wait-st",
        r"never waited for",
        f"""{ALLOCATE} {TC_STORE} «¦{WAIT_ST}» {TC_LOAD} {WAIT_LD} setp.ne.u32 %p0, %v0, %t; @%p0 trap; {FREE}""",
    ),
    "an address that leaves out the warp's first lane": Bug(
        "strict-lanes",
        r"warp 1, .* reaches those from 32 on",
        f"""{ALLOCATE} mov.u32 %r2, %quarter; «mov.u32 %quarter, %tmem;¦» {TC_STORE} {WAIT_ST} mov.u32 %quarter, %r2;
{TC_LOAD} {WAIT_LD} setp.ne.u32 %p0, %v0, %t; @%p0 trap;
bar.sync 0; tcgen05.fence::after_thread_sync; {FREE}""",
        {"block": 64},
    ),
    "one thread releases a stage for its warpgroup": Bug(
        "strict-warpgroup",
        r"only some of its four warps",
        f"{STAGED} {ZEROS} {wgmma()} {RESULT} «¦bar.sync 0;» {fetch(barrier='%bar+8')} {wait(0, '%bar+8')}",
        WARPGROUP,
    ),
    "one thread releases what its warpgroup loaded for a wgmma": Bug(
        "strict-read-fence",
        r"no proxy fence",
        f"""{STAGED} {ZEROS} ld.shared.u32 %v0, [%own];
{wgmma().replace("%d0, %d1, 1, 1, 1, 0, 0", "{%v0, %v0, %v0, %v0}, %d1, 1, 1, 1, 0")} {RESULT} «¦{FENCE} bar.sync 0;»
{fetch(size=512, barrier="%bar+8")} {wait(0, "%bar+8")}""",
        WARPGROUP,
    ),
    "a load before a wgmma, whose value is used after the release": Bug(
        "strict-read-fence",
        r"no proxy fence",
        f"""{STAGED} {ZEROS} ld.shared.u32 %v0, [%own]; {wgmma()} {RESULT} «¦{FENCE} bar.sync 0;»
{fetch(size=512, barrier="%bar+8")} {wait(0, "%bar+8")} {SAVE}""",
        WARPGROUP,
    ),
    "an accumulator used before its commit": Bug(
        "strict-wgmma-wait",
        r"uses an accumulator register",
        f"""mad.lo.u32 %r1, %t, 16, %smem; mov.b32 %r2, 0x3c003c00; st.shared.v4.u32 [%r1], {{%r2, %r2, %r2, %r2}};
st.shared.u32 [%own+2048], %r2; {FENCE} bar.sync 0; {ZEROS} {wgmma().removesuffix(COMMIT_PRODUCTS)}
«¦{COMMIT_PRODUCTS} {RESULT}» setp.ne.f32 %p0, %v4, 16.0; @%p0 trap; {COMMIT_PRODUCTS} {RESULT}""",
        WARPGROUP,
    ),
    "two warps store the same cells": Bug(
        "strict-same-value",
        r"of the same value",
        f"""{ALLOCATE} and.b32 %r1, %t, 31; setp.lt.u32 %p0, %t, «160¦128»;
@%p0 {TC_STORE.replace("%t", "%r1")} {WAIT_ST} bar.sync 0; tcgen05.fence::after_thread_sync; {FREE}""",
        {"block": 160},
    ),
    "a wgmma.fence holds a warpgroup's waits together": Bug(
        "strict-warpgroup",
        r"would block if it came after phase 1 ends",
        f"""{init(1)} @%first mbarrier.arrive.shared.b64 _, [%bar]; {wait()} wgmma.fence.sync.aligned; «¦bar.sync 0;»
@%first mbarrier.arrive.shared.b64 _, [%bar];""",
        WARPGROUP,
    ),
    "a fence of the device in place of a proxy fence": Bug(
        "strict-device-fence",
        r"no proxy fence",
        f"""st.global.u32 [%in], %t; «membar.gl¦fence.proxy.async.global»; {init(1)} {fetch()} {wait()} {OUTPUT}""",
    ),
    "a fence of the device after a wait for the source": Bug(
        "strict-device-fence",
        r"awaited only with .read",
        f"""st.shared.u32 [%own], 1; {FENCE} bar.sync 0; @%first {STORE} [%y], [%smem], 128; {COMMIT}
cp.async.bulk.wait_group«.read¦» 0; fence.sc.gpu; bar.sync 0;
ld.global.u32 %v0, [%out]; setp.ne.u32 %p0, %v0, 1; @%p0 trap;""",
    ),
    "an mbarrier initialised after the last fence": Bug(
        "strict-init-fence",
        r"fence.mbarrier_init",
        f"""fence.mbarrier_init.release.cluster; {init(1)} {PEER} «¦fence.mbarrier_init.release.cluster;»
barrier.cluster.arrive.relaxed; barrier.cluster.wait;
@%first mbarrier.arrive.release.cluster.shared::cluster.b64 _, [%peerbar]; {wait()}""",
        PAIR,
    ),
    "an exit with no wait for the last store": Bug(
        "strict-exit",
        r"before it exits",
        f"""st.shared.u32 [%own], 1; {FENCE} bar.sync 0; @%first {STORE} [%y], [%smem], 128; {COMMIT}
@%first {STORE} [%y+128], [%smem], 128; {COMMIT} cp.async.bulk.wait_group.read «1¦0»;""",
    ),
    "an update in place that every thread loads for": Bug(
        "strict-spare-read",
        r"nothing to order them",
        "ld.global.u32 %v0, [%y]; add.u32 %v0, %v0, 1; «¦bar.sync 0;» @%first st.global.u32 [%y], %v0;",
        TWO_WARPS,
    ),
    "a count in memory that every thread loads": Bug(
        "strict-spare-read",
        r"nothing to order them",
        """mov.u32 %r1, 0;
trip: ld.global.u32 %v0, [%y]; add.u32 %v0, %v0, 1; «¦bar.sync 0;» @%first st.global.u32 [%y], %v0; «¦bar.sync 0;»
add.u32 %r1, %r1, 1; setp.lt.u32 %p0, %r1, 3; @%p0 bra trip;""",
        TWO_WARPS,
    ),
    "an update in place that one warp branches on": Bug(
        "strict-spare-read",
        r"nothing to order them",
        """ld.global.u32 %v0, [%y]; «¦bar.warp.sync -1;» setp.ne.u32 %p0, %v0, 0; @%p0 bra skip;
@%first st.global.u32 [%y], 1; skip:""",
    ),
    "a refill after a barrier that follows unused loads": Bug(
        "strict-read-fence",
        r"no proxy fence",
        f"{init(1)} ld.shared.u32 %v0, [%own]; «¦{FENCE}» bar.sync 0; {fetch()} {wait()}",
        TWO_WARPS,
    ),
    "warps that store one value, and read it": Bug(
        "strict-same-value",
        r"of the same value",
        f"«¦@%first» st.shared.u32 [%smem], 7; «¦bar.sync 0;» ld.shared.u32 %v0, [%smem]; {SAVE}",
        TWO_WARPS,
    ),
}

CORRECT = {
    "a warp stores a word, and one lane releases it": Bug(
        "",
        "",
        f"""{init(1)} @%w1 st.shared.u32 [%smem], 7; @%second mbarrier.arrive.shared.b64 _, [%bar];
{wait()} ld.shared.u32 %v0, [%smem]; {SAVE}""",
        TWO_WARPS,
    ),
    "a sum of floats as a flag": Bug(
        "",
        "",
        """@%second st.global.u32 [%y], 1; @%second membar.gl; @%second red.global.add.f32 [%m], 1.0; @!%first ret;
spin: ld.volatile.global.b32 %v0, [%m]; setp.lt.f32 %p0, %v0, 1.0; @%p0 bra spin; st.global.u32 [%y], 2;""",
        TWO_WARPS,
    ),
    "two copies sharing a barrier": Bug(
        "",
        "",
        f"{init(2)} {fetch(size=128)} {fetch('%second', 128, to='%smem+128')} {wait()} {OUTPUT}",
        TWO_WARPS,
    ),
    "bytes that land before they are expected": Bug(
        "",
        "",
        f"""{init(1)} @%second {LOAD} [%smem], [%x], 256, [%bar];
@%first mbarrier.arrive.expect_tx.shared.b64 _, [%bar], 256; {wait()} {OUTPUT}""",
        TWO_WARPS,
    ),
    "unwritten memory that is thrown away": Bug(
        "", "", f"@%first st.shared.u32 [%own], 1; ld.shared.u32 %v0, [%own]; selp.b32 %v0, %v0, 0, %first; {SAVE}"
    ),
    "a lock between blocks": Bug(
        "",
        "",
        """@!%first bra held; take: atom.acquire.gpu.cas.b32 %r1, [%m], 0, 1; setp.ne.u32 %p0, %r1, 0; @%p0 bra take;
held: bar.sync 0; mad.wide.u32 %out, %t, 4, %y; ld.global.u32 %v0, [%out]; add.u32 %v0, %v0, 1;
st.global.u32 [%out], %v0;
bar.sync 0; @%first atom.release.gpu.exch.b32 %r1, [%m], 0;""",
        {"grid": 20, "block": 64},
    ),
    "the last block sums, with no fence of its own": Bug(
        "",
        "",
        """st.global.u32 [%out], 1; membar.gl; bar.sync 0; @%first atom.global.inc.u32 %r1, [%m], 100;
@%first st.shared.u32 [%smem], %r1; bar.sync 0; ld.shared.u32 %r1, [%smem]; setp.ne.u32 %p0, %r1, 7; @%p0 ret;
mad.wide.u32 %d0, %t, 32, %y; ld.global.u32 %v0, [%d0]; st.global.u32 [%d0+2048], %v0;
@%first st.global.u32 [%m], 0;""",
        {"grid": 8},
    ),
    "a compare-and-swap loop that starts with a plain load": Bug(
        "",
        "",
        """ld.global.u32 %r1, [%y];
retry: add.u32 %r2, %r1, 1; atom.global.cas.b32 %r3, [%y], %r1, %r2;
  setp.ne.u32 %p0, %r1, %r3; mov.u32 %r1, %r3; @%p0 bra retry;""",
        {"grid": 2},
    ),
    "one flag that two instructions set": Bug(
        "", "", "@%w0 st.global.u32 [%y], 1; @%w1 st.global.u32 [%y], 1;", {"grid": 2, "block": 64}
    ),
    "a wait that gives up after a minute": Bug(
        "",
        "",
        f"""{init(1)} mov.u64 %d1, %globaltimer;
poll: mbarrier.try_wait.parity.shared.b64 %p0, [%bar], 0;
  mov.u64 %d2, %globaltimer; sub.u64 %d2, %d2, %d1; setp.lt.u64 %p0, %d2, 60000000000; @%p0 bra poll;""",
    ),
    "a barrier after some warps have exited": Bug(
        "", "", f"st.shared.u32 [%own], 1; @%w1 ret; bar.sync 0; add.u32 %own, %own, 128; {OUTPUT}", TWO_WARPS
    ),
}
