#include "simulator/parts/tm1637/tm1637.hpp"

#include <utility>

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr std::uint8_t kind_bits = 0xc0;
constexpr std::uint8_t data_command = 0x40;
constexpr std::uint8_t keeps_address = 0x04;
constexpr std::uint8_t display_command = 0x80;
constexpr std::uint8_t digits_on = 0x08;
constexpr std::uint8_t address_command = 0xc0;
constexpr std::size_t colon_address = 1;

}  // namespace

Tm1637::Tm1637(const PartDescription& description, Surroundings& surroundings)
    : SegmentDisplay(description, surroundings),
      count_(setting<int>(description, "digits")),
      has_colon_(setting<std::string>(description, "marks") == "colon"),
      shortest_pulse_(surroundings.clock.cycles(400ns)),
      clock_pull_up_(terminal("clk"), full_name(description)),
      answer_(terminal("dio"), full_name(description)),
      clock_(terminal("clk"), [this](bool is_high) { clock_moved(is_high); }),
      data_(terminal("dio"), [this](bool is_high) { data_moved(is_high); }),
      leds_(surroundings, own_showings(), count_, LedLatches::Use::digits,
            [this] { return photograph(); }) {
  keep(state_);
  answer_.set(Level::pulled(true));
  clock_pull_up_.set(Level::pulled(true));
  own_showings().start(photograph());
}

std::vector<SegmentDisplay::Segments> Tm1637::lit() const {
  std::vector<Segments> digits;
  for (const LedLatches::Latch& latch : leds_.latches()) {
    digits.push_back(has_colon_ && (latch.lit & point) != 0 ? (latch.lit ^ point) | colon
                                                            : latch.lit);
  }
  return digits;
}

std::shared_ptr<const Frame> Tm1637::photograph() const {
  const Cycles at = leds_.changed_at();
  return std::make_shared<SegmentFrame>(lit(), SegmentFrame::Change{at, at, at});
}

void Tm1637::power_cycled() {
  state_ = {};
  answer_.set(Level::pulled(true));
  show_all();
}

// While the clock is high, a fall starts a message and a rise ends it.
void Tm1637::data_moved(bool is_high) {
  if (clock_.is_high() && clock_.net().level().is_high()) {
    state_.phase = is_high ? Phase::idle : Phase::command;
    state_.clocks = 0;
    state_.byte = 0;
  }
}

void Tm1637::clock_moved(bool is_high) {
  const Cycles pulse = now() - std::exchange(state_.clock_moved_at, now());
  if (state_.phase == Phase::idle) {
    return;
  }
  if (pulse < shortest_pulse_ && state_.clocks > 1) {
    surroundings().diagnostics.warn(full_name(description()) +
                                    " gets clock pulses under 400 ns, which a real one may miss");
  }
  if (is_high) {
    state_.byte |= state_.clocks < 8 && data_.is_high() ? 1U << state_.clocks : 0;
    ++state_.clocks;
  } else if (state_.clocks == 8) {
    answer_.set(Level::driven(false));
    const std::uint8_t byte = std::exchange(state_.byte, 0);
    if (state_.phase == Phase::command) {
      obey(byte);
    } else if (state_.phase == Phase::data) {
      store(byte);
    }
  } else if (state_.clocks == 9) {
    answer_.set(Level::pulled(true));
    state_.clocks = 0;
  }
}

// A module has no keys, so a read of them leaves the line high.
void Tm1637::obey(std::uint8_t command) {
  leds_.note_command();
  state_.phase = Phase::ignoring;
  if ((command & kind_bits) == data_command) {
    state_.is_address_fixed = (command & keeps_address) != 0;
  } else if ((command & kind_bits) == display_command) {
    state_.is_on = (command & digits_on) != 0;
    show_all();
  } else if ((command & kind_bits) == address_command) {
    state_.address = command & 0x07;
    state_.phase = Phase::data;
  }
}

void Tm1637::store(std::uint8_t byte) {
  const std::size_t address = state_.address;
  if (address >= state_.memory.size()) {
    return;
  }
  state_.memory[address] = byte;
  state_.address += state_.is_address_fixed ? 0 : 1;
  if (address < count_) {
    leds_.write(address, lit_at(address));
  }
}

std::uint8_t Tm1637::lit_at(std::size_t address) const {
  const unsigned wired = has_colon_ && address != colon_address ? 0x7f : 0xff;
  return state_.is_on ? state_.memory[address] & wired : 0;
}

void Tm1637::show_all() {
  std::vector<std::uint8_t> all;
  for (std::size_t address = 0; address < count_; ++address) {
    all.push_back(lit_at(address));
  }
  leds_.replace(all);
}

}  // namespace avrhil
