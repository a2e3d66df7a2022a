#include "simulator/parts/rotary_dial/rotary_dial.hpp"

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

// Ten pulses a second, each open for 60 % of its time.
constexpr Duration break_time = 60ms;
constexpr Duration make_time = 40ms;
constexpr Duration winding_time = 300ms;
constexpr Duration rest_time = 300ms;

}  // namespace

RotaryDial::RotaryDial(const PartDescription& description, Surroundings& surroundings)
    : Gauge(description, surroundings),
      bounce_(surroundings.clock.cycles(setting<Duration>(description, "bounce"))),
      turned_link_(terminal("dial"), terminal("common"), Link::Kind::contact,
                   full_name(description)),
      pulse_link_(terminal("pulse"), terminal("common"), Link::Kind::contact,
                  full_name(description)),
      turned_(surroundings, full_name(description) + ".dial",
              [this](bool is_closed) { turned_link_.set_closed(is_closed); }),
      pulse_(surroundings, full_name(description) + ".pulse",
             [this](bool is_closed) { pulse_link_.set_closed(is_closed); }),
      next_(surroundings.scheduler, [this] { move(); }) {
  keep(state_);
  pulse_.move(true, 0);
}

void RotaryDial::dial(int digit) {
  state_.digit = digit;
  state_.moves.push_back({0ms, true, false});
  for (int pulse = 0; pulse < (digit == 0 ? 10 : digit); ++pulse) {
    state_.moves.push_back({pulse == 0 ? winding_time : make_time, true, true});
    state_.moves.push_back({break_time, true, false});
  }
  state_.moves.push_back({make_time, false, false});
  state_.moves.push_back({rest_time, false, false});
  if (!next_.is_set()) {
    move();
  }
}

void RotaryDial::move() {
  const Move next = state_.moves.front();
  state_.moves.pop_front();
  if (turned_.is_closed() != next.is_turned) {
    turned_.move(next.is_turned, bounce_);
  }
  if (pulse_.is_closed() == next.is_broken) {
    pulse_.move(!next.is_broken, bounce_);
  }
  if (is_dialling()) {
    next_.set_in(surroundings().clock.cycles(state_.moves.front().after));
  }
  publish();
}

}  // namespace avrhil
