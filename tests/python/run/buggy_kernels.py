"""Small kernels with one bug each. `«wrong¦right»` marks where each differs from its corrected twin.

They have the registers of small_kernel.module, the buffers %x and %y of 1024 words, and %m for a tensor map's bytes."""

import re
from dataclasses import dataclass, field

from small_kernel import SYNC_CLUSTER, wait


@dataclass(frozen=True)
class Bug:
    kind: str
    message: str  # a regular expression for the whole report
    text: str
    launch: dict = field(default_factory=dict)

    def body(self, fixed):
        return PROLOGUE + re.sub(r"«(.*?)¦(.*?)»", r"\2" if fixed else r"\1", self.text, flags=re.DOTALL)


PROLOGUE = """.reg .pred %w0, %w1, %second, %b0, %lead; .reg .b32 %own, %tmem, %quarter, %peer, %peerbar;
.reg .b64 %out, %in;
setp.lt.u32 %w0, %t, 32; setp.ge.u32 %w1, %t, 32; setp.eq.u32 %second, %t, 32; setp.eq.u32 %b0, %id, %t;
and.pred %lead, %b0, %first; mad.lo.u32 %own, %t, 4, %smem; mad.wide.u32 %out, %id, 4, %y; mad.wide.u32 %in, %t, 4, %x;
"""
TWO_WARPS = {"block": 64}
WARPGROUP = {"block": 128, "target": "sm_90a"}
PAIR = {"grid": 2, "cluster": 2}
PEER = (
    "xor.b32 %r1, %rank, 1; mapa.shared::cluster.u32 %peer, %smem, %r1; mapa.shared::cluster.u32 %peerbar, %bar, %r1;\n"
)
LOAD = "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
STORE = "cp.async.bulk.global.shared::cta.bulk_group"
COMMIT = "cp.async.bulk.commit_group;"
DRAIN = f"{COMMIT} cp.async.bulk.wait_group 0;\n"
FENCE = "fence.proxy.async.shared::cta;"
OUTPUT = "ld.shared.u32 %v0, [%own];\nst.global.u32 [%out], %v0;\n"


def init(*counts):
    lines = [f"@%first mbarrier.init.shared.b64 [%bar+{8 * index}], {count};\n" for index, count in enumerate(counts)]
    return "".join(lines) + "bar.sync 0;\n"


def fetch(who="%first", size=256, barrier="%bar", to="%smem"):
    return f"""@{who} mbarrier.arrive.expect_tx.shared.b64 _, [{barrier}], {size};
@{who} {LOAD} [{to}], [%x], {size}, [{barrier}];\n"""


def ring(parity, release="@%first mbarrier.arrive.shared.b64 _, [%r4+24];"):
    """Three stages and nine trips. Warp 1 fills and warp 0 reads; `parity` may change the parity in %r5."""
    return f""".shared .align 8 .b64 stages[6];
{"".join(f"@%first mbarrier.init.shared.b64 [stages+{8 * index}], 1;" for index in range(6))} bar.sync 0;
mov.u32 %r1, 0; mov.u32 %v1, 0;
trip: rem.u32 %r2, %r1, 3; mad.lo.u32 %r3, %r2, 128, %smem; mov.u32 %r4, stages; mad.lo.u32 %r4, %r2, 8, %r4;
  div.u32 %r5, %r1, 3; and.b32 %r5, %r5, 1; @%w0 bra consume; @!%second bra next;
  xor.b32 %r5, %r5, 1; {wait("%r5", "%r4+24")} {fetch("%second", 128, "%r4", "%r3")} bra next;
consume: {parity} {wait("%r5", "%r4")}
  mad.lo.u32 %r6, %t, 4, %r3; ld.shared.u32 %v0, [%r6]; add.u32 %v1, %v1, %v0; bar.warp.sync -1;
  {release}
next: add.u32 %r1, %r1, 1; setp.lt.u32 %p0, %r1, 9; @%p0 bra trip;
st.global.u32 [%out], %v1;"""


# A 64x8x16 product of the 2 KiB at smem and the 256 bytes after them; with `at`, of another such stage.
def wgmma(at=0):
    a, b = (f"{(8 << 16) | (16 << 32) | (2048 + at + offset) >> 4:#x}" for offset in [0, 2048])
    return f"""wgmma.fence.sync.aligned; mov.b64 %d0, {a}; mov.b64 %d1, {b};
wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {{%v4, %v5, %v6, %v7}}, %d0, %d1, 1, 1, 1, 0, 0;
wgmma.commit_group.sync.aligned;\n"""


