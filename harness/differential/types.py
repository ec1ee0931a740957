"""LLVM's types, and random constants of them."""

import struct
from dataclasses import dataclass
from random import Random

WIDTHS = [1, 8, 8, 16, 16, 32, 32, 32, 64, 64, 128]
ODD_WIDTHS = [2, 3, 4, 7, 9, 12, 17, 24, 31, 33, 40, 48, 63, 65, 72, 96, 127]
FLOAT_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}
FLOAT_VALUES = [0.0, -0.0, 1.0, -1.0, 0.5, 2.0, -2.5, 3.0, 0.375, 96.0, 2.0**-14, -49152.0, float("inf")]


@dataclass(frozen=True)
class Number:
    """An integer or a float, or with `lanes` a vector of them."""

    element: str
    lanes: int = 0

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.element}>" if self.lanes else self.element

    @property
    def is_float(self) -> bool:
        return self.element in FLOAT_BITS

    @property
    def width(self) -> int:
        return FLOAT_BITS.get(self.element) or int(self.element[1:])

    @property
    def bits(self) -> int:
        return self.width * max(self.lanes, 1)

    @property
    def scalar(self) -> "Number":
        return Number(self.element)

    @property
    def suffix(self) -> str:
        """As in the names of intrinsics."""
        element = "bf16" if self.element == "bfloat" else f"f{self.width}" if self.is_float else self.element
        return f"v{self.lanes}{element}" if self.lanes else element

    def of(self, width: int) -> "Number":
        """Integers in the same shape."""
        return Number(f"i{width}", self.lanes)

    def splat(self, text: object) -> str:
        return f"splat ({self.element} {text})" if self.lanes else str(text)


@dataclass(frozen=True)
class Aggregate:
    members: tuple["Type", ...]
    is_array: bool

    def __str__(self) -> str:
        if self.is_array:
            return f"[{len(self.members)} x {self.members[0]}]"
        return "{" + ", ".join(map(str, self.members)) + "}"


@dataclass(frozen=True)
class Pointer:
    space: int = 0

    def __str__(self) -> str:
        return f"ptr addrspace({self.space})" if self.space else "ptr"


Type = Number | Aggregate | Pointer
I1, I8, I32, I64 = (Number(f"i{width}") for width in [1, 8, 32, 64])


def is_plain(type_: Type) -> bool:
    """Whether its numbers are whole bytes, and they and its vectors have sizes that are powers of two."""
    if isinstance(type_, Aggregate):
        return all(map(is_plain, type_.members))
    return isinstance(type_, Pointer) or (type_.width >= 8 and type_.bits & type_.bits - 1 == 0)


def random_number(random: Random) -> Number:
    roll = random.random()
    element = (
        random.choice([*FLOAT_BITS, "float"])
        if roll < 0.3
        else f"i{random.choice(ODD_WIDTHS if roll < 0.45 else WIDTHS)}"
    )
    vector = Number(element, random.choice([1, 2, 2, 2, 3, 4, 4, 4, 5, 7, 8, 16]))
    return vector if random.random() < 0.35 and vector.bits <= 256 else vector.scalar


def random_type(random: Random, depth: int = 2) -> Number | Aggregate:
    if depth == 0 or random.random() > 0.15:
        return random_number(random)
    count = random.randint(1, 3)
    if random.random() < 0.3:
        return Aggregate((random_type(random, depth - 1),) * count, is_array=True)
    return Aggregate(tuple(random_type(random, depth - 1) for _ in range(count)), is_array=False)


def random_integer(random: Random, width: int) -> int:
    """Signed, and often at an edge."""
    power = 1 << random.randrange(width)
    sign = 1 << width - 1
    choices = [0, 1, -1, sign, sign - 1, power, power - 1, -power, random.randint(-12, 12), random.getrandbits(width)]
    return (random.choice(choices) + sign) % (2 * sign) - sign


def float_literal(value: float) -> str:
    return "0x" + struct.pack(">d", value).hex().upper()


def random_constant(random: Random, type_: Number | Aggregate) -> str:
    if isinstance(type_, Aggregate):
        members = ", ".join(f"{m} {random_constant(random, m)}" for m in type_.members if not isinstance(m, Pointer))
        return f"[{members}]" if type_.is_array else f"{{{members}}}"
    if type_.lanes and random.random() < 0.6:
        return (
            "<"
            + ", ".join(f"{type_.element} {random_constant(random, type_.scalar)}" for _ in range(type_.lanes))
            + ">"
        )
    return type_.splat(
        float_literal(random.choice(FLOAT_VALUES)) if type_.is_float else random_integer(random, type_.width)
    )
