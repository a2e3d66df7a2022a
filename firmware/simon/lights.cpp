#include "firmware/simon/lights.hpp"

#include "firmware/hal/buzzer.hpp"
#include "firmware/hal/clock.hpp"
#include "firmware/hal/pins.hpp"

namespace simon {
namespace {

struct Lamp {
  uint8_t pin;
  uint16_t hertz;
};

constexpr Lamp lamps[colour_count] = {{10, 415}, {9, 310}, {8, 209}, {7, 252}};
constexpr uint16_t mistake_hertz = 110;

constexpr hal::Milliseconds flash_time = 400;
constexpr hal::Milliseconds echo_time = 160;
// The least that the eye sees of an echo, or of the gap between two, when keys come in a burst.
constexpr hal::Milliseconds glimpse_time = 28;
constexpr hal::Milliseconds mistake_time = 600;

const Lamp* lit_lamp = nullptr;
hal::Milliseconds changed_at = 0;

const Lamp& lamp_of(Colour colour) {
  return lamps[static_cast<uint8_t>(colour)];
}

void switch_off() {
  if (lit_lamp != nullptr) {
    hal::set_output(lit_lamp->pin, false);
    hal::silence();
    lit_lamp = nullptr;
    changed_at = hal::now();
  }
}

void switch_on(const Lamp& lamp, uint16_t hertz) {
  hal::sound(hertz);
  hal::set_output(lamp.pin, true);
  lit_lamp = &lamp;
  changed_at = hal::now();
}

void hold_for(hal::Milliseconds duration) {
  while (hal::now() - changed_at < duration) {
    hal::sleep_until_interrupt();
  }
}

void replace_echo(const Lamp& lamp, uint16_t hertz) {
  const bool same_lamp = lit_lamp == &lamp;
  hold_for(glimpse_time);
  switch_off();
  if (same_lamp) {
    hold_for(glimpse_time);
  }
  switch_on(lamp, hertz);
}

}  // namespace

void start_lights() {
  for (const Lamp& lamp : lamps) {
    hal::make_output(lamp.pin);
  }
  hal::start_buzzer();
}

void flash(Colour colour) {
  switch_on(lamp_of(colour), lamp_of(colour).hertz);
  hold_for(flash_time);
  switch_off();
}

void begin_echo(Colour colour) {
  replace_echo(lamp_of(colour), lamp_of(colour).hertz);
}

void update_echo() {
  if (lit_lamp != nullptr && hal::now() - changed_at >= echo_time) {
    switch_off();
  }
}

void finish_echo() {
  hold_for(echo_time);
  switch_off();
}

void signal_mistake(Colour entered) {
  replace_echo(lamp_of(entered), mistake_hertz);
  hold_for(echo_time);
  hal::set_output(lit_lamp->pin, false);
  hold_for(mistake_time);
  switch_off();
}

void signal_victory() {
  finish_echo();
  for (uint16_t hertz = 400; hertz <= 800; hertz += 100) {
    hal::sound(hertz);
    hal::sleep_for(120);
  }
  hal::silence();
}

}  // namespace simon
