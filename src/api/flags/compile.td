// The flags of `ferry compile`, `ferry-llc` and ferry_compile.

include "flags.td"

// llc's flags are shown with one dash.
multiclass LlcValued<string name, string value = "", string help = ""> : Valued<name, value, help, ["-", "--"]>;

// One of llc's Boolean flags: -name, -name=true or -name=false.
multiclass LlcSwitch<string name, string help = ""> {
  def NAME : Joined<["-", "--"], name # "=">;
  def NAME # _bare : Switch<name, help, ["-", "--"]>, Alias<!cast<Joined>(NAME)>, AliasArgs<["true"]>;
}

def Files : OptionGroup<"Files">, HelpText<"INPUT AND OUTPUT">;
let Group = Files in {
  def output : Separate<["-", "--"], "o">, MetaVarName<"FILE">, HelpText<"Write to FILE, not to standard output">;
  def : Joined<["-", "--"], "o=">, Alias<output>;
  defm language : LlcValued<"x", "ir|mlir", "The input's language (default: mlir for a .mlir file, else ir)">;
  defm emit : Valued<"emit", "ptx|cubin|llvm", "What to write: PTX (default), ptxas's output, or the imported IR">;
  defm gpu_module : Valued<"gpu-module", "NAME", "Compile only this gpu.module of an MLIR input">;
  defm link : Valued<"link", "FILE", "Link what is used of an LLVM IR library; may be repeated">;
  defm cuda_path : Valued<"cuda-path", "DIR", "The CUDA installation with libdevice and ptxas">;
  defm ptxas_flag : Valued<"ptxas-flag", "FLAG", "Pass FLAG to ptxas; may be repeated">;
  defm diagnostics : Valued<"diagnostics", "text|json", "How errors are printed">;
  def time : Switch<"time", "Print each stage's time">;
}

def Target : OptionGroup<"Target">, HelpText<"TARGET">;
let Group = Target in {
  defm mcpu : LlcValued<"mcpu", "sm_NN", "The GPU (default: the module's own); -mcpu=help lists them">;
  defm mattr : LlcValued<"mattr", "+ptxNN", "The PTX version (default: the lowest that will do)">;
  defm mtriple : LlcValued<"mtriple", "TRIPLE", "nvptx64-nvidia-cuda, the default">;
  defm march : LlcValued<"march", "nvptx64", "The same as -mtriple">;
  defm short_ptr : LlcSwitch<"nvptx-short-ptr", "Use 32-bit shared, constant and local pointers">;
}

def Code : OptionGroup<"Code">, HelpText<"CODE">;
let Group = Code in {
  def level : Joined<["-", "--"], "O">, MetaVarName<"0|1|2|3">,
      HelpText<"-O0 leaves memory and loops as written; the others are alike">;
  def optimize : Switch<"optimize", "Inline and simplify first (default for MLIR)">;
  def no_optimize : Switch<"no-optimize", "Skip --optimize, even for MLIR">;
  def relax_atomics : Switch<"relax-atomics", "Compile clang's atomicAdd and its kin without fences, as llc does">;
  defm fp_contract : LlcValued<"fp-contract", "off|on|fast", "When a multiply and an add may fuse (default: on)">;
  defm fma_level : LlcValued<"nvptx-fma-level", "0|1|2", "0 is -fp-contract=off, the others are fast">;
  defm prec_div : LlcValued<"nvptx-prec-divf32", "0|1|2|3", "Float division: approx, full, IEEE, IEEE without FTZ">;
  defm prec_sqrt : LlcSwitch<"nvptx-prec-sqrtf32", "IEEE float square root; =0 for the approximate one">;
  defm denormal : LlcValued<"denormal-fp-math", "MODE", "ieee, preserve-sign, positive-zero or dynamic">;
  defm denormal_f32 : LlcValued<"denormal-fp-math-f32", "MODE", "The same for floats; preserve-sign flushes to zero">;
  defm reflect : LlcValued<"nvvm-reflect-add", "NAME=INT", "Make __nvvm_reflect(NAME) give INT; may be repeated">;
}

defm filetype : LlcValued<"filetype">;

// llc's flags that mean nothing for PTX, tune its own passes, or only permit a less exact result.
def Ignored : OptionGroup<"Ignored">;
let Group = Ignored in {
  foreach name = ["relocation-model", "code-model", "frame-pointer", "float-abi", "thread-model", "exception-model",
                  "debugger-tune", "dwarf-version", "mtune"] in
    defm ignored_ # !subst("-", "_", name) : LlcValued<name>;
  foreach name = ["asm-verbose", "verify-machineinstrs", "disable-verify", "function-sections", "data-sections",
                  "opaque-pointers", "dwarf-directory", "nvptx-sched4reg", "enable-misched", "enable-post-misched",
                  "fast-isel", "disable-lsr", "disable-simplify-libcalls", "enable-unsafe-fp-math",
                  "enable-no-infs-fp-math", "enable-no-nans-fp-math", "enable-no-signed-zeros-fp-math",
                  "enable-no-trapping-fp-math", "enable-approx-func-fp-math"] in
    defm ignored_ # !subst("-", "_", name) : LlcSwitch<name>;
}
