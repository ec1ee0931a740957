"""Reads and validates the .isa files."""

import contextlib
import dataclasses
import re
import shlex
from pathlib import Path

from .model import Count, Field, Form, Requirement, Rule, Slot, Special, Table, Term

MAX_FIELDS = 15  # isa::MaxFields
MAX_CHOICES = 63  # Term::choices has 64 bits.
OPERAND = re.compile(
    r"(?P<selector>\.)?(?P<open>\[)?(?P<list>[{(])?(?P<output>=)?(?P<name>\w+)(?P<elements>\.\.\.)?(?::(?P<type>\w+))?"
    r"[})]?(?P<close>\])?(?P<optional>\?)?"
)
COUNT = re.compile(r"(?P<factors>\w+(?:\*\w+)*)(?:/(?P<divisor>\d+))?(?P<addend>[+-]\d+)?")


class TableError(Exception):
    pass


def version(text: str) -> int:
    major, minor = text.split(".")
    return 10 * int(major) + int(minor)


def split_target(name: str) -> tuple[int, str]:
    match = re.fullmatch(r"sm_(\d+)([af]?)", name)
    if not match:
        raise ValueError(f"'{name}' is no target")
    return int(match[1]), match[2]


def provides(target: str, needed: str) -> bool:
    number, suffix = split_target(target)
    needed_number, needed_suffix = split_target(needed)
    if needed_suffix == "a":
        return target == needed
    if needed_suffix == "f":
        return suffix != "" and number // 10 == needed_number // 10 and number >= needed_number
    return number >= needed_number


def requirement(table: Table, words: list[str]) -> Requirement:
    """[sm_A|sm_B...] [ptx X.Y] [but ptx X.Y on sm_C]"""
    match words:
        case [*usual, "but", "ptx", late, "on", name]:
            bit = 1 << list(table.targets).index(name)
            return dataclasses.replace(requirement(table, usual), late_targets=bit, late_ptx=version(late))
    ptx = 0
    if words[-2:-1] == ["ptx"]:
        words, ptx = words[:-2], version(words[-1])
    (needed,) = words or ["sm_0"]
    least = expand(table, needed.split("|"))
    targets = sum(1 << bit for bit, target in enumerate(table.targets) if any(provides(target, n) for n in least))
    if not targets:
        raise ValueError(f"no target provides {needed}")
    return Requirement(targets, ptx)


def expand(table: Table, choices: list[str]) -> list[str]:
    words = []
    for choice in choices:
        if choice.startswith("$"):
            words += table.sets[choice[1:]]
        elif match := re.fullmatch(r"(.*)\{(\d+)\.\.(\d+)\.\.(\d+)\}(.*)", choice):
            words += [f"{match[1]}{n}{match[5]}" for n in range(int(match[2]), int(match[3]) + 1, int(match[4]))]
        else:
            words.append(choice)
    return words


def parse_field(table: Table, text: str) -> Field:
    name, _, choices = text.removesuffix("?").rpartition("=")
    if not name and re.fullmatch(r"\$\w+", choices):
        name = choices[1:]
    words = expand(table, choices.split("|"))
    if len(words) > MAX_CHOICES or len(set(words)) < len(words):
        raise ValueError(f"'{text}' repeats a choice or has more than {MAX_CHOICES}")
    return Field(name or None, words, text.endswith("?"), choices)


def field_named(form: Form, name: str) -> int | None:
    return next((index for index, field in enumerate(form.fields) if field.name == name), None)


def parse_term(table: Table, form: Form, text: str) -> Term:
    """[!][FIELD=]CHOICE|CHOICE..., or [!]FIELD for any choice of that field."""
    name, _, choices = text.removeprefix("!").rpartition("=")
    if (index := field_named(form, choices)) is not None and not name:
        mask = -2
    else:
        words = expand(table, choices.split("|"))
        owners = [
            index
            for index, field in enumerate(form.fields)
            if set(words) <= set(field.choices) and name in ("", field.name)
        ]
        if len(owners) != 1:
            raise ValueError(f"'{text}' must name choices of exactly one field")
        index = owners[0]
        mask = sum(2 << form.fields[index].choices.index(word) for word in words)
    return Term(index, (~mask if text.startswith("!") else mask) % 2**64)


def parse_slot(table: Table, form: Form, joiner: str, text: str) -> Slot:
    match = OPERAND.fullmatch(text)
    if not match:
        raise ValueError(f"cannot read the operand '{text}'")
    flags = {
        flag
        for flag, present in {
            "Output": match["output"],
            "Optional": match["optional"] or match["selector"],
            "Selector": match["selector"],
            "OpensBracket": match["open"],
            "ClosesBracket": match["close"],
            "AfterBar": joiner == "|",
            "Instead": joiner == "/",
        }.items()
        if present
    }
    if match["list"]:
        shape = "Vector" if match["list"] == "{" else "Arguments"
    else:
        shape = "Elements" if match["elements"] else "Address" if match["open"] else "Scalar"
    slot = Slot(match["name"], shape, flags)
    if match["type"] in table.type_bits:
        slot.type = match["type"]
    elif match["type"] or shape != "Address":
        slot.type_field = field_named(form, match["type"] or "type")
        if match["type"] and slot.type_field is None:
            raise ValueError(f"'{match['type']}' is neither a type nor a field")
    return slot


def parse_form(table: Table, line: str) -> Form:
    mnemonic, _, operands = line.partition(" : ")
    opcode, *fields = mnemonic.split()
    if len(fields) > MAX_FIELDS:
        raise ValueError(f"a form has at most {MAX_FIELDS} fields")
    form = Form(opcode, [parse_field(table, text) for text in fields], [], requirement(table, []), operands)
    for joiner, text in re.findall(r"([,|/]?)\s*([^,|/\s]+)", operands):
        if joiner == "/":
            form.slots[-1].flags.add("Optional")
        form.slots.append(parse_slot(table, form, joiner, text))
    if len({slot.name for slot in form.slots}) < len(form.slots):
        raise ValueError("two operands share a name")
    return form


