// Wokwi's YAML scenarios as scenario files.
#pragma once

#include "harness/script/scenario_file.hpp"
#include "harness/script/yaml/run_settings.hpp"

namespace avrhil::wokwi {

bool has_yaml_extension(const std::filesystem::path& path);

// Tells a scenario, even a damaged one, from the other files that a project holds.
bool is_scenario_file(const std::filesystem::path& path, const Limits& limits);

// It declares one scenario. Throws InputError.
std::unique_ptr<ScenarioFile> open_yaml_file(const std::filesystem::path& path,
                                             const Limits& limits,
                                             const RunSettings& settings = {});

// One scenario with no steps, which the settings alone judge.
std::unique_ptr<ScenarioFile> open_without_steps(const Limits& limits, const RunSettings& settings);

}  // namespace avrhil::wokwi
