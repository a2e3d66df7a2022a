#include "harness/grade/wiring/candidates.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "simulator/mcu/mcu.hpp"

namespace avrhil {
namespace {

// One or two LEDs that are lit at rest are as likely to be a program with its logic upside down.
constexpr std::size_t fewest_leds_to_tell_polarity = 3;
constexpr std::size_t fewest_buttons_in_panel = 3;

struct Wire {
  Socket socket;
  PinHabits pin;
};

bool is_button(const PinHabits& pin) {
  return pin.is_digital_input() && !pin.is_shared;
}

class Drafter {
 public:
  Drafter(const Placement& placement, const BoardDraft& draft, const BoardDescription& board,
          const std::vector<PinHabits>& pins, const SourceNames& names)
      : draft_(draft),
        board_(board),
        pins_(pins),
        names_(names),
        is_on_suites_pins_(placement.is_on_suites_pins),
        has_named_pairs_(placement.has_named_pairs),
        taken_(placement.nets.begin(), placement.nets.end()) {
    plain_.nets = placement.nets;
    plain_.is_doubtful = placement.is_doubtful;
    plain_.may_have_unseen_pins = !pins.empty() && !names.pins.are_all_known;
    plain_.is_optional = placement.is_optional;
    std::map<std::string, std::string> parked;  // by the suite's net
    for (std::size_t index = 0; index < placement.nets.size(); ++index) {
      const Socket& socket = draft.sockets()[index];
      std::string net = placement.nets[index];
      if (net.empty()) {
        net = parked.contains(socket.net) ? parked[socket.net] : free_pin_for(socket);
        taken_.insert(parked[socket.net] = net);
        if (socket.terminal != "dp") {
          plain_.unplaced.push_back(socket.type + '.' + socket.part);
          (socket.role == PinRole::drives ? lacks_output_ : lacks_input_) = true;
        }
      } else if ((socket.type == "seven_segment" && socket.terminal == "a") ||
                 (socket.type == "rgb_led" && socket.position == 0)) {
        displays_.push_back(socket);
      } else if (socket.type == "led" ||
                 (socket.type == "button" && socket.role == PinRole::reads)) {
        (socket.type == "led" ? leds_ : buttons_)
            .push_back({socket, *std::ranges::find(pins, net, &PinHabits::net)});
      }
      draft_.move(socket, board.pinout.label(net));
    }
    plain_.unplaced.erase(std::unique(plain_.unplaced.begin(), plain_.unplaced.end()),
                          plain_.unplaced.end());
    plain_.led_count =
        static_cast<std::size_t>(std::ranges::count(draft.sockets(), "led", &Socket::type));
    for (const PinHabits& pin : pins) {
      give_rungs(pin);
      if (pin.resets && taken_.insert(pin.net).second) {
        draft_.add_resistor("to_reset", board.pinout.label(pin.net), "RESET", "100");
        assume(plain_, board.pinout.label(pin.net) + " was assumed to be wired to RESET");
      }
    }
  }

  void watch_dim_leds() {
    for (const Wire& led : leds_) {
      if (led.pin.is_dim) {
        draft_.watch_glow(led.socket, board_.pinout.label(led.pin.net));
      }
    }
  }

  // Each button was seen to light the LED of its name, or all but one if that leaves no choice.
  bool do_pairs_answer() const {
    const bool has_choice =
        !spares_.empty() || std::ranges::any_of(pins_, [&](const PinHabits& pin) {
          return is_button(pin) && !taken_.contains(pin.net);
        });
    return std::ranges::count_if(buttons_, [&](const Wire& button) {
             return !button.socket.net.empty() &&
                    !is_namesake_on(button.pin.answered_by, button.socket);
           }) <= (has_choice ? 0 : 1);
  }

  // Tells the suite not to trust that a button belongs to the LED of its name.
  void note_guessed_pairs() {
    if (!do_pairs_answer()) {
      draft_.set_param_to_true("pairs_are_guessed");
    }
    if (!has_named_pairs_ && are_pairs_out_of_order()) {
      assume(plain_,
             "each button was assumed to belong to the LED that it lights, though their pins are "
             "not in the same order. No name in the source says whether that is meant");
    }
  }

  void note_named_pairs() {
    draft_.set_param_to_true("pairs_are_named");
    plain_.trusts_names = true;
  }

