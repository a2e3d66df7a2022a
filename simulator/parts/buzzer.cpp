#include "simulator/parts/buzzer.hpp"

#include <fmt/core.h>

namespace avrhil {

Buzzer::Buzzer(const PartDescription& description, Surroundings& surroundings)
    : Part(description, surroundings),
      plus_(terminal("plus")),
      minus_(terminal("minus")),
      channel_(surroundings.trace.add_channel(ChannelKind::buzzer, name())),
      tones_(surroundings.clock) {
  for (Net* net : {&plus_, &minus_}) {
    if (!net->is_supply()) {
      net->observe([this] { update(); });
    }
  }
  update();
}

std::optional<std::string> Buzzer::wiring_problem() const {
  if (was_driven_) {
    return std::nullopt;
  }
  const Net& idle = plus_.level().carries_current() ? minus_ : plus_;
  return fmt::format(R"(buzzer "{}" is on {}, which was never made an output)", name(),
                     idle.label());
}

// The element follows the changes of the voltage across it, whichever end makes them.
void Buzzer::update() {
  const Level& plus = plus_.level();
  const Level& minus = minus_.level();
  int sign = 0;
  if (plus.carries_current() && minus.carries_current()) {
    was_driven_ = true;
    sign = static_cast<int>(plus.is_high()) - static_cast<int>(minus.is_high());
  }
  if (sign == voltage_sign_) {
    return;
  }
  const bool pushed = sign > voltage_sign_;
  voltage_sign_ = sign;
  if (pushed != is_pushed_) {
    is_pushed_ = pushed;
    tones_.add_edge(now(), pushed);
    surroundings().trace.record(now(), channel_, pushed ? 1 : 0);
  }
}

}  // namespace avrhil
