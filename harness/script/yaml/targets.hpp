// Finds what a step names on the board.
#pragma once

#include "harness/bench/bench.hpp"
#include "harness/script/yaml/steps.hpp"
#include "simulator/parts/controls.hpp"

namespace avrhil::wokwi {

// Each refuses what the board lacks, with the valid choices.
Control find_control(Bench& bench, const SetControl& step);
Net& find_net(Bench& bench, const ExpectPin& step);
const Part& find_screen(Bench& bench, const std::string& id);

}  // namespace avrhil::wokwi
