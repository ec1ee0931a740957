"""Random functions and kernels: control flow, calls and parameters."""

import struct
from dataclasses import dataclass
from random import Random

from harness.differential import arithmetic, loops, memory
from harness.differential.builder import INPUT_BYTES, Builder, Observation, Unit, Value
from harness.differential.memory import REGION, WINDOW
from harness.differential.types import (
    FLOAT_VALUES,
    I32,
    I64,
    Aggregate,
    Number,
    Pointer,
    Type,
    float_literal,
    is_plain,
    random_integer,
    random_type,
)

THREADS = 40  # a whole warp and part of another
CONTEXT = "ptr %in, ptr %out, ptr %own"
GENERIC = Pointer()


def dominators(successors: list[list[int]]) -> list[set[int]]:
    blocks = range(len(successors))
    result = [{0}] + [set(blocks) for _ in blocks[1:]]
    for _ in blocks:
        for block in blocks[1:]:
            result[block] = {block} | set.intersection(*(result[p] for p in blocks if block in successors[p]))
    return result


def random_graph(random: Random, count: int) -> list[list[int]]:
    """Any shape, irreducible ones too. Each block's first successor is a later one; the last block has none."""
    successors = [[random.randint(block + 1, min(block + 3, count - 1))] for block in range(count - 1)] + [[]]
    for block in range(1, count):
        if not any(block in targets for targets in successors):
            successors[random.randrange(max(0, block - 2), block)].append(block)
    for block in range(1, count - 1):
        for _ in range(random.choice([0, 1, 1, 1, 1, 4])):
            successors[block].append(random.choice([block, random.randint(1, block), random.randint(1, count - 1)]))
    return successors


