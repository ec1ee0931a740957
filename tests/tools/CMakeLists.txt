# Programs through which the tests reach parts of the libraries that no command shows.

add_executable(reprint EXCLUDE_FROM_ALL reprint.cpp)
target_link_libraries(reprint PRIVATE ferry_ptx)
add_executable(observe EXCLUDE_FROM_ALL observe.cpp)
target_link_libraries(observe PRIVATE ferry_sim)
add_custom_target(test-tools DEPENDS reprint observe)

# With the preset `fuzz`, this is a libFuzzer program. In other builds it is only compiled.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "fuzzer-no-link")
  add_executable(fuzz-parser EXCLUDE_FROM_ALL fuzz_parser.cpp)
  target_link_options(fuzz-parser PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz-parser OBJECT EXCLUDE_FROM_ALL fuzz_parser.cpp)
  add_dependencies(test-tools fuzz-parser)
endif()
target_link_libraries(fuzz-parser PRIVATE ferry_ptx)
