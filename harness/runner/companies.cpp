#include "harness/runner/companies.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "harness/runner/trial.hpp"
#include "harness/script/scenario_file.hpp"

namespace avrhil {
namespace {

// A company's results come all at once, and it has only its share of the jobs.
constexpr std::size_t largest_company = 8;

auto beginning_of(const Trial& trial, bool is_observed) {
  const ScenarioFile& file = *trial.scenario->source;
  const BenchOptions& bench = file.scenarios().at(trial.scenario->position).bench;
  return std::tuple(trial.suite, &file, trial.seed, bench.timeout, bench.allow, is_observed);
}

}  // namespace

std::vector<Company> form_companies(std::span<const Trial> trials, std::size_t observed,
                                    const RunOptions& options) {
  // Such an observer is told at cycle 0 which scenario it sees.
  const bool is_followed = std::ranges::any_of(
      options.observers, [](const RunObserver& observer) { return observer.started != nullptr; });
  std::vector<Company> companies;
  std::map<decltype(beginning_of(trials[0], true)), std::size_t> open;
  for (std::size_t place = 0; place < trials.size(); ++place) {
    if (is_followed || !can_share_opening(trials[place])) {
      companies.push_back({place});
      continue;
    }
    const auto beginning = beginning_of(trials[place], place < observed);
    const auto [entry, is_new] = open.try_emplace(beginning, companies.size());
    if (is_new) {
      companies.emplace_back();
    }
    Company& company = companies[entry->second];
    company.push_back(place);
    if (company.size() == largest_company) {
      open.erase(entry);
    }
  }
  return companies;
}

}  // namespace avrhil
