#include "harness/grade/wiring/pin_survey.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "harness/grade/pin_use.hpp"
#include "harness/grade/wiring/pin_watch.hpp"
#include "simulator/mcu/chips/chip_layout.hpp"
#include "simulator/mcu/mcu.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr Duration first_look = 3s;
constexpr Duration longest_opening = 90s;
constexpr Duration longest_fanfare = 15s;
constexpr Duration longest_deafness = 8s;
constexpr Duration press_length = 300ms;
constexpr Duration after_release = 100ms;
constexpr Duration after_press = 1200ms;
constexpr std::size_t most_presses = 12;

// By its direction register. The net has a name such as PD1.
bool is_set_as_output(const Board& board, const std::string& net) {
  const ChipLayout* layout = find_chip_layout(board.chip().name);
  return layout != nullptr && std::ranges::any_of(layout->pins.ports, [&](const PortLayout& port) {
           return port.letter == net.at(1) &&
                  (board.mcu().peek(port.direction) >> (net.at(2) - '0') & 1) != 0;
         });
}

class Survey {
 public:
  Survey(const BoardDescription& description, const std::shared_ptr<const Image>& image,
         const BoardOptions& options, const SourcePins& source, std::size_t wanted_inputs,
         bool rests_high)
      : board_(description, image, options),
        source_(source),
        wanted_inputs_(wanted_inputs),
        rests_high_(rests_high) {
    for (const std::string& name : fault_names()) {
      board_.diagnostics().allow(*find_fault_kind(name));
    }
    // Pins that are never set up keep the order of their numbers.
    std::vector<std::string> pins;
    for (const auto& [label, net] : description.pinout.headers) {
      pins.push_back(net);
    }
    pins.insert(pins.end(), board_.chip().pins.begin(), board_.chip().pins.end());
    for (const std::string& pin : pins) {
      Net& net = board_.surroundings().circuit.net(pin);
      const auto is_its = [&](const PinWatch& watch) { return &watch.net.get() == &net; };
      if (is_free_for_parts(pin, description) && std::ranges::none_of(watches_, is_its)) {
        watch(net);
        watches_.back().habits.place = watches_.size();
      }
    }
  }

  // The watches go before the board does, and its nets still change then.
  ~Survey() { *is_watching_ = false; }
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;

  std::vector<PinHabits> run() {
    try {
      look();
    } catch (const LimitError&) {
      // What was seen until then still holds, and the suite will meet the same limit.
    }
    return habits();
  }

 private:
  void look() {
    // An open input gives noise, which could end a game before it is looked at.
    for (Duration time{}; time < first_look; time += first_look / 6) {
      run_for(first_look / 6);
      inputs();
    }
    while (wanted_inputs_ > 0 && inputs().empty() && board_.now() < cycles(longest_opening)) {
      run_for(1s);
    }
    // An opening may light all the LEDs for a while.
    const auto is_looked_at = [&](const PinWatch* input) {
      return board_.polling().has_interrupt(input->net) || board_.polling().last_poll(input->net);
    };
    while (wanted_inputs_ > 0 && std::ranges::none_of(inputs(), is_looked_at) &&
           board_.now() < cycles(longest_deafness)) {
      run_for(first_look / 6);
    }
    const Duration opening = board_.clock().duration(board_.now());
    for (PinWatch& watch : watches_) {
      watch.note_rest();
    }
    // One press may lead to the reading of further inputs.
    std::vector<PinWatch*> pressed;
    for (std::size_t count = 0; wanted_inputs_ > 0 && count < most_presses; ++count) {
      const std::vector<PinWatch*> found = inputs();
      const auto next = std::ranges::find_if(
          found, [&](PinWatch* input) { return std::ranges::count(pressed, input) == 0; });
      if (next == found.end()) {
        break;
      }
      await_look_at(**next);
      note_answers();
      press(*pressed.emplace_back(*next));
      const Cycles end = board_.now() + cycles(longest_fanfare);
      while (inputs().size() == pressed.size() && pressed.size() < wanted_inputs_ &&
             board_.now() < end) {
        run_for(1s);
      }
    }
    // It may also have ended a game, so each is tried from the start too.
    bool is_first = true;
    for (PinWatch* input : pressed) {
      if (input->habits.answered_by.empty() && pressed.size() > 1 && opening < 10s) {
        cycle_power();
        run_for(opening);
        await_look_at(*input);
        if (std::exchange(is_first, false)) {
          note_answers();
        }
        press(*input);
      }
    }
  }

