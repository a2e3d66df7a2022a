// avrhil completion: the scripts for shells, and the answers that those scripts ask for.
#include <fmt/core.h>

#include "embedded/completion_bash.hpp"
#include "embedded/completion_fish.hpp"
#include "embedded/completion_zsh.hpp"
#include "harness/cli/command.hpp"
#include "harness/result/result.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

// The last is the word being typed, and may be empty.
std::vector<std::string> split_words(const std::string& line) {
  std::vector<std::string> words{""};
  for (const char letter : line) {
    if (letter != ' ') {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

void offer(const std::string& word, const std::string& meaning, const std::string& typed) {
  if (word.starts_with(typed)) {
    fmt::print("{}{}{}\n", word, meaning.empty() ? "" : "\t", meaning);
  }
}

// ":files" and ":folders" leave the work to the shell.
void offer_values(const Option& option, const std::string& typed) {
  for (const std::string& choice : option.choices) {
    offer(choice, "", typed);
  }
  const std::string& kind = option.is_positional() ? option.name : option.value;
  if (kind.ends_with("DIR")) {
    fmt::print(":folders\n");
  } else if (option.is_positional() ? kind != "SHELL" : kind.starts_with("FILE")) {
    fmt::print(":files\n");
  }
}

const Option* option_with_value(const Command& command, const std::string& word) {
  for (const Option& option : command.options) {
    const bool is_named = word == option.name || word == std::string{'-', option.letter};
    if (is_named && !option.is_positional() && !option.is_switch()) {
      return &option;
    }
  }
  return nullptr;
}

void offer_arguments(const Command& command, const std::vector<std::string>& words) {
  const std::string& typed = words.back();
  std::size_t positionals_before = 0;
  for (std::size_t place = 2; place + 1 < words.size(); ++place) {
    const Option* option = option_with_value(command, words[place]);
    if (option != nullptr && ++place + 1 == words.size()) {
      offer_values(*option, typed);
      return;
    }
    positionals_before += option == nullptr && !words[place].starts_with("-") ? 1 : 0;
  }
  std::size_t position = 0;
  for (const Option& option : command.options) {
    if (!option.is_positional() && typed.starts_with("-")) {
      offer(option.name, option.help, typed);
    } else if (option.is_positional() && !typed.starts_with("-") &&
               (position++ == positionals_before || option.repeats)) {
      offer_values(option, typed);
      return;
    }
  }
  if (typed.starts_with("-")) {
    offer("--help", "Show this command's options", typed);
  }
}

void offer_candidates(const std::string& line) {
  const std::vector<std::string> words = split_words(line);
  for (const Command& command : all_commands()) {
    if (words.size() == 2) {
      offer(command.name, command.summary, words.back());
    } else if (words.size() > 2 && words[1] == command.name) {
      offer_arguments(command, words);
    }
  }
  if (words.size() == 2 && words.back().starts_with("-")) {
    offer("--help", "Show the commands", words.back());
    offer("--version", "Show the version", words.back());
  }
}

int complete(const Arguments& arguments) {
  if (const auto line = arguments.text("--for")) {
    offer_candidates(*line);
    return exit_passed;
  }
  const std::map<std::string, std::string_view> scripts{{"bash", embedded::completion_bash},
                                                        {"fish", embedded::completion_fish},
                                                        {"zsh", embedded::completion_zsh}};
  const auto script = scripts.find(arguments.text("SHELL").value_or(""));
  if (script == scripts.end()) {
    throw InputError("avrhil completion takes one of bash, fish, zsh");
  }
  fmt::print("{}", script->second);
  return exit_passed;
}

Command completion_command() {
  return {.name = "completion",
          .summary = "Print a shell's completion script",
          .description = "The Debian package installs these for you.",
          .options =
              {{.name = "SHELL", .help = "bash, fish or zsh", .choices = {"bash", "fish", "zsh"}},
               {"--for", "LINE", "Print the completions of this line; the scripts use this"}},
          .examples = {{"source <(avrhil completion bash)", "Complete avrhil in this shell."}},
          .run = complete};
}

const AddCommand completion_added(80, completion_command);

}  // namespace
}  // namespace avrhil
