set(firmware ${PROJECT_SOURCE_DIR}/tests/firmware/chip)
set(out tests/firmware/chip)
avr_firmware(${out}/commands ARDUINO SOURCES ${firmware}/commands.ino)
avr_firmware(${out}/commands_mega ARDUINO MCU atmega2560 SOURCES ${firmware}/commands.ino)
avr_firmware(${out}/commands_8mhz ARDUINO CLOCK 8000000 SOURCES ${firmware}/commands.ino)
avr_firmware(${out}/leonardo ARDUINO MCU atmega32u4 FLAGS -I${ARDUINO_AVR_DIR}/libraries/HID/src
  SOURCES ${firmware}/leonardo.ino ${ARDUINO_AVR_DIR}/libraries/HID/src/HID.cpp)
avr_firmware(${out}/faults SOURCES ${firmware}/faults.c)
avr_firmware(${out}/bus_traffic SOURCES ${firmware}/bus_traffic.c)
foreach(chip atmega328p atmega32)
  avr_firmware(${out}/display_traffic_${chip} MCU ${chip} SOURCES ${firmware}/display_traffic.c)
endforeach()
avr_firmware(${out}/insides SOURCES ${firmware}/insides.c)
avr_firmware(${out}/endings ARDUINO SOURCES ${firmware}/endings.ino)
avr_firmware(${out}/endings_lto ARDUINO LTO SOURCES ${firmware}/endings.ino)
avr_firmware(${out}/endings_mega ARDUINO LTO MCU atmega2560 SOURCES ${firmware}/endings.ino)
foreach(chip attiny84 atmega1281 attiny85 atmega32)
  avr_firmware(${out}/other_${chip} MCU ${chip} SOURCES ${firmware}/other_chip.c)
endforeach()
foreach(level O0 O1 O2 Os)
  avr_firmware(${out}/waits_${level} ARDUINO SOURCES ${firmware}/waits.ino FLAGS -${level} -Wno-cpp)
endforeach()
avr_firmware(${out}/waits_Os_lto ARDUINO LTO SOURCES ${firmware}/waits.ino)
avr_firmware(${out}/waits_mega ARDUINO MCU atmega2560 SOURCES ${firmware}/waits.ino)

avrhil_catch_test(mcu_tests
  SOURCES adc_test.cpp attiny85_test.cpp chip_table_test.cpp counter_test.cpp cpu_test.cpp
    atmega32u4_test.cpp sketch_test.cpp sleep_test.cpp spi_test.cpp twi_test.cpp usb_test.cpp
  LIBRARIES avrhil::simulator)
set_source_files_properties(chip_table_test.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS AVRHIL_AVR_GCC="${AVR_GCC}")

avrhil_catch_test(shortcut_tests
  SOURCES comparator_test.cpp fast_forward_test.cpp host_lanes_test.cpp instruction_soup.cpp
    leap_test.cpp packed_events_test.cpp program_generator.cpp side_by_side.cpp translator_test.cpp
  LIBRARIES avrhil::simulator)

# Most of their time goes on comparing memories.
set_source_files_properties(side_by_side.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

# The code that an image can reach is built again with sanitizers, and linked ahead of the library.
set(simulator ${PROJECT_SOURCE_DIR}/simulator)
file(GLOB_RECURSE exposed CONFIGURE_DEPENDS ${simulator}/mcu/*.cpp ${simulator}/image/*.cpp
  ${simulator}/board/*.cpp ${simulator}/support/*.cpp)
list(FILTER exposed EXCLUDE REGEX "/mcu/chips/")
if(NOT AVRHIL_TRANSLATES)
  list(FILTER exposed EXCLUDE REGEX "/x86_64/")
endif()
add_executable(hostile_images ${exposed} hostile_images.cpp instruction_soup.cpp program_generator.cpp)
avrhil_host_target(hostile_images)
avrhil_sanitize(hostile_images)
set_target_properties(hostile_images PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
# -Og builds as quickly as -O0, and runs much faster. The checks that are left out would instrument
# every use of a pointer a second time, after AddressSanitizer.
target_compile_options(hostile_images PRIVATE -Og
  -fno-sanitize=null,alignment,vptr,pointer-overflow,object-size)
target_compile_definitions(hostile_images PRIVATE AVRHIL_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(hostile_images PRIVATE avrhil::simulator fmt::fmt PkgConfig::SIMAVR)
# Most of the time goes on instrumenting the same templates again, so the sources are compiled as
# one. If two of them have a private name in common, rename one.
set_target_properties(hostile_images PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(program_generator.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_test(NAME hostile_images COMMAND hostile_images 300)
