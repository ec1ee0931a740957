"""Every llvm.nvvm.* intrinsic, with llc as the oracle for the instruction and ptxas as the judge of the target."""

import dataclasses
import fnmatch
import functools
import re

import pytest
from nvvm_calls import Call, all_calls, module_for
from ptx_trace import bodies, trace

from harness import tools
from src.isa.generator.parse import read_table

TARGETS = read_table(list((tools.ROOT / "src/isa/forms").glob("*.isa"))).targets
# Together they have every instruction.
WIDEST_TARGETS = ["sm_120a", "sm_100a", "sm_103a", "sm_90a"]
# Textures with a sampler of their own need a module to themselves.
SAMPLER_TARGET = "sm_75"
# The first targets of each generation are tried with every version; the others with their least and the newest.
FIRST_TARGETS = {"sm_75", "sm_80", "sm_89", "sm_90a", "sm_100a", "sm_120a"}
VERSIONS = [63, 64, 65, *range(70, 79), *range(80, 89), 90]
VARIABLES = ".global .texref texture; .global .b8 array1[256]; .shared .b8 array3[256]; .const .b8 array4[256];"
MOST_ERRORS = 50  # That ferry reports for a module.

# Where ferry spells the same thing otherwise than llc does.
SYNONYMS = {
    r"\.sat\.ftz": ".ftz.sat",
    r"\.ashift(\.collector\S+)": r"\1.ashift",
    r"(atom\.\w+\.add)\.s32": r"\1.u32",
}


@functools.cache
def refused_patterns() -> list[str]:
    page = (tools.ROOT / "docs/instructions.md").read_text(encoding="utf-8")
    rows = page.partition("| Refused |")[2].partition("\n\n")[0].splitlines()[2:]
    return [pattern for row in rows for pattern in re.findall(r"`(.*?)`", row.split("|")[1])]


def is_refused(call: Call) -> bool:
    return any(fnmatch.fnmatchcase(call.name, pattern) for pattern in refused_patterns())


def flags(target, version=90, short_pointers=False):
    return [*tools.target_flags(target, version), *(["-nvptx-short-ptr"] if short_pointers else [])]


def errors_of(calls, target, version=90) -> dict[Call, str]:
    """ferry's error for each call that it refuses."""
    command = [tools.FERRY, "compile", *flags(target, version), "-", "-o", "-"]
    errors = {}
    for start in range(0, len(calls), MOST_ERRORS):
        result = tools.run(*command, stdin=module_for(calls[start : start + MOST_ERRORS]), check=False)
        found = re.findall(r"^\S+:(\d+):\d+: error: (.*)", result.stderr, re.MULTILINE)
        assert result.returncode == (1 if found else 0), result.stderr[-2000:]
        errors.update({calls[start + int(line) - 1]: message for line, message in found})
    return errors


def refused_by_ptxas(kernels: dict[Call, str], target, version) -> dict[Call, str]:
    """ptxas's error for each kernel body that it refuses."""
    calls = list(kernels)
    mode = ", texmode_independent" if any(call.has_sampler() for call in calls) else ""
    header = f".version {version / 10}\n.target {target}{mode}\n.address_size 64\n{VARIABLES}\n"
    lines = [
        f".entry f{n}() {{ {' '.join(re.sub('//.*', '', kernels[call]).split())} }}\n" for n, call in enumerate(calls)
    ]
    # One more bad line saves ptxas's time for generating code, and shows whether it read to the end.
    end = ".entry end() { .reg .b32 r; .reg .b64 d; mov.b32 r, d; }"
    messages = tools.ptxas(header + "".join(lines) + end, check=False).stderr
    errors = {int(line) - 5: text for line, text in re.findall(r"line (\d+); (?:error|fatal) *: (.*)", messages)}
    refused = {calls[number]: text for number, text in errors.items() if number < len(calls)}
    if len(calls) not in errors:  # A few errors are fatal.
        refused |= refused_by_ptxas({call: kernels[call] for call in calls[max(errors) + 1 :]}, target, version)
    return refused


@functools.cache
def calls_by_target() -> dict[str, list[Call]]:
    rest = [call for call in all_calls() if not is_refused(call)]
    groups = {SAMPLER_TARGET: [call for call in rest if call.has_sampler()]}
    rest = [call for call in rest if not call.has_sampler()]
    for target in WIDEST_TARGETS:
        errors = errors_of(rest, target)
        groups[target], rest = [call for call in rest if call not in errors], list(errors)
    assert not rest, "\n".join(f"{call}: {errors[call]}" for call in rest)
    return groups


def expected_trace(call, body):
    steps = trace(body)
    for pattern, replacement in SYNONYMS.items():
        steps = [re.sub(pattern, replacement, step) for step in steps]
    if call.name.startswith("tcgen05.commit") and call.parameters[0] == "ptr":
        steps = ["cvta.to.shared::cluster.u64 t0, in0", *(step.replace("in0", "t0") for step in steps)]
    # ptxas refuses llc's negative mask.
    return [step.replace("pmevent.mask -1", "pmevent.mask 65535") for step in steps]


