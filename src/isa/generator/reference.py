"""Rewrites the generated part of docs/instructions.md. Usage, from the root: python -m src.isa.generator.reference"""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from .model import Form, Requirement, Slot, Table, Term
from .parse import provides, read_table

FORMS = Path(__file__).resolve().parent.parent / "forms"
PAGE = FORMS.parents[2] / "docs/instructions.md"
MARKER = "<!-- The rest is generated from src/isa/forms: python -m src.isa.generator.reference -->\n"


def needs(table: Table, requirement: Requirement) -> str:
    def names(mask: int) -> str:
        least: list[str] = []
        for bit, target in enumerate(table.targets):
            if mask >> bit & 1 and not any(provides(target, base) for base in least):
                least.append(target)
        return " or ".join(least)

    parts = [names(requirement.targets)] if not requirement.targets & 1 else []
    parts += [f"PTX {requirement.ptx / 10}"] if requirement.ptx else []
    late = f" ({requirement.late_ptx / 10} on {names(requirement.late_targets)})" if requirement.late_targets else ""
    return ", ".join(parts) + late


def syntax(form: Form) -> str:
    text = form.opcode
    for field in form.fields:
        choices = f".({field.written})" if "|" in field.written else f".{field.written}"
        text += f"{{{choices}}}" if field.optional else choices
    operands = re.sub(r" (\.\w+)", r"{\1}", re.sub(r":[a-z0-9]+|=", "", form.operands))
    return f"{text} {operands}".rstrip()


def term_text(form: Form, term: Term) -> str:
    field = form.fields[term.field]
    negated = field.optional and term.choices & 1
    chosen = [choice for bit, choice in enumerate(field.choices, 1) if term.choices >> bit & 1 != negated]
    is_shared = sum(chosen[0] in other.choices for other in form.fields) > 1
    return f"{'no ' if negated else ''}{f'{field.name} ' if is_shared else ''}`{'|'.join(chosen)}`"


def limits(table: Table, slot: Slot) -> Iterator[str]:
    if "ConstantOnly" in slot.flags:
        yield "constant"
    if slot.range:
        low, high = slot.range
        yield str(low) if low == high else f"{low} to {high}"
    if "PowerOfTwo" in slot.flags:
        yield "a power of two"
    if slot.multiple > 1:
        yield f"a multiple of {slot.multiple}"
    if slot.alignment > 1:
        yield f"{slot.alignment}-byte aligned"
    if slot.requirement:
        yield f"{f'from {slot.needed_from} up ' if slot.needed_from else ''}needs {needs(table, slot.requirement)}"


def row(table: Table, form: Form) -> str:
    least = [needs(table, form.requirement) or "any"]
    least += [
        f"{' and '.join(term_text(form, term) for term in rule.condition)}: {needs(table, rule.requirement)}"
        for rule in form.rules
        if rule.requirement
    ]
    notes = [f"`{slot.name}`: {text}" for slot in form.slots if (text := ", ".join(limits(table, slot)))]
    notes += [
        f"not {' and '.join(term_text(form, term) for term in rule.condition)}" for rule in form.rules if rule.refusal
    ]
    cells = [f"`{syntax(form)}`", "<br>".join(least), "<br>".join(notes)]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


def reference(table: Table) -> str:
    text = ""
    for topic, forms in table.topics.items():
        text += f"\n## {topic}\n\n| Form | Least target | Limits |\n|---|---|---|\n"
        text += "".join(row(table, form) for form in forms)

    text += "\n## Special registers\n\n| Registers | Least target |\n|---|---|\n"
    specials = sorted((needs(table, special.requirement), special.name) for special in table.specials)
    for least, group in groupby(specials, key=lambda pair: pair[0]):
        text += f"| {' '.join(f'`%{name}`' for _, name in group)} | {least or 'any'} |\n"

    used = sorted(set(re.findall(r"\$(\w+)", text)))
    text += "\n## Sets of modifiers\n\n| Set | Modifiers |\n|---|---|\n"
    return text + "".join(f"| `${name}` | `{' '.join(table.sets[name])}` |\n" for name in used)


def updated_page() -> str:
    preface = PAGE.read_text(encoding="utf-8").partition(MARKER)[0]
    return preface + MARKER + reference(read_table(list(FORMS.glob("*.isa"))))


if __name__ == "__main__":
    PAGE.write_text(updated_page(), encoding="utf-8")
