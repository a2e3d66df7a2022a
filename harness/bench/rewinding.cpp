#include "harness/bench/rewinding.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <span>
#include <utility>

namespace avrhil {

struct Bench::Saved {
  SavedBoard board;
  std::map<std::type_index, std::any> states;
  std::vector<Rewinding::StepRun> steps;
  std::size_t step_count;
  std::uint64_t dropped_steps;
  std::uint64_t checks;
  Action stimulus;
  Cycles stimulus_returned_at;
  Cycles stimuli_began_at;
  std::optional<std::uint64_t> checks_at_stimulus;
  Action release;
  std::optional<ScriptPlace> absence_on_halt;
};

namespace {

// Leaves runs that end with the last of `steps`, and hold at least all of them.
void share_steps(const std::deque<ScriptStep>& steps, Rewinding& rewinding) {
  std::vector<Rewinding::StepRun>& runs = rewinding.saved_steps;
  const std::uint64_t end = rewinding.dropped_steps + steps.size();
  const std::uint64_t unsaved = end - std::exchange(rewinding.end_of_saved_steps, end);
  if (unsaved > 0) {
    const auto count = static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(unsaved, steps.size()));
    runs.push_back(std::make_shared<std::vector<ScriptStep>>(steps.end() - count, steps.end()));
  }
  auto first_needed = runs.end();
  for (std::size_t held = 0; held < steps.size();) {
    held += (*--first_needed)->size();
  }
  runs.erase(runs.begin(), first_needed);
}

// Makes `steps` the last `count` of the runs. The first `shared` of those are already in it.
void put_back(std::deque<ScriptStep>& steps, std::span<const Rewinding::StepRun> runs,
              std::size_t shared, std::size_t count) {
  std::size_t kept = 0;
  for (const Rewinding::StepRun& run : runs.first(shared)) {
    kept += run->size();
  }
  steps.resize(kept);
  for (const Rewinding::StepRun& run : runs.subspan(shared)) {
    steps.insert(steps.end(), run->begin(), run->end());
  }
  steps.erase(steps.begin(), steps.end() - static_cast<std::ptrdiff_t>(count));
}

// The place goes apart from the message again, since it must stay out of the trace.
void warn_again(Diagnostics& diagnostics, const Warning& warning) {
  const std::vector<Warning>& kept = diagnostics.warnings();
  if (std::ranges::find(kept, warning.message, &Warning::message) != kept.end()) {
    return;
  }
  static const RE2 placed(R"((?s)(.+?:\d+): (.*))", RE2::Latin1);
  std::string place;
  std::string message = warning.message;
  RE2::FullMatch(warning.message, placed, &place, &message);
  diagnostics.warn(std::move(message), place);
}

}  // namespace

std::vector<bool> ever_executed(Bench& bench) {
  std::vector<bool> executed = bench.board().chip_memory().executed;
  const std::vector<bool>& earlier = bench.state<Rewinding>().executed;
  std::transform(earlier.begin(), earlier.end(), executed.begin(), executed.begin(),
                 std::logical_or());
  return executed;
}

std::vector<Fault> all_faults(Bench& bench) {
  std::vector<Fault> faults = bench.board().diagnostics().faults();
  for (const Fault& earlier : bench.state<Rewinding>().faults) {
    const auto is_same = [&](const Fault& fault) {
      return fault.kind == earlier.kind && fault.address == earlier.address;
    };
    if (std::ranges::none_of(faults, is_same)) {
      faults.push_back(earlier);
    }
  }
  return faults;
}

MemoryUse worst_memory_use(Bench& bench) {
  MemoryUse use = bench.board().memory_use();
  if (const std::optional<MemoryUse>& earlier = bench.state<Rewinding>().memory) {
    use.peak_stack_bytes = std::max(use.peak_stack_bytes, earlier->peak_stack_bytes);
    use.peak_heap_bytes = std::max(use.peak_heap_bytes, earlier->peak_heap_bytes);
    use.spare_ram_bytes = std::min(use.spare_ram_bytes, earlier->spare_ram_bytes);
    use.is_stack_measured = use.is_stack_measured && earlier->is_stack_measured;
  }
  return use;
}

