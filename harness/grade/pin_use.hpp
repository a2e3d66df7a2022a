// What firmware has done with the pins of its chip.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace avrhil {

class Board;

struct PinUsage {
  bool was_output = false;
  bool was_pulled_up = false;  // and never driven high, which is set up the same way
  bool was_read = false;       // as far as that shows: floating, by the ADC or by an interrupt
  bool was_sampled = false;    // by the ADC

  bool is_input() const { return was_pulled_up || was_read; }
  bool is_used() const { return was_output || is_input(); }
};

// By net, without the pins of a serial port that is in use.
using PinUsages = std::map<std::string, PinUsage>;

PinUsages pin_usages(Board& board);

// To pass them out of a worker. Reading adds to what is there.
std::string usages_to_text(const PinUsages& usages);
void add_usages(std::string_view text, PinUsages& usages);

}  // namespace avrhil
