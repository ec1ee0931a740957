"""Draws the results as SVG: a row for each figure, with a dot for each module and a bar at their geometric mean."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import geometric_mean
from xml.sax.saxutils import escape

from bench.cases import HELD_OUT
from bench.quality import Quality
from bench.report import COUNT_COLUMNS, SPEED_COLUMNS, Results, T
from bench.speed import Speed

WIDTH, LEFT, RIGHT, ROW = 760, 150, 590, 34
PANEL_MARGIN = 76  # for the title above the rows and the ticks below
COLOURS = {"corpus": "#1f6fb5", "held out": "#c9600a"}

Row = dict[str, list[float]]  # each series' ratio for each module


@dataclass(frozen=True)
class Panel:
    title: str
    rows: dict[str, Row]
    ticks: list[float]  # the axis covers these, and every dot

    @property
    def height(self) -> int:
        return PANEL_MARGIN + ROW * len(self.rows)

    def draw(self, top: int) -> Iterator[str]:
        values = [*self.ticks, *(ratio for row in self.rows.values() for series in row.values() for ratio in series)]
        low, high = min(values), max(values)

        def x(ratio: float) -> float:
            return round(LEFT + (RIGHT - LEFT) * math.log(ratio / low) / math.log(high / low), 1)

        first, last = top + 40, top + 40 + ROW * len(self.rows)
        yield _text(12, top + 26, self.title, 'font-weight="bold"')
        for tick in self.ticks:
            yield f'<path d="M{x(tick)} {first}V{last}" stroke="{"#555" if tick == 1 else "#ddd"}"/>'
            yield _text(x(tick), last + 16, f"{tick:g}x", 'text-anchor="middle" fill="#555"')
        for column, (name, colour) in enumerate(COLOURS.items()):
            mean_x = RIGHT + 80 + 74 * column
            yield _text(mean_x, top + 26, name, f'text-anchor="end" fill="{colour}" font-weight="bold"')
            for index, row in enumerate(self.rows.values()):
                middle = first + ROW * index + ROW // 2
                if ratios := row[name]:
                    y, mean = middle - 6 + 12 * column, geometric_mean(ratios)
                    dots = "".join(f'<circle cx="{x(ratio)}" cy="{y}" r="3"/>' for ratio in ratios)
                    yield f'<g fill="{colour}" fill-opacity="0.4">{dots}</g>'
                    yield f'<path d="M{x(mean)} {y - 6}v12" stroke="#111" stroke-width="2"/>'
                    label = f"{mean:.{2 if mean < 2 else 1}f}x"
                    yield _text(mean_x, middle + 4, label, f'text-anchor="end" fill="{colour}"')
        for index, name in enumerate(self.rows):
            yield _text(12, first + ROW * index + ROW // 2 + 4, name)


def draw(speeds: Results[Speed], qualities: Results[Quality]) -> str:
    faster = Panel(
        "How many times better than llc (right is better)",
        {title.split(",")[0]: _row(speeds, column, power=-1) for title, column in SPEED_COLUMNS.items()},
        [1, 2, 5, 10, 20, 50, 100],
    )
    smaller = Panel(
        "After ptxas, as a fraction of llc's (left is better)",
        {title: _row(qualities, column, power=1) for title, column in COUNT_COLUMNS.items()},
        [0.25, 0.5, 0.75, 1, 1.5, 2],
    )
    height = faster.height + smaller.height
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" '
        'font-family="sans-serif" font-size="13">',
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
        *faster.draw(0),
        *smaller.draw(faster.height),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _row(results: Results[T], column: Callable[[T], float], power: int) -> Row:
    """The same modules as in the tables' rows for the corpus's LLVM IR and for the held-out group."""
    row: Row = {name: [] for name in COLOURS}
    for case, (ferry, llvm) in results.items():
        if case.group == HELD_OUT or case.is_corpus_ir:
            row["held out" if case.group == HELD_OUT else "corpus"].append((column(ferry) / column(llvm)) ** power)
    return row


def _text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(words)}</text>'
