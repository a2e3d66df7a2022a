// Plays a Wokwi scenario on a bench, by Wokwi's rules of matching rather than the bench's own.
#pragma once

#include "harness/bench/bench.hpp"
#include "harness/script/yaml/run_settings.hpp"
#include "harness/script/yaml/steps.hpp"

namespace avrhil::wokwi {

// Finishes the bench. Throws ScenarioFailed, or InputError when the scenario cannot be judged.
void play(const StepList& steps, const RunSettings& settings, Bench& bench);

}  // namespace avrhil::wokwi
