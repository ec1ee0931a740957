ferry_layer(codegen SOURCES codegen.cpp USES ptx LLVM core analysis)
