// avrhil man: the manual page, made from the commands' descriptions.
#include <fmt/core.h>

#include "embedded/avrhil_1_in.hpp"
#include "harness/cli/help.hpp"
#include "harness/result/result.hpp"
#include "harness/support/template.hpp"
#include "harness/support/version.hpp"

namespace avrhil {
namespace {

// One line of text, which roff must not take for a request.
std::string roff(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '\\':
        line += "\\e";
        break;
      case '-':
        line += "\\-";
        break;
      case '\'':
        line += "\\(aq";
        break;
      default:
        line += letter == '\n' ? ' ' : letter;
    }
  }
  return line;
}

std::string entry(const std::string& term, const std::string& meaning) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(meaning));
}

std::string section(const Command& command) {
  std::string text = fmt::format(".SH \"avrhil {}\"\n{}.\n{}\n", command.name,
                                 roff(command.summary), roff(command.description));
  for (const auto& [heading, options] : group_options(command)) {
    text += ".SS " + heading + "\n";
    for (const Option& option : options) {
      text += entry(spelling(option), option.help);
    }
  }
  text += command.examples.empty() ? "" : ".SS Examples\n";
  for (const Example& example : command.examples) {
    text += entry(example.command, example.purpose);
  }
  return text;
}

int print_man_page(const Arguments& /*arguments*/) {
  std::string synopsis;
  std::string sections;
  for (const Command& command : all_commands()) {
    synopsis += roff(usage_line(command)) + "\n";
    sections += section(command);
  }
  fmt::print("{}", fill_template(embedded::avrhil_1_in, {{"version", version()},
                                                         {"summary", std::string(program_summary)},
                                                         {"synopsis", synopsis},
                                                         {"commands", sections},
                                                         {"exit_status", roff(exit_status_help)}}));
  return exit_passed;
}

Command man_command() {
  return {.name = "man",
          .summary = "Print the manual page",
          .description = "The output is in the format that man reads.",
          .examples = {{"avrhil man | man -l -", "Read it without installing it."}},
          .run = print_man_page};
}

const AddCommand man_added(90, man_command);

}  // namespace
}  // namespace avrhil
