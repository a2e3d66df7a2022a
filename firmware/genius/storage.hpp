// The bytes that outlive a power cut. Host tests link their own in place of the EEPROM.
#pragma once

#include <stdint.h>

namespace genius {

uint8_t read_stored(uint8_t address);
// Leaves alone a byte that already has this value.
void write_stored(uint8_t address, uint8_t value);

}  // namespace genius
