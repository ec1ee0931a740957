"""Random accesses to memory.

Every pointer in the pool is 16-aligned, and points to WINDOW bytes that are initialised and are the thread's own.
"""

from harness.differential.builder import Builder, Value
from harness.differential.types import I1, I8, I32, I64, Aggregate, Number, Pointer, Type, is_plain, random_constant

WINDOW = 128
REGION = 2 * WINDOW
ATOMIC_OPERATIONS = [
    "xchg",
    "add",
    "sub",
    "and",
    "nand",
    "or",
    "xor",
    "max",
    "min",
    "umax",
    "umin",
    "uinc_wrap",
    "udec_wrap",
]


def window(b: Builder) -> Value:
    return b.pick([value for value in b.pool if isinstance(value.type, Pointer)])


def address(b: Builder, base: Value, size: int, alignment: int) -> Value:
    """Somewhere in the window, by way of steps that may go forwards and back."""
    places = (WINDOW - size) // alignment + 1
    element = b.random.choice([f"[{alignment} x i8]", f"i{alignment * 8}"])
    flags = b.random.choice(["", "inbounds ", "inbounds nuw "])
    roll = b.random.random()
    if roll < 0.35 or places < 4:
        return b.emit(base.type, f"getelementptr {flags}{element}, {base}, i32 {b.random.randrange(places)}")
    index = b.below(places // 2, b.random.choice([I8, Number("i16"), I32, I32, I64]))
    extra = b.random.randrange(places // 2)
    if roll < 0.55:
        index = b.binary(b.random.choice(["add", "add nsw", "add nuw nsw"]), index, extra)
        return b.emit(base.type, f"getelementptr {flags}{element}, {base}, {b.resize(index, 64)}")
    if roll < 0.7:
        end = b.emit(base.type, f"getelementptr {flags}{element}, {base}, i64 {places - 1}")
        negative = b.emit(index.type, f"sub {index.type} 0, {index.name}")
        return b.emit(base.type, f"getelementptr {element}, {end}, {negative}")
    if roll < 0.77:
        offset = b.binary("mul", b.resize(index, 64), alignment)
        return b.cast("inttoptr", b.binary("add", b.cast("ptrtoint", base, I64), offset), base.type)
    return b.emit(base.type, f"getelementptr {flags}[1 x {element}], {base}, {index}, i32 {extra}")


def storable(type_: Type) -> Number:
    """A type with no padding bits."""
    if not isinstance(type_, Number) or type_.bits % 8 or (type_.lanes and type_.width & type_.width - 1):
        return I32
    return type_ if type_.bits <= WINDOW * 2 else type_.scalar


def accesses(b: Builder, type_: Type) -> list[Value]:
    """Loads and stores side by side, which invite merging, and now and then one that may alias them."""
    number = storable(type_ if b.unit.exotic or is_plain(type_) else I32)
    size = number.bits // 8
    count = b.random.choice([1, 1, 2, 3, 4, 8]) if size <= 8 else 1
    alignment = b.random.choice([1, 2, 4, 8, 16, 16, 16])
    first = address(b, window(b), count * size, alignment)
    stores = b.random.choice([0, 0, 1, 1, 0.5])
    loaded = []
    for index in b.random.sample(range(count), count) if b.random.random() < 0.3 else range(count):
        at = b.emit(first.type, f"getelementptr inbounds i8, {first}, i64 {index * size}")
        known = (alignment | index * size) & -(alignment | index * size)
        if b.random.random() < 0.1:
            at, known = address(b, window(b), size, 1), 1
            b.lines.append(f"store {b.canonical(b.operand(number))}, {at}, align 1")
        volatile = "volatile " * (b.random.random() < 0.05)
        if b.random.random() < stores:
            b.lines.append(f"store {volatile}{b.canonical(b.operand(number))}, {at}, align {known}")
        else:
            loaded.append(b.emit(number, f"load {volatile}{number}, {at}, align {known}"))
    return [b.canonical(value) for value in loaded]


def block_operation(b: Builder, _: Type) -> list[Value]:
    size = b.random.choice([0, 1, 3, 4, 8, 12, 16, 23, 32, 48, 64])
    length: object = b.below(size + 1) if size and b.random.random() < 0.3 else f"i64 {size}"

    def pointer(base: Value) -> str:
        alignment = b.random.choice([1, 2, 4, 8, 16])
        return f"{base.type} align {alignment} {address(b, base, size, alignment).name}"

    name = b.random.choice(["memset", "memcpy", "memmove"])
    source = b.operand(I8) if name == "memset" else pointer(Value(Pointer(), "%in") if name == "memcpy" else window(b))
    target = window(b)
    if name == "memmove" and not b.unit.exotic and not str(source).startswith(f"{target.type} align"):
        length = f"i64 {size}"
    b.lines.append(f"call void @llvm.{name}({pointer(target)}, {source}, {length}, i1 false)")
    return []


def atomic(b: Builder, _: Type) -> list[Value]:
    """On %own, since local memory has no atomics."""
    type_ = Number(b.random.choice(["i8", "i16", "i32", "i32", "i32", "i64", "i64", "double"]))
    size = type_.bits // 8
    at = address(b, Value(Pointer(), "%own"), size, size)
    order = f"{b.random.choice(['monotonic', 'acquire', 'seq_cst'])}, align {size}"
    roll = b.random.random()
    if type_.is_float:
        b.lines.append(f"store {b.canonical(b.value(type_))}, {at}")
        operation = b.random.choice(["fadd", "fsub"])
        return [b.emit(type_, f"atomicrmw {operation} {at}, {type_} 2.5 {order}")]
    if roll < 0.7:
        return [b.emit(type_, f"atomicrmw {b.random.choice(ATOMIC_OPERATIONS)} {at}, {b.operand(type_)} {order}")]
    if roll < 0.8:
        b.lines.append(f"store atomic {b.operand(type_)}, {at} release, align {size}")
        return []
    expected = b.select(b.condition(), b.emit(type_, f"load atomic {type_}, {at} {order}"), b.operand(type_))
    result = Aggregate((type_, I1), is_array=False)
    return [b.emit(result, f"cmpxchg {at}, {expected}, {b.operand(type_)} acq_rel {order}")]


def round_trip(b: Builder, type_: Type) -> list[Value]:
    """Any type, padding and all, through an array on the stack."""
    if not b.unit.exotic and not is_plain(type_):
        return []
    slot = b.alloca(f"[2 x {type_}]")

    def element(index: object) -> Value:
        return b.emit(Pointer(), f"getelementptr inbounds [2 x {type_}], ptr {slot}, i32 0, {index}")

    for index in range(2):
        b.lines.append(f"store {b.operand(type_)}, {element(f'i32 {index}')}")
    at = element(b.below(2))
    if isinstance(type_, Aggregate) and b.random.random() < 0.5:
        index = b.random.randrange(len(type_.members))
        at, type_ = b.emit(Pointer(), f"getelementptr inbounds {type_}, {at}, i32 0, i32 {index}"), type_.members[index]
    return [b.emit(type_, f"load {type_}, {at}")]


def table_lookup(b: Builder, type_: Type) -> list[Value]:
    """An initialised variable in global or constant memory."""
    if isinstance(type_, Pointer) or not (b.unit.exotic or is_plain(type_)):
        return []
    pointer, table = Pointer(b.random.choice([1, 4])), Aggregate((type_,) * 3, is_array=True)
    name = b.unit.fresh(f"@{b.unit.name}_table")
    b.unit.definitions.append(
        f"{name} = internal addrspace({pointer.space}) global {table} {random_constant(b.random, table)}"
    )
    base = Value(pointer, name)
    if b.random.random() < 0.4:
        base = Value(Pointer(), f"addrspacecast ({base} to ptr)")
    at = b.emit(base.type, f"getelementptr inbounds {table}, {base}, i32 0, {b.below(3)}")
    return [b.emit(type_, f"load {type_}, {at}")]


def to_generic(b: Builder, _: Type) -> list[Value]:
    return [b.cast("addrspacecast", window(b), Pointer())]


OPERATIONS = [*[accesses] * 5, block_operation, atomic, round_trip, table_lookup, to_generic]
