#include "harness/explore/tries.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "harness/bench/input_reads.hpp"
#include "harness/explore/trends.hpp"
#include "harness/host/stall_watch.hpp"
#include "harness/support/escape.hpp"
#include "simulator/parts/pin/bare_pin.hpp"
#include "simulator/parts/settings.hpp"
#include "simulator/terminal/serial_line.hpp"

namespace avrhil::explore {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Comparison, seen, wanted, bytes, is_own, is_constant,
                                   follows_match)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sighting, times, features, comparisons, eeprom_writes,
                                   action_time, ended_at, printed, listening_lines, unread_pins)

namespace {

using Json = nlohmann::json;
using namespace std::chrono_literals;

constexpr std::uint64_t instructions_watched = 60'000;
constexpr std::uint64_t instructions_watched_for_text = 250'000;
constexpr std::uint64_t instructions_watched_closely = 400'000;
constexpr std::size_t most_writes_told = 32;
constexpr std::size_t most_keys_told = 10;
constexpr std::size_t most_printed_told = 120;
constexpr int fewest_repeats_followed = 8;
constexpr double shortest_hold_watched_twice = 100;
constexpr double work_of_a_try = 1.3e6;
constexpr double work_of_a_watched_instruction = 45;
constexpr double work_of_a_cycle = 3;
constexpr double work_of_a_millisecond = 500;

// To drive an output would make faults that no user could.
bool is_unread_pin(Bench& bench, const Input& input) {
  if (input.type != "pin") {
    return false;
  }
  const BarePin& pin = bench.part<BarePin>("pin", input.part);
  if (setting<std::string>(pin.description(), "drive") != "none") {
    return false;
  }
  const InputReads reads(bench, {&pin.net()});
  return pin.net().level().strength >= Strength::driven ||
         (reads.latest() < 0 && !reads.has_interrupt());
}

bool has_feature(const Sighting& sighting, Feature::Kind kind) {
  return std::ranges::any_of(sighting.features, [&](std::uint64_t feature) {
    return Feature::from(feature).kind == kind;
  });
}

// How many instructions of each step to watch.
using Attention = std::vector<std::uint64_t>;

Attention attention_for(const Batch& batch, const Path& path) {
  Attention attention;
  for (const Step& step : path) {
    const bool is_watched = batch.edits_text || batch.watch == Batch::Watch::every_step;
    attention.push_back(!is_watched         ? 0
                        : step.text.empty() ? instructions_watched
                                            : instructions_watched_for_text);
  }
  if (batch.watch == Batch::Watch::last_step) {
    attention.back() = instructions_watched_closely;
  }
  return attention;
}

// For a second look at the steps that proved to matter. It is empty if there is no need for one.
Attention closer_attention(const Attention& paid, const Outcome& outcome) {
  Attention closer = paid;
  for (std::size_t index = 0; index + (outcome.trouble ? 1 : 0) < outcome.steps.size(); ++index) {
    if (paid[index] < instructions_watched_for_text &&
        has_feature(outcome.steps[index], Feature::Kind::code)) {
      closer[index] = instructions_watched_closely;
    }
  }
  return closer == paid ? Attention() : closer;
}

class Try {
 public:
  Try(const Stage& stage, const Knowledge& knowledge, Bench& bench, const Batch& batch)
      : stage_(stage),
        knowledge_(knowledge),
        batch_(batch),
        bench_(bench),
        board_(bench.board()),
        probe_(board_, knowledge) {}

  // `share` is how much of the way to its start is charged to it.
  std::string run(const Path& path, const Attention& attention, double share) {
    const StallWatch watch(stage_.limits().stall_seconds, &board_.scheduler());
    const auto shared = [&](Cycles before) { return (1 - share) * static_cast<double>(before); };
    const double began = shared(board_.now());
    const double skipped_before = shared(board_.chip_memory().skipped_cycles);
    Path so_far = batch_.start;
    const std::optional<Trouble> trouble = trouble_in(bench_, [&] {
      bench_.stand([this](bool) { tend(); }, 10ms);
      for (std::size_t index = 0; index < path.size(); ++index) {
        so_far.push_back(path[index]);
        attention_ = attention[index];
        take(path[index], path[index].text + keyed_in(stage_.inputs(), so_far).labels);
      }
    });
    if (trouble && !sightings_.empty()) {
      sightings_.back().features = probe_.end_step();
      std::erase_if(sightings_.back().features, [](std::uint64_t feature) {
        return Feature::from(feature).kind != Feature::Kind::code;
      });
    }
    probe_.end_step();
    const double cycles = static_cast<double>(board_.now()) - began;
    const double spared = static_cast<double>(board_.chip_memory().skipped_cycles) -
                          skipped_before + static_cast<double>(probe_.stepped_cycles());
    const double work =
        work_of_a_try + work_of_a_watched_instruction * static_cast<double>(probe_.instructions()) +
        work_of_a_cycle * std::max(cycles * looks_awake_ / looks_ - spared, 0.0) +
        work_of_a_millisecond * board_.clock().milliseconds(static_cast<Cycles>(cycles));
    return Json{sightings_, to_text(trouble), static_cast<std::uint64_t>(work)}.dump();
  }

 private:
  void tend() {
    probe_.tend();
    ++looks_;
    looks_awake_ += board_.mcu().state() == CpuState::running ? 1 : 0;
    if (board_.now() >= watch_again_at_) {
      watch_again_at_ = never;
      probe_.watch(attention_);
    }
  }

