# A project that tests firmware with avrhil, from Catch2 and from a suite of Lua scenarios.
cmake_minimum_required(VERSION 3.25)
project(simon_tests LANGUAGES CXX)

set(AVRHIL_GIT_URL "" CACHE STRING "Build avrhil from this repository, not use an installed one")
set(AVRHIL_GIT_TAG main CACHE STRING "The branch, tag or commit to build")
if(AVRHIL_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(avrhil GIT_REPOSITORY ${AVRHIL_GIT_URL} GIT_TAG ${AVRHIL_GIT_TAG})
  FetchContent_MakeAvailable(avrhil)
else()
  find_package(avrhil 0.1 REQUIRED)
endif()
find_package(Catch2 REQUIRED)
enable_testing()

add_executable(simon_test simon_test.cpp)
target_link_libraries(simon_test PRIVATE avrhil::harness Catch2::Catch2WithMain)
add_test(NAME simon_test COMMAND simon_test)

avrhil_add_suite(scenarios)
