"""Seeded random kernels for the two passes that reorder or share things, judged by running them against Python.

Each test builds one kernel out of many small cases, each of which works on a part of the buffer of its own.
"""

from random import Random

import numpy as np
import pytest

from harness import tools

CASES = 150
MASK = 2**32 - 1


def run_cases(functions, data, folder):
    """Calls @f0, @f1... on the rows of `data`, and gives the rows afterwards."""
    calls = "".join(
        f"%p{i} = getelementptr i8, ptr addrspace(1) %p, i64 {i * data[0].nbytes}\n"
        f"call void @f{i}(ptr addrspace(1) %p{i}, i32 %zero)\n"
        for i in range(len(functions))
    )
    module = "".join(functions) + f"define ptx_kernel void @k(ptr addrspace(1) %p, i32 %zero) {{\n{calls}ret void\n}}"
    ptx = tools.ferry(module, "-mcpu=sm_100a", "-mattr=+ptx88")
    np.save(folder / "data.npy", data)
    tools.run(tools.FERRY, "run", "-", "--grid=1", "--block=1", f"inout={folder / 'data.npy'}", "i32=0", stdin=ptx)
    return np.load(folder / "data.npy"), ptx


def accesses(name, random, memory):
    """Runs of loads and stores through two pointers that turn out to be equal. Applies them to `memory` too."""
    lines = ["%q = getelementptr i8, ptr addrspace(1) %p, i32 %zero"]
    values = [("%zero", 0)]
    size = random.choice([1, 2, 4, 4, 8])
    cursors = {"load": 0, "store": 0}
    for step in range(24):
        kind = random.choice(["load", "store"])
        offset = cursors[kind] if random.random() < 0.75 else random.randrange(0, 32, size)
        cursors[kind] = (offset + size) % 32
        base = "%q" if random.random() < 0.1 else "%p"
        lines.append(f"%a{step} = getelementptr i8, ptr addrspace(1) {base}, i64 {offset}")
        address = f"ptr addrspace(1) %a{step}, align {offset & -offset or 32}"
        if kind == "load":
            lines.append(f"%v{step} = load i{8 * size}, {address}")
            values.append((f"%v{step}", int.from_bytes(memory[offset : offset + size], "little")))
        else:
            source, value = random.choice(values[1:] or [("0", 0)])
            lines += [f"%s{step} = add i{8 * size} {source}, {step + 1}", f"store i{8 * size} %s{step}, {address}"]
            memory[offset : offset + size] = ((value + step + 1) % 256**size).to_bytes(size, "little")
    return f"define void {name}(ptr addrspace(1) %p, i32 %zero) {{\n" + "\n".join(lines) + "\nret void\n}\n"


@pytest.mark.parametrize("seed", range(4))
def test_merged_accesses_keep_their_order(seed, tmp_path):
    random = Random(seed)
    before = np.random.default_rng(seed).integers(0, 256, (CASES, 32), dtype=np.uint8)
    expected = [bytearray(row.tobytes()) for row in before]
    functions = [accesses(f"@f{i}", random, memory) for i, memory in enumerate(expected)]
    after, ptx = run_cases(functions, before, tmp_path)
    assert "ld.global.v4" in ptx
    assert "st.global.v4" in ptx
    assert [row.tobytes() for row in after] == expected


def tied_loop(name, random):
    """A loop whose phis feed pairs of tied operands in any pattern, and the four values that it stores."""
    count, trips = 4, random.randrange(1, 5)
    pool = [f"%v{i}" for i in range(count)]
    steps = []
    for step in range(random.randrange(1, 4)):
        steps.append(random.choices(pool, k=3))
        pool += [f"%x{step}", f"%y{step}"]
    carried, stored = random.choices(pool, k=count), random.choices(pool, k=count)

    lines = ["entry:", "br label %loop", "loop:", "%i = phi i32 [%zero, %entry], [%next, %loop]"]
    lines += [f"%v{i} = phi i32 [{i + 1}, %entry], [{carried[i]}, %loop]" for i in range(count)]
    for step, (x, y, z) in enumerate(steps):
        lines += [
            f'%r{step} = call {{ i32, i32 }} asm "mad.lo.u32 $0, $0, 3, 1; mad.lo.u32 $1, $1, 5, $4;", '
            f'"=r,=r,0,1,r"(i32 {x}, i32 {y}, i32 {z})',
            f"%x{step} = extractvalue {{ i32, i32 }} %r{step}, 0",
            f"%y{step} = extractvalue {{ i32, i32 }} %r{step}, 1",
        ]
    lines += ["%next = add i32 %i, 1", f"%more = icmp ult i32 %next, {trips}", "br i1 %more, label %loop, label %done"]
    lines += ["done:", *(f"%o{i} = phi i32 [{value}, %loop]" for i, value in enumerate(stored))]
    for i in range(count):
        lines += [
            f"%a{i} = getelementptr i32, ptr addrspace(1) %p, i64 {i}",
            f"store i32 %o{i}, ptr addrspace(1) %a{i}",
        ]

    state = list(range(1, count + 1))
    for _ in range(trips):
        known = {f"%v{i}": value for i, value in enumerate(state)}
        for step, (x, y, z) in enumerate(steps):
            known |= {f"%x{step}": (known[x] * 3 + 1) & MASK, f"%y{step}": (known[y] * 5 + known[z]) & MASK}
        state = [known[value] for value in carried]
    function = f"define void {name}(ptr addrspace(1) %p, i32 %zero) {{\n" + "\n".join(lines) + "\nret void\n}\n"
    return function, [known[value] for value in stored]


@pytest.mark.parametrize("seed", range(4))
def test_coalesced_registers_keep_their_values(seed, tmp_path):
    random = Random(seed)
    functions, expected = zip(*(tied_loop(f"@f{i}", random) for i in range(CASES)), strict=True)
    after, _ = run_cases(functions, np.zeros((CASES, 4), np.uint32), tmp_path)
    assert after.tolist() == list(expected)