  // Many repeats end at the first that does something new, so that the search can go on from there.
  void repeat(Step step, Sighting& sighting) {
    const int times = std::exchange(step.times, 1);
    std::optional<Trends> trends;
    if (times >= fewest_repeats_followed) {
      trends.emplace(board_, knowledge_);
    }
    for (bool goes_on = true; goes_on && sighting.times < times;) {
      ++sighting.times;
      if (!take_step(bench_, stage_.inputs(), step)) {
        --sighting.times;
        return;
      }
      if (trends) {
        goes_on = !probe_.note_code();
        for (const Feature& turn : trends->look()) {
          goes_on = !probe_.note(turn) && goes_on;
        }
        goes_on = goes_on && !(times == open_ended && trends->have_ended());
      }
    }
  }

  void take(const Step& step, const std::string& typed) {
    Sighting& sighting = sightings_.emplace_back();
    const std::size_t writes_before = board_.chip_memory().eeprom.writes.size();
    const double began = board_.clock().milliseconds(board_.now());
    probe_.begin_step(typed);
    probe_.watch(attention_);
    // Firmware often judges a long press when it ends.
    watch_again_at_ = step.kind == Step::Kind::press && step.value > shortest_hold_watched_twice
                          ? bench_.after(from_milliseconds(step.value) - 10ms)
                          : never;
    repeat(step, sighting);
    sighting.features = probe_.end_step();
    if (batch_.edits_text || !sighting.features.empty()) {
      sighting.comparisons.assign(probe_.comparisons().begin(), probe_.comparisons().end());
      const std::string& output = board_.serial().output();
      sighting.printed =
          printable(output.substr(output.size() - std::min(output.size(), most_printed_told)));
    }
    const double now = board_.clock().milliseconds(board_.now());
    const auto& writes = board_.chip_memory().eeprom.writes;
    for (std::size_t index = writes_before;
         index < std::min(writes.size(), writes_before + most_writes_told); ++index) {
      sighting.eeprom_writes.push_back(
          static_cast<int>(board_.clock().milliseconds(writes[index].at) - began));
    }
    sighting.action_time = static_cast<int>(now - began) - step.wait;
    sighting.ended_at = static_cast<std::uint64_t>(now);
    sighting.listening_lines = listening_lines(bench_);
    for (std::size_t index = 0; index < stage_.inputs().size(); ++index) {
      if (is_unread_pin(bench_, stage_.inputs()[index])) {
        sighting.unread_pins.push_back(index);
      }
    }
  }

  const Stage& stage_;
  const Knowledge& knowledge_;
  const Batch& batch_;
  Bench& bench_;
  Board& board_;
  Probe probe_;
  std::uint64_t attention_ = 0;
  Cycles watch_again_at_ = never;
  double looks_ = 1;
  double looks_awake_ = 1;
  std::vector<Sighting> sightings_;
};

}  // namespace

Keyed keyed_in(const std::vector<Input>& inputs, const Path& path) {
  Keyed keyed{"", path.size()};
  for (std::size_t index = path.size(); index-- > 0 && keyed.labels.size() < most_keys_told;) {
    const Step& step = path[index];
    const bool is_last = keyed.labels.empty();
    if (step.kind == Step::Kind::wait && !is_last) {
      continue;
    }
    if (step.kind != Step::Kind::press || (is_last && step.times > 1)) {
      break;
    }
    const Input& key = inputs.at(step.input);
    if (key.type != "keypad" || key.control.size() != 1 ||
        key.part != inputs.at(path.back().input).part ||
        (!is_last && (key.control == "#" || key.control == "*"))) {
      break;
    }
    keyed.labels.insert(0, static_cast<std::size_t>(step.times), key.control.front());
    keyed.first_step = index;
  }
  return keyed;
}

std::string try_batch(const Stage& stage, const Knowledge& knowledge, const Batch& batch) {
  std::string answers;
  const std::optional<Trouble> early = stage.play([&](Bench& bench) {
    for (const Step& step : batch.start) {
      take_step(bench, stage.inputs(), step);
    }
    const auto attempt = [&](const Path& path, const Attention& attention, double share) {
      return ask_worker(stage.limits(), [&] {
        return Try(stage, knowledge, bench, batch).run(path, attention, share);
      });
    };
    for (const Path& path : batch.tries) {
      const Attention attention = attention_for(batch, path);
      std::string answer = attempt(path, attention, 1 / static_cast<double>(batch.tries.size()));
      const Outcome first = outcomes_from(answer + '\n').front();
      if (const Attention closer = closer_attention(attention, first);
          !closer.empty() && !batch.is_costly) {
        Json second = Json::parse(attempt(path, closer, 0));
        second.at(2) = second.at(2).get<std::uint64_t>() + first.work;
        answer = second.dump();
      }
      answers += answer + '\n';
    }
  });
  return early ? Json{Json::array(), to_text(early), 0}.dump() + '\n' : answers;
}

std::vector<Outcome> outcomes_from(const std::string& text) {
  std::vector<Outcome> outcomes;
  for (std::size_t start = 0; start < text.size(); start = text.find('\n', start) + 1) {
    const Json fields = Json::parse(text.substr(start, text.find('\n', start) - start));
    outcomes.push_back({fields.at(0).get<std::vector<Sighting>>(),
                        trouble_from(fields.at(1).get<std::string>()),
                        fields.at(2).get<std::uint64_t>()});
  }
  return outcomes;
}

}  // namespace avrhil::explore
