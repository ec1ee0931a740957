# The stand-ins of `ferry exec`. libcuda.so.1 holds the implementation; each libcudart is only names for it.

option(FERRY_REQUIRE_EXEC "Fail if the stand-ins of `ferry exec` cannot be built" OFF)

execute_process(COMMAND ${Python_EXECUTABLE} -c "import sys; print(*sys.path, sep=';', end='')"
                OUTPUT_VARIABLE python_path)
find_path(FERRY_CUDA_INCLUDE_DIR cuda_runtime_api.h
          HINTS ${PROJECT_SOURCE_DIR}/.deps/cuda ${python_path} ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda
          PATH_SUFFIXES nvidia/cu13/include include)
find_path(LZ4_INCLUDE_DIR lz4.h HINTS ${LLVM_INCLUDEDIR})
find_library(LZ4_ARCHIVE NAMES liblz4.a lz4 NAMES_PER_DIR HINTS ${LLVM_LIBDIR})
if(EXISTS ${FERRY_CUDA_INCLUDE_DIR}/cuda.h AND EXISTS ${FERRY_CUDA_INCLUDE_DIR}/crt/host_defines.h)
  file(STRINGS ${FERRY_CUDA_INCLUDE_DIR}/cuda.h is_cuda_13 REGEX "^#define CUDA_VERSION 13[0-9][0-9][0-9]$")
endif()
if(NOT is_cuda_13 OR NOT LZ4_INCLUDE_DIR OR NOT LZ4_ARCHIVE)
  unset(FERRY_CUDA_INCLUDE_DIR CACHE)
  set(level WARNING)
  if(FERRY_REQUIRE_EXEC)
    set(level FATAL_ERROR)
  endif()
  message(${level} "`ferry exec` needs CUDA 13's headers and lz4's, and is left out without them. `make` fetches both.")
  return()
endif()

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/ferry)
# Otherwise CMake pads the path with empty entries, and the loader would search the current folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

set(calls
    cudart/device.cpp cudart/errors.cpp cudart/graph.cpp cudart/launch.cpp cudart/memory.cpp cudart/registration.cpp
    cudart/stream.cpp cudart/version12.cpp
    driver/context.cpp driver/copy.cpp driver/device.cpp driver/entry_points.cpp driver/function.cpp driver/graph.cpp
    driver/memory.cpp driver/module.cpp driver/stream.cpp driver/tensor_map.cpp)
set(outputs calls.h error_names.h libcuda.cpp libcuda.map libcudart12.cpp libcudart12.map libcudart13.cpp
            libcudart13.map)
list(TRANSFORM outputs PREPEND ${generated}/)
add_custom_command(OUTPUT ${outputs} DEPENDS generate_exports.py ${calls}
                   COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/generate_exports.py
                           ${FERRY_CUDA_INCLUDE_DIR} ${generated} VERBATIM)

add_library(ferry_libcuda SHARED ${calls} ${generated}/libcuda.cpp
            core/call.cpp core/context.cpp core/copy.cpp core/cubin.cpp core/fat_binary.cpp core/gpu.cpp core/graph.cpp
            core/launch.cpp core/memory.cpp core/module.cpp core/occupancy.cpp core/queue.cpp core/report.cpp
            core/stream.cpp)
target_include_directories(ferry_libcuda PUBLIC .)
target_compile_definitions(ferry_libcuda PUBLIC CUDA_ENABLE_DEPRECATED)
target_include_directories(ferry_libcuda SYSTEM PUBLIC ${generated} ${FERRY_CUDA_INCLUDE_DIR} PRIVATE ${LZ4_INCLUDE_DIR})
# The C interface is linked in. libferry.so has the compiler too, which would double the time to start.
target_link_libraries(ferry_libcuda PRIVATE ferry_c ferry_support ${LZ4_ARCHIVE})
# Programs call into these from their last destructors, so they are never unloaded.
target_link_options(ferry_libcuda PUBLIC LINKER:-z,nodelete,-Bsymbolic,--as-needed
                    PRIVATE LINKER:--version-script=${generated}/libcuda.map)
if(NOT FERRY_SANITIZED)
  target_link_options(ferry_libcuda PUBLIC -static-libstdc++ -static-libgcc LINKER:-z,defs)
endif()
# Each is one file, named as programs ask for it: a wheel cannot hold links.
set_target_properties(ferry_libcuda PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1)

foreach(major 12 13)
  add_library(ferry_libcudart${major} SHARED ${generated}/libcudart${major}.cpp)
  target_link_libraries(ferry_libcudart${major} PRIVATE ferry_libcuda)
  target_link_options(ferry_libcudart${major} PRIVATE LINKER:--version-script=${generated}/libcudart${major}.map)
  set_target_properties(ferry_libcudart${major} PROPERTIES OUTPUT_NAME cudart SUFFIX .so.${major} INSTALL_RPATH $ORIGIN)
endforeach()

add_library(ferry_redirect MODULE redirect.c)
target_link_libraries(ferry_redirect PRIVATE ${CMAKE_DL_LIBS})

set(libraries ferry_libcuda ferry_libcudart12 ferry_libcudart13 ferry_redirect)
add_custom_target(ferry_runtime DEPENDS ${libraries})
install(TARGETS ${libraries} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/ferry)
