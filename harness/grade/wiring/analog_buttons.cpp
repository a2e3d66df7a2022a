#include "harness/grade/wiring/analog_buttons.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

// Fewer pins could as well be a joystick, and fewer levels a knob with a threshold.
constexpr std::size_t fewest_in_set = 3;
constexpr int most_menus = 3;
constexpr int codes = 1024;  // of the ADC
constexpr int usual_step = 5;
constexpr Duration look_length = 600ms;
constexpr int most_looks = 50;
constexpr int looks_between_presses = 8;
constexpr Duration glance_length = 10ms;
constexpr Duration hold_length = 300ms;

struct AnalogButtons {
  std::set<std::string> polled;
  std::string ladder;
  std::vector<Rung> rungs;
  bool rests_high = false;

  std::size_t count() const { return std::max(polled.size(), rungs.size()); }
};

// The survey leaves analog pins open, and their noise looks like presses. Here they are at rest.
class AnalogSurvey {
 public:
  AnalogSurvey(const BoardDescription& description, const std::shared_ptr<const Image>& image,
               const BoardOptions& options, const std::vector<PinHabits>& pins, bool rests_high)
      : board_(description, image, options), found_{.rests_high = rests_high} {
    for (const std::string& name : fault_names()) {
      board_.diagnostics().allow(*find_fault_kind(name));
    }
    for (const std::string& name : board_.chip().pins) {
      Net& net = board_.surroundings().circuit.net(name);
      const auto found = std::ranges::find(pins, name, &PinHabits::net);
      const PinHabits pin = found == pins.end() ? PinHabits() : *found;
      if (pin.is_output && !pin.sounds && !pin.chatters) {
        lights_.push_back(&net);
      } else if (pin.is_digital_input()) {
        digital_.try_emplace(name, net, "probe", true)
            .first->second.set(Level::pulled(pin.is_pulled_up || pin.suits_pull_up));
      } else if (!pin.is_output && net.parts().empty() && description.pinout.is_analog(name)) {
        analog_.try_emplace(name, net, "probe", true).first->second.set(Level::driven(rests_high));
      }
    }
  }

  AnalogButtons run(const WantedButtons& wanted) {
    try {
      look(wanted);
    } catch (const LimitError&) {
      // What was seen until then still holds, and the suite will meet the same limit.
    }
    return found_;
  }

 private:
  void look(const WantedButtons& wanted) {
    const std::size_t enough = std::min(wanted.count, fewest_in_set);
    for (int menu = 0; menu < most_menus && found_.count() < enough; ++menu) {
      const std::set<std::string> polled = await_polling();
      found_.polled.insert(polled.begin(), polled.end());
      if (polled.empty() || found_.count() >= enough) {
        return;
      }
      std::map<std::string, Volts> starts;
      for (const std::string& net : polled) {
        std::vector<Rung> rungs;
        // A program that was written in a simulator may look for one exact code.
        for (const int step : {usual_step, 1}) {
          if (wanted.may_be_ladder && rungs.size() < wanted.count) {
            rungs = sweep(net, step);
          }
        }
        starts[net] = !rungs.empty() ? rungs.front().volts : found_.rests_high ? 0 : supply_volts;
        if (rungs.size() >= std::max(enough, found_.rungs.size())) {
          found_.ladder = net;
          found_.rungs = rungs;
        }
      }
      // It may only be waiting for a press to start.
      for (const auto& [net, volts] : starts) {
        press(analog_.at(net), {Strength::driven, volts});
      }
    }
  }

  void run_for(Duration duration) {
    const Cycles end = board_.now() + board_.clock().cycles(duration);
    while (board_.now() < end) {
      board_.run_until(end);
    }
  }

  void press(Driver& probe, Level level) {
    const Level rest = probe.level();
    probe.set(level);
    run_for(look_length);
    probe.set(rest);
  }

  std::vector<bool> lit() const {
    std::vector<bool> levels;
    levels.reserve(lights_.size());
    for (const Net* light : lights_) {
      levels.push_back(light->level().is_high());
    }
    return levels;
  }

  // The light that changes first, if one does. It has no name if several change together.
  std::optional<std::string> first_to_change(Duration duration) {
    const std::vector<bool> before = lit();
    for (Duration time{}; time < duration; time += glance_length) {
      run_for(glance_length);
      std::vector<std::string> changed;
      for (std::size_t index = 0; index < lights_.size(); ++index) {
        if (lights_[index]->level().is_high() != before[index]) {
          changed.push_back(lights_[index]->name());
        }
      }
      if (!changed.empty()) {
        return changed.size() == 1 ? changed.front() : "";
      }
    }
    return std::nullopt;
  }

