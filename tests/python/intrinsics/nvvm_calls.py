"""Calls of every llvm.nvvm.* intrinsic in LLVM's own list, with every combination of flags.

Each call takes its inputs from, and gives its results to, inline assembly that is only a comment. The comments show
which register holds what, however a compiler passes parameters and names registers.
"""

import functools
import itertools
import json
import re
from dataclasses import dataclass

from harness import tools

SCALARS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double", "MetadataVT": "metadata"}
BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}
CONSTRAINTS = {1: "b", 16: "h", 32: "r", 64: "l", 128: "q"}
GLOBAL, SHARED, CONSTANT = (f"ptr addrspace({space})" for space in (1, 3, 4))
VARIABLES = f"""@texture = addrspace(1) global i64 0
@array1 = addrspace(1) global [256 x i8] undef, align 128
@array3 = addrspace(3) global [256 x i8] undef, align 128
@array4 = addrspace(4) global [256 x i8] undef, align 128
!nvvm.annotations = !{{!0}}
!0 = !{{{GLOBAL} @texture, !"texture", i32 1}}
"""

# The types to try in each overloaded place; the first pattern that matches a name applies.
OVERLOADS = {
    # llc forgets the space of a scoped atomic's pointer, so it is an oracle only for generic ones.
    r"atomic\.add\.gen\.f": [["float", "double"], ["ptr"]],
    r"atomic\.(inc|dec)": [["i32"], ["ptr"]],
    r"atomic\.cas": [["i16", "i32", "i64"], ["ptr"]],
    r"atomic": [["i32", "i64"], ["ptr"]],
    r"ex2\.approx\.ftz": [["float", "bfloat", "<2 x bfloat>"]],
    r"ex2": [["float", "half", "<2 x half>"]],
    r"fabs\.ftz": [["float", "half", "<2 x half>"]],
    r"fabs": [["float", "double", "half", "<2 x half>", "bfloat", "<2 x bfloat>"]],
    r"flo": [["i32", "i64"]],
    r"fsh": [["i32"]],
    r"ldu\.global\.f": [["half", "<2 x half>", "float", "<4 x float>", "<2 x double>"], [GLOBAL]],
    r"ldu\.global\.i": [["i16", "i32", "i64", "<4 x i32>"], [GLOBAL]],
    r"ldu\.global\.p|move\.ptr|internal": [[GLOBAL], [GLOBAL]],
    r"prefetch": [["ptr", CONSTANT]],
    r"tensormap": [[GLOBAL, SHARED]],
    r"(ld|st)matrix": [["ptr", SHARED]],
    r"wmma": [["ptr", GLOBAL, SHARED]],
    r"compiler|texsurf": [[GLOBAL]],
}

# Values for the constant integers whose range LLVM leaves open or too wide.
IMMEDIATES = {
    r"applypriority|discard": [128],
    r"setmaxnreg": [24, 256],
    r"st\.bulk": [0],
    r"pm\.event": [1, 65535],
    r"tensormap\.replace\.(box|global|element)\.": [0, 4],
    r".*wait.group|tcgen05\.(ld|st)": [0, 5],
}


@dataclass(frozen=True)
class Call:
    name: str
    results: tuple[str, ...]
    parameters: tuple[str, ...]
    constants: tuple[int | str | None, ...]  # For each parameter.

    def __str__(self):
        arguments = (kind if value is None else f"{kind} {value}" for kind, value in self.arguments())
        return f"{self.name}({', '.join(arguments)})"

    def arguments(self):
        return zip(self.parameters, self.constants, strict=True)

    def has_sampler(self):
        return re.match(r"(tex|tld4)\.(?!unified)", self.name) is not None

    def has_short_pointers(self):
        return any(re.search(r"addrspace\([3457]\)", kind) for kind in self.results + self.parameters)


def lookup(table, name):
    return next(value for pattern, value in table.items() if re.match(pattern, name))


def type_of(record):
    """As IR spells it; None for an overloaded place, and the number of that place for a type that repeats it."""
    if "LLVMMatchType" in record["!superclasses"]:
        return record["Number"]
    if "LLVMAnyType" in record["!superclasses"]:
        return None
    if "LLVMQualPointerType" in record["!superclasses"]:
        return f"ptr addrspace({record['Sig'][1]})" if record["Sig"][1:] else "ptr"
    length, element = re.fullmatch(r"(?:v(\d+))?(\w+)", record["VT"]["def"]).groups()
    element = SCALARS.get(element, element)
    return f"<{length} x {element}>" if length else element


def signatures(name, types):
    places = types.count(None)
    for overloads in itertools.product(*lookup(OVERLOADS, name)[:places]) if places else [()]:
        rest = iter(overloads)
        yield [next(rest) if kind is None else overloads[kind] if isinstance(kind, int) else kind for kind in types]


def values_of(name, kind, properties):
    """What to pass for a parameter: None stands for a value known only at run time."""
    if name.startswith("texsurf"):
        return ["@texture" if kind == GLOBAL else "!{}"]
    if "ImmArg" not in properties:
        return [4] if name.startswith("ldu") and kind == "i32" else [None]
    if kind == "i1":
        return [0, 1]
    if "Range" not in properties or name.startswith("setmaxnreg"):
        return lookup(IMMEDIATES, name)
    values = range(properties["Range"]["Lower"], properties["Range"]["Upper"])
    # The only wide range of a 64-bit constant is a scale, which is no flag.
    return [values[0], values[-1]] if kind == "i64" else values


