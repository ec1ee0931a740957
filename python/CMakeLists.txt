# The extension module of the package in ferry/. A checkout builds it in place; wheel/ builds it for a wheel.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter OPTIONAL_COMPONENTS Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT TARGET Python::Module OR NOT nanobind_ROOT)
  set(problem "The Python package needs nanobind and Python's headers (Debian: python3-dev) for ${Python_EXECUTABLE}")
  if(SKBUILD)
    message(FATAL_ERROR "${problem}.")
  endif()
  message(STATUS "${problem}, and is left out. `make deps` installs them.")
  # Configures again once it has.
  file(GLOB installed CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.deps/venv/lib/*/site-packages/nanobind)
  return()
endif()
find_package(nanobind CONFIG REQUIRED)

# nanobind has the stable ABI from Python 3.12 on, and ignores the option before that.
nanobind_add_module(_native STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN ferry
                    native/calls.cpp native/launch.cpp native/module.cpp native/span.cpp)
target_link_libraries(_native PRIVATE ferry_library)
target_link_options(_native PRIVATE -static-libstdc++ -Wl,--exclude-libs,ALL)

if(SKBUILD)
  set_target_properties(_native PROPERTIES INSTALL_RPATH $ORIGIN/lib)
  install(TARGETS _native DESTINATION ferry)
else()
  set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/ferry)
  add_custom_target(python-package DEPENDS _native)
endif()
