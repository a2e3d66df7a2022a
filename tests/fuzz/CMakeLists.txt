# The fuzzer's targets. tools/fuzz builds them with libFuzzer; any other build tries their seeds.
option(AVRHIL_FUZZ "Build the fuzzer (needs clang)" OFF)
file(GLOB targets CONFIGURE_DEPENDS targets/*.cpp)
avr_firmware(tests/firmware/fuzz/types SOURCES ${PROJECT_SOURCE_DIR}/tests/firmware/fuzz/types.cpp
  LINK_FLAGS -nostartfiles -Wl,--no-gc-sections)
set(images tests_firmware_fuzz_types tests_firmware_insides_variables)

if(NOT AVRHIL_FUZZ)
  avrhil_catch_test(fuzz_seeds SOURCES findings_test.cpp seeds_test.cpp target.cpp ${targets}
    LIBRARIES avrhil::harness)
  set_target_properties(fuzz_seeds PROPERTIES UNITY_BUILD ON)
  add_dependencies(fuzz_seeds ${images})
  return()
endif()

# These are compiled again, with sanitizers and counters, and take the place of the libraries' own.
set(simulator_readers
  board/pinout buses/serial_format buses/usb_requests image/* parts/ds1307/calendar
  parts/sd_card/card_memory parts/sd_card/fat_* parts/settings support/text_file support/utf8
  terminal/terminal*)
set(harness_readers
  bench/binary_data bench/lookalike bench/regex_syntax bench/text_pattern bench/text_search
  bench/units bench/variable_*
  compile/archive* compile/atmel_expressions compile/atmel_syntax compile/avra_output
  compile/eclipse compile/file_* compile/inline_variables compile/library_wishes compile/main_file
  compile/newer_syntax compile/platformio* compile/project compile/properties compile/prototypes
  compile/readings compile/source_filter compile/statements compile/studio compile/tokens
  compile/tool_messages compile/words
  config/* config/wokwi/* device/device_file device/device_spec
  document/builder document/json document/toml document/value document/yaml
  gdb/handler_prologue gdb/packets gdb/session gdb/state_access
  grade/csv grade/grade_json grade/names grade/roster grade/site_names
  grade/student_words grade/suspect_lines grade/wiring/source_*
  lua/lua_pattern_cost mutate/mutations play/console/keyboard play/console/plain_text
  play/record/lua_text result/merge result/result_json script/yaml/steps
  support/build_flags support/escape unit/test_output)
list(TRANSFORM simulator_readers PREPEND ${PROJECT_SOURCE_DIR}/simulator/)
list(TRANSFORM harness_readers PREPEND ${PROJECT_SOURCE_DIR}/harness/)
set(patterns ${simulator_readers} ${harness_readers})
list(TRANSFORM patterns APPEND .cpp)
file(GLOB readers CONFIGURE_DEPENDS ${patterns})

add_library(fuzzed_readers OBJECT ${readers})
avrhil_host_target(fuzzed_readers)
avrhil_precompile_headers(fuzzed_readers)
foreach(library avrhil_simulator avrhil_harness)
  target_include_directories(fuzzed_readers SYSTEM PRIVATE
    $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
  target_compile_definitions(fuzzed_readers PRIVATE
    $<TARGET_PROPERTY:${library},COMPILE_DEFINITIONS>)
  target_compile_options(fuzzed_readers PRIVATE $<TARGET_PROPERTY:${library},COMPILE_OPTIONS>)
endforeach()
# The checks that are left out double the cost, and ASan finds what they would.
target_compile_options(fuzzed_readers PRIVATE
  -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined,fuzzer-no-link
  -fno-sanitize-recover=all -fno-sanitize=alignment,function,null,object-size,pointer-overflow,vptr
  -fno-sanitize-coverage=indirect-calls,stack-depth,trace-cmp
  -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/unguided.txt)

add_executable(fuzz main.cpp target.cpp ${targets})
avrhil_host_target(fuzz)
add_dependencies(fuzz ${images})
set_target_properties(fuzz PROPERTIES UNITY_BUILD ON)
target_compile_definitions(fuzz PRIVATE
  AVRHIL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" AVRHIL_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_compile_options(fuzz PRIVATE -gline-tables-only)
target_link_options(fuzz PRIVATE -fsanitize=address,undefined,fuzzer)
target_link_libraries(fuzz PRIVATE fuzzed_readers avrhil::harness fmt::fmt)
