# Each command NAME has NAME.cpp, its flags in NAME.td, and a line in main.cpp. Those of `compile` are the library's.
set(commands run exec)

add_executable(ferry main.cpp command_line.cpp compile.cpp exec_child.cpp process_memory.cpp)
foreach(command ${commands})
  target_sources(ferry PRIVATE ${command}.cpp)
  ferry_flag_table(ferry ${command}.td)
endforeach()
target_compile_definitions(ferry PRIVATE FERRY_VERSION="${PROJECT_VERSION}")
set_property(SOURCE exec.cpp PROPERTY INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/runtime)
set_property(SOURCE exec.cpp PROPERTY COMPILE_DEFINITIONS FERRY_LIBDIR="${CMAKE_INSTALL_LIBDIR}")
target_link_libraries(ferry PRIVATE ferry_api)
ferry_pack_hot_functions(ferry)

add_custom_command(TARGET ferry POST_BUILD COMMAND ${CMAKE_COMMAND} -E create_symlink ferry
                                                   $<TARGET_FILE_DIR:ferry>/ferry-llc)

install(TARGETS ferry)
install(PROGRAMS $<TARGET_FILE_DIR:ferry>/ferry-llc TYPE BIN COMPONENT llc)

# Loading shared libraries and relocating take a third of a small compilation. Not every system has a static C library,
# and sanitizers need the shared one.
include(CheckLinkerFlag)
check_linker_flag(CXX -static FERRY_CAN_LINK_STATICALLY)
if(FERRY_CAN_LINK_STATICALLY AND NOT FERRY_SANITIZED AND ZLIB_ARCHIVE MATCHES "\\.a$" AND ZSTD_ARCHIVE MATCHES "\\.a$")
  target_sources(ferry PRIVATE static_unwinding.cpp)
  target_link_options(ferry PRIVATE -static -Wl,--eh-frame-hdr,--wrap=__register_frame_info,--wrap=__deregister_frame_info)
else()
  target_link_options(ferry PRIVATE -no-pie)
endif()
