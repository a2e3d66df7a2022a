// A chain of MAX7219s: their shift register and their registers, whatever LEDs they drive.
#pragma once

#include <array>
#include <deque>
#include <functional>

#include "simulator/buses/spi_target.hpp"
#include "simulator/circuit/logic_input.hpp"
#include "simulator/parts/led_latches.hpp"
#include "simulator/parts/part_description.hpp"

namespace avrhil {

class Max7219Chain {
 public:
  // Gives the net on a terminal of the part.
  using Terminals = std::function<Net&(const char*)>;

  // `leds` has eight latches for each chip, from the chip that the data reaches first.
  Max7219Chain(Surroundings& surroundings, const PartDescription& part, const Terminals& terminal,
               LedLatches& leds);

  bool is_shut_down() const;
  void reset();

 private:
  using Registers = std::array<std::uint8_t, 16>;
  struct State {
    std::deque<std::uint8_t> shifted;  // the latest byte is first
    std::vector<Registers> chips;
  };

  static std::uint8_t lit_at(const Registers& chip, std::size_t digit);
  void shift_in(std::uint8_t byte, int bits);
  void load();
  void show_all_as(std::vector<Registers> chips);

  LedLatches& leds_;
  State state_;
  Kept kept_;
  SpiTarget bus_;
  SpiTarget mode_check_;  // warns of a wrong SPI mode, but only in what is sent while LOAD is low
  LogicInput load_;
};

}  // namespace avrhil
