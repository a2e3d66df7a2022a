set(firmware ${PROJECT_SOURCE_DIR}/tests/firmware/image)
avr_firmware(tests/firmware/image_sections SOURCES ${firmware}/sections.c)
avr_firmware(tests/firmware/image_lines SOURCES ${firmware}/lines.cpp)
avr_firmware(tests/firmware/image_mega SOURCES ${firmware}/lines.cpp MCU atmega2560)
avr_firmware(tests/firmware/image_bootloader SOURCES ${firmware}/lines.cpp
  LINK_FLAGS -Wl,--section-start=.text=0x7000)
avr_firmware(tests/firmware/image_inlined SOURCES ${firmware}/inlined.ino ARDUINO LTO)

avrhil_catch_test(image_test SOURCES image_test.cpp ../support/text_file_test.cpp
  LIBRARIES avrhil::simulator)
foreach(name sections lines mega bootloader inlined)
  add_dependencies(image_test tests_firmware_image_${name})
endforeach()
