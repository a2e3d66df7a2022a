cmake_minimum_required(VERSION 3.25)
project(avrhil VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Hardware-in-the-loop simulator and test harness for AVR firmware")

option(AVRHIL_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
# Each compiler has warnings of its own, which must not stop a user's build. CI has GCC 12.
set(stops_at_warnings OFF)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL GNU
    AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
  set(stops_at_warnings ON)
endif()
option(AVRHIL_WARNINGS_AS_ERRORS "Stop at a compiler warning" ${stops_at_warnings})
option(AVRHIL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2")
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/tools/cmake)
include(GNUInstallDirs)
include(Dependencies)
include(HostTarget)
include(Batches)
include(AvrFirmware)
include(Embed)
include(MovedHeaders)

add_subdirectory(firmware)
add_subdirectory(simulator)
add_subdirectory(harness)
include(Install)

if(AVRHIL_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools/benchmarks)
  add_subdirectory(tools/parts)
endif()
