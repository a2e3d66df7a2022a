#include "simulator/parts/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "simulator/parts/gauge.hpp"
#include "simulator/parts/settings.hpp"
#include "simulator/support/error.hpp"

// Adds the type NAME, whose spec.cpp defines NAME_spec().
#define ADD(name)                \
  extern PartSpec name##_spec(); \
  types.emplace_back(#name, name##_spec)

namespace avrhil {
namespace {

// Most runs need few of the specs, so each is made when it is first wanted.
struct PartType {
  PartType(std::string_view its_name, PartSpec (*its_maker)()) : name(its_name), make(its_maker) {}

  const std::shared_ptr<const PartSpec>& spec() const {
    std::call_once(is_made, [this] {
      PartSpec fresh = make();
      fresh.has_standing_global = has_standing_global;
      made = std::make_shared<PartSpec>(std::move(fresh));
    });
    return made;
  }

  std::string_view name;
  PartSpec (*make)();
  bool has_standing_global = false;
  mutable std::once_flag is_made;
  mutable std::shared_ptr<const PartSpec> made;
};

}  // namespace

static std::deque<PartType> list_types() {
  std::deque<PartType> types;
  ADD(led);
  ADD(button);
  ADD(buzzer);
  ADD(analog);
  ADD(wire);
  ADD(resistor);
  ADD(rgb_led);
  ADD(switch);
  ADD(potentiometer);
  ADD(joystick);
  ADD(seven_segment);
  ADD(shift_register);
  ADD(lcd);
  ADD(keypad);
  ADD(servo);
  ADD(neopixel);
  ADD(oled);
  ADD(ultrasonic);
  ADD(dht);
  ADD(pcf8574);
  ADD(pin);
  // Scripts count on the Lua globals of those above, whatever the board. They may use the names
  // below for themselves, so those are globals only on a board that has such a part.
  for (PartType& type : types) {
    type.has_standing_global = true;
  }
  ADD(relay);
  ADD(ds18b20);
  ADD(ds1307);
  ADD(photoresistor);
  ADD(thermistor);
  ADD(pir);
  ADD(gate);
  ADD(input_register);
  ADD(flip_flop);
  ADD(multiplexer);
  ADD(oscillator);
  ADD(gas_sensor);
  ADD(lm35);
  ADD(bmp180);
  ADD(mfrc522);
  ADD(nokia5110);
  ADD(tv);
  ADD(hx711);
  ADD(mpu6050);
  ADD(tm1637);
  ADD(max7219);
  ADD(max7219_digits);
  ADD(ili9341);
  ADD(ft6206);
  ADD(stepper);
  ADD(a4988);
  ADD(dc_motor);
  ADD(l293d);
  ADD(ir_receiver);
  ADD(rotary_encoder);
  ADD(sd_card);
  ADD(i2c_eeprom);
  ADD(mcp23008);
  ADD(uart);
  ADD(i2c);
  ADD(sh1107);
  ADD(st7789);
  ADD(epaper);
  ADD(microphone);
  ADD(pulse_sensor);
  ADD(rotary_dial);
  return types;
}

static const std::deque<PartType>& part_types() {
  static const std::deque<PartType> types = list_types();
  return types;
}

const std::vector<std::shared_ptr<const PartSpec>>& catalogue() {
  static const auto all = [] {
    std::vector<std::shared_ptr<const PartSpec>> shared;
    for (const PartType& type : part_types()) {
      shared.push_back(type.spec());
    }
    return shared;
  }();
  return all;
}

std::vector<std::shared_ptr<const PartSpec>> catalogue_for(
    const std::vector<PartDescription>& parts) {
  std::vector<std::shared_ptr<const PartSpec>> specs;
  for (const PartType& type : part_types()) {
    if (type.has_standing_global ||
        std::ranges::find(parts, type.name, &PartDescription::type) != parts.end()) {
      specs.push_back(type.spec());
    }
  }
  return specs;
}

const PartSpec* find_spec(const PartDescription& description) {
  if (description.spec) {
    return description.spec.get();
  }
  for (const PartType& type : part_types()) {
    if (type.name == description.type) {
      return type.spec().get();
    }
  }
  return nullptr;
}

const PartSpec& spec_of(const PartDescription& description) {
  if (const PartSpec* spec = find_spec(description)) {
    return *spec;
  }
  std::vector<std::string> names;
  for (const auto& spec : catalogue()) {
    names.push_back(spec->name);
  }
  throw InputError(description.origin, fmt::format(R"(no type of part "{}"; the types are {})",
                                                   description.type, list_choices(names)));
}

std::unique_ptr<Part> make_part(const PartDescription& description, Surroundings& surroundings) {
  check_against_spec(description);
  const PartSpec& spec = spec_of(description);
  std::unique_ptr<Part> part = spec.make(description, surroundings);
  for (const ReadingSpec& reading : spec.readings) {
    const bool is_gauge = dynamic_cast<Gauge*>(part.get()) != nullptr;
    if (is_gauge != static_cast<bool>(reading.get) ||
        (reading.in_frame && dynamic_cast<Display*>(part.get()) == nullptr)) {
      throw InputError(
          description.origin,
          fmt::format(
              R"(the reading "{}" of {} must have `get` on a Gauge, or `in_frame` on another Display)",
              reading.value.name, spec.name));
    }
  }
  part->publish();
  return part;
}

}  // namespace avrhil
