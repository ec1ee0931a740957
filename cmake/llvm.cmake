# LLVM and MLIR, as static archives. Their own CMake targets are not used: on Debian they pull in the shared libLLVM,
# which costs 20 ms at start-up and holds the NVPTX target.

find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config NAMES_PER_DIR HINTS ${PROJECT_SOURCE_DIR}/.deps/llvm/bin REQUIRED)
foreach(query version includedir libdir bindir)
  string(TOUPPER ${query} name)
  execute_process(COMMAND ${LLVM_CONFIG} --${query} OUTPUT_VARIABLE LLVM_${name} OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
endforeach()
if(NOT LLVM_VERSION MATCHES "^22\\.")
  message(FATAL_ERROR "ferry needs LLVM 22, but ${LLVM_CONFIG} is ${LLVM_VERSION}. `make` fetches it.")
endif()

find_package(Threads REQUIRED)
find_library(ZLIB_ARCHIVE NAMES libz.a z NAMES_PER_DIR HINTS ${LLVM_LIBDIR} REQUIRED)
find_library(ZSTD_ARCHIVE NAMES libzstd.a zstd NAMES_PER_DIR HINTS ${LLVM_LIBDIR} REQUIRED)

add_library(llvm_support INTERFACE)
target_include_directories(llvm_support SYSTEM INTERFACE ${LLVM_INCLUDEDIR})
target_link_libraries(llvm_support INTERFACE ${LLVM_LIBDIR}/libLLVMSupport.a ${LLVM_LIBDIR}/libLLVMDemangle.a
                      ${ZLIB_ARCHIVE} ${ZSTD_ARCHIVE} Threads::Threads ${CMAKE_DL_LIBS})

# Links `target` with the named LLVM components and all that they need.
function(ferry_link_llvm target)
  execute_process(COMMAND ${LLVM_CONFIG} --link-static --quote-paths --libfiles ${ARGN} OUTPUT_VARIABLE archives
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(archives UNIX_COMMAND ${archives})
  target_link_libraries(${target} PRIVATE ${archives} llvm_support)
endfunction()
