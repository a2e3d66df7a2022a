// A CMOS input of a part.
#pragma once

#include <functional>
#include <utility>

#include "simulator/circuit/circuit.hpp"

namespace avrhil {

// Calls back on each edge. A floating net makes none: the input's capacitance holds the level.
class LogicInput {
 public:
  // `on_edge` takes a bool: whether the input is now high.
  template <typename OnEdge>
  LogicInput(Net& net, OnEdge on_edge) : net_(net), is_high_(net.level().is_high()) {
    net.observe([this, on_edge = std::move(on_edge)]() mutable {
      if (!net_.level().is_floating() && net_.level().is_high() != is_high_) {
        is_high_ = !is_high_;
        on_edge(is_high());
      }
    });
  }
  LogicInput(const LogicInput&) = delete;
  LogicInput& operator=(const LogicInput&) = delete;

  bool is_high() const { return is_high_; }
  Net& net() const { return net_; }

 private:
  Net& net_;
  bool is_high_;
  Kept kept_{net_.circuit().states(), is_high_};
};

}  // namespace avrhil
