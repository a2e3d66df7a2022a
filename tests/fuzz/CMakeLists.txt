# libFuzzer targets, which tools/fuzz builds with clang in a folder of their own. In any other build
# they are only known to the linter.
option(AVRHIL_FUZZ "Build the fuzzers (needs clang)" OFF)
set(fuzzers diagram duration elf gdb hex pin scenario)

if(NOT AVRHIL_FUZZ)
  list(TRANSFORM fuzzers APPEND .cpp)
  add_library(fuzzers OBJECT EXCLUDE_FROM_ALL ${fuzzers})
  avrhil_host_target(fuzzers)
  return()
endif()

add_custom_target(fuzzers)
foreach(library avrhil_simulator avrhil_harness)
  target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
foreach(fuzzer IN LISTS fuzzers)
  add_executable(fuzz_${fuzzer} ${fuzzer}.cpp)
  avrhil_host_target(fuzz_${fuzzer})
  target_compile_options(fuzz_${fuzzer} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_${fuzzer} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${fuzzer} PRIVATE avrhil::harness)
  add_dependencies(fuzzers fuzz_${fuzzer})
endforeach()
