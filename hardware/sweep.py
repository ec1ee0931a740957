"""Random tile and im2col tensor maps, each with a kernel that loads one box, shows it, and stores it again.

There is no formula for the results: the point is to hold the simulator to a GPU.
"""

import dataclasses
import math
from random import Random

from harness.launches import DTYPES, Buffer, Launch, TensorMap

CASES = 60
TILE_BYTES = 16384


def random_map(random: Random, im2col: bool) -> TensorMap:
    dtype = random.choice(["u8", "f16", "f32", "u64"])
    unit = 16 // DTYPES[dtype].itemsize
    rank, span = random.randint(3 if im2col else 1, 5), random.choice([0, 32, 64, 128])
    shape = (*(random.randint(3, 6) for _ in range(rank - 1)), unit * random.randint(2, 8))
    row = unit * random.randint(1, (span or 128) // 16)
    steps = [1, *(random.randint(1, 2) for _ in range(rank - 1))]
    corners = {
        "channels": row,
        "pixels": random.randint(1, 64),
        "lower": [random.randint(-2, 0) for _ in range(rank - 2)],
        "upper": [random.randint(-2, 1) for _ in range(rank - 2)],
    }
    return TensorMap(
        Buffer("x", dtype, shape, "in", "randint(1,100)"),
        dims=(shape[-1] - random.randrange(unit), *shape[-2::-1]),
        box=() if im2col else (row, *(random.randint(1, 3) for _ in range(rank - 1))),
        strides_bytes=tuple(math.prod(shape[axis:]) * 16 // unit for axis in range(rank - 1, 0, -1)),
        swizzle=f"{span}B" if span else "none",
        by_pointer=False,
        element_strides=(*steps[:-1], 1) if im2col else tuple(steps),
        fill=random.choice(["zero", "nan"]) if dtype.startswith("f") else "zero",
        im2col=corners if im2col else None,
    )


def kernel(random: Random, tensor: TensorMap) -> str:
    rank, size = len(tensor.dims), DTYPES[tensor.buffer.dtype].itemsize
    start = [16 // size * random.randint(-1, 1), *(random.randint(-1, 2) for _ in range(rank - 1))]
    if corners := tensor.im2col:
        spans = zip(corners["lower"], corners["upper"], tensor.dims[1:-1], strict=True)
        start = [abs(start[0]), *(random.randint(low, dim - 1 + high) for low, high, dim in spans), abs(start[-1])]
        elements = corners["channels"] * corners["pixels"]
        offsets = "".join(f"mov.b16 h{axis}, {random.randint(0, 2)}; " for axis in range(rank - 2))
        mode, extra, store = "im2col", ", {" + ", ".join(f"h{axis}" for axis in range(rank - 2)) + "}", ""
    else:
        elements = math.prod(-(-box // step) for box, step in zip(tensor.box, tensor.element_strides, strict=True))
        mode, extra, offsets = "tile", "", ""
        target = ", ".join(str(abs(coordinate)) for coordinate in start)
        store = f"cp.async.bulk.tensor.{rank}d.global.shared::cta.bulk_group [map, {{{target}}}], [tile];"
    return f""".version 8.0
.target sm_90
.address_size 64
.visible .entry sweep(.param .align 64 .b8 x[128], .param .align 64 .b8 y[128], .param .u64 shown) {{
  .shared .align 1024 .b8 tile[{TILE_BYTES}];
  .shared .align 8 .b64 bar;
  .reg .pred p; .reg .b16 h<3>; .reg .b32 at, end; .reg .b64 map, out;
  mov.u32 at, tile; add.u32 end, at, {TILE_BYTES};
clear:
  st.shared.u32 [at], 0; add.u32 at, at, 4; setp.lt.u32 p, at, end; @p bra clear;
  mbarrier.init.shared.b64 [bar], 1; fence.proxy.async;
  mbarrier.arrive.expect_tx.shared.b64 _, [bar], {elements * size};
  mov.u64 map, x; cvta.param.u64 map, map; {offsets}
  cp.async.bulk.tensor.{rank}d.shared::cluster.global.{mode}.mbarrier::complete_tx::bytes
    [tile], [map, {{{", ".join(map(str, start))}}}], [bar]{extra};
wait:
  mbarrier.try_wait.parity.shared.b64 p, [bar], 0; @!p bra wait;
  ld.param.u64 out, [shown]; cvta.to.global.u64 out, out;
  cp.async.bulk.global.shared::cta.bulk_group [out], [tile], {TILE_BYTES};
  mov.u64 map, y; cvta.param.u64 map, map; {store}
  cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;
}}
"""


def case(seed: int) -> tuple[Launch, str]:
    random = Random(seed)
    source = random_map(random, im2col=seed % 2 == 1)
    target = dataclasses.replace(source, buffer=dataclasses.replace(source.buffer, name="y", dir="inout", init="zeros"))
    arguments = (source, target, Buffer("shown", "u8", (TILE_BYTES,), "out", "any"))
    name = f"sweep/{'im2col' if source.im2col else 'tile'}{seed}"
    return Launch(name, "sweep", (1, 1, 1), (1, 1, 1), (1, 1, 1), 0, arguments), kernel(random, source)


def cases() -> list[tuple[Launch, str]]:
    return list(map(case, range(CASES)))
