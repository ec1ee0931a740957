"""Prints the table as C++: enumerations in names.h, and constant data, free at start-up, in tables.cpp."""

import itertools
import json
import re
from collections.abc import Iterable

from .model import Form, Requirement, Slot, Table, Term
from .parse import split_target

BANNER = "// Generated from src/isa/forms.\n"
RESERVED = {"and", "or", "xor", "not", "const", "volatile", "default", "final", "return", "class", "signed", "count"}


def identifier(spelling: str) -> str:
    name = re.sub(r"\W+", "_", spelling)
    return f"_{name}" if name[0].isdigit() else f"{name}_" if name in RESERVED else name


def modifiers(table: Table) -> list[str]:
    used = {choice for form in table.forms for field in form.fields for choice in field.choices}
    return sorted(used | set(table.type_bits) | set(table.sets["any_space"]))


def opcodes(table: Table) -> list[str]:
    return sorted({form.opcode for form in table.forms})


def enumeration(name: str, base: str, spellings: Iterable[str]) -> str:
    return f"enum class {name} : {base} {{\n" + "".join(f"  {identifier(s)},\n" for s in spellings) + "};\n"


def names_header(table: Table) -> str:
    fields = sorted({field.name for form in table.forms for field in form.fields if field.name})
    roles = sorted({slot.name for form in table.forms for slot in form.slots})
    return (
        f"{BANNER}#pragma once\n#include <cstdint>\nnamespace ferry::isa {{\n"
        + enumeration("Op", "uint16_t", opcodes(table))
        + enumeration("Mod", "uint16_t", ["None", *modifiers(table)])
        + enumeration("FieldName", "uint8_t", ["None", *fields])
        + enumeration("Role", "uint8_t", roles)
        + enumeration("Special", "uint8_t", (special.name for special in table.specials))
        + "}\n"
    )


class Arrays:
    """Names each distinct constant array once."""

    def __init__(self) -> None:
        self.names: dict[tuple[str, str], str] = {}

    def span(self, element: str, items: Iterable[str]) -> str:
        body = ", ".join(items)
        return self.names.setdefault((element, body), f"array{len(self.names)}") if body else "{}"

    def definitions(self) -> str:
        return "".join(f"constexpr {element} {name}[] = {{{body}}};\n" for (element, body), name in self.names.items())


def requirement(needs: Requirement | None) -> str:
    return f"{{{needs.targets:#x}, {needs.ptx}, {needs.late_targets:#x}, {needs.late_ptx}}}" if needs else "{}"


def condition(arrays: Arrays, terms: list[Term]) -> str:
    return arrays.span("Term", (f"{{{term.field}, {term.choices:#x}}}" for term in terms))


def count_entry(arrays: Arrays, form: Form, slot: Slot) -> str:
    """Tabulates a list's length over the choices of the fields that it depends on."""
    fields = {index for count in slot.counts for index, _ in count.factors if index is not None}
    order = sorted(fields | {term.field for count in slot.counts for term in count.condition})
    rows = itertools.product(*(range(len(form.fields[index].choices) + 1) for index in order))
    lengths = (slot.length(dict(zip(order, row, strict=True))) for row in rows)
    return f"{{{sum(1 << index for index in order):#x}, {arrays.span('uint16_t', map(str, lengths))}}}"


def slot_entry(arrays: Arrays, form: Form, slot: Slot) -> str:
    members = {
        "role": f"Role::{identifier(slot.name)}",
        "shape": f"Shape::{slot.shape}",
        "flags": " | ".join(f"Slot::{flag}" for flag in sorted(slot.flags)) or None,
        "typeField": slot.type_field,
        "type": slot.type and f"Mod::{slot.type}",
        "count": count_entry(arrays, form, slot) if slot.counts else None,
        "multiple": slot.multiple,
        "alignment": slot.alignment,
        "least": slot.range and slot.range[0],
        "most": slot.range and slot.range[1],
        "when": condition(arrays, slot.when),
        "requirement": slot.requirement and requirement(slot.requirement),
        "neededFrom": slot.needed_from or None,
        "name": json.dumps(slot.name),
    }
    return "{" + ", ".join(f".{name} = {value}" for name, value in members.items() if value is not None) + "}"


def form_entry(arrays: Arrays, form: Form) -> str:
    fields = [
        "{{FieldName::{}, {}, {}}}".format(
            identifier(field.name or "None"),
            json.dumps(field.optional),
            arrays.span("Mod", (f"Mod::{identifier(choice)}" for choice in field.choices)),
        )
        for field in form.fields
    ]
    rules = [
        f"{{{condition(arrays, rule.condition)}, {requirement(rule.requirement)}, {json.dumps(rule.refusal)}}}"
        for rule in form.rules
    ]
    slots = [slot_entry(arrays, form, slot) for slot in form.slots]
    return (
        f"{{Op::{identifier(form.opcode)}, {requirement(form.requirement)}, {arrays.span('Field', fields)}, "
        f"{arrays.span('Slot', slots)}, {arrays.span('Rule', rules)}}}"
    )


def modifier_entry(table: Table, spelling: str) -> str:
    kind = "Type" if spelling in table.type_bits else "Space" if spelling in table.sets["any_space"] else "Other"
    return f'{{"{spelling}", ModKind::{kind}, {table.number(spelling)}}}'


def tables_source(table: Table) -> str:
    arrays = Arrays()
    names = [form.opcode for form in table.forms]
    tables = {
        ("TargetInfo", "targets"): [
            f'{{"{name}", {split_target(name)[0]}, {ptx}}}' for name, ptx in table.targets.items()
        ],
        ("ModInfo", "modifiers"): ["{}", *(modifier_entry(table, spelling) for spelling in modifiers(table))],
        ("OpInfo", "opcodes"): [f'{{"{op}", {names.index(op)}, {names.count(op)}}}' for op in opcodes(table)],
        ("SpecialInfo", "specials"): [
            f'{{"{special.name}", Mod::{special.type}, {requirement(special.requirement)}}}'
            for special in table.specials
        ],
        ("Form", "forms"): [form_entry(arrays, form) for form in table.forms],
    }
    exports = "".join(
        f"constinit const std::span<const {element}> {name} = {arrays.span(element, items)};\n"
        for (element, name), items in tables.items()
    )
    return (
        f'{BANNER}#include "isa/form.h"\nnamespace ferry::isa::table {{\n'
        f"namespace {{\n{arrays.definitions()}}}\n{exports}}}\n"
    )
