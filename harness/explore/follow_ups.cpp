#include "harness/explore/follow_ups.hpp"

#include <algorithm>
#include <cmath>

#include "harness/explore/words.hpp"

namespace avrhil::explore {
namespace {

constexpr std::size_t most_texts_tried = 10;
constexpr std::size_t most_values_tried = 6;
constexpr std::size_t most_repairs = 2;
constexpr std::size_t most_steps_back = 12;
constexpr std::size_t most_values_revisited = 3;
constexpr int time_to_restart = 600;
constexpr int time_into_write = 2;
constexpr int time_of_a_write = 4;
constexpr std::size_t longest_loop = 3;
constexpr int longest_wait_in_loop = 60;
constexpr int longest_cheap_wait = 5'000;
constexpr int most_waits_of_a_length = 8;
constexpr std::size_t most_pumps_of_a_counter = 8;
constexpr std::size_t most_pumps_of_a_gauge = 150;
constexpr int most_times_unrolled = 8;
constexpr long longest_turn_of_a_pump = 12'000;
constexpr long most_detents = 300;
constexpr long longest_window = 70'000;

// The step held, or followed by a wait, for as much longer as a test of the time was off.
Path other_times(const Step& step, bool is_last, const Comparison& comparison) {
  const long gap = long{comparison.wanted} - signed_value(comparison.seen, comparison.bytes);
  Path steps;
  if (comparison.bytes != 4 || duration_in(comparison) == 0 || std::abs(gap) > longest_window ||
      step.times > 1) {
    return steps;
  }
  const auto change = static_cast<int>(gap + (gap > 0 ? 15 : -15));
  if (!is_last && step.wait + change >= 0) {
    steps.emplace_back(step).wait += change;
  }
  if (step.kind == Step::Kind::press && step.value + change > 0) {
    steps.emplace_back(step).value += change;
  }
  return steps;
}

// The last step again, after a knob has been turned by as much as a comparison was off.
Batch turns_before(const std::vector<Input>& inputs, const Path& path, const Sighting& sighting) {
  Batch batch{.start = {path.begin(), path.end() - 1}, .watch = Batch::Watch::last_step};
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    for (const Comparison& each : sighting.comparisons) {
      const long gap = signed_value(each.wanted, each.bytes) - signed_value(each.seen, each.bytes);
      if (inputs[input].type != "rotary_encoder" || !each.is_own || each.bytes > 2 ||
          std::abs(gap) < 2 || std::abs(gap) > most_detents) {
        continue;
      }
      for (const long detents : {gap, -gap}) {
        const Step turn{.kind = Step::Kind::turn,
                        .input = input,
                        .value = static_cast<double>(detents),
                        .wait = 60};
        if (batch.tries.size() < most_texts_tried) {
          batch.tries.push_back({turn, path.back()});
        }
      }
    }
  }
  return batch;
}

}  // namespace

std::vector<Batch> FollowUps::after(const Path& path, const Sighting& sighting, bool has_new_code) {
  std::vector<Batch> batches{{{path.begin(), path.end() - 1}}};
  for (const Step& step : other_texts(path.back(), sighting, has_new_code)) {
    batches.front().tries.push_back({step});
    batches.front().edits_text = true;
  }
  // What was compared may have been typed or set some steps ago.
  for (std::size_t back = 1;
       back <= std::min(path.size(), most_steps_back) && batches.size() <= most_values_revisited;
       ++back) {
    const auto earlier = path.end() - static_cast<std::ptrdiff_t>(back);
    Batch batch{.start = {path.begin(), earlier}, .watch = Batch::Watch::last_step};
    batch.edits_text = earlier->kind == Step::Kind::send;
    if (back > 1 || earlier->kind != Step::Kind::send) {
      Path others = other_values(*earlier, sighting);
      for (const Comparison& each : sighting.comparisons) {
        for (const Step& step : other_times(*earlier, back == 1, each)) {
          const auto is_near = [&](const Step& other) {
            return std::abs(other.wait - step.wait) + std::abs(other.value - step.value) < 20;
          };
          if (back <= longest_loop && others.size() < most_values_tried &&
              std::ranges::none_of(others, is_near)) {
            others.push_back(step);
          }
        }
      }
      for (const Step& step : others) {
        batch.tries.emplace_back(earlier, path.end()).front() = step;
      }
    }
    if (!batch.tries.empty()) {
      batches.push_back(std::move(batch));
    }
  }
  batches.push_back(other_keys(path, sighting));
  batches.push_back(turns_before(inputs_, path, sighting));
  return batches;
}

