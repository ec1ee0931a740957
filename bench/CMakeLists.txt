# The benchmark's instruments. They are no part of the product: llc-stages is the only program with LLVM's NVPTX target.

add_executable(measure EXCLUDE_FROM_ALL measure.c)

add_executable(llc-stages EXCLUDE_FROM_ALL llc_stages.cpp)
ferry_link_llvm(llc-stages nvptx irreader)

set_target_properties(measure llc-stages PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(bench-tools DEPENDS measure llc-stages)