  // An open pin that is sampled again and again may lack its knob, or may only give seeds. So
  // may one whose analogRead the survey did not reach.
  bool add_spare_knobs() {
    std::set<std::string> nets = names_.pins.sampled;
    for (const PinHabits& pin : pins_) {
      if (pin.is_sampled_often) {
        nets.insert(pin.net);
      } else {
        nets.erase(pin.net);
      }
    }
    for (const std::string& net : nets) {
      if (board_.pinout.is_analog(net) && taken_.insert(net).second) {
        const std::string label = board_.pinout.label(net);
        draft_.add_knob("spare_" + label, label);
        plain_.has_spare_knobs = true;
        plain_.may_fix_seed = names_.pins.has_untraced_seed;
        assume(plain_, "a potentiometer, turned halfway, was assumed on " + label);
      }
    }
    return plain_.has_spare_knobs;
  }

  // One may start a game, and one that was left open would give noise.
  void add_spare_buttons() {
    for (const PinHabits& pin : pins_) {
      if (is_button(pin) && taken_.insert(pin.net).second) {
        const std::string label = board_.pinout.label(pin.net);
        buttons_.push_back({draft_.add_button("spare_" + role_of(pin) + label, label), pin});
        spares_.push_back(label);
      }
    }
  }

  std::vector<Candidate> candidates() {
    note_unwired_pins();
    follow_drawn_leds();
    std::vector<Candidate> found;
    for (const bool turns_leds : turns_of_leds()) {
      for (const bool turns_displays :
           displays_.empty() ? std::vector{false} : std::vector{false, true}) {
        for (const std::string& pull : pulls()) {
          BoardDraft draft = draft_;
          Candidate& candidate = found.emplace_back(plain_);
          for (const Wire& button : buttons_) {
            wire_button(draft, button, pull, candidate);
          }
          if (turns_leds) {
            turn_leds(draft, candidate);
          }
          if (turns_displays) {
            turn_displays(draft, candidate);
          }
          candidate.text = draft.text();
        }
      }
    }
    std::ranges::stable_sort(found, std::less(), &Candidate::is_doubtful);
    // The survey held such buttons down, so their LEDs may have rested lit.
    for (const bool turns_leds : may_overpower_pull_ups() ? turns_of_leds() : std::vector<bool>()) {
      found.push_back(with_pull_ups_overpowered(turns_leds, true));
      if (!spares_.empty()) {
        found.push_back(with_pull_ups_overpowered(turns_leds, false));
      }
    }
    return found;
  }

 private:
  // A knob is no lamp, and a lamp is no button. An output that chatters may scan a row of keys.
  bool may_stand_for_missing_part(const PinHabits& pin) const {
    const bool may_scan = pin.chatters && !names_.pins.displayed.contains(pin.net);
    return !names_.pins.are_all_known || (lacks_output_ && pin.is_output) ||
           (lacks_input_ && (!pin.is_output || may_scan || names_.pins.read.contains(pin.net)));
  }

  void note_unwired_pins() {
    const bool is_complete = plain_.unplaced.empty();
    const bool has_panel = buttons_.size() >= fewest_buttons_in_panel && do_pairs_answer();
    const bool is_sure =
        (has_named_pairs_ || has_panel) && is_complete && !leds_.empty() && !buttons_.empty();
    for (const PinHabits& pin : pins_) {
      // Such as a point that is never lit. An LED that the survey did not see lit looks the same.
      const bool is_idle = !pin.was_high && leds_.empty() && is_complete;
      const bool sounds = pin.sounds || words_for(pin.net, names_).contains("buzzer");
      const bool is_only_extra =
          is_sure || is_idle || (is_complete && names_.pins.displayed.contains(pin.net));
      const bool is_loose = !taken_.contains(pin.net) &&
                            (pin.is_sampled ? pin.is_sampled_often : !(sounds || is_only_extra));
      const std::string label = board_.pinout.label(pin.net);
      const bool is_spare = std::ranges::count(spares_, label) > 0;
      if (is_complete ? is_loose : (is_loose || is_spare) && may_stand_for_missing_part(pin)) {
        plain_.unwired.push_back(label);
      }
    }
  }

  bool is_namesake_on(const std::string& net, const Socket& button) const {
    return std::ranges::any_of(leds_, [&](const Wire& led) {
      return led.pin.net == net && stem_of(led.socket.part) == stem_of(button.part);
    });
  }

