#!/usr/bin/env bash
# Makes .deps/llvm, .deps/cuda and .deps/venv, where the Makefile and the tests look for their tools.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p .deps
[[ -e .deps/llvm ]] || ln -sfn "$(llvm-config-22 --prefix)" .deps/llvm
[[ -e .deps/cuda ]] || ln -sfn "$(dirname "$(dirname "$(command -v ptxas)")")" .deps/cuda
if ! cmp -s scripts/requirements.txt .deps/venv/requirements.txt; then
  echo "Installing the Python tools into .deps/venv"
  python3 -m venv .deps/venv
  .deps/venv/bin/pip install --quiet -r scripts/requirements.txt
  cp scripts/requirements.txt .deps/venv/
fi