COMMIT_PRODUCTS = "wgmma.commit_group.sync.aligned;\n"
ZEROS = "mov.b32 %v4, 0; mov.b32 %v5, 0; mov.b32 %v6, 0; mov.b32 %v7, 0;\n"
RESULT = "wgmma.wait_group.sync.aligned 0; st.global.u32 [%out], %v4;\n"
FILL_OPERANDS = "mad.lo.u32 %r1, %t, 16, %smem; st.shared.v4.u32 [%r1], {0, 0, 0, 0}; st.shared.u32 [%own+2048], 0;\n"
STAGED = init(1, 1) + fetch(size=2304) + wait()

TC = "cta_group::1.sync.aligned"
ALLOCATE = f"""@%w0 tcgen05.alloc.{TC}.shared::cta.b32 [%bar+24], 32; {init(1)}
ld.shared.u32 %tmem, [%bar+24]; and.b32 %r1, %t, 96; mad.lo.u32 %quarter, %r1, 65536, %tmem;\n"""
FREE = f"bar.sync 0; @%w0 tcgen05.dealloc.{TC}.b32 %tmem, 32;\n"
INVALIDATE = "@%first mbarrier.inval.shared.b64 [%bar];"
TC_STORE = "tcgen05.st.sync.aligned.32x32b.x1.b32 [%quarter], {%t};\n"
TC_LOAD = "tcgen05.ld.sync.aligned.32x32b.x1.b32 {%v0}, [%quarter];\n"
WAIT_ST, WAIT_LD = "tcgen05.wait::st.sync.aligned;\n", "tcgen05.wait::ld.sync.aligned;\n"
SAVE = "st.global.u32 [%out], %v0;\n"
TC_COMMIT = "@%first tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [%bar];\n"


def tcgen05_mma(accumulates="0"):
    """128x8x16, of 4 KiB at smem; B is A's first rows."""
    return f"""{fetch(size=4096)} {wait()} bar.sync 0; mov.b64 %d0, {(1 << 46) | (16 << 32) | (8 << 16) | 2048 >> 4:#x};
setp.ne.u32 %p0, {accumulates}, 0; mov.b32 %r2, {(8 << 24) | (1 << 17) | (1 << 4):#x};
@%first tcgen05.mma.cta_group::1.kind::f16 [%tmem], %d0, %d0, %r2, %p0;\n"""


BUILD_MAP = "".join(
    f"@%first tensormap.replace.tile.{name}.global.b1024.b{bits} [%m], {value};\n"
    for name, bits, value in [
        ("global_address", 64, "%x"),
        ("rank", 32, "0"),
        ("box_dim", 32, "0, 64"),
        ("global_dim", 32, "0, 1024"),
        ("element_stride", 32, "0, 1"),
        ("elemtype", 32, "2"),
    ]
)
USE_MAP = f"""@%first mbarrier.arrive.expect_tx.shared.b64 _, [%bar], 256;
@%first cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes [%smem], [%m, {{0}}], [%bar];
{wait()} {OUTPUT}"""
RELEASE_MAP = "fence.proxy.tensormap::generic.release.gpu;"
ACQUIRE_MAP = "fence.proxy.tensormap::generic.acquire.gpu [%m], 128;"
SPIN = "spin: ld.acquire.gpu.u32 %r1, [%m]; setp.eq.u32 %p0, %r1, 0; @%p0 bra spin;\n"

