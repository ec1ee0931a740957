"""`ferry.compile`: from keywords to the command's flags, and from str, bytes or a path to a source."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterable
from typing import Literal, TypeAlias, overload

from . import _native
from ._errors import OK, CompileError, CompileWarning, to_diagnostics

Source: TypeAlias = str | bytes | bytearray | memoryview | os.PathLike[str]

# The library refuses more than this; reading one byte more is enough to be told so.
_MAX_BYTES = 256 << 20
_SUFFIXES = (".ll", ".bc", ".mlir", ".ptx")
# The flags that diagnostics recommend.
_KEYWORDS = {"-mcpu": "target", "--gpu-module": "gpu_module", "--cuda-path": "cuda_path"}
# How MLIR can start, and LLVM IR cannot.
_MLIR = rb"""(?x) (?:\xef\xbb\xbf)? \s* (?:
      //                                    # a comment
    | module \b (?! \s+ asm \b )
    | "? [A-Za-z_]\w* \. [A-Za-z_]          # an operation, such as llvm.func
    | \# | \{-\#                            # an attribute alias, or resources
    | ! [A-Za-z_][\w$.-]* \s* = \s* (?: [a-z] | ![A-Za-z_] )  # a type alias; named metadata has !{ here
    | ML\xefR )"""


def to_c_strings(what: str, strings: Iterable[str]) -> list[bytes]:
    if isinstance(strings, str):
        strings = [strings]
    encoded = [os.fsencode(string) for string in strings]
    if b"\0" in b"".join(encoded):
        raise ValueError(f"{what} cannot hold a null character")
    return encoded


def read_source(source: Source, name: str | None, default_name: str) -> _native.Source:
    """A str is always the text itself: text from elsewhere must not be able to name a file."""
    if isinstance(source, str):
        if source.endswith(_SUFFIXES) and "\n" not in source and not source.startswith((";", "//")):
            raise ValueError(f"a str is a module's text; for the file, pass pathlib.Path({source!r})")
        data = source.encode("utf-8", "surrogateescape")
    elif isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    elif isinstance(source, os.PathLike):
        default_name = os.fsdecode(source)
        with open(source, "rb") as file:  # noqa: PTH123 - pathlib is slow to import.
            # A pipe has no size.
            data = file.read(min(os.fstat(file.fileno()).st_size or _MAX_BYTES, _MAX_BYTES) + 1)
    else:
        raise TypeError(f"a module must be str, bytes or a Path, not {type(source).__name__}")
    return data, to_c_strings("a name", name or default_name)[0]


def check(outcome: _native.Outcome, stacklevel: int) -> bytes:
    """The output of a compilation or a load."""
    status, output, diagnostics, _ = outcome
    if status != OK:
        error = CompileError(to_diagnostics(diagnostics))
        for flag, keyword in _KEYWORDS.items():
            if any(flag in diagnostic.message for diagnostic in error.diagnostics):
                error.args = (f"{error}\nIn Python, that flag is the keyword {keyword}.",)
        raise error
    if diagnostics:
        warnings.warn(CompileWarning(to_diagnostics(diagnostics)), stacklevel=stacklevel + 1)
    return output


@overload
def compile(
    source: Source,
    target: str | None = None,
    *,
    emit: Literal["ptx", "llvm"] = "ptx",
    name: str | None = None,
    language: Literal["ir", "mlir"] | None = None,
    link: Source | Iterable[Source] = (),
    optimize: bool | None = None,
    ptx_version: str | int | None = None,
    gpu_module: str | None = None,
    cuda_path: str | os.PathLike[str] | None = None,
    flags: Iterable[str] = (),
) -> str: ...
@overload
def compile(
    source: Source,
    target: str | None = None,
    *,
    emit: Literal["cubin"],
    name: str | None = None,
    language: Literal["ir", "mlir"] | None = None,
    link: Source | Iterable[Source] = (),
    optimize: bool | None = None,
    ptx_version: str | int | None = None,
    gpu_module: str | None = None,
    cuda_path: str | os.PathLike[str] | None = None,
    flags: Iterable[str] = (),
) -> bytes: ...
def compile(
    source: Source,
    target: str | None = None,
    *,
    emit: str = "ptx",
    name: str | None = None,
    language: str | None = None,
    link: Source | Iterable[Source] = (),
    optimize: bool | None = None,
    ptx_version: str | int | None = None,
    gpu_module: str | None = None,
    cuda_path: str | os.PathLike[str] | None = None,
    flags: Iterable[str] = (),
) -> str | bytes:
    """Compiles LLVM IR, bitcode or MLIR to PTX, as `ferry compile` does. Raises CompileError.

    Args:
        source: The module, or the Path of its file.
        target: As in "sm_90a". By default, the module's own.
        emit: "cubin" runs ptxas and gives bytes; "llvm" gives the imported IR.
        name: What diagnostics call the source.
        language: By default, what the name's suffix says, or else how the text starts.
        link: Libraries of LLVM IR.
        optimize: Whether to inline and simplify first. By default, only for MLIR.
        ptx_version: As in "8.7" or 87. By default, the lowest that will do.
        gpu_module: The one gpu.module to compile.
        cuda_path: The installation with libdevice and ptxas.
        flags: Any other flags of the command, one to a string, as in "-fp-contract=off".
    """
    data, source_name = read_source(source, name, "<string>")
    sources = [(data, source_name)]
    if link:
        libraries = [link] if isinstance(link, str | bytes | bytearray | memoryview | os.PathLike) else link
        sources += [read_source(library, None, f"<link[{index}]>") for index, library in enumerate(libraries)]
    if language is None and not source_name.endswith((b".ll", b".bc", b".mlir")) and re.match(_MLIR, data):
        language = "mlir"

    words = to_c_strings("a flag", flags)
    if any(word.startswith((b"--emit", b"-emit")) for word in words):
        raise ValueError("pass emit=..., not the flag, since it decides the result's type")
    valued = {
        "-mcpu=": target,
        "--emit=": emit,
        "-x=": language,
        "-mattr=+ptx": ptx_version and str(ptx_version).replace(".", ""),
        "--gpu-module=": gpu_module,
        "--cuda-path=": cuda_path and os.fspath(cuda_path),
        "--": None if optimize is None else "optimize" if optimize else "no-optimize",
    }
    words[:0] = to_c_strings("an option", [f"{flag}{value}" for flag, value in valued.items() if value is not None])
    output = check(_native.compile(sources, words), stacklevel=2)
    return output if emit == "cubin" else output.decode("utf-8", "surrogateescape")
