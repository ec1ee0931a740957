ferry_layer(api SOURCES compile.cpp cuda.cpp USES import import_mlir prepare codegen LLVM core)
