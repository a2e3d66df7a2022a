#include "harness/mutate/mutation_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "harness/bench/bench.hpp"
#include "harness/compile/file_names.hpp"
#include "harness/compile/target.hpp"
#include "harness/host/worker_pool.hpp"
#include "harness/support/escape.hpp"

namespace avrhil {

using Fate = Mutant::Fate;

namespace {

// Firmware that does nothing more is not stopped, but fast-forward makes short work of it.
RunObserver stopper_at(double milliseconds) {
  return {.started = [milliseconds](Bench& bench, const Result& /*result*/) {
    Board& board = bench.board();
    board.trace().observe_all(
        [&board, milliseconds, is_stopped = false](const Event& /*event*/) mutable {
          if (board.clock().milliseconds(board.now()) > milliseconds &&
              !std::exchange(is_stopped, true)) {
            throw LimitError("the broken copy takes far longer than the unbroken firmware");
          }
        });
  }};
}

}  // namespace

MutationRun::MutationRun(Suite suite, SourceTree source, const BuildOptions& build_options,
                         RunOptions options)
    : suite_(std::move(suite)),
      source_(std::move(source)),
      builder_(build_options),
      options_(std::move(options)) {
  if (!find_project(source_).image.empty()) {
    throw InputError(source_.name, "holds an image but no source, so there is nothing to change");
  }
  suite_.image = build(source_);
  unbroken_ = run_suites({suite_}, options_);
  std::erase_if(suite_.scenarios, [](const Scenario& scenario) { return scenario.skip; });
  note_catch("");
}

std::shared_ptr<const Image> MutationRun::build(const SourceTree& source) const {
  const BoardDescription& board = suite_.board.description;
  auto image = std::make_shared<const Image>(
      parse_image(builder_.build(source, target_of(board)).bytes, source.name));
  try {
    check_image_fits(*image, board);
  } catch (const InputError& error) {
    throw BuildError(error.what());
  }
  return image;
}

std::vector<Mutation> MutationRun::mutations(const std::vector<std::string>& file_filters) const {
  const Project project = find_project(source_);
  std::vector<Mutation> all;
  for (const auto& [file, code] : source_.files) {
    const auto is_in_name = [&file = file](const std::string& text) {
      return file.find(text) != std::string::npos;
    };
    // A library that came with the program is not the work that the suite is about.
    const bool is_in_library = std::ranges::any_of(
        project.libraries,
        [&file = file](const BundledLibrary& library) { return is_below(file, library.folder); });
    const bool is_own = (kind_of(file) == FileKind::header && !is_in_library) ||
                        std::ranges::count(project.tabs, file) > 0 ||
                        std::ranges::count(project.sources, file) > 0;
    if (file_filters.empty() ? is_own : std::ranges::any_of(file_filters, is_in_name)) {
      std::ranges::move(mutations_of(file, code), std::back_inserter(all));
    }
  }
  return all;
}

// The scenarios that catch most for their length go first. Later workers inherit the order.
void MutationRun::note_catch(const std::string& scenario) {
  ++catches_[scenario];
  std::map<std::string, double> costs;
  for (const Result& result : unbroken_.scenarios) {
    costs[result.name] += (result.simulated_ms + 1000) *
                          static_cast<double>(result.power_cuts + 1) /
                          (1 + 4 * catches_[result.name]);
  }
  std::ranges::stable_sort(suite_.scenarios, std::less(),
                           [&](const Scenario& each) { return costs[each.name]; });
}

Fate MutationRun::try_scenario(const Suite& suite) const {
  double unbroken_ms = 0;
  for (const Result& result : unbroken_.scenarios) {
    if (result.name == suite.scenarios.front().name) {
      unbroken_ms = std::max(unbroken_ms, result.simulated_ms);
    }
  }
  const double most_ms = mutant_time_factor * unbroken_ms + 1000 * mutant_extra_seconds;
  RunOptions options = options_;
  options.jobs = 1;
  // A sweep would be played once more for an observer.
  if (!suite.scenarios.front().is_sweep) {
    options.observers.push_back(stopper_at(most_ms));
  }
  for (const Result& result : run_suites({suite}, options).scenarios) {
    // Whatever the firmware does leaves a trace, so an error with none is the host's.
    if (result.status == Status::error && result.trace_digest.empty()) {
      throw HostError(result.message);
    }
    if (result.is_bad()) {
      const bool was_stopped = result.status == Status::error && result.simulated_ms > most_ms;
      return was_stopped ? Fate::overran : Fate::caught;
    }
  }
  return Fate::missed;
}

Mutant MutationRun::try_one(const Mutation& mutation) const {
  SourceTree source = source_;
  source.files[mutation.file] = mutation.applied_to(source.files[mutation.file]);
  Suite suite = suite_;
  try {
    suite.image = build(source);
  } catch (const BuildError&) {
    return {mutation, Fate::does_not_build};
  } catch (const ReviewError&) {
    return {mutation, Fate::does_not_build};
  }
  if (suite.image->flash == suite_.image->flash && suite.image->eeprom == suite_.image->eeprom) {
    return {mutation, Fate::same_image};
  }
  for (const Scenario& scenario : suite_.scenarios) {
    // What it needs has its own turn.
    suite.scenarios = {scenario};
    suite.scenarios.front().needs.clear();
    if (const Fate fate = try_scenario(suite); fate != Fate::missed) {
      return {mutation, fate, scenario.name};
    }
  }
  return {mutation, Fate::missed};
}

std::vector<Mutant> MutationRun::try_all(const std::vector<Mutation>& mutations,
                                         const std::function<void(const Mutant&)>& show) {
  std::vector<std::optional<Mutant>> tried(mutations.size());
  std::vector<Mutant> shown;
  const auto work = [&](std::size_t task) {
    const Mutant mutant = try_one(mutations[task]);
    return static_cast<char>(mutant.fate) + mutant.caught_by;
  };
  const auto done = [&](std::size_t task, const WorkerOutcome& outcome) {
    const Mutation& mutation = mutations[task];
    if (outcome.kind != WorkerOutcome::Kind::returned) {
      throw HostError(
          printable(fmt::format("{}:{}: the copy in which {} could not be tried: {}", mutation.file,
                                mutation.line, mutation.change, outcome.text)));
    }
    tried[task] = {mutation, static_cast<Fate>(outcome.text.front()), outcome.text.substr(1)};
    note_catch(tried[task]->caught_by);
    while (shown.size() < tried.size() && tried[shown.size()]) {
      show(shown.emplace_back(*tried[shown.size()]));
    }
  };
  run_in_workers({mutations.size(), work, done}, options_.jobs);
  return shown;
}

std::string mutants_to_json(const std::vector<Mutant>& mutants) {
  using Json = nlohmann::ordered_json;
  Json list = Json::array();
  for (const Mutant& mutant : mutants) {
    if (mutant.counts()) {
      list.push_back({{"file", mutant.mutation.file},
                      {"line", mutant.mutation.line},
                      {"change", mutant.mutation.change},
                      {"status", mutant.is_caught() ? "caught" : "missed"}});
    }
  }
  return Json{{"format", 1}, {"mutants", list}}.dump(2, ' ', false,
                                                     Json::error_handler_t::replace) +
         '\n';
}

}  // namespace avrhil
