ferry_layer(ptx SOURCES print.cpp USES isa)
