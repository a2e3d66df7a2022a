// Works out which stimuli the firmware answered, as a person at the board would judge it.
#include <algorithm>
#include <set>
#include <utility>

#include "harness/bench/bench.hpp"
#include "harness/bench/causes/causes.hpp"
#include "simulator/parts/controls.hpp"
#include "simulator/parts/settings.hpp"

namespace avrhil::causes {
namespace {

using namespace std::chrono_literals;

// What changed this shortly before the stimuli, and still does this long after them, goes on by
// itself, as a heartbeat or a status line does.
constexpr Duration evidence_lead = 1100ms;
constexpr Duration long_after = 500ms;
constexpr Duration rest_before_echo = 100ms;
constexpr Duration latest_echo = 10ms;

std::vector<bool> answering_channels(const Board& board) {
  std::set<std::string> inputs;
  for (Controllable* input : board.parts<Controllable>()) {
    inputs.insert(full_name(dynamic_cast<Part&>(*input).description()));
  }
  const std::set<ChannelKind> silent{ChannelKind::button, ChannelKind::serial_in,
                                     ChannelKind::analog, ChannelKind::power, ChannelKind::warning};
  std::vector<bool> answers;
  for (const Channel& channel : board.trace().channels()) {
    answers.push_back(!silent.contains(channel.kind) && !inputs.contains(channel.name));
  }
  return answers;
}

void leave_out_background(Bench& bench, Cycles began, std::vector<bool>& answers) {
  const Cycles late = bench.stimuli_ended_at() + bench.cycles(long_after);
  std::vector<bool> came_before(answers.size());
  bench.board().trace().for_each(
      [&](const Event& event) {
        if (event.at < began) {
          came_before[event.channel] = true;
        } else if (event.at > late && came_before[event.channel]) {
          answers[event.channel] = false;
        }
      },
      std::max<Cycles>(0, began - bench.cycles(evidence_lead)));
}

}  // namespace

Evidence gather_evidence(Bench& bench) {
  Evidence evidence{bench};
  Cycles began = bench.stimulus_at();
  std::vector<Press>& presses = evidence.presses;
  for (const PressRecord& record : bench.state<PressLog>().presses) {
    if (record.pressed_at >= bench.power().started_at()) {
      presses.push_back({record, record.pressed_at >= bench.stimuli_began_at()});
      began = presses.back().is_recent ? std::min(began, record.pressed_at) : began;
    }
  }
  std::stable_sort(presses.begin(), presses.end(), [](const Press& one, const Press& other) {
    return one.seen_at < other.seen_at;
  });
  std::vector<bool> answers = answering_channels(bench.board());
  const std::vector<bool> may_answer = answers;
  leave_out_background(bench, began, answers);
  std::vector<Cycles> changed_at(answers.size(), -never);
  const Cycles rest = bench.cycles(rest_before_echo);
  const Cycles from = presses.empty() ? began : std::min(began, presses.front().seen_at);
  std::size_t seen = 0;
  bench.board().trace().for_each(
      [&](const Event& event) {
        while (seen < presses.size() && presses[seen].seen_at < event.at) {
          ++seen;
        }
        // Even what also changes by itself answers a press, if it stirs from rest just then.
        const bool was_at_rest =
            std::exchange(changed_at[event.channel], event.at) < event.at - rest;
        const bool is_echo = may_answer[event.channel] && was_at_rest && seen > 0 &&
                             event.at - presses[seen - 1].seen_at <= bench.cycles(latest_echo);
        if (answers[event.channel] && event.at > began) {
          evidence.stimuli_were_answered = true;
        }
        if (seen > 0 && (answers[event.channel] || is_echo)) {
          presses[seen - 1].was_answered = true;
        }
      },
      std::max<Cycles>(0, from - rest));
  return evidence;
}

}  // namespace avrhil::causes
