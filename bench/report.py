"""Prints the results as Markdown: module by module, then as geometric means of each group."""

import math
import os
import platform
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import geometric_mean
from typing import TypeVar

from bench.cases import Case
from bench.quality import Quality
from bench.speed import Speed
from harness import markdown, tools

T = TypeVar("T")
Results = dict[Case, tuple[T, T]]  # ferry's, then LLVM's

SPEED_COLUMNS: dict[str, Callable[[Speed], float]] = {
    "Code generation, ms": lambda speed: speed.codegen,
    "Whole process, ms": lambda speed: speed.process,
    "Through ptxas, ms": lambda speed: speed.process + speed.ptxas,
    "Peak memory, MiB": lambda speed: speed.peak_mib,
}


def machine() -> str:
    def first(pattern: str, text: str) -> str:
        match = re.search(pattern, text)
        return match[1] if match else "unknown"

    processor = first(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text(encoding="utf-8"))
    llvm = first(r"LLVM version (\S+)", tools.run(tools.find("llc"), "--version").stdout)
    ptxas = first(r", V(\S+)", tools.run(tools.find("ptxas"), "--version").stdout)
    return f"{processor} ({platform.machine()}, {os.cpu_count()} cores), LLVM {llvm}, ptxas {ptxas}."


def speed(results: Results[Speed]) -> str:
    def cells(pairs: list[tuple[Speed, Speed]]) -> Iterable[str]:
        for column in SPEED_COLUMNS.values():
            ferry, llvm = (geometric_mean(map(column, side)) for side in zip(*pairs, strict=True))
            yield f"{_figure(ferry)} / {_figure(llvm)} = {_figure(llvm / ferry)}x" if math.isfinite(ferry) else ""

    return _section("Speed", "ferry / LLVM = how many times better ferry is.", list(SPEED_COLUMNS), results, cells)


def stages(results: Results[Speed]) -> str:
    names = list(dict.fromkeys(name for ferry, _ in results.values() for name in ferry.stages))

    def cells(pairs: list[tuple[Speed, Speed]]) -> Iterable[str]:
        for name in names:
            times = [max(ferry.stages[name], 0.001) for ferry, _ in pairs if name in ferry.stages]
            yield f"{geometric_mean(times):.3f}" if times else ""

    return _section("ferry's stages", "Milliseconds.", names, results, cells)


def quality(results: Results[Quality]) -> str:
    def cells(pairs: list[tuple[Quality, Quality]]) -> Iterable[str]:
        sides = list(zip(*pairs, strict=True))
        for count in ["instructions", "registers"]:
            ferry, llvm = (geometric_mean(max(getattr(each, count), 1) for each in side) for side in sides)
            yield f"{ferry:.0f} / {llvm:.0f} ({ferry / llvm - 1:+.1%})"
        for size in ["spill_bytes", "stack_bytes"]:
            yield " / ".join(str(sum(getattr(each, size) for each in side)) for side in sides)
        if len(pairs) == 1:
            yield " / ".join(" ".join(side.warnings) or "0" for side in pairs[0])
        else:
            yield " / ".join(str(sum(len(each.warnings) for each in side)) for side in sides)

    header = ["SASS instructions", "Registers", "Spills, bytes", "Stack, bytes", "Warnings"]
    legend = "ferry / LLVM; less is better. A group's spills, stack and warnings are sums."
    return _section("After ptxas", legend, header, results, cells)


def _section(
    title: str, legend: str, header: list[str], results: Results[T], cells: Callable[[list[tuple[T, T]]], Iterable[str]]
) -> str:
    """`cells` makes a row from the results of one module, or of a whole group."""
    groups: dict[str, list[tuple[T, T]]] = {}
    for case, pair in results.items():
        groups.setdefault(case.group, []).append(pair)
    by_module = markdown.table(["Module", *header], [[case.name, *cells([pair])] for case, pair in results.items()])
    by_group = markdown.table(
        ["Geometric mean", *header], [[f"{name} ({len(pairs)})", *cells(pairs)] for name, pairs in groups.items()]
    )
    return f"## {title}\n\n{legend}\n\n{by_module}\n{by_group}"


def _figure(value: float) -> str:
    """About three significant digits."""
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f}"
