"""Adds up JUnit reports into the closing line of `make test`, and fails if any test did."""

import sys
from xml.etree import ElementTree


def main(reports: list[str]) -> int:
    cases = [case for report in reports for case in ElementTree.parse(report).iter("testcase")]
    failed = sum(case.find("failure") is not None or case.find("error") is not None for case in cases)
    skipped = sum(case.find("skipped") is not None for case in cases)
    print(f"{len(cases) - failed - skipped} passed, {failed} failed, {skipped} skipped")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