  // Each button gets the voltage that lights the LED of its name, or else one that is left over.
  void give_rungs(const PinHabits& ladder) {
    std::vector<Rung> left = ladder.rungs;
    for (const Socket& socket : draft_.sockets()) {
      if (socket.type != "button" || socket.net != ladder.net || left.empty()) {
        continue;
      }
      const auto is_its = [&](const Rung& rung) {
        return is_namesake_on(rung.answered_by, socket);
      };
      const auto own = std::ranges::find_if(left, is_its);
      const auto rung = own == left.end() ? left.begin() : own;
      draft_.set_volts(socket, rung->volts);
      left.erase(rung);
      assume(plain_, "the buttons were assumed to share " + board_.pinout.label(ladder.net) +
                         " through resistors, which give the voltages that the program looks for");
    }
  }

  // A resistor to ground is stronger than the chip's pull-up, so such a board works.
  bool may_overpower_pull_ups() const {
    return (!is_on_suites_pins_ || are_pull_downs_told()) && !forbids_resistors() &&
           count_pulled_up() > 0 &&
           count_pulled_up() >= std::min(buttons_.size(), fewest_buttons_in_panel);
  }

  bool are_pull_downs_told() const { return names_.says_pull == "down"; }

  std::size_t count_pulled_up() const {
    return static_cast<std::size_t>(std::ranges::count_if(buttons_, [&](const Wire& button) {
      return button.pin.is_pulled_up && !names_.pins.drawn_buttons.contains(button.pin.net);
    }));
  }

  Candidate with_pull_ups_overpowered(bool turns_leds, bool also_of_spares) const {
    BoardDraft draft = draft_;
    Candidate candidate = plain_;
    for (const Wire& button : buttons_) {
      if (button.pin.is_pulled_up && (also_of_spares || !button.socket.net.empty())) {
        connect(draft, button, {"high", "down"});
      } else {
        wire_button(draft, button, "down", candidate);
      }
    }
    if (turns_leds) {
      turn_leds(draft, candidate);
    }
    assume(candidate,
           "a pull-down resistor was assumed for each button, as the program takes HIGH for a "
           "press although it turns on INPUT_PULLUP. On a board without that resistor, every "
           "button would seem to be held down");
    candidate.is_last_resort = true;
    // A test for the wrong level is an ordinary mistake.
    candidate.is_doubtful = candidate.is_doubtful || !are_pull_downs_told();
    candidate.text = draft.text();
    return candidate;
  }

  static void assume(Candidate& candidate, const std::string& sentence) {
    if (std::ranges::count(candidate.assumptions, sentence) == 0) {
      candidate.assumptions.push_back(sentence);
    }
  }

  bool are_pairs_out_of_order() const {
    const auto number_of = [&](const std::string& net) {
      const std::string label = board_.pinout.label(net);
      return std::tuple(label.front() == 'A', label.size(), label);
    };
    std::map<decltype(number_of("")), decltype(number_of(""))> pairs;
    for (const Wire& button : buttons_) {
      if (!button.pin.answered_by.empty() && !button.socket.net.empty()) {
        pairs[number_of(button.pin.net)] = number_of(button.pin.answered_by);
      }
    }
    const auto led_of = [](const auto& pair) { return pair.second; };
    return pairs.size() == leds_.size() && !std::ranges::is_sorted(pairs, std::less(), led_of) &&
           !std::ranges::is_sorted(pairs, std::greater(), led_of);
  }

  // A suite that finds the buttons by itself goes by these words.
  std::string role_of(const PinHabits& pin) const {
    const auto [first, end] = names_.stems.equal_range(pin.net);
    for (const std::string word : {"start", "reset"}) {
      if (std::any_of(first, end, [&](const auto& name) { return name.second.contains(word); })) {
        return word + '_';
      }
    }
    return "";
  }

  // The suite's own, unless another part has moved there or the program drives it.
  std::string free_pin_for(const Socket& socket) const {
    const auto is_driven = [&](const PinHabits& pin) {
      return pin.net == socket.net && pin.is_output;
    };
    if (!taken_.contains(socket.net) && std::ranges::none_of(pins_, is_driven)) {
      return socket.net;
    }
    const std::vector<std::string>& nets = chip_facts(board_.pinout.mcu).pins;
    const auto is_free = [&](const std::string& net) {
      const std::string label = board_.pinout.label(net);
      const bool is_on_header = board_.pinout.headers.empty() || label != net;
      return is_on_header && label != "D0" && label != "D1" && !net.starts_with("ADC") &&
             !taken_.contains(net) && std::ranges::count(pins_, net, &PinHabits::net) == 0 &&
             is_free_for_parts(net, board_) &&
             (socket.role != PinRole::samples || board_.pinout.is_analog(net));
    };
    const auto found = std::ranges::find_if(nets, is_free);
    return found == nets.end() ? socket.net : *found;
  }

