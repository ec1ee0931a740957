"""Appends instructions to a basic block, and finds or makes a value of any type.

Nothing is ever poison or undefined. The sign and payload of a NaN differ between machines, so a float's bits are only
looked at after `canonical`, and a float made from bits goes through it too.
"""

from dataclasses import dataclass, field
from random import Random

from harness.differential.types import I1, I32, Aggregate, Number, Pointer, Type, float_literal, random_constant

INPUT_BYTES = 256  # for each thread


@dataclass(frozen=True)
class Value:
    type: Type
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"

    @property
    def number(self) -> Number:
        assert isinstance(self.type, Number)
        return self.type


@dataclass(frozen=True)
class Observation:
    """A value that each thread writes to its own part of the output."""

    offset: int
    size: int
    name: str


@dataclass
class Unit:
    """What the functions of one kernel share."""

    name: str
    random: Random
    exotic: bool  # see is_exotic
    definitions: list[str] = field(default_factory=list)
    observations: list[Observation] = field(default_factory=list)
    output_bytes: int = 0
    used: set[str] = field(default_factory=set)
    count: int = 0

    def fresh(self, prefix: str) -> str:
        self.count += 1
        return f"{prefix}{self.count}"

    def reserve(self, size: int, name: str) -> int:
        self.observations.append(Observation(self.output_bytes, size, name))
        self.output_bytes += -(-size // 16) * 16
        return self.observations[-1].offset


class Builder:
    """Every function has %in and %out, the thread's own parts of the input and the output."""

    def __init__(self, unit: Unit, pool: list[Value], allocas: list[str]) -> None:
        self.unit = unit
        self.random = unit.random
        self.pool = list(pool)  # the values that dominate the end of the block
        self.allocas = allocas
        self.lines: list[str] = []

    def emit(self, type_: Type, text: str) -> Value:
        value = Value(type_, self.unit.fresh("%v"))
        self.lines.append(f"{value.name} = {text}")
        return value

    def alloca(self, type_: object, alignment: int = 0) -> str:
        name = self.unit.fresh("%slot")
        self.allocas.append(f"{name} = alloca {type_}" + (f", align {alignment}" if alignment else ""))
        return name

    def binary(self, operation: str, a: Value, b: Value | int | str) -> Value:
        right = b.name if isinstance(b, Value) else a.number.splat(b)
        is_comparison = operation.startswith(("icmp", "fcmp"))
        return self.emit(a.number.of(1) if is_comparison else a.type, f"{operation} {a}, {right}")

    def cast(self, operation: str, value: Value, to: Type) -> Value:
        return value if value.type == to else self.emit(to, f"{operation} {value} to {to}")

    def select(self, condition: Value, a: Value, b: Value) -> Value:
        return self.emit(a.type, f"select {condition}, {a}, {b}")

    def intrinsic(self, name: str, result: Type, *arguments: object) -> Value:
        """LLVM declares the intrinsic, and adds the types to its name."""
        return self.emit(result, f"call {result} @llvm.{name}({', '.join(map(str, arguments))})")

    def canonical(self, value: Value) -> Value:
        if not isinstance(value.type, Number) or not value.type.is_float:
            return value
        return self.select(self.binary("fcmp uno", value, value), Value(value.type, value.type.splat("3.0")), value)

    def resize(self, value: Value, width: int) -> Value:
        operation = "trunc" if width < value.number.width else self.random.choice(["zext", "sext"])
        return self.cast(operation, value, value.number.of(width))

    def convert(self, value: Value, element: str) -> Value:
        """To another element type, in the same shape."""
        source, to = value.number, Number(element, value.number.lanes)
        sign = self.random.choice("su")
        if source.is_float != to.is_float and not self.unit.exotic:
            integer = to if source.is_float else source
            if not 1 < integer.width <= 64:
                return self.convert(self.convert(value, "i32"), element)
        if source.is_float and to.is_float:
            if source.width == to.width:
                value = value if source == to else self.cast("fpext", value, Number("float", to.lanes))
            return self.cast("fpext" if value.number.width < to.width else "fptrunc", value, to)
        if to.is_float:
            # The host rounds twice on the way to bfloat, which matters only beyond a float's 24 bits.
            narrow = self.resize(value, min(source.width, 24)) if element == "bfloat" else value
            return self.cast(f"{sign}itofp", narrow, to)
        if not source.is_float:
            return self.resize(value, to.width)
        if to.width < 4 or self.random.random() < 0.5:
            return self.intrinsic(f"fpto{sign}i.sat", to, value)
        magnitude = self.intrinsic("fabs", source, value)
        fits = self.binary(
            "fcmp olt", magnitude, float_literal(2.0 ** min(to.width - 1, 15 if source.element == "half" else 126))
        )
        bounded = self.select(fits, value if sign == "s" else magnitude, Value(source, source.splat("1.5")))
        return self.cast(f"fpto{sign}i", bounded, to)

    def pick(self, candidates: list[Value]) -> Value:
        """Mostly a recent one, so that chains grow long."""
        value = self.random.choice(candidates[-3:] if self.random.random() < 0.6 else candidates)
        self.unit.used.add(value.name)
        return value

    def numbers(self) -> list[Value]:
        return [value for value in self.pool if isinstance(value.type, Number)]

    def operand(self, type_: Type) -> Value:
        """A value, or sometimes a constant."""
        if isinstance(type_, Pointer) or self.random.random() > 0.25:
            return self.value(type_)
        return Value(type_, random_constant(self.random, type_))

    def value(self, type_: Type) -> Value:
        same = [value for value in self.pool if value.type == type_]
        if isinstance(type_, Pointer) or (same and self.random.random() < (0.85 if len(same) > 1 else 0.5)):
            return self.pick(same)
        made = self.make_aggregate(type_) if isinstance(type_, Aggregate) else self.make_number(type_)
        self.pool.append(made)
        self.unit.used.add(made.name)
        return made

    def make_aggregate(self, type_: Aggregate) -> Value:
        value = Value(type_, "poison")
        for index, member in enumerate(type_.members):
            value = self.emit(type_, f"insertvalue {value}, {self.operand(member)}, {index}")
        return value

    def make_number(self, type_: Number) -> Value:
        shaped = [value for value in self.numbers() if value.number.lanes == type_.lanes and value.type != type_]
        roll = self.random.random()
        if shaped and roll < 0.55:
            source = self.pick(shaped)
            if type_.element == "i1" and roll < 0.45:
                return self.compare(source)
            return self.convert(source, type_.element)
        if 0 < type_.lanes <= 4 and roll < 0.7:
            value = Value(type_, "poison")
            for lane in range(type_.lanes):
                value = self.emit(type_, f"insertelement {value}, {self.operand(type_.scalar)}, i32 {lane}")
            return value
        return self.load_input(type_)

    def load_input(self, type_: Number) -> Value:
        if type_.is_float and self.random.random() < 0.5:  # of a modest size, unlike most random bits
            return self.binary("fmul", self.cast("sitofp", self.load_input(type_.of(8)), type_), "0.375")
        loaded = type_ if type_.is_float else type_.of(max(8, 1 << (type_.width - 1).bit_length()))
        alignment = self.random.choice([1, 2, 4, 8, 16, 16, 16, 16])
        offset = self.random.randrange(0, INPUT_BYTES - loaded.bits // 8 + 1, alignment)
        address = self.emit(Pointer(), f"getelementptr inbounds i8, ptr %in, i64 {offset}")
        return self.cast(
            "trunc", self.canonical(self.emit(loaded, f"load {loaded}, {address}, align {alignment}")), type_
        )

    def compare(self, a: Value) -> Value:
        if a.number.is_float:
            predicates = [
                "ord",
                "uno",
                *(order + test for order in "ou" for test in ["eq", "ne", "lt", "le", "gt", "ge"]),
            ]
            return self.binary(f"fcmp {self.random.choice(predicates)}", a, self.operand(a.type))
        predicates = ["eq", "ne", *(sign + test for sign in "su" for test in ["lt", "le", "gt", "ge"])]
        return self.binary(f"icmp {self.random.choice(predicates)}", a, self.operand(a.type))

    def condition(self) -> Value:
        scalars = [value for value in self.numbers() if not value.number.lanes]
        return self.compare(self.pick(scalars)) if scalars and self.random.random() < 0.6 else self.value(I1)

    def below(self, limit: int, type_: Number = I32) -> Value:
        """A number from 0 up to the limit, which the type must be able to hold."""
        value = self.value(type_)
        return self.binary("and", value, limit - 1) if limit & limit - 1 == 0 else self.binary("urem", value, limit)

    def observe(self, value: Value, name: str = "") -> None:
        name = name or value.name
        if isinstance(value.type, Aggregate):
            for index, member in enumerate(value.type.members):
                self.observe(self.emit(member, f"extractvalue {value}, {index}"), name)
        elif isinstance(value.type, Number):
            whole = self.canonical(value) if value.type.is_float else self.resize(value, -(-value.type.width // 8) * 8)
            if whole.number.lanes and whole.number.width & whole.number.width - 1:
                whole = self.resize(whole, 1 << whole.number.width.bit_length())
            offset = self.unit.reserve(whole.number.bits // 8, name)
            address = self.emit(Pointer(), f"getelementptr inbounds i8, ptr %out, i64 {offset}")
            self.lines.append(f"store {whole}, {address}, align 16 ; observes {offset}")
