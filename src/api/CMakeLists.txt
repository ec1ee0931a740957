ferry_layer(api SOURCES arguments.cpp array.cpp compile.cpp cuda.cpp launch_json.cpp launch_request.cpp run.cpp
            USES import import_mlir prepare codegen sim LLVM core)
