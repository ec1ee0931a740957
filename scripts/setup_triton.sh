#!/usr/bin/env bash
# Installs what the tests and the benchmark of ferry.triton need, which is about 6 GB:
#
#   .deps/triton/venv     PyPI's torch, with the newest Triton that ferry supports
#   .deps/triton/oldest   the oldest one, to put on PYTHONPATH
set -euo pipefail
cd "$(dirname "$0")/.."

NEWEST=3.9
OLDEST=3.6

[[ $(cat .deps/triton/versions 2>/dev/null) == "$OLDEST $NEWEST" ]] && exit
echo "setup: installing torch, and Triton $OLDEST and $NEWEST, into .deps/triton"
rm -rf .deps/triton
# The extension module is built for this Python.
.deps/venv/bin/python -m venv .deps/triton/venv
pip_install() { .deps/triton/venv/bin/python -m pip install --quiet --disable-pip-version-check --no-compile "$@"; }
pip_install torch "triton==$NEWEST.*" numpy pytest pytest-xdist
pip_install --no-deps --target .deps/triton/oldest "triton==$OLDEST.*"
echo "$OLDEST $NEWEST" >.deps/triton/versions
