// The errors that mean "this run cannot be judged".
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace avrhil {

// Bad input. The message is complete: "board.toml:4: no pin "D99"; this board has ...".
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  // `origin` is "file" or "file:line", and may be empty.
  InputError(const std::string& origin, const std::string& cause)
      : std::runtime_error(origin.empty() ? cause : origin + ": " + cause) {}
};

// A documented limit was passed. The message names the limit and the flag that raises it.
class LimitError : public InputError {
 public:
  using InputError::InputError;
};

// "green, red, blue", or "none": the valid choices, for a message.
std::string list_choices(const std::vector<std::string>& choices);

// ASCII only, whatever the locale.
std::string lower_case(std::string_view text);

}  // namespace avrhil
