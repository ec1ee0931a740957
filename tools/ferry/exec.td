// The flags of `ferry exec`.

include "flags.td"
include "check_flags.td"

let Group = Simulation in
defm target : Valued<"target", "sm_NN", "The GPU, and the PTX to prefer (default: that of the program's PTX)">;
