"""Runs tests/cases. Each file states its FLAGS, and the ERROR-LINE or the EXPECT lines that they must give."""

import json
import re

import pytest

from harness import tools

CASES = tools.ROOT / "tests" / "cases"


def cases(folder, pattern="*"):
    return pytest.mark.parametrize("case", sorted((CASES / folder).glob(pattern)), ids=lambda path: path.name)


def fields(case, name):
    return re.findall(rf"^(?:;|//) {name}: (.*)$", case.read_text(encoding="utf-8"), flags=re.MULTILINE)


def flags(case):
    return fields(case, "FLAGS")[0].split()


@cases("invalid")
def test_the_first_error_is_on_its_line(case, tmp_path):
    line = int(fields(case, "ERROR-LINE")[0])
    result = tools.run(tools.FERRY, "compile", *flags(case), case, "-o", tmp_path / "out.ptx", check=False)
    assert result.returncode == 1
    message, source, caret = result.stderr.splitlines()[:3]
    assert re.match(rf"{re.escape(str(case))}:{line}:\d+: error: ", message)
    assert case.read_text(encoding="utf-8").splitlines()[line - 1].startswith(source.removesuffix("..."))
    assert caret.strip() == "^"
    assert list(tmp_path.iterdir()) == []


@cases("invalid", "*.ll")
def test_bitcode_gives_the_same_error(case, tmp_path):
    bitcode = tmp_path / "case.bc"
    if tools.run(tools.find("llvm-as"), "-disable-verify", case, "-o", bitcode, check=False).returncode != 0:
        pytest.skip("it does not parse")
    if case.name.startswith("sig_"):
        pytest.skip("llvm-as changes the operands")

    def first_error(path):
        result = tools.run(tools.FERRY, "compile", "--diagnostics=json", *flags(case), path, check=False)
        return json.loads(result.stderr)[0]

    from_bitcode = first_error(bitcode)
    assert from_bitcode["message"] == "in function 'kern': " + first_error(case)["message"]
    assert from_bitcode["source"]


@cases("valid")
def test_compiles_and_assembles(case):
    ptx = tools.ferry(case, *flags(case))
    for expected in fields(case, "EXPECT"):
        assert expected in ptx
    tools.ptxas(ptx)


@cases("valid", "predicated_*")
def test_keeps_its_guard(case):
    ptx = tools.ferry(case, *flags(case))
    guard = re.search(rf"@(%\w+)\s+{re.escape(fields(case, 'EXPECT')[-1])}", ptx)
    assert guard is not None
    assert re.search(rf"elect\.sync\s+\S+\|{guard[1]}\b", ptx)
