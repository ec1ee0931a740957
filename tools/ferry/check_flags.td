// The flags that `ferry run` and `ferry exec` share. check_flags.h reads them.

def Simulation : OptionGroup<"Simulation">, HelpText<"SIMULATION">;
let Group = Simulation in {
  defm seed : Valued<"seed", "N", "Pick another legal schedule (default: 0)">;
  defm threads : Valued<"threads", "N", "The host threads to use (default: one for each core)">;
  defm diagnostics : Valued<"diagnostics", "text|json", "How errors and findings are printed">;
}

def Checks : OptionGroup<"Checks">, HelpText<"CHECKS">;
let Group = Checks in {
  def no_check : Switch<"no-check", "Do not look for races, missing fences and the like">;
  def strict : Switch<"strict", "Also report what breaks only the letter of the ISA">;
  defm suppress : Valued<"suppress", "KIND[:[FILE:]LINE]", "Hide findings of a kind, anywhere or with a side on a line">;
  defm schedules : Valued<"schedules", "N", "Try N seeds, from --seed on">;
  defm trace : Valued<"trace", "FILE.json", "Write a timeline for Perfetto or chrome://tracing">;
}
