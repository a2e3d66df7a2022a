#include "simulator/parts/keypad/keypad.hpp"
#include "simulator/parts/part_spec.hpp"

namespace avrhil {
namespace {

void fit_keypad(Fitting& fitting) {
  constexpr std::size_t rows = 4;
  const int columns = fitting.whole("columns", 4, {3, 4});
  const std::vector<std::string> labels =
      fitting.texts("keys").value_or(words("1 2 3 A 4 5 6 B 7 8 9 C * 0 # D"));
  if (labels.size() != rows * 4 && labels.size() != rows * columns) {
    fitting.refuse("keys", "a list of 16 labels, row by row");
  }
  std::string keys;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    // A list of 16 keeps a place for the fourth column, even on a keypad without one.
    if (labels.size() == rows * columns || index % 4 != 3) {
      keys += labels[index] + "\n";
    }
  }
  PartDescription& keypad = fitting.part();
  keypad.settings = {{"columns", static_cast<double>(columns)}, {"keys", keys}};
  if (columns == 3) {
    keypad.nets.erase("c4");
  }
}

}  // namespace

PartSpec keypad_spec() {
  const auto lines = [](const char* key, const char* help, const char* prefix) {
    return PinSpec{
        key, help, PinRole::reads, PinUse::contact, numbered(prefix, 1, Keypad::most_lines), 1};
  };
  return {
      .name = "keypad",
      .noun = "keypad",
      .summary = "A matrix keypad. Each key is a control, named by its label.",
      .example = "pad = { rows = [9, 8, 7, 6], columns = [5, 4, 3, 2] }",
      .wirings = {{{lines("rows", "From the top.", "r"), lines("columns", "From the left.", "c")}}},
      .settings = {ValueSpec::whole("rows", {1, Keypad::most_lines}, 4, ""),
                   ValueSpec::whole("columns", {1, Keypad::most_lines}, 4, ""),
                   {"keys", ValueSpec::Kind::texts,
                    "The labels, row by row. Without it the rows are 123A, 456B, 789C and *0#D."},
                   ValueSpec::bounce(),
                   ValueSpec::settle()},
      .has_own_controls = true,
      .wokwi = {{.type = "wokwi-membrane-keypad",
                 .pins = "R1 R2 R3 R4 C1 C2 C3 C4",
                 .terminals = same_names("R1 R2 R3 R4 C1 C2 C3 C4"),
                 .fit = fit_keypad}},
      .make = make_a<Keypad>,
  };
}

}  // namespace avrhil