@functools.cache
def all_calls() -> list[Call]:
    include = tools.find("llvm-tblgen").resolve().parent.parent / "include"
    source = 'include "llvm/IR/Intrinsics.td"\ninclude "llvm/IR/IntrinsicsNVVM.td"\n'
    # The macro leaves out the other targets' intrinsics.
    command = [tools.find("llvm-tblgen"), "--dump-json", "-DTEST_INTRINSICS_SUPPRESS_DEFS", f"-I{include}"]
    records = json.loads(tools.run(*command, stdin=source).stdout)

    calls = []
    for key in sorted(records["!instanceof"]["Intrinsic"]):
        if not key.startswith("int_nvvm_"):
            continue
        record = records[key]
        name = record["LLVMName"].removeprefix("llvm.nvvm.") or key.removeprefix("int_nvvm_").replace("_", ".")
        split = len(record["RetTypes"])
        properties = [{} for _ in record["ParamTypes"]]
        for each in (records[entry["def"]] for entry in record["IntrProperties"]):
            if each.get("ArgNo", 0) > 0:
                properties[each["ArgNo"] - 1][each["!superclasses"][-1]] = each
        types = [type_of(records[entry["def"]]) for entry in record["RetTypes"] + record["ParamTypes"]]
        for signature in signatures(name, types):
            results, parameters = tuple(signature[:split]), tuple(signature[split:])
            options = (values_of(name, *pair) for pair in zip(parameters, properties, strict=True))
            calls += [Call(name, results, parameters, constants) for constants in itertools.product(*options)]
    return calls


def vector_of(kind):
    """The length and element of a vector that takes several registers."""
    match = re.fullmatch(r"<(\d+) x (i32|float|double)>", kind)
    return (int(match[1]), match[2]) if match else None


class FunctionWriter:
    def __init__(self, short_pointers):
        self.short_pointers = short_pointers
        self.lines = []

    def define(self, expression):
        self.lines.append(f"%v{len(self.lines)} = {expression}")
        return f"%v{len(self.lines) - 1}"

    def carrier(self, kind):
        """A type that inline assembly takes, and its constraint."""
        if kind.startswith("ptr"):
            short = "(6)" in kind or (self.short_pointers and re.search(r"\([3457]\)", kind))
            return kind, "r" if short else "l"
        bits = 32 if kind.startswith("<") else BITS.get(kind) or int(kind[1:])
        return f"i{bits}", CONSTRAINTS[bits]

    def input(self, kind, label):
        if vector := vector_of(kind):
            whole = "poison"
            for index in range(vector[0]):
                element = self.input(vector[1], f"{label}.{index}")
                whole = self.define(f"insertelement {kind} {whole}, {vector[1]} {element}, i32 {index}")
            return whole
        carrier, constraint = self.carrier(kind)
        value = self.define(f'call {carrier} asm sideeffect "// {label} is $0", "={constraint}"()')
        return value if carrier == kind else self.define(f"bitcast {carrier} {value} to {kind}")

    def output(self, kind, value, label):
        if vector := vector_of(kind):
            for index in range(vector[0]):
                self.output(vector[1], self.define(f"extractelement {kind} {value}, i32 {index}"), f"{label}.{index}")
            return
        carrier, constraint = self.carrier(kind)
        value = value if carrier == kind else self.define(f"bitcast {kind} {value} to {carrier}")
        self.lines.append(f'call void asm sideeffect "// {label} is $0", "{constraint}"({carrier} {value})')

    def operand(self, call, kind, label):
        if kind == "i64" and re.match(r"(tex|tld4|txq|suld|sust|suq)\.", call.name) and label in ["in0", "in1"]:
            # llc has no case for a handle that comes straight from inline assembly, and some builds crash on one.
            return self.define(f"load volatile i64, ptr addrspace(1) {self.input('ptr addrspace(1)', label)}")
        return self.input(kind, label)

    def call(self, call):
        arguments = ", ".join(
            f"{kind} {self.operand(call, kind, f'in{index}') if value is None else value}"
            for index, (kind, value) in enumerate(call.arguments())
        )
        result = "{" + ", ".join(call.results) + "}" if call.results[1:] else "".join(call.results) or "void"
        text = f"call {result} @llvm.nvvm.{call.name}({arguments})"
        if not call.results:
            self.lines.append(text)
            return
        value = self.define(text)
        for index, kind in enumerate(call.results):
            part = self.define(f"extractvalue {result} {value}, {index}") if call.results[1:] else value
            self.output(kind, part, f"out{index}")


@functools.cache
def body_for(call: Call, short_pointers: bool) -> str:
    writer = FunctionWriter(short_pointers)
    writer.call(call)
    return " ".join(writer.lines)


def module_for(calls: list[Call], short_pointers: bool = False) -> str:
    """A kernel @f<number> for each call, on one line, so that the line of an error tells the call."""
    kernels = (
        f"define ptx_kernel void @f{number}() {{ {body_for(call, short_pointers)} ret void }}\n"
        for number, call in enumerate(calls)
    )
    return "".join(kernels) + VARIABLES