  std::vector<PinHabits> habits() {
    note_usages();
    std::multimap<std::size_t, PinHabits> in_order;
    for (PinWatch& watch : watches_) {
      watch.note_sound();
      PinHabits& pin = watch.habits;
      if (source_.sounded.contains(pin.net) && !pin.is_input() && !pin.is_on_serial) {
        pin.is_output = pin.sounds = true;
      }
      pin.is_read =
          pin.is_read || (source_.read.contains(pin.net) && !pin.is_output && !pin.is_sampled);
      const bool is_only_switched = source_.are_all_known && source_.switched.contains(pin.net) &&
                                    !source_.set_up.contains(pin.net);
      pin.is_dim =
          pin.is_dim || (is_only_switched && !pin.is_output && !pin.is_read && !pin.is_sampled);
      pin.is_output = pin.is_output || (source_.displayed.contains(pin.net) && pin.is_pulled_up);
      pin.is_sampled_often = pin.is_sampled_often && !source_.seeding.contains(pin.net);
      pin.is_sampled = pin.is_sampled && (pin.is_sampled_often || !pin.is_pulled_up);
      pin.suits_pull_up = rests_high_;
      // With that wire, a program that drove the pin low at its start would never get further.
      if (source_.resetting.contains(pin.net) && !watch.was_low_at_start && !pin.is_read) {
        pin = {.net = pin.net, .place = pin.place, .resets = true};
      }
      if (pin.is_output || pin.is_dim || pin.is_input() || pin.is_sampled || pin.resets ||
          pin.is_overruled) {
        in_order.emplace(
            watch.order == never_set_up ? never_set_up + place_in_list(pin.net) : watch.order, pin);
      }
    }
    std::vector<PinHabits> pins;
    for (const auto& [order, pin] : in_order) {
      pins.push_back(pin);
    }
    return pins;
  }

  // pinMode(pin, INPUT) changes nothing that could be seen, so its order is taken from the source.
  std::size_t place_in_list(const std::string& net) const {
    for (const std::vector<std::string>& list : source_.lists) {
      const auto is_used = [&](const std::string& each) {
        return source_.read.contains(each) || source_.declared.contains(each);
      };
      if (std::ranges::count(list, net) > 0 && std::ranges::all_of(list, is_used)) {
        return std::ranges::find(list, net) - list.begin();
      }
    }
    return never_set_up;
  }

  void watch(Net& net) {
    net.observe([this, is_watching = is_watching_, &watch = watches_.emplace_back(board_, net)] {
      if (*is_watching) {
        watch.order = watch.order == never_set_up && !watch.probe ? set_up_count_++ : watch.order;
        watch.note_level(has_power_);
      }
    });
  }

  Cycles cycles(Duration duration) const { return board_.clock().cycles(duration); }

  void run_for(Duration duration) {
    const Cycles end = board_.now() + cycles(duration);
    while (board_.now() < end) {
      board_.run_until(end);
    }
    note_usages();
    for (PinWatch& watch : watches_) {
      const Cycles read_at = board_.polling().last_poll(watch.net).value_or(0);
      watch.recent_samples +=
          watch.habits.is_sampled && end - read_at < cycles(duration) / 2 ? 1 : 0;
      watch.habits.is_sampled_often = watch.recent_samples > 2;
    }
  }

  void cycle_power() {
    has_power_ = false;
    board_.power_cycle();
    has_power_ = true;
    // A seed is drawn again at each start.
    for (PinWatch& watch : watches_) {
      watch.recent_samples = watch.habits.is_sampled_often ? watch.recent_samples : 0;
    }
  }