HANGS = {
    "expect_tx with no arrival when the loop runs once": Bug(
        "hang",
        r"phase 0: 0 arrivals made and 1 missing; 256 bytes expected and 256 delivered.*expect_tx does not arrive",
        f"""{init(1)} mov.u32 %r1, 0;
trip: @%first mbarrier.expect_tx.shared.b64 [%bar], 256;
  @%first {LOAD} [%smem], [%x], 256, [%bar];
  add.u32 %r1, %r1, 1; mov.u32 %r2, %nctaid.x; setp.ge.u32 %p0, %r1, %r2; @%p0 bra done;
  @%first mbarrier.arrive.shared.b64 _, [%bar]; bra trip;
done: «¦@%first mbarrier.arrive.shared.b64 _, [%bar];» {wait()} {OUTPUT}""",
    ),
    "a byte count doubled under multicast": Bug(
        "hang",
        r"512 bytes expected and 256 delivered.*512 bytes expected here.*256 bytes delivered here.*256, not 512",
        f"""{init(1)} {SYNC_CLUSTER} mov.b16 %h0, 3;
@%first mbarrier.arrive.expect_tx.shared.b64 _, [%bar], «512¦256»;
@%lead {LOAD}.multicast::cluster [%smem], [%x], 256, [%bar], %h0; {wait()} {OUTPUT} {SYNC_CLUSTER}""",
        PAIR,
    ),
    "too few bytes expected": Bug(
        "hang",
        r"128 bytes expected and 256 delivered",
        f"""{init(1)} @%first mbarrier.arrive.expect_tx.shared.b64 _, [%bar], «128¦256»;
@%first {LOAD} [%smem], [%x], 256, [%bar]; {wait()} {OUTPUT}""",
    ),
    "an arrival count for two warps, with one arriving": Bug(
        "hang",
        r"warps 0-1 wait for the end of phase 0 \(parity 0\) of mbarrier 'bar'.*32 arrivals made and 32 missing",
        f"{init('«64¦32»')} @%w0 mbarrier.arrive.shared.b64 _, [%bar]; {wait()}",
        TWO_WARPS,
    ),
    "a consumer that never releases its stage": Bug(
        "hang",
        r"warp 1 \(lane 0\) waits .* 'stages'\+24",
        ring("", "«¦@%first mbarrier.arrive.shared.b64 _, [%r4+24];»"),
        TWO_WARPS,
    ),
    "a named barrier that one warp skips": Bug(
        "hang", r"barrier 1, which 32 of 64 threads have reached; exited: warp 1", "«@%w0¦» bar.sync 1, 64;", TWO_WARPS
    ),
    "a cluster barrier that one block skips": Bug(
        "hang",
        r"no arrival came from warp 0 of block \(1,0,0\)",
        "«@%b0¦» barrier.cluster.arrive; barrier.cluster.wait;",
        PAIR,
    ),
    "a second allocation that cannot fit": Bug(
        "hang",
        r"free columns of tensor memory.*512 columns allocated here",
        f"""tcgen05.alloc.{TC}.shared::cta.b32 [%bar], «512¦256»;
tcgen05.alloc.{TC}.shared::cta.b32 [%bar+8], 256; bar.sync 0; ld.shared.u32 %r1, [%bar]; ld.shared.u32 %r2, [%bar+8];
tcgen05.dealloc.{TC}.b32 %r1, «512¦256»; tcgen05.dealloc.{TC}.b32 %r2, 256;""",
    ),
    "a pair in which one block allocates": Bug(
        "hang",
        r"the other block of the pair",
        """«@!%b0 ret;¦» tcgen05.alloc.cta_group::2.sync.aligned.shared::cta.b32 [%bar], 32; bar.sync 0;
ld.shared.u32 %r1, [%bar]; tcgen05.dealloc.cta_group::2.sync.aligned.b32 %r1, 32;""",
        PAIR,
    ),
    "a wait that backs off by the clock": Bug(
        "hang",
        r"32 arrivals made and 1 missing",
        f"""{init("«33¦32»")} mbarrier.arrive.shared.b64 %d0, [%bar]; mov.u64 %d1, %globaltimer;
poll: mbarrier.try_wait.shared.b64 %p0, [%bar], %d0; @%p0 ret;
  mov.u64 %d2, %globaltimer; sub.u64 %d2, %d2, %d1; cvt.u32.u64 %r1, %d2; nanosleep.u32 %r1; bra poll;""",
    ),
    "blocks that poll a flag that none sets": Bug(
        "hang", r"in a loop that nothing can end", f"«¦@%lead st.release.gpu.u32 [%m], 1;» {SPIN}", {"grid": 3}
    ),
}

