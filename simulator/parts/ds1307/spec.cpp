#include "simulator/parts/ds1307/ds1307.hpp"
#include "simulator/parts/part_spec.hpp"

namespace avrhil {
namespace {

ControlSpec calendar_control(const char* name, Calendar::Field field, Range range,
                             const char* help) {
  return {
      ValueSpec::whole(name, range, {}, help),
      [field](const Part& part) { return static_cast<const Ds1307&>(part).calendar().get(field); },
      [field](Part& part, double value) {
        static_cast<Ds1307&>(part).set(field, static_cast<int>(value));
      }};
}

void fit_ds1307(Fitting& fitting) {
  if (fitting.is_wired("SQW")) {
    fitting.part().nets["sqw"] = fitting.net("SQW");
  }
  const std::string time = fitting.text("initTime", "now");
  if (time == "now") {
    return;
  }
  const std::optional<std::string> start =
      Calendar::text_from_iso(time == "0" ? "2000-01-01" : time);
  if (!start) {
    fitting.refuse("initTime",
                   R"("now", "0", or a date from 2000 to 2099 such as "2019-11-19T11:41:56Z")");
  }
  fitting.part().settings["time"] = *start;
}

}  // namespace

PartSpec ds1307_spec() {
  ValueSpec time = ValueSpec::text("time", "The date and the time at power-on.");
  time.usual = "2025-01-01 00:00:00";
  return {
      .name = "ds1307",
      .noun = "DS1307",
      .summary =
          "A DS1307 real-time clock with 56 bytes of memory. Its battery keeps both through "
          "a power cycle. Writing a time that is not in BCD gives a warning.",
      .example = R"(clock = { time = "2025-06-30 23:59:58", sqw = "D2" })",
      .wirings = {Wiring::i2c({{.key = "sqw",
                                .help = "Its square wave, with the module's pull-up.",
                                .role = PinRole::reads,
                                .least = 0}})},
      .settings = {ValueSpec::i2c_address(0x68, {0x68, 0x68}), time,
                   ValueSpec::flag("running", true,
                                   "A new chip is not, until the firmware sets its seconds.")},
      .controls = {calendar_control("year", Calendar::year, {2000, 2099}, "Of the date."),
                   calendar_control("month", Calendar::month, {1, 12}, "Of the date."),
                   calendar_control("day", Calendar::day, {1, 31}, "Of the month."),
                   calendar_control("hour", Calendar::hour, {0, 23},
                                    "Of the day, in the 12-hour mode too."),
                   calendar_control("minute", Calendar::minute, {0, 59}, "Of the hour."),
                   calendar_control("second", Calendar::second, {0, 59},
                                    "Setting it starts a new second.")},
      .readings = {{ValueSpec::text("time", R"(As in "2025-06-30 23:59:58".)"),
                    getter(&Ds1307::time)},
                   {ValueSpec::flag("running", true, "False while the clock is halted."),
                    getter(&Ds1307::is_running)}},
      .wokwi = {{.type = "wokwi-ds1307",
                 .pins = "GND 5V SDA SCL SQW",
                 .terminals = same_names("SDA SCL"),
                 .fit = fit_ds1307,
                 .note = "it starts at 2025-01-01 and not at the host's time, unless `initTime` "
                         "gives another"}},
      .make = make_a<Ds1307>,
  };
}

}  // namespace avrhil
