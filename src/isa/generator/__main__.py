"""Usage: python -m generator OUTPUT_DIR FILE.isa..."""

import sys
from pathlib import Path

from .emit import names_header, tables_source
from .parse import TableError, read_table


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def main() -> None:
    output, *sources = map(Path, sys.argv[1:])
    try:
        table = read_table(sources)
    except TableError as error:
        sys.exit(str(error))
    write_if_changed(output / "names.h", names_header(table))
    write_if_changed(output / "tables.cpp", tables_source(table))


main()
