#include "simulator/parts/seven_segment.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "simulator/parts/led_junction.hpp"
#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr int most_unsettled_glances = 8;
// Ghosts: what is lit only while the firmware moves from one digit to the next.
constexpr Cycles faintest_segment_share = 3;  // of the brightest in its digit
constexpr Cycles faintest_digit_share = 12;   // of the brightest of all

struct Shape {
  std::string_view bars;
  std::string_view characters;  // the first is how it reads
};

constexpr std::array<Shape, 41> shapes{{
    {"", " "},         {"abcdef", "0OD"}, {"bc", "1Il"},    {"abdeg", "2Zz"},  {"abcdg", "3"},
    {"bcfg", "4"},     {"acdfg", "5Ss"},  {"acdefg", "6"},  {"abc", "7"},      {"abcf", "7"},
    {"abcdefg", "8B"}, {"abcdfg", "9g"},  {"abcfg", "9qQ"}, {"abcefg", "AaR"}, {"cdefg", "bB6"},
    {"adef", "Cc["},   {"deg", "cC"},     {"bcdeg", "dD"},  {"adefg", "Ee"},   {"abdefg", "eE"},
    {"aefg", "Ff"},    {"acdef", "Gg"},   {"bcefg", "HhX"}, {"cefg", "hH"},    {"ef", "Iil1"},
    {"c", "iI"},       {"bcde", "Jj"},    {"bcd", "Jj"},    {"def", "Ll"},     {"ceg", "nN"},
    {"abcef", "Nn"},   {"cdeg", "oO"},    {"abefg", "Pp"},  {"eg", "rR"},      {"defg", "tT"},
    {"bcdef", "UuV"},  {"cde", "uUv"},    {"bcdfg", "yY"},  {"g", "-"},        {"d", "_"},
    {"abfg", "*"},
}};

std::string_view characters_of(SevenSegment::Segments segments) {
  if ((segments & SevenSegment::blur) != 0) {
    return {};
  }
  std::string bars;
  for (int bar = 0; bar < 7; ++bar) {
    if ((segments >> bar & 1) != 0) {
      bars += static_cast<char>('a' + bar);
    }
  }
  const auto* shape = std::find_if(shapes.begin(), shapes.end(),
                                   [&](const Shape& each) { return each.bars == bars; });
  return shape == shapes.end() ? std::string_view() : shape->characters;
}

}  // namespace

SevenSegment::SevenSegment(const PartDescription& description, Surroundings& surroundings)
    : Display(description, surroundings, ChannelKind::text),
      segments_are_active_high_(choice_setting(description, "common", {"cathode", "anode"}) ==
                                "cathode"),
      digits_are_active_high_(description.settings.contains("digit_active")
                                  ? choice_setting(description, "digit_active", {"low", "high"}) ==
                                        "high"
                                  : !segments_are_active_high_),
      glance_(surroundings.clock.cycles(25ms)),
      exposures_(whole_setting(description, "digits", 1, {1, most_digits})),
      glimpsed_(exposures_.size()),
      shown_(exposures_.size()),
      alarm_(surroundings.scheduler, [this] { look(); }) {
  const auto watch = [this](const std::string& terminal_name) {
    Net& net = terminal(terminal_name);
    net.observe([this] { nets_changed(); });
    return &net;
  };
  std::size_t line = 0;
  for (const char* segment : {"a", "b", "c", "d", "e", "f", "g", "dp", "colon"}) {
    segment_nets_.at(line++) = watch(segment);
  }
  for (std::size_t digit = 1; digit <= shown_.size(); ++digit) {
    digit_nets_.push_back(watch("digit" + std::to_string(digit)));
  }
  judge(text(), 0);
  nets_changed();
}

std::string SevenSegment::text() const {
  std::string text;
  for (const Segments segments : shown_) {
    const std::string_view characters = characters_of(segments);
    if (characters.starts_with(degree_sign)) {
      text += "°";
    } else {
      text += characters.empty() ? '?' : characters.front();
    }
    text += (segments & point) != 0 ? "." : "";
    text += (segments & colon) != 0 ? ":" : "";
  }
  return text;
}

bool SevenSegment::depicts(Segments segments, char character) {
  return characters_of(segments).find(character) != std::string_view::npos;
}

bool SevenSegment::can_depict(char character) {
  return std::any_of(shapes.begin(), shapes.end(), [&](const Shape& shape) {
    return shape.characters.find(character) != std::string_view::npos;
  });
}

bool SevenSegment::is_legible(Segments segments) {
  return !characters_of(segments).empty();
}

void SevenSegment::nets_changed() {
  unsigned segments = 0;
  for (std::size_t line = 0; line < lines; ++line) {
    segments |= powers_led(*segment_nets_[line], segments_are_active_high_) ? 1U << line : 0;
  }
  unsigned digits = 0;
  for (std::size_t digit = 0; digit < digit_nets_.size(); ++digit) {
    digits |= powers_led(*digit_nets_[digit], digits_are_active_high_) ? 1U << digit : 0;
  }
  if (segments == active_segments_ && digits == active_digits_) {
    return;
  }
  if (alarm_.is_set()) {
    expose();
  } else {
    exposed_until_ = now();
    alarm_.set_in(glance_);
  }
  active_segments_ = segments;
  active_digits_ = digits;
  changed_at_ = now();
}

void SevenSegment::expose() {
  const Cycles lasted = now() - std::exchange(exposed_until_, now());
  for (std::size_t digit = 0; digit < exposures_.size(); ++digit) {
    if ((active_digits_ >> digit & 1) != 0) {
      for (std::size_t line = 0; line < lines; ++line) {
        exposures_[digit][line] += (active_segments_ >> line & 1) != 0 ? lasted : 0;
      }
    }
  }
}

std::vector<SevenSegment::Segments> SevenSegment::develop() const {
  const auto brightest_of = [](const Exposure& exposure) {
    return *std::max_element(exposure.begin(), exposure.end());
  };
  Cycles brightest = 0;
  for (const Exposure& exposure : exposures_) {
    brightest = std::max(brightest, brightest_of(exposure));
  }
  std::vector<Segments> digits(exposures_.size());
  for (std::size_t digit = 0; digit < digits.size(); ++digit) {
    // The last term keeps a stray microsecond on an otherwise dark display from being read.
    const Cycles threshold = std::max({brightest_of(exposures_[digit]) / faintest_segment_share,
                                       brightest / faintest_digit_share, glance_ / 500});
    for (std::size_t line = 0; line < lines; ++line) {
      if (exposures_[digit][line] > threshold) {
        // The colon stands in the middle, whichever digit powers it.
        const bool is_colon = 1U << line == colon;
        digits[is_colon ? (digits.size() - 1) / 2 : digit] |= 1U << line;
      }
    }
  }
  return digits;
}

// A reading counts when two glances agree on it: one that spans the step from 4 to 5 sees a 9.
void SevenSegment::look() {
  expose();
  const std::vector<Segments> before = std::exchange(glimpsed_, develop());
  std::fill(exposures_.begin(), exposures_.end(), Exposure{});
  const bool is_settled = glimpsed_ == before;
  if (!is_settled || changed_at_ > now() - glance_) {
    alarm_.set_in(glance_);
  }
  if (is_settled || ++unsettled_glances_ == most_unsettled_glances) {
    unsettled_glances_ = 0;
    for (std::size_t digit = 0; digit < shown_.size(); ++digit) {
      shown_[digit] = glimpsed_[digit] == before[digit] ? glimpsed_[digit] : blur;
    }
    judge(text(), std::min(changed_at_, now() - glance_));
  }
}

}  // namespace avrhil
