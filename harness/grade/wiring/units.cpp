#include "harness/grade/wiring/units.hpp"

#include <array>
#include <functional>
#include <iterator>
#include <map>
#include <utility>

#include "harness/support/ascii.hpp"

namespace avrhil {
namespace {

using Use = Unit::Use;

// From this many on, a part's pins are taken to be set up one after the other, as by a library.
constexpr long fewest_in_block = 3;
constexpr long fewest_in_row = 4;
constexpr long segments = 7;

Use use_of(const Socket& socket) {
  static const std::map<std::string, Use> by_type{{"servo", Use::servo},
                                                  {"dht", Use::one_wire},
                                                  {"ds18b20", Use::one_wire},
                                                  {"buzzer", Use::sound},
                                                  {"led", Use::light}};
  if (const auto found = by_type.find(socket.type); found != by_type.end()) {
    return found->second;
  }
  if (socket.role == PinRole::drives) {
    return socket.type == "ultrasonic" ? Use::trigger : Use::output;
  }
  return socket.role == PinRole::samples ? Use::analog : Use::input;
}

bool can_serve(const PinHabits& pin, Use use) {
  return use == Use::analog  ? pin.is_sampled
         : use == Use::input ? pin.is_digital_input()
         : use == Use::one_wire
             ? pin.is_turned_round || pin.is_input()
             : pin.is_output || (pin.is_dim && (use == Use::light || use == Use::block));
}

bool shows_sign_of(const PinHabits& pin, Use use) {
  switch (use) {
    case Use::servo:
      return pin.steers_servo;
    case Use::one_wire:
      return pin.is_turned_round;
    case Use::trigger:
      return pin.short_pulses > 0;
    case Use::sound:
      return pin.sounds;
    case Use::light:
      return !pin.sounds && !pin.steers_servo;
    default:
      return true;
  }
}

// What the sockets of one block have in common.
std::string block_of(const Socket& socket, const std::set<std::string>& named) {
  if (socket.type == "led" && named.contains("led." + socket.part) &&
      is_digit(socket.part.back())) {
    return "row " + socket.part.substr(0, socket.part.find_last_not_of("0123456789") + 1);
  }
  // A display's segments and its digits are set up apart.
  return socket.type + '.' + socket.part + '.' + (socket.type == "seven_segment" ? socket.key : "");
}

std::vector<Unit> group(const std::vector<Socket>& sockets, const std::set<std::string>& named) {
  std::vector<Unit> units;
  std::map<std::string, std::pair<std::size_t, std::size_t>> places;  // by net
  std::map<std::pair<std::string, Use>, std::size_t> blocks;
  for (std::size_t index = 0; index < sockets.size(); ++index) {
    const Socket& socket = sockets[index];
    const Use use = use_of(socket);
    const std::string block = block_of(socket, named);
    const auto is_sibling = [&](const Socket& other) {
      return other.type == socket.type && other.part == socket.part;
    };
    const auto is_in_block = [&](const Socket& other) {
      return block_of(other, named) == block && use_of(other) == use;
    };
    if (!places.contains(socket.net)) {
      const bool is_block = std::ranges::count_if(sockets, is_in_block) >=
                            (use == Use::light ? fewest_in_row : fewest_in_block);
      const std::size_t place =
          is_block ? blocks.try_emplace({block, use}, units.size()).first->second : units.size();
      if (place == units.size()) {
        const bool is_driven = use == Use::output || use == Use::light;
        units.push_back({.use = is_block && is_driven ? Use::block : use, .type = socket.type});
      }
      const bool is_alone = std::ranges::count_if(sockets, is_sibling) == 1;
      places[socket.net] = {place, units[place].guess.size()};
      units[place].guess.push_back(socket.net);
      units[place].stems.push_back(stem_of(is_alone   ? socket.part
                                           : is_block ? socket.terminal
                                                      : socket.key));
      units[place].sockets.emplace_back();
    }
    const auto [place, pin] = places.at(socket.net);
    units[place].sockets[pin].push_back(index);
    units[place].is_named =
        units[place].is_named || named.contains(socket.type + '.' + socket.part);
  }
  return units;
}

class PinMatcher {
 public:
  PinMatcher(std::vector<Unit> units, const std::vector<PinHabits>& pins, const SourceNames& names)
      : pins_(pins), names_(names), units_(std::move(units)) {}

