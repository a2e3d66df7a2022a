#include "harness/bench/part.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/bench/bench.hpp"
#include "harness/bench/display.hpp"
#include "harness/bench/own_readings.hpp"
#include "simulator/parts/catalogue.hpp"
#include "simulator/parts/controls.hpp"
#include "simulator/parts/gauge.hpp"
#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

Part& find_part(Bench& bench, const std::string& type, const std::string& name) {
  std::vector<std::string> names;
  for (Part* part : bench.board().parts()) {
    if (part->description().type == type) {
      if (part->name() == name) {
        return *part;
      }
      names.push_back(part->name());
    }
  }
  bench.refuse(fmt::format("no {} {}; this board has {}", type, quote(name), list_choices(names)));
}

std::string names_of(const std::vector<Control>& controls,
                     const std::vector<ReadingSpec>& readings) {
  std::vector<std::string> names;
  names.reserve(readings.size() + controls.size());
  for (const ReadingSpec& reading : readings) {
    names.push_back(reading.value.name);
  }
  for (const Control& control : controls) {
    names.push_back(control.name);
  }
  return list_choices(names);
}

const Control* find_control(const std::vector<Control>& controls, const std::string& name) {
  const auto found = std::find_if(controls.begin(), controls.end(),
                                  [&](const Control& control) { return control.name == name; });
  return found == controls.end() ? nullptr : &*found;
}

const ReadingSpec* find_reading(const PartSpec& spec, const std::string& name) {
  const auto found = std::find_if(spec.readings.begin(), spec.readings.end(),
                                  [&](const ReadingSpec& each) { return each.value.name == name; });
  return found == spec.readings.end() ? nullptr : &*found;
}

bool is_in_frames(const ReadingSpec& reading) {
  return reading.get || reading.in_frame;
}

// What the reading can be, if `wanted` is none of that.
std::optional<std::string> why_impossible(const ValueSpec& value, const Reading& wanted) {
  const std::optional<double> number = number_in(wanted);
  const std::string* text = std::get_if<std::string>(&wanted);
  const auto unless = [](bool is_possible, std::string possible) {
    return is_possible ? std::nullopt : std::optional(std::move(possible));
  };
  switch (value.kind) {
    case ValueSpec::Kind::flag:
    case ValueSpec::Kind::push:
      return unless(std::holds_alternative<bool>(wanted), "true or false");
    case ValueSpec::Kind::number:
    case ValueSpec::Kind::duration:
      return unless(
          number && value.range.holds(*number),
          fmt::format("a number from {:g} to {:g}", value.range.minimum, value.range.maximum));
    case ValueSpec::Kind::whole:
      return unless(number && value.range.holds(*number) && *number == std::floor(*number),
                    "a whole number in its range");
    case ValueSpec::Kind::text:
    case ValueSpec::Kind::texts:
      return unless(text != nullptr, "text");
    case ValueSpec::Kind::choice:
      return unless(
          text != nullptr && std::count(value.choices.begin(), value.choices.end(), *text) > 0,
          "one of " + list_choices(value.choices));
    case ValueSpec::Kind::any:
      break;
  }
  return unless(!std::holds_alternative<std::monostate>(wanted), "a number, text, true or false");
}

bool agrees(const Reading& seen, const Reading& wanted, double tolerance) {
  const std::optional<double> first = number_in(seen);
  const std::optional<double> second = number_in(wanted);
  const bool are_whole =
      seen.index() == wanted.index() && std::holds_alternative<std::int64_t>(seen);
  if (!first || !second || (are_whole && tolerance == 0)) {
    return seen == wanted;
  }
  // 0.1 + 0.2 is 0.3 to a person.
  constexpr double rounding = 1e-12;
  return std::abs(*first - *second) <= tolerance + rounding * std::abs(*second);
}

// The readings in the frames of a display, on the judge that all displays have.
class FrameReadings final : public FrameChecks {
 public:
  struct Wish {
    const ReadingSpec& reading;
    Reading value;
    double tolerance;
  };

  FrameReadings(Bench& bench, Part& part, const PartSpec& spec)
      : FrameChecks(bench, dynamic_cast<Display&>(part)), spec_(spec) {}

  Reading read(const ReadingSpec& reading) const {
    settle();
    return value_in(seen(), reading);
  }

  Match expect(const std::vector<Wish>& wishes, Duration within) const {
    std::string call;
    std::string wanted;
    for (const Wish& wish : wishes) {
      const std::string& name = wish.reading.value.name;
      const std::string value = describe_value(wish.reading, wish.value);
      call += fmt::format("{}{} = {}", call.empty() ? "" : ", ", name, value);
      wanted += fmt::format("{} {} = {}", wanted.empty() ? "have" : " and", name, value);
      if (wish.tolerance > 0 && number_in(wish.value)) {
        wanted += " ± " + describe_value(wish.reading, wish.tolerance);
      }
    }
    return expect_frame("expect{" + call + "}", wanted, within, [&](const Frame& frame) {
      return std::all_of(wishes.begin(), wishes.end(), [&](const Wish& wish) {
        return agrees(value_in(frame, wish.reading), wish.value, wish.tolerance);
      });
    });
  }

 private:
  static std::string describe_value(const ReadingSpec& reading, const Reading& value) {
    const std::string* text = std::get_if<std::string>(&value);
    return text != nullptr ? quote(*text, 200) : reading.value.describe(value);
  }

  Reading value_in(const Frame& frame, const ReadingSpec& reading) const {
    return reading.in_frame ? reading.in_frame(frame)
                            : frame.as<GaugeFrame>().readings.at(&reading - spec_.readings.data());
  }