  void note_usages() {
    const PinUsages usages = pin_usages(board_);
    for (PinWatch& watch : watches_) {
      const auto found = usages.find(watch.habits.net);
      const PinUsage usage = found == usages.end() ? PinUsage() : found->second;
      PinHabits& pin = watch.habits;
      // A button's pin may give a seed too.
      pin.is_sampled = (pin.is_sampled || board_.polling().was_sampled(watch.net)) &&
                       !source_.read.contains(pin.net);
      pin.is_output = usage.was_output;
      pin.is_pulled_up = usage.was_pulled_up;
      pin.is_on_serial = found == usages.end();
      pin.is_overruled = pin.is_on_serial && is_set_as_output(board_, pin.net);
      // A read leaves a sign only on a pin that floats.
      const bool is_said_to_be_read = source_.read.contains(pin.net) &&
                                      (!pin.is_output || pin.is_turned_round) &&
                                      board_.polling().last_poll(watch.net);
      pin.has_interrupt = pin.has_interrupt || board_.polling().has_interrupt(watch.net);
      pin.is_read = (usage.was_read || is_said_to_be_read || pin.has_interrupt) && !pin.is_sampled;
      const bool is_switched = source_.switched.contains(pin.net) ||
                               (watch.lost_pull_up && !source_.declared.contains(pin.net));
      pin.is_dim = pin.is_pulled_up && !pin.is_output && !pin.is_read &&
                   !source_.read.contains(pin.net) && is_switched;
    }
    const auto plain_inputs = std::ranges::count_if(watches_, [](const PinWatch& watch) {
      return watch.habits.is_input() && !watch.habits.is_shared;
    });
    for (PinWatch& watch : watches_) {
      PinHabits& pin = watch.habits;
      pin.is_shared = std::cmp_less(plain_inputs, wanted_inputs_) && pin.is_output &&
                      pin.is_turned_round && pin.is_read && pin.short_pulses == 0;
    }
  }

  Level level_for(const PinHabits& pin, bool is_pressed) const {
    if (pin.is_pulled_up || pin.is_on_serial) {
      return !is_pressed ? Level() : pin.is_on_serial ? Level::driven(false) : Level::pulled(false);
    }
    return Level::pulled(rests_high_ != is_pressed);
  }

  // Each is held at rest from then on.
  std::vector<PinWatch*> inputs() {
    std::vector<PinWatch*> found;
    for (PinWatch& watch : watches_) {
      const std::string& net = watch.habits.net;
      if (watch.habits.is_digital_input() && !source_.displayed.contains(net)) {
        found.push_back(&watch);
        if (!watch.probe) {
          watch.probe = std::make_shared<Driver>(watch.net, "probe", true);
        }
        watch.probe->set(level_for(watch.habits, false));
      }
    }
    return found;
  }

  // The output that changed first in the time, if one did so alone.
  std::optional<std::string> first_to_change(Duration duration) {
    for (PinWatch& watch : watches_) {
      watch.first_change = never;
    }
    run_for(duration);
    std::multimap<Cycles, std::string> changes;
    for (PinWatch& watch : watches_) {
      watch.note_sound();
      if (watch.first_change != never && !watch.habits.sounds && !watch.habits.chatters &&
          !watch.habits.is_on_serial && !source_.displayed.contains(watch.habits.net)) {
        changes.emplace(watch.first_change, watch.habits.net);
      }
    }
    if (changes.empty()) {
      return std::nullopt;
    }
    const bool is_alone = changes.size() == 1 ||
                          std::next(changes.begin())->first > changes.begin()->first + cycles(30ms);
    return is_alone ? changes.begin()->second : "";
  }

  // What a press would change first, or with no input what would change anyway. It is taken back.
  std::optional<std::string> try_press(const PinWatch* input) {
    const SavedBoard saved = board_.save();
    const std::deque<PinWatch> seen = watches_;
    std::optional<std::string> answer;
    for (const bool is_pressed : {true, false}) {
      if (input != nullptr) {
        input->probe->set(level_for(input->habits, is_pressed));
      }
      answer = answer ? answer : first_to_change(is_pressed ? press_length : after_release);
    }
    board_.restore(saved);
    std::ranges::copy(seen, watches_.begin());
    return answer;
  }

  // All are tried from one instant. An output that follows two of them answers neither: it begins a
  // game, or shows what would have been right.
  void note_answers() {
    const std::vector<PinWatch*> found = inputs();
    const auto lacks_answer = [](const PinWatch* input) {
      return input->habits.answered_by.empty();
    };
    if (std::ranges::none_of(found, lacks_answer) || try_press(nullptr)) {
      return;
    }
    std::multimap<std::string, PinWatch*> by_answer;
    for (PinWatch* input : found) {
      by_answer.emplace(try_press(input).value_or(""), input);
    }
    std::map<std::string, PinWatch*> own;
    for (const auto& [answer, input] : by_answer) {
      if (!answer.empty() && by_answer.count(answer) == 1) {
        own.emplace(answer, input);
      }
    }
    // A moment at which more inputs have an answer says more of what they are for.
    const bool says_more = own.size() > most_answers_;
    most_answers_ = std::max(most_answers_, own.size());
    for (PinWatch* input : found) {
      if (says_more && own.contains(input->habits.answered_by)) {
        input->habits.answered_by.clear();
      }
      own.erase(input->habits.answered_by);
    }
    for (const auto& [answer, input] : own) {
      if (says_more || lacks_answer(input)) {
        input->habits.answered_by = answer;
      }
    }
  }

