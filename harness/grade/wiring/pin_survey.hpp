// Runs firmware with nothing on its pins, presses what it reads, and sees what each pin does.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/grade/wiring/source_pins.hpp"
#include "simulator/board/board.hpp"

namespace avrhil {

// One button of a resistor ladder.
struct Rung {
  Volts volts = 0;
  std::string answered_by;
};

struct PinHabits {
  std::string net;
  std::size_t place = 0;  // on the board's headers
  bool is_output = false;
  bool is_pulled_up = false;
  bool is_read = false;           // as a digital input
  bool has_interrupt = false;     // at any time
  bool is_sampled = false;        // by the ADC
  bool is_sampled_often = false;  // and not just once, for a seed
  bool is_turned_round = false;   // driven low and then let go, as on a bus of one wire
  bool is_on_serial = false;      // the serial port holds it high
  bool is_overruled = false;      // it was made an output, but the serial port has taken it
  bool is_shared = false;         // by an LED and a button, as an output and an input in turn
  bool is_dim = false;            // it is switched like an LED, but was never made an output
  bool chatters = false;          // it changes too fast to be seen, as a display's line does
  bool suits_pull_up = false;     // the program answered better when this input rested high
  bool was_high = false;
  bool starts_high = false;  // from the moment it became an output
  bool rests_high = false;   // for most of the time before any press
  bool rests_low = false;
  bool sounds = false;
  bool steers_servo = false;
  bool resets = false;   // it is wired to RESET
  int short_pulses = 0;  // too short to see, and not those of PWM
  int slow_changes = 0;
  std::string answered_by;  // for an input: the output that a press of it changes first
  std::vector<Rung> rungs;

  bool is_input() const {
    return is_shared || (!is_output && !is_dim && (is_pulled_up || is_read));
  }
  bool is_digital_input() const { return is_input() && !is_sampled; }
};

// The pins that were used, in the order in which the firmware set them up. `board` holds only the
// parts that stay where they are. It waits out a long opening while it has seen fewer than
// `inputs`. The source fills in what the run did not reach.
std::vector<PinHabits> survey_pins(const BoardDescription& board,
                                   const std::shared_ptr<const Image>& image,
                                   const BoardOptions& options, std::size_t inputs,
                                   const SourcePins& source);

// False for a pin that has a part already, or that the board uses for itself.
bool is_free_for_parts(const std::string& net, const BoardDescription& board);

std::size_t count_digital_inputs(const std::vector<PinHabits>& pins);
// How many outputs answer an input.
std::size_t count_answers(const std::vector<PinHabits>& pins);

}  // namespace avrhil
