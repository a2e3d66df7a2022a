#include "harness/grade/wiring/placements.hpp"

#include <algorithm>
#include <map>

#include "harness/grade/wiring/units.hpp"

namespace avrhil {
namespace {

using Use = Unit::Use;

constexpr std::size_t most_placements = 720;
constexpr std::size_t most_steps = 100'000;

class Search {
 public:
  Search(const std::vector<Socket>& sockets, const std::set<std::string>& named,
         const std::vector<PinHabits>& pins, const SourceNames& names)
      : sockets_(sockets),
        pins_(pins),
        names_(names),
        units_(units_of(sockets, named, pins, names)) {}

  Placements run() {
    chosen_.assign(units_.size(), {});
    if (std::ranges::all_of(units_, &Unit::could_stay)) {
      for (std::size_t index = 0; index < units_.size(); ++index) {
        chosen_[index] = units_[index].guess;
      }
      keep();
    }
    choose(0);
    // The suite may still go by the order of the parts that it does not name.
    for (const Use use : {Use::input, Use::light}) {
      for (Unit& unit : units_) {
        if (unit.use == use && unit.is_interchangeable()) {
          std::ranges::reverse(unit.options);
        }
      }
      choose(0);
    }
    return std::move(found_);
  }

 private:
  const PinHabits& pin_on(const std::string& net) const {
    return *std::ranges::find(pins_, net, &PinHabits::net);
  }

  bool is_free(const Nets& nets, std::size_t index) const {
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      const bool may_share =
          (units_[earlier].use == Use::input) != (units_[index].use == Use::input);
      for (const std::string& net : chosen_[earlier]) {
        if (!net.empty() && std::ranges::count(nets, net) > 0 &&
            !(may_share && pin_on(net).is_shared)) {
          return false;
        }
      }
    }
    return true;
  }

  // Interchangeable units take their pins in order, so that each set of pins comes once.
  std::size_t first_option(std::size_t index) const {
    const Unit& unit = units_[index];
    for (std::size_t earlier = index; unit.is_interchangeable() && earlier-- > 0;) {
      if (units_[earlier].is_like(unit) && units_[earlier].is_interchangeable()) {
        return std::ranges::find(unit.options, chosen_[earlier]) - unit.options.begin();
      }
    }
    return 0;
  }

  void choose(std::size_t index) {
    if (found_.all.size() == most_placements || ++steps_ > most_steps) {
      found_.is_complete = false;
      return;
    }
    if (index == units_.size()) {
      keep();
      return;
    }
    const Unit& unit = units_[index];
    const long waiting =
        std::count_if(units_.begin() + static_cast<std::ptrdiff_t>(index), units_.end(),
                      [&](const Unit& other) { return other.is_like(unit); });
    const long free =
        std::ranges::count_if(unit.options, [&](const Nets& nets) { return is_free(nets, index); });
    for (std::size_t option = first_option(index); option < unit.options.size(); ++option) {
      if (is_free(unit.options[option], index)) {
        chosen_[index] = unit.options[option];
        choose(index + 1);
      }
    }
    if (free < (unit.is_fixed ? 1 : waiting)) {
      chosen_[index].clear();
      choose(index + 1);
    }
  }

  // The LED of a button's name, or else the end of the units.
  std::size_t namesake_of(std::size_t button) const {
    const auto is_its = [&](const Unit& unit) {
      return unit.type == "led" && unit.stem() == units_[button].stem();
    };
    return std::ranges::find_if(units_, is_its) - units_.begin();
  }

  // Gives each button the partner of the LED whose name it has. False unless all have one.
  bool pair_by_names(std::vector<Nets>& chosen) const {
    std::vector<Nets> paired = chosen;
    std::set<std::string> partners;
    for (std::size_t button = 0; button < units_.size(); ++button) {
      if (units_[button].type != "button") {
        continue;
      }
      const std::size_t led = namesake_of(button);
      if (led == units_.size() || units_[button].is_named || chosen[led].size() != 1) {
        return false;
      }
      const std::string partner = partner_of(pin_on(chosen[led].front()), pins_, names_);
      if (partner.empty() || !partners.insert(partner).second) {
        return false;
      }
      paired[button] = {partner};
    }
    chosen = std::move(paired);
    return true;
  }

