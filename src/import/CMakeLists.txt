ferry_layer(
  import
  SOURCES bitcode.cpp import.cpp intrinsic_calls.cpp layout.cpp log.cpp positions.cpp source.cpp text.cpp verify.cpp
  USES isa
  LLVM core asmparser bitreader)
add_subdirectory(mlir)
