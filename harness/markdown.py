"""Markdown tables that also line up in a terminal."""

from collections.abc import Sequence


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The first column is aligned left and the others right. Columns with nothing in them are left out."""
    columns = [column for column in zip(header, *rows, strict=True) if any(column[1:])]
    padded = []
    for index, (title, *cells) in enumerate(columns):
        width = max(3, *map(len, [title, *cells]))
        rule, align = ("-" * (width - 1) + ":", str.rjust) if index else ("-" * width, str.ljust)
        padded.append([align(cell, width) for cell in [title, rule, *cells]])
    return "".join(f"| {' | '.join(line)} |\n" for line in zip(*padded, strict=True))
