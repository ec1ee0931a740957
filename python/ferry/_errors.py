"""Diagnostics, and the exceptions that carry them. All of them pickle, so they can leave a worker process."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

# Of ferry_status.
OK, ERROR = 0, 1


class Diagnostic(NamedTuple):
    """An error, a warning or a finding. Lines and columns count from 1; 0 is unknown."""

    severity: Literal["error", "warning", "note"]
    message: str
    kind: str
    """Of a finding or a fault, as in "race" or "out-of-bounds"; else empty."""
    file: str
    line: int
    column: int
    line_text: str
    in_source: bool
    """The place comes from line info: it is in the source that the input was compiled from."""
    notes: tuple[Diagnostic, ...]
    text: str
    """All of this, as the command prints it."""

    def __str__(self) -> str:
        return self.text.rstrip("\n")


def to_diagnostics(rows: Iterable[tuple[Any, ...]]) -> list[Diagnostic]:
    severities = ("error", "warning", "note")
    return [Diagnostic._make((severities[row[0]], *row[1:8], tuple(to_diagnostics(row[8])), row[9])) for row in rows]


class _Report(Exception):  # noqa: N818
    diagnostics: list[Diagnostic]

    # Exception pickles as its message and its __dict__.
    def __init__(self, diagnostics: str | Iterable[Diagnostic] = ()) -> None:
        self.diagnostics = [] if isinstance(diagnostics, str) else list(diagnostics)
        super().__init__(diagnostics if isinstance(diagnostics, str) else "\n".join(map(str, self.diagnostics)))


class Error(_Report, RuntimeError):
    """The base of ferry's exceptions. Its message is its `diagnostics`, as the command prints them."""

    __module__ = "ferry"


class CompileError(Error):
    """`compile` or `load` refused its input."""

    __module__ = "ferry"


class CompileWarning(_Report, UserWarning):
    """What a compilation that succeeded had to say, in `diagnostics`."""

    __module__ = "ferry"


class LaunchError(Error):
    """The launch is not one that a GPU would accept, or the kernel reached an instruction that ferry cannot run."""

    __module__ = "ferry"


class KernelFault(Error):  # noqa: N818
    """The kernel faulted or hung, or the checks found something. The buffers hold what it has written."""

    __module__ = "ferry"

    @property
    def findings(self) -> list[Diagnostic]:
        """The diagnostics that have a `kind`."""
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.kind]
