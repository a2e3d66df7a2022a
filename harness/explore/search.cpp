#include "harness/explore/search.hpp"

#include <algorithm>
#include <cmath>

#include "harness/explore/meter.hpp"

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
constexpr std::size_t most_unvisited = 1'000;
constexpr std::size_t most_moves_tried = 10;
constexpr std::size_t longest_tail = 10;
constexpr std::size_t walks_in_a_batch = 3;
constexpr std::size_t most_tries_in_a_batch = 32;
constexpr long longest_time_varied = 20'000;
constexpr double steps_of_a_lull = 100;
constexpr double longest_lull = 8;
constexpr int time_to_start = 300;
constexpr int time_to_settle = 2'700;

double share_of(Kind kind) {
  switch (kind) {
    case Kind::code:
      return 0.3;
    case Kind::variable:
    case Kind::outline:
      return 0.25;
    case Kind::turn:
    case Kind::match:
    case Kind::relation:
      return 0.15;
    case Kind::saved:
    case Kind::comparison:
    case Kind::state:
      return 0.1;
    case Kind::pair:
      return 0.07;
    default:
      return 0.04;
  }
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
      knowledge_(
          Board(stage.suite().board.description, stage.suite().image, {.limits = stage.limits()})),
      inventor_(stage, dice_),
      planner_(stage.inputs(), inventor_),
      walker_(stage.inputs(), inventor_, dice_) {}

void Search::run(const SearchBudget& budget, const std::function<void()>& progressed) {
  run_round({{Method::follow_up,
              {.tries = {{Step{.wait = time_to_start}, Step{.wait = time_to_settle}}},
               .watch = Batch::Watch::every_step}}});
  while (!places_.empty() && runs_ < budget.runs && work_ < budget.work) {
    progressed();
    std::vector<Planned> round;
    for (std::uint64_t planned = runs_;
         round.size() < batches_in_a_round && planned < budget.runs;) {
      const Method method = choose_method();
      Batch batch = next_batch(method);
      batch.tries.resize(std::min<std::uint64_t>(batch.tries.size(), budget.runs - planned));
      planned += batch.tries.size();
      round.push_back({method, std::move(batch)});
    }
    run_round(round);
  }
}

void Search::run_round(const std::vector<Planned>& round) {
  std::vector<WorkerOutcome> answers(round.size());
  run_in_workers(
      {round.size(),
       [&](std::size_t task) { return try_batch(stage_, knowledge_, round[task].batch); },
       [&](std::size_t task, WorkerOutcome answer) { answers[task] = std::move(answer); }},
      jobs_);
  for (std::size_t task = 0; task < round.size(); ++task) {
    const std::vector<Outcome> outcomes = outcomes_from(answer_of(answers[task], stage_.limits()));
    if (runs_ == 0 && !outcomes.empty() && !outcomes.front().steps.empty()) {
      const std::vector<Sighting>& steps = outcomes.front().steps;
      inventor_.learn_board(outcomes.front().trouble ? steps.front() : steps.back());
    }
    const auto& [method, batch] = round[task];
    Account& account = accounts_[static_cast<std::size_t>(method)];
    account.planned = 0;
    ++account.batches;
    Batch repairs{.start = batch.start, .watch = Batch::Watch::every_step};
    for (const Outcome& outcome : outcomes) {
      take_outcome(batch, outcome);
      account.work += static_cast<double>(outcome.work);
      if (method == Method::walk) {
        walker_.learn_speed(outcome);
      }
      if (batch.edits_text && !outcome.steps.empty()) {
        const Path& tried = outcome.tried;
        for (const Path& repair :
             planner_.repairs(batch.start, tried.front(), outcome.steps.front())) {
          repairs.tries.push_back(joined(repair, {tried.begin() + 1, tried.end()}));
        }
      }
    }
    plan(share_of(Kind::code), std::move(repairs));
    runs_ += batch.tries.size();
  }
}

void Search::take_outcome(const Batch& batch, const Outcome& outcome) {
  work_ += outcome.work;
  Path path = batch.start;
  for (std::size_t index = 0; index < outcome.steps.size(); ++index) {
    if (outcome.steps[index].times > 0) {
      path.push_back(as_taken(outcome.tried.at(index), outcome.steps[index]));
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
  ++steps_seen_;
  Reasons reasons;
  bool has_own_code = false;
  for (const std::uint64_t number : sighting.features) {
    const Feature feature = Feature::from(number);
    if (!knowledge_.learn(feature, sighting.ended_at) || feature.is_lesson()) {
      continue;
    }
    reasons.emplace(feature.kind, feature.group);
    if (feature.kind == Kind::code) {
      has_own_code = has_own_code || knowledge_.is_own[feature.detail];
    }
  }
  // Any text reaches the library's code that receives it, even if nobody reads it.
  const bool is_fruitful =
      path.back().kind == Step::Kind::send ? has_own_code : reasons.contains({Kind::code, 0});
  inventor_.learn(path.back(), sighting, is_fruitful && !is_dead_end);
  walker_.learn(path, sighting, has_own_code && !is_dead_end);
  if (reasons.empty() || is_dead_end || places_.size() == most_places ||
      (!places_.empty() &&
       (path.size() > most_steps || sighting.ended_at > places_.front().at + longest_way_ms))) {
    return;
  }
  const double promise =
      promise_of(reasons) / (1 + static_cast<double>(sighting.ended_at) / 60'000);
  const auto has_only = [&](std::initializer_list<Kind> kinds) {
    return std::ranges::all_of(
        reasons, [&](const auto& reason) { return std::ranges::count(kinds, reason.first) > 0; });
  };
  const bool is_minor = has_only({Kind::pair, Kind::outline, Kind::state, Kind::relation});
  if (unvisited_.size() == most_unvisited) {
    if (is_minor && promise <= unvisited_.begin()->first) {
      return;
    }
    unvisited_.erase(unvisited_.begin());
  }
  for (const auto& reason : reasons) {
    groups_[reason].places.push_back(places_.size());
    groups_[reason].grew_at = steps_seen_;
  }
  unvisited_.emplace(promise, places_.size());
  places_.push_back({path, sighting.ended_at, sighting.printed,
                     has_only({Kind::match, Kind::comparison}), is_minor, sighting.digest});
  if (!is_minor) {
    follow_up(path, sighting, reasons, promise);
  }
}

// The more places a group has, the less another one means. But one that comes after a long while
// has broken what seemed to be a rule.
double Search::promise_of(const Reasons& reasons) const {
  double promise = 0;
  for (const auto& reason : reasons) {
    double weight = 1;
    if (const auto found = groups_.find(reason); found != groups_.end()) {
      const Group& group = found->second;
      const std::size_t rank = reason.first == Kind::code ? 1 : group.places.size() + 1;
      const double lull = static_cast<double>(steps_seen_ - group.grew_at) / steps_of_a_lull;
      weight = std::sqrt((1 + std::min(lull, longest_lull)) / static_cast<double>(rank));
    }
    promise = std::max(promise, share_of(reason.first) * weight);
  }
  return promise;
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
  plan_pumps(path, sighting, promise);
  if (has_new_code || has(Kind::turn)) {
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

// What has taken more of the stack or the heap comes first, since that is seldom meant.
void Search::plan_pumps(const Path& path, const Sighting& sighting, double promise) {
  std::map<bool, Batch> batches;
  for (const Cycle& cycle : sighting.cycles) {
    const bool is_gauge = knowledge_.cells[cycle.cell].is_gauge();
    Batch& batch =
        batches.try_emplace(is_gauge, Batch{.start = path, .is_costly = true}).first->second;
    for (Path& steps : planner_.pumps(path, cycle, is_gauge)) {
      if (std::ranges::count(batch.tries, steps) == 0) {
        batch.tries.push_back(std::move(steps));
      }
    }
  }
  for (auto& [is_gauge, batch] : batches) {
    plan(is_gauge ? 3 : 2 * promise, std::move(batch));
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

// A try has to pay for its process and its share of the way there, so it goes on for about as many
// steps as cost the same.
std::size_t Search::steps_worth_a_try(const Place& place, std::size_t tries) const {
  const double steps = static_cast<double>(work_of_a_process) / walker_.work_of_a_step();
  return std::min(static_cast<std::size_t>(steps) + place.path.size() / tries, longest_tail);
}

// A place promises less for each visit to another one in the same mode.
Search::Place& Search::take_unvisited() {
  while (true) {
    auto best = unvisited_.extract(std::prev(unvisited_.end()));
    Place& place = places_[best.mapped()];
    int& visits = visits_of_modes_[place.mode];
    if (place.modes_visits == visits) {
      ++visits;
      ++place.visits;
      return place;
    }
    best.key() *= (1.0 + place.modes_visits) / (1.0 + visits);
    place.modes_visits = visits;
    unvisited_.insert(std::move(best));
  }
}

// What has just made progress may well do so again, and so may any plain move.
Batch Search::first_visit() {
  const Place& place = take_unvisited();
  Batch batch = batch_at(place);
  batch.tries.clear();
  if (place.is_minor) {
    batch.watch = Batch::Watch::seldom;
  }
  Step again = place.path.back();
  if (!place.is_minor && again.kind != Step::Kind::set && again.wait < time_to_settle) {
    again.times = 1;
    batch.tries.push_back({again, again, again});
  }
  const Path releases = walker_.releases(place.path);
  const std::vector<Path> moves = walker_.moves(most_moves_tried, place.is_minor ? 2.5 : 5);
  const std::size_t tail =
      batch.watch == Batch::Watch::seldom ? steps_worth_a_try(place, moves.size()) : 0;
  for (const Path& move : moves) {
    const Path first = dice_.chance(0.7) ? joined(releases, move) : joined(move, releases);
    batch.tries.push_back(joined(first, walker_.walk(tail)));
  }
  for (int count = place.is_minor ? 0 : inventor_.is_heard() ? 3 : 1; count > 0; --count) {
    batch.tries.push_back(inventor_.invent());
  }
  return batch;
}

Batch Search::walks() {
  const Place& place = places_[choose_place()];
  inventor_.recall(place.path, place.printed);
  Batch batch{.start = place.path};
  while (batch.tries.size() < walks_in_a_batch) {
    batch.tries.push_back(
        joined(walker_.releases(place.path), walker_.walk(dice_.pick({12, 25, 25, 60}))));
  }
  return batch;
}

Batch Search::costly_batch() {
  if (!costly_follow_ups_.empty() && dice_.chance(0.85)) {
    return std::move(costly_follow_ups_.extract(std::prev(costly_follow_ups_.end())).mapped());
  }
  Batch batch{.start = places_[choose_place()].path, .is_costly = true};
  for (std::size_t count = 0; count < tries_in_a_batch / 2; ++count) {
    batch.tries.push_back(inventor_.invent_loop());
  }
  return batch;
}

Batch Search::followed_up() {
  Batch batch = std::move(follow_ups_.extract(std::prev(follow_ups_.end())).mapped());
  if (batch.tries.front().empty()) {
    batch.tries = inventor_.type_words(batch.tries.size());
    batch.watch = Batch::Watch::every_step;
  }
  return batch;
}

// The one that is furthest behind its share, of those that have something to do.
Search::Method Search::choose_method() {
  Method chosen = Method::invention;
  double least = HUGE_VAL;
  for (std::size_t index = 0; index < accounts_.size(); ++index) {
    const auto method = static_cast<Method>(index);
    const Account& account = accounts_[index];
    const bool is_idle =
        (method == Method::follow_up && follow_ups_.empty()) ||
        (method == Method::first_visit && unvisited_.empty()) ||
        (method == Method::costly && costly_follow_ups_.empty() && inventor_.fruitful().empty());
    const double usual = (account.work + work_of_a_process) / std::max(account.batches, 1.0);
    const double taken = (account.work + account.planned * usual) / account.share;
    if (!is_idle && taken < least) {
      least = taken;
      chosen = method;
    }
  }
  ++accounts_[static_cast<std::size_t>(chosen)].planned;
  return chosen;
}

Batch Search::next_batch(Method method) {
  switch (method) {
    case Method::follow_up:
      return followed_up();
    case Method::first_visit:
      return first_visit();
    case Method::walk:
      return walks();
    case Method::costly:
      if (Batch batch = costly_batch(); !batch.tries.front().empty()) {
        return batch;
      }
      break;
    case Method::invention:
      break;
  }
  return invented();
}

Batch Search::invented() {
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
