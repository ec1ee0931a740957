ferry_layer(prepare SOURCES lower.cpp USES isa LLVM core analysis transformutils scalaropts vectorize)
