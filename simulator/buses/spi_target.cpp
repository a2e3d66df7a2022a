#include "simulator/buses/spi_target.hpp"

#include <fmt/core.h>

#include <utility>

namespace avrhil {

SpiTarget::SpiTarget(Surroundings& surroundings, std::string name, Pins pins, Format format,
                     Handlers handlers)
    : surroundings_(surroundings),
      name_(std::move(name)),
      pins_(pins),
      format_(format),
      handlers_(std::move(handlers)),
      state_{.is_selected = format.is_lenient && !pins.select.level().is_high(),
             .clock_is_high = pins.clock.level().is_high(),
             .data_is_high = pins.data_in.level().is_high()} {
  if (pins.data_out != nullptr) {
    output_.emplace(*pins.data_out, name_);
  }
  // A net that floats makes no edge: the input's capacitance holds the level.
  pins.select.observe([this] {
    const Level& level = pins_.select.level();
    if (!level.is_floating() && level.is_low() != state_.is_selected) {
      set_selected(level.is_low());
      if (!state_.is_selected) {
        handlers_.deselect();
      }
    }
  });
  pins.clock.observe(*this, [this] { clock_changed(); });
  pins.data_in.observe(*this, [this] { data_changed(); });
}

bool SpiTarget::can_leap(const ClockedBus& bus) const {
  if (&bus.clock != &pins_.clock || &bus.data != &pins_.data_in || bus.answer == nullptr) {
    return false;
  }
  if (!state_.is_selected) {
    return true;
  }
  // With the first edge a sampling one, the first bit has to be out already.
  const bool can_answer =
      !output_ || (pins_.data_out == bus.answer && bus.answer->shifters().empty() &&
                   bus.answer->can_hide_edges_of(*output_) &&
                   (state_.clock_is_high == samples_on_rise() ||
                    output_->level() == Level::driven((state_.outgoing & mask()) != 0)));
  return state_.bits == 0 && bus.samples_on_rise == samples_on_rise() &&
         bus.is_lowest_bit_first == format_.is_lowest_bit_first && can_answer;
}

void SpiTarget::leap(std::uint8_t byte, std::uint8_t& answer) {
  state_.data_changed_at = -1;
  if (state_.is_selected) {
    state_.bits = leapt_bits;
    state_.incoming = byte & ~mask();
    answer = output_ ? state_.outgoing : answer;
    put_bit();
  }
}

bool SpiTarget::only_stores(std::uint8_t byte, Cycles end) const {
  return !state_.is_selected || handlers_.only_stores(byte, end);
}

void SpiTarget::take_byte(std::uint8_t byte, std::uint8_t& answer) {
  state_.data_changed_at = -1;
  if (!state_.is_selected) {
    return;
  }
  const std::uint8_t sent = std::exchange(state_.outgoing, handlers_.exchange(byte));
  if (output_) {
    answer = sent;
    // Unless the byte's last edge is one that samples, it puts out the next byte's first bit.
    const unsigned last_bit = sent & (format_.is_lowest_bit_first ? 0x80 : 0x01);
    const bool ends_on_sample = state_.clock_is_high == samples_on_rise();
    output_->set(Level::driven((ends_on_sample ? last_bit : state_.outgoing & mask()) != 0));
  }
}

void SpiTarget::reset() {
  set_selected(format_.is_lenient ? state_.is_selected : pins_.select.level().is_low());
}

void SpiTarget::set_selected(bool is_selected) {
  state_.is_selected = is_selected;
  state_.bits = 0;
  state_.incoming = 0;
  if (is_selected) {
    state_.outgoing = handlers_.select();
    put_bit();
  } else if (output_) {
    output_->set({});
  }
}

void SpiTarget::data_changed() {
  if (pins_.data_in.level().is_high() != state_.data_is_high) {
    state_.data_is_high = !state_.data_is_high;
    state_.data_changed_at = surroundings_.scheduler.now();
  }
}

void SpiTarget::clock_changed() {
  const Level& level = pins_.clock.level();
  if (level.is_floating() || level.is_high() == state_.clock_is_high) {
    return;
  }
  state_.clock_is_high = level.is_high();
  if (!state_.is_selected) {
    return;
  }
  if (state_.clock_is_high != samples_on_rise()) {
    put_bit();
    return;
  }
  state_.incoming |= sample() ? mask() : 0;
  if (++state_.bits == 8) {
    state_.bits = 0;
    state_.outgoing = handlers_.exchange(std::exchange(state_.incoming, 0));
  }
}

bool SpiTarget::sample() {
  data_changed();
  // One that nothing selects also hears what is meant for other parts.
  const bool overhears = format_.is_lenient && pins_.select.level().strength != Strength::driven;
  if (state_.data_changed_at != surroundings_.scheduler.now() || overhears) {
    return state_.data_is_high;
  }
  surroundings_.diagnostics.warn(fmt::format(
      "{} works in SPI mode {}, so it reads {} as the clock {}, but the firmware changes that pin "
      "at the same moment: is the firmware in another mode?",
      name_, format_.mode, pins_.data_in.label(), samples_on_rise() ? "rises" : "falls"));
  return format_.is_lenient ? state_.data_is_high : !state_.data_is_high;
}

void SpiTarget::note_unsteady_read(const Net& answer) const {
  if (state_.is_selected && pins_.data_out == &answer) {
    surroundings_.diagnostics.warn(
        fmt::format("{} works in SPI mode {}, so it changes {} as the clock {}, but the firmware "
                    "reads that pin "
                    "at the same moment: is the firmware in another mode?",
                    name_, format_.mode, answer.label(), samples_on_rise() ? "falls" : "rises"));
  }
}

void SpiTarget::put_bit() {
  if (output_) {
    output_->set(Level::driven((state_.outgoing & mask()) != 0));
  }
}

}  // namespace avrhil
