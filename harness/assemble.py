"""lit's %ptxas. `assemble [FLAGS] [FILE]` checks that ptxas accepts FILE, or standard input, for its own target."""

import sys
from pathlib import Path

from harness import tools


def main(arguments: list[str]) -> int:
    flags = [argument for argument in arguments if argument.startswith("-") and argument != "-"]
    files = [argument for argument in arguments if not argument.startswith("-")]
    for ptx in [Path(file).read_text(encoding="utf-8") for file in files] or [sys.stdin.read()]:
        result = tools.ptxas(ptx, *flags, check=False)
        sys.stderr.write(result.stderr)
        if result.returncode != 0:
            return 1
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (tools.ToolError, OSError) as error:
        sys.exit(f"error: {error}")