RACES = {
    "a warp issues a store, and only one lane waits": Bug(
        "race",
        r"may not have finished",
        f"""st.shared.u32 [%own], 1; {FENCE} bar.sync 0; {STORE} [%y], [%smem], 128; {COMMIT}
«@%first ¦»cp.async.bulk.wait_group.read 0; bar.sync 0; st.shared.u32 [%own], 2; {DRAIN}""",
    ),
    "a warp issues a store of what its lanes have just written": Bug(
        "race",
        r"nothing to order them",
        f"st.shared.u32 [%own], 1; {FENCE} «¦bar.warp.sync -1;» {STORE} [%y], [%smem], 128; {DRAIN}",
    ),
    "three buffers that are each read before they are written": Bug(
        "race",
        r"x\.npy",
        """@%w1 ld.global.u32 %v0, [%y]; @%w1 ld.global.u32 %v1, [%m]; @%w1 ld.global.u32 %v2, [%x];
add.u32 %v0, %v0, %v1; bar.sync 0; @%w1 ld.global.u32 %v2, [%x]; add.u32 %v0, %v0, %v2; st.global.u32 [%out], %v0;
@%first st.global.u32 [%m], 1; «¦bar.sync 0;» @%first st.global.u32 [%x], 1;""",
        TWO_WARPS,
    ),
    "a read before the barrier completes": Bug(
        "race",
        r"bytes 0 to 127 of 'smem'.*wait on the copy's mbarrier",
        f"{init(1)} {fetch()} «¦{wait()}» {OUTPUT} «{wait()}¦»",
    ),
    "a wait on only one of two copies' barriers": Bug(
        "race",
        r"bytes 256 to 383 of 'smem'",
        f"""{init(1, 1)} {fetch()} {fetch(barrier="%bar+8", to="%smem+256")} {wait()} «¦{wait(0, "%bar+8")}»
ld.shared.u32 %v0, [%own+256]; {SAVE} {wait(0, "%bar+8")}""",
    ),
    "a refill that does not wait for the readers": Bug(
        "race",
        r"cp.async.bulk in block \(0,0,0\), warp 0, lane 0",
        f"{init(1, 1)} {fetch()} {wait()} {OUTPUT} «¦bar.sync 0;» {fetch(barrier='%bar+8')} {wait(0, '%bar+8')}",
        TWO_WARPS,
    ),
    "wait_group 1 before refilling that same stage": Bug(
        "race",
        r"after a read that may not have finished.*this wgmma.mma_async, in block \(0,0,0\), warps 0-3.*small enough",
        f"""{STAGED} {ZEROS} {wgmma()} wgmma.wait_group.sync.aligned «1¦0»; bar.sync 0;
{fetch(barrier="%bar+8")} {wait(0, "%bar+8")} {RESULT}""",
        WARPGROUP,
    ),
    "an accumulator read before its wait": Bug(
        "race",
        r"uses an accumulator register",
        f"{STAGED} {ZEROS} {wgmma()} wgmma.wait_group.sync.aligned «1¦0»; st.global.u32 [%out], %v5; {RESULT}",
        WARPGROUP,
    ),
    "wgmma on what other warps wrote, with no barrier": Bug(
        "race", r"wgmma.mma_async", f"{FILL_OPERANDS} {FENCE} «¦bar.sync 0;» {ZEROS} {wgmma()} {RESULT}", WARPGROUP
    ),
    "a source overwritten while a store reads it": Bug(
        "race",
        r"cp.async.bulk.wait_group.read that covers",
        f"""st.shared.u32 [%own], %t; {FENCE} bar.sync 0; @%first {STORE} [%y], [%smem], 128; {COMMIT}
cp.async.bulk.wait_group.read «1¦0»; bar.sync 0; st.shared.u32 [%own], 0; {DRAIN}""",
    ),
    "wait_group by the wrong thread": Bug(
        "race",
        r"the thread that issued the copy",
        f"""st.shared.u32 [%own], %t; {FENCE} bar.sync 0; @%first {STORE} [%y], [%smem], 128; {COMMIT}
@«%second¦%first» cp.async.bulk.wait_group.read 0; bar.sync 0; st.shared.u32 [%own], 0; {DRAIN}""",
        TWO_WARPS,
    ),
    "wait_group.read relied on for the writes": Bug(
        "race",
        r"of '.*y.npy' in global memory.*without .read",
        f"""st.shared.u32 [%own], %t; {FENCE} bar.sync 0; @%first {STORE} [%y], [%smem], 128; {COMMIT}
cp.async.bulk.wait_group«.read¦» 0; bar.sync 0; ld.global.u32 %v0, [%out]; st.global.u32 [%out+512], %v0;""",
    ),
    "cp.async.wait_group with too large a count": Bug(
        "race",
        r"cp.async.wait_group that covers",
        f"cp.async.ca.shared.global [%own], [%in], 4; cp.async.commit_group; cp.async.wait_group «1¦0»; {OUTPUT}",
    ),
    "another warp's cp.async, with no barrier": Bug(
        "race",
        r"this cp.async|cp.async in",
        f"""cp.async.ca.shared.global [%own], [%in], 4; cp.async.wait_all; «¦bar.sync 0;»
xor.b32 %own, %own, 128; {OUTPUT}""",
        TWO_WARPS,
    ),
    "a missing bar.sync": Bug(
        "race",
        r"such as bar.sync",
        f"st.shared.u32 [%own], %t; «¦bar.sync 0;» xor.b32 %own, %own, 128; {OUTPUT}",
        TWO_WARPS,
    ),
    "a histogram read before all have counted": Bug(
        "race",
        r"this red|red in",
        f"""st.shared.u32 [%own], 0; bar.sync 0; xor.b32 %r1, %own, 128; red.shared.add.u32 [%r1], 1;
«¦bar.sync 0;» {OUTPUT}""",
        TWO_WARPS,
    ),
    "a missing bar.warp.sync": Bug(
        "race", r"bar.warp.sync", f"st.shared.u32 [%own], %t; «¦bar.warp.sync -1;» xor.b32 %own, %own, 4; {OUTPUT}"
    ),
    "lanes that store different values to one word": Bug("race", r"only one lane", "st.global.u32 [%y], «%t¦7»;"),
    "warps that store different values to one word": Bug(
        "race", r"bytes 0 to 3 of", "shr.u32 %r1, %t, 5; st.shared.u32 [%smem], «%r1¦7»;", TWO_WARPS
    ),
    "blocks that write the same output": Bug(
        "race",
        r"block \(1,0,0\).*block \(0,0,0\).*its own bytes",
        "«mad.wide.u32 %out, %t, 4, %y;¦» st.global.u32 [%out], %id;",
        {"grid": 2},
    ),
    "an input that a later block overwrites": Bug(
        "race",
        r"of '.*x.npy' in global memory, after a read",
        f"@%b0 ld.global.u32 %v0, [%in]; @%b0 {SAVE} @!%b0 st.global.u32 [%in«¦+128»], 0;",
        {"grid": 2},
    ),
    "a flag set without a release": Bug(
        "race",
        r"never released",
        f"""@!%b0 bra take; st.global.u32 [%out], 1; bar.sync 0; @%first st.«relaxed¦release».gpu.u32 [%m], 1; ret;
take: {SPIN} ld.global.u32 %v0, [%out+-128]; {SAVE}""",
        {"grid": 2},
    ),
    "atomics of block scope across blocks": Bug(
        "race", r"atomics of .gpu scope", "red.relaxed.«cta¦gpu».global.add.u32 [%y], 1;", {"grid": 2}
    ),
    "data published to a peer with .cta scope": Bug(
        "race",
        r"of block \(.,0,0\), after a write that was never released",
        f"""{init(1)} {PEER} {SYNC_CLUSTER} @%first st.shared::cluster.u32 [%peer], 1;
@%first mbarrier.arrive«¦.release.cluster».shared::cluster.b64 _, [%peerbar];
again: mbarrier.try_wait.parity«¦.acquire.cluster».shared.b64 %p0, [%bar], 0; @!%p0 bra again;
ld.shared.u32 %v0, [%smem]; {SAVE} {SYNC_CLUSTER}""",
        PAIR,
    ),
    "a multicast refill that waits only for its own block": Bug(
        "race",
        r"shared memory of block \(1,0,0\)",
        f"""{init(1, 1)} {SYNC_CLUSTER} mov.b16 %h0, 3; @%first mbarrier.arrive.expect_tx.shared.b64 _, [%bar], 256;
@%lead {LOAD}.multicast::cluster [%smem], [%x], 256, [%bar], %h0; {wait()} {OUTPUT} «bar.sync 0;¦{SYNC_CLUSTER}»
@%first mbarrier.arrive.expect_tx.shared.b64 _, [%bar+8], 256;
@%lead {LOAD}.multicast::cluster [%smem], [%x], 256, [%bar+8], %h0; {wait(0, "%bar+8")} {SYNC_CLUSTER}""",
        PAIR,
    ),
    "tensor memory released before wait::ld": Bug(
        "race",
        r"tcgen05.dealloc .* frees column 0.*tcgen05.wait::ld",
        f"{ALLOCATE} {TC_STORE} {WAIT_ST} {TC_LOAD} «¦{WAIT_LD}» {FREE} «{WAIT_LD}¦» {SAVE}",
        {"block": 128},
    ),
    "two warps store different values to the same cells": Bug(
        "race",
        r"tcgen05.st .* may not have finished",
        f"{ALLOCATE} setp.lt.u32 %p0, %t, «160¦128»; @%p0 {TC_STORE} {WAIT_ST} {FREE}",
        {"block": 160},
    ),
    "a missing wait::st": Bug(
        "race",
        r"tcgen05.wait::st",
        f"""{ALLOCATE} @%w0 {TC_STORE} «¦{WAIT_ST}» bar.sync 0; setp.ge.u32 %p0, %t, 128; @%p0 {TC_LOAD}
{WAIT_LD} {WAIT_ST} {SAVE} {FREE}""",
        {"block": 160},
    ),
    "an accumulator loaded before the commit's barrier": Bug(
        "race",
        r"tcgen05.commit, and wait",
        f"{ALLOCATE} {tcgen05_mma()} {TC_COMMIT} «bar.sync 0;¦{wait(1)}» {TC_LOAD} {WAIT_LD} {SAVE} {wait(1)} {FREE}",
        {"block": 128},
    ),
}

