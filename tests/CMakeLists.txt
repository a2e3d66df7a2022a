find_package(Catch2 REQUIRED)
find_program(BATS bats REQUIRED)

function(_avrhil_test_settings name)
  avrhil_host_target(${name})
  # Test bodies are long and run once: optimising them would only slow the build.
  target_compile_options(${name} PRIVATE -O0)
  target_compile_definitions(${name} PRIVATE
    AVRHIL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" AVRHIL_BUILD_DIR="${PROJECT_BINARY_DIR}")
  target_link_libraries(${name} PRIVATE Catch2::Catch2WithMain fmt::fmt)
endfunction()

# Every test program shares these precompiled headers.
file(CONFIGURE OUTPUT test_headers.cpp CONTENT "")
add_library(test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/test_headers.cpp)
_avrhil_test_settings(test_headers)
avrhil_precompile_headers(test_headers support/catch.hpp)

# avrhil_catch_test(NAME SOURCES file... [LIBRARIES target...]): one Catch2 program, as one test.
function(avrhil_catch_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  _avrhil_test_settings(${name})
  target_precompile_headers(${name} REUSE_FROM test_headers)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# Each folder with a CMakeLists.txt adds its own tests and test firmware.
file(GLOB_RECURSE lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(FILTER lists INCLUDE REGEX "/")
list(FILTER lists EXCLUDE REGEX "/fixtures/")
foreach(list_file IN LISTS lists)
  get_filename_component(folder ${list_file} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

# Each .bats file drives the built programs as a user does.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.bats)
foreach(script IN LISTS scripts)
  add_test(NAME ${script} COMMAND ${BATS} ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${script} PROPERTIES ENVIRONMENT AVRHIL_BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()

# The longest go first, and then the programs, so that none is left to run alone at the end.
set_tests_properties(games/rubric.bats games/scenarios.bats install/archive.bats
  install/fetch_content.bats install/package.bats probes/probes.bats report/html.bats
  report/seen.bats PROPERTIES COST 1000)
