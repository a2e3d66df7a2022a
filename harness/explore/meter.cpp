#include "harness/explore/meter.hpp"

#include <utility>

namespace avrhil::explore {
namespace {

// Fitted to the processor time of tries on many kinds of firmware.
constexpr double work_of_a_plain_cycle = 16;
constexpr double work_of_a_translated_cycle = 1.2;
constexpr double work_of_a_millisecond = 100;
constexpr double work_of_a_stir = 12;
constexpr double work_of_an_event = 1'300;
constexpr double work_of_a_reset = 700'000;

constexpr Cycles cycles_of_drowsiness = 4'000'000;
constexpr double share_awake_when_drowsy = 0.003;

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

// Nothing counts the time asleep. A chip that has lately been seen to sleep is taken to wake only
// briefly, since whatever runs for long is translated.
void Meter::look() {
  const double before = std::exchange(plain_at_look_, plain_cycles());
  const bool is_awake = board_.mcu().state() == CpuState::running;
  drowsy_until_ = is_awake ? drowsy_until_ : board_.now() + cycles_of_drowsiness;
  if (board_.now() < drowsy_until_) {
    slept_ += (plain_at_look_ - before) * (1 - share_awake_when_drowsy);
  }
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
