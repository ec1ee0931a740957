"""The instruction table in memory. isa/form.h documents the C++ twin of each class."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Requirement:
    targets: int  # One bit for each entry of Table.targets.
    ptx: int
    late_targets: int = 0
    late_ptx: int = 0

    def met_by(self, target: int, version: int) -> bool:
        late = self.late_targets >> target & 1
        return bool(self.targets >> target & 1) and version >= max(self.ptx, self.late_ptx if late else 0)


@dataclass
class Field:
    name: str | None
    choices: list[str]
    optional: bool
    written: str  # The choices as the table has them, with sets and ranges.


@dataclass(frozen=True)
class Term:
    field: int
    choices: int  # Bit 0 stands for "absent", bit n + 1 for choice n.


Choices = Mapping[int, int]  # For each field, the bit that stands for its modifier in Term.choices.


def holds(condition: list[Term], chosen: Choices) -> bool:
    return all(term.choices >> chosen[term.field] & 1 for term in condition)


@dataclass
class Rule:
    condition: list[Term]
    requirement: Requirement | None = None
    refusal: str = ""


@dataclass
class Count:
    """The length of a list under a condition: the product of the factors, over the divisor, plus the addend."""

    factors: list[tuple[int | None, list[int]]]  # A field with a number for each of its choices, or a constant.
    divisor: int
    addend: int
    condition: list[Term]


@dataclass
class Slot:
    name: str
    shape: str
    flags: set[str]
    type: str | None = None
    type_field: int | None = None
    counts: list[Count] = field(default_factory=list)  # The last one whose condition holds applies.
    range: tuple[int, int] | None = None
    multiple: int = 1
    alignment: int = 1
    when: list[Term] = field(default_factory=list)
    requirement: Requirement | None = None
    needed_from: int = 0

    def length(self, chosen: Choices) -> int:
        for count in reversed(self.counts):
            if holds(count.condition, chosen):
                product = math.prod(numbers[0 if index is None else chosen[index]] for index, numbers in count.factors)
                return max(product // count.divisor + count.addend, 0)
        return 0


@dataclass
class Form:
    opcode: str
    fields: list[Field]
    slots: list[Slot]
    requirement: Requirement
    operands: str  # As written.
    rules: list[Rule] = field(default_factory=list)


@dataclass
class Special:
    name: str
    type: str
    requirement: Requirement


@dataclass
class Table:
    targets: dict[str, int] = field(default_factory=dict)  # The least PTX version of each.
    type_bits: dict[str, int] = field(default_factory=dict)
    sets: dict[str, list[str]] = field(default_factory=dict)
    specials: list[Special] = field(default_factory=list)
    forms: list[Form] = field(default_factory=list)  # Sorted by opcode.
    topics: dict[str, list[Form]] = field(default_factory=dict)  # The forms of each file, by its opening comment.

    def number(self, modifier: str) -> int:
        """A type's width; else the first number in the name, or 1."""
        digits = re.search(r"\d+", modifier)
        return self.type_bits.get(modifier, int(digits[0]) if digits else 1)
