"""`make corpus`: ferry must compile every module of a corpus, and ptxas must accept the result."""

import argparse
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import corpus, tools


def failure(module: corpus.Module) -> str | None:
    try:
        tools.ptxas(corpus.ferry_ptx(module))
    except (tools.ToolError, OSError) as error:
        return str(error)
    return None


def main() -> int:
    parser = argparse.ArgumentParser(prog="make corpus", description=__doc__)
    parser.add_argument("--corpus", type=Path, default=corpus.KERNELS, help="a folder with a manifest.tsv")
    parser.add_argument("--filter", default="", metavar="REGEX", help="only the modules whose names contain this")
    options = parser.parse_args()
    modules = corpus.load(options.corpus, options.filter)
    if not modules:
        raise ValueError("no module matches")

    failed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for module, message in zip(modules, pool.map(failure, modules), strict=True):
            print(f"{'FAIL' if message else 'ok  '} {module.name}", flush=True)
            if message:
                failed += 1
                print(*(f"     {line[:200]}" for line in message.splitlines()[:8]), sep="\n")
    print(f"{len(modules) - failed} of {len(modules)} modules compile and assemble")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, ValueError, re.error) as error:
        sys.exit(f"error: {error}")
