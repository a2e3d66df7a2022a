// One direction of a serial line: a net, and the frame that is being played on it.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>

#include "simulator/buses/serial_format.hpp"
#include "simulator/circuit/circuit.hpp"
#include "simulator/support/scheduler.hpp"

namespace avrhil {

// Levels of equal length. The last one stays until its sender plays another wave.
struct SerialWave {
  static SerialWave steady(bool high) { return {.bits = high ? ~0U : 0U}; }
  static SerialWave frame(Cycles at, double bit_cycles, const SerialFormat& format,
                          unsigned value) {
    return {at, bit_cycles, format.frame_of(value), format.frame_bits(), format};
  }

  Cycles time_of(int bit) const { return began_at + std::llround(bit * bit_cycles); }
  Cycles end() const { return time_of(count); }
  int bit_at(Cycles time) const;
  bool is_high_at(Cycles time) const { return (bits >> bit_at(time) & 1) != 0; }
  // The first one after this time, or `never`.
  Cycles next_edge(Cycles time) const;

  bool operator==(const SerialWave&) const = default;

  Cycles began_at = 0;
  double bit_cycles = 0;
  std::uint32_t bits = ~0U;  // the first is the lowest
  int count = 0;
  SerialFormat format;
};

// While nothing else could notice the edges, a wave is hidden: the net stays high, no alarm rings
// within the frame, and the receiver and the port's PIN register work the levels out.
class SerialWire {
 public:
  // Any driver beyond `own_drivers`, and any observer that comes later, keeps waves on the net.
  SerialWire(Scheduler& scheduler, Net& net, std::size_t own_drivers = 0);

  Net& net() const { return net_; }
  const SerialWave& wave() const { return state_.wave; }
  bool is_hidden() const { return state_.is_hidden; }

  // The sender plays another wave at the end of each frame, if only a steady one.
  void play(const SerialWave& wave, bool may_hide = false);
  // Puts the rest of a hidden wave on the net.
  void reveal();
  // For a sender that is going away. Nobody is told.
  void abandon();

  // Set by the sender: drives the net.
  std::function<void(bool high)> put = [](bool) {};
  // Set by the receiver: the wave or the net has changed.
  std::function<void()> on_change = [] {};
  // Set by the chip: an edge would raise an interrupt's flag.
  std::function<bool()> is_heeded = [] { return false; };

 private:
  struct State {
    SerialWave wave;
    bool is_hidden = false;
  };

  bool is_watched() const;
  void show();

  Scheduler& scheduler_;
  Net& net_;
  std::size_t own_drivers_;
  std::ptrdiff_t own_observers_ = 0;
  Alarm next_edge_;
  State state_;
  Kept kept_{scheduler_.states, state_};
};

}  // namespace avrhil