// Keys are a text too. A last one that is no digit is taken to end it, as a line feed would.
Batch FollowUps::other_keys(const Path& path, const Sighting& sighting) const {
  const Keyed keyed = keyed_in(inputs_, path);
  std::string text = keyed.labels;
  if (text.empty()) {
    return {};
  }
  const auto is_digit = [](char label) { return label >= '0' && label <= '9'; };
  const char last = text.back();
  text.back() = is_digit(last) ? last : '\n';
  std::vector<Comparison> comparisons = sighting.comparisons;
  for (Comparison each : sighting.comparisons) {
    if (each.is_own && !each.is_constant && each.seen < 10 && each.wanted < 10) {
      each.seen += '0';
      each.wanted += '0';
      comparisons.push_back(each);
    }
  }
  Batch batch{.start = {path.begin(), path.begin() + static_cast<std::ptrdiff_t>(keyed.first_step)},
              .watch = Batch::Watch::last_step};
  std::vector<std::string> others = texts_to_equal(text, sighting.texts);
  std::ranges::copy(texts_to_match(text, comparisons), std::back_inserter(others));
  for (std::string& other : others) {
    std::ranges::replace(other, '\n', last);
    Path presses;
    for (const char label : other) {
      const auto key = std::ranges::find_if(inputs_, [&](const Input& input) {
        return input.type == "keypad" && input.part == inputs_[path.back().input].part &&
               input.control == std::string(1, label);
      });
      if (key != inputs_.end()) {
        presses.push_back({.kind = Step::Kind::press,
                           .input = static_cast<std::size_t>(key - inputs_.begin()),
                           .wait = path.back().wait});
      }
    }
    if (presses.size() == other.size() && batch.tries.size() < most_texts_tried) {
      batch.tries.push_back(std::move(presses));
    }
  }
  return batch;
}

Batch FollowUps::repeats(const Path& path) {
  Batch batch{.start = path, .is_costly = true};
  if (path.back().kind == Step::Kind::loop) {
    batch.tries.push_back({repeated(path.back().body, open_ended)});
    return batch;
  }
  Path body;
  for (auto step = path.rbegin(); step + 1 != path.rend() && body.size() < longest_loop &&
                                  step->kind != Step::Kind::loop && step->wait < longest_cheap_wait;
       ++step) {
    Step& brief = *body.insert(body.begin(), *step);
    if (step->kind != Step::Kind::wait && step->kind != Step::Kind::power_cycle) {
      brief.wait = std::min(brief.wait, longest_wait_in_loop);
    }
    batch.tries.push_back({repeated(body, open_ended)});
  }
  return batch;
}

std::vector<Path> FollowUps::pumps(const Path& path, const Cycle& cycle, bool is_gauge) {
  if (is_gauge && cycle.steps == 1 && path.back().times > 1) {
    Step again = path.back();
    again.times = open_ended;
    return {{again}};
  }
  Path body;
  for (auto step = path.end() - cycle.steps; step != path.end(); ++step) {
    if ((cycle.detours >> (path.end() - step - 1) & 1) != 0) {
      continue;
    }
    if (step->kind == Step::Kind::loop || step->times > most_times_unrolled) {
      return {};
    }
    body.insert(body.end(), cycle.steps == 1 ? 1 : step->times, *step);
  }
  // The waits may or may not be part of what does it.
  Path brief = body;
  for (Step& step : brief) {
    const bool needs_it = step.kind == Step::Kind::wait || step.kind == Step::Kind::power_cycle;
    step.wait = needs_it ? step.wait : longest_wait_in_loop;
  }
  const bool has_long_wait = milliseconds_of(body) > 2 * milliseconds_of(brief);
  std::vector<Path> tries;
  Path& planned = pumps_planned_[cycle.cell];
  for (const Path& steps : {brief, has_long_wait ? body : brief}) {
    const Step loop = repeated(steps, open_ended);
    if (planned.size() < (is_gauge ? most_pumps_of_a_gauge : most_pumps_of_a_counter) &&
        milliseconds_of(steps) <= longest_turn_of_a_pump &&
        std::ranges::count(planned, loop) == 0) {
      planned.push_back(loop);
      tries.push_back({loop});
    }
  }
  return tries;
}

std::vector<Batch> FollowUps::waits(const Path& path, const Sighting& sighting) {
  std::set<int> lengths;
  for (const Comparison& each : sighting.comparisons) {
    if (each.bytes == 4 && each.seen < each.wanted && duration_in(each) > 0) {
      lengths.insert(duration_in(each));
    }
  }
  // The firmware may count the seconds itself.
  std::vector<Batch> batches{
      {.start = path, .tries = {{{.wait = 1000, .times = open_ended}}}, .is_costly = true}};
  for (const int length : lengths) {
    if (++waits_planned_[length] <= most_waits_of_a_length) {
      Path steps = inventor_.invent();
      steps.insert(steps.begin(), Step{.wait = length + length / 50 + 50});
      batches.push_back(
          {.start = path, .tries = {steps}, .is_costly = length > longest_cheap_wait});
    }
  }
  return batches;
}

