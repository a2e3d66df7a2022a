// Keeps the ways that reach something new, and goes on from them.
#pragma once

#include <array>
#include <functional>
#include <map>

#include "harness/explore/follow_ups.hpp"
#include "harness/explore/walker.hpp"

namespace avrhil::explore {

struct Finding {
  Trouble trouble;
  Path path;
};

struct SearchBudget {
  std::uint64_t runs;
  std::uint64_t work;  // as Outcome::work counts it
};

class Search {
 public:
  static constexpr std::size_t most_findings = 10;

  Search(const Stage& stage, std::uint64_t seed, unsigned jobs);

  // `progressed` is called now and then.
  void run(const SearchBudget& budget, const std::function<void()>& progressed);

  std::uint64_t runs() const { return runs_; }
  std::uint64_t work() const { return work_; }
  const Knowledge& knowledge() const { return knowledge_; }
  // By flash word, over all the runs.
  const std::vector<bool>& executed() const { return knowledge_.executed; }
  // In the order of their finding, each with the shortest way to it so far.
  const std::vector<Finding>& findings() const { return findings_; }

 private:
  using Reasons = std::set<std::pair<Feature::Kind, std::uint32_t>>;

  struct Place {
    Path path;
    std::uint64_t at;  // in milliseconds
    std::string printed;
    bool needs_watching;  // only its comparisons tell it from others
    bool is_minor;        // only a combination of known values does
    std::uint64_t mode;
    int modes_visits = 0;  // when its promise was last worked out
    int visits = 0;
  };
  // The places that were new for one reason. Each reason gets its turn, however many places it has.
  struct Group {
    std::vector<std::size_t> places;
    std::uint64_t grew_at = 0;  // in steps seen
    int visits = 0;
  };

  // The ways to make a batch. Each gets a fixed share of the work.
  enum class Method : std::uint8_t { follow_up, first_visit, invention, walk, costly };
  struct Account {
    double share;
    double work = 0;
    double batches = 0;  // that have been run
    double planned = 0;  // for this round
  };
  struct Planned {
    Method method;
    Batch batch;
  };

  Method choose_method();
  Batch next_batch(Method method);
  Batch followed_up();
  Batch invented();
  Batch walks();
  std::size_t steps_worth_a_try(const Place& place, std::size_t tries) const;
  Batch costly_batch();
  Place& take_unvisited();
  Batch first_visit();
  Batch batch_at(const Place& place);
  void follow_up(const Path& path, const Sighting& sighting, const Reasons& reasons,
                 double promise);
  double promise_of(const Reasons& reasons) const;
  void plan_pumps(const Path& path, const Sighting& sighting, double promise);
  void plan_words(const Path& path, double promise);
  void plan(double promise, Batch batch);
  std::size_t choose_place();
  void run_round(const std::vector<Planned>& round);
  void take_outcome(const Batch& batch, const Outcome& outcome);
  void take_sighting(const Path& path, const Sighting& sighting, bool is_dead_end);
  void note_trouble(const Trouble& trouble, const Path& path);

  const Stage& stage_;
  unsigned jobs_;
  Dice dice_;
  Knowledge knowledge_;
  Inventor inventor_;
  FollowUps planner_;
  Walker walker_;
  std::vector<Place> places_;
  std::map<std::pair<Feature::Kind, std::uint32_t>, Group> groups_;
  std::multimap<double, std::size_t> unvisited_;  // the most promising last
  std::multimap<double, Batch> follow_ups_;       // likewise
  std::multimap<double, Batch> costly_follow_ups_;
  std::vector<Finding> findings_;
  std::map<std::uint64_t, int> visits_of_modes_;
  std::uint64_t steps_seen_ = 0;
  std::uint64_t runs_ = 0;
  std::uint64_t work_ = 0;
  std::array<Account, 5> accounts_{{{0.22}, {0.3}, {0.16}, {0.16}, {0.16}}};  // by Method
};

}  // namespace avrhil::explore
