#include "harness/cli/command.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdio>
#include <stdexcept>

#include "harness/support/escape.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

std::multimap<int, Command (*)()>& added_commands() {
  static std::multimap<int, Command (*)()> commands;
  return commands;
}

}  // namespace

const std::vector<std::string>& Arguments::texts(const std::string& name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) {
    throw std::logic_error("this command has no option " + name);
  }
  return found->second;
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  return has(name) ? std::optional(texts(name).back()) : std::nullopt;
}

std::optional<std::uint64_t> Arguments::number(const std::string& name, std::uint64_t least,
                                               std::uint64_t most) const {
  if (!has(name)) {
    return std::nullopt;
  }
  const std::string& digits = texts(name).back();
  const char* end = digits.data() + digits.size();
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (error != std::errc() || stop != end || value < least || value > most) {
    throw InputError(fmt::format("{} takes a whole number from {} to {}, not \"{}\"", name, least,
                                 most, digits));
  }
  return value;
}

AddCommand::AddCommand(int place, Command (*describe)()) {
  added_commands().emplace(place, describe);
}

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  for (const auto& [place, describe] : added_commands()) {
    commands.push_back(describe());
  }
  return commands;
}

Command find_command(const std::string& name) {
  std::vector<std::string> names;
  for (const auto& [place, describe] : added_commands()) {
    Command command = describe();
    if (command.name == name) {
      return command;
    }
    names.push_back(command.name);
  }
  throw InputError("no command \"" + name + "\"; avrhil has " + list_choices(names));
}

void print_error(const std::exception& error) {
  std::fflush(stdout);
  std::fprintf(stderr, "avrhil: error: %s\n", printable(error.what()).c_str());
}

}  // namespace avrhil
