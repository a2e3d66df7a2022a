// Finds buttons that a program reads with the ADC: each on a pin of its own, or all on one ladder.
#pragma once

#include <memory>
#include <vector>

#include "harness/grade/wiring/pin_survey.hpp"

namespace avrhil {

struct WantedButtons {
  std::size_t count = 0;
  bool may_be_ladder = false;
};

// Does nothing if the survey has found digital inputs enough. Else it makes such pins of `pins`
// plain inputs, or gives a ladder's pin its rungs.
void find_analog_buttons(const BoardDescription& board, const std::shared_ptr<const Image>& image,
                         const BoardOptions& options, const WantedButtons& wanted,
                         std::vector<PinHabits>& pins);

}  // namespace avrhil