  // The pins that are sampled in two looks running, and so not just for a seed.
  std::set<std::string> await_polling() {
    std::set<std::string> earlier;
    auto next_digital = digital_.begin();
    for (int count = 1; count <= most_looks; ++count) {
      const Cycles began_at = board_.now();
      run_for(look_length);
      std::set<std::string> now;
      std::set<std::string> both;
      for (const auto& [net, probe] : analog_) {
        if (board_.polling().was_sampled(probe.net()) && is_polled_since(probe.net(), began_at)) {
          (earlier.contains(net) ? both : now).insert(net);
        }
      }
      if (!both.empty() && now.empty()) {
        return both;
      }
      earlier = std::move(now);
      earlier.merge(both);
      if (count % looks_between_presses == 0 && next_digital != digital_.end()) {
        Driver& probe = next_digital++->second;
        press(probe, Level::pulled(!probe.level().is_high()));
      }
    }
    return {};
  }

  bool is_polled_since(const Net& net, Cycles since) {
    return board_.polling().last_poll(net).value_or(-1) >= since;
  }

  // Tries every voltage from the same instant. A rung is the middle of those that light one LED.
  std::vector<Rung> sweep(const std::string& net, int step) {
    Driver& probe = analog_.at(net);
    const Level rest = probe.level();
    const SavedBoard saved = board_.save();
    const auto answer_to = [&](Level level) {
      probe.set(level);
      std::optional<std::string> answer = first_to_change(hold_length);
      probe.set(rest);
      answer = answer ? answer : first_to_change(hold_length / 2);
      board_.restore(saved);
      return answer;
    };
    std::map<std::string, std::vector<Volts>> answered;
    const bool is_still = !answer_to(rest);
    for (int code = 0; is_still && code < codes + step - 1; code += step) {
      const Volts volts = (std::min(code, codes - 1) + 0.5) * supply_volts / codes;
      answered[answer_to({Strength::driven, volts}).value_or("")].push_back(volts);
    }
    answered.erase("");
    std::vector<Rung> rungs;
    rungs.reserve(answered.size());
    for (const auto& [light, levels] : answered) {
      rungs.push_back({levels[levels.size() / 2], light});
    }
    return rungs;
  }

  Board board_;
  AnalogButtons found_;
  std::vector<const Net*> lights_;
  std::map<std::string, Driver> digital_;
  std::map<std::string, Driver> analog_;
};

PinHabits& habits_of(const std::string& net, std::vector<PinHabits>& pins) {
  const auto found = std::ranges::find(pins, net, &PinHabits::net);
  return found != pins.end() ? *found : pins.emplace_back(PinHabits{.net = net});
}

}  // namespace

void find_analog_buttons(const BoardDescription& board, const std::shared_ptr<const Image>& image,
                         const BoardOptions& options, const WantedButtons& wanted,
                         std::vector<PinHabits>& pins) {
  const std::size_t enough = std::min(wanted.count, fewest_in_set);
  const std::size_t digital = count_digital_inputs(pins);
  // Beside a whole row of buttons, others may start the game or choose its level.
  const std::size_t extra = enough == fewest_in_set ? fewest_in_set - 1 : 0;
  if (enough == 0 || digital > extra || std::ranges::none_of(pins, &PinHabits::is_sampled)) {
    return;
  }
  AnalogButtons best;
  for (const bool rests_high : {false, true}) {
    if (best.count() < wanted.count) {
      const AnalogButtons found = AnalogSurvey(board, image, options, pins, rests_high).run(wanted);
      best = found.count() > best.count() ? found : best;
    }
  }
  if (!best.rungs.empty()) {
    PinHabits& ladder = habits_of(best.ladder, pins);
    ladder.is_sampled = ladder.is_sampled_often = true;
    ladder.rungs = best.rungs;
    ladder.suits_pull_up = best.rests_high;
  } else if (best.polled.size() >= enough && best.polled.size() <= wanted.count + extra) {
    for (const std::string& net : best.polled) {
      PinHabits& button = habits_of(net, pins);
      button.is_read = true;
      button.is_sampled = button.is_sampled_often = false;
      button.suits_pull_up = best.rests_high;
    }
  }
}

}  // namespace avrhil
