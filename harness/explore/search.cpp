#include "harness/explore/search.hpp"

#include <algorithm>
#include <cmath>

namespace avrhil::explore {
namespace {

using Kind = Feature::Kind;

// Fixed, so that the number of jobs changes nothing but the time.
constexpr std::size_t batches_in_a_round = 4;
constexpr std::size_t tries_in_a_batch = 8;
constexpr std::size_t most_words_at_start = 40;
constexpr std::size_t most_words_later = 12;
constexpr std::size_t most_follow_ups = 200;
constexpr std::size_t most_places = 20'000;
constexpr std::size_t most_steps = 100;
constexpr std::size_t most_steps_varied = 6;
constexpr std::uint64_t longest_way_ms = std::chrono::milliseconds(longest_way).count();
constexpr std::uint64_t one_part_in_costly = 4;  // of all the work
constexpr std::size_t most_tries_in_a_batch = 32;
constexpr std::size_t values_of_a_counter = 3;
constexpr long longest_time_varied = 20'000;
constexpr int time_to_start = 300;
constexpr int time_to_settle = 2'700;

double share_of(Kind kind) {
  switch (kind) {
    case Kind::code:
      return 0.3;
    case Kind::variable:
      return 0.25;
    case Kind::turn:
    case Kind::match:
    case Kind::state:
      return 0.15;
    case Kind::saved:
    case Kind::comparison:
      return 0.1;
    case Kind::buffer:
      break;
  }
  return 0.05;
}

Path joined(Path first, const Path& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::size_t effort_of(const Path& path) {
  std::size_t effort = 0;
  for (const Step& step : path) {
    effort +=
        100 * (1 + step.body.size()) + static_cast<std::size_t>(step.times) + step.text.size();
  }
  return effort + static_cast<std::size_t>(milliseconds_of(path) / 100);
}

}  // namespace

Search::Search(const Stage& stage, std::uint64_t seed, unsigned jobs)
    : stage_(stage),
      jobs_(jobs),
      dice_(seed),
      knowledge_(*stage.suite().image, chip_facts(stage.suite().board.description.pinout.mcu)),
      inventor_(stage, dice_),
      planner_(stage.inputs(), inventor_) {}

void Search::run(const SearchBudget& budget, const std::function<void()>& progressed) {
  run_round({{.tries = {{Step{.wait = time_to_start}, Step{.wait = time_to_settle}}},
              .watch = Batch::Watch::every_step}});
  while (!places_.empty() && runs_ < budget.runs && work_ < budget.work) {
    progressed();
    std::vector<Batch> batches;
    for (std::uint64_t planned = runs_;
         batches.size() < batches_in_a_round && planned < budget.runs;) {
      Batch& batch = batches.emplace_back(next_batch());
      batch.tries.resize(std::min<std::uint64_t>(batch.tries.size(), budget.runs - planned));
      planned += batch.tries.size();
    }
    run_round(batches);
  }
}

void Search::run_round(const std::vector<Batch>& batches) {
  std::vector<WorkerOutcome> answers(batches.size());
  run_in_workers(
      {batches.size(),
       [&](std::size_t task) { return try_batch(stage_, knowledge_, batches[task]); },
       [&](std::size_t task, WorkerOutcome answer) { answers[task] = std::move(answer); }},
      jobs_);
  for (std::size_t task = 0; task < batches.size(); ++task) {
    const std::vector<Outcome> outcomes = outcomes_from(answer_of(answers[task], stage_.limits()));
    if (runs_ == 0 && !outcomes.empty() && !outcomes.front().steps.empty()) {
      const std::vector<Sighting>& steps = outcomes.front().steps;
      inventor_.learn_board(outcomes.front().trouble ? steps.front() : steps.back());
    }
    const Batch& batch = batches[task];
    Batch repairs{.start = batch.start, .watch = Batch::Watch::every_step};
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
      const Path& tried = batch.tries.at(index);
      take_outcome(batch, tried, outcomes[index]);
      if (batch.edits_text && !outcomes[index].steps.empty()) {
        for (const Path& repair :
             planner_.repairs(batch.start, tried.front(), outcomes[index].steps.front())) {
          repairs.tries.push_back(joined(repair, {tried.begin() + 1, tried.end()}));
        }
      }
    }
    plan(share_of(Kind::match), std::move(repairs));
    runs_ += batch.tries.size();
  }
}

void Search::take_outcome(const Batch& batch, const Path& tried, const Outcome& outcome) {
  work_ += outcome.work;
  costly_work_ += batch.is_costly ? outcome.work : 0;
  Path path = batch.start;
  for (std::size_t index = 0; index < outcome.steps.size(); ++index) {
    if (outcome.steps[index].times > 0) {
      path.emplace_back(tried.at(index)).times = outcome.steps[index].times;
      take_sighting(path, outcome.steps[index],
                    outcome.trouble && index + 1 == outcome.steps.size());
    }
  }
  if (outcome.trouble) {
    note_trouble(*outcome.trouble, path);
  }
}

void Search::note_trouble(const Trouble& trouble, const Path& path) {
  const auto known = std::ranges::find_if(
      findings_, [&](const Finding& finding) { return finding.trouble.key == trouble.key; });
  if (known != findings_.end() && effort_of(path) < effort_of(known->path)) {
    *known = {trouble, path};
  } else if (known == findings_.end() && findings_.size() < most_findings) {
    findings_.push_back({trouble, path});
  }
}

void Search::take_sighting(const Path& path, const Sighting& sighting, bool is_dead_end) {
  Reasons reasons;
  bool has_own_code = false;
  for (const std::uint64_t number : sighting.features) {
    const Feature feature = Feature::from(number);
    if (!knowledge_.features.insert(number).second) {
      continue;
    }
    reasons.emplace(feature.kind, feature.group);
    if (feature.kind == Kind::code) {
      knowledge_.executed.at(feature.detail) = true;
      has_own_code = has_own_code || knowledge_.is_own[feature.detail];
    }
  }
  // Any text reaches the library's code that receives it, even if nobody reads it.
  const bool is_fruitful =
      path.back().kind == Step::Kind::send ? has_own_code : reasons.contains({Kind::code, 0});
  inventor_.learn(path.back(), sighting, is_fruitful && !is_dead_end);
  if (reasons.empty() || is_dead_end || places_.size() == most_places ||
      (!places_.empty() &&
       (path.size() > most_steps || sighting.ended_at > places_.front().at + longest_way_ms))) {
    return;
  }
  double promise = 0;
  for (const auto& reason : reasons) {
    std::vector<std::size_t>& places = groups_[reason].places;
    places.push_back(places_.size());
    const double rank = reason.first == Kind::code ? 1 : static_cast<double>(places.size());
    promise = std::max(promise, share_of(reason.first) / std::sqrt(rank));
  }
  unvisited_.emplace(promise / (1 + static_cast<double>(sighting.ended_at) / 60'000),
                     places_.size());
  const bool needs_watching = std::ranges::all_of(reasons, [](const auto& reason) {
    return reason.first == Kind::match || reason.first == Kind::comparison;
  });
  places_.push_back({path, sighting.ended_at, sighting.printed, needs_watching});
  follow_up(path, sighting, reasons,
            promise / (1 + static_cast<double>(sighting.ended_at) / 60'000));
}

void Search::follow_up(const Path& path, const Sighting& sighting, const Reasons& reasons,
                       double promise) {
  const auto has = [&](Kind kind) {
    return std::ranges::any_of(reasons, [&](const auto& reason) { return reason.first == kind; });
  };
  const bool has_new_code = has(Kind::code);
  inventor_.recall(path, sighting.printed);
  if (has_new_code || has(Kind::match) || has(Kind::comparison)) {
    for (Batch& batch : planner_.after(path, sighting, has_new_code)) {
      plan(promise, std::move(batch));
    }
  }
  if (has_new_code || has(Kind::saved)) {
    plan(std::max(promise, share_of(Kind::saved)), planner_.power_cuts(path, sighting));
  }
  const bool seems_to_count = std::ranges::any_of(reasons, [&](const auto& reason) {
    return reason.first == Kind::variable && groups_[reason].places.size() == values_of_a_counter;
  });
  if (has_new_code || seems_to_count || has(Kind::turn)) {
    plan(has(Kind::turn) ? 2 * promise : promise, planner_.repeats(path));
  }
  if (has_new_code) {
    for (Batch& batch : planner_.waits(path, sighting)) {
      const bool is_guess = batch.tries.front().front().times > 1;
      plan(is_guess ? promise / 2 : promise, std::move(batch));
    }
  }
  if (places_.size() == 1 || (has_new_code && has(Kind::variable) && inventor_.is_heard())) {
    plan_words(path, places_.size() == 1 ? 1 : promise * 0.9);
  }
}

// A new mode may bring new commands. The tries are left empty until more is known of the words.
void Search::plan_words(const Path& path, double promise) {
  if (inventor_.can_type()) {
    plan(promise,
         {path, std::vector<Path>(places_.size() == 1 ? most_words_at_start : most_words_later)});
  }
}

void Search::plan(double promise, Batch batch) {
  std::multimap<double, Batch>& queue = batch.is_costly ? costly_follow_ups_ : follow_ups_;
  if (!batch.tries.empty()) {
    queue.emplace(promise, std::move(batch));
  }
  if (queue.size() > most_follow_ups) {
    queue.erase(queue.begin());
  }
}

// A kind of reason, then one of its groups, then a place there; each time, those least visited
// first.
std::size_t Search::choose_place() {
  std::map<Kind, double> totals;
  const auto weight_of = [](const Group& group) { return 1 / std::sqrt(1.0 + group.visits); };
  for (const auto& [reason, group] : groups_) {
    totals[reason.first] += weight_of(group);
  }
  Group* chosen = nullptr;
  double sum = 0;
  for (auto& [reason, group] : groups_) {
    const double weight = share_of(reason.first) * weight_of(group) / totals[reason.first];
    sum += weight;
    chosen = dice_.chance(weight / sum) ? &group : chosen;
  }
  ++chosen->visits;
  std::size_t best = 0;
  double best_score = 0;
  for (std::size_t rank = 0; rank < chosen->places.size(); ++rank) {
    const Place& place = places_[chosen->places[rank]];
    const double lateness =
        1 + 3.0 * static_cast<double>(rank + 1) / static_cast<double>(chosen->places.size());
    const double seconds = static_cast<double>(place.at) / 1000;
    const double score =
        lateness * (0.5 + dice_.fraction()) / (1 + place.visits) / (1 + seconds / 10);
    if (score > best_score) {
      best_score = score;
      best = chosen->places[rank];
    }
  }
  ++places_[best].visits;
  return best;
}

// With empty tries. The longer the way there, the more tries share its cost.
Batch Search::batch_at(const Place& place) {
  inventor_.recall(place.path, place.printed);
  const std::size_t count = std::min(tries_in_a_batch + place.at / 2'000, most_tries_in_a_batch);
  return {.start = place.path,
          .tries = std::vector<Path>(count),
          .watch = place.needs_watching || dice_.chance(0.15) ? Batch::Watch::every_step
                                                              : Batch::Watch::seldom};
}

// What has just made progress may well do so again, and so may the press of any button.
Batch Search::first_visit() {
  Place& place = places_[unvisited_.extract(std::prev(unvisited_.end())).mapped()];
  ++place.visits;
  Batch batch = batch_at(place);
  auto next = batch.tries.begin();
  Step again = place.path.back();
  if (again.kind != Step::Kind::set && again.wait < time_to_settle) {
    again.times = 1;
    *next++ = {again, again, again};
  }
  for (const Step& step : inventor_.likely_steps(batch.tries.size() - 3)) {
    *next++ = dice_.chance(0.5) ? Path{step} : joined({step}, inventor_.invent());
  }
  std::generate(next, batch.tries.end(), [&] { return inventor_.invent(); });
  return batch;
}

Batch Search::costly_batch() {
  if (!costly_follow_ups_.empty() && dice_.chance(0.6)) {
    return std::move(costly_follow_ups_.extract(std::prev(costly_follow_ups_.end())).mapped());
  }
  Batch batch{.start = places_[choose_place()].path, .is_costly = true};
  for (std::size_t count = 0; count < tries_in_a_batch; ++count) {
    batch.tries.push_back(inventor_.invent_loop());
  }
  return batch;
}

Batch Search::next_batch() {
  if (!follow_ups_.empty() && runs_ > tries_in_a_batch && dice_.chance(0.4)) {
    Batch batch = std::move(follow_ups_.extract(std::prev(follow_ups_.end())).mapped());
    if (batch.tries.front().empty()) {
      batch.tries = inventor_.type_words(batch.tries.size());
      batch.watch = Batch::Watch::every_step;
    }
    return batch;
  }
  if (costly_work_ * one_part_in_costly < work_ && dice_.chance(0.2)) {
    if (Batch batch = costly_batch(); !batch.tries.front().empty()) {
      return batch;
    }
  }
  if (!unvisited_.empty() && dice_.chance(0.55)) {
    return first_visit();
  }
  const Place& place = places_[choose_place()];
  const Path& path = place.path;
  Batch batch = batch_at(place);
  batch.edits_text = dice_.chance(0.15) && !inventor_.edit_text().empty();
  const bool varies = !batch.edits_text && path.size() > 1 && dice_.chance(0.2);
  const std::size_t undone =
      varies ? 1 + dice_.below(std::min(path.size() - 1, most_steps_varied)) : 0;
  const Path end(path.end() - static_cast<std::ptrdiff_t>(undone), path.end());
  if (milliseconds_of(end) < longest_time_varied) {
    batch.start.resize(path.size() - undone);
  }
  std::ranges::generate(batch.tries, [&] {
    return batch.edits_text                   ? inventor_.edit_text()
           : batch.start.size() < path.size() ? inventor_.vary(end)
                                              : inventor_.invent();
  });
  return batch;
}

}  // namespace avrhil::explore
