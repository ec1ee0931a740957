ferry_layer(numeric SOURCES arithmetic.cpp format.cpp USES support)
target_compile_options(ferry_numeric PUBLIC -ffp-contract=off -fno-math-errno)
