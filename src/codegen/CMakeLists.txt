ferry_layer(codegen SOURCES
  bits.cpp
  builder.cpp
  codegen.cpp
  error.cpp
  intrinsics/arithmetic.cpp
  intrinsics/binding.cpp
  intrinsics/copies.cpp
  intrinsics/matrices.cpp
  intrinsics/memory.cpp
  intrinsics/nvvm.cpp
  intrinsics/textures.cpp
  intrinsics/threads.cpp
  line_table.cpp
  output.cpp
  pointer_spaces.cpp
  spaces.cpp
  type_layout.cpp
  USES ptx LLVM core analysis)
