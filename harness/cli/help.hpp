// The text of --help.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "harness/cli/command.hpp"

namespace avrhil {

inline constexpr std::string_view program_summary =
    "run AVR firmware in a simulator and check it against scenarios";
inline constexpr std::string_view exit_status_help =
    "0 when all passed; 1 when a scenario failed; 2 when the run could not be judged.";

// "avrhil merge RESULTS... [options]"
std::string usage_line(const Command& command);
// "-o, --output FILE"
std::string spelling(const Option& option);

using OptionGroup = std::pair<std::string, std::vector<Option>>;
// By heading, in the order of each heading's first use, with the positional arguments first.
std::vector<OptionGroup> group_options(const Command& command);

std::string program_help(const std::vector<Command>& commands);
std::string command_help(const Command& command);

}  // namespace avrhil
