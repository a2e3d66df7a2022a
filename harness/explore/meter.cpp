#include "harness/explore/meter.hpp"

#include <utility>

namespace avrhil::explore {
namespace {

// Fitted to the processor time of tries on many kinds of firmware.
constexpr double work_of_a_plain_cycle = 16;
constexpr double work_of_a_translated_cycle = 1;
constexpr double work_of_a_millisecond = 100;
constexpr double work_of_a_stir = 12;
constexpr double work_of_an_event = 1'300;
constexpr double work_of_a_reset = 700'000;

}  // namespace

Meter::Meter(Bench& bench) : board_(bench.board()) {
  // An odd time, so as not to fall in step with a timer.
  bench.stand([this](bool) { look(); }, std::chrono::microseconds(9'973));
}

// Those that no shortcut has covered: simavr ran them, or the chip slept.
double Meter::plain_cycles() const {
  const ChipMemory& memory = board_.chip_memory();
  return static_cast<double>(board_.now() - memory.skipped_cycles - memory.translated_cycles);
}

void Meter::look() {
  const double before = std::exchange(plain_at_look_, plain_cycles());
  slept_ += board_.mcu().state() == CpuState::running ? 0 : plain_at_look_ - before;
}

std::uint64_t Meter::work() const {
  const ChipMemory& memory = board_.chip_memory();
  return static_cast<std::uint64_t>(
      work_of_a_plain_cycle * (plain_at_look_ - slept_) +
      work_of_a_translated_cycle * static_cast<double>(memory.translated_cycles) +
      work_of_a_millisecond * board_.clock().milliseconds(board_.now()) +
      work_of_a_stir * static_cast<double>(board_.scheduler().stirs()) +
      work_of_an_event * static_cast<double>(board_.trace().size()) +
      work_of_a_reset * static_cast<double>(memory.resets));
}

}  // namespace avrhil::explore