  std::vector<Unit> run() {
    for (Unit& unit : units_) {
      unit.options = unit.guess.size() > 1 ? blocks_for(unit) : pins_for(unit);
      follow_names_in_block(unit);
    }
    follow_source_names();
    follow_parts_of_names();
    // A buzzer that has not sounded yet must not take a LED's pin.
    std::ranges::stable_sort(units_, std::less(), [&](const Unit& unit) {
      return std::pair(!unit.is_fixed, has_sign(unit.use) ? unit.use : Use::output);
    });
    return std::move(units_);
  }

 private:
  long count_like(const Unit& unit) const {
    return std::ranges::count_if(units_, [&](const Unit& other) { return other.is_like(unit); });
  }

  bool is_wanted(const std::string& word) const {
    return std::ranges::any_of(units_,
                               [&](const Unit& unit) { return unit.stem().contains(word); });
  }

  bool has_sign(Use use) const {
    return std::ranges::any_of(pins_, [&](const PinHabits& pin) {
      return can_serve(pin, use) && shows_sign_of(pin, use);
    });
  }

  std::size_t order_of(const std::string& net) const {
    return std::ranges::find(pins_, net, &PinHabits::net) - pins_.begin();
  }

  // Keeps those that pass the test, if they are enough.
  static void prefer(std::vector<PinHabits>& pins, long enough,
                     const std::function<bool(const PinHabits&)>& test) {
    if (std::ranges::count_if(pins, test) >= enough) {
      std::erase_if(pins, std::not_fn(test));
    }
  }

  bool can_all_serve(const Nets& nets, Use use) const {
    return std::ranges::all_of(nets, [&](const std::string& net) {
      return order_of(net) < pins_.size() && can_serve(pins_[order_of(net)], use);
    });
  }

  bool is_in_list_of(const PinHabits& pin, long length, Use use) const {
    return std::ranges::any_of(names_.pins.lists, [&](const Nets& list) {
      return std::ssize(list) == length && std::ranges::count(list, pin.net) > 0 &&
             can_all_serve(list, use);
    });
  }

  // Such as a countdown beside a traffic light, whose pins would multiply the boards to try.
  bool is_on_display(const PinHabits& pin, long lights) const {
    static const Stem lines = stem_of("a b c d e f g dp data clock latch trigger");
    const auto is_in_segments = [&](long length) {
      return length > lights && is_in_list_of(pin, length, Use::light);
    };
    const Stem words = words_for(pin.net, names_);
    const bool is_line = words.size() == 1 && lines.contains(*words.begin());
    return is_line || is_in_segments(segments) || is_in_segments(segments + 1);
  }

  bool answers(const std::string& net) const {
    return std::ranges::any_of(pins_, [&](const PinHabits& input) {
      return input.answered_by == net ||
             std::ranges::count(input.rungs, net, &Rung::answered_by) > 0;
    });
  }

  // Of more outputs than the suite has LEDs, those that look most like a set of lights.
  void prefer_lights(std::vector<PinHabits>& pins, long wanted) const {
    // The press that starts a game may be answered by another output.
    prefer(pins, wanted, [&](const PinHabits& pin) {
      return std::ranges::any_of(names_.pins.lists, [&](const Nets& list) {
        return std::ssize(list) == wanted && std::ranges::count(list, pin.net) > 0 &&
               2 * std::ranges::count_if(list, [&](const std::string& net) {
                 return answers(net);
               }) > wanted;
      });
    });
    prefer(pins, wanted, [&](const PinHabits& pin) { return answers(pin.net); });
    prefer(pins, wanted,
           [&](const PinHabits& pin) { return !partner_of(pin, pins_, names_).empty(); });
    prefer(pins, wanted, [&](const PinHabits& pin) { return !pin.chatters; });
    prefer(pins, wanted,
           [&](const PinHabits& pin) { return is_in_list_of(pin, wanted, Use::light); });
    prefer(pins, wanted, [&](const PinHabits& pin) { return pin.slow_changes > 0; });
  }

