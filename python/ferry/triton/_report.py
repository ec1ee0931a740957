"""Retells diagnostics for someone who wrote Python: each message stands at its Python line, and the PTX follows."""

from __future__ import annotations

import linecache
import re
from pathlib import Path
from typing import Any, TypeVar

import triton

from ferry import Diagnostic, Error

ErrorT = TypeVar("ErrorT", bound=Error)

_TRITON_ROOT = Path(triton.__file__).parent
_ORIGINS = ("compiled from", "inlined here")
_IN_TRITONS_TERMS = {
    r"^replay with --seed=(\d+)": r"replay with seed=\1, or pytest --ferry-seed=\1",
    r"put (bar\.warp\.sync|a barrier that .* bar\.sync,) between": "put tl.debug_barrier() or gl.barrier() between",
    r"run fence\.proxy\.async\.shared::cta": r"\g<0> (Gluon's fence_async_shared)",
}


def _relocated(origins: list[Diagnostic], kernel: Any) -> list[Diagnostic]:
    """Triton's cache knows a kernel by its text and its line, so the line info may name a copy that was elsewhere."""
    if not origins or not hasattr(kernel, "raw_src"):
        return origins
    then, now = Path(origins[-1].file), Path(kernel.fn.__code__.co_filename)
    if then == now or not 0 <= origins[-1].line - kernel.starting_line_number < len(kernel.raw_src):
        return origins

    def moved(file: Path) -> Path:
        if file == then:
            return now
        beside = now.parent / file.relative_to(then.parent) if file.is_relative_to(then.parent) else file
        return beside if beside.exists() else file

    return [origin._replace(file=str(moved(Path(origin.file)))) for origin in origins]


def _retell(diagnostic: Diagnostic, origins: list[Diagnostic]) -> Diagnostic:
    """One message, without its notes. `origins` are its source lines, innermost first."""
    message = diagnostic.message
    for pattern, replacement in _IN_TRITONS_TERMS.items():
        message = re.sub(pattern, replacement, message)
    headline, code = f"{diagnostic.severity}: {message}", diagnostic.line_text.strip()
    # Lines inside Triton's own library, such as those of tl.sum, are not the user's.
    origins = [origin for origin in origins if not Path(origin.file).is_relative_to(_TRITON_ROOT)] or origins
    if not origins:
        text = f"{diagnostic.file}:{diagnostic.line}: {headline}\n    {code}\n" if diagnostic.line else f"{headline}\n"
        return diagnostic._replace(message=message, notes=(), text=text)
    first, *callers = origins
    source = linecache.getline(first.file, first.line).rstrip()
    lines = [f"{first.file}:{first.line}: {headline}"]
    lines += [f"    {source.strip()}"] * bool(source)
    lines += [f"  called from {caller.file}:{caller.line}" for caller in callers]
    lines += [f"  {Path(diagnostic.file).name}:{diagnostic.line}: {code}"]
    text = "".join(f"{line}\n" for line in lines)
    return first._replace(
        severity=diagnostic.severity, message=message, kind=diagnostic.kind, line_text=source, in_source=True, text=text
    )


def _retell_with_notes(diagnostic: Diagnostic, kernel: Any) -> Diagnostic:
    # Origins follow the message that they belong to. A note of no line, or of the same one, may come between.
    parts: list[tuple[Diagnostic, list[Diagnostic]]] = [(diagnostic, [])]
    owner, origins = parts[0]
    for note in diagnostic.notes:
        if note.message.startswith(_ORIGINS):
            origins.append(note)
            continue
        parts.append((note, []))
        if note.line and (origins or note.line != owner.line):
            owner, origins = parts[-1]
    head, *notes = (_retell(part, _relocated(origins, kernel)) for part, origins in parts)
    return head._replace(notes=tuple(notes), text="".join(part.text for part in (head, *notes)))


def from_python(error: ErrorT, kernel: Any = None) -> ErrorT:
    """`kernel` is the JITFunction, if there is one."""
    if not error.diagnostics:
        return error
    retold = type(error)(_retell_with_notes(diagnostic, kernel) for diagnostic in error.diagnostics)
    if (file := error.diagnostics[0].file).endswith(".ptx"):
        retold.args = (f"{retold}\nnote: the PTX is in {file}",)
    return retold
