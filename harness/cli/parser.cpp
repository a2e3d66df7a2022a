#include "harness/cli/parser.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <span>

#include "harness/cli/help.hpp"
#include "harness/result/result.hpp"
#include "harness/support/version.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

CLI::Option* declare(CLI::App& parser, const Option& option) {
  const std::string names =
      option.letter == 0 ? option.name : std::string{'-', option.letter, ','} + option.name;
  if (option.is_switch()) {
    return parser.add_flag(names)->disable_flag_override();
  }
  CLI::Option* declared = parser.add_option(names)->required(option.is_required);
  if (option.repeats) {
    declared->take_all();
  }
  if (option.repeats && option.is_positional()) {
    declared->expected(1, -1)->allow_extra_args();
  }
  return declared;
}

// CLI11 compares each option that is declared with all the others, which takes a while.
bool may_be_given(const Option& option, std::span<const char* const> words) {
  return option.is_positional() || option.is_required || option.letter != 0 ||
         std::ranges::any_of(words,
                             [&](std::string_view word) { return word.starts_with(option.name); });
}

[[noreturn]] void refuse_extra(const Command& command, const std::string& word) {
  if (!word.starts_with("-")) {
    throw InputError("\"" + word + "\" is one argument too many\nusage: " + usage_line(command));
  }
  std::vector<std::string> names;
  for (const Option& option : command.options) {
    if (!option.is_positional()) {
      names.push_back(option.name);
    }
  }
  throw InputError("no option \"" + word + "\"; avrhil " + command.name + " has " +
                   list_choices(names));
}

// False when the user asked for help.
bool parse(CLI::App& parser, const Command& command, int count, const char* const* words) {
  try {
    parser.parse(count, words);
  } catch (const CLI::CallForHelp&) {
    return false;
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + "\nusage: " + usage_line(command));
  }
  for (const std::string& word : parser.remaining()) {
    if (word != "--") {
      refuse_extra(command, word);
    }
  }
  return true;
}

int run_command(const Command& command, int count, const char* const* words) {
  CLI::App parser;
  parser.allow_extras();
  std::map<std::string, const CLI::Option*> declared;
  for (const Option& option : command.options) {
    declared[option.name] =
        may_be_given(option, {words, words + count}) ? declare(parser, option) : nullptr;
  }
  const auto arguments = [&] {
    Arguments::Values values;
    for (const auto& [name, option] : declared) {
      values[name] = option != nullptr ? option->results() : std::vector<std::string>();
    }
    return Arguments(std::move(values));
  };
  try {
    if (parse(parser, command, count, words)) {
      return command.run(arguments());
    }
  } catch (const std::exception& error) {
    if (command.on_error) {
      command.on_error(arguments(), error);
    }
    throw;
  }
  std::cout << command_help(command);
  return exit_passed;
}

}  // namespace

int parse_and_run(int count, const char* const* words) {
  if (count < 2) {
    std::cerr << program_help(all_commands());
    return exit_not_judged;
  }
  const std::string first = words[1];
  if (first == "--version" || first == "-V") {
    std::cout << "avrhil " << version() << '\n';
    return exit_passed;
  }
  if (first == "--help" || first == "-h" || first == "help") {
    std::cout << (count > 2 ? command_help(find_command(words[2])) : program_help(all_commands()));
    return exit_passed;
  }
  return run_command(find_command(first), count - 1, words + 1);
}

}  // namespace avrhil
