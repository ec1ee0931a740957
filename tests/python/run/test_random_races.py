"""Random loads, stores and barriers: ferry must find a race exactly where a comparison of every two accesses does."""

import itertools
import random

import pytest
from small_kernel import module

from harness import tools

THREADS = 64
TYPES = {1: "u8", 2: "u16", 4: "u32", 8: "v2.u32", 16: "v4.u32"}


def program(rng, space, blocks):
    """The body, and each access as (thread, first byte, end, the byte stored, earlier barriers of block and warp)."""
    lines, accesses, barriers, warp_barriers = [], [], 0, 0
    for step in range(rng.randint(2, 3)):
        size, stride, flip = rng.choice(list(TYPES)), rng.choice([0, 1, 1, 1, 2]), rng.choice([0, 0, 1, 32])
        start, writes = size * rng.choice([0, 0, 0, 1, 1, 60]), rng.random() < 0.6
        low = rng.choice([0, 0, 0, 3, 32])
        count = 1 if stride == 0 and writes else rng.choice([1, 5, 32, 128, 128])
        if sync := rng.choice(["", "", "bar.sync 0;", "bar.warp.sync -1;"]):
            barriers += sync == "bar.sync 0;"
            warp_barriers += 1
        words = ", ".join(["%v0" if writes else f"%v{word + 1}" for word in range(max(size // 4, 1))])
        value, address = f"{{{words}}}" if size > 4 else words, "[%at]" if space == "global" else "[%r1]"
        operands = f"{address}, {value}" if writes else f"{value}, {address}"
        lines.append(f"""{sync} xor.b32 %r0, %id, {flip}; mad.lo.u32 %r0, %r0, {size * stride}, {start};
          mad.wide.u32 %at, %r0, 1, %y; add.u32 %r1, %r0, %smem; sub.u32 %r2, %id, {low}; setp.lt.u32 %p0, %r2, {count};
          add.u32 %v0, %id, {step * 85}; and.b32 %v0, %v0, 255; mul.lo.u32 %v0, %v0, 0x01010101;
          @%p0 {"st" if writes else "ld"}.{space}.{TYPES[size]} {operands};""")
        for thread in range(low, min(low + count, blocks * THREADS)):
            first = start + (thread ^ flip) * size * stride
            stored = (thread + step * 85) % 256 if writes else None
            accesses.append((thread, first, first + size, stored, barriers, warp_barriers))
    return "\n".join(lines), accesses


def race(a, b):
    """Two reads do not race, nor do two stores of one value."""
    (thread, first, end, stored, barriers, warp_barriers), other = a, b[0]
    if thread == other or end <= b[1] or b[2] <= first or stored == b[3]:
        return False
    in_block, in_warp = thread // THREADS == other // THREADS, thread // 32 == other // 32
    return not (in_block and barriers != b[4]) and not (in_warp and warp_barriers != b[5])


@pytest.mark.parametrize(("space", "blocks"), [("shared", 1), ("global", 1), ("global", 2)])
def test_random_programs(tmp_path, space, blocks):
    rng, verdicts = random.Random(0), []
    for seed in range(100):
        body, accesses = program(rng, space, blocks)
        expected = any(itertools.starmap(race, itertools.combinations(accesses, 2)))
        flags = [f"--grid={blocks}", f"--block={THREADS}", "--shared=8192", f"--seed={seed % 4}"]
        result = tools.run(
            tools.FERRY, "run", "-", *flags, f"out={tmp_path}/y.npy,u8,8192", stdin=module(body, "y"), check=False
        )
        assert (result.returncode, "[race]" in result.stderr) == (2 * expected, expected), body + result.stderr
        verdicts.append(expected)
    assert 15 < sum(verdicts) < 85
