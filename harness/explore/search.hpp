// Keeps the ways that reach something new, and goes on from them.
#pragma once

#include <functional>
#include <map>

#include "harness/explore/follow_ups.hpp"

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
    int visits = 0;
  };
  // The places that were new for one reason. Each reason gets its turn, however many places it has.
  struct Group {
    std::vector<std::size_t> places;
    int visits = 0;
  };

  Batch next_batch();
  Batch costly_batch();
  Batch first_visit();
  Batch batch_at(const Place& place);
  void follow_up(const Path& path, const Sighting& sighting, const Reasons& reasons,
                 double promise);
  void plan_words(const Path& path, double promise);
  void plan(double promise, Batch batch);
  std::size_t choose_place();
  void run_round(const std::vector<Batch>& batches);
  void take_outcome(const Batch& batch, const Path& tried, const Outcome& outcome);
  void take_sighting(const Path& path, const Sighting& sighting, bool is_dead_end);
  void note_trouble(const Trouble& trouble, const Path& path);

  const Stage& stage_;
  unsigned jobs_;
  Dice dice_;
  Knowledge knowledge_;
  Inventor inventor_;
  FollowUps planner_;
  std::vector<Place> places_;
  std::map<std::pair<Feature::Kind, std::uint32_t>, Group> groups_;
  std::multimap<double, std::size_t> unvisited_;  // the most promising last
  std::multimap<double, Batch> follow_ups_;       // likewise
  std::multimap<double, Batch> costly_follow_ups_;
  std::vector<Finding> findings_;
  std::uint64_t runs_ = 0;
  std::uint64_t work_ = 0;
  std::uint64_t costly_work_ = 0;
};

}  // namespace avrhil::explore
