#include "harness/script/yaml/steps.hpp"
#include "simulator/support/text_file.hpp"
#include "tests/fuzz/fuzz.hpp"

void avrhil::try_input(std::string_view input) {
  require(!wokwi::parse_steps(decode_text(input, "fuzz.yaml"), "fuzz.yaml", {}).steps.empty());
}
