#include <charconv>

#include "simulator/parts/part_spec.hpp"
#include "simulator/parts/settings.hpp"
#include "simulator/parts/stepper/stepper.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

constexpr Range steps_range{4, 1e6};
constexpr Range speed_range{1, 1e6};

// The keys `step` and `dir` put an A4988 between the pins and the coils.
void arrange_stepper(PartDescription& motor, std::vector<PartDescription>& others) {
  if (!motor.nets.contains("step")) {
    return;
  }
  PartDescription driver{.type = "a4988", .name = motor.name, .origin = motor.origin};
  driver.nets.swap(motor.nets);
  driver.nets.try_emplace("reset", "VCC");
  const int microsteps = setting<int>(motor, "microsteps");
  const std::map<int, unsigned> jumpers{{1, 0}, {2, 1}, {4, 2}, {8, 3}, {16, 7}};
  if (!jumpers.contains(microsteps)) {
    throw InputError("microsteps must be 1, 2, 4, 8 or 16");
  }
  for (unsigned bit = 0; bit < 3; ++bit) {
    driver.nets.try_emplace("ms" + std::to_string(bit + 1),
                            (jumpers.at(microsteps) >> bit & 1) != 0 ? "VCC" : "GND");
  }
  int end = 0;
  for (const std::string output : {"2a", "2b", "1a", "1b"}) {
    motor.nets["end" + std::to_string(++end)] = driver.nets[output] = motor.name + " " + output;
  }
  others.push_back(std::move(driver));
}

// Wokwi's motor follows at any speed.
PartDescription& add_motor(Fitting& fitting, const std::string& number, const std::string& piece) {
  PartDescription& motor = fitting.add("stepper",
                                       {{"end1", "A" + number + "+"},
                                        {"end2", "A" + number + "-"},
                                        {"end3", "B" + number + "+"},
                                        {"end4", "B" + number + "-"}},
                                       piece);
  motor.settings["max_speed"] = speed_range.maximum;
  return motor;
}

void fit_stepper(Fitting& fitting) {
  const std::string ratio = fitting.text("gearRatio", "1:1");
  const char* end = ratio.data() + ratio.size();
  double first = 0;
  double second = 0;
  const char* colon = std::from_chars(ratio.data(), end, first).ptr;
  if (colon == end || *colon != ':' || std::from_chars(colon + 1, end, second).ptr != end ||
      !(second > 0) || !steps_range.holds(200 * first / second)) {
    fitting.refuse("gearRatio", R"(a ratio such as "2:1")");
  }
  add_motor(fitting, "", "").settings["steps"] = 200 * first / second;
}

void fit_biaxial(Fitting& fitting) {
  add_motor(fitting, "1", "outer");
  add_motor(fitting, "2", "inner");
}

}  // namespace

PartSpec stepper_spec() {
  const auto optional = [](const char* key, const char* help) {
    return PinSpec{.key = key, .help = help, .use = PinUse::bus, .least = 0};
  };
  const Wiring coils{{{"pins", "A+, A-, B+ and B-; or IN1 to IN4 of a unipolar motor's ULN2003.",
                       PinRole::drives, PinUse::alone, numbered("end", 1, 4)}},
                     "its coils",
                     {"winding"}};
  const Wiring driver{{{.key = "step", .help = "Each rise makes the A4988 take a step."},
                       {.key = "dir", .help = "High is clockwise.", .use = PinUse::bus},
                       optional("enable", "High turns the coils off."),
                       optional("sleep", "Low turns the driver off."),
                       optional("reset", "Low turns the coils off, and back to their first step."),
                       optional("ms1", "It selects the microsteps, in place of a jumper."),
                       optional("ms2", "The same."),
                       optional("ms3", "The same.")},
                      "an A4988",
                      {"microsteps"}};
  return {
      .name = "stepper",
      .noun = "stepper motor",
      .summary =
          "A stepper motor. If it is stepped too fast it loses steps, and with its pins in the "
          "wrong order it only shakes. Both give a warning.",
      .example = R"(axis = { step = "D3", dir = "D4", microsteps = 16 })",
      .wirings = {coils, driver},
      .settings = {ValueSpec::choice("winding", {"bipolar", "unipolar"}, "A 28BYJ-48 is unipolar."),
                   ValueSpec::number("steps", steps_range, {}, "",
                                     "Full steps in one turn of the shaft: 200, or 2048 if it is "
                                     "unipolar."),
                   ValueSpec::number("max_speed", speed_range, {}, "",
                                     "The most full steps that it can make in a second: 5000, or "
                                     "1000 if it is unipolar.")},
      .wiring_keys = {ValueSpec::whole("microsteps", {1, 16}, 1,
                                       "What the jumpers select: 1, 2, 4, 8 or 16.")},
      .arrange = arrange_stepper,
      .readings = {{ValueSpec::number("steps", {-1e15, 1e15}, {}, "",
                                      "Full steps from where it started, clockwise."),
                    getter(&Stepper::steps)},
                   {ValueSpec::number("angle", {-1e15, 1e15}, {}, "°",
                                      "The same in degrees. Two turns are 720."),
                    getter(&Stepper::angle)},
                   {ValueSpec::flag("holding", false, "Whether a current flows in its coils."),
                    getter(&Stepper::is_holding)}},
      .wokwi = {{.type = "wokwi-stepper-motor",
                 .pins = "A- A+ B+ B-",
                 .fit = fit_stepper,
                 .note = "on pins or on a `wokwi-a4988`; it follows at any speed"},
                {.type = "wokwi-biaxial-stepper",
                 .pins = "A1- A1+ B1+ B1- A2- A2+ B2+ B2-",
                 .fit = fit_biaxial,
                 .note = R"(`stepper["ID.outer"]` and `stepper["ID.inner"]`)"}},
      .make = make_a<Stepper>,
  };
}

}  // namespace avrhil
