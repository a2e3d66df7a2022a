// Nets, what drives them, and the switches and resistors between them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "simulator/circuit/i2c_calls.hpp"
#include "simulator/support/observers.hpp"
#include "simulator/support/time.hpp"

namespace avrhil {

// The usual supply. In a Level it also stands for "high" on a board with a lower one.
inline constexpr Volts supply_volts = 5.0;

using Ohms = double;
// What a resistor with no value, or a weak driver, counts as beside a resistor that has one.
inline constexpr Ohms usual_pull_ohms = 10e3;
// The middle of the datasheets' 20 to 50 kΩ.
inline constexpr Ohms internal_pull_up_ohms = 35e3;

enum class PinState : std::uint8_t { driven_high, driven_low, pulled, floating };

// On one net the stronger source wins, and of two equals the lower voltage. Where a current flows
// through a resistor that has a value, Ohm's law gives the voltage of a net that nothing drives.
enum class Strength : std::uint8_t { none, internal_pull_up, resistor, driven, supply };

struct Level {
  Strength strength = Strength::none;
  Volts volts = 0;

  static constexpr Level driven(bool high) { return {Strength::driven, high ? supply_volts : 0}; }
  static constexpr Level pulled(bool high) { return {Strength::resistor, high ? supply_volts : 0}; }

  bool is_floating() const { return strength == Strength::none; }
  bool is_high() const { return !is_floating() && volts >= supply_volts / 2; }
  bool is_low() const { return !is_floating() && volts < supply_volts / 2; }
  // Enough to light an LED or move a buzzer, which the chip's own pull-up is not.
  bool carries_current() const { return strength >= Strength::resistor; }
  PinState state() const;

  bool operator==(const Level&) const = default;
};

class Circuit;
class Driver;
class Link;
class Shifter;

class Net {
 public:
  Net(Circuit& circuit, std::string name) : circuit_(circuit), name_(std::move(name)) {}

  // "PB2" for a pin of the chip, "GND", "VCC", or whatever the description calls it.
  const std::string& name() const { return name_; }
  // The name for messages: "D10".
  const std::string& label() const { return label_.empty() ? name_ : label_; }
  void set_label(std::string label) { label_ = std::move(label); }

  const Level& level() const { return level_; }
  // Two outputs, or an output and a supply rail, are fighting over it.
  bool is_contended() const { return is_contended_; }
  bool is_supply() const { return is_supply_; }

  // A button or another contact can join it to a second net.
  bool has_contact() const;
  Circuit& circuit() const { return circuit_; }
  const std::vector<const Driver*>& drivers() const { return drivers_; }
  const std::vector<const Link*>& links() const { return links_; }
  // The parts that have a terminal on it: "lcd.main".
  const std::vector<std::string>& parts() const { return parts_; }
  void add_part(const std::string& part);

  // What the net's own output, the driver with no name, has been at any time.
  bool was_driven(bool high) const { return (history_ & bit_of(Level::driven(high))) != 0; }
  bool was_pulled_up() const {
    return (history_ & bit_of({Strength::internal_pull_up, supply_volts})) != 0;
  }
  // The firmware has acted on its level, or had an interrupt on it, while it floated.
  bool was_used_open() const { return was_used_open_; }
  void note_used_open() { was_used_open_ = true; }

  // Called when the level or the contention has changed. All the pins of one port write change
  // before any observer is called, and what observers drive takes effect after all were called.
  void observe(std::function<void()> observer);
  // The same for a shifter, which need not hear of the edges that a bus leaps over.
  void observe(Shifter& shifter, std::function<void()> observer);
  // The chip's own input, which hears of a change before the observers do. It may be empty.
  void feed(std::function<void()> input) { input_ = std::move(input); }

  const std::vector<Shifter*>& shifters() const { return shifters_; }
  // Only shifters observe it, and all that `mover` has to overcome is resistors that pull it up.
  bool can_hide_edges_of(const Driver& mover) const;
  std::ptrdiff_t observer_count() const { return observers_.end() - observers_.begin(); }

 private:
  friend class Circuit;
  friend class Driver;
  friend class Link;

  static unsigned bit_of(const Level& level) {
    return (level.volts > 0 ? 2U : 1U) << 2 * static_cast<unsigned>(level.strength);
  }
  bool has_overruled_source() const;
  void tell() const;

  Circuit& circuit_;
  std::string name_;
  std::string label_;
  Level level_;
  Level next_level_;
  bool is_contended_ = false;
  bool is_supply_ = false;
  bool is_queued_ = false;
  bool is_in_group_ = false;
  bool was_used_open_ = false;
  // It has had just one driver since that was made, and no link.
  bool is_lone_ = false;
  unsigned history_ = 0;
  int unknown_ = 0;  // its place in the equations of its group
  std::vector<const Driver*> drivers_;
  std::vector<const Link*> links_;
  std::function<void()> input_;
  Observers<> observers_;
  std::vector<Shifter*> shifters_;
  std::vector<std::string> parts_;
};

// One source on a net. It starts by letting the net float.
class Driver {
 public:
  // `name` is for messages: "dht.room". Without one it is the net's own output, as a pin of the
  // chip is. Soft drivers have a resistor behind them, and do each other no harm.
  explicit Driver(Net& net, std::string name = {}, bool is_soft = false);
  ~Driver();
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;