  std::vector<Nets> pins_for(const Unit& unit) const {
    std::vector<PinHabits> pins = pins_;
    const long wanted = count_like(unit);
    std::erase_if(pins, [&](const PinHabits& pin) { return !can_serve(pin, unit.use); });
    prefer(pins, 1, [&](const PinHabits& pin) { return shows_sign_of(pin, unit.use); });
    prefer(pins, unit.use == Use::light && !unit.is_named ? 0 : 1,
           [&](const PinHabits& pin) { return !names_.pins.displayed.contains(pin.net); });
    // An active buzzer is switched just as an LED is.
    if (unit.use == Use::light || unit.use == Use::sound) {
      prefer(pins, 1, [&](const PinHabits& pin) {
        return words_for(pin.net, names_).contains("buzzer") == (unit.use == Use::sound);
      });
    }
    if (unit.use == Use::light && !unit.is_named) {
      prefer_lights(pins, wanted);
    }
    if (unit.use == Use::light && unit.is_named) {
      prefer(pins, wanted, [&](const PinHabits& pin) { return !is_on_display(pin, wanted); });
    }
    if (unit.use == Use::input && !unit.is_named) {
      // Such a pin gets a spare button, even if that leaves a colour without one.
      prefer(pins, 2, [&](const PinHabits& pin) {
        const Stem words = words_for(pin.net, names_);
        return std::ranges::none_of(std::array{"start", "reset"}, [&](const char* word) {
          return words == Stem{word} && !is_wanted(word);
        });
      });
      prefer(pins, wanted,
             [&](const PinHabits& pin) { return is_in_list_of(pin, wanted, Use::input); });
      // Beside a row of buttons that are polled, one with an interrupt starts or resets the game.
      prefer(pins, std::max(wanted, fewest_in_block),
             [](const PinHabits& pin) { return !pin.has_interrupt; });
    }
    prefer(pins, 1, [](const PinHabits& pin) { return !pin.rungs.empty(); });
    // An input that is sampled only once is more likely a seed.
    std::ranges::stable_sort(pins, std::greater(), &PinHabits::is_sampled_often);
    // Buttons come in the order of the outputs that answer them, if each has its own.
    std::set<std::string> answers;
    for (const PinHabits& pin : pins) {
      answers.insert(pin.answered_by);
    }
    answers.erase("");
    if (static_cast<long>(answers.size()) >= wanted) {
      std::ranges::stable_sort(pins, std::less(),
                               [&](const PinHabits& pin) { return order_of(pin.answered_by); });
    }
    std::vector<Nets> options;
    options.reserve(pins.size());
    for (const PinHabits& pin : pins) {
      options.push_back({pin.net});
    }
    return options;
  }

  // Runs of pins in the order in which they were set up or numbered, those that did most first.
  std::vector<Nets> runs_of(std::size_t length, Use use) const {
    std::multimap<int, Nets, std::greater<>> by_activity;
    // A line that stays low, such as an LCD's RW, may be tied to ground on the suite's board.
    for (const auto& [skips_idle, is_by_place] :
         {std::pair(false, false), {true, false}, {false, true}}) {
      std::vector<PinHabits> pins = pins_;
      if (is_by_place) {
        std::ranges::sort(pins, std::less(), &PinHabits::place);
      }
      std::erase_if(pins, [&, skips_idle = skips_idle](const PinHabits& pin) {
        return !can_serve(pin, use) || pin.steers_servo || names_.pins.sounded.contains(pin.net) ||
               (skips_idle && pin.is_output && !pin.was_high);
      });
      for (std::size_t first = 0; first + length <= pins.size(); ++first) {
        Nets nets;
        int activity = 0;
        for (std::size_t index = first; index < first + length; ++index) {
          nets.push_back(pins[index].net);
          activity += pins[index].was_high ? 1 : 0;
        }
        by_activity.emplace(activity, nets);
      }
    }
    std::vector<Nets> runs;
    for (const auto& [activity, nets] : by_activity) {
      runs.push_back(nets);
    }
    return runs;
  }

  static bool ends_in_point(const Unit& unit) { return unit.stems.back() == Stem{"dp"}; }

