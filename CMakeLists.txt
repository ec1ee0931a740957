cmake_minimum_required(VERSION 3.25)
project(ferry VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
include(cmake/llvm.cmake)
include(cmake/layers.cmake)

foreach(layer support isa ptx prepare codegen)
  add_subdirectory(src/${layer})
endforeach()
