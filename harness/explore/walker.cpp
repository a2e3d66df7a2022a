#include "harness/explore/walker.hpp"

#include <algorithm>
#include <map>

#include "harness/explore/meter.hpp"
#include "harness/explore/words.hpp"

namespace avrhil::explore {
namespace {

constexpr std::size_t longest_approach = 8;
constexpr std::size_t most_approaches = 300;
constexpr int longest_sampling = 2'500;
constexpr std::size_t most_settings_offered = 3;
constexpr int longest_gesture = 12'000;
constexpr double time_of_a_step = 160;
constexpr double patience_in_a_walk = 1.5;
constexpr int brief_wait = 60;
constexpr int time_to_boot = 600;
constexpr int longest_awaited = 70'000;
constexpr long longest_approach_ms = 6'000;

}  // namespace

void Walker::learn(const Path& path, const Sighting& sighting, bool has_reached_new_code) {
  has_saved_ = has_saved_ || !sighting.eeprom_writes.empty();
  // Every path begins with the wait for the start.
  if (!has_reached_new_code || path.size() < 2) {
    return;
  }
  acts_by_itself_ = acts_by_itself_ || path.back().kind == Step::Kind::wait;
  Path approach(
      path.end() - static_cast<std::ptrdiff_t>(std::min(path.size() - 1, longest_approach)),
      path.end());
  learn_chord(path);
  learn_settings(path);
  while (milliseconds_of(approach) > longest_approach_ms) {
    approach.erase(approach.begin());
  }
  if (approach.size() > 1 && approaches_.size() < most_approaches) {
    approaches_.push_back(std::move(approach));
  }
}

// The last step may have worked only because other buttons were held.
void Walker::learn_chord(const Path& path) {
  Path chord = releases({path.begin(), path.end() - 1});
  if (chord.empty() || path.back().times > 1 || path.back().kind == Step::Kind::loop) {
    return;
  }
  for (Step& step : chord) {
    step.value = 1;
  }
  chord.push_back(path.back());
  std::ranges::copy(releases(chord), std::back_inserter(chord));
  if (chords_.size() < most_approaches && std::ranges::count(chords_, chord) == 0) {
    chords_.push_back(std::move(chord));
  }
}

// Or because of where a knob or a sensor stood.
void Walker::learn_settings(const Path& path) {
  std::map<std::size_t, double> latest;
  for (const Step& step : path) {
    if (is_setting(step)) {
      latest[step.input] = step.value;
    }
  }
  for (const auto& [input, value] : latest) {
    if (std::ranges::count(settings_[input], value) == 0) {
      settings_[input].push_back(value);
    }
  }
}

bool Walker::is_setting(const Step& step) const {
  return step.kind == Step::Kind::set && inputs_[step.input].kind == Control::Kind::range;
}

// Firmware may read a sensor only now and then.
Path Walker::noticed(Path steps) {
  if (is_setting(steps.back()) && dice_.chance(0.6)) {
    const int learnt = dice_.chance(0.7) ? inventor_.duration(longest_sampling) : 0;
    steps.back().wait = 0;
    steps.push_back(
        {.wait = learnt > 0 ? learnt + brief_wait : dice_.pick({250, 250, 1'100, 2'100}),
         .changes_awaited = 1});
  }
  return steps;
}

void Walker::learn_speed(const Outcome& outcome) {
  for (const Sighting& sighting : outcome.steps) {
    milliseconds_ += sighting.action_time + sighting.wait;
  }
  work_ += static_cast<double>(outcome.work);
}

double Walker::work_of_a_step() const {
  return time_of_a_step * work_ / milliseconds_;
}

bool Walker::can_afford(const Path& steps, double patience) {
  const auto work_of = [&](double milliseconds) {
    return static_cast<double>(work_of_a_process) + milliseconds * work_ / milliseconds_;
  };
  const auto time = static_cast<double>(milliseconds_of(steps));
  return dice_.chance(patience * work_of(time_of_a_step) /
                      work_of(steps.back().changes_awaited > 0 ? time / 2 : time));
}

Path Walker::releases(const Path& path) const {
  std::map<std::size_t, bool> is_held;
  for (const Step& step : path) {
    if (step.kind == Step::Kind::set && inputs_[step.input].has_press()) {
      is_held[step.input] = step.value != 0;
    }
  }
  Path steps;
  for (const auto& [input, is_down] : is_held) {
    if (is_down) {
      steps.push_back({.kind = Step::Kind::set, .input = input, .wait = brief_wait});
    }
  }
  return steps;
}

// A hold keeps its length, and a sensor keeps the time that it had to be read.
Path Walker::briefly(Path steps) {
  for (Step& step : steps) {
    if (step.kind != Step::Kind::power_cycle && step.kind != Step::Kind::wait &&
        !is_setting(step) && releases({step}).empty()) {
      step.wait = dice_.pick({brief_wait, brief_wait, brief_wait, 100});
    }
  }
  return steps;
}

// A long press, or two buttons at once. It is empty on a board with no button.
Path Walker::gesture() {
  Path presses = plain_moves();
  std::erase_if(presses, [](const Step& step) { return step.kind != Step::Kind::press; });
  if (presses.empty()) {
    return {};
  }
  const std::size_t held = dice_.pick(presses).input;
  Step press = dice_.pick(presses);
  if (held == press.input || dice_.chance(0.6)) {
    const int learnt = inventor_.duration(longest_gesture);
    press.value = learnt > 0 ? learnt : dice_.pick({1'100, 2'100, 3'100});
  }
  if (held == press.input) {
    return {press};
  }
  return {{.kind = Step::Kind::set, .input = held, .value = 1},
          press,
          {.kind = Step::Kind::set, .input = held}};
}

Step Walker::await_change() {
  const int learnt = dice_.chance(0.5) ? inventor_.duration(longest_awaited) : 0;
  return {
      .wait = learnt > 0 ? learnt + learnt / 20 + 50 : dice_.pick({1'100, 1'100, 3'100, 10'100}),
      .changes_awaited = dice_.pick({1, 1, 2, 3, 8})};
}

// A press of each button, a detent each way, and both ends of everything else.
Path Walker::plain_moves() const {
  Path steps;
  for (const std::vector<std::size_t>& part : inventor_.parts()) {
    for (const std::size_t index : part) {
      const Input& input = inputs_[index];
      if (input.has_press()) {
        steps.push_back({.kind = Step::Kind::press, .input = index});
      } else if (input.type == "rotary_encoder") {
        steps.push_back({.kind = Step::Kind::turn, .input = index, .value = 1});
        steps.push_back({.kind = Step::Kind::turn, .input = index, .value = -1});
      } else {
        const bool is_range = input.kind == Control::Kind::range;
        for (const double value : {is_range ? input.minimum : 0, is_range ? input.maximum : 1}) {
          steps.push_back({.kind = Step::Kind::set, .input = index, .value = value, .wait = 100});
        }
      }
    }
  }
  return steps;
}

std::vector<Path> Walker::moves(std::size_t most, double patience) {
  // Those with the lowest marks are taken.
  std::multimap<double, Path> marked;
  const auto offer = [&](const Path& steps, double dullness) {
    if (!steps.empty() &&
        (marked.empty() ||
         can_afford(briefly(steps), patience * static_cast<double>(steps.size())))) {
      marked.emplace(dice_.fraction() * dullness, steps);
    }
  };
  const Path plain = plain_moves();
  const Path& fruitful = inventor_.fruitful();
  const auto is_among = [](const Step& step, const Path& steps) {
    return std::ranges::any_of(steps, [&](const Step& other) { return step.is_like(other); });
  };
  // Most keys of a keypad do much the same.
  for (const Step& step : plain) {
    offer({step}, inputs_[step.input].type == "keypad" && !is_among(step, fruitful) ? 4 : 1);
  }
  // Each command gets the same chance, however many of its forms have worked.
  std::map<std::string, Path> kinds;
  for (const Step& step : fruitful) {
    if (step.kind != Step::Kind::power_cycle && step.kind != Step::Kind::set &&
        !is_among(step, plain)) {
      kinds[step.kind == Step::Kind::send ? command_of(step.text) : std::to_string(step.input)]
          .push_back(step);
    }
  }
  for (const auto& [name, forms] : kinds) {
    const bool is_unlike_a_command =
        forms.front().kind == Step::Kind::send && !inventor_.seems_meant(name);
    offer({dice_.pick(forms)}, is_unlike_a_command ? 4 : 1.5);
  }
  for (const Step& step : plain) {
    if (!is_setting(step) || step.value != inputs_[step.input].minimum) {
      continue;
    }
    const std::vector<double>& known = settings_[step.input];
    Step other = step;
    for (std::size_t count = 0; count <= std::min(known.size(), most_settings_offered); ++count) {
      other.value = count == 0 ? inventor_.value_for(inputs_[step.input]) : dice_.pick(known);
      offer({other}, 1.5);
    }
  }
  if (inventor_.is_heard() || plain.empty()) {
    offer(inventor_.type_command(), 1.5);
  }
  if (!chords_.empty()) {
    offer(dice_.pick(chords_), 1.5);
    offer(dice_.pick(chords_), 3);
  }
  if (dice_.chance(0.3)) {
    offer(gesture(), 2);
  }
  if (has_saved_) {
    offer({{.kind = Step::Kind::power_cycle, .wait = time_to_boot}}, 2);
  }
  if (acts_by_itself_ || marked.empty() || dice_.chance(0.15)) {
    offer({await_change()}, 1);
  }
  std::vector<Path> chosen;
  for (auto each = marked.begin(); each != marked.end() && chosen.size() < most; ++each) {
    chosen.push_back(noticed(briefly(each->second)));
  }
  return chosen;
}

Path Walker::walk(std::size_t steps) {
  if (steps == 0) {
    return {};
  }
  std::vector<Path> choices;
  for (const Path& move : moves(dice_.pick({2, 3, 4, 6, 8, 20}), patience_in_a_walk)) {
    choices.insert(choices.end(),
                   milliseconds_of({move.front()}) >= time_to_boot ? 1 : dice_.pick({2, 3, 6}),
                   move);
  }
  for (int count = approaches_.empty() ? 0 : dice_.pick({0, 2, 4, 8}); count > 0; --count) {
    const Path& approach = dice_.pick(approaches_);
    Path tail(approach.begin() + static_cast<std::ptrdiff_t>(dice_.below(approach.size() - 1)),
              approach.end());
    std::ranges::copy(releases(tail), std::back_inserter(tail));
    tail = briefly(std::move(tail));
    if (can_afford(tail, static_cast<double>(tail.size()))) {
      choices.push_back(std::move(tail));
    }
  }
  const double rewording = dice_.pick({0.0, 0.1, 0.4});
  const double renumbering = dice_.pick({0.0, 0.5, 1.0});
  Path path;
  while (path.size() < steps) {
    for (Step step : dice_.pick(choices)) {
      if (step.kind == Step::Kind::send && inventor_.is_heard() && dice_.chance(rewording)) {
        step = briefly({inventor_.reworded(path)}).front();
      } else if (step.kind == Step::Kind::send && dice_.chance(renumbering)) {
        step.text = inventor_.renumbered(step.text);
      }
      path.push_back(std::move(step));
    }
  }
  return path;
}

}  // namespace avrhil::explore
