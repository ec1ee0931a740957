ferry_layer(
  prepare
  SOURCES link.cpp optimize.cpp reflect.cpp simplifier.cpp
  SOURCES lower.cpp
  USES isa
  LLVM core analysis transformutils scalaropts vectorize instcombine linker)
