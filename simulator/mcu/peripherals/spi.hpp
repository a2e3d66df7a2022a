// The SPI port, edge by edge on its pins, as master or as slave.
#pragma once

#include "simulator/mcu/peripherals/clocked_alarm.hpp"
#include "simulator/mcu/peripherals/ports.hpp"

namespace avrhil {

class Spi : Peripheral {
 public:
  Spi(const Chip& chip, const SpiLayout& layout);

  bool is_transferring() const { return next_edge_.is_running(); }

 private:
  struct State {
    int edges = 0;  // of the byte under way
    std::uint8_t shifter = 0;
    std::uint8_t received = 0;
    std::uint8_t is_slave = 0;
  };

  bool is_clocked() const;
  bool is_master() const;
  bool is_selected_slave() const;
  Cycles half_period() const;
  void configure();
  void write_data(std::uint8_t value);
  void start_byte();
  bool can_leap() const;
  bool is_only_stored(Cycles end) const;
  void leap();
  bool can_finish_at_once() const;
  void finish_at_once();
  void master_edge();
  void slave_edge();
  void clock_edge();
  void put_next_bit();
  void put_last_bit();
  void update();

  // A copy, since it is looked at many times for each byte.
  const SpiLayout layout_;
  Scheduler& scheduler_;
  const Ports::Pin select_;
  const Ports::Pin clock_;
  const Ports::Pin master_out_;
  const Ports::Pin master_in_;
  const Net& answer_;
  const std::vector<Shifter*>& shifters_;
  ClockedAlarm next_edge_;
  State state_;

  // These are about a leap, so no save needs them.
  bool is_only_stored_ = false;
  Cycles ends_at_ = 0;
  LateBits late_flag_;
  // The scheduler's count at a write of the next byte, if nothing else has happened since the last.
  std::uint64_t stirs_if_calm_ = 0;
};

}  // namespace avrhil
