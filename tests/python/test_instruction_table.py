"""The instruction table against ptxas, on every target and PTX version.

A requirement that is too strict would refuse valid inline assembly; one that is too lax would pass on what ptxas then
refuses. The table may allow modifiers together that ptxas knows on no target.
"""

import collections
import itertools
import math
import random
import re
from dataclasses import dataclass

from harness import tools
from src.isa.generator import reference
from src.isa.generator.model import Form, Requirement, holds
from src.isa.generator.parse import read_table

TABLE = read_table(list((tools.ROOT / "src/isa/forms").glob("*.isa")))
VERSIONS = [63, 64, 65, *range(70, 79), *range(80, 89), 90]
MOST_COMBINATIONS = 3000
MOST_ALIKE = 100  # Of one form, with one requirement.
NOWHERE = Requirement(targets=0, ptx=0)
# Their operands are labels and functions.
UNCHECKED = {"bra", "brx.idx", "call"}
# ptxas lets these through where the ISA does not define them.
UNDEFINED = re.compile(
    r"cp\.async\.c[ag]\.shared::cta|cvt\.(rm|rn\.ftz)\.bf16\.f32|fence\.(acquire|release)\.\w+;"
    r"|mma\.sync\.aligned\.m16n8k16\S*tf32"
)

REGISTERS = {1: "p", 8: "b", 16: "h", 32: "r", 64: "d", 128: "q"}
DECLARATIONS = ".reg .pred p<2>;" + "".join(f".reg .b{bits} {name}<256>;" for bits, name in list(REGISTERS.items())[1:])


@dataclass(eq=False)
class Line:
    text: str
    needs: tuple[Requirement, ...]
    form: int | None = None


def choices_of(form: Form, generator: random.Random) -> list[tuple[int, ...]]:
    """All combinations of a small form's modifiers; of a large one, a sample that favours few optional ones."""
    options = [range(0 if field.optional else 1, len(field.choices) + 1) for field in form.fields]
    if math.prod(map(len, options)) <= MOST_COMBINATIONS:
        return list(itertools.product(*options))

    def draw(forced, bit):
        absent = generator.choice([0.5, 0.8, 1])
        return tuple(
            bit if index == forced else 0 if 0 in bits and generator.random() < absent else generator.choice(bits)
            for index, bits in enumerate(options)
        )

    every_choice = [(index, bit) for index, bits in enumerate(options) for bit in bits if bit]
    return sorted({draw(*choice) for choice in every_choice for _ in range(60)})


def operand(form, slot, chosen):
    type_name = slot.type or (
        slot.type_field is not None and form.fields[slot.type_field].choices[chosen[slot.type_field] - 1]
    )
    bits = TABLE.type_bits[type_name] if type_name else 64
    if (
        slot.name.endswith("Tmem")
        or slot.name == "taddr"
        or ("mma" in form.opcode and 1 < bits < 32 and "Selector" not in slot.name)
        or type_name == "b1"
    ):
        bits = 32
    elif bits == 8 and type_name != "e2m1x2" and not form.opcode.startswith("multimem"):
        bits = 16
    name = REGISTERS.get(bits, "r")
    length = max(slot.length(chosen), 1)
    if "ConstantOnly" in slot.flags:
        return str(slot.range[0] if slot.range else 1)
    if slot.shape == "Vector" or (slot.shape == "Elements" and length > 1):
        return "{" + ", ".join(f"{name}{index}" for index in range(length)) + "}"
    return f"{name}0"


