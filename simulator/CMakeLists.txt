file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(NOT AVRHIL_TRANSLATES)
  list(FILTER sources EXCLUDE REGEX "/x86_64/")
endif()
add_library(avrhil_simulator STATIC ${sources})
add_library(avrhil::simulator ALIAS avrhil_simulator)
set_target_properties(avrhil_simulator PROPERTIES EXPORT_NAME simulator)
avrhil_host_target(avrhil_simulator)
avrhil_precompile_headers(avrhil_simulator)
target_include_directories(avrhil_simulator INTERFACE $<BUILD_INTERFACE:${AVRHIL_OLD_HEADERS}>)
target_link_libraries(avrhil_simulator PRIVATE
  fmt::fmt PkgConfig::ICU PkgConfig::SIMAVR PkgConfig::VTERM PkgConfig::LIBELF PkgConfig::LIBDW)

# Specs and chip tables are long lists that are made once: optimising them would only slow the build.
avrhil_batch_sources(avrhil_simulator COLD "/spec\\.cpp$|^mcu/chips/")
if(NOT AVRHIL_BATCHES)
  file(GLOB specs CONFIGURE_DEPENDS parts/*/spec.cpp)
  set_source_files_properties(${specs} PROPERTIES COMPILE_OPTIONS -Og SKIP_PRECOMPILE_HEADERS ON)
endif()
