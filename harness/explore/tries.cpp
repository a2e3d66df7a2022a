#include "harness/explore/tries.hpp"

#include <algorithm>
#include <utility>

#include "harness/bench/input_reads.hpp"
#include "harness/explore/meter.hpp"
#include "harness/explore/trends.hpp"
#include "harness/explore/trim.hpp"
#include "harness/host/stall_watch.hpp"
#include "harness/support/escape.hpp"
#include "simulator/parts/pin/bare_pin.hpp"
#include "simulator/parts/settings.hpp"
#include "simulator/terminal/serial_line.hpp"

namespace avrhil::explore {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t instructions_watched = 60'000;
constexpr std::uint64_t instructions_watched_for_text = 250'000;
constexpr std::uint64_t instructions_watched_closely = 400'000;
constexpr std::size_t most_writes_told = 32;
constexpr std::size_t most_keys_told = 10;
constexpr std::size_t most_printed_told = 120;
constexpr int fewest_repeats_followed = 8;
constexpr double shortest_hold_watched_twice = 100;
constexpr std::uint64_t most_work_to_trim = 50'000'000;
constexpr int time_between_looks = 20;
constexpr int looks_between_code = 10;
constexpr int shortest_patient_wait = 60;
constexpr int longest_answer = 500;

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

// For a second look at the steps that proved to matter, which ends with the last of them.
Attention closer_attention(Attention attention, const Outcome& outcome) {
  std::size_t needed = 0;
  for (std::size_t index = 0; index + (outcome.trouble ? 1 : 0) < outcome.steps.size(); ++index) {
    if (attention[index] < instructions_watched_for_text &&
        has_feature(outcome.steps[index], Feature::Kind::code)) {
      attention[index] = instructions_watched_closely;
      needed = index + 1;
    }
  }
  attention.resize(needed);
  return attention;
}

// Where a batch's tries start.
struct Start {
  Bench& bench;
  const Meter& meter;
  std::vector<State> history;
};

class Try {
 public:
  Try(const Stage& stage, const Knowledge& knowledge, const Start& start, const Batch& batch)
      : stage_(stage),
        knowledge_(knowledge),
        batch_(batch),
        bench_(start.bench),
        board_(bench_.board()),
        meter_(start.meter),
        probe_(board_, knowledge, start.history) {}

  // Takes as many of the steps as there is attention for.
  Outcome run(const Path& path, const Attention& attention) {
    const StallWatch watch(stage_.limits().stall_seconds, &board_.scheduler());
    const std::uint64_t work_before = meter_.work();
    Path so_far = batch_.start;
    const std::optional<Trouble> trouble = trouble_in(bench_, [&] {
      bench_.stand([this](bool) { tend(); }, 10ms);
      for (std::size_t index = 0; index < attention.size(); ++index) {
        so_far.push_back(path[index]);
        attention_ = attention[index];
        is_cut_next_ = index + 1 < path.size() && path[index + 1].kind == Step::Kind::power_cycle;
        take(path[index], path[index].text + keyed_in(stage_.inputs(), so_far).labels);
      }
    });
    if (trouble && !sightings_.empty()) {
      sightings_.back().features = probe_.end_step();
      std::erase_if(sightings_.back().features, [](std::uint64_t feature) {
        return Feature::from(feature).kind != Feature::Kind::code;
      });
    }
    return {path, std::move(sightings_), trouble,
            work_of_a_process + meter_.work() - work_before +
                work_of_a_watched_instruction * probe_.instructions()};
  }

 private:
  void tend() {
    probe_.tend();
    if (board_.now() >= watch_again_at_) {
      watch_again_at_ = never;
      probe_.watch(attention_);
    }
  }

  // It ends on the very cycle on which one wait of the same length would.
  void lengthen_wait(Sighting& sighting, Cycles began, int length) {
    sighting.wait = length;
    bench_.run_to(began + bench_.cycles(std::chrono::milliseconds(length)));
  }

  void wait_and_look(const Step& step, Sighting& sighting) {
    const Cycles began = board_.now();
    sighting.times = 1;
    sighting.wait = 0;
    bool is_over = false;
    for (int looks = 1, changes = 0; !is_over && sighting.wait < step.wait; ++looks) {
      lengthen_wait(sighting, began, std::min(sighting.wait + time_between_looks, step.wait));
      const bool has_changed = probe_.has_changed();
      is_over = step.changes_awaited > 0 &&
                ((has_changed && (++changes == step.changes_awaited || probe_.is_in_new_state())) ||
                 (looks % looks_between_code == 0 && probe_.note_code()));
    }
    bench_.firmware().check_for_abort();
  }