def line_for(number, form, choices, with_optional):
    chosen = dict(enumerate(choices))
    modifiers = [field.choices[bit - 1] for field, bit in zip(form.fields, choices, strict=True) if bit]
    rules = [rule for rule in form.rules if holds(rule.condition, chosen)]
    needs = [form.requirement, *(rule.requirement or NOWHERE for rule in rules)]
    operands, skipped = "", False
    for slot in form.slots:
        present = skipped if "Instead" in slot.flags else holds(slot.when, chosen)
        if "Optional" in slot.flags:
            present = present and (
                "a" not in with_optional if slot.name == "transposeA" else slot.name in with_optional
            )
        skipped = not present
        if present:
            text = operand(form, slot, chosen)
            if slot.name == "state" and "shared::cluster" in modifiers:
                text = "_"
            operands += "|" if "AfterBar" in slot.flags else ", " if operands else " "
            operands += "[" * ("OpensBracket" in slot.flags) + text + "]" * ("ClosesBracket" in slot.flags)
            needs += [slot.requirement] if slot.requirement and not slot.needed_from else []
    text = ".".join([form.opcode, *modifiers]) + operands + ";"
    return Line(text, tuple(needs), number)


def sample_lines() -> list[Line]:
    generator = random.Random(1)
    lines = {}
    for number, form in enumerate(TABLE.forms):
        if form.opcode in UNCHECKED:
            continue
        optional = [slot.name for slot in form.slots if "Optional" in slot.flags and "Selector" not in slot.flags]
        for choices in choices_of(form, generator):
            for with_optional in ([], optional, [name for name in optional if generator.random() < 0.5]):
                line = line_for(number, form, choices, with_optional)
                # The first form that accepts a mnemonic is the one used.
                if line.text not in lines or NOWHERE in lines[line.text].needs:
                    lines[line.text] = line
    for special in TABLE.specials:
        text = f"mov.{special.type} {REGISTERS[TABLE.type_bits[special.type]]}0, %{special.name};"
        lines[text] = Line(text, (special.requirement,))
    return list(lines.values())


def accepted(lines: list[Line], target: str, version: int) -> set[Line]:
    """ptxas reports every bad line. The last one here is always bad, which saves its time for generating code."""
    header = f".version {version / 10:.1f}\n.target {target}\n.address_size 64\n.entry k() {{{DECLARATIONS}\n"
    body = "".join(line.text + "\n" for line in lines)
    messages = tools.ptxas(f"{header}{body}mov.b32 r0, d0;\n}}\n", check=False).stderr
    refused = {int(number) - 5 for number in re.findall(r"line (\d+); (?:error|fatal)", messages)}
    last = max(refused)
    good = {line for number, line in enumerate(lines[:last]) if number not in refused}
    # A few errors are fatal.
    return good if last == len(lines) else good | accepted(lines[last + 1 :], target, version)


def test_the_table_and_ptxas_agree_on_every_target_and_version():
    lines = [line for line in sample_lines() if not UNDEFINED.match(line.text)]
    # The tests' ptxas knows no later version.
    too_new = {line.form for line in lines if any(need.ptx > VERSIONS[-1] for need in line.needs)}
    valid = set().union(*(accepted(lines, target, 90) for target in ("sm_90a", "sm_100a", "sm_103a", "sm_120a")))
    groups = collections.defaultdict(list)
    for line in lines:
        if line in valid:
            groups[line.form, line.needs].append(line)
    lines = [line for group in groups.values() for line in group[:: 1 + len(group) // MOST_ALIKE]]

    reached = {line.form for line in lines}
    unreached = {form.opcode for number, form in enumerate(TABLE.forms) if number not in reached | too_new}
    assert unreached == UNCHECKED

    disagreements = {}
    for bit, (target, least) in enumerate(TABLE.targets.items()):
        for version in VERSIONS[VERSIONS.index(least) :]:
            ours = {line for line in lines if all(need.met_by(bit, version) for need in line.needs)}
            for line in ours ^ accepted(lines, target, version):
                disagreements[line.text] = (
                    f"only {'the table' if line in ours else 'ptxas'} has it on {target}/{version}"
                )
    assert not disagreements, "\n".join(f"{text} {verdict}" for text, verdict in disagreements.items())


def test_the_reference_page_is_current():
    current = reference.PAGE.read_text(encoding="utf-8") == reference.updated_page()
    assert current, "run `python -m src.isa.generator.reference`"
