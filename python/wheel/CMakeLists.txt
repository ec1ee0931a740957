# What scikit-build-core builds: ferry's installed tree inside the package's folder, and the extension module on top.
# With -DFERRY_BUILD=DIR it takes a finished build, as `make wheel` does. Otherwise it makes one in build-wheel/.

cmake_minimum_required(VERSION 3.25)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)

if(NOT FERRY_BUILD)
  execute_process(COMMAND bash ${root}/scripts/setup.sh --llvm-for-pip ${Python_EXECUTABLE} OUTPUT_VARIABLE llvm
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  # Where the user names no compiler, scikit-build-core names the one that Python was built with.
  if(NOT "$ENV{CXX}" MATCHES clang)
    set(ENV{CC} ${llvm}/bin/clang)
    set(ENV{CXX} ${llvm}/bin/clang++)
  endif()
  set(FERRY_BUILD ${root}/build-wheel)
  execute_process(
    COMMAND ${CMAKE_COMMAND} --preset release --fresh -S ${root} -B ${FERRY_BUILD} -DLLVM_CONFIG=${llvm}/bin/llvm-config
            -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DPython_EXECUTABLE=${Python_EXECUTABLE} -DFERRY_PYTHON=OFF
            -DCMAKE_INSTALL_LIBDIR=lib -DFERRY_REQUIRE_EXEC=ON
    COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${FERRY_BUILD} COMMAND_ERROR_IS_FATAL ANY)
endif()

load_cache(${FERRY_BUILD} READ_WITH_PREFIX built_ CMAKE_C_COMPILER CMAKE_CXX_COMPILER)
set(CMAKE_C_COMPILER ${built_CMAKE_C_COMPILER})
set(CMAKE_CXX_COMPILER ${built_CMAKE_CXX_COMPILER})
project(ferry_wheel LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(tree ${PROJECT_BINARY_DIR}/tree)
file(REMOVE_RECURSE ${tree})
execute_process(COMMAND ${CMAKE_COMMAND} --install ${FERRY_BUILD} --prefix ${tree} --strip COMMAND_ERROR_IS_FATAL ANY)
# A wheel cannot hold links, and a linker script serves as well.
file(REMOVE ${tree}/lib/libferry.so)
file(WRITE ${tree}/lib/libferry.so "INPUT(libferry.so.0)\n")
find_package(ferry REQUIRED PATHS ${tree} NO_DEFAULT_PATH)
add_library(ferry_library ALIAS ferry::ferry)
add_subdirectory(.. extension)

add_executable(ferry-llc ferry_llc.c)
target_link_options(ferry-llc PRIVATE -s)
include(CheckLinkerFlag)
check_linker_flag(C -static FERRY_CAN_LINK_STATICALLY)
if(FERRY_CAN_LINK_STATICALLY)
  target_link_options(ferry-llc PRIVATE -static)
endif()

install(DIRECTORY ${tree}/include ${tree}/lib DESTINATION ferry USE_SOURCE_PERMISSIONS)
install(PROGRAMS ${tree}/bin/ferry DESTINATION ${SKBUILD_SCRIPTS_DIR})
install(TARGETS ferry-llc DESTINATION ${SKBUILD_SCRIPTS_DIR})
install(CODE "set(scripts [[${SKBUILD_SCRIPTS_DIR}]])")
install(SCRIPT trim_rpaths.cmake)
