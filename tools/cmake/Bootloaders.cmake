# Debian 13 links all the bootloaders of a folder from one object file, so most are for another chip
# or clock. Where that is so, avrhil brings its own builds of the package's sources.
add_custom_target(bootloaders ALL)
set(package ${ARDUINO_AVR_DIR}/bootloaders)
set(fast ${package}/atmega/ATmegaBOOT_168_atmega328.hex)
set(slow ${package}/atmega/ATmegaBOOT_168_atmega328_pro_8MHz.hex)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bootloaders)
execute_process(COMMAND ${CMAKE_COMMAND} -E compare_files ${fast} ${slow}
  RESULT_VARIABLE differ OUTPUT_QUIET ERROR_QUIET)
if(NOT differ EQUAL 0)
  return()
endif()

# The flags are those of the package's Makefiles.
function(_bootloader name source mcu clock start)
  set(elf ${PROJECT_BINARY_DIR}/avr/${name}.elf)
  set(hex ${PROJECT_BINARY_DIR}/bootloaders/${name}.hex)
  add_custom_command(OUTPUT ${hex}
    COMMAND ${AVR_GCC} -w -Os -mmcu=${mcu} -DF_CPU=${clock}L -Wl,--section-start=.text=${start}
      ${ARGN} ${package}/${source} -o ${elf}
    COMMAND ${AVR_OBJCOPY} -j .text -j .data -j .version --set-section-flags .version=alloc,load
      -O ihex ${elf} ${hex}
    DEPENDS ${package}/${source} VERBATIM)
  target_sources(bootloaders PRIVATE ${hex})
endfunction()

_bootloader(optiboot_atmega328 optiboot/optiboot.c atmega328p 16000000 0x7e00
  -fno-inline-small-functions -fno-split-wide-types -DLED_START_FLASHES=3 -DBAUD_RATE=115200
  -Wl,--section-start=.version=0x7ffe,--relax,--gc-sections -nostartfiles -nostdlib)
set(source atmega/ATmegaBOOT_168.c)
set(waits "-DMAX_TIME_COUNT=F_CPU>>4")
_bootloader(ATmegaBOOT_168_diecimila ${source} atmega168 16000000 0x3800
  ${waits} -DNUM_LED_FLASHES=1)
_bootloader(ATmegaBOOT_168_atmega328 ${source} atmega328p 16000000 0x7800
  ${waits} -DNUM_LED_FLASHES=1 -DBAUD_RATE=57600)
_bootloader(ATmegaBOOT_168_atmega328_pro_8MHz ${source} atmega328p 8000000 0x7800
  ${waits} -DNUM_LED_FLASHES=1 -DBAUD_RATE=57600 -DDOUBLE_SPEED)
_bootloader(ATmegaBOOT_168_atmega1280 ${source} atmega1280 16000000 0x1f000
  ${waits} -DNUM_LED_FLASHES=0 -DBAUD_RATE=57600)
