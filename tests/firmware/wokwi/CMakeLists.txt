# Each sketch is also built with one mistake in it, which its Wokwi project has to catch.
foreach(project uno_breadboard nano mega)
  set(mcu atmega328p)
  if(project STREQUAL "mega")
    set(mcu atmega2560)
  endif()
  avr_firmware(tests/firmware/wokwi/${project} ARDUINO MCU ${mcu} SOURCES ${project}.ino
    FLAGS -DMISTAKE=0)
  avr_firmware(tests/firmware/wokwi/${project}_wrong ARDUINO MCU ${mcu} SOURCES ${project}.ino
    FLAGS -DMISTAKE=1)
endforeach()
