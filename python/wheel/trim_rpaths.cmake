# conda-forge's clang makes whatever it links search its own folder for libraries, and pip deletes that folder.
# This runs at installation, and keeps only the paths that are relative to each file.

file(GLOB_RECURSE binaries ${CMAKE_INSTALL_PREFIX}/ferry/*.so* ${scripts}/*)
foreach(binary IN LISTS binaries)
  unset(rpath)
  unset(runpath)
  file(READ_ELF ${binary} RPATH rpath RUNPATH runpath CAPTURE_ERROR not_elf)
  set(paths ${rpath} ${runpath})
  if(paths)
    list(FILTER paths INCLUDE REGEX "^\\$ORIGIN")
    list(JOIN paths : paths)
    file(RPATH_SET FILE ${binary} NEW_RPATH "${paths}")
  endif()
endforeach()
