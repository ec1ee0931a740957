"""Configures lit. `lit -v tests/lit/AREA` runs one folder; FERRY_BUILD_DIR selects another build than build/.

%ferry      the ferry under test, as in `%ferry compile -mcpu=sm_90a %s -o - | FileCheck %s`
%llc        llc 22, the oracle, with the nvptx64 triple
%ptxas      assembles a PTX file, or standard input, for its own .target; flags pass through, as in `%ptxas -c %t.ptx`
%libdevice  the path of libdevice.10.bc
%root       the root of the repository

LLVM's and CUDA's programs (FileCheck, not, count, split-file, llvm-as, nvcc, nvlink...) go by their plain names.
Folders named Inputs hold no tests.
"""

import os
import shlex
import sys
from pathlib import Path

import lit.formats

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent))

from harness import tools


def command(*words):
    return shlex.join(map(str, words))


config.name = "ferry"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".mlir", ".ptx", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(HERE)
config.test_exec_root = str(tools.BUILD / "tests" / "lit")
config.environment["PATH"] = os.pathsep.join([str(tools.FERRY.parent), tools.SEARCH_PATH])
config.environment["PYTHONPATH"] = str(tools.ROOT)
config.environment.update({name: os.environ[name] for name in ["CUDA_HOME", "NVCC_CCBIN"] if name in os.environ})
config.substitutions += [
    ("%ferry", command(tools.FERRY)),
    ("%llc", command(tools.find("llc"), f"-mtriple={tools.TRIPLE}")),
    ("%ptxas", command(sys.executable, "-S", "-m", "harness.assemble")),
    ("%libdevice", command(tools.libdevice())),
    ("%root", command(tools.ROOT)),
]
if " " in str(tools.ROOT):  # lit does not quote its own substitutions, which it applies after these
    config.substitutions += [(rf"{name}\b", f"'{name}'") for name in ["%s", "%S", "%t"]]
