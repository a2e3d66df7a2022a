#include "simulator/buses/uart_end.hpp"

#include <fmt/core.h>

#include <utility>

#include "simulator/buses/uart_mismatch.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

UartLink* link_on(const Surroundings& surroundings, const Net* net, Net* UartLink::*pin) {
  for (UartLink* link : surroundings.uarts) {
    if (link->*pin == net) {
      return link;
    }
  }
  return nullptr;
}

}  // namespace

UartEnd::UartEnd(Surroundings& surroundings, std::string name, Pins pins, double baud,
                 std::function<void(std::uint8_t)> receive, SerialFormat format)
    : surroundings_(surroundings),
      name_(std::move(name)),
      baud_(baud),
      bit_cycles_(surroundings.clock.frequency() / baud),
      format_(format),
      receive_(std::move(receive)),
      frame_end_(surroundings.scheduler, [this] { end_frame(); }) {
  if (pins.input != nullptr) {
    listen(*pins.input);
  }
  if (pins.output != nullptr) {
    hearer_ = link_on(surroundings, pins.output, &UartLink::receive_pin);
    // A serial line on the same pin has its own warning, so the two make no short circuit.
    driver_.emplace(*pins.output, name_, hearer_ != nullptr);
    output_.emplace(surroundings.scheduler, *pins.output);
    output_->put = [this](bool high) { driver_->set(Level::driven(high)); };
    output_->play(SerialWave::steady(true));
  }
  if (hearer_ != nullptr) {
    hearer_->receive_pin_holder = name_;
  }
}

void UartEnd::reset() {
  frame_end_.cancel();
  unsent_.clear();
  if (receiver_) {
    receiver_->reset();
  }
  if (output_) {
    output_->play(SerialWave::steady(true));
  }
}

void UartEnd::compare_with(const UartLink& link) {
  for (const std::optional<std::string>& mismatch :
       {rate_mismatch(link, surroundings_.clock, name_, baud_),
        format_mismatch(link, name_, format_)}) {
    if (mismatch) {
      surroundings_.diagnostics.warn(*mismatch + ", so their bytes are garbled or lost");
    }
  }
}

// ---- From the firmware.

void UartEnd::listen(Net& input) {
  input_.emplace(surroundings_.scheduler, input);
  receiver_.emplace(surroundings_.scheduler, *input_, SerialReceiver::Kind::outside,
                    [this](const SerialReceiver::Frame& frame) { take(frame); });
  receiver_->tune(bit_cycles_, format_);
  receiver_->on_doubt = [this, &input] {
    if (speaker_ == nullptr || !speaker_->transmitter_is_on) {
      surroundings_.diagnostics.warn(doubt_of_rate(name_, input, baud_));
    }
  };
  speaker_ = link_on(surroundings_, &input, &UartLink::transmit_pin);
  if (speaker_ != nullptr) {
    speaker_->listeners[name_] = [this](std::uint8_t byte) {
      if (!makes_a_break(*speaker_, byte, bit_cycles_, format_)) {
        compare_with(*speaker_);
      }
    };
  }
}

void UartEnd::take(const SerialReceiver::Frame& frame) {
  if (frame.error == FrameError::parity) {
    surroundings_.diagnostics.warn(
        fmt::format("{} lost a byte whose parity is wrong for {}", name_, format_.text()));
  } else if (frame.error == FrameError::none && !frame.is_ragged) {
    receive_(static_cast<std::uint8_t>(frame.value));
  }
}

// ---- To the firmware.

void UartEnd::send(std::string_view bytes) {
  if (!output_ || bytes.empty()) {
    return;
  }
  if (unsent_.size() + bytes.size() > most_unsent) {
    throw InputError(fmt::format(
        "{} has more than {} bytes waiting to go out at {:.0f} baud, which is the limit", name_,
        most_unsent, baud_));
  }
  const bool was_idle = unsent_.empty();
  unsent_.insert(unsent_.end(), bytes.begin(), bytes.end());
  if (was_idle) {
    start_frame();
  }
}

void UartEnd::start_frame() {
  const SerialWave wave = SerialWave::frame(surroundings_.scheduler.now(), bit_cycles_, format_,
                                            static_cast<std::uint8_t>(unsent_.front()));
  frame_end_.set(wave.end());
  output_->play(wave);
}

void UartEnd::end_frame() {
  unsent_.pop_front();
  if (hearer_ != nullptr && hearer_->receiver_is_on) {
    compare_with(*hearer_);
  }
  if (!unsent_.empty()) {
    start_frame();
  }
}

}  // namespace avrhil
