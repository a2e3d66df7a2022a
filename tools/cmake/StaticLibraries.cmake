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

# Sets `links` to whether an archive finds all that it needs in the others, as Debian 13's libelf.a
# does not.
function(_avrhil_check_archive archive)
  include(CheckSourceCompiles)
  get_filename_component(name ${archive} NAME)
  string(MAKE_C_IDENTIFIER AVRHIL_LINKS_${name} result)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_REQUIRED_LIBRARIES
    -Wl,--start-group,--whole-archive ${archive} -Wl,--no-whole-archive ${ARGN} -Wl,--end-group)
  check_source_compiles(CXX "int main() {}" ${result})
  set(links ${${result}} PARENT_SCOPE)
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

# Debian has no archives of fmt and toml++, but their headers hold all their code. This makes one
# archive of both, and sets `headers` to a file of each.
function(_avrhil_add_header_archive archive)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated/${archive})
  file(CONFIGURE OUTPUT ${folder}/fmt.cpp CONTENT [[
#include <fmt/format-inl.h>
namespace fmt::detail {
template char decimal_point_impl<char>(locale_ref);
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template void vformat_to<char>(buffer<char>&, string_view, format_args, locale_ref);
}
]])
  file(CONFIGURE OUTPUT ${folder}/toml.cpp
    CONTENT "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")
  set_source_files_properties(${folder}/toml.cpp PROPERTIES COMPILE_OPTIONS -Og)
  add_library(${archive} STATIC ${folder}/fmt.cpp ${folder}/toml.cpp)
  target_compile_features(${archive} PRIVATE cxx_std_20)
  target_link_libraries(${archive} PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
  find_file(AVRHIL_FMT_HEADER fmt/format.h)
  find_file(AVRHIL_TOML_HEADER toml++/toml.h)
  set(headers ${AVRHIL_FMT_HEADER} ${AVRHIL_TOML_HEADER} PARENT_SCOPE)
endfunction()

# Sets `runtime` to the archives of GCC's own libraries, or to none.
function(_avrhil_find_runtime)
  set(runtime "" PARENT_SCOPE)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    message(STATUS "fmt, toml++ and the C++ runtime stay shared, as the compiler is not GCC")
    return()
  endif()
  set(archives "")
  foreach(name stdc++ gcc_eh)
    find_library(AVRHIL_ARCHIVE_${name} lib${name}.a HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
    if(NOT AVRHIL_ARCHIVE_${name})
      message(STATUS "fmt, toml++ and the C++ runtime stay shared, as there is no lib${name}.a")
      return()
    endif()
    list(APPEND archives ${AVRHIL_ARCHIVE_${name}})
  endforeach()
  set(runtime ${archives} PARENT_SCOPE)
endfunction()

# avrhil_link_statically(PROGRAM MODULE...). The archives come before the shared libraries on the
# linker's command line, which then drops those that it no longer needs. Their paths are written to
# static-libraries.txt, for the licences in the .deb and in tools/bundle.
function(avrhil_link_statically program)
  set(all "")
  if(AVRHIL_STATIC AND NOT AVRHIL_SANITIZE)
    set(found "")
    foreach(module IN LISTS ARGN)
      _avrhil_find_archives(${module})
      set(archives_of_${module} ${archives})
      list(APPEND found ${archives})
    endforeach()
    foreach(module IN LISTS ARGN)
      if(archives_of_${module})
        list(GET archives_of_${module} 0 own)
        _avrhil_check_archive(${own} ${found})
        if(links)
          list(APPEND all ${archives_of_${module}})
        else()
          message(STATUS "${module} stays a shared library, as ${own} does not link")
        endif()
      endif()
    endforeach()
  endif()
  list(REMOVE_DUPLICATES all)
  if(all)
    list(JOIN all "," group)
    _avrhil_find_runtime()
    # Later versions of fmt have other templates to instantiate, and need the shared runtime.
    if(runtime AND fmt_VERSION VERSION_LESS 11)
      _avrhil_add_header_archive(${program}_header_libraries)
      string(APPEND group ,${program}_header_libraries)
      target_link_options(${program} PRIVATE -static-libstdc++ -static-libgcc)
      list(APPEND all ${runtime} ${headers})
      list(FILTER all EXCLUDE REGEX "-NOTFOUND$")
    elseif(runtime)
      message(STATUS "fmt, toml++ and the C++ runtime stay shared, as fmt is 11 or later")
    endif()
    target_link_libraries(${program} PRIVATE avrhil::simulator "$<LINK_GROUP:RESCAN,${group}>")
    target_link_options(${program} PRIVATE LINKER:--as-needed,--gc-sections)
  endif()
  _avrhil_pack_relocations(${program})
  list(TRANSFORM all APPEND "\n")
  file(WRITE ${PROJECT_BINARY_DIR}/static-libraries.txt "" ${all})
endfunction()
