ferry_layer(
  api
  SOURCES arguments.cpp array.cpp compile.cpp cuda.cpp kernels.cpp launch_json.cpp launch_request.cpp run.cpp
          flags/compile_flags.cpp flags/flag_reader.cpp
  USES import import_mlir prepare codegen sim
  LLVM core option)
ferry_flag_table(ferry_api flags/compile.td)
add_subdirectory(c)
