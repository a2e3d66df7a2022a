#include "simulator/parts/resistor/resistors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "simulator/parts/catalogue.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

constexpr std::size_t most_resistors = 256;
constexpr std::string_view decimal_digits = "0123456789";

// A comma before three digits parts the thousands, and any other is a decimal point.
std::string without_commas(std::string text) {
  for (std::size_t comma = 0; (comma = text.find(',')) != std::string::npos;) {
    const std::size_t end =
        std::min(text.find_first_not_of(decimal_digits, comma + 1), text.size());
    text.replace(comma, 1, end - comma == 4 && text.front() != '0' ? "" : ".");
  }
  return text;
}

// Its pins are the legs of a resistor, or those of a divider.
bool is_resistive(const PartDescription& part) {
  const PartSpec* spec = find_spec(part);
  return spec != nullptr && std::ranges::any_of(spec->wokwi, [](const WokwiAlias& alias) {
           return alias.role == ContactRole::resistor || alias.role == ContactRole::divider;
         });
}

}  // namespace

std::optional<double> parse_ohms(std::string_view written) {
  // No resistor on a breadboard is in milliohms, so "1m" is a megohm.
  static const std::map<std::string, double> prefixes{{"", 1},       {"r", 1},   {"k", 1e3},
                                                      {"kilo", 1e3}, {"m", 1e6}, {"meg", 1e6},
                                                      {"mega", 1e6}, {"g", 1e9}};
  constexpr std::size_t longest = 40;
  if (written.size() > longest) {
    return std::nullopt;
  }
  std::string text = lower_case(std::string(written));
  std::erase(text, ' ');
  for (const std::string_view unit : {"ohms", "ohm", "\u03a9", "\u2126", "\u03c9"}) {
    if (text.ends_with(unit)) {
      text.erase(text.size() - unit.size());
      break;
    }
  }
  text = without_commas(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string whole = text.substr(0, end - text.data());
  const std::string rest(end);
  const std::string prefix = rest.substr(0, rest.find_first_of(decimal_digits));
  if (error != std::errc() || !prefixes.contains(prefix)) {
    return std::nullopt;
  }
  // In "4k7" the letter stands where the point would.
  if (const std::string fraction = rest.substr(prefix.size()); !fraction.empty()) {
    if ((whole + fraction).find_first_not_of(decimal_digits) != std::string::npos) {
      return std::nullopt;
    }
    number = std::stod(whole + fraction) / std::stod("1" + std::string(fraction.size(), '0'));
  }
  const double ohms = number * prefixes.at(prefix);
  return ohms_range.holds(ohms) ? std::optional(ohms) : std::nullopt;
}

ValueSpec ohms_setting(std::optional<double> usual, std::string help) {
  return ValueSpec::number("ohms", ohms_range, usual, "Ω", std::move(help));
}

PinSpec two_legs(std::string help) {
  return {"pins", std::move(help), PinRole::samples, PinUse::leg, {"a", "b"}};
}

bool is_fed(const Fitting& fitting, const std::string& pin) {
  const auto feeders = {ContactRole::rail, ContactRole::chip, ContactRole::switched,
                        ContactRole::resistor};
  return std::ranges::any_of(feeders,
                             [&](ContactRole role) { return fitting.is_wired_to(pin, role); });
}

void fit_divider_ends(Fitting& fitting) {
  for (const auto& [terminal, pin] : {std::pair{"low", "GND"}, {"high", "VCC"}}) {
    if (is_fed(fitting, pin)) {
      fitting.part().nets[terminal] = fitting.net(pin);
    }
  }
}

void check_resistor_count(const std::vector<PartDescription>& parts) {
  std::size_t count = 0;
  for (const PartDescription& part : parts) {
    if (is_resistive(part) && ++count > most_resistors) {
      throw InputError(part.origin, fmt::format("a board may have at most {} resistors, "
                                                "potentiometers and resistive sensors",
                                                most_resistors));
    }
  }
}

}  // namespace avrhil