  std::vector<Nets> blocks_for(const Unit& unit) const {
    const std::size_t size = unit.guess.size();
    const bool is_lcd = unit.type == "lcd";
    std::vector<Nets> options;
    const auto add = [&](Nets nets) {
      if (can_all_serve(nets, unit.use)) {
        nets.resize(size);
        if (std::ranges::count(options, nets) == 0) {
          options.push_back(std::move(nets));
        }
      }
    };
    add(unit.guess);
    std::vector<Nets> orders;
    for (std::size_t length = size; length >= size - (ends_in_point(unit) ? 1 : 0); --length) {
      // A list of segments may end in a point that the suite's display lacks.
      std::ranges::copy_if(names_.pins.lists, std::back_inserter(orders), [&](const Nets& list) {
        return !is_lcd && (list.size() == length ||
                           (unit.type == "seven_segment" && list.size() == length + 1));
      });
      std::ranges::copy(runs_of(length, unit.use), std::back_inserter(orders));
    }
    std::ranges::for_each(orders, add);
    // Only a library fixes the order in which pins are set up.
    for (Nets nets : is_lcd ? std::vector<Nets>() : orders) {
      std::ranges::reverse(nets);
      add(nets);
      const Nets first = nets;
      for (std::ranges::next_permutation(nets);
           std::ssize(nets) == fewest_in_block && nets != first;
           std::ranges::next_permutation(nets)) {
        add(nets);
      }
    }
    return options;
  }

  // The one pin that is called so, or nothing.
  std::string pin_called(const Stem& stem, Use use) const {
    const Stem initial{stem.size() == 1 ? stem.begin()->substr(0, 1) : ""};
    const std::vector<std::function<bool(const Stem&)>> tests{
        [&](const Stem& name) { return name == stem; },
        [&](const Stem& name) { return std::ranges::includes(name, stem); },
        [&](const Stem& name) { return name == initial && stem != Stem{"dp"}; }};
    for (const auto* stems : {&names_.stems, &names_.loose_stems}) {
      for (const auto& fits : tests) {
        std::set<std::string> nets;
        for (const auto& [net, name] : *stems) {
          if (fits(name) && can_all_serve({net}, use)) {
            nets.insert(net);
          }
        }
        if (!nets.empty()) {
          return nets.size() == 1 ? *nets.begin() : "";
        }
      }
    }
    return "";
  }

  // Such as segA to segG, or latchPin, clockPin and dataPin.
  void follow_names_in_block(Unit& unit) const {
    if (unit.use != Use::block || unit.type == "lcd") {
      return;
    }
    Nets nets;
    for (const Stem& stem : unit.stems) {
      nets.push_back(pin_called(stem, unit.use));
    }
    const auto needed = nets.end() - (ends_in_point(unit) ? 1 : 0);
    if (std::count(nets.begin(), needed, "") == 0 &&
        std::set(nets.begin(), nets.end()).size() == nets.size()) {
      unit.options = {nets};
      unit.is_fixed = true;
    }
  }

  // It has a further word, which is another part's: greenMan is not led.green beside led.walk.
  bool names_other(const Stem& name, const Unit& unit) const {
    return std::ranges::any_of(name, [&](const std::string& word) {
      return word.size() > 2 && !unit.stem().contains(word) &&
             std::ranges::any_of(units_, [&](const Unit& other) {
               return other.is_like(unit) && other.stem().contains(word);
             });
    });
  }

  // By its whole name, or by a letter that starts no other name of its kind: ledR, G_PIN.
  bool is_called(const std::string& net, const Unit& unit) const {
    const auto initial = [](const Unit& each) {
      return each.stem().size() == 1 ? each.stem().begin()->substr(0, 1) : "";
    };
    const bool is_initial_unique = std::ranges::count_if(units_, [&](const Unit& other) {
                                     return other.is_like(unit) && initial(other) == initial(unit);
                                   }) == 1;
    const auto [first, end] = names_.stems.equal_range(net);
    return !unit.stem().empty() && std::any_of(first, end, [&](const auto& name) {
      return (std::ranges::includes(name.second, unit.stem()) && !names_other(name.second, unit)) ||
             (is_initial_unique && name.second == Stem{initial(unit)});
    });
  }

  bool may_be_called(const std::string& net, const Unit& unit) const {
    const auto [first, end] = names_.loose_stems.equal_range(net);
    return !unit.stem().empty() &&
           std::any_of(first, end, [&](const auto& name) { return name.second == unit.stem(); });
  }

  std::vector<Nets> pins_called_like(const Unit& unit, bool is_loose) const {
    std::vector<Nets> options;
    // Beside enough LEDs that answer the buttons, a `redLed` that answers none is a lamp.
    const bool must_answer = unit.use == Use::light && !unit.is_named &&
                             std::cmp_greater_equal(count_answers(pins_), count_like(unit));
    for (const PinHabits& pin : pins_) {
      if (unit.guess.size() == 1 && can_serve(pin, unit.use) &&
          (!must_answer || answers(pin.net)) &&
          (is_called(pin.net, unit) || (is_loose && may_be_called(pin.net, unit)))) {
        options.push_back({pin.net});
      }
    }
    return options;
  }