FENCES = {
    "a store of what threads wrote": Bug(
        "proxy-fence",
        r"reads bytes 0 to 127 of 'smem'.*fence.proxy.async.shared::cta",
        f"st.shared.u32 [%own], %t; «¦{FENCE}» bar.sync 0; @%first {STORE} [%y], [%smem], 128; {DRAIN}",
    ),
    "a fence missing only on the zero-trip path": Bug(
        "proxy-fence",
        r"no proxy fence",
        f"""st.shared.u32 [%own], 0; mov.u32 %r1, %nctaid.x; sub.u32 %r1, %r1, 1; setp.eq.u32 %p0, %r1, 0;
@%p0 bra done;
trip: st.shared.u32 [%own], %r1; {FENCE} sub.u32 %r1, %r1, 1; setp.ne.u32 %p0, %r1, 0; @%p0 bra trip;
done: «¦{FENCE}» bar.sync 0; @%first {STORE} [%y], [%smem], 128; {DRAIN}""",
    ),
    "a fence by the issuer alone, before the barrier": Bug(
        "proxy-fence",
        r"this st, in block \(0,0,0\), warp .*",
        f"""st.shared.u32 [%own], %t; «@%first {FENCE} bar.sync 0;¦bar.sync 0; @%first {FENCE}»
@%first {STORE} [%y], [%smem], 256; {DRAIN}""",
        TWO_WARPS,
    ),
    "a fence for the wrong space": Bug(
        "proxy-fence",
        r"in global memory.*fence.proxy.async.global",
        f"""{init(1)} st.global.u32 [%in], 1; fence.proxy.async.«shared::cta¦global»; bar.sync 0; {fetch()} {wait()}""",
    ),
    **{
        f"an update in place whose other loads reach {name}": Bug(
            "race",
            r"of '.*y.npy' in global memory, after a (read|write) with nothing to order them",
            f"""ld.global.u32 %v0, [%y]; add.u32 %v0, %v0, 1; «¦bar.sync 0;» @%first st.global.u32 [%y], %v0;
setp.eq.u32 %p0, %v0, 9; {use}""",
            TWO_WARPS,
        )
        for name, use in {
            "a store": "@%second st.global.u32 [%y+4], %v0;",
            "a store by way of a shuffle": "shfl.sync.idx.b32 %v1, %v0, 5, 31, -1; @%second st.global.u32 [%y+4], %v1;",
            "a guard": "@%p0 st.global.u32 [%y+4], 1;",
            "a branch": "@%p0 bra skip; @%second st.global.u32 [%y+4], 1; skip:",
            "shared memory": "st.shared.u32 [%own], %v0;",
        }.items()
    },
    "a TMA refill over ordinary reads": Bug(
        "proxy-fence",
        r"after a read that may still be in flight",
        f"""{init(1, 32, 1)} {fetch("%second")} @%w1 bra refill;
{wait()} ld.shared.u32 %v0, [%own]; «¦{FENCE}» mbarrier.arrive.shared.b64 _, [%bar+8]; {SAVE} ret;
refill: {wait(0, "%bar+8")} {fetch("%second", barrier="%bar+16")} {wait(0, "%bar+16")}""",
        TWO_WARPS,
    ),
    "a load after a wgmma, whose value is used after the release": Bug(
        "proxy-fence",
        r"after a read that may still be in flight",
        f"""{init(1, 128, 1)} {fetch(size=512)} {wait()} {ZEROS} {wgmma()} ld.shared.u32 %v0, [%own]; {RESULT}
«¦{FENCE}» mbarrier.arrive.shared.b64 _, [%bar+8]; {wait(0, "%bar+8")} {fetch(size=512, barrier="%bar+16")}
{wait(0, "%bar+16")} {SAVE}""",
        WARPGROUP,
    ),
    "a copy over zeros that threads wrote": Bug(
        "proxy-fence",
        r"writes bytes 0 to 127",
        f"st.shared.u32 [%own], 0; «¦{FENCE}» {init(1)} {fetch()} {wait()} {OUTPUT}",
    ),
    "wgmma on what threads wrote": Bug(
        "proxy-fence",
        r"wgmma.mma_async",
        f"{FILL_OPERANDS} «¦{FENCE}» bar.sync 0; {ZEROS} {wgmma()} {RESULT}",
        WARPGROUP,
    ),
    "a tensor map that is not released": Bug(
        "proxy-fence", r"no tensor-map fence", f"{init(1)} {BUILD_MAP} «¦{RELEASE_MAP}» {ACQUIRE_MAP} {USE_MAP}"
    ),
    "a tensor map that is not acquired": Bug(
        "proxy-fence", r"no tensor-map fence", f"{init(1)} {BUILD_MAP} {RELEASE_MAP} «¦{ACQUIRE_MAP}» {USE_MAP}"
    ),
}