  void set(Level level);
  // A quick `set` for the net's own output, from driven low to driven high or back. It serves while
  // nothing else bears on the net, and calls `input` in place of what the net feeds.
  bool can_flip() const;
  template <typename Input>
  void flip_to(bool high, const Input& input);
  const Level& level() const { return level_; }
  Net& net() const { return net_; }
  const std::string& name() const { return name_; }
  bool is_soft() const { return is_soft_; }

 private:
  Net& net_;
  Level level_;
  std::string name_;
  bool is_soft_;
  Kept kept_;
};

// Joins two nets while it is closed: fully, or through a resistor. It starts open.
class Link {
 public:
  enum class Kind : std::uint8_t { contact, resistor };

  // `name` is for messages about it while it is closed: the pressed button "green".
  Link(Net& first, Net& second, Kind kind = Kind::contact, std::string name = {});
  ~Link();
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;

  void set_closed(bool closed);
  // Gives a resistor its value, which may be 0.
  void set_ohms(Ohms ohms);
  bool is_closed() const { return is_closed_; }
  Kind kind() const { return kind_; }
  const std::string& name() const { return name_; }
  Net& first() const { return first_; }
  Net& second() const { return second_; }
  Net& other_end(const Net& net) const { return &net == &first_ ? second_ : first_; }

 private:
  friend class Circuit;
  friend class Net;

  Net& first_;
  Net& second_;
  Kind kind_;
  bool is_closed_ = false;
  double siemens_ = 0;  // 0 while it has no value
  std::string name_;
  Kept kept_;
};

class Circuit {
 public:
  Circuit();
  // Its nets, drivers and links are then part of the board's saves.
  explicit Circuit(States& states);
  Circuit(const Circuit&) = delete;
  Circuit& operator=(const Circuit&) = delete;

  // Made on first use. "GND", "VCC" and "3.3V" are the supply rails.
  Net& net(const std::string& name);
  Net& ground() { return net("GND"); }
  Net& supply() { return net("VCC"); }

  States& states() const { return states_; }
  // For the board: the parts are about to be made again.
  void forget_parts();

  // The board's supply, which no net can rise above. It is set before any part is made.
  Volts supply_voltage = supply_volts;
  Volts volts_of(const Level& level) const {
    return level.volts < supply_voltage ? level.volts : supply_voltage;
  }

  // Whatever `change` does to drivers and links happens at one instant.
  template <typename Change>
  void together(const Change& change) {
    ++holds_;
    change();
    --holds_;
    if (holds_ == 0 && !touched_.empty()) {
      settle(0);
    }
  }

  // By the name of each bus's data net.
  std::map<std::string, I2cCalls> i2c_buses;
  // For the surroundings: a net's contention has begun or ended; a link is about to open or close.
  std::function<void(const Net&)> on_contention = [](const Net&) {};
  std::function<void(const Link&)> before_link_moves = [](const Link&) {};

 private:
  friend class Driver;
  friend class Link;

  struct NetState;

  explicit Circuit(States* states);
  std::vector<NetState> save_nets() const;
  void restore_nets(const std::vector<NetState>& saved);
  void touch(Net& net);
  void settle(int rounds_done);
  void resolve(Net& net);
  void spread_through(Link::Kind weakest);
  bool group_carries_current() const;
  // These two are in dc_solution.cpp.
  int number_unknowns();
  void solve_group();

  States own_states_;
  States& states_;
  std::map<std::string, std::unique_ptr<Net>> nets_;
  std::vector<Net*> nets_in_order_;
  std::vector<Net*> touched_;
  std::vector<Net*> group_;
  std::vector<Net*> changed_;
  std::vector<Net*> disputed_;
  std::vector<Net*> unknown_nets_;
  std::vector<double> equations_;
  int holds_ = 0;
  Kept kept_{states_};
};

inline bool Driver::can_flip() const {
  const Circuit& circuit = net_.circuit_;
  return level_.strength == Strength::driven && net_.is_lone_ && circuit.holds_ == 0 &&
         circuit.touched_.empty();
}

template <typename Input>
[[gnu::always_inline]] inline void Driver::flip_to(bool high, const Input& input) {
  Net& net = net_;
  Circuit& circuit = net.circuit_;
  level_.volts = net.level_.volts = Level::driven(high).volts;
  net.history_ |= Net::bit_of(Level::driven(true)) | Net::bit_of(Level::driven(false));
  circuit.holds_ = 1;
  input();
  for (const auto& observer : net.observers_) {
    observer.call();
  }
  circuit.holds_ = 0;
  if (!circuit.touched_.empty()) {
    circuit.settle(1);
  }
}

}  // namespace avrhil
