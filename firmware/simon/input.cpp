#include "firmware/simon/input.hpp"

#include "firmware/hal/buttons.hpp"
#include "firmware/hal/clock.hpp"
#include "firmware/hal/keyboard.hpp"
#include "firmware/simon/lights.hpp"

namespace simon {

Entry read_entry() {
  while (true) {
    update_echo();
    const int8_t button = hal::poll_buttons();
    if (button != hal::no_button) {
      return static_cast<Entry>(button);
    }
    const hal::Key key = hal::poll_keyboard();
    if (key.kind == hal::Key::Kind::none) {
      hal::sleep_until_interrupt();
    } else if (key.kind != hal::Key::Kind::character) {
      return Entry::invalid;
    } else if (entry_for_key(key.character) != Entry::blank) {
      return entry_for_key(key.character);
    }
  }
}

void discard_input() {
  hal::discard_keys();
  hal::discard_buttons();
}

}  // namespace simon
