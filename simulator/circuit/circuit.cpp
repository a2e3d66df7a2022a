#include "simulator/circuit/circuit.hpp"

#include <algorithm>
#include <utility>

namespace avrhil {
namespace {

// Parts wired in a ring could answer each other for ever within one instant.
constexpr int most_rounds = 64;
// Stands for no resistance at all, as at the end of a potentiometer's track.
constexpr Ohms least_ohms = 1e-12;

bool beats(const Level& challenger, const Level& holder) {
  if (challenger.strength != holder.strength) {
    return challenger.strength > holder.strength;
  }
  return !challenger.is_floating() && challenger.volts < holder.volts;
}

}  // namespace

PinState Level::state() const {
  if (strength >= Strength::driven) {
    return is_high() ? PinState::driven_high : PinState::driven_low;
  }
  return is_floating() ? PinState::floating : PinState::pulled;
}

bool Net::has_contact() const {
  return std::any_of(links_.begin(), links_.end(),
                     [](const Link* link) { return link->kind_ == Link::Kind::contact; });
}

void Net::add_part(const std::string& part) {
  if (std::find(parts_.begin(), parts_.end(), part) == parts_.end()) {
    parts_.push_back(part);
  }
}

void Net::observe(std::function<void()> observer) {
  observers_.add(circuit_.states().section_being_made(), std::move(observer));
}

void Net::observe(Shifter& shifter, std::function<void()> observer) {
  shifters_.push_back(&shifter);
  observe(std::move(observer));
}

bool Net::can_hide_edges_of(const Driver& mover) const {
  if (observer_count() != std::ssize(shifters_)) {
    return false;
  }
  for (const Driver* driver : drivers_) {
    const Level& level = driver->level();
    if (driver != &mover && !level.is_floating() &&
        (level.strength > Strength::resistor || level.volts != supply_volts)) {
      return false;
    }
  }
  for (const Link* link : links_) {
    const Net& other = link->other_end(*this);
    if (link->is_closed_ && (link->kind_ != Link::Kind::resistor || !other.is_supply_ ||
                             other.level_.volts != supply_volts)) {
      return false;
    }
  }
  return true;
}

inline void Net::tell() const {
  if (input_) {
    input_();
  }
  for (const auto& observer : observers_) {
    observer.call();
  }
}

inline bool Net::has_overruled_source() const {
  const auto is_overruled = [this](const Level& source) {
    return source.strength >= Strength::driven && source.volts != next_level_.volts;
  };
  for (const Driver* driver : drivers_) {
    if (is_overruled(driver->level())) {
      return true;
    }
  }
  for (const Link* link : links_) {
    const Net& other = link->other_end(*this);
    if (link->is_closed_ && link->kind_ == Link::Kind::contact && other.is_supply_ &&
        is_overruled(other.level_)) {
      return true;
    }
  }
  return false;
}

Driver::Driver(Net& net, std::string name, bool is_soft)
    : net_(net), name_(std::move(name)), is_soft_(is_soft), kept_(net.circuit().states(), level_) {
  net_.is_lone_ = net_.drivers_.empty() && net_.links_.empty() && !net_.is_supply_;
  net_.drivers_.push_back(this);
}

Driver::~Driver() {
  net_.is_lone_ = false;
  std::erase(net_.drivers_, this);
}

void Driver::set(Level level) {
  if (level == level_) {
    return;
  }
  level_ = level;
  Net& net = net_;
  net.history_ |= name_.empty() ? Net::bit_of(level) : 0;
  Circuit& circuit = net.circuit_;
  if (circuit.holds_ > 0 || !net.is_lone_ || !circuit.touched_.empty()) {
    circuit.together([&] { circuit.touch(net); });
    return;
  }
  // What settling would come to.
  net.level_ = level;
  net.next_level_ = level;
  circuit.holds_ = 1;
  net.tell();
  circuit.holds_ = 0;
  if (!circuit.touched_.empty()) {
    circuit.settle(1);
  }
}

Link::Link(Net& first, Net& second, Kind kind, std::string name)
    : first_(first),
      second_(second),
      kind_(kind),
      name_(std::move(name)),
      kept_(first.circuit().states(), is_closed_, siemens_) {
  first_.is_lone_ = second_.is_lone_ = false;
  first_.links_.push_back(this);
  second_.links_.push_back(this);
}

Link::~Link() {
  std::erase(first_.links_, this);
  std::erase(second_.links_, this);
}

void Link::set_closed(bool closed) {
  if (closed != is_closed_) {
    first_.circuit_.before_link_moves(*this);
    is_closed_ = closed;
    first_.circuit_.together([this] {
      first_.circuit_.touch(first_);
      first_.circuit_.touch(second_);
    });
  }
}

void Link::set_ohms(Ohms ohms) {
  siemens_ = 1 / std::max(ohms, least_ohms);
  first_.circuit_.together([this] {
    first_.circuit_.touch(first_);
    first_.circuit_.touch(second_);
  });
}

struct Circuit::NetState {
  Level level;
  unsigned history = 0;
  bool is_contended = false;
  bool was_used_open = false;
  // Parts that answer each other for ever leave nets unsettled: its place in their queue, from 1.
  std::uint16_t queued_as = 0;
};

Circuit::Circuit() : Circuit(nullptr) {}

Circuit::Circuit(States& states) : Circuit(&states) {}

Circuit::Circuit(States* states) : states_(states != nullptr ? *states : own_states_) {
  for (const auto& [name, volts] : {std::pair{"GND", 0.0}, {"VCC", supply_volts}, {"3.3V", 3.3}}) {
    Net& rail = net(name);
    rail.is_supply_ = true;
    rail.level_ = {Strength::supply, volts};
    rail.next_level_ = rail.level_;
  }
  // Parts hold on to the entries, so none goes.
  const auto restore_calls = [this](const std::map<std::string, I2cCalls>& saved) {
    for (auto& [name, calls] : i2c_buses) {
      const auto found = saved.find(name);
      calls = found != saved.end() ? found->second : I2cCalls{};
    }
  };
  kept_.add(copied_by([this] { return save_nets(); },
                      [this](const std::vector<NetState>& saved) { restore_nets(saved); }),
            copied_by([this] { return i2c_buses; }, restore_calls));
}

std::vector<Circuit::NetState> Circuit::save_nets() const {
  std::vector<NetState> saved;
  saved.reserve(nets_in_order_.size());
  for (const Net* net : nets_in_order_) {
    const auto place = std::find(touched_.begin(), touched_.end(), net) - touched_.begin();
    saved.push_back({net->level_, net->history_, net->is_contended_, net->was_used_open_,
                     static_cast<std::uint16_t>(net->is_queued_ ? place + 1 : 0)});
  }
  return saved;
}

void Circuit::restore_nets(const std::vector<NetState>& saved) {
  std::map<std::uint16_t, Net*> queue;
  for (std::size_t index = 0; index < nets_in_order_.size(); ++index) {
    Net& net = *nets_in_order_[index];
    const NetState state = index < saved.size() ? saved[index] : NetState{};
    net.level_ = state.level;
    net.next_level_ = state.level;
    net.history_ = state.history;
    net.is_contended_ = state.is_contended;
    net.was_used_open_ = state.was_used_open;
    net.is_queued_ = state.queued_as > 0;
    if (net.is_queued_) {
      queue.emplace(state.queued_as, &net);
    }
  }
  touched_.clear();
  for (const auto& queued : queue) {
    touched_.push_back(queued.second);
  }
  // An exception, such as that of a full trace, may have left the circuit half settled.
  disputed_.clear();
  holds_ = 0;
}

void Circuit::forget_parts() {
  for (Net* net : nets_in_order_) {
    net->observers_.forget_parts();
    net->shifters_.clear();
  }
}

Net& Circuit::net(const std::string& name) {
  std::unique_ptr<Net>& net = nets_[name];
  if (!net) {
    net = std::make_unique<Net>(*this, name);
    nets_in_order_.push_back(net.get());
  }
  return *net;
}

void Circuit::touch(Net& net) {
  if (!net.is_queued_ && !net.is_supply_) {
    net.is_queued_ = true;
    touched_.push_back(&net);
  }
}

void Circuit::settle(int rounds_done) {
  ++holds_;
  for (int round = rounds_done; round < most_rounds && !touched_.empty(); ++round) {
    changed_.clear();
    for (Net* net : touched_) {
      if (net->is_queued_) {
        resolve(*net);
      }
    }
    touched_.clear();
    for (const Net* net : disputed_) {
      on_contention(*net);
    }
    disputed_.clear();
    for (const Net* net : changed_) {
      net->tell();
    }
  }
  --holds_;
}

// Works out the levels of every net that closed links join to this one, short of the rails.
void Circuit::resolve(Net& net) {
  if (net.is_lone_ && !net.is_contended_) {
    net.is_queued_ = false;
    net.next_level_ = net.drivers_.front()->level();
    if (std::exchange(net.level_, net.next_level_) != net.next_level_) {
      changed_.push_back(&net);
    }
    return;
  }
  group_.clear();
  group_.push_back(&net);
  net.is_in_group_ = true;
  bool has_contacts = false;
  bool has_resistors = false;
  bool has_values = false;
  for (std::size_t index = 0; index < group_.size(); ++index) {
    Net& member = *group_[index];
    member.next_level_ = {};
    for (const Driver* driver : member.drivers_) {
      if (beats(driver->level(), member.next_level_)) {
        member.next_level_ = driver->level();
      }
    }
    for (const Link* link : member.links_) {
      if (!link->is_closed_) {
        continue;
      }
      (link->kind_ == Link::Kind::contact ? has_contacts : has_resistors) = true;
      has_values |= link->siemens_ > 0;
      Net& other = link->other_end(member);
      if (!other.is_in_group_ && !other.is_supply_) {
        other.is_in_group_ = true;
        group_.push_back(&other);
      }
    }
  }
  // Contacts go first, so that a resistor never passes on a level that a contact overrules.
  if (has_contacts) {
    spread_through(Link::Kind::contact);
  }
  if (has_resistors) {
    spread_through(Link::Kind::resistor);
  }
  if (has_values && group_carries_current()) {
    solve_group();
  }
  for (Net* member : group_) {
    const Level level = member->next_level_;
    const bool is_contended = member->has_overruled_source();
    if (level != member->level_ || is_contended != member->is_contended_) {
      member->level_ = level;
      changed_.push_back(member);
      if (std::exchange(member->is_contended_, is_contended) != is_contended) {
        disputed_.push_back(member);
      }
    }
    member->is_in_group_ = false;
    member->is_queued_ = false;
  }
}

void Circuit::spread_through(Link::Kind weakest) {
  for (bool spreading = true; spreading;) {
    spreading = false;
    for (Net* member : group_) {
      if (weakest == Link::Kind::resistor && member->next_level_.strength >= Strength::driven) {
        continue;
      }
      for (const Link* link : member->links_) {
        if (!link->is_closed_ || link->kind_ > weakest) {
          continue;
        }
        Level offered = link->other_end(*member).next_level_;
        if (link->kind_ == Link::Kind::resistor) {
          offered.strength = std::min(offered.strength, Strength::resistor);
        }
        if (beats(offered, member->next_level_)) {
          member->next_level_ = offered;
          spreading = group_.size() > 1;
        }
      }
    }
  }
}

// Into or out of a net that nothing drives. If not, the levels that have spread are exact.
bool Circuit::group_carries_current() const {
  for (const Net* member : group_) {
    const Level& level = member->next_level_;
    if (level.strength >= Strength::driven) {
      continue;
    }
    for (const Driver* driver : member->drivers_) {
      if (!driver->level().is_floating() && driver->level().volts != level.volts) {
        return true;
      }
    }
    for (const Link* link : member->links_) {
      if (link->is_closed_ && link->other_end(*member).next_level_.volts != level.volts) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace avrhil
