foreach(sketch digits inputs lcd lights oled)
  avr_firmware(tests/firmware/coursework/${sketch} SOURCES ${sketch}.ino ARDUINO)
endforeach()
