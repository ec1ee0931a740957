"""`make differential`: random kernels must give the same bytes from ferry's PTX, from llc's, and on the host."""

import argparse
import collections
import functools
import os
import sys
import textwrap
from concurrent.futures import ProcessPoolExecutor

from harness import tools
from harness.differential.compare import BATCH, Verdict, check, save

MOST_SAVED = 10


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m harness.differential", description=__doc__)
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first kernel")
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--assemble", action="store_true", help="ptxas must also accept ferry's PTX")
    parser.add_argument("--llc", action="store_true", help="also show where llc is the one that is wrong")
    options = parser.parse_args()
    if options.first < 0 or options.count < 1 or options.jobs < 1:
        parser.error("--first cannot be negative, and --count and --jobs must be at least 1")
    end = options.first + options.count
    starts = range(options.first // BATCH * BATCH, end, BATCH)
    batches = [range(max(start, options.first), min(start + BATCH, end)) for start in starts]

    counts: collections.Counter[Verdict] = collections.Counter()
    failures = [Verdict.FERRY_WRONG, Verdict.UNDECIDED]
    with ProcessPoolExecutor(options.jobs) as pool:
        for findings in pool.map(functools.partial(check, assemble=options.assemble), batches):
            for finding in findings:
                counts[finding.verdict] += 1
                if finding.verdict not in failures and not (options.llc and finding.detail):
                    continue
                is_early = counts[finding.verdict] <= MOST_SAVED
                lines = [line[:200] for line in finding.detail.splitlines()[: 5 if is_early else 2]]
                if finding.verdict in failures and is_early:
                    lines.append(save(finding.seed, tools.BUILD / "differential"))
                print(f"{finding.verdict.name} --first {finding.seed} --count 1")
                print(textwrap.indent("\n".join(lines), "    "), flush=True)
    for verdict in Verdict:
        if counts[verdict]:
            print(f"{counts[verdict]} of {options.count} kernels {verdict.value}")
    return 1 if any(counts[verdict] for verdict in failures) else 0


if __name__ == "__main__":
    sys.exit(main())