def parse_factor(table: Table, form: Form, name: str) -> tuple[int | None, list[int]]:
    if name.isdigit():
        return None, [int(name)]
    is_extent = name in ("m", "n", "k")
    index = field_named(form, "shape" if is_extent else name)
    if index is None:
        raise ValueError(f"'{name}' is no field")
    choices = form.fields[index].choices
    return index, [1, *(table.number(choice.partition(name)[2] if is_extent else choice) for choice in choices)]


def parse_count(table: Table, form: Form, text: str, condition: list[str]) -> Count:
    match = COUNT.fullmatch(text)
    if not match:
        raise ValueError(f"cannot read the count '{text}'")
    factors = [parse_factor(table, form, name) for name in match["factors"].split("*")]
    terms = [parse_term(table, form, term) for term in condition]
    return Count(factors, int(match["divisor"] or 1), int(match["addend"] or 0), terms)


def constrain(table: Table, form: Form, slot: Slot, words: list[str]) -> None:
    flags = {"const": "ConstantOnly", "reg": "RegisterOnly", "pow2": "PowerOfTwo"}
    while words:
        match words:
            case [flag, *words] if flag in flags:
                slot.flags.add(flags[flag])
            case ["range", low, high, *words]:
                slot.range = int(low), int(high)
            case ["multiple", step, *words]:
                slot.multiple = int(step)
            case ["align", alignment, *words]:
                slot.alignment = int(alignment)
            case ["count", count, "if", *terms]:
                slot.counts.append(parse_count(table, form, count, terms))
                words = []
            case ["count", count, *words]:
                slot.counts.append(parse_count(table, form, count, []))
            case ["from", least, *words]:
                slot.needed_from = int(least)
            case ["needs", *needs]:
                slot.requirement, words = requirement(table, needs), []
            case ["when", *terms]:
                slot.when, words = [parse_term(table, form, term) for term in terms], []
            case _:
                raise ValueError(f"unknown constraint '{words[0]}'")


def parse_detail(table: Table, form: Form, words: list[str]) -> None:
    match words:
        case ["needs", *needs]:
            form.requirement = requirement(table, needs)
        case ["with", *rest]:
            split = rest.index("needs")
            condition = [parse_term(table, form, term) for term in rest[:split]]
            form.rules.append(Rule(condition, requirement(table, rest[split + 1 :])))
        case ["never", *terms, reason] if terms:
            form.rules.append(Rule([parse_term(table, form, term) for term in terms], refusal=reason))
        case [names, *constraints] if names.endswith(":"):
            slots = {slot.name: slot for slot in form.slots}
            for name in names[:-1].split(","):
                constrain(table, form, slots[name], constraints)
        case _:
            raise ValueError(f"unknown detail '{words[0]}'")


class Defaults:
    """The details under a `default` line. Each goes to the later forms that have what it names."""

    def __init__(self) -> None:
        self.details: list[list[str]] = []
        self.used: set[int] = set()

    def apply(self, table: Table, form: Form) -> None:
        for index, words in enumerate(self.details):
            with contextlib.suppress(ValueError, KeyError):
                parse_detail(table, form, words)
                self.used.add(index)

    def close(self) -> None:
        for index, words in enumerate(self.details):
            if index not in self.used:
                raise ValueError(f"the default '{' '.join(words)}' fits no form")
        self.details, self.used = [], set()


def parse_line(table: Table, defaults: Defaults, line: str) -> None:
    match line.split():
        case ["target", name, "ptx", least]:
            table.targets[name] = version(least)
        case ["type", bits, *names]:
            table.type_bits.update(dict.fromkeys(names, int(bits)))
        case ["set", name, "=", *choices]:
            if name in table.sets:
                raise ValueError(f"the set '{name}' exists already")
            table.sets[name] = expand(table, choices)
        case ["special", type_name, *rest]:
            split = rest.index("needs") if "needs" in rest else len(rest)
            needs = requirement(table, rest[split + 1 :])
            table.specials += [Special(name, type_name, needs) for name in expand(table, rest[:split])]
        case _:
            table.forms.append(parse_form(table, line))
            defaults.apply(table, table.forms[-1])


def read_file(table: Table, source: Path) -> None:
    defaults, heading, number = Defaults(), "", 0
    lines = source.read_text(encoding="utf-8").splitlines()
    first_form = len(table.forms)
    try:
        for raw in lines:
            number += 1
            line = raw.partition("#")[0].rstrip()
            if not line:
                continue
            if not line[0].isspace():
                heading = line
                if line == "default":
                    defaults.close()
                else:
                    parse_line(table, defaults, line)
            elif heading == "default":
                defaults.details.append(shlex.split(line))
            else:
                parse_detail(table, table.forms[-1], shlex.split(line))
        defaults.close()
    except (ValueError, KeyError, IndexError) as error:
        reason = f"unknown name {error}" if isinstance(error, KeyError) else error
        raise TableError(f"{source}:{number}: error: {reason}") from error
    if forms := table.forms[first_form:]:
        table.topics[lines[0].removeprefix("# ").partition(".")[0]] = forms


def read_table(sources: list[Path]) -> Table:
    table = Table()
    # Every file may use the targets, types and sets of basics.isa.
    for source in sorted(sources, key=lambda path: (path.name != "basics.isa", path.name)):
        read_file(table, source)
    table.forms.sort(key=lambda form: form.opcode)
    table.specials.sort(key=lambda special: special.name)
    return table
