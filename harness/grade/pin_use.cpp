#include "harness/grade/pin_use.hpp"

#include <fmt/core.h>

#include <sstream>

#include "simulator/board/board.hpp"
#include "simulator/mcu/chips/chip_layout.hpp"
#include "simulator/mcu/mcu.hpp"
#include "simulator/terminal/serial_line.hpp"

namespace avrhil {

PinUsages pin_usages(Board& board) {
  constexpr unsigned enables = 0x18;  // RXEN and TXEN
  PinUsages usages;
  const Polling& polling = board.polling();
  for (const std::string& pin : board.chip().pins) {
    const Net& net = board.surroundings().circuit.net(pin);
    const bool was_sampled = polling.was_sampled(net);
    // An analog source drives its net as an output would.
    usages[pin] = {.was_output = !was_sampled && (net.was_driven(true) || net.was_driven(false)),
                   .was_pulled_up = net.was_pulled_up() && !net.was_driven(true),
                   .was_read = was_sampled || net.was_used_open() || polling.has_interrupt(net),
                   .was_sampled = was_sampled};
  }
  if (const ChipLayout* layout = find_chip_layout(board.chip().name)) {
    for (const UartLayout& uart : layout->uarts) {
      // On a chip with USB, the text has gone through that.
      const bool has_spoken =
          &uart == &layout->uarts.front() && !layout->usb && !board.serial().output().empty();
      if (has_spoken || (board.mcu().peek(uart.control) & enables) != 0) {
        usages.erase(std::string(uart.receive));
        usages.erase(std::string(uart.transmit));
      }
    }
  }
  return usages;
}

std::string usages_to_text(const PinUsages& usages) {
  std::string text;
  for (const auto& [pin, usage] : usages) {
    text += fmt::format("{} {:d} {:d} {:d} {:d}\n", pin, usage.was_output, usage.was_pulled_up,
                        usage.was_read, usage.was_sampled);
  }
  return text;
}

void add_usages(std::string_view text, PinUsages& usages) {
  std::istringstream words{std::string(text)};
  PinUsage read;
  for (std::string pin; words >> pin >> read.was_output >> read.was_pulled_up >> read.was_read >>
                        read.was_sampled;) {
    PinUsage& usage = usages[pin];
    usage.was_output = usage.was_output || read.was_output;
    usage.was_pulled_up = usage.was_pulled_up || read.was_pulled_up;
    usage.was_read = usage.was_read || read.was_read;
    usage.was_sampled = usage.was_sampled || read.was_sampled;
  }
}

}  // namespace avrhil
