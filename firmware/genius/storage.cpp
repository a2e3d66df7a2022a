#include "storage.hpp"

#include <EEPROM.h>

namespace genius {

uint8_t read_stored(uint8_t address) {
  return EEPROM.read(address);
}

void write_stored(uint8_t address, uint8_t value) {
  EEPROM.update(address, value);
}

}  // namespace genius
