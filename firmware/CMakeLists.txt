# The three games: each leaves build/firmware/NAME.elf and NAME.hex.

# Debug information names sources from the repository's root, as firmware/simon/main.cpp.
# Of two maps that fit a path, the later wins.
set(flags -Wall -Wextra -Werror -I${PROJECT_SOURCE_DIR}
  -fdebug-prefix-map=${PROJECT_SOURCE_DIR}/=
  -fdebug-prefix-map=${CMAKE_CURRENT_BINARY_DIR}=${PROJECT_SOURCE_DIR})

file(GLOB hal CONFIGURE_DEPENDS hal/*.cpp)
file(GLOB simon CONFIGURE_DEPENDS simon/*.cpp)
file(GLOB genius CONFIGURE_DEPENDS genius/*.ino genius/*.cpp)
file(GLOB memory CONFIGURE_DEPENDS memory/*.cpp)

avr_firmware(firmware/simon SOURCES ${simon} ${hal} FLAGS ${flags})
avr_firmware(firmware/genius ARDUINO SOURCES ${genius} FLAGS ${flags})
avr_firmware(firmware/memory SOURCES ${memory} ${hal} FLAGS ${flags})

include(Bootloaders)
