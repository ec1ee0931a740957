ferry_layer(support SOURCES diagnostic.cpp files.cpp guard.cpp)
