"""The instruction table in memory. isa/form.h documents the C++ twin of each class."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Requirement:
    targets: int  # One bit for each entry of Table.targets.
    ptx: int


@dataclass
class Field:
    name: str | None
    choices: list[str]
    optional: bool


@dataclass(frozen=True)
class Term:
    field: int
    choices: int  # Bit 0 stands for "absent", bit n + 1 for choice n.


@dataclass
class Rule:
    condition: list[Term]
    requirement: Requirement | None = None
    refusal: str = ""


@dataclass
class Slot:
    name: str
    shape: str
    flags: set[str]
    type: str | None = None
    type_field: int | None = None
    count: tuple[int | None, int, int] | None = None  # Field, factor, addend.
    range: tuple[int, int] | None = None
    multiple: int = 1
    alignment: int = 1
    when: list[Term] = field(default_factory=list)


@dataclass
class Form:
    opcode: str
    fields: list[Field]
    slots: list[Slot]
    requirement: Requirement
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
    forms: list[Form] = field(default_factory=list)
