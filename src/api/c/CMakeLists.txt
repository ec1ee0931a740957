# libferry.so. It holds its own LLVM and C++ runtime, and hides them: Triton and JAX load other copies into the process.

# All but compiling. The stand-ins of runtime/ link this too.
add_library(ferry_c STATIC device.cpp launch.cpp module.cpp result.cpp tensor_map.cpp)
target_include_directories(ferry_c PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(ferry_c PRIVATE FERRY_VERSION="${PROJECT_VERSION}")
target_link_libraries(ferry_c PUBLIC ferry_api)

add_library(ferry_library SHARED allocation_limit.cpp compile.cpp $<TARGET_OBJECTS:ferry_c>)
set_target_properties(
  ferry_library
  PROPERTIES OUTPUT_NAME ferry
             EXPORT_NAME ferry
             SOVERSION 0
             LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(ferry_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(ferry_library PRIVATE ferry_api)
ferry_pack_hot_functions(ferry_library)
target_link_options(ferry_library PRIVATE -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map -Wl,-z,nodelete
                    -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
if(NOT FERRY_SANITIZED)
  target_link_options(ferry_library PRIVATE -static-libstdc++ -static-libgcc -Wl,-z,defs)
endif()

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ferry)
install(TARGETS ferry_library EXPORT ferry INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)
install(EXPORT ferry NAMESPACE ferry:: FILE ferry-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(ferry-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ferry-config-version.cmake DESTINATION ${package_dir})

# Relative to itself, since the prefix is chosen only when installing.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(ferry.pc.in ferry.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ferry.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