  // Text that comes while the firmware is still printing is often lost, so the wait after a text
  // lasts until the answer has ended.
  void send_and_listen(Step step, Sighting& sighting) {
    const int least = std::exchange(step.wait, 0);
    repeat(step, sighting);
    if (sighting.times == 0) {
      return;
    }
    const Cycles began = board_.now();
    lengthen_wait(sighting, began, least - time_between_looks);
    for (bool is_printing = true; is_printing && !never_stops_printing_;) {
      const std::size_t printed = board_.serial().output().size();
      lengthen_wait(sighting, began, sighting.wait + time_between_looks);
      is_printing = board_.serial().output().size() > printed;
      never_stops_printing_ = sighting.wait >= least + longest_answer;
    }
    bench_.firmware().check_for_abort();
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
    if (sighting.times > open_ended / 3) {
      for (const Feature& spent : trends->spent()) {
        probe_.note(spent);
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
    sighting.wait = step.wait;
    if (step.kind == Step::Kind::wait && step.times == 1) {
      wait_and_look(step, sighting);
    } else if (step.kind == Step::Kind::send && step.times == 1 &&
               step.wait >= shortest_patient_wait && !never_stops_printing_ && !is_cut_next_) {
      send_and_listen(step, sighting);
    } else {
      repeat(step, sighting);
    }
    if (sighting.times == 0) {
      return;
    }
    sighting.features = probe_.end_step();
    sighting.cycles = probe_.cycles(sighting.features);
    if (batch_.edits_text || batch_.start.empty() || !sighting.features.empty()) {
      describe(sighting);
    }
    const double now = board_.clock().milliseconds(board_.now());
    const auto& writes = board_.chip_memory().eeprom.writes;
    for (std::size_t index = writes_before;
         index < std::min(writes.size(), writes_before + most_writes_told); ++index) {
      sighting.eeprom_writes.push_back(
          static_cast<int>(board_.clock().milliseconds(writes[index].at) - began));
    }
    sighting.action_time = static_cast<int>(now - began) - sighting.wait;
    sighting.ended_at = static_cast<std::uint64_t>(now);
  }

  void describe(Sighting& sighting) {
    sighting.comparisons.assign(probe_.comparisons().begin(), probe_.comparisons().end());
    sighting.digest = mode_of(probe_.state(), knowledge_);
    sighting.texts = probe_.text_comparisons();
    const std::string& output = board_.serial().output();
    sighting.printed =
        printable(output.substr(output.size() - std::min(output.size(), most_printed_told)));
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
  const Meter& meter_;
  Probe probe_;
  std::uint64_t attention_ = 0;
  Cycles watch_again_at_ = never;
  bool never_stops_printing_ = false;
  bool is_cut_next_ = false;  // a cut of the power is aimed at its moment
  std::vector<Sighting> sightings_;
};

// Runs the tries of a batch, each in a copy of this process.
class Trials {
 public:
  Trials(const Stage& stage, const Knowledge& knowledge, const Start& start, const Batch& batch)
      : stage_(stage),
        knowledge_(knowledge),
        start_(start),
        batch_(batch),
        work_(work_of_a_process + start.meter.work()) {}

  // Gives one outcome or, if it has reached new code, perhaps that of a trimmed try before it.
  std::string run(const Path& path) {
    const Attention attention = attention_for(batch_, path);
    Outcome outcome = attempt(path, attention);
    std::string answer;
    if (!batch_.is_costly) {
      forget_old_code(outcome);
      answer = trim(outcome);
      forget_old_code(outcome);
      if (const Attention closer = closer_attention(attention, outcome); !closer.empty()) {
        if (Outcome second = attempt(path, closer);
            second.steps.size() == closer.size() && !second.trouble) {
          std::ranges::move(second.steps, outcome.steps.begin());
        }
      }
    }
    return answer + tell(std::move(outcome));
  }

 private:
  Outcome attempt(const Path& path, const Attention& attention) {
    const std::string answer = ask_worker(stage_.limits(), [&] {
      return to_bytes(Try(stage_, knowledge_, start_, batch_).run(path, attention));
    });
    Outcome outcome = std::move(outcomes_from(answer).at(0));
    work_ += outcome.work;
    return outcome;
  }

  std::string tell(Outcome outcome) {
    for (const Sighting& sighting : outcome.steps) {
      told_.merge(own_code_in(sighting));
    }
    outcome.work = std::exchange(work_, 0);
    return to_bytes(std::move(outcome));
  }

  // Each try may find the same new code, and a closer look at it would teach nothing.
  void forget_old_code(Outcome& outcome) const {
    for (Sighting& sighting : outcome.steps) {
      std::erase_if(sighting.features,
                    [&](std::uint64_t number) { return told_.contains(number); });
    }
  }

  std::set<std::uint64_t> own_code_in(const Sighting& sighting) const {
    std::set<std::uint64_t> code;
    for (const std::uint64_t number : sighting.features) {
      if (const Feature feature = Feature::from(number);
          feature.kind == Feature::Kind::code && knowledge_.is_own[feature.detail]) {
        code.insert(number);
      }
    }
    return code;
  }

  // Of the steps up to the first that has reached new code.
  std::string trim(const Outcome& outcome) {
    Path path;
    std::set<std::uint64_t> goal;
    for (std::size_t index = 0;
         goal.empty() && index + (outcome.trouble ? 1 : 0) < outcome.steps.size(); ++index) {
      if (const Sighting& sighting = outcome.steps[index]; sighting.times > 0) {
        path.push_back(as_taken(outcome.tried[index], sighting));
        goal = own_code_in(sighting);
      }
    }
    if (goal.empty() || batch_.start.empty()) {
      return "";
    }
    const std::uint64_t limit = work_ + most_work_to_trim;
    const Path shorter = trimmed(path, [&](const Path& candidate) {
      if (work_ > limit) {
        return false;
      }
      const Outcome other = attempt(candidate, Attention(candidate.size()));
      return !other.trouble && other.steps.size() == candidate.size() &&
             std::ranges::includes(own_code_in(other.steps.back()), goal);
    });
    if (shorter == path) {
      return "";
    }
    Attention attention(shorter.size());
    attention.back() = instructions_watched_closely;
    return tell(attempt(shorter, attention));
  }

  const Stage& stage_;
  const Knowledge& knowledge_;
  const Start& start_;
  const Batch& batch_;
  std::uint64_t work_;  // that no outcome has told of yet
  std::set<std::uint64_t> told_;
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
    const Meter meter(bench);
    Start start{bench, meter};
    for (std::size_t index = 0; index < batch.start.size(); ++index) {
      take_step(bench, stage.inputs(), batch.start[index]);
      if (batch.start.size() - index <= longest_cycle) {
        start.history.push_back(state_of(bench.board(), knowledge));
      }
    }
    Trials trials(stage, knowledge, start, batch);
    for (const Path& path : batch.tries) {
      answers += trials.run(path);
    }
  });
  return early ? to_bytes({.trouble = early}) : answers;
}

Outcome replay(const Stage& stage, const Knowledge& knowledge, const Path& path) {
  const std::string answer = ask_worker(stage.limits(), [&] {
    Outcome outcome;
    const auto take_all = [&](Bench& bench) {
      for (Step step : path) {
        Sighting& sighting = outcome.steps.emplace_back();
        for (const int times = std::exchange(step.times, 1); sighting.times < times;) {
          ++sighting.times;
          if (!take_step(bench, stage.inputs(), step)) {
            return;
          }
        }
        sighting.digest = digest_of(state_of(bench.board(), knowledge), knowledge) +
                          bench.board().chip_memory().peak_heap_bytes;
      }
    };
    std::optional<Trouble> late;
    const std::optional<Trouble> early = stage.play([&](Bench& bench) {
      const StallWatch watch(stage.limits().stall_seconds, &bench.board().scheduler());
      const Meter meter(bench);
      late = trouble_in(bench, [&] { take_all(bench); });
      outcome.work = work_of_a_process + meter.work();
    });
    outcome.trouble = early ? early : late;
    return to_bytes(std::move(outcome));
  });
  return std::move(outcomes_from(answer).at(0));
}

}  // namespace avrhil::explore
