"""Random computations on integers, floats, vectors and aggregates. Each takes a type to work on."""

from harness.differential.builder import Builder, Value
from harness.differential.types import I1, I8, I32, I64, Aggregate, Number, Type, random_integer, random_number


def shift_amount(b: Builder, type_: Number) -> Value:
    if type_.width == 1 or b.random.random() < 0.6:
        return Value(type_, type_.splat(b.random.randrange(type_.width)))
    return b.below(type_.width, type_)


def divisor(b: Builder, type_: Number) -> Value:
    """Neither 0 nor -1."""
    if b.random.random() < 0.6:
        constant = b.random.choice([3, 5, 7, 10, -3, random_integer(b.random, type_.width)])
        if -(1 << type_.width - 1) <= constant < 1 << type_.width - 1 and constant not in [0, -1]:
            return Value(type_, type_.splat(constant))
    value = b.value(type_)
    return b.select(b.binary("icmp ult", b.binary("add", value, 1), 2), Value(type_, type_.splat(1)), value)


def widened(b: Builder, type_: Number) -> Value:
    """Arithmetic that cannot wrap, and says so."""
    extension, flags = b.random.choice([("zext", "nuw"), ("sext", "nsw")])
    wide = type_.of(2 * type_.width)
    left, right = (b.cast(extension, b.operand(type_), wide) for _ in range(2))
    result = b.binary(f"{b.random.choice(['add', 'mul', 'mul'])} {flags}", left, right)
    if b.random.random() < 0.5:
        return b.binary("add", result, b.operand(wide))
    return b.cast("trunc", b.binary(b.random.choice(["lshr", "ashr"]), result, type_.width), type_)


def bit_field(b: Builder, a: Value) -> Value:
    width = a.number.width
    position, length = b.random.randrange(width), b.random.randrange(1, width)
    if b.random.random() < 0.5:
        return b.binary("and", b.binary(b.random.choice(["lshr", "ashr"]), a, position), (1 << length) - 1)
    high = b.binary("shl", b.value(a.type), length)
    return b.binary(b.random.choice(["or", "or disjoint", "add"]), high, b.binary("and", a, (1 << length) - 1))


def integer_intrinsic(b: Builder, a: Value) -> Value:
    type_, sign = a.number, b.random.choice("su")
    match b.random.randrange(8):
        case 0:
            return b.intrinsic(b.random.choice(["abs", "ctlz", "cttz"]), type_, a, "i1 false")
        case 1:
            return b.intrinsic(b.random.choice(["ctpop", "bitreverse"] + ["bswap"] * (type_.width % 16 == 0)), type_, a)
        case 2 if b.unit.exotic or type_.width <= 64:
            name = b.random.choice(["fshl", "fshr"])
            return b.intrinsic(name, type_, a, b.random.choice([a, b.operand(type_)]), b.operand(type_))
        case 3:
            name = f"{sign}{b.random.choice(['add', 'sub', 'mul'])}.with.overflow"
            return b.intrinsic(name, Aggregate((type_, type_.of(1)), is_array=False), a, b.operand(type_))
        case 4:
            return b.intrinsic(f"{sign}cmp", type_.of(b.random.choice([8, 32])), a, b.operand(type_))
        case 5:
            return b.intrinsic(f"{sign}shl.sat", type_, a, shift_amount(b, type_))
    return b.intrinsic(sign + b.random.choice(["min", "max", "add.sat", "sub.sat"]), type_, a, b.operand(type_))


def integer(b: Builder, type_: Number) -> Value:
    a, roll = b.value(type_), b.random.random()
    if roll < 0.35 or type_.width == 1:
        return b.binary(b.random.choice(["add", "sub", "mul", "and", "or", "xor"]), a, b.operand(type_))
    if roll < 0.5:
        return b.binary(b.random.choice(["shl", "lshr", "ashr"]), a, shift_amount(b, type_))
    if roll < 0.6 and type_.width > 2 and (type_.width <= 64 or not type_.lanes):
        return b.binary(b.random.choice(["udiv", "sdiv", "urem", "srem"]), a, divisor(b, type_))
    if roll < 0.67 and type_.width <= 64:
        return widened(b, type_)
    return bit_field(b, a) if roll < 0.75 else integer_intrinsic(b, a)


