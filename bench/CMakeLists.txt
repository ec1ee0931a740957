# The benchmark's instruments. They are no part of the product: llc-stages is the only program with LLVM's NVPTX target.

add_executable(measure EXCLUDE_FROM_ALL measure.c)

add_executable(llc-stages EXCLUDE_FROM_ALL llc_stages.cpp)
ferry_link_llvm(llc-stages nvptx irreader)

add_executable(calls EXCLUDE_FROM_ALL calls.c)
target_link_libraries(calls PRIVATE ferry_library m)

set_target_properties(measure llc-stages calls PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(bench-tools DEPENDS measure llc-stages calls)

# A toolkit keeps libNVVM under nvvm/, and NVIDIA's Python packages beside their other files.
set(cuda ${PROJECT_SOURCE_DIR}/.deps/cuda)
find_library(NVVM_LIBRARY NAMES nvvm libnvvm.so.4 HINTS ${cuda}/nvvm/lib64 ${cuda}/lib)
find_path(NVVM_INCLUDE_DIR nvvm.h HINTS ${cuda}/nvvm/include ${cuda}/include)
if(NVVM_LIBRARY AND NVVM_INCLUDE_DIR)
  add_executable(nvvm-compile EXCLUDE_FROM_ALL nvvm_compile.c)
  target_include_directories(nvvm-compile SYSTEM PRIVATE ${NVVM_INCLUDE_DIR})
  target_link_libraries(nvvm-compile PRIVATE ${NVVM_LIBRARY})
  set_target_properties(nvvm-compile PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(bench-tools nvvm-compile)
endif()
