// The pieces that a timeline's JSON is written from, and the means to keep it small.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "harness/report/recording.hpp"

namespace avrhil {

// Any bytes, made printable and quoted.
std::string json_string(std::string_view text);
std::string json_array(const std::vector<std::string>& values);

// The items of one lane, in order. Past its budget it keeps the first and the latest, and one item
// in between says how many are left out.
class LaneItems {
 public:
  explicit LaneItems(const Clock& clock) : clock_(clock) {}

  // `fields` are further members of the item's object: "\"hz\":440".
  void add(Cycles at, Cycles end, std::string_view fields = {});
  bool empty() const { return first_.empty(); }
  std::string json() const;

 private:
  struct Item {
    Cycles at;
    Cycles end;
    std::string fields;
  };

  std::string json_of(const Item& item) const;

  Clock clock_;
  std::vector<Item> first_;
  std::deque<Item> latest_;
  Item gap_{};
  std::size_t left_out_ = 0;
};

// Chooses among the states of something that may change very often: all of the first `budget`, then
// about `budget` spread over the run, and up to `budget` in its last second.
class StateSampler {
 public:
  StateSampler(const Recording& recording, std::size_t budget);

  // Whether to keep the state that lasts from `at` until `end`. A lasting one is always kept.
  bool keeps(Cycles at, Cycles end);

 private:
  std::size_t early_left_;
  std::size_t late_left_;
  Cycles late_from_;
  Cycles spacing_;
  Cycles run_end_;
};

}  // namespace avrhil
