#include "harness/cli/help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace avrhil {
namespace {

constexpr std::size_t page_width = 80;
constexpr std::size_t option_column = 30;
constexpr std::size_t command_column = 14;

// The first line is taken to start at column `indent` already.
std::string wrap(const std::string& text, std::size_t indent) {
  std::istringstream words(text);
  std::string wrapped;
  std::size_t column = indent;
  for (std::string word; words >> word;) {
    if (column > indent && column + 1 + word.size() > page_width) {
      wrapped += '\n' + std::string(indent, ' ');
      column = indent;
    } else if (column > indent) {
      wrapped += ' ';
      ++column;
    }
    wrapped += word;
    column += word.size();
  }
  return wrapped + '\n';
}

std::string row(const std::string& term, const std::string& meaning, std::size_t column) {
  const bool fits = term.size() + 4 <= column;
  const std::string gap =
      fits ? std::string(column - 2 - term.size(), ' ') : '\n' + std::string(column, ' ');
  return "  " + term + gap + wrap(meaning, column);
}

}  // namespace

std::string spelling(const Option& option) {
  if (option.is_positional()) {
    return option.name + (option.repeats ? "..." : "");
  }
  const std::string letter = option.letter == 0 ? "" : fmt::format("-{}, ", option.letter);
  return letter + option.name + (option.is_switch() ? "" : " " + option.value);
}

std::string usage_line(const Command& command) {
  std::string positionals;
  std::string required;
  bool has_optional = false;
  for (const Option& option : command.options) {
    if (option.is_positional()) {
      positionals += option.is_required ? " " + spelling(option) : " [" + spelling(option) + "]";
    } else if (option.is_required) {
      required += " " + option.name + " " + option.value;
    } else {
      has_optional = true;
    }
  }
  return "avrhil " + command.name + positionals + required + (has_optional ? " [options]" : "");
}

std::vector<OptionGroup> group_options(const Command& command) {
  std::vector<OptionGroup> groups{{"Arguments", {}}};
  for (const Option& option : command.options) {
    const std::string usual = option.is_positional() ? "Arguments" : "Options";
    const std::string heading = option.group.empty() ? usual : option.group;
    auto group = std::find_if(groups.begin(), groups.end(),
                              [&](const OptionGroup& other) { return other.first == heading; });
    if (group == groups.end()) {
      group = groups.insert(group, {heading, {}});
    }
    group->second.push_back(option);
  }
  std::erase_if(groups, [](const OptionGroup& group) { return group.second.empty(); });
  return groups;
}

std::string program_help(const std::vector<Command>& commands) {
  std::string text = fmt::format(
      "avrhil: {}\n\nUsage: avrhil COMMAND [arguments]\n       avrhil --version\n\nCommands:\n",
      program_summary);
  for (const Command& command : commands) {
    text += row(command.name, command.summary, command_column);
  }
  text += "\n\"avrhil COMMAND --help\" lists a command's options.\n";
  return text + wrap(fmt::format("Exit status: {}", exit_status_help), 0);
}

std::string command_help(const Command& command) {
  std::string text = "Usage: " + usage_line(command) + "\n\n";
  text += wrap(command.summary + ". " + command.description, 0);
  for (const auto& [heading, options] : group_options(command)) {
    text += "\n" + heading + ":\n";
    for (const Option& option : options) {
      text += row(spelling(option), option.help, option_column);
    }
  }
  text += command.examples.empty() ? "" : "\nExamples:\n";
  for (const Example& example : command.examples) {
    text += "  " + example.command + "\n      " + wrap(example.purpose, 6);
  }
  return text;
}

}  // namespace avrhil
