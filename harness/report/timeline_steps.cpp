#include "harness/report/timeline_steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "harness/bench/bench.hpp"

namespace avrhil {
namespace {

// For each cycle at which a step began, and each channel that changed then: how many steps had
// begun at that cycle when it first did.
struct ChangesAtSteps {
  std::map<Cycles, std::map<ChannelId, std::size_t>> at;
  // The trace's observer outlives the bench, and learns from this that the bench is gone.
  std::shared_ptr<bool> presence = std::make_shared<bool>();
};

std::string place_fields(const ScriptPlace& place) {
  return fmt::format(R"("file":{},"line":{})", json_string(place.file), place.line);
}

void note_change(const std::deque<ScriptStep>& steps, const Event& event, ChangesAtSteps& changes) {
  changes.at.erase(changes.at.begin(), changes.at.lower_bound(steps.front().begin));
  const auto first = std::partition_point(
      steps.begin(), steps.end(), [&](const ScriptStep& step) { return step.begin < event.at; });
  changes.at[event.at].try_emplace(event.channel, steps.end() - first);
}

// `begun` steps had begun at the cycle, this one included.
std::vector<std::string> changed_afterwards(Bench& bench, Cycles cycle, std::size_t begun) {
  const auto& changes = bench.state<ChangesAtSteps>().at;
  const std::vector<Channel>& channels = bench.board().trace().channels();
  const auto found = changes.find(cycle);
  std::vector<std::string> changed;
  if (found == changes.end()) {
    return changed;
  }
  // A restart also changes what has no event of its own: displays, tones and the screen.
  const bool restarts =
      std::any_of(found->second.begin(), found->second.end(), [&](const auto& change) {
        return change.second > begun && channels[change.first].kind == ChannelKind::power;
      });
  for (ChannelId id = 0; id < channels.size(); ++id) {
    const auto change = found->second.find(id);
    if (change == found->second.end() ? restarts : change->second > begun) {
      changed.push_back(std::to_string(id));
    }
  }
  return changed;
}

}  // namespace

void follow_steps(Bench& bench) {
  bench.board().trace().observe_all(
      [&bench, presence = std::weak_ptr(bench.state<ChangesAtSteps>().presence),
       &steps = bench.steps()](const Event& event) {
        if (!presence.expired() && !steps.empty() && steps.back().begin == event.at) {
          note_change(steps, event, bench.state<ChangesAtSteps>());
        }
      });
}

LaneItems step_items(Bench& bench) {
  const Clock& clock = bench.board().clock();
  LaneItems items(clock);
  Cycles latest_begin = never;
  std::size_t begun = 0;
  for (const ScriptStep& step : bench.steps()) {
    begun = std::exchange(latest_begin, step.begin) == step.begin ? begun + 1 : 1;
    std::string fields =
        fmt::format(R"("text":{},"failed":{},{},"caller":{{{}}})", json_string(step.text),
                    step.failed, place_fields(step.place), place_fields(step.caller));
    if (step.seen) {
      fields += R"(,"seen_at":)" + json_time(clock, step.seen->at);
      fields += step.seen->part.empty() ? "" : R"(,"part":)" + json_string(step.seen->part);
    }
    const Cycles moment = step.seen ? step.seen->at : step.end;
    if (moment >= step.begin) {
      const auto changed = changed_afterwards(bench, moment, moment == step.begin ? begun : 0);
      fields += changed.empty() ? "" : R"(,"before":)" + json_array(changed);
    }
    items.add(step.begin, step.end, fields);
  }
  return items;
}

std::vector<Cycles> step_moments(const Bench& bench) {
  std::vector<Cycles> moments;
  for (const ScriptStep& step : bench.steps()) {
    moments.insert(moments.end(), {step.begin, step.end, step.seen ? step.seen->at : step.end});
  }
  std::sort(moments.begin(), moments.end());
  return moments;
}

bool rests_on_readings(const ScriptStep& step) {
  return !step.seen &&
         (step.failed || step.text.starts_with("expect") || step.text.starts_with("wait up to"));
}

}  // namespace avrhil
