// C and C++, and what the compiler and the frameworks for unit tests print.
#include <algorithm>

#include "harness/compile/file_kinds.hpp"
#include "harness/compile/inline_variables.hpp"
#include "harness/compile/newer_syntax.hpp"
#include "harness/compile/prototypes.hpp"
#include "harness/compile/tokens.hpp"
#include "harness/compile/tool_messages.hpp"
#include "harness/grade/student_words.hpp"
#include "harness/grade/suspect_lines.hpp"
#include "harness/mutate/mutations.hpp"
#include "harness/support/escape.hpp"
#include "harness/unit/test_output.hpp"
#include "simulator/board/board_description.hpp"
#include "tests/fuzz/target.hpp"

namespace avrhil::fuzz {
namespace {

void sketch_code(std::string_view input) {
  require(add_prototypes(input).size() >= input.size(), "prototypes take nothing away");
  require(std::ranges::count(in_older_syntax(input, "'a' declared as an 'inline' variable"),
                             '\n') == std::ranges::count(input, '\n'),
          "code keeps its lines in the older syntax");
  program_start_in(input);
  included_names(input);
  includes_arduino_h(input);
  is_processing_sketch(input);
  is_gnu_assembly(input);
}

void mutated_code(std::string_view input) {
  const std::string code(input);
  for (const Mutation& mutation : mutations_of("a.ino", code)) {
    require(std::ranges::count(mutation.applied_to(code), '\n') == std::ranges::count(code, '\n'),
            "a mutation keeps the number of each line");
  }
}

// The search for suspect lines also reads what the code calls its pins, and does with them.
void suspect_code(std::string_view input) {
  static const BoardDescription board{.parts = {{"led", "red", {{"anode", "PD2"}}}}};
  suspect_lines({.files = {{"a.ino", std::string(input)}}}, &board);
}

void compiler_messages(std::string_view input) {
  const std::string messages(input);
  unknown_flags_in(messages);
  points_at_source(messages);
  refused_inline_variables(messages);
  const std::string shown = tidied_link_messages(messages);
  require(printable(shown) == shown, "messages are printable");
  without_folders(shown);
  without_times(warning_for_student(shown));
}

void unit_test_output(std::string_view input) {
  unit::TestOutput output({.may_be_test = [](const std::string& name) { return name.size() < 3; }},
                          1000);
  for (Cycles at = 0; !input.empty() && !output.is_over(); ++at) {
    output.read_line(std::string(take_until(input, "\n")), at);
  }
  output.has_result_for("a");
}

}  // namespace

Targets source_targets() {
  return {{"messages", compiler_messages, 150},
          {"mutations", mutated_code, 100},
          {"pin_names", suspect_code, 80},
          {"sketch", sketch_code, 150},
          {"unit_output", unit_test_output, 150}};
}

}  // namespace avrhil::fuzz
