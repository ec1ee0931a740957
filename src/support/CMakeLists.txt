ferry_layer(support SOURCES diagnostic.cpp)
