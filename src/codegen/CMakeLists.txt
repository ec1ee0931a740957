ferry_layer(codegen SOURCES
  bits.cpp
  builder.cpp
  codegen.cpp
  error.cpp
  line_table.cpp
  output.cpp
  pointer_spaces.cpp
  spaces.cpp
  type_layout.cpp
  USES ptx LLVM core analysis)
