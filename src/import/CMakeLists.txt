ferry_layer(import SOURCES import.cpp layout.cpp USES isa LLVM core asmparser bitreader)