def floating(b: Builder, type_: Number) -> Value:
    a, roll = b.value(type_), b.random.random()
    if roll < 0.5:
        return b.binary(b.random.choice(["fadd", "fsub", "fmul", "fdiv"]), a, b.operand(type_))
    if roll < 0.55:
        return b.emit(type_, f"fneg {a}")
    if roll < 0.7:
        names = ["fabs", "sqrt", "floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven"]
        return b.intrinsic(b.random.choice(names), type_, a)
    if roll < 0.77:  # these may give either zero
        return b.binary("fadd", b.intrinsic(b.random.choice(["minnum", "maxnum"]), type_, a, b.operand(type_)), "0.0")
    if roll < 0.84:
        return b.intrinsic(
            b.random.choice(["minimum", "maximum", "minimumnum", "maximumnum"]), type_, a, b.operand(type_)
        )
    if roll < 0.88:
        return b.intrinsic("copysign", type_, a, b.canonical(b.operand(type_)))
    if roll < 0.92 or type_.width < 32:  # the host's narrow fma rounds twice
        classes = b.random.getrandbits(8) << 2 | b.random.choice([0, 3])
        return b.intrinsic("is.fpclass", type_.of(1), a, f"i32 {classes}")
    if roll < 0.94 and b.unit.exotic:
        return b.binary("frem", a, b.operand(type_))
    return b.intrinsic("fma", type_, a, b.operand(type_), b.operand(type_))


def vector(b: Builder, type_: Number) -> Value:
    a, roll = b.value(type_), b.random.random()
    index: object = f"i32 {b.random.randrange(type_.lanes)}"
    if roll < 0.5 and b.random.random() < 0.3:
        index = b.below(type_.lanes, b.random.choice([I8, I32, I64]))
    if roll < 0.25:
        return b.emit(type_.scalar, f"extractelement {a}, {index}")
    if roll < 0.5:
        return b.emit(type_, f"insertelement {a}, {b.operand(type_.scalar)}, {index}")
    if roll < 0.85:
        lanes = b.random.choice([type_.lanes, b.random.randint(1, max(1, min(8, 256 // type_.width)))])
        mask = ", ".join(f"i32 {b.random.randrange(2 * type_.lanes)}" for _ in range(lanes))
        return b.emit(Number(type_.element, lanes), f"shufflevector {a}, {b.operand(type_)}, <{lanes} x i32> <{mask}>")
    if type_.is_float:
        return b.intrinsic(
            f"vector.reduce.{b.random.choice(['fadd', 'fmul'])}", type_.scalar, b.operand(type_.scalar), a
        )
    name = b.random.choice(["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"])
    return b.intrinsic(f"vector.reduce.{name}", type_.scalar, a)


def bitcast(b: Builder, type_: Number) -> Value:
    elements = map(Number, ["i1", "i4", "i8", "i16", "i32", "i64", "i128", "half", "bfloat", "float", "double"])
    choices = [
        Number(element.element, lanes if lanes > 1 else 0)
        for element in elements
        if type_.bits % element.width == 0 and (lanes := type_.bits // element.width) <= 16
    ]
    to = b.random.choice(choices + [Number(f"i{type_.bits}")] * (type_.bits <= 128) or [type_])
    # LLVM's x86 back end goes wrong when it cuts a bfloat, or an odd size, into nibbles or bits.
    if to.lanes and to.width < 8 and (type_.element == "bfloat" or type_.bits & type_.bits - 1):
        to = type_.of(type_.width)
    return b.canonical(b.cast("bitcast", b.canonical(b.value(type_)), to))


def compute(b: Builder, type_: Type) -> Value:
    roll = b.random.random()
    if roll < 0.08 or not isinstance(type_, Number | Aggregate):
        by_lane = isinstance(type_, Number) and type_.lanes and b.random.random() < 0.7
        condition = b.value(type_.of(1)) if by_lane and isinstance(type_, Number) else b.condition()
        return b.select(condition, b.operand(type_), b.operand(type_))
    if roll < 0.09:
        return b.emit(type_, f"freeze {b.value(type_)}")
    if isinstance(type_, Aggregate):
        index = b.random.randrange(len(type_.members))
        if roll < 0.55:
            return b.emit(type_.members[index], f"extractvalue {b.value(type_)}, {index}")
        return b.emit(type_, f"insertvalue {b.value(type_)}, {b.operand(type_.members[index])}, {index}")
    if roll < 0.15:
        return b.compare(b.value(type_))
    if roll < 0.27:
        other = Number(random_number(b.random).element, type_.lanes)
        return b.convert(b.value(type_), (other if other.bits <= 256 else I1).element)
    if roll < 0.34:
        return bitcast(b, type_)
    if roll < 0.55 and type_.lanes:
        return vector(b, type_)
    return floating(b, type_) if type_.is_float else integer(b, type_)
