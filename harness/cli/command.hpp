// A subcommand and its options. Parsing, --help, completion and the man page all read this.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace avrhil {

struct Option {
  std::string name;   // "--json", or "PATH" for a positional argument
  std::string value;  // "FILE" and "DIR" complete as such; empty for a switch or a positional
  std::string help;
  char letter = 0;  // 'o' for -o
  bool is_required = false;
  bool repeats = false;
  std::string group;                 // its heading in --help; "Options" when empty
  std::vector<std::string> choices;  // for completion only

  bool is_positional() const { return !name.starts_with("-"); }
  bool is_switch() const { return !is_positional() && value.empty(); }
};

// What the user typed, by Option::name. A value that does not fit throws InputError.
class Arguments {
 public:
  using Values = std::map<std::string, std::vector<std::string>>;

  explicit Arguments(Values values) : values_(std::move(values)) {}

  bool has(const std::string& name) const { return !texts(name).empty(); }
  // Throws std::logic_error for a name that the command did not declare.
  const std::vector<std::string>& texts(const std::string& name) const;
  std::optional<std::string> text(const std::string& name) const;
  std::optional<std::uint64_t> number(
      const std::string& name, std::uint64_t least = 0,
      std::uint64_t most = std::numeric_limits<std::int64_t>::max()) const;

 private:
  Values values_;
};

struct Example {
  std::string command;
  std::string purpose;
};

struct Command {
  std::string name;
  std::string summary;      // one line, no full stop
  std::string description;  // whole sentences
  std::vector<Option> options;
  std::vector<Example> examples;
  // Returns the exit status. An exception is printed as "avrhil: error: ..." and gives status 2.
  std::function<int(const Arguments&)> run;
  // Called, if set, before such an exception or bad usage is printed, with what could be parsed.
  std::function<void(const Arguments&, const std::exception&)> on_error;
};

// A subcommand's file adds it to the program: `const AddCommand added(20, play_command);`.
// `place` orders the help: run 10, play 20, build 30, grade 40, merge 50, init 60.
struct AddCommand {
  AddCommand(int place, Command (*describe)());
};

std::vector<Command> all_commands();
// Returns the command of that name, without making those that follow it in the help. Throws
// InputError with the choices if there is none.
Command find_command(const std::string& name);

// "avrhil: error: ...", on stderr.
void print_error(const std::exception& error);

}  // namespace avrhil