  std::string describe_frame(const Frame& frame) const override {
    std::string text;
    for (const ReadingSpec& reading : spec_.readings) {
      text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", reading.value.name,
                          describe_value(reading, value_in(frame, reading)));
    }
    return text;
  }

  const PartSpec& spec_;
};

}  // namespace

PartChecks::PartChecks(Bench& bench, const std::string& type, const std::string& name)
    : bench_(bench), part_(find_part(bench, type, name)), spec_(spec_of(part_.description())) {}

void PartChecks::set(const std::map<std::string, double>& controls) const {
  const std::string title = full_name(part_.description());
  const std::vector<Control> known = controls_of(part_);
  std::string settings;
  for (const auto& [name, value] : controls) {
    settings += fmt::format("{}{} of {} to {:g}", settings.empty() ? "" : " and ", quote(name),
                            title, value);
  }
  const auto step = bench_.step("set " + settings);
  if (controls.empty()) {
    bench_.refuse(fmt::format("{}:set needs a control; it has {}", title, names_of(known, {})));
  }
  for (const auto& [name, value] : controls) {
    const Control* control = find_control(known, name);
    if (control == nullptr) {
      bench_.refuse(
          fmt::format("{} has no control {}; it has {}", title, quote(name), names_of(known, {})));
    }
    if (control->kind != Control::Kind::range && value > 0 && value < 1) {
      bench_.refuse(fmt::format("{} of {} must be 0 or 1, not {:g}", quote(name), title, value));
    }
  }
  bench_.note_stimulus("the setting of " + settings);
  try {
    for (const Control& control : known) {
      if (controls.contains(control.name)) {
        control.set(controls.at(control.name));
      }
    }
  } catch (const LimitError&) {
    bench_.stop(std::current_exception());
    throw;
  } catch (const ScriptError&) {
    // A device's mistake has its own place.
    bench_.stop(std::current_exception());
    throw;
  } catch (const InputError& error) {
    bench_.refuse(error.what());
  }
}

Reading PartChecks::read(const std::string& name) const {
  if (const ReadingSpec* reading = find_reading(spec_, name)) {
    return is_in_frames(*reading) ? FrameReadings(bench_, part_, spec_).read(*reading)
                                  : own_reading(bench_, spec_.name).read(bench_, part_.name());
  }
  const std::vector<Control> controls = controls_of(part_);
  if (const Control* control = find_control(controls, name)) {
    return control->kind == Control::Kind::range ? Reading(control->get()) : control->get() != 0;
  }
  bench_.refuse(fmt::format("{} has no reading {}; it has {}", full_name(part_.description()),
                            quote(name), names_of(controls, spec_.readings)));
}

Match PartChecks::expect(const std::map<std::string, Reading>& wanted,
                         const ReadingOptions& options) const {
  if (wanted.empty()) {
    bench_.refuse(fmt::format("{}:expect needs a reading; it has {}",
                              full_name(part_.description()), names_of({}, spec_.readings)));
  }
  std::vector<FrameReadings::Wish> wishes;
  for (const auto& [name, value] : wanted) {
    const ReadingSpec& reading = checked_reading(name, value);
    wishes.push_back({reading, value, options.tolerance.value_or(reading.tolerance)});
    const Range range = reading.value.range;
    const double tolerance = wishes.back().tolerance;
    const std::optional<double> number = number_in(value);
    if (!(tolerance >= 0) ||
        (number && *number - tolerance <= range.minimum && *number + tolerance >= range.maximum)) {
      bench_.refuse(fmt::format(
          "the tolerance of {} must be 0 or more, and leave out some of its range, not {:g}",
          quote(name), tolerance));
    }
  }
  if (is_in_frames(wishes.front().reading)) {
    return FrameReadings(bench_, part_, spec_).expect(wishes, options.within);
  }
  if (wishes.size() > 1) {
    bench_.refuse(full_name(part_.description()) + " can check only one reading at a time");
  }
  return own_reading(bench_, spec_.name)
      .expect(bench_, part_.name(), wishes.front().value, options);
}

Match PartChecks::expect_steady(Duration duration, std::optional<Duration> since) const {
  require_gauge();
  return FrameReadings(bench_, part_, spec_).expect_steady(duration, since);
}

std::string PartChecks::shows() const {
  require_gauge();
  return FrameReadings(bench_, part_, spec_).shows();
}

Match PartChecks::expect_shows(const std::string& content, Duration within) const {
  require_gauge();
  return FrameReadings(bench_, part_, spec_).expect_shows(content, within);
}

void PartChecks::require_gauge() const {
  if (!spec_.is_gauge()) {
    bench_.refuse(full_name(part_.description()) + " has no readings for this check to look at");
  }
}

const ReadingSpec& PartChecks::checked_reading(const std::string& name,
                                               const Reading& wanted) const {
  const std::string title = full_name(part_.description());
  const ReadingSpec* reading = find_reading(spec_, name);
  if (reading == nullptr) {
    const bool is_control = find_control(controls_of(part_), name) != nullptr;
    bench_.refuse(fmt::format("{} has no reading {}{}; it has {}", title, quote(name),
                              is_control ? ", which is a control that only the scenario sets" : "",
                              names_of({}, spec_.readings)));
  }
  if (const std::optional<std::string> possible = why_impossible(reading->value, wanted)) {
    bench_.refuse(fmt::format("{} of {} is {}, and never {}", quote(name), title, *possible,
                              reading->value.describe(wanted)));
  }
  return *reading;
}

}  // namespace avrhil
