#include <array>
#include <cstdio>

#include "simulator/image/image.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

// Random text seldom has a right checksum, so this makes records of the input that do.
std::string as_records(std::string_view input) {
  constexpr std::size_t header_bytes = 4;
  std::string text;
  while (input.size() >= header_bytes) {
    const std::string_view record =
        input.substr(0, header_bytes + static_cast<unsigned char>(input[0]));
    input.remove_prefix(record.size());
    unsigned sum = 0;
    const auto append = [&](unsigned char byte) {
      std::array<char, 3> digits{};
      std::snprintf(digits.data(), digits.size(), "%02X", byte);
      text += digits.data();
      sum += byte;
    };
    text += ':';
    for (const char byte : record) {
      append(byte);
    }
    append(-sum);
    text += '\n';
  }
  return text + ":00000001FF\n";
}

}  // namespace

void avrhil::try_input(std::string_view input) {
  const Image image =
      parse_image(input.starts_with(':') ? std::string(input) : as_records(input), "fuzz.hex");
  require(image.flash_used <= image.flash.size());
}
