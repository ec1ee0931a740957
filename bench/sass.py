"""Reads the machine code in a cubin, as far as counting needs. tests/python/test_bench.py pins each encoding."""

import json
from collections.abc import Iterator
from pathlib import Path

from harness import tools

# From sm_70 on, an instruction is 16 bytes. Its low 9 bits give the operation, and the next 3 the kinds of operand.
INSTRUCTION_BYTES = 16
OPERATION_MASK = 0x1FF
NOP = 0x118
LD, LDG, LDS, ST, STG, STS, ATOM, ATOM_CAS = 0x180, 0x181, 0x184, 0x185, 0x186, 0x188, 0x18A, 0x18B

# A load or store has its type in bits 73 to 75: u8, s8, u16, s16, 32, 64, 128 and uniform 128.
TYPE_SHIFT = 73
TYPE_BYTES = [1, 1, 2, 2, 4, 8, 16, 16]


def instructions(cubin: Path) -> Iterator[int]:
    """The contents of the .text sections, less the NOPs that pad their ends."""
    listing = tools.run(tools.find("llvm-readobj"), "--sections", "--elf-output-style=JSON", cubin).stdout
    image = cubin.read_bytes()
    for entry in json.loads(listing)[0]["Sections"]:
        section = entry["Section"]
        if section["Name"]["Name"].startswith(".text"):
            starts = range(section["Offset"], section["Offset"] + section["Size"], INSTRUCTION_BYTES)
            code = [int.from_bytes(image[start : start + INSTRUCTION_BYTES], "little") for start in starts]
            while code and code[-1] & OPERATION_MASK == NOP:
                code.pop()
            yield from code


def is_generic_access(instruction: int) -> bool:
    return instruction & OPERATION_MASK in (LD, ST, ATOM, ATOM_CAS)


def bytes_moved(instruction: int) -> int:
    """For each thread, by a load or store of global, shared or generic memory. 0 for any other instruction."""
    if instruction & OPERATION_MASK not in (LD, LDG, LDS, ST, STG, STS):
        return 0
    return TYPE_BYTES[instruction >> TYPE_SHIFT & 7]