PHASES = {
    "wrong parity with three stages": Bug(
        "phase",
        r"waits for parity 1 of mbarrier 'stages'\+8.*before any phase is over",
        ring("«and.b32 %r5, %r1, 1;¦»"),
        TWO_WARPS,
    ),
    "a waiter that can fall two phases behind": Bug(
        "phase",
        r"parity 0 of mbarrier 'bar'|could as well count",
        f"""{init(1, 1)} @%w1 bra slow; @%first mbarrier.arrive.shared.b64 _, [%bar];
poll: ld.volatile.global.u32 %r1, [%m]; add.u32 %r2, %r2, 1; setp.lt.u32 %p0, %r2, 50; nanosleep.u32 1; @%p0 bra poll;
«¦{wait(0, "%bar+8")}» @%first mbarrier.arrive.shared.b64 _, [%bar]; ret;
slow: {wait()} @%second mbarrier.arrive.shared.b64 _, [%bar+8];""",
        TWO_WARPS,
    ),
    "a wait that skips a phase": Bug(
        "phase",
        r"passes on phase 1, but would also pass before phase 0 ends",
        f"""{init(1)} @%w1 bra late; @%first mbarrier.arrive.shared.b64 _, [%bar]; «¦bar.sync 1;»
@%first mbarrier.arrive.shared.b64 _, [%bar]; ret;
late: add.u32 %r2, %r2, 1; setp.lt.u32 %p0, %r2, 50; nanosleep.u32 1; @%p0 bra late; «¦bar.sync 1;» {wait(1)}""",
        TWO_WARPS,
    ),
    "every lane arrives where one should": Bug(
        "phase", r"could as well count in phase 0", f"{init(1)} «¦@%first» mbarrier.arrive.shared.b64 _, [%bar];"
    ),
    "two copies sharing a barrier, with the bytes of one": Bug(
        "phase",
        r"delivers its bytes in phase 1",
        f"""{init(1)} @%first mbarrier.arrive.expect_tx.shared.b64 _, [%bar], «128¦256»;
@%first {LOAD} [%smem], [%x], 128, [%bar];
@%first {LOAD} [%smem+128], [%x], 128, [%bar]; {wait()} {OUTPUT}""",
    ),
    "more arrivals than are awaited": Bug(
        "phase", r"count of 3", f"{init(2)} @%first mbarrier.arrive.shared.b64 _, [%bar], «3¦2»;"
    ),
}

