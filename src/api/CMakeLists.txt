ferry_layer(api SOURCES compile.cpp USES import prepare codegen LLVM core)
