// What the checks on every display share: each judges it only when it is whole.
#pragma once

#include <functional>
#include <string>

#include "harness/bench/bench.hpp"

namespace avrhil {

class Display;

class DisplayChecks {
 public:
  // Nothing that it shows changes for `duration`.
  Match expect_steady(Duration duration) const;
  // Its whole text, or a digest of its picture.
  std::string shows() const;
  Match expect_shows(const std::string& content, Duration within = usual_wait) const;

 protected:
  DisplayChecks(Bench& bench, Display& display) : bench_(bench), display_(display) {}
  ~DisplayChecks() = default;

  // What it shows, for a failure.
  virtual std::string describe() const = 0;

  // Waits for what is being written. In a wait's condition it cannot, and does nothing.
  void settle() const;
  // A check on a state, judged from now. `call` is as a script has it: expect_angle(90).
  Match expect_state(const std::string& call, const std::string& wanted, Duration within,
                     const std::function<bool()>& holds) const;

  // A search gives the latest time at which any piece of the thing was written, if it is showing.
  // It prefers a place where that time is `from` or later.
  using Search = std::function<std::optional<Cycles>(Cycles from)>;
  // Checks on a thing that must have been written since the latest stimulus.
  Match expect_written(const std::string& call, const std::string& wanted,
                       const CheckOptions& options, const Search& search,
                       const std::function<std::string()>& closest = {}) const;
  Match expect_not_written(const std::string& call, const std::string& unwanted, Duration duration,
                           std::optional<Duration> since, const Search& search) const;

  // Refuses a number outside 1 to `count`, and gives it counted from 0.
  int index_of(const std::string& what, std::int64_t number, std::size_t count) const;
  Bench& bench() const { return bench_; }

 private:
  bool await(const std::function<bool()>& holds, Cycles deadline) const;
  bool happens(const std::function<bool()>& holds, Duration duration) const;
  std::string title() const;

  Bench& bench_;
  Display& display_;
};

}  // namespace avrhil