  // As in a game of two colours on a board of four.
  bool are_all_pins_called(const Unit& unit) const {
    return unit.guess.size() == 1 && std::ranges::all_of(pins_for(unit), [&](const Nets& nets) {
             return std::ranges::any_of(units_, [&](const Unit& other) {
               return other.is_like(unit) && is_called(nets.front(), other);
             });
           });
  }

  void follow_source_names() {
    for (Unit& unit : units_) {
      // Numbers and letters may count from anywhere, and a loose name may be no pin's, so
      // those hold only if all of them are found. So do colours that the suite does not ask for,
      // as a lone "greenLed" may be a lamp beside the others.
      const auto is_found = [&](const Unit& other) {
        return !other.is_like(unit) || !pins_called_like(other, true).empty();
      };
      const auto is_whole_word = [&](const auto& name) {
        return std::ranges::includes(name.second, unit.stem());
      };
      const bool is_word = !unit.stem().empty() && unit.stem().rbegin()->size() > 1 &&
                           unit.stem().rbegin()->front() > '9' &&
                           std::ranges::any_of(names_.stems, is_whole_word);
      const bool are_all_found = std::ranges::all_of(units_, is_found);
      std::vector<Nets> options = pins_called_like(unit, false);
      options = options.empty() && are_all_found ? pins_called_like(unit, true) : options;
      const bool is_told = is_word && (unit.is_named || are_all_pins_called(unit));
      if (!options.empty() && (is_told || are_all_found)) {
        unit.options = options;
        unit.is_fixed = true;
      }
    }
  }

  // Whether the telling words of a name all belong to another part: "green" does not fit car_red.
  bool fits_only_others(const Stem& name, const Unit& unit) const {
    Stem telling;
    for (const Unit& other : units_) {
      if (other.is_like(unit)) {
        std::ranges::set_intersection(name, other.stem(), std::inserter(telling, telling.end()));
      }
    }
    std::erase_if(telling,
                  [](const std::string& word) { return word.size() < 2 || word[0] <= '9'; });
    const auto fits = [&](const Unit& other) {
      return other.is_like(unit) && std::ranges::includes(other.stem(), telling);
    };
    return !fits(unit) && std::ranges::any_of(units_, fits);
  }

  // A name that says only half of a part's still rules out the parts that it contradicts.
  void follow_parts_of_names() {
    for (Unit& unit : units_) {
      const auto is_ruled_out = [&](const Nets& nets) {
        const auto [first, end] = names_.stems.equal_range(nets.front());
        return std::all_of(first, end,
                           [&](const auto& name) {
                             return name.second.empty() || fits_only_others(name.second, unit);
                           }) &&
               std::any_of(first, end, [](const auto& name) { return !name.second.empty(); });
      };
      if (unit.is_named && unit.guess.size() == 1 &&
          !std::ranges::all_of(unit.options, is_ruled_out) &&
          std::erase_if(unit.options, is_ruled_out) > 0) {
        unit.is_fixed = true;
      }
    }
    // Those with the fewest pins to choose from go first, so that none is left without one.
    std::ranges::stable_sort(units_, std::less(), [](const Unit& unit) {
      return unit.is_fixed ? unit.options.size() : 0;
    });
  }

  const std::vector<PinHabits>& pins_;
  const SourceNames& names_;
  std::vector<Unit> units_;
};

}  // namespace

std::vector<Unit> units_of(const std::vector<Socket>& sockets, const std::set<std::string>& named,
                           const std::vector<PinHabits>& pins, const SourceNames& names) {
  return PinMatcher(group(sockets, named), pins, names).run();
}

std::string partner_of(const PinHabits& output, const std::vector<PinHabits>& pins,
                       const SourceNames& names) {
  if (output.is_shared) {
    return output.net;
  }
  std::set<std::string> partners;
  for (const std::string& word : words_for(output.net, names)) {
    Nets inputs;
    for (const PinHabits& pin : pins) {
      if (pin.is_input() && words_for(pin.net, names).contains(word)) {
        inputs.push_back(pin.net);
      }
    }
    if (inputs.size() == 1) {
      partners.insert(inputs.front());
    }
  }
  return partners.size() == 1 ? *partners.begin() : "";
}

}  // namespace avrhil
