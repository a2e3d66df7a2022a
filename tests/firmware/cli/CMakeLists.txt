avr_firmware(tests/firmware/cli/lamp SOURCES lamp.c)
avr_firmware(tests/firmware/cli/broken_lamp SOURCES lamp.c FLAGS -DBROKEN)
avr_firmware(tests/firmware/cli/mega_lamp SOURCES lamp.c MCU atmega2560)
