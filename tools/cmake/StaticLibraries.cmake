# Loading thirty shared libraries takes longer than a short scenario, so the program takes them from
# their static archives. avrhil::harness and the tests always use the shared ones.
option(AVRHIL_STATIC "Link libraries into the program where they have static archives" ON)

# Sets `archives` to those of a pkg-config module and of all that it needs, or to none.
function(_avrhil_find_archives module)
  pkg_check_modules(AVRHIL_${module} REQUIRED QUIET ${module})
  set(names ${AVRHIL_${module}_STATIC_LIBRARIES})
  list(REMOVE_ITEM names atomic dl m pthread rt stdc++)
  set(archives "")
  foreach(name IN LISTS names)
    find_library(AVRHIL_ARCHIVE_${name} lib${name}.a HINTS ${AVRHIL_${module}_STATIC_LIBRARY_DIRS})
    if(NOT AVRHIL_ARCHIVE_${name})
      message(STATUS "${module} stays a shared library, as there is no lib${name}.a")
      set(archives "")
      break()
    endif()
    list(APPEND archives ${AVRHIL_ARCHIVE_${name}})
  endforeach()
  set(archives ${archives} PARENT_SCOPE)
endfunction()

# Unpacked, the relocations that are read at each start take 0.7 MB. The check runs a program, because
# mold 1.10 takes the option and writes one that glibc refuses.
function(_avrhil_pack_relocations program)
  if(CMAKE_CROSSCOMPILING)
    return()
  endif()
  include(CheckSourceRuns)
  set(packing LINKER:-z,pack-relative-relocs)
  set(CMAKE_REQUIRED_LINK_OPTIONS ${packing} LINKER:--fatal-warnings)
  check_source_runs(C "int main(void) { return 0; }" AVRHIL_RUNS_WITH_PACKED_RELOCATIONS)
  if(AVRHIL_RUNS_WITH_PACKED_RELOCATIONS)
    target_link_options(${program} PRIVATE ${packing})
  endif()
endfunction()

# avrhil_link_statically(PROGRAM MODULE...). The archives come before the shared libraries on the
# linker's command line, which then drops those that it no longer needs. Their paths are written to
# static-libraries.txt, for the licences in the .deb and in tools/bundle.
function(avrhil_link_statically program)
  set(all "")
  if(AVRHIL_STATIC AND NOT AVRHIL_SANITIZE)
    foreach(module IN LISTS ARGN)
      _avrhil_find_archives(${module})
      list(APPEND all ${archives})
    endforeach()
  endif()
  list(REMOVE_DUPLICATES all)
  if(all)
    list(JOIN all "," group)
    target_link_libraries(${program} PRIVATE avrhil::simulator "$<LINK_GROUP:RESCAN,${group}>")
    target_link_options(${program} PRIVATE LINKER:--as-needed,--gc-sections)
  endif()
  _avrhil_pack_relocations(${program})
  list(TRANSFORM all APPEND "\n")
  file(WRITE ${PROJECT_BINARY_DIR}/static-libraries.txt "" ${all})
endfunction()
