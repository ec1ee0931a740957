ferry_layer(prepare SOURCES reflect.cpp lower.cpp USES isa LLVM core analysis transformutils scalaropts vectorize)