class Function:
    """A body. Its loops end because each block burns fuel, without which no branch goes back."""

    def __init__(self, unit: Unit, depth: int, arguments: list[Value]) -> None:
        self.unit, self.random, self.depth = unit, unit.random, depth
        self.allocas: list[str] = []
        self.entry = Builder(unit, arguments, self.allocas)
        # With few types, phis and operations often find each other's values.
        self.palette: list[Type] = [random_type(self.random) for _ in range(self.random.randint(1, 4))]
        self.blocks = [self.entry]
        self.phis: list[list[str]] = [[]]
        self.terminators: list[str] = []
        self.arm_counts: dict[int, int] = {}  # of each block that ends in a switch

    def some_type(self, b: Builder) -> Type:
        return self.random.choice(b.pool[-6:]).type if self.random.random() < 0.4 else self.random.choice(self.palette)

    def fill(self, b: Builder) -> None:
        for _ in range(self.random.choice([0, 1, 2, 4, 8])):
            type_, roll = self.some_type(b), self.random.random()
            if roll < 0.04 and self.depth < 2:
                b.pool += self.call(b)
            elif roll < 0.25:
                b.pool += self.random.choice(memory.OPERATIONS)(b, type_)
            else:
                b.pool.append(arithmetic.compute(b, type_))

    def branch(self, b: Builder, block: int, targets: list[int]) -> str:
        labels = [f"label %b{target}" for target in targets]
        if len(targets) == 1:
            return f"br {labels[0]}"
        fuelled = b.emit(Number("i1"), f"icmp sgt i32 %fuel{block}, 0") if min(targets) <= block else None
        if len(targets) == 2 and self.random.random() < 0.9:
            condition = b.binary("and", b.condition(), fuelled) if fuelled else b.condition()
            if self.random.random() < 0.5:
                return f"br {condition}, {labels[1]}, {labels[0]}"
            return f"br {b.binary('xor', condition, 1)}, {labels[0]}, {labels[1]}"
        type_ = Number(f"i{self.random.choice([7, 8, 16, 32, 32, 64])}")
        first, step = self.random.randint(-8, 8), self.random.choice([1, 1, 3])
        selector = b.binary("add", b.binary("mul", b.below(16, type_), step), first)
        if fuelled:
            selector = b.select(fuelled, selector, Value(type_, "-20"))
        cases = self.random.sample(range(16), self.random.choice([len(targets) - 1, 12]))
        arms = (f"{type_} {first + case * step}, {labels[1 + n % (len(labels) - 1)]}" for n, case in enumerate(cases))
        self.arm_counts[block] = len(cases)
        return f"switch {selector}, {labels[0]} [{' '.join(arms)}]"

    def build(self, count: int) -> Builder:
        """Returns the last block, which the caller ends."""
        successors = random_graph(self.random, count)
        phis: list[list[Value]] = [[]]
        own: list[list[Value]] = []
        self.entry.lines.append(f"%fuel0 = add i32 0, {self.random.randint(3, 12)}")
        for block, above in enumerate(dominators(successors)):
            if block:
                b = Builder(self.unit, self.blocks[max(above - {block})].pool, self.allocas)
                types = [self.some_type(b) for _ in range(2)]
                phis.append(
                    [Value(self.random.choice(types), self.unit.fresh("%p")) for _ in range(self.random.randint(0, 4))]
                )
                b.lines.append(f"%fuel{block} = add i32 %left{block}, -1")
                self.blocks.append(b)
            b = self.blocks[block]
            inherited = len(b.pool)
            b.pool += phis[block]
            self.fill(b)
            own.append(b.pool[inherited:])
            self.terminators.append(self.branch(b, block, successors[block]) if successors[block] else "")

        for block in range(1, count):
            self.phis.append(self.join(block, phis[block], successors))
        for b, values in zip(self.blocks, own, strict=True):
            for value in values:
                if value.name not in self.unit.used or self.random.random() < 0.15:
                    b.observe(value)
        return self.blocks[-1]

    def join(self, block: int, phis: list[Value], successors: list[list[int]]) -> list[str]:
        """A phi has an entry for each edge, and a switch can have several to one block."""
        edges = {}
        for source, targets in enumerate(successors):
            arms = self.arm_counts.get(source)
            taken = (
                targets if arms is None else [targets[0], *(targets[1 + n % (len(targets) - 1)] for n in range(arms))]
            )
            if block in taken:
                edges[source] = taken.count(block)

        def incoming(phi: Value, source: int) -> str:
            b = self.blocks[source]
            siblings = [other for other in phis if other.type == phi.type and other in b.pool]
            return (
                self.random.choice(siblings) if siblings and self.random.random() < 0.4 else b.operand(phi.type)
            ).name

        def line(phi: Value, values: dict[int, str]) -> str:
            entries = (f"[{values[source]}, %b{source}]" for source, count in edges.items() for _ in range(count))
            return f"{phi.name} = phi {phi.type} {', '.join(entries)}"

        fuel = line(Value(I32, f"%left{block}"), {source: f"%fuel{source}" for source in edges})
        return [fuel, *(line(phi, {source: incoming(phi, source) for source in edges}) for phi in phis)]

    def define(self, header: str, last: str) -> None:
        self.terminators[-1] = last
        self.phis[0] = self.allocas
        text = f"define {header} {{\n"
        for block, (phis, b, terminator) in enumerate(zip(self.phis, self.blocks, self.terminators, strict=True)):
            text += f"b{block}:\n" + "".join(f"  {line}\n" for line in [*phis, *b.lines, terminator])
        self.unit.definitions.append(text + "}")

    def call(self, b: Builder) -> list[Value]:
        signature = Signature.choose(self.unit, [self.some_type(b) for _ in range(4)])
        callee = Value(GENERIC, signature.define(self.unit, self.depth + 1))
        if not signature.variadic and self.random.random() < 0.3:
            callee = b.select(b.condition(), callee, Value(GENERIC, signature.define(self.unit, 2)))
        return [signature.call(b, callee.name)]


