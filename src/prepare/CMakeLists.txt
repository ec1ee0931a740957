ferry_layer(
  prepare
  SOURCES link.cpp math_calls.cpp optimize.cpp reflect.cpp simplifier.cpp
  SOURCES lower/arithmetic.cpp lower/atomics.cpp lower/float_intrinsics.cpp lower/integer_intrinsics.cpp
          lower/loop_counters.cpp lower/lower.cpp lower/memory.cpp lower/loops.cpp lower/shared_steps.cpp lower/stack_slots.cpp lower/switches.cpp
          lower/vector_intrinsics.cpp lower/wgmma_waits.cpp
  USES isa
  LLVM core analysis transformutils scalaropts instcombine linker)
