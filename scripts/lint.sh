#!/usr/bin/env bash
# Runs every linter on the whole repository, or on the files and folders given. `make lint` calls it.
set -uo pipefail
cd "$(dirname "$0")/.."
PATH=$PWD/.deps/llvm/bin:$PWD/.deps/venv/bin:$PATH
build=${FERRY_BUILD_DIR:-build}

list() { git ls-files --cached --others --exclude-standard --deduplicate -- "${paths[@]}" | grep -E "$1"; }
check() {
  echo "== $1"
  "${@:2}" || failed+=("$1")
}
each() { list "$1" | xargs --no-run-if-empty --delimiter='\n' "${@:2}"; [[ ${PIPESTATUS[1]} == 0 ]]; }

paths=("${@:-.}")
failed=()
check clang-format each '\.(c|cpp|cu|h)$' clang-format --dry-run --Werror
check "ruff format" each '\.py$' ruff format --check --quiet
check "ruff check" each '\.py$' ruff check --quiet
check mypy mypy
check clang-tidy each '\.(c|cpp)$' --max-procs="$(nproc)" --max-args=1 \
  clang-tidy -p "$build" --quiet --extra-arg="-isystem$PWD/.deps/cuda/include"

((${#failed[@]} == 0)) || { echo "lint failed: ${failed[*]}" >&2; exit 1; }