  // So that a flash of the program's own is not taken for an answer.
  void await_look_at(const PinWatch& input) {
    const Polling& polling = board_.polling();
    for (const Cycles end = board_.now() + cycles(longest_deafness);
         board_.now() < end && !polling.has_interrupt(input.net) &&
         board_.now() - polling.last_poll(input.net).value_or(0) > cycles(press_length);) {
      run_for(press_length);
    }
    run_for(press_length);
  }

  void press(const PinWatch& input) {
    for (const bool is_pressed : {true, false}) {
      input.probe->set(level_for(input.habits, is_pressed));
      run_for(is_pressed ? press_length : after_press);
    }
  }

  Board board_;
  const SourcePins& source_;
  std::size_t wanted_inputs_;
  bool rests_high_;  // the inputs that the chip does not pull up
  std::shared_ptr<bool> is_watching_ = std::make_shared<bool>(true);
  bool has_power_ = true;
  std::size_t set_up_count_ = 0;
  std::size_t most_answers_ = 0;  // at one moment
  std::deque<PinWatch> watches_;
};

// Those on which a read would leave no sign: the USB chip holds D0 up, and a pin may give a seed.
std::vector<std::string> masked_pins(const std::vector<PinHabits>& pins, const Pinout& pinout) {
  std::vector<std::string> nets;
  const std::optional<std::string> receiver = pinout.find_pin("D0");
  if (receiver && std::ranges::count(pins, *receiver, &PinHabits::net) == 0) {
    nets.push_back(*receiver);
  }
  for (const PinHabits& pin : pins) {
    if (pin.is_sampled && !pin.is_sampled_often) {
      nets.push_back(pin.net);
    }
  }
  return nets;
}

}  // namespace

bool is_free_for_parts(const std::string& net, const BoardDescription& board) {
  // Arduino's core switches the RX and TX LEDs of these boards.
  const bool is_usb_lamp = board.pinout.mcu == "atmega32u4" && !board.pinout.board.empty() &&
                           (net == "PB0" || net == "PD5");
  return !is_usb_lamp && std::ranges::none_of(board.parts, [&](const PartDescription& part) {
    return std::ranges::any_of(part.nets, [&](const auto& wire) { return wire.second == net; });
  });
}

std::size_t count_digital_inputs(const std::vector<PinHabits>& pins) {
  return static_cast<std::size_t>(std::ranges::count_if(pins, &PinHabits::is_digital_input));
}

std::size_t count_answers(const std::vector<PinHabits>& pins) {
  std::set<std::string> answers;
  for (const PinHabits& pin : pins) {
    answers.insert(pin.answered_by);
  }
  answers.erase("");
  return answers.size();
}

std::vector<PinHabits> survey_pins(const BoardDescription& board,
                                   const std::shared_ptr<const Image>& image,
                                   const BoardOptions& options, std::size_t inputs,
                                   const SourcePins& source) {
  const auto survey = [&](const SourcePins& told) {
    std::vector<PinHabits> pins = Survey(board, image, options, told, inputs, false).run();
    const bool has_open_input = std::ranges::any_of(pins, [](const PinHabits& pin) {
      return pin.is_input() && !pin.is_pulled_up && !pin.is_on_serial;
    });
    // With pull-up resistors in mind, the program took all its buttons to be held down.
    if (has_open_input && inputs > 1 && count_answers(pins) < inputs) {
      std::vector<PinHabits> others = Survey(board, image, options, told, inputs, true).run();
      if (count_answers(others) > count_answers(pins)) {
        return others;
      }
    }
    return pins;
  };
  std::vector<PinHabits> pins = survey(source);
  SourcePins told = source;
  for (const std::string& net : masked_pins(pins, board.pinout)) {
    const std::size_t before = count_digital_inputs(pins);
    if (before < inputs && told.read.insert(net).second) {
      std::vector<PinHabits> others = survey(told);
      const auto pin = std::ranges::find(others, net, &PinHabits::net);
      const bool has_answer = pin != others.end() && !pin->answered_by.empty();
      const std::size_t after = count_digital_inputs(others);
      // It may have seemed held down, and so have kept the program from reading the others.
      const bool completes_row = after > before + 1 && after <= inputs;
      if ((has_answer && count_answers(others) > count_answers(pins)) || completes_row) {
        pins = std::move(others);
      } else {
        told.read.erase(net);
      }
    }
  }
  return pins;
}

}  // namespace avrhil
