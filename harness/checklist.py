"""The report that `make corpus` and `make launches` print."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar


class Named(Protocol):
    @property
    def name(self) -> str: ...


Item = TypeVar("Item", bound=Named)


def check_each(items: Sequence[Item], problems: Callable[[Item], list[str]], summary: str) -> int:
    """Checks the items on all cores, prints a verdict for each in order, and returns the exit status."""
    failed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for item, lines in zip(items, pool.map(problems, items), strict=True):
            failed += bool(lines)
            details = [f"     {line[:200]}" for line in lines[:8]]
            print(f"{'FAIL' if lines else 'ok  '} {item.name}", *details, sep="\n", flush=True)
    print(f"{len(items) - failed} of {len(items)} {summary}")
    return 1 if failed else 0
