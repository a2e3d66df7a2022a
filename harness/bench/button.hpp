// Stimuli on one button.
#pragma once

#include <optional>
#include <string>

#include "harness/bench/press.hpp"

namespace avrhil {

class Button;

class ButtonControl {
 public:
  ButtonControl(Bench& bench, const std::string& name);

  // Each match is the time of the press, the release or the read.
  Match press(const PressOptions& options = {}) const;
  // These two take no time.
  Match down(std::optional<Duration> bounce = std::nullopt) const;
  Match up(std::optional<Duration> bounce = std::nullopt) const;
  // Waits until the firmware next reads the input: its port, its ADC channel or its interrupt.
  Match await_poll(Duration within = usual_wait) const;
  // When the firmware last did so, if ever.
  std::optional<Duration> last_read() const;
  // An external or pin-change interrupt is enabled on the input.
  bool has_interrupt() const;

 private:
  Pressable pressable() const;

  Bench& bench_;
  Button& button_;
};

}  // namespace avrhil