  bool rests_lit(const Wire& led) const {
    return draft_.get(led.socket, "active") == "low" ? led.pin.rests_low : led.pin.rests_high;
  }

  // Those that the student's diagram has are no longer in question.
  void follow_drawn_leds() {
    std::erase_if(leds_, [&](const Wire& led) {
      const auto drawn = names_.pins.drawn_leds.find(led.pin.net);
      if (drawn != names_.pins.drawn_leds.end()) {
        draft_.set(led.socket, "active", drawn->second.active);
      }
      return drawn != names_.pins.drawn_leds.end();
    });
  }

  std::size_t count_lit() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(leds_, [&](const Wire& led) { return rests_lit(led); }));
  }

  bool is_turn_sure() const {
    return (count_lit() == leds_.size() && leds_.size() >= fewest_leds_to_tell_polarity) ||
           (names_.says_active_low && std::ranges::any_of(leds_, [&](const Wire& led) {
              return led.pin.rests_high && rests_lit(led);
            }));
  }

  // An attract mode leaves no LED at rest, and a lost game may leave one lit. But the program still
  // begins by switching all off. With three that rest mostly lit, it may be a traffic light's
  // fault.
  bool only_start_tells_turn() const {
    const std::size_t fewest =
        fewest_leds_to_tell_polarity + (count_lit() > leds_.size() / 2 ? 1 : 0);
    return leds_.size() >= fewest && std::ranges::all_of(leds_, [&](const Wire& led) {
             return led.pin.starts_high && draft_.get(led.socket, "active") != "low";
           });
  }

  // Some are meant to be lit at rest, as in a traffic light, but seldom most.
  std::vector<bool> turns_of_leds() const {
    if (count_lit() <= leds_.size() / 2) {
      return only_start_tells_turn() ? std::vector{false, true} : std::vector{false};
    }
    return {is_turn_sure(), !is_turn_sure()};
  }

  void turn_leds(BoardDraft& draft, Candidate& candidate) const {
    for (const Wire& led : leds_) {
      draft.set(led.socket, "active", draft_.get(led.socket, "active") == "low" ? "high" : "low");
    }
    candidate.turns_leds = true;
    candidate.is_doubtful = candidate.is_doubtful || !(is_turn_sure() || only_start_tells_turn());
    assume(candidate,
           "the LEDs were assumed to be wired the other way round than on the assignment's board, "
           "as the program starts or rests with them lit otherwise");
  }

  // A table of digits is not upside down by a slip, but the three levels of a colour may be.
  void turn_displays(BoardDraft& draft, Candidate& candidate) const {
    for (const Socket& display : displays_) {
      const std::string common = draft_.get(display, "common") == "anode" ? "cathode" : "anode";
      draft.set(display, "common", common);
      const bool may_be_slip =
          is_on_suites_pins_ || (display.type == "rgb_led" && common == "anode");
      const bool is_said = names_.says_active_low && common == "anode";
      candidate.is_doubtful = candidate.is_doubtful || (may_be_slip && !is_said);
      assume(candidate,
             "a common " + common + " was assumed, where the assignment's board has the opposite");
    }
  }

  bool needs_resistor(const Wire& button) const {
    const auto is_open = [&](const Wire& each) {
      return !each.pin.is_pulled_up && !each.pin.is_on_serial &&
             !names_.pins.drawn_buttons.contains(each.pin.net);
    };
    // The serial port hides whether D0 has its pull-up on, so that button is wired like the others.
    const bool is_hidden = button.pin.is_on_serial && board_.pinout.label(button.pin.net) == "D0";
    return is_hidden ? std::ranges::any_of(buttons_, is_open) : is_open(button);
  }

  std::vector<std::string> pulls() const {
    const auto open =
        std::ranges::find_if(buttons_, [&](const Wire& button) { return needs_resistor(button); });
    if (open == buttons_.end() || forbids_resistors()) {
      return {"none"};
    }
    if (open->pin.suits_pull_up || draft_.get(open->socket, "pull") == "up") {
      return {"up", "down"};
    }
    return {"down", "up"};
  }

  bool forbids_resistors() const {
    return std::ranges::any_of(
        buttons_, [&](const Wire& button) { return draft_.get(button.socket, "pull") == "none"; });
  }

