#include "simulator/buses/serial_wire.hpp"

#include <algorithm>

namespace avrhil {

int SerialWave::bit_at(Cycles time) const {
  if (count <= 1 || time <= began_at) {
    return 0;
  }
  // An edge is on the nearest cycle, and one that lies halfway on the later.
  const double passed = (static_cast<double>(time - began_at) + 0.5) / bit_cycles;
  const int bit = static_cast<int>(std::min<double>(passed, count - 1));
  return time_of(bit) > time ? bit - 1 : bit;
}

Cycles SerialWave::next_edge(Cycles time) const {
  const int present = bit_at(time);
  for (int bit = present + 1; bit < count; ++bit) {
    if (((bits >> bit ^ bits >> present) & 1) != 0) {
      return std::max(time_of(bit), time + 1);
    }
  }
  return never;
}

SerialWire::SerialWire(Scheduler& scheduler, Net& net, std::size_t own_drivers)
    : scheduler_(scheduler),
      net_(net),
      own_drivers_(own_drivers),
      next_edge_(scheduler, [this] { show(); }) {
  net.observe([this] { on_change(); });
  own_observers_ = net.observer_count();
}

bool SerialWire::is_watched() const {
  return net_.observer_count() > own_observers_ || net_.drivers().size() > own_drivers_ ||
         !net_.links().empty() || !net_.parts().empty() || is_heeded();
}

void SerialWire::play(const SerialWave& wave, bool may_hide) {
  state_ = {wave, may_hide && wave.count > 0 && !is_watched()};
  if (state_.is_hidden) {
    next_edge_.cancel();
    put(true);
  } else {
    show();
  }
  on_change();
}

void SerialWire::reveal() {
  if (state_.is_hidden) {
    play(state_.wave);
  }
}

void SerialWire::abandon() {
  next_edge_.cancel();
  state_ = {};
  put = [](bool) {};
}

void SerialWire::show() {
  next_edge_.set(state_.wave.next_edge(scheduler_.now()));
  put(state_.wave.is_high_at(scheduler_.now()));
}

}  // namespace avrhil