std::uint64_t steps_taken(Bench& bench) {
  return bench.state<Rewinding>().dropped_steps + bench.steps().size();
}

void Bench::check_can_rewind() {
  throw_if_stopped();
  if (is_in_condition_ || options_.power_cuts) {
    refuse("the board cannot be saved or restored in a condition, nor in a sweep of power cuts");
  }
  if (!standing_.empty()) {
    refuse(fmt::format(
        "the board cannot be saved or restored, because the call at {} keeps watching it until "
        "the scenario ends",
        standing_.front().places.front().text()));
  }
}

std::shared_ptr<const Bench::Saved> Bench::save() {
  check_can_rewind();
  auto& rewinding = state<Rewinding>();
  share_steps(steps_, rewinding);
  Saved saved{.board = board_.save(),
              .steps = rewinding.saved_steps,
              .step_count = steps_.size(),
              .dropped_steps = rewinding.dropped_steps,
              .checks = checks_,
              .stimulus = {stimulus_at_, stimulus_},
              .stimulus_returned_at = stimulus_returned_at_,
              .stimuli_began_at = stimuli_began_at_,
              .checks_at_stimulus = checks_at_stimulus_,
              .release = release_,
              .absence_on_halt = absence_on_halt_};
  std::copy_if(states_.begin(), states_.end(), std::inserter(saved.states, saved.states.end()),
               [](const auto& entry) { return entry.first != typeid(Rewinding); });
  return std::make_shared<Saved>(std::move(saved));
}

void Bench::restore(const Saved& saved) {
  check_can_rewind();
  auto& rewinding = state<Rewinding>();
  if (++rewinding.restores > Rewinding::most_restores) {
    refuse(
        fmt::format("a scenario can restore the board at most {} times: is this an endless loop?",
                    Rewinding::most_restores));
  }
  // What would fail the scenario at its end must not be taken back.
  firmware().check_for_abort();
  judge_warnings();
  for (const Rewinding::Listener& listener : rewinding.listeners) {
    listener.leaving();
  }
  const std::vector<Warning> warnings = board_.diagnostics().warnings();
  const Cycles left_at = board_.now();
  rewinding.executed = ever_executed(*this);
  rewinding.faults = all_faults(*this);
  rewinding.memory = worst_memory_use(*this);
  Log printed = board_.surroundings().log;

  board_.restore(saved.board);
  board_.surroundings().log = std::move(printed);
  rewinding.taken_back += left_at - board_.now();
  timeout_ -= left_at - board_.now();
  auto lasting = states_.extract(typeid(Rewinding));
  states_ = saved.states;
  states_.insert(std::move(lasting));
  const auto parting = std::ranges::mismatch(saved.steps, rewinding.saved_steps).in1;
  put_back(steps_, saved.steps, rewinding.dropped_steps == 0 ? parting - saved.steps.begin() : 0,
           saved.step_count);
  rewinding.saved_steps = saved.steps;
  rewinding.dropped_steps = saved.dropped_steps;
  rewinding.end_of_saved_steps = saved.dropped_steps + saved.step_count;
  stimulus_at_ = saved.stimulus.at;
  stimulus_ = saved.stimulus.description;
  stimulus_returned_at_ = saved.stimulus_returned_at;
  stimuli_began_at_ = saved.stimuli_began_at;
  checks_at_stimulus_ = saved.checks_at_stimulus;
  if (checks_at_stimulus_) {
    *checks_at_stimulus_ += checks_ - saved.checks;
  }
  release_ = saved.release;
  absence_on_halt_ = saved.absence_on_halt;

  for (const Rewinding::Listener& listener : rewinding.listeners) {
    listener.arrived();
  }
  for (const Warning& warning : warnings) {
    warn_again(board_.diagnostics(), warning);
  }
}

}  // namespace avrhil