  // A pull-up left out, a test the wrong way round, or a read of another pin than was set up.
  bool may_mend_mistake(const Wire& button, const std::string& pull) const {
    const SourcePins& source = names_.pins;
    const std::string given = draft_.get(button.socket, "pull");
    const bool had_resistor = given == "up" || given == "down";
    const bool pulls_up_others =
        std::ranges::any_of(buttons_, [](const Wire& other) { return other.pin.is_pulled_up; });
    const bool leaves_one_unread =
        std::ranges::any_of(source.declared, [&](const std::string& net) {
          return std::ranges::count(pins_, net, &PinHabits::net) == 0;
        });
    const bool is_stray = leaves_one_unread && !source.declared.contains(button.pin.net) &&
                          !button.socket.net.empty();
    return is_stray || (pull != names_.says_pull &&
                        ((pulls_up_others && pull == "up" && given != "up") ||
                         (is_on_suites_pins_ && (had_resistor ? pull != given : pull == "up"))));
  }

  void connect(BoardDraft& draft, const Wire& button, const DrawnPart& part) const {
    // The USB chip pulls D0 up, and a resistor of the usual size does not overcome that.
    const bool needs_strong_pull =
        part.pull == "down" && board_.pinout.label(button.pin.net) == "D0";
    draft.set(button.socket, "active", part.active);
    draft.set(button.socket, "pull", needs_strong_pull ? "none" : part.pull);
    if (needs_strong_pull) {
      draft.add_resistor(button.socket.part + "_pull", "D0", "GND", "330");
    }
  }

  void wire_button(BoardDraft& draft, const Wire& button, const std::string& pull,
                   Candidate& candidate) const {
    const auto wire = [&](const DrawnPart& part) { connect(draft, button, part); };
    const auto drawn = names_.pins.drawn_buttons.find(button.pin.net);
    if (drawn != names_.pins.drawn_buttons.end()) {
      wire(drawn->second);
    } else if (!needs_resistor(button) || pull == "none") {
      if (draft_.get(button.socket, "active") == "high") {
        wire({"low", "none"});
      }
    } else {
      wire({pull == "up" ? "low" : "high", pull});
      candidate.is_doubtful = candidate.is_doubtful || may_mend_mistake(button, pull);
      if (pull != draft_.get(button.socket, "pull")) {
        assume(candidate, "a pull-" + pull +
                              " resistor was assumed for each button whose pin has no "
                              "INPUT_PULLUP. On a board without that resistor, the pin would float "
                              "and give noise");
      }
    }
  }

  BoardDraft draft_;
  const BoardDescription& board_;
  const std::vector<PinHabits>& pins_;
  const SourceNames& names_;
  bool is_on_suites_pins_;
  bool has_named_pairs_;
  bool lacks_input_ = false;
  bool lacks_output_ = false;
  std::set<std::string> taken_;
  std::vector<Wire> leds_;
  std::vector<Wire> buttons_;
  std::vector<Socket> displays_;  // one socket of each
  std::vector<std::string> spares_;
  Candidate plain_;
};

std::vector<Candidate> with_any_pairs(Drafter drafter, bool has_named_pairs) {
  std::vector<Candidate> found;
  if (has_named_pairs) {
    Drafter by_names = drafter;
    by_names.note_named_pairs();
    by_names.add_spare_buttons();
    found = by_names.candidates();
    if (drafter.do_pairs_answer()) {
      return found;
    }
  }
  drafter.note_guessed_pairs();
  drafter.add_spare_buttons();
  for (Candidate& candidate : drafter.candidates()) {
    candidate.is_doubtful = candidate.is_doubtful || has_named_pairs;
    found.push_back(std::move(candidate));
  }
  return found;
}

}  // namespace

std::vector<Candidate> candidates_for(const Placement& placement, const BoardDraft& draft,
                                      const BoardDescription& board,
                                      const std::vector<PinHabits>& pins, const SourceNames& names,
                                      const SuiteSkills& skills) {
  Drafter drafter(placement, draft, board, pins, names);
  if (!skills.finds_buttons) {
    drafter.add_spare_buttons();
    return drafter.candidates();
  }
  if (skills.counts_colours) {
    drafter.watch_dim_leds();
  }
  std::vector<Candidate> found = with_any_pairs(drafter, placement.has_named_pairs);
  if (skills.counts_colours && drafter.add_spare_knobs()) {
    std::ranges::move(with_any_pairs(drafter, placement.has_named_pairs),
                      std::back_inserter(found));
  }
  return found;
}

}  // namespace avrhil
