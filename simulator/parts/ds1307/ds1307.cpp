#include "simulator/parts/ds1307/ds1307.hpp"

#include <fmt/core.h>

#include "simulator/parts/settings.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr unsigned clock_control = 7;
constexpr std::uint8_t output_high = 0x80;
constexpr std::uint8_t square_wave = 0x10;
constexpr std::uint8_t rate_bits = 0x03;
constexpr std::array field_names{"seconds", "minutes", "hours", "weekday", "day", "month", "year"};

Calendar first_time(const PartDescription& part) {
  std::optional<Calendar> calendar = Calendar::parse(setting<std::string>(part, "time"));
  if (!calendar) {
    throw InputError(
        part.origin,
        fmt::format(R"("time" of {} must be a real date, like "2025-06-30 23:59:58", in the years )"
                    "2000 to 2099",
                    full_name(part)));
  }
  calendar->registers[Calendar::second] |= setting<bool>(part, "running") ? 0 : Calendar::halt_bit;
  return *calendar;
}

}  // namespace

Ds1307::Ds1307(const PartDescription& description, Surroundings& surroundings)
    : Gauge(description, surroundings),
      state_{first_time(description)},
      bank_(surroundings.scheduler.states, {.size = 64, .other_writable = 0xff}, registers()),
      bus_(terminal("sda"), terminal("scl"), setting<int>(description, "address"),
           bank_.i2c_handlers()),
      output_(terminal("sqw"), full_name(description)),
      next_second_(surroundings.scheduler,
                   [this] {
                     state_.calendar.add_second();
                     begin_second();
                     publish();
                   }),
      next_edge_(surroundings.scheduler, [this] { drive_output(); }) {
  keep(state_);
  begin_second();
}

std::vector<Register> Ds1307::registers() {
  std::vector<Register> all{{.address = clock_control,
                             .initial = rate_bits,
                             .writable = output_high | square_wave | rate_bits,
                             .on_write = [this](std::uint32_t) { drive_output(); }}};
  unsigned address = 0;
  for (const std::uint8_t writable : {0xff, 0x7f, 0x7f, 0x07, 0x3f, 0x1f, 0xff}) {
    std::uint8_t& bits = state_.calendar.registers.at(address);
    const auto take = [this, &bits, address](std::uint32_t value) {
      bits = static_cast<std::uint8_t>(value);
      if (!state_.calendar.is_valid(static_cast<Calendar::Field>(address))) {
        surroundings().diagnostics.warn(
            fmt::format("{} was given a value for its {} that is not valid BCD, in which 12 is "
                        "0x12; a real one "
                        "then counts wrongly",
                        full_name(description()), field_names.at(address)));
      }
      if (address == Calendar::second) {
        begin_second();
      }
      publish();
    };
    all.push_back({.address = address++,
                   .writable = writable,
                   .measure = [&bits] { return bits; },
                   .on_write = take});
  }
  return all;
}

void Ds1307::set(Calendar::Field field, int value) {
  state_.calendar.set(field, value);
  if (field == Calendar::second) {
    begin_second();
  } else if (field >= Calendar::day && !state_.calendar.fit_date() && field == Calendar::day) {
    surroundings().diagnostics.warn(fmt::format(
        "{} was set to day {}, which its month does not have", full_name(description()), value));
  }
}

void Ds1307::begin_second() {
  state_.second_began_at = now();
  next_second_.set(is_running() ? now() + surroundings().clock.cycles(1s) : never);
  drive_output();
}

// The output is an open drain, and a square wave falls as each second begins.
void Ds1307::drive_output() {
  static constexpr std::array<Cycles, 4> rates{1, 4096, 8192, 32768};
  const std::uint32_t bits = bank_.get(clock_control);
  bool is_high = (bits & (square_wave | output_high)) != 0;
  next_edge_.cancel();
  if ((bits & square_wave) != 0 && is_running() && description().nets.contains("sqw")) {
    const Cycles second = surroundings().clock.cycles(1s);
    const Cycles edges = 2 * rates.at(bits & rate_bits);
    const Cycles past = (now() - state_.second_began_at) * edges / second;
    is_high = past % 2 != 0;
    next_edge_.set(state_.second_began_at + ((past + 1) * second + edges - 1) / edges);
  }
  output_.set(is_high ? Level::pulled(true) : Level::driven(false));
}

}  // namespace avrhil
