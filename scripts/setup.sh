#!/usr/bin/env bash
# Installs what is missing, and says so. Afterwards everything is found in three places:
#
#   .deps/venv   the Python tools, and CMake and Ninja if the machine's are missing or old
#   .deps/llvm   a link to LLVM, MLIR, clang and lld 22: the distribution's if it has them and they can be installed
#                without a password, else conda-forge's in .deps/conda. FERRY_LLVM=conda chooses the latter outright.
#   .deps/cuda   a link to CUDA 13.0: the machine's own, else NVIDIA's Python packages in .deps/nvidia
#
# `setup.sh --llvm-for-pip PYTHON` only prints where an LLVM to build a wheel with is. It leaves the system alone.
set -euo pipefail
cd "$(dirname "$0")/.."

# The tests hold ferry to what this version of ptxas accepts.
CUDA_VERSION=13.0
DEBIAN_LLVM=/usr/lib/llvm-22
DEBIAN_BUILD_PACKAGES=(llvm-22-dev libmlir-22-dev clang-22 lld-22 zlib1g-dev libzstd-dev liblz4-dev g++)
DEBIAN_PACKAGES=("${DEBIAN_BUILD_PACKAGES[@]}" llvm-22-tools mlir-22-tools clang-format-22 clang-tidy-22
  libclang-rt-22-dev libgtest-dev pkgconf)

say() { echo "setup: $*"; }
fail() { say "$*" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }
pip_install() { .deps/venv/bin/python -m pip install --quiet --disable-pip-version-check "$@"; }

as_root() { if ((EUID == 0)); then "$@"; else sudo --non-interactive "$@"; fi; }
can_use_apt() { have apt-get && as_root true 2>/dev/null; }

# Fails, having installed nothing, if the distribution lacks one of the packages.
apt_install() {
  as_root apt-get update -qq || true
  apt-get install --simulate "$@" >/dev/null 2>&1 || return 1
  say "installing from the distribution: $*"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

has_python() { python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; }
has_python_headers() { [[ -f $(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h ]]; }
has_cmake() { have cmake && printf '3.25\n%s\n' "$(cmake --version | grep -oEm1 '[0-9.]+' | head -1)" | sort -CV; }

set_up_python() {
  cmp -s scripts/requirements.txt .deps/venv/requirements.txt && return
  has_python || { can_use_apt && apt_install python3 python3-venv && has_python; } ||
    fail "Python 3.10 or later is needed, with its venv module (Debian: python3-venv)"
  has_python_headers || { can_use_apt && apt_install python3-dev && has_python_headers; } ||
    say "Python's headers are missing (Debian: python3-dev), so the Python package will not be built"
  say "installing into .deps/venv: $(grep -oE '^[A-Za-z_-]+' scripts/requirements.txt | xargs)"
  python3 -m venv .deps/venv
  pip_install -r scripts/requirements.txt
  has_cmake || { say "installing into .deps/venv: cmake" && pip_install 'cmake>=3.25'; }
  have ninja || { say "installing into .deps/venv: ninja" && pip_install ninja; }
  cp scripts/requirements.txt .deps/venv/
}

has_debian_llvm() {
  local states
  [[ -x $DEBIAN_LLVM/bin/llvm-config ]] &&
    states=$(dpkg-query --show --showformat='${db:Status-Status}\n' "$@" 2>/dev/null) &&
    ! grep -qvx installed <<<"$states"
}

get_debian_llvm() { has_debian_llvm "$@" || { can_use_apt && apt_install "$@"; }; }

get_conda_llvm() {
  say "installing LLVM 22 from conda-forge into .deps/conda"
  "$1" scripts/install_conda_llvm.py .deps/conda ||
    fail "LLVM 22 could not be fetched. On Debian or Ubuntu, install: ${DEBIAN_PACKAGES[*]}"
  ln -sfn conda .deps/llvm
}

print_llvm_for_pip() {
  if [[ ! -x .deps/llvm/bin/llvm-config ]]; then
    [[ ${FERRY_LLVM:-} != conda ]] && has_debian_llvm "${DEBIAN_BUILD_PACKAGES[@]}" && echo $DEBIAN_LLVM && return
    get_conda_llvm "$1" >&2
  fi
  realpath .deps/llvm
}

set_up_llvm() {
  [[ -x .deps/llvm/bin/llvm-config ]] && return
  if [[ ${FERRY_LLVM:-} != conda ]] && get_debian_llvm "${DEBIAN_PACKAGES[@]}"; then
    say "using LLVM 22 in $DEBIAN_LLVM"
    ln -sfn $DEBIAN_LLVM .deps/llvm
  else
    get_conda_llvm .deps/venv/bin/python
  fi
}

is_cuda() {
  [[ -f $1/nvvm/libdevice/libdevice.10.bc && -f $1/include/cuda.h && -x $1/bin/nvcc ]] &&
    [[ $("$1/bin/ptxas" --version) == *"release $CUDA_VERSION,"* ]]
}

set_up_cuda() {
  [[ -x .deps/cuda/bin/ptxas ]] && return
  local on_path="" home
  have ptxas && on_path=$(dirname "$(dirname "$(realpath "$(command -v ptxas)")")")
  for home in "$on_path" "${CUDA_HOME:-}" /usr/local/cuda; do
    if [[ -n $home ]] && is_cuda "$home"; then
      say "using CUDA $CUDA_VERSION in $home"
      ln -sfn "$home" .deps/cuda
      return
    fi
  done
  say "installing ptxas, nvcc and libdevice $CUDA_VERSION from NVIDIA's Python packages into .deps/nvidia"
  pip_install --upgrade --target .deps/nvidia {nvidia-cuda-{nvcc,crt,runtime,cccl},nvidia-nvvm}"==$CUDA_VERSION.*"
  ln -sfn nvidia/nvidia/cu13 .deps/cuda
}

mkdir -p .deps
if [[ ${1:-} == --llvm-for-pip ]]; then
  print_llvm_for_pip "$2"
  exit
fi
set_up_python
set_up_llvm
set_up_cuda
