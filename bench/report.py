"""Prints the results as Markdown: module by module, then group by group. A summary leaves out the former."""

import math
import os
import platform
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import geometric_mean
from typing import TypeVar

from bench.cases import Case
from bench.growth import LLC_SECONDS, SIZES, Growth
from bench.nvvm import Outcome
from bench.quality import Quality
from bench.speed import Speed
from harness import markdown, tools

T = TypeVar("T")
Results = dict[Case, tuple[T, T]]  # ferry's, then its peer's
Cells = Callable[[list[tuple[T, T]]], Iterable[str]]  # makes a row from one module's results, or from a group's

SPEED_COLUMNS: dict[str, Callable[[Speed], float]] = {
    "Code generation, ms": lambda speed: speed.codegen,
    "Whole process, ms": lambda speed: speed.process,
    "ptxas alone, ms": lambda speed: speed.ptxas,
    "Through ptxas, ms": lambda speed: speed.process + speed.ptxas,
    "Peak memory, MiB": lambda speed: speed.peak_mib,
}
COUNT_COLUMNS: dict[str, Callable[[Quality], float]] = {
    "SASS instructions": lambda quality: max(quality.instructions, 1),
    "Registers": lambda quality: max(quality.registers, 1),
}
QUALITY_HEADER = [
    *COUNT_COLUMNS,
    *["Spills, bytes", "Stack, bytes", "Warnings", "Generic accesses", "Loads and stores", "Mean width, bytes"],
]
TOLERANCE = 1.05


def machine() -> str:
    def first(pattern: str, text: str) -> str:
        match = re.search(pattern, text)
        return match[1] if match else "unknown"

    processor = first(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text(encoding="utf-8"))
    llvm = first(r"LLVM version (\S+)", tools.run(tools.find("llc"), "--version").stdout)
    ptxas = first(r", V(\S+)", tools.run(tools.find("ptxas"), "--version").stdout)
    load = f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"
    return f"{processor} ({platform.machine()}, {load}), LLVM {llvm}, ptxas {ptxas}."


def groups(results: Results[T]) -> dict[str, list[tuple[T, T]]]:
    """The results under each group's label. The corpus's groups of LLVM IR also appear together, if it has several."""
    grouped: dict[str, list[tuple[T, T]]] = {}
    for case, pair in results.items():
        grouped.setdefault(case.group, []).append(pair)
    text = [case for case in results if case.is_corpus_ir]
    if len(names := sorted({case.group for case in text})) > 1:
        grouped = {" + ".join(names): [results[case] for case in text]} | grouped
    return {f"{name} ({len(pairs)})": pairs for name, pairs in grouped.items()}


def means(pairs: list[tuple[T, T]], column: Callable[[T], float]) -> tuple[float, float]:
    """The geometric mean of each side."""
    ferry, peer = (geometric_mean(map(column, side)) for side in zip(*pairs, strict=True))
    return ferry, peer


def speed(results: Results[Speed], summary: bool = False) -> str:
    def cells(pairs: list[tuple[Speed, Speed]]) -> Iterable[str]:
        return (_times_better(*means(pairs, column)) for column in SPEED_COLUMNS.values())

    def worst(column: Callable[[Speed], float]) -> list[str]:
        measured = {case: pair for case, pair in results.items() if math.isfinite(column(pair[0]))}
        case = min(measured, key=lambda case: column(measured[case][1]) / column(measured[case][0]))
        return [case.name, _times_better(*map(column, measured[case]))]

    tables = _tables(list(SPEED_COLUMNS), results, cells, summary)
    rows = [
        [title, *worst(column)]
        for title, column in SPEED_COLUMNS.items()
        if any(math.isfinite(column(ferry)) for ferry, _ in results.values())
    ]
    tables.append(markdown.table(["Figure", "Worst module", "ferry / LLVM"], rows))
    return _section("Speed", "ferry / LLVM = how many times better ferry is.", tables)


def stages(results: Results[Speed], summary: bool = False) -> str:
    names = list(dict.fromkeys(name for ferry, _ in results.values() for name in ferry.stages))

    def cells(pairs: list[tuple[Speed, Speed]]) -> Iterable[str]:
        for name in names:
            times = [max(ferry.stages[name], 0.001) for ferry, _ in pairs if name in ferry.stages]
            yield f"{geometric_mean(times):.3f}" if times else ""

    return _section("ferry's stages", "Milliseconds.", _tables(names, results, cells, summary))


