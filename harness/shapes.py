"""Modules that are large in one way each. A shape takes its size and gives LLVM IR."""

from collections.abc import Callable, Iterable


def kernel(lines: Iterable[str]) -> str:
    return "\n".join(
        ["define ptx_kernel void @k(ptr addrspace(1) %p, i32 %x) {", "entry:", *lines, "ret void", "}", ""]
    )


def huge_block(n: int) -> str:
    return kernel(
        f"%a{i} = getelementptr i32, ptr addrspace(1) %p, i64 {i}\n"
        f"%l{i} = load i32, ptr addrspace(1) %a{i}, align {4 if i % 4 else 16}\n"
        f"%m{i} = mul i32 %l{i}, %x\n"
        f"store i32 %m{i}, ptr addrspace(1) %a{i}, align {4 if i % 4 else 16}"
        for i in range(n)
    )


def many_blocks(n: int) -> str:
    """A chain of diamonds, each with a phi."""
    return kernel(
        [
            "%v0 = add i32 %x, 1\nbr label %b0\nb0:",
            *(
                f"%c{i} = icmp slt i32 %v{i}, {i}\nbr i1 %c{i}, label %t{i}, label %b{i + 1}\n"
                f"t{i}:\n%w{i} = load volatile i32, ptr addrspace(1) %p\nbr label %b{i + 1}\n"
                f"b{i + 1}:\n%v{i + 1} = phi i32 [%v{i}, %b{i}], [%w{i}, %t{i}]"
                for i in range(n)
            ),
            f"store i32 %v{n}, ptr addrspace(1) %p",
        ]
    )


def many_phis(n: int) -> str:
    """One loop whose phis rotate."""
    return kernel(
        [
            "br label %loop\nloop:",
            *(f"%v{i} = phi i32 [{i}, %entry], [%v{(i + 1) % n}, %loop]" for i in range(n)),
            "store volatile i32 %v0, ptr addrspace(1) %p",
            "%c = icmp eq i32 %v1, %x\nbr i1 %c, label %done, label %loop\ndone:",
        ]
    )


def many_loops(n: int) -> str:
    """One after another, each with a guard and two pointers that advance together."""
    return kernel(
        [
            "%c = icmp eq i32 %x, 0\n%q = getelementptr i32, ptr addrspace(1) %p, i32 %x\nbr label %b0",
            *(
                f"b{i}:\nbr i1 %c, label %b{i + 1}, label %l{i}\nl{i}:\n"
                f"%f{i} = phi ptr addrspace(1) [%p, %b{i}], [%g{i}, %l{i}]\n"
                f"%t{i} = phi ptr addrspace(1) [%q, %b{i}], [%u{i}, %l{i}]\n"
                f"%v{i} = load i32, ptr addrspace(1) %f{i}\nstore i32 %v{i}, ptr addrspace(1) %t{i}\n"
                f"%g{i} = getelementptr i32, ptr addrspace(1) %f{i}, i32 1\n"
                f"%u{i} = getelementptr i32, ptr addrspace(1) %t{i}, i32 1\n"
                f"%e{i} = icmp eq i32 %v{i}, {i}\nbr i1 %e{i}, label %b{i + 1}, label %l{i}"
                for i in range(n)
            ),
            f"b{n}:",
        ]
    )


def phis_across_blocks(n: int) -> str:
    """One loop with many phis, all alive through as many blocks."""
    return kernel(
        [
            "%c = icmp eq i32 %x, 0\nbr label %loop\nloop:",
            *(f"%v{i} = phi i32 [{i}, %entry], [%w{i}, %b{n}]" for i in range(n)),
            "br label %b0",
            *(
                f"b{i}:\n%w{i} = add i32 %v{i}, %x\nbr i1 %c, label %t{i}, label %b{i + 1}\n"
                f"t{i}:\nstore volatile i32 %w{i}, ptr addrspace(1) %p\nbr label %b{i + 1}"
                for i in range(n)
            ),
            f"b{n}:\nbr i1 %c, label %done, label %loop\ndone:",
        ]
    )


def huge_switch(n: int) -> str:
    cases = " ".join(f"i32 {i * i % 2**31 if i < 46_000 else -i}, label %c{i}" for i in range(n))
    incoming = ", ".join(f"[{i}, %c{i}]" for i in range(n))
    return kernel(
        [
            f"switch i32 %x, label %join [{cases}]",
            *(f"c{i}:\nbr label %join" for i in range(n)),
            f"join:\n%v = phi i32 [-1, %entry], {incoming}\nstore i32 %v, ptr addrspace(1) %p",
        ]
    )


def many_functions(n: int) -> str:
    """Each calls the next."""
    functions = (
        f"define i32 @f{i}(i32 %x) {{\n%y = call i32 @f{i + 1}(i32 %x)\n%z = add i32 %y, {i}\nret i32 %z\n}}\n"
        for i in range(n)
    )
    return "".join(functions) + f"define i32 @f{n}(i32 %x) {{\nret i32 %x\n}}\n"


def deep_expression(n: int) -> str:
    """A chain of arithmetic, and a chain of addresses that depends on it."""
    return kernel(
        [
            "%v0 = add i32 %x, 1\n%a0 = addrspacecast ptr addrspace(1) %p to ptr",
            *(
                f"%v{i + 1} = {('add nsw', 'xor', 'mul')[i % 3]} i32 %v{i}, %x\n"
                f"%a{i + 1} = getelementptr i8, ptr %a{i}, i32 %v{i + 1}"
                for i in range(n)
            ),
            f"store i32 %v{n}, ptr %a{n}",
        ]
    )


def huge_initializer(n: int) -> str:
    entry = "{ i32, ptr addrspace(1) }"
    elements = ", ".join(f"{entry} {{ i32 {i}, ptr addrspace(1) @g }}" for i in range(4 * n))
    return f"@g = addrspace(1) global i32 0\n@t = addrspace(1) global [{4 * n} x {entry}] [{elements}]\n"


def wide_reduction(n: int) -> str:
    lanes = n // 2
    return kernel(
        [
            f"%v = load <{lanes} x float>, ptr addrspace(1) %p, align 16",
            f"%s = call float @llvm.vector.reduce.fadd(float 0.0, <{lanes} x float> %v)",
            f"%m = call float @llvm.vector.reduce.fmax(<{lanes} x float> %v)",
            "%r = fadd float %s, %m\nstore float %r, ptr addrspace(1) %p",
        ]
    )


SHAPES: dict[str, Callable[[int], str]] = {
    shape.__name__: shape
    for shape in [
        huge_block,
        many_blocks,
        many_loops,
        many_phis,
        phis_across_blocks,
        huge_switch,
        many_functions,
        deep_expression,
        huge_initializer,
        wide_reduction,
    ]
}