@pytest.mark.parametrize(
    ("target", "short_pointers"),
    [*((target, False) for target in [*WIDEST_TARGETS, SAMPLER_TARGET]), ("sm_120a", True), ("sm_100a", True)],
)
def test_each_call_gives_llcs_instruction_and_assembles(target, short_pointers):
    calls = [call for call in calls_by_target()[target] if not short_pointers or call.has_short_pointers()]
    assert calls
    module = module_for(calls, short_pointers)
    ptx = tools.ferry(module, *flags(target, 90, short_pointers))
    ours = bodies(ptx)
    # llc has no code for the form of texsurf.handle that front ends write.
    theirs = bodies(
        tools.llc(module.replace("handle(metadata !{}, ", "handle.internal("), *flags(target, 90, short_pointers))
    )
    differences = [
        f"{call}\n  ferry: {trace(ours[number])}\n  llc:   {expected_trace(call, theirs[number])}"
        for number, call in enumerate(calls)
        if trace(ours[number]) != expected_trace(call, theirs[number])
    ]
    assert not differences, "\n".join(differences)
    tools.ptxas(ptx)


def is_repetition(call):
    """Whether another call differs only in a length, sampler, clamp or collector, which no target minds."""
    if call.name.startswith("tcgen05.mma"):
        return call.constants[-1] != 0 or ("mma.ws" in call.name and call.constants[-2] != 0)
    return call.has_sampler() or re.search(r"tcgen05\.(ld|st).*x\d\d|^su.*\.(clamp|zero)$", call.name) is not None


@functools.cache
def distinct_instructions() -> tuple[list[Call], list[str]]:
    """Calls, and ferry's kernel for each on a target that has it."""
    all_distinct, kernels = [], []
    for target, calls in calls_by_target().items():
        distinct = [call for call in calls if not is_repetition(call)]
        all_distinct += distinct
        kernels += bodies(tools.ferry(module_for(distinct), *flags(target))).values()
    return all_distinct, kernels


@pytest.mark.parametrize("target", TARGETS)
def test_ferry_and_ptxas_refuse_the_same_calls(target):
    """Goes down from the newest version, each time with the calls that are still accepted."""
    versions = VERSIONS[VERSIONS.index(TARGETS[target]) :] if target in FIRST_TARGETS else {TARGETS[target], 90}
    kernels = dict(zip(*distinct_instructions(), strict=True))
    for version in sorted(versions, reverse=True):
        refused = refused_by_ptxas(kernels, target, version)
        errors = errors_of(list(refused), target, version)
        passed_on = [f"{call.name}: {text}" for call, text in refused.items() if " needs " not in errors.get(call, "")]
        assert not passed_on, f"PTX {version}\n" + "\n".join(passed_on)
        kernels = {call: body for call, body in kernels.items() if call not in refused}
        tools.ferry(module_for(list(kernels)), *flags(target, version))


def constant_for(call, kind, value):
    if value == "variable":
        if not kind.startswith("ptr") or re.search(r"\([56]\)", kind):
            return None
        is_global = re.search(r"bulk\.tensor|prefetch|discard|applypriority|fence", call.name)
        space = {"ptr": "1" if is_global else "3", "ptr addrspace(7)": "3"}.get(kind, kind[-2])
        address = f"getelementptr (i8, ptr addrspace({space}) @array{space}, i32 128)"
        return address if space in kind else f"addrspacecast (ptr addrspace({space}) {address} to {kind})"
    if call.name.startswith("mma") and kind == "i16":
        return 0  # Which selectors of scales are valid is left to ptxas.
    if value in ("zeroinitializer", "poison"):
        return value
    if kind.startswith("ptr"):
        return f"inttoptr (i32 1024 to {kind})"
    element = kind.strip("<>").split()[-1]
    number = f"{value}.0" if element[0] != "i" else "1" if element == "i1" else value
    return f"splat ({element} {number})" if kind.startswith("<") else number


def with_constants(call, value):
    constants = (constant_for(call, kind, value) if old is None else old for kind, old in call.arguments())
    return dataclasses.replace(call, constants=tuple(constants))


@pytest.mark.parametrize("value", ["zeroinitializer", "poison", "32", "-1", "variable"])
def test_constant_arguments_assemble_or_are_refused(value):
    for target, calls in calls_by_target().items():
        constants = list({(call.name, call.parameters): with_constants(call, value) for call in calls}.values())
        errors = errors_of(constants, target)
        assert all(" operand of " in message and "must be" in message for message in errors.values()), errors
        constants = [call for call in constants if call not in errors]
        kernels = bodies(tools.ferry(module_for(constants), *flags(target))).values()
        refused = refused_by_ptxas(dict(zip(constants, kernels, strict=True)), target, 90)
        assert not refused, "\n".join(f"{call.name}: {text}" for call, text in refused.items())


def test_each_refusal_is_a_clean_error_for_what_llc_and_ptxas_cannot_do():
    calls = [call for call in all_calls() if is_refused(call)]
    assert all(fnmatch.filter([call.name for call in calls], pattern) for pattern in refused_patterns())
    assert errors_of(calls, "sm_100a").keys() == set(calls)
    for call in calls:
        llc = tools.run(
            tools.find("llc"),
            f"-mtriple={tools.TRIPLE}",
            "--disable-symbolication",
            *flags("sm_100a"),
            stdin=module_for([call]),
            check=False,
        )
        assert llc.returncode != 0 or tools.ptxas(llc.stdout, check=False).returncode != 0, call
