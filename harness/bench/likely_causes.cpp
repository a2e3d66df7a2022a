#include "harness/bench/likely_causes.hpp"

#include <array>

#include "harness/bench/bench.hpp"
#include "harness/bench/causes/causes.hpp"

namespace avrhil {
namespace {

// Those that the run shows most surely come first.
constexpr std::array known_causes{
    &causes::unanswered_address, &causes::unwired_pins, &causes::press_changes_nothing,
    &causes::interrupts_are_off, &causes::unread_press, &causes::lost_key,
    &causes::press_read_once,
};

}  // namespace

std::string describe_likely_causes(Bench& bench) {
  // That explains every press that had no answer, too.
  if (bench.board().mcu().has_aborted()) {
    return "the firmware has called abort(), as a failed assert does, and has done nothing since";
  }
  const causes::Evidence evidence = causes::gather_evidence(bench);
  std::string text;
  for (const auto cause : known_causes) {
    if (const std::string found = cause(evidence); !found.empty()) {
      text += (text.empty() ? "" : "\n") + found;
    }
  }
  return text;
}

}  // namespace avrhil