@dataclass(frozen=True)
class Signature:
    result: Type
    by_sret: bool
    parameters: list[tuple[Type, str]]  # with an attribute
    variadic: list[Number]

    @staticmethod
    def choose(unit: Unit, types: list[Type]) -> "Signature":
        random = unit.random
        types = [
            type_ if unit.exotic or is_plain(type_) or (isinstance(type_, Number) and not type_.lanes) else I32
            for type_ in types
        ]

        def attribute(type_: Type) -> str:
            extends = isinstance(type_, Number) and not type_.is_float and not type_.lanes and type_.width < 32
            return random.choice(["", "signext", "zeroext"]) if extends else "byval" * (random.random() < 0.25)

        parameters = [(GENERIC, ""), *((type_, attribute(type_)) for type_ in types[1 : random.randint(1, 4)])]
        variadic = (
            random.choices([I32, I64, Number("double")], k=random.randint(1, 4))
            if unit.exotic and random.random() < 0.4
            else []
        )
        result = I32 if isinstance(types[0], Pointer) else types[0]
        return Signature(result, random.random() < 0.2, parameters, variadic)

    def passed(self, names: list[str], result: str) -> list[str]:
        arguments = [
            f"ptr byval({type_}) align 32 {name}" if attribute == "byval" else f"{type_} {attribute} {name}"
            for (type_, attribute), name in zip(self.parameters, names, strict=True)
        ]
        return [*[f"ptr sret({self.result}) {result}"] * self.by_sret, CONTEXT, *arguments]

    @property
    def returned(self) -> str:
        return "void" if self.by_sret else str(self.result)

    def define(self, unit: Unit, depth: int) -> str:
        name, names = unit.fresh(f"@{unit.name}_f"), [unit.fresh("%a") for _ in self.parameters]
        function = Function(unit, depth, [])
        b = function.entry
        for (type_, attribute), argument in zip(self.parameters, names, strict=True):
            b.pool.append(
                b.emit(type_, f"load {type_}, ptr {argument}") if attribute == "byval" else Value(type_, argument)
            )
            if attribute == "byval" and unit.random.random() < 0.5:  # which the caller must not see
                b.lines.append(f"store {b.operand(type_)}, ptr {argument}")
        if self.variadic:
            arguments = b.alloca("[3 x i64]")
            b.lines.append(f"call void @llvm.va_start(ptr {arguments})")
            b.pool += [b.emit(type_, f"va_arg ptr {arguments}, {type_}") for type_ in self.variadic]
            b.lines.append(f"call void @llvm.va_end(ptr {arguments})")
        last = function.build(unit.random.randint(1, 4))
        result = last.value(self.result)
        if self.by_sret:
            last.lines.append(f"store {result}, ptr %result")
        parameters = ", ".join(self.passed(names, "%result") + ["..."] * bool(self.variadic))
        linkage = unit.random.choice(["", "internal "])
        function.define(
            f"{linkage}{self.returned} {name}({parameters})", "ret void" if self.by_sret else f"ret {result}"
        )
        return name

    def call(self, b: Builder, callee: str) -> Value:
        names = []
        for type_, attribute in self.parameters:
            value = b.operand(type_)
            names.append(b.alloca(type_, 32) if attribute == "byval" else value.name)
            if attribute == "byval":
                b.lines.append(f"store {value}, ptr {names[-1]}")
        slot = b.alloca(self.result) if self.by_sret else ""
        arguments = ", ".join([*self.passed(names, slot), *(str(b.operand(type_)) for type_ in self.variadic)])
        fixed = ["ptr"] * (3 + self.by_sret) + ["ptr" if a == "byval" else str(type_) for type_, a in self.parameters]
        text = f"call {self.returned} ({', '.join(fixed + ['...'] * bool(self.variadic))}) {callee}({arguments})"
        if self.by_sret:
            b.lines.append(text)
        result = b.emit(self.result, f"load {self.result}, ptr {slot}" if self.by_sret else text)
        for (type_, attribute), name in zip(self.parameters, names, strict=True):
            if attribute == "byval":
                b.observe(b.emit(type_, f"load {type_}, ptr {name}"))
        return result


