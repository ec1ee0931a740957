# The C interface's tests, which tests/python/test_library.py runs.

find_package(GTest QUIET HINTS ${LLVM_LIBDIR}/cmake)
if(GTest_FOUND)
  add_executable(library-tests EXCLUDE_FROM_ALL compile_test.cpp host_test.cpp launch_test.cpp)
  target_compile_definitions(library-tests PRIVATE FERRY_KERNELS="${PROJECT_SOURCE_DIR}/kernels")
  target_link_libraries(library-tests PRIVATE ferry_library GTest::gtest_main)
  add_dependencies(test-tools library-tests)
endif()

# So that the linter knows how to compile it.
add_library(c-example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/c/tma_scale.c)
target_link_libraries(c-example PRIVATE ferry_library)
