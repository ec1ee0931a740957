"""Random changes to a module: ones that tend to keep it valid, and ones that damage its bytes."""

import re
from random import Random

# Words that can stand for each other.
ALIKE = [
    ["add", "sub", "mul", "shl"],
    ["and", "or", "xor", "lshr", "ashr", "udiv", "sdiv", "urem", "srem"],
    ["fadd", "fsub", "fmul", "fdiv", "frem"],
    ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"],
    ["oeq", "one", "olt", "ole", "ogt", "oge", "ord", "uno", "ueq", "une"],
    ["zext", "sext"],
    ["sitofp", "uitofp"],
    ["fptosi", "fptoui"],
    ["true", "false"],
    ["undef", "poison", "zeroinitializer"],
    ["monotonic", "acquire", "release", "acq_rel", "seq_cst"],
    ["load", "load volatile"],
    ["store", "store volatile"],
    ["internal", "private", "weak", "linkonce_odr"],
    [f"align {bytes_}" for bytes_ in (1, 2, 4, 8, 16, 128)],
]
# Types that are changed throughout the module.
TYPES = [
    ["i8", "i16", "i32", "i64", "i3", "i24", "i48", "i65", "i128"],
    ["half", "bfloat", "float", "double"],
    [f"addrspace({space})" for space in (1, 3, 4, 5, 7)],
    [f"<{lanes} x" for lanes in (1, 2, 3, 4, 8)],
]
NUMBERS = [0, 1, -1, 2, 3, 7, 16, 31, 32, 33, 63, 64, 127, 255, 256, 1000, 65535, 2**31 - 1, -(2**31)]


def _word(words: list[str]) -> re.Pattern[str]:
    return re.compile(r"(?<![\w%@$])(?:" + "|".join(map(re.escape, words)) + r")(?!\w)")


def _replace_one(lines: list[str], pattern: re.Pattern[str], choices: list[str], random: Random) -> None:
    """Inline assembly is left alone: ferry passes it on, so ptxas would judge the mutation and not ferry."""
    open_lines = [i for i, line in enumerate(lines) if not re.match(r"\s*(!|;|//|target|attributes)|.*asm ", line)]
    places = [(i, match) for i in open_lines for match in pattern.finditer(lines[i])]
    if places and choices:
        i, match = random.choice(places)
        lines[i] = lines[i][: match.start()] + random.choice(choices) + lines[i][match.end() :]


def _change_operand(lines: list[str], random: Random) -> None:
    """Uses another value of the same type, from a little earlier."""
    at = random.randrange(len(lines))
    uses = list(re.finditer(r"(\w+|\w+\(\d\)) (%[\w.]+)", lines[at]))
    if not uses or "asm " in lines[at] or lines[at].startswith("define"):
        return
    use = random.choice(uses)
    earlier = re.findall(rf"{re.escape(use[1])} (%[\w.]+)", "\n".join(lines[max(at - 8, 0) : at]))
    lines[at] = lines[at][: use.start(2)] + random.choice([*earlier, "undef", "poison"]) + lines[at][use.end(2) :]


def mutate(text: str, random: Random) -> str:
    """One to three changes to the text of an LLVM IR or MLIR module."""
    lines = text.split("\n")
    for _ in range(random.randint(1, 3)):
        kind = random.random()
        if kind < 0.35:
            words = random.choice(ALIKE)
            _replace_one(lines, _word(words), words, random)
        elif kind < 0.65:
            _replace_one(
                lines,
                re.compile(r"(?<=[ (])(?<!align )(?<!addrspace\()-?\d+(?=[,)\] ]|$)"),
                list(map(str, NUMBERS)),
                random,
            )
        elif kind < 0.8:
            _change_operand(lines, random)
        elif kind < 0.9:
            effects = [i for i, line in enumerate(lines) if re.match(r"\s+(store|(tail )?call void|nvvm\.)", line)]
            if effects:
                at = random.choice(effects)
                lines[at : at + 1] = random.choice([[], [lines[at]] * 2])
        elif "asm " not in text:
            old, new = random.sample(random.choice(TYPES), 2)
            lines = [line if line.startswith(("target", "!")) else _word([old]).sub(new, line) for line in lines]
    return "\n".join(lines)


def garble(data: bytes, random: Random) -> bytes:
    """Truncates, flips bits, overwrites, drops or repeats a stretch."""
    result = bytearray(data)
    at = random.randrange(len(data))
    length = random.choice([1, 4, 32, 512])
    match random.randrange(5):
        case 0:
            del result[at // 4 * 4 :]  # bitcode of any other length is refused unread
        case 1:
            for _ in range(random.randint(1, 4)):
                result[random.randrange(len(data))] ^= 1 << random.randrange(8)
        case 2:
            result[at : at + length] = random.randbytes(len(data[at : at + length]))
        case 3:
            del result[at : at + length]
        case _:
            source = random.randrange(len(data))
            result[at:at] = data[source : source + length]
    return bytes(result)
