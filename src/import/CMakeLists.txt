ferry_layer(
  import
  SOURCES bitcode.cpp calls.cpp import.cpp layout.cpp log.cpp newer_intrinsics.cpp newer_syntax.cpp positions.cpp
          source.cpp text.cpp type_aliases.cpp verify.cpp
  USES isa
  LLVM core asmparser bitreader)
add_subdirectory(mlir)