@dataclass(frozen=True)
class Parameter:
    """A kernel's parameter after its two buffers, and the constant that is passed for it."""

    type: Number | Aggregate
    literal: str
    data: bytes

    @staticmethod
    def choose(random: Random) -> "Parameter":
        if random.random() < 0.3:
            element, code = random.choice([("half", "e"), ("float", "f"), ("double", "d")])
            value = random.choice(FLOAT_VALUES)
            return Parameter(Number(element), float_literal(value), struct.pack(f"<{code}", value))
        scalar = Number(f"i{random.choice([1, 8, 16, 32, 64, 128])}")
        count = random.choice([1, 1, 2, 4]) if 1 < scalar.width < 64 else 1
        values = [random_integer(random, scalar.width) % (1 << scalar.width) for _ in range(count)]
        data = b"".join(value.to_bytes(max(1, scalar.width // 8), "little") for value in values)
        listed = ", ".join(f"{scalar} {value}" for value in values)
        if count == 1:
            return Parameter(scalar, str(values[0]), data)
        if random.random() < 0.5:
            return Parameter(Number(scalar.element, count), f"<{listed}>", data)
        return Parameter(Aggregate((scalar,) * count, is_array=True), f"[{listed}]", data)


@dataclass(frozen=True)
class Kernel:
    name: str
    text: str
    parameters: list[Parameter]
    observations: list[Observation]
    output_bytes: int  # for each thread


def is_exotic(seed: int) -> bool:
    """Whether the kernel may use what llc 22 gets wrong or cannot compile, so that only the host can judge it.

    That is: va_arg; frem; funnel shifts of more than 64 bits; conversions between floats and such integers, or i1; a
    memmove of variable length between address spaces; and odd integers and vectors in memory or in calls.
    """
    return seed % 10 == 9


def generate(seed: int) -> Kernel:
    unit = Unit(f"k{seed}", Random(seed), exotic=is_exotic(seed))
    random = unit.random
    parameters = [Parameter.choose(random) for _ in range(random.randint(0, 3))]
    arguments = [Value(parameter.type, unit.fresh("%a")) for parameter in parameters]
    function = Function(unit, 0, arguments)
    b = function.entry
    shared = f"@{unit.name}_shared"
    unit.definitions.append(f"{shared} = internal addrspace(3) global [{THREADS} x [{REGION} x i8]] poison, align 16")
    offsets = {space: unit.reserve(REGION, f"{space} memory") for space in ["global", "shared", "local"]}
    b.lines += [
        "%tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()",
        f"%in = getelementptr inbounds [{INPUT_BYTES} x i8], ptr %input, i32 %tid",
        "%out = getelementptr inbounds [OUTPUT_BYTES x i8], ptr %output, i32 %tid",
    ]
    regions = {
        "global": b.cast("addrspacecast", Value(GENERIC, "%out"), Pointer(random.choice([0, 1]))),
        "shared": b.emit(Pointer(3), f"getelementptr inbounds [{REGION} x i8], ptr addrspace(3) {shared}, i32 %tid"),
        "local": Value(GENERIC, b.alloca(f"[{REGION} x i8]", 16)),
    }
    own = b.cast("addrspacecast", regions[random.choice(["global", "shared"])], GENERIC)
    b.lines.append(f"%own = getelementptr i8, {own}, i64 0")
    for region in regions.values():
        b.lines.append(
            f"call void @llvm.memcpy({region.type} align 16 {region.name}, ptr align 16 %in, i64 {REGION}, i1 false)"
        )
        b.pool += [region, b.emit(region.type, f"getelementptr i8, {region}, i32 {random.randrange(0, WINDOW, 16)}")]
    b.pool.append(Value(I32, "%tid"))

    last = function.build(random.choice([1, 3, 4, 6, 9]))
    for _ in range(random.randint(0, 2)):
        last.observe(loops.checksum(last))
    for space in ["shared", "local"]:
        target = last.emit(GENERIC, f"getelementptr i8, ptr %out, i64 {offsets[space]}")
        source = f"{regions[space].type} align 16 {regions[space].name}"
        copy = f"call void @llvm.memcpy(ptr align 16 {target.name}, {source}, i64 {REGION}, i1 false)"
        last.lines.append(f"{copy} ; observes {offsets[space]}")
    function.define(
        f"ptx_kernel void @{unit.name}({', '.join(['ptr %input, ptr %output', *map(str, arguments)])})", "ret void"
    )
    text = "\n".join(unit.definitions).replace("OUTPUT_BYTES", str(unit.output_bytes)) + "\n"
    return Kernel(unit.name, text, parameters, unit.observations, unit.output_bytes)
