"""Random counted loops over the input, with the index arithmetic and the phis that the back end rewrites."""

from dataclasses import dataclass

from harness.differential.builder import INPUT_BYTES, Builder, Unit, Value
from harness.differential.types import I32, I64, Number, Pointer

GENERIC = Pointer()
MOST_TRIPS = 4
MOST_INDEX = 20  # two of them and MOST_TRIPS steps of 3 stay within INPUT_BYTES, in elements of 4 bytes
assert (2 * MOST_INDEX + 3 * MOST_TRIPS + 1) * 4 <= INPUT_BYTES


@dataclass(frozen=True)
class Index:
    """An integer from 0 to `most`."""

    value: Value
    most: int


class Loop:
    def __init__(self, unit: Unit) -> None:
        self.random = unit.random
        self.b = Builder(unit, [], [])
        self.element = Number(self.random.choice(["i8", "i16", "i32"]))
        self.leaves = [Index(Value(I32, name), 3) for name in ["%x", "%y"]]
        self.sum = Value(I32, "0")
        self.block = "entry"

    def index(self, most: int = MOST_INDEX, depth: int = 3) -> Index:
        random, b = self.random, self.b
        fitting = [leaf for leaf in self.leaves if leaf.most <= most]
        if depth == 0 or random.random() < 0.15:
            constant = random.randint(0, min(most, 3))
            return (
                random.choice(fitting)
                if fitting and random.random() < 0.8
                else Index(Value(I32, str(constant)), constant)
            )
        operation = random.choice(["add", "add", "mul", "sub", "wrap"])
        left = self.index(most // 2, depth - 1)
        right = self.index(most // max(left.most, 1) if operation == "mul" else most - left.most, depth - 1)
        width = random.choice([32, 64])
        x, y = b.resize(left.value, width), b.resize(right.value, width)
        flags = random.choice(["", "nsw", "nsw", "nuw", "nuw nsw"])
        if operation == "wrap":  # Neither addition may be taken out of an extension.
            far = 2 ** (width - 1) - random.randint(1, 2)
            return Index(b.binary("add", b.binary("add", x, far), -far), left.most)
        if operation == "sub":
            return Index(b.binary(f"sub {flags}", b.binary(f"add {flags}", x, right.most), y), left.most + right.most)
        result = Index(
            b.binary(f"{operation} {flags}", x, y),
            left.most * right.most if operation == "mul" else left.most + right.most,
        )
        if random.random() < 0.3:
            self.leaves.append(result)
        return result

    def offset(self, base: Value, index: Value) -> Value:
        index = self.b.resize(index, self.random.choice([32, 64]))
        return self.b.emit(
            GENERIC, f"getelementptr {self.random.choice(['', 'inbounds'])} {self.element}, {base}, {index}"
        )

    def mix(self, value: Value) -> None:
        self.sum = self.b.binary("add", self.b.binary("mul", self.sum, 31), self.b.resize(value, 32))

    def read(self, address: Value) -> None:
        self.mix(self.b.emit(self.element, f"load {self.element}, {address}"))

    def enter(self, block: str) -> None:
        self.b.lines.append(f"{block}:")
        self.block = block

    def access(self) -> None:
        """Half of them have a guard, so that they dominate nothing."""
        b, guarded = self.b, self.random.random() < 0.5
        before, start, leaves = self.sum, self.block, list(self.leaves)
        then, join = b.unit.fresh("then"), b.unit.fresh("join")
        if guarded:
            b.lines.append(f"br {b.binary('icmp ne', self.index().value, 1)}, label %{then}, label %{join}")
            self.enter(then)
        address = Value(GENERIC, "%in")
        for _ in range(self.random.randint(1, 2)):
            address = self.offset(address, self.index().value)
        self.read(address)
        if guarded:
            b.lines.append(f"br label %{join}")
            self.enter(join)
            self.sum = b.emit(I32, f"phi i32 [{before.name}, %{start}], [{self.sum.name}, %{then}]")
            self.leaves = leaves

    def build(self) -> list[str]:
        random, b = self.random, self.b
        for _ in range(random.randint(0, 3)):
            self.access()
        steps = [Value(I32, "%x"), Value(I64, str(random.randint(1, 3)))]
        root = self.offset(Value(GENERIC, "%in"), self.index().value)
        shared = self.index(MOST_INDEX // 2).value
        starts = [self.offset(root, self.index(MOST_INDEX // 2).value) for _ in range(random.randint(0, 4))]
        starts = [self.offset(start, shared) if random.random() < 0.6 else start for start in starts]
        starts += [b.binary("add", Value(I32, "%y"), random.randint(-2, 2)) for _ in range(random.randint(0, 2))]
        starts += [Value(I32, str(random.randint(0, 1))) for _ in range(random.randint(0, 2))]
        counter = Value(random.choice([I32, I64]), "%count")
        trips = b.resize(Value(I32, "%trips"), counter.number.width)
        entry, skipped = self.block, self.sum
        b.lines.append(f"br {b.binary('icmp eq', Value(I32, '%trips'), 0)}, label %exit, label %loop")

        self.enter("loop")
        header = len(b.lines)
        phis = [Value(start.type, f"%phi{number}") for number, start in enumerate(starts)]
        self.sum = Value(I32, "%sum")
        if random.random() < 0.7:
            self.leaves += [Index(counter, MOST_TRIPS - 1)] * 2
        for _ in range(random.randint(0, 5)):
            self.access()
        nexts = []
        for phi in phis:
            step = random.choice(steps)
            is_pointer = phi.type == GENERIC
            nexts.append(
                b.emit(GENERIC, f"getelementptr {self.element}, {phi}, {step}")
                if is_pointer
                else b.binary("add", phi, "%x" if step.type == I32 else 1)
            )
            (self.read if is_pointer else self.mix)(random.choice([phi, nexts[-1]]))
        count = b.binary("add", counter, 1)
        b.lines.append(f"br {b.binary('icmp eq', count, trips)}, label %after, label %loop")
        carried = [(Value(I32, "%sum"), skipped, self.sum), (counter, Value(counter.type, "0"), count)]
        b.lines[header:header] = [
            f"{phi.name} = phi {phi.type} [{first.name}, %{entry}], [{later.name}, %{self.block}]"
            for phi, first, later in [*carried, *zip(phis, starts, nexts, strict=True)]
        ]

        self.enter("after")
        for value in random.sample([*phis, *nexts], min(len(phis), 2)):
            (self.read if value.type == GENERIC else self.mix)(value)
        b.lines += ["br label %exit", "exit:"]
        result = b.emit(I32, f"phi i32 [{skipped.name}, %{entry}], [{self.sum.name}, %after]")
        return [*b.lines, f"ret {result}"]


def checksum(b: Builder) -> Value:
    """Calls a new function, which sums up what such a loop reads."""
    name = b.unit.fresh(f"@{b.unit.name}_loop")
    body = "".join(f"  {line}\n" for line in Loop(b.unit).build())
    b.unit.definitions.append(f"define internal i32 {name}(ptr %in, i32 %x, i32 %y, i32 %trips) {{\nentry:\n{body}}}")
    x, y, trips = b.below(4), b.below(4), b.below(MOST_TRIPS + 1)
    return b.emit(I32, f"call i32 {name}(ptr %in, {x}, {y}, {trips})")
