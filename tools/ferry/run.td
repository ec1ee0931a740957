// The flags of `ferry run`.

include "flags.td"

def Launch : OptionGroup<"Launch">, HelpText<"LAUNCH">;
let Group = Launch in {
  defm kernel : Valued<"kernel", "NAME", "The kernel, if there is more than one">;
  defm grid : Valued<"grid", "X[,Y,Z]", "The blocks in the grid">;
  defm block : Valued<"block", "X[,Y,Z]", "The threads in a block">;
  defm cluster : Valued<"cluster", "X[,Y,Z]", "The blocks in a cluster (default: the kernel's own, or 1)">;
  defm shared : Valued<"shared", "BYTES", "The dynamic shared memory of a block">;
  defm launch : Valued<"launch", "FILE.json", "Read the launch from a file; flags take precedence">;
}

def Simulation : OptionGroup<"Simulation">, HelpText<"SIMULATION">;
let Group = Simulation in {
  defm seed : Valued<"seed", "N", "Pick another legal schedule (default: 0)">;
  defm threads : Valued<"threads", "N", "The host threads to use (default: one for each core)">;
  defm diagnostics : Valued<"diagnostics", "text|json", "How errors and findings are printed">;
  def time : Switch<"time", "Print each stage's time, and the number of warp instructions">;
}

def Checks : OptionGroup<"Checks">, HelpText<"CHECKS">;
let Group = Checks in {
  def no_check : Switch<"no-check", "Do not look for races, missing fences and the like">;
  def strict : Switch<"strict", "Also report what breaks only the letter of the ISA">;
  defm suppress : Valued<"suppress", "KIND[:[FILE:]LINE]", "Hide findings of a kind, anywhere or with a side on a line">;
  defm schedules : Valued<"schedules", "N", "Try N seeds, from --seed on">;
  defm trace : Valued<"trace", "FILE.json", "Write a timeline for Perfetto or chrome://tracing">;
}

def Compilation : OptionGroup<"Compilation">, HelpText<"FOR .ll, .bc AND .mlir">;
let Group = Compilation in {
  defm mcpu : Valued<"mcpu", "sm_NN", "The GPU (default: the module's own)", ["-", "--"]>;
  defm cuda_path : Valued<"cuda-path", "DIR", "The CUDA installation with libdevice">;
}
