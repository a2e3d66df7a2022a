// One USART, asynchronous or as an SPI master, with the chip's frame times, buffers and flags.
#pragma once

#include <optional>
#include <vector>

#include "simulator/buses/serial_receiver.hpp"
#include "simulator/mcu/peripherals/uart_spi.hpp"

namespace avrhil {

class Uart : Peripheral {
 public:
  Uart(const Chip& chip, const UartLayout& layout, UartLink& link);
  ~Uart();

  bool is_sending() const { return frame_end_.is_set() || (spi_ && spi_->is_running()); }

 private:
  struct Received {
    unsigned value;
    std::uint8_t errors;  // as in UCSRnA
    bool follows_lost_byte = false;
  };

  struct State {
    std::uint8_t format = 0x06;  // eight data bits
    std::uint8_t baud_high = 0;
    Cycles format_shows_at = -1;
    // Where UCSRC and UBRRH have one address.
    bool has_read_baud_high = false;  // since the last write
    bool format_came_from_baud_high = false;
    std::optional<unsigned> waiting;
    std::optional<unsigned> shifting;
    std::optional<SerialWave> frame;  // of what is shifting, unless that is for SPI
    bool frame_runs = false;
    double bits_sent = 0;  // when it last stopped
    bool holds_pin = false;
    bool puts_high = true;
    bool takes_input = false;
    std::vector<Received> received;
  };

  void bind_registers();
  void bind_shared_register();
  void warn_of_shared_register() const;
  bool is_clocked() const;
  bool is_spi() const;
  SerialFormat format() const;
  void configure();
  void hold_pins(bool receives, bool transmits);
  void drive(bool high);
  void write_data(std::uint8_t value);
  void start_frame();
  void pace_frame();
  void end_frame();
  void take_frame(const SerialReceiver::Frame& frame);
  void receive(Received received);
  void update();

  const UartLayout& layout_;
  UartLink& link_;
  const Ports::Pin receive_pin_;
  const Ports::Pin transmit_pin_;
  Alarm frame_end_;
  SerialReceiver receiver_;
  std::optional<UartSpi> spi_;
  State state_;
};

}  // namespace avrhil