  // Gives each LED the button that lights it. The others pair up in the order of their set-up.
  void pair_by_habits(std::vector<Nets>& chosen, bool heeds_answers) const {
    std::multimap<const PinHabits*, std::size_t> by_led;  // `pins_` is in that order
    Nets inputs;
    for (std::size_t button = 0; button < units_.size(); ++button) {
      if (units_[button].type != "button") {
        continue;
      }
      const std::size_t led = namesake_of(button);
      if (led == units_.size() || !units_[button].is_interchangeable() ||
          units_[button].use != Use::input || chosen[button].empty() || chosen[led].size() != 1) {
        return;
      }
      by_led.emplace(&pin_on(chosen[led].front()), button);
      inputs.push_back(chosen[button].front());
    }
    if (!heeds_answers) {
      std::ranges::sort(inputs, std::less(), [&](const std::string& net) { return &pin_on(net); });
    }
    std::vector<std::size_t> unanswered;
    for (const auto& [led, button] : by_led) {
      const auto input = std::ranges::find(
          inputs, led->net, [&](const std::string& net) { return pin_on(net).answered_by; });
      if (input == inputs.end() || !heeds_answers) {
        unanswered.push_back(button);
      } else {
        chosen[button] = {*input};
        inputs.erase(input);
      }
    }
    for (std::size_t index = 0; index < unanswered.size(); ++index) {
      chosen[unanswered[index]] = {inputs[index]};
    }
  }

  bool is_on_suites_pins(const Nets& nets) const {
    std::set<std::pair<std::string, std::string>> given;
    std::set<std::pair<std::string, std::string>> taken;
    for (std::size_t index = 0; index < nets.size(); ++index) {
      given.emplace(sockets_[index].type, sockets_[index].net);
      taken.emplace(sockets_[index].type, nets[index]);
    }
    return given == taken;
  }

  // What answers a press may also be the right LED, shown after a mistake.
  void keep() {
    const bool is_first = found_.all.empty();
    keep(is_first, true);
    if (is_first) {
      keep(is_first, false);
    }
  }

  void keep(bool is_likeliest, bool heeds_answers) {
    Placement placement{.nets = Nets(sockets_.size()), .is_likeliest = is_likeliest};
    std::vector<Nets> chosen = chosen_;
    const bool are_all_named = std::ranges::all_of(units_, [](const Unit& unit) {
      return (unit.type != "led" && unit.type != "button") ||
             (unit.is_fixed && unit.options.size() == 1);
    });
    placement.has_named_pairs = are_all_named || pair_by_names(chosen) ||
                                std::ranges::equal(chosen, units_, {}, {}, &Unit::guess);
    if (!placement.has_named_pairs) {
      pair_by_habits(chosen, heeds_answers);
    }
    const bool could_all_stay = std::ranges::all_of(units_, &Unit::could_stay);
    std::vector<Nets> of_named;
    for (std::size_t index = 0; index < units_.size(); ++index) {
      const Unit& unit = units_[index];
      for (std::size_t pin = 0; pin < chosen[index].size(); ++pin) {
        for (const std::size_t socket : unit.sockets[pin]) {
          placement.nets[socket] = chosen[index][pin];
        }
      }
      // A library gives the order of an LCD's pins, so another order is no mistake.
      const bool is_reordered =
          unit.type != "lcd" && std::ranges::is_permutation(chosen[index], unit.guess);
      const bool is_moved_needlessly = could_all_stay && chosen[index] != unit.guess &&
                                       unit.is_named && (unit.guess.size() == 1 || is_reordered);
      placement.is_doubtful = placement.is_doubtful || is_moved_needlessly;
      of_named.push_back(unit.is_named ? chosen[index] : Nets());
    }
    placement.is_on_suites_pins = is_on_suites_pins(placement.nets);
    if (known_.insert(placement.nets).second) {
      placement.is_optional = !known_of_named_.insert(of_named).second;
      found_.all.push_back(std::move(placement));
    }
  }

  const std::vector<Socket>& sockets_;
  const std::vector<PinHabits>& pins_;
  const SourceNames& names_;
  std::vector<Unit> units_;
  std::vector<Nets> chosen_;
  std::set<Nets> known_;
  std::set<std::vector<Nets>> known_of_named_;
  std::size_t steps_ = 0;
  Placements found_;
};

}  // namespace

Placements list_placements(const std::vector<Socket>& sockets, const std::set<std::string>& named,
                           const std::vector<PinHabits>& pins, const SourceNames& names) {
  Placements placements = Search(sockets, named, pins, names).run();
  if (placements.all.empty()) {
    placements.all.push_back({.nets = Nets(sockets.size()), .is_likeliest = true});
  }
  std::ranges::stable_sort(placements.all, std::less(), &Placement::is_doubtful);
  return placements;
}

}  // namespace avrhil
