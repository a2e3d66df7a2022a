#include "harness/bench/units.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "harness/support/escape.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

// About three years: sums of such durations still fit in a count of cycles.
constexpr double longest_milliseconds = 1e11;

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::optional<double> milliseconds_in(std::string_view unit) {
  // A word processor puts a no-break space before a unit.
  for (const std::string_view space : {"\u00a0", "\u202f"}) {
    unit.remove_prefix(unit.starts_with(space) ? space.size() : 0);
  }
  static constexpr std::array<std::pair<std::string_view, double>, 8> units{{{"ns", 1e-6},
                                                                             {"us", 1e-3},
                                                                             {"\u00b5s", 1e-3},
                                                                             {"\u03bcs", 1e-3},
                                                                             {"ms", 1},
                                                                             {"s", 1e3},
                                                                             {"min", 60e3},
                                                                             {"h", 3600e3}}};
  for (const auto& known : units) {
    if (lower_case(unit) == known.first) {
      return known.second;
    }
  }
  return std::nullopt;
}

bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

}  // namespace

Duration parse_duration(std::string_view text) {
  const std::string_view trimmed = trim(text);
  std::string digits(trimmed.substr(0, trimmed.find_first_not_of("0123456789.,")));
  const std::optional<double> unit = milliseconds_in(trim(trimmed.substr(digits.size())));
  if (const std::size_t comma = digits.find(','); comma != std::string::npos) {
    if (unit && comma > 0 && digits.size() - comma == 4 && digits.front() != '0') {
      throw InputError(fmt::format(
          "the comma in {} could be a decimal mark or set off thousands; write a point, or no mark",
          quote(text)));
    }
    digits[comma] = '.';
  }
  double number = 0;
  const char* end = digits.data() + digits.size();
  const std::from_chars_result read = std::from_chars(digits.data(), end, number);
  if (!unit || read.ec != std::errc() || read.ptr != end) {
    throw InputError(fmt::format(
        R"({} is not a duration; write a number and a unit (ns, us, ms, s, min or h), such as "300ms")",
        quote(text)));
  }
  return from_milliseconds(number * *unit);
}

Duration from_milliseconds(double milliseconds) {
  if (std::isnan(milliseconds) || milliseconds < 0) {
    throw InputError(fmt::format("a duration cannot be {} ms", milliseconds));
  }
  if (milliseconds > longest_milliseconds) {
    throw InputError(fmt::format("{:g} ms is longer than any simulation", milliseconds));
  }
  return Duration(std::llround(milliseconds * 1e6));
}

std::string format_duration(Duration duration) {
  const double milliseconds = to_milliseconds(duration);
  if (milliseconds >= 120e3 && std::fmod(milliseconds, 60e3) == 0) {
    return fmt::format("{:.0f} min", milliseconds / 60e3);
  }
  if (milliseconds >= 999.5) {
    return fmt::format("{:.10g} s", std::round(milliseconds) / 1e3);
  }
  if (milliseconds >= 0.9995 || milliseconds == 0) {
    return fmt::format("{:.3g} ms", milliseconds);
  }
  return fmt::format("{:.3g} us", milliseconds * 1e3);
}

std::string format_time(Duration time) {
  return fmt::format("{:.3f} s", to_milliseconds(time) / 1e3);
}

std::string quote(std::string_view text, std::size_t longest) {
  if (text.size() <= longest) {
    return fmt::format("\"{}\"", printable_line(text));
  }
  std::size_t head = longest / 2;
  std::size_t tail = text.size() - longest / 2;
  for (int step = 0; step < 3; ++step) {
    head -= head > 0 && is_continuation(text[head]) ? 1 : 0;
    tail += tail < text.size() && is_continuation(text[tail]) ? 1 : 0;
  }
  return fmt::format(R"("{}" ... "{}")", printable_line(text.substr(0, head)),
                     printable_line(text.substr(tail)));
}

}  // namespace avrhil
