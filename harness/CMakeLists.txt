# The harness library and the avrhil program.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
set(program_sources ${sources})
list(FILTER program_sources INCLUDE REGEX "^cli/")
list(FILTER sources EXCLUDE REGEX "^cli/")

add_library(avrhil_harness STATIC ${sources})
add_library(avrhil::harness ALIAS avrhil_harness)
set_target_properties(avrhil_harness PROPERTIES EXPORT_NAME harness)
avrhil_host_target(avrhil_harness)
avrhil_precompile_headers(avrhil_harness)
target_link_libraries(avrhil_harness
  PUBLIC avrhil::simulator
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml tomlplusplus::tomlplusplus
    PkgConfig::ICU PkgConfig::LUA PkgConfig::RE2)

add_executable(avrhil ${program_sources})
avrhil_host_target(avrhil)
avrhil_precompile_headers(avrhil)
target_link_libraries(avrhil PRIVATE avrhil::harness CLI11::CLI11 fmt::fmt)
include(StaticLibraries)
avrhil_link_statically(avrhil
  icu-i18n inih libarchive libdw libelf libpng lua5.4-c++ nettle pugixml re2 simavr vterm yaml-0.1)

# Each file in an assets folder is built in, as "embedded/NAME.hpp".
include(Embed)
file(GLOB assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */assets/*)
set(program_assets ${assets})
list(FILTER program_assets INCLUDE REGEX "^cli/")
list(FILTER assets EXCLUDE REGEX "^cli/")
set(own_scripts lua/assets/sandbox.lua script/assets/api.lua)
list(REMOVE_ITEM assets ${own_scripts})
avrhil_embed_lua(avrhil_harness ${own_scripts})
avrhil_embed(avrhil_harness ${assets})
avrhil_embed(avrhil ${program_assets})

# Only these files learn the version and the folders, so that a change rebuilds little.
set_source_files_properties(support/version.cpp PROPERTIES
  COMPILE_DEFINITIONS AVRHIL_VERSION="${PROJECT_VERSION}")
set(shipped_folders
  AVRHIL_SOURCE_TREE="${PROJECT_SOURCE_DIR}"
  AVRHIL_BUILD_TREE="${PROJECT_BINARY_DIR}"
  AVRHIL_INSTALLED_DATA="${CMAKE_INSTALL_FULL_DATADIR}/avrhil")
set_source_files_properties(support/shipped.cpp PROPERTIES COMPILE_DEFINITIONS "${shipped_folders}")

# The command line is parsed once, and optimising CLI11 fully takes longer than any other file.
set_source_files_properties(cli/parser.cpp PROPERTIES
  COMPILE_OPTIONS -Og SKIP_PRECOMPILE_HEADERS ON)

# A folder with a CMakeLists.txt adds its own libraries and embedded files.
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(list_file IN LISTS lists)
  get_filename_component(folder ${list_file} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

avrhil_batch_sources(avrhil_harness COLD "^(compile|config|gdb|grade|mutate|starter|unit)/")
avrhil_batch_sources(avrhil COLD "^cli/")
