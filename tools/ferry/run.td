// The flags of `ferry run`.

include "flags.td"
include "check_flags.td"

def Launch : OptionGroup<"Launch">, HelpText<"LAUNCH">;
let Group = Launch in {
  defm kernel : Valued<"kernel", "NAME", "The kernel, if there is more than one">;
  defm grid : Valued<"grid", "X[,Y,Z]", "The blocks in the grid">;
  defm block : Valued<"block", "X[,Y,Z]", "The threads in a block">;
  defm cluster : Valued<"cluster", "X[,Y,Z]", "The blocks in a cluster (default: the kernel's own, or 1)">;
  defm shared : Valued<"shared", "BYTES", "The dynamic shared memory of a block">;
  defm launch : Valued<"launch", "FILE.json", "Read the launch from a file; flags take precedence">;
}

let Group = Simulation in
def time : Switch<"time", "Print each stage's time, and the number of warp instructions">;

def Compilation : OptionGroup<"Compilation">, HelpText<"FOR .ll, .bc AND .mlir">;
let Group = Compilation in {
  defm mcpu : Valued<"mcpu", "sm_NN", "The GPU (default: the module's own)", ["-", "--"]>;
  defm cuda_path : Valued<"cuda-path", "DIR", "The CUDA installation with libdevice">;
}