OTHERS = {
    "an mbarrier that is never initialised": Bug(
        "uninitialized", r"is not initialised", f"«¦{init(32)}» mbarrier.arrive.shared.b64 _, [%bar];"
    ),
    "an mbarrier invalidated before its last use": Bug(
        "uninitialized",
        r"not initialised any more.*this mbarrier.inval ended its life, from thread .0,0,0.*before the mbarrier.inval",
        f"""{init(64)} «{INVALIDATE} bar.sync 0;¦» @%w1 mbarrier.arrive.shared.b64 _, [%bar];
«¦bar.sync 0; {INVALIDATE}»""",
        TWO_WARPS,
    ),
    "an mbarrier used with no barrier after its init": Bug(
        "uninitialized",
        r"initialised",
        "@%first mbarrier.init.shared.b64 [%bar], 64; «¦bar.sync 0;» mbarrier.arrive.shared.b64 _, [%bar];",
        TWO_WARPS,
    ),
    "a relaxed cluster barrier with no fence after the init": Bug(
        "uninitialized",
        r"fence.mbarrier_init",
        f"""{init(1)} {PEER} «¦fence.mbarrier_init.release.cluster;» barrier.cluster.arrive.relaxed;
barrier.cluster.wait;
@%first mbarrier.arrive.shared::cluster.b64 _, [%peerbar]; {wait()}""",
        PAIR,
    ),
    "shared memory that reaches the output": Bug(
        "uninitialized",
        r"bytes 4 to 127 of 'smem'.*reaches byte 4 of '.*y.npy'",
        f"«@%first¦» st.shared.u32 [%own], 1; {OUTPUT}",
    ),
    "shared memory that reaches an address": Bug(
        "uninitialized",
        r"reaches an address",
        "«¦st.shared.u32 [%own], 0;» ld.shared.u32 %r1, [%own]; mad.wide.u32 %d0, %r1, 4, %x; ld.global.u32 %v0, [%d0];"
        + SAVE,
    ),
    "shared memory that decides a branch": Bug(
        "uninitialized",
        r"decides a branch",
        """«¦st.shared.u32 [%own], 0;» ld.shared.u32 %r1, [%own];
trip: setp.eq.u32 %p0, %r1, 0; sub.u32 %r1, %r1, 1; @!%p0 bra trip;""",
    ),
    "an accumulator that is never cleared": Bug(
        "uninitialized",
        r"tcgen05.mma .* of tensor memory before any write.*enable-input-d",
        f"{ALLOCATE} {tcgen05_mma('«1¦0»')} {TC_COMMIT} {wait(1)} {TC_LOAD} {WAIT_LD} {SAVE} {FREE}",
        {"block": 128},
    ),
    "a thread past the end of a buffer": Bug("out-of-bounds", r"offset 4096", "st.global.u32 [%out+«4096¦0»], 1;"),
    "a copy past the end of shared memory": Bug(
        "out-of-bounds", r"a write of 256 bytes at shared", f"{init(1)} {fetch(to='%smem+«65408¦65280»')} {wait()}"
    ),
    "an arrival at a block that has exited": Bug(
        "out-of-bounds",
        r"mbarrier.arrive .* block \(1,0,0\), which may have exited",
        f"{init(1)} {PEER} {SYNC_CLUSTER} @%lead mbarrier.arrive.shared::cluster.b64 _, [%peerbar]; «¦{SYNC_CLUSTER}»",
        PAIR,
    ),
    "a multicast to a block that has exited": Bug(
        "out-of-bounds",
        r"cp.async.bulk .* block \(1,0,0\), which may have exited",
        f"""{init(1)} {SYNC_CLUSTER} mov.b16 %h0, 3; @%first mbarrier.arrive.expect_tx.shared.b64 _, [%bar], 256;
@%lead {LOAD}.multicast::cluster [%smem], [%x], 256, [%bar], %h0; «@!%b0 ret;¦» {wait()}""",
        PAIR,
    ),
    "a commit to a block that has exited": Bug(
        "out-of-bounds",
        r"tcgen05.commit .* block \(1,0,0\), which may have exited",
        f"""{init(1)} {SYNC_CLUSTER} mov.b16 %h0, 3;
@%lead tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.multicast::cluster.b64 [%bar], %h0;
«@!%b0 ret;¦» {wait()}""",
        PAIR,
    ),
    "a store to a block that has not started": Bug(
        "out-of-bounds",
        r"may not have started",
        f"{PEER} «¦{SYNC_CLUSTER}» @%lead st.shared::cluster.u32 [%peer], 1; {SYNC_CLUSTER}",
        PAIR,
    ),
    "an exit while a store reads its source": Bug(
        "out-of-bounds",
        r"wait_group.read 0 before it exits",
        f"""st.shared.u32 [%own], 1; {FENCE} bar.sync 0; @%first {STORE} [%y], [%smem], 128; {COMMIT}
«¦cp.async.bulk.wait_group.read 0;»""",
    ),
    "a misaligned vector": Bug("misaligned", r"not aligned to 8", "ld.global.v2.u32 {%v0, %v1}, [%x+«4¦8»];" + SAVE),
    "a misaligned copy": Bug("misaligned", r"not aligned to 16", f"{init(1)} {fetch(to='%smem+«8¦16»')} {wait()}"),
    "lanes outside the warp's quarter": Bug(
        "tensor-memory",
        r"warp 0 can reach only lanes 0 to 31",
        f"{ALLOCATE} «add.u32 %quarter, %tmem, 0x200000;¦» {TC_STORE} {WAIT_ST} {FREE}",
        TWO_WARPS,
    ),
    "lanes below the warp's quarter": Bug(
        "tensor-memory",
        r"warp 2 can reach only lanes 64 to 95",
        f"""{ALLOCATE} «setp.ge.u32 %p0, %t, 64; @%p0 add.u32 %quarter, %tmem, 0x200000;¦» {TC_STORE} {WAIT_ST}
{FREE}""",
        {"block": 96},
    ),
    "columns that are not allocated": Bug(
        "tensor-memory",
        r"columns 32 to 32",
        f"{ALLOCATE} add.u32 %quarter, %quarter, «32¦31»; {TC_STORE} {WAIT_ST} {FREE}",
    ),
    "a leak at exit": Bug("tensor-memory", r"exits without freeing", f"{ALLOCATE} «¦{FREE}»"),
}

BUGS = HANGS | RACES | FENCES | PHASES | OTHERS