std::vector<Path> FollowUps::repairs(const Path& start, const Step& edit,
                                     const Sighting& sighting) {
  std::vector<Comparison> sums = sighting.comparisons;
  std::erase_if(sums, [](const Comparison& each) {
    return !each.is_own || each.is_constant || (each.bytes == 1 && each.wanted == 0);
  });
  std::vector<Path> tries;
  for (const std::string& text : texts_to_match(edit.text, sums)) {
    if (tries.size() < most_repairs && repairs_planned_.emplace(start.size(), text).second) {
      tries.emplace_back(1, edit).front().text = text;
    }
  }
  return tries;
}

Path FollowUps::other_texts(const Step& step, const Sighting& sighting, bool has_new_code) {
  if (step.kind != Step::Kind::send) {
    return {};
  }
  std::vector<std::string> texts = texts_to_match(step.text, sighting.comparisons);
  std::erase_if(texts, [&](const std::string& text) {
    return !has_new_code && texts_planned_.contains(text);
  });
  texts.resize(std::min(texts.size(), has_new_code ? most_texts_tried : most_texts_tried / 2));
  if (has_new_code) {
    std::ranges::copy(texts_to_strain(step.text), std::back_inserter(texts));
  }
  for (const std::string& text : texts_to_equal(step.text, sighting.texts)) {
    if ((has_new_code || !texts_planned_.contains(text)) && std::ranges::count(texts, text) == 0) {
      texts.push_back(text);
    }
  }
  Path steps;
  for (const std::string& text : texts) {
    texts_planned_.insert(text);
    steps.push_back({.kind = step.kind, .text = text, .line = step.line, .wait = step.wait});
  }
  return steps;
}

// A control moves by as much as a comparison was off, in its own unit or in steps of the ADC.
Path FollowUps::other_values(const Step& step, const Sighting& sighting) const {
  Path steps;
  const auto add = [&](const Step& other) {
    if (steps.size() < most_values_tried && other != step &&
        std::ranges::count(steps, other) == 0) {
      steps.push_back(other);
    }
  };
  for (const Comparison& each : sighting.comparisons) {
    if (!each.is_own || (!each.is_constant && each.bytes == 1)) {
      continue;
    }
    Step other = step;
    for (const std::string& text : texts_with_number(step.text, each)) {
      other.text = text;
      add(other);
    }
    if (!each.is_constant) {
      continue;
    }
    // A field of a binary frame.
    if (const std::size_t at = step.text.rfind(static_cast<char>(each.seen));
        each.bytes == 1 && at != std::string::npos && is_binary(step.text)) {
      other.text = step.text;
      other.text[at] = static_cast<char>(each.wanted);
      add(other);
    }
    if (step.kind == Step::Kind::turn && each.bytes <= 2) {
      // A detent may count as one, in either direction.
      const long gap = signed_value(each.wanted, each.bytes) - signed_value(each.seen, each.bytes);
      for (const long change : {gap, -gap}) {
        other.value = step.value + static_cast<double>(change);
        if (other.value != 0 && std::abs(gap) <= most_detents) {
          add(other);
        }
      }
    }
    if (step.kind != Step::Kind::set || each.bytes != 2 ||
        inputs_.at(step.input).kind != Control::Kind::range) {
      continue;
    }
    const Input& input = inputs_.at(step.input);
    const long gap = signed_value(each.wanted, 2) - signed_value(each.seen, 2);
    const double unit = input.unit_of_reading();
    for (const long beyond : {0L, gap > 0 ? 2L : -2L, gap > 0 ? -2L : 2L}) {
      other.value = std::round((step.value + unit * static_cast<double>(gap + beyond)) * 1e4) / 1e4;
      if (other.value >= input.minimum && other.value <= input.maximum) {
        add(other);
      }
    }
  }
  return steps;
}

Batch FollowUps::power_cuts(const Path& path, const Sighting& sighting) {
  const Step& step = path.back();
  Batch batch{{path.begin(), path.end() - 1}};
  if (sighting.eeprom_writes.empty() || step.times > 1 || step.kind == Step::Kind::loop) {
    return batch;
  }
  std::vector<Path>& tries = batch.tries;
  std::vector<int> moments = sighting.eeprom_writes;
  moments.push_back(moments.back() + time_of_a_write);
  for (const int moment : moments) {
    const int in_write = moment + time_into_write;
    Path& steps =
        tries.emplace_back(Path{step, {.kind = Step::Kind::power_cycle, .wait = time_to_restart}});
    steps.front().wait = std::max(in_write - sighting.action_time, 0);
    if (step.kind == Step::Kind::press && in_write < sighting.action_time) {
      steps.front() = {.kind = Step::Kind::set, .input = step.input, .value = 1, .wait = in_write};
      steps.insert(steps.begin() + 1, {.kind = Step::Kind::set, .input = step.input});
    }
    std::ranges::copy(inventor_.invent(), std::back_inserter(steps));
  }
  return batch;
}

}  // namespace avrhil::explore
