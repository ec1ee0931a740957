# Each command NAME has NAME.cpp, its flags in NAME.td, and a line in main.cpp.
set(commands compile run)

add_executable(ferry main.cpp command_line.cpp process_memory.cpp)
foreach(command ${commands})
  add_custom_command(
    OUTPUT ${command}.inc
    COMMAND ${LLVM_BINDIR}/llvm-tblgen -gen-opt-parser-defs -I ${LLVM_INCLUDEDIR} -I ${CMAKE_CURRENT_SOURCE_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/${command}.td -o ${command}.inc
    DEPENDS ${command}.td flags.td)
  target_sources(ferry PRIVATE ${command}.cpp ${command}.inc)
endforeach()
target_include_directories(ferry SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(ferry PRIVATE FERRY_VERSION="${PROJECT_VERSION}")
target_link_libraries(ferry PRIVATE ferry_api)
ferry_link_llvm(ferry option)

add_custom_command(TARGET ferry POST_BUILD COMMAND ${CMAKE_COMMAND} -E create_symlink ferry
                                                   $<TARGET_FILE_DIR:ferry>/ferry-llc)

# Loading shared libraries and relocating take a third of a small compilation. Not every system has a static C library,
# and sanitizers need the shared one.
include(CheckLinkerFlag)
check_linker_flag(CXX -static FERRY_CAN_LINK_STATICALLY)
if(FERRY_CAN_LINK_STATICALLY AND NOT "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}" MATCHES "-fsanitize"
   AND ZLIB_ARCHIVE MATCHES "\\.a$" AND ZSTD_ARCHIVE MATCHES "\\.a$")
  target_link_options(ferry PRIVATE -static)
else()
  target_link_options(ferry PRIVATE -no-pie)
endif()
