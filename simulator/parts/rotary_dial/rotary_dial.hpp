// The dial of an old telephone, which tells a digit as that many breaks of a contact.
#pragma once

#include <deque>

#include "simulator/circuit/contacts.hpp"
#include "simulator/parts/gauge.hpp"

namespace avrhil {

class RotaryDial : public Gauge {
 public:
  RotaryDial(const PartDescription& description, Surroundings& surroundings);

  // The one that was given last.
  int digit() const { return state_.digit; }
  // It is dialled once the earlier ones have been.
  void dial(int digit);
  bool is_dialling() const { return !state_.moves.empty(); }

 private:
  struct Move {
    Duration after;  // the one before
    bool is_turned;
    bool is_broken;
  };
  struct State {
    int digit = 0;
    std::deque<Move> moves;
  };

  void move();

  Cycles bounce_;
  Link turned_link_;
  Link pulse_link_;
  Contacts turned_;
  Contacts pulse_;
  Alarm next_;
  State state_;
};

}  // namespace avrhil
