add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffunction-sections -fdata-sections)
# Keeping the start-up code in one place saves a page fault for each of LLVM's global constructors.
add_link_options(-fuse-ld=lld -Wl,--gc-sections -Wl,-z,keep-text-section-prefix)
if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}" MATCHES "-fsanitize")
  set(FERRY_SANITIZED ON)
endif()

# Declares the library of the folder src/<name>. It can include only its own headers and those of the layers it USES:
# each layer's include directory holds a single link, to that layer's folder.
function(ferry_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LLVM")
  set(include_dir ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_dir})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_dir}/${name} SYMBOLIC)

  add_library(ferry_${name} STATIC ${arg_SOURCES})
  target_include_directories(ferry_${name} PUBLIC ${include_dir})
  list(TRANSFORM arg_USES PREPEND ferry_)
  target_link_libraries(ferry_${name} PUBLIC ${arg_USES} llvm_support)
  if(arg_LLVM)
    ferry_link_llvm(ferry_${name} ${arg_LLVM})
  endif()
endfunction()

# A compilation runs a small part of the code, once. Keeping that part together saves page faults and TLB misses.
function(ferry_pack_hot_functions target)
  set(list ${PROJECT_SOURCE_DIR}/cmake/hot_functions.txt)
  target_link_options(${target} PRIVATE -Wl,--symbol-ordering-file=${list} -Wl,--no-warn-symbol-ordering)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${list})
endfunction()

# Makes NAME.inc, for src/api/flags/flag_table.h, from NAME.td.
function(ferry_flag_table target file)
  cmake_path(GET file STEM name)
  set(shared ${PROJECT_SOURCE_DIR}/src/api/flags)
  file(GLOB neighbours ${CMAKE_CURRENT_SOURCE_DIR}/*.td)
  add_custom_command(
    OUTPUT flags/${name}.inc
    COMMAND ${LLVM_BINDIR}/llvm-tblgen -gen-opt-parser-defs -I ${LLVM_INCLUDEDIR} -I ${shared} -I ${CMAKE_CURRENT_SOURCE_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/${file} -o flags/${name}.inc
    DEPENDS ${file} ${neighbours} ${shared}/flags.td)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/flags)
  target_sources(${target} PRIVATE flags/${name}.inc)
  target_include_directories(${target} SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/flags)
endfunction()
