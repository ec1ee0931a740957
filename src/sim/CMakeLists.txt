file(GLOB sources CONFIGURE_DEPENDS *.cpp check/*.cpp instructions/*.cpp units/*.cpp)
ferry_layer(sim SOURCES ${sources} USES ptx numeric LLVM targetparser)
# A loop over lanes that cannot be vectorised is still right; wide vectors never cross the boundary of a function; and
# `&` on conditions keeps branches out of those loops.
target_compile_options(ferry_sim PRIVATE -Wno-pass-failed -Wno-psabi -Wno-bitwise-instead-of-logical)
