"""`make corpus`: ferry must compile every module of a corpus, and ptxas must accept the result."""

import argparse
import re
import sys
from pathlib import Path

from harness import corpus, tools
from harness.checklist import check_each


def problems(module: corpus.Module) -> list[str]:
    try:
        tools.ptxas(corpus.ferry_ptx(module))
    except (tools.ToolError, OSError) as error:
        return str(error).splitlines()
    return []


def main() -> int:
    parser = argparse.ArgumentParser(prog="make corpus", description=__doc__)
    parser.add_argument("--corpus", type=Path, default=corpus.KERNELS, help="a folder with a manifest.tsv")
    parser.add_argument("--filter", default="", metavar="REGEX", help="only the modules whose names contain this")
    options = parser.parse_args()
    modules = corpus.load(options.corpus, options.filter)
    if not modules:
        raise ValueError("no module matches")
    return check_each(modules, problems, "modules compile and assemble")


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, ValueError, re.error) as error:
        sys.exit(f"error: {error}")
