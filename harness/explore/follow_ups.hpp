// Tries that follow from what a step has shown: what the firmware compared, and when it saved.
#pragma once

#include <map>
#include <set>
#include <string>

#include "harness/explore/inventor.hpp"

namespace avrhil::explore {

class FollowUps {
 public:
  FollowUps(const std::vector<Input>& inputs, Inventor& inventor)
      : inputs_(inputs), inventor_(inventor) {}

  // `sighting` is of the last step. A batch may have no tries.
  std::vector<Batch> after(const Path& path, const Sighting& sighting, bool has_new_code);
  // If the last step saved something: a power cut in each write, and one after them all.
  Batch power_cuts(const Path& path, const Sighting& sighting);
  // The last steps over and over, in case they count something or use something up.
  Batch repeats(const Path& path);
  // The same for a cycle that has just moved a cell.
  std::vector<Path> pumps(const Path& path, const Cycle& cycle, bool is_gauge);
  // Until each time that the firmware seems to be waiting for.
  std::vector<Batch> waits(const Path& path, const Sighting& sighting);
  // An edit may have spoilt a checksum. These are its steps with the sum that the firmware worked
  // out.
  std::vector<Path> repairs(const Path& start, const Step& edit, const Sighting& sighting);

 private:
  Path other_texts(const Step& step, const Sighting& sighting, bool has_new_code);
  Path other_values(const Step& step, const Sighting& sighting) const;
  Batch other_keys(const Path& path, const Sighting& sighting) const;

  const std::vector<Input>& inputs_;
  Inventor& inventor_;
  std::set<std::string> texts_planned_;
  std::set<std::pair<std::size_t, std::string>> repairs_planned_;  // with the steps before each
  std::map<std::uint32_t, Path> pumps_planned_;                    // for each cell
  std::map<int, int> waits_planned_;                               // of each length
};

}  // namespace avrhil::explore