def falls_short(ferry: Quality, llvm: Quality) -> bool:
    return (
        any(column(ferry) > TOLERANCE * column(llvm) for column in COUNT_COLUMNS.values())
        or ferry.spill_bytes > llvm.spill_bytes
        or ferry.stack_bytes > llvm.stack_bytes
        or not set(ferry.warnings) <= set(llvm.warnings)
        or ferry.generic_accesses > llvm.generic_accesses
        # Either alone may come from unrolling, or from an access that one side saved.
        or (ferry.accesses > llvm.accesses and ferry.access_width < llvm.access_width)
    )


def quality(results: Results[Quality], summary: bool = False) -> str:
    def cells(pairs: list[tuple[Quality, Quality]]) -> Iterable[str]:
        def sums(column: Callable[[Quality], int]) -> list[int]:
            return [sum(map(column, side)) for side in zip(*pairs, strict=True)]

        yield from (_percent_more(*means(pairs, column)) for column in COUNT_COLUMNS.values())
        yield _both(sums(lambda each: each.spill_bytes))
        yield _both(sums(lambda each: each.stack_bytes))
        codes = (" ".join(side.warnings) or "0" for side in pairs[0])
        yield _both(codes if len(pairs) == 1 else sums(lambda each: len(each.warnings)))
        yield _both(sums(lambda each: each.generic_accesses))
        yield _both(accesses := sums(lambda each: each.accesses))
        sizes = zip(sums(lambda each: each.access_bytes), accesses, strict=True)
        yield _both(f"{size / max(count, 1):.1f}" for size, count in sizes)

    tables = _tables(QUALITY_HEADER, results, cells, summary)
    if short := [[case.name, *cells([pair])] for case, pair in results.items() if falls_short(*pair)]:
        tables.append(
            f"These have over {TOLERANCE - 1:.0%} more instructions or registers than LLVM's, more spills, stack or "
            "generic accesses, a warning of\ntheir own, or more and narrower loads and stores:\n"
        )
        tables.append(markdown.table(["Module", *QUALITY_HEADER], short))
    legend = "ferry / LLVM; less is better, except in width. From spills on, a group's figures are totals."
    return _section("After ptxas", legend, tables)


def nvvm(results: Results[Outcome], offered: int) -> str:
    def cells(pairs: list[tuple[Outcome, Outcome]]) -> Iterable[str]:
        yield _times_better(*means(pairs, lambda each: each.speed.process))
        yield _times_better(*means(pairs, lambda each: each.speed.peak_mib))
        qualities = [(ferry.quality, peer.quality) for ferry, peer in pairs]
        yield from (_percent_more(*means(qualities, column)) for column in COUNT_COLUMNS.values())

    rows = [[case.name, *cells([pair])] for case, pair in results.items()]
    header = ["Module", "Whole process, ms", "Peak memory, MiB", *COUNT_COLUMNS]
    tables = [markdown.table(header, [*rows, ["Geometric mean", *cells(list(results.values()))]])] if results else []
    return _section("Beside libNVVM", f"ferry / libNVVM, which accepts {len(results)} of {offered} modules.", tables)


def growth(results: dict[str, Growth]) -> str:
    def cells(growth: Growth) -> Iterable[str]:
        for pair in zip(growth.ferry, growth.llc, strict=True):
            yield _both(time if isinstance(time, str) else _figure(time) for time in pair)
        yield f"{growth.ferry[-1] / growth.ferry[-2]:.1f}x"

    header = ["Shape", *(f"n = {size:,}" for size in SIZES), "ferry's last step"]
    legend = f"ferry / llc, whole process, in ms. Slow: llc took over {LLC_SECONDS} s, here or at a smaller size."
    return _section("Growth", legend, [markdown.table(header, [[name, *cells(results[name])] for name in results])])


def _tables(header: list[str], results: Results[T], cells: Cells[T], summary: bool) -> list[str]:
    by_module = markdown.table(["Module", *header], [[case.name, *cells([pair])] for case, pair in results.items()])
    by_group = markdown.table(
        ["Geometric mean", *header], [[label, *cells(pairs)] for label, pairs in groups(results).items()]
    )
    return [by_group] if summary else [by_module, by_group]


def _section(title: str, legend: str, parts: list[str]) -> str:
    return "\n".join([f"## {title}\n\n{legend}\n", *parts])


def _both(sides: Iterable[object]) -> str:
    return " / ".join(map(str, sides))


def _times_better(ferry: float, peer: float) -> str:
    return f"{_figure(ferry)} / {_figure(peer)} = {_figure(peer / ferry)}x" if math.isfinite(ferry) else ""


def _percent_more(ferry: float, peer: float) -> str:
    return f"{ferry:.0f} / {peer:.0f} ({ferry / peer - 1:+.1%})"


def _figure(value: float) -> str:
    """About three significant digits."""
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f}"
