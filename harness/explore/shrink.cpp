#include "harness/explore/shrink.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/explore/words.hpp"

namespace avrhil::explore {
namespace {

constexpr int most_replays = 1'000;
constexpr std::uint64_t most_work_to_shrink = 10'000'000'000;
constexpr int most_detours_refused = 30;
constexpr int fewest_times_with_slack = 8;
constexpr int slack = 40;
constexpr int most_times_counted_up = 12;
constexpr std::size_t fewest_times_folded = 3;
constexpr std::size_t shortest_overflow = 10;
constexpr int usual_wait_ms = 100;
constexpr std::array round_waits{usual_wait_ms, 500,    1'000,  2'000, 3'000,
                                 5'000,         10'000, 30'000, 60'000};
constexpr int longest_press_ms = 5'000;
constexpr std::size_t most_steps_paired = 8;
constexpr std::size_t longest_text_combed = 24;

Path without(Path path, std::size_t first, std::size_t count) {
  const auto begin = path.begin() + static_cast<std::ptrdiff_t>(first);
  path.erase(begin, begin + static_cast<std::ptrdiff_t>(count));
  return path;
}

class Shrinker {
 public:
  Shrinker(const Stage& stage, const Knowledge& knowledge, Finding finding)
      : stage_(stage), knowledge_(knowledge), finding_(std::move(finding)) {}

  Finding shrink() {
    leads_there(path());
    for (Path before; before != path() && may_go_on();) {
      before = path();
      cut_detours();
      open_loops();
      drop_steps();
      fold_cycles();
      join_repeats();
      for (std::size_t index = 0; index < path().size(); ++index) {
        simplify(index);
      }
    }
    return finding_;
  }

 private:
  const Path& path() const { return finding_.path; }

  bool may_go_on() const { return replays_ < most_replays && work_ < most_work_to_shrink; }

  // If so, it becomes the finding. Its last step is then repeated only as often as was needed.
  bool leads_there(Path candidate) {
    const Outcome outcome = replay(stage_, knowledge_, candidate);
    ++replays_;
    work_ += outcome.work;
    if (!outcome.trouble || outcome.trouble->key != finding_.trouble.key ||
        outcome.trouble->fault != finding_.trouble.fault) {
      refused_.push_back(std::move(candidate));
      return false;
    }
    if (!candidate.empty() && outcome.steps.size() == candidate.size()) {
      candidate.back().times = outcome.steps.back().times;
    }
    finding_ = {*outcome.trouble, std::move(candidate)};
    sightings_ = outcome.steps;
    return true;
  }

  bool accept(Path candidate) {
    return candidate != path() && may_go_on() && std::ranges::count(refused_, candidate) == 0 &&
           leads_there(std::move(candidate));
  }

  // A loop at the end may do the work of the steps that are left out, if it runs a little longer.
  bool leave_out(std::size_t first, std::size_t count) {
    Path candidate = without(path(), first, count);
    if (first < candidate.size() && candidate.back().times >= fewest_times_with_slack) {
      candidate.back().times += slack;
    }
    return accept(std::move(candidate));
  }

  // Steps that come back to a state that the firmware was in before, the longest rows first.
  void cut_detours() {
    int refusals = 0;
    for (std::size_t count = path().size(); count > 0; --count) {
      for (std::size_t before = 0;
           before + count + 1 < sightings_.size() && refusals < most_detours_refused; ++before) {
        if (sightings_[before].digest == sightings_[before + count].digest &&
            !leave_out(before + 1, count)) {
          ++refusals;
        }
      }
    }
  }

  // A few steps that come over and over are a loop.
  void fold_cycles() {
    for (std::size_t first = 0; first < path().size(); ++first) {
      for (std::size_t length = 2;
           length <= longest_cycle && first + fewest_times_folded * length <= path().size();
           ++length) {
        std::size_t end = first;
        while (end < path().size() && path()[end].times == 1 && path()[end].body.empty() &&
               path()[end].is_like(path()[first + (end - first) % length])) {
          ++end;
        }
        const std::size_t times = (end - first) / length;
        const auto begin = path().begin() + static_cast<std::ptrdiff_t>(first);
        const Path body(begin, begin + static_cast<std::ptrdiff_t>(length));
        const auto is_like_first = [&](const Step& step) { return step.is_like(body.front()); };
        if (times >= fewest_times_folded && !std::ranges::all_of(body, is_like_first)) {
          Path candidate = without(path(), first + 1, times * length - 1);
          candidate[first] = repeated(body, static_cast<int>(times));
          accept(std::move(candidate));
        }
      }
    }
  }

  template <typename Change>
  bool change(std::size_t index, const Change& make) {
    Path candidate = path();
    make(candidate.at(index));
    return accept(std::move(candidate));
  }

  // A step may be needed not at all, or only once the loop has done its work.
  void take_out_of_loop(std::size_t index, std::size_t inner) {
    const Step loop = path()[index];
    if (loop.body.size() < 2) {
      return;
    }
    Path candidate = path();
    candidate[index] = repeated(without(loop.body, inner, 1), loop.times);
    if (accept(candidate)) {
      return;
    }
    candidate.insert(candidate.begin() + static_cast<std::ptrdiff_t>(index + 1), loop.body[inner]);
    if (!accept(candidate) && --candidate[index].times > 0) {
      accept(std::move(candidate));
    }
  }

  // The steps of a loop that runs once are ordinary ones. Any other loop loses what it can.
  void open_loops() {
    for (std::size_t index = 0; index < path().size(); ++index) {
      // A body may get much shorter at once, when what is left of it repeats itself.
      for (std::size_t inner = path()[index].body.size(); inner-- > 0;) {
        if (inner < path()[index].body.size()) {
          take_out_of_loop(index, inner);
        }
      }
      if (const Step loop = path()[index]; loop.kind == Step::Kind::loop && loop.times <= 2) {
        Path candidate = without(path(), index, 1);
        for (int time = 0; time < loop.times; ++time) {
          candidate.insert(candidate.begin() + static_cast<std::ptrdiff_t>(index),
                           loop.body.begin(), loop.body.end());
        }
        accept(std::move(candidate));
      }
    }
  }

  void drop_steps() {
    for (std::size_t count = std::max<std::size_t>(path().size() / 2, 1); count > 0; count /= 2) {
      for (std::size_t first = 0; first + count <= path().size();) {
        first += leave_out(first, count) ? 0 : std::max<std::size_t>(count / 2, 1);
      }
    }
    // One step may undo another.
    for (std::size_t second = 1; second < path().size() && path().size() <= most_steps_paired;
         ++second) {
      for (std::size_t first = 0; first < second && second < path().size(); ++first) {
        accept(without(without(path(), second, 1), first, 1));
      }
    }
  }

  void join_repeats() {
    for (std::size_t index = 1; index < path().size();) {
      Path candidate = without(path(), index, 1);
      Step& step = candidate[index - 1];
      const Step& next = path()[index];
      if (next.kind == Step::Kind::wait && step.times == 1) {
        step.wait += next.wait * next.times;
      } else if (step.kind == Step::Kind::turn && next.kind == step.kind &&
                 next.input == step.input && step.value * next.value > 0) {
        step.value = step.value * step.times + next.value * next.times;
        step.times = 1;
      } else if (step.is_like(next)) {
        step.times += next.times;
      } else {
        ++index;
        continue;
      }
      index += accept(std::move(candidate)) ? 0 : 1;
    }
  }

  // Steps may matter only for the time that they take. A wait then takes their place, or a reader
  // would look to them for the cause.
  bool take_fewer(std::size_t index, int fewer) {
    Path candidate = path();
    Step left_out = candidate[index];
    left_out.times = fewer;
    const bool takes_all = fewer == candidate[index].times;
    candidate[index].times -= fewer;
    if (takes_all) {
      candidate = without(std::move(candidate), index, 1);
    }
    if (accept(candidate)) {
      return true;
    }
    if (takes_all && left_out.kind == Step::Kind::wait && fewer == 1) {
      return false;
    }
    // A press lasts until the firmware reads it, which may be seconds.
    const auto time = static_cast<int>(milliseconds_of({left_out}));
    for (const int wait : {time, time + longest_press_ms}) {
      Path with_wait = candidate;
      with_wait.insert(with_wait.begin() + static_cast<std::ptrdiff_t>(index + (takes_all ? 0 : 1)),
                       Step{.wait = wait});
      if (accept(std::move(with_wait))) {
        return true;
      }
      if (left_out.kind != Step::Kind::press || fewer > 1) {
        break;
      }
    }
    return false;
  }

  void simplify(std::size_t index) {
    // A cursor that goes round may stand where it does after a few moves.
    for (int times = 1; times <= most_times_counted_up && times + 1 < path()[index].times;
         ++times) {
      change(index, [&](Step& step) { step.times = times; });
    }
    // The search mostly stops at the very repeat that matters.
    if (path()[index].times > 1 && take_fewer(index, 1)) {
      for (int fewer = path()[index].times - 1; fewer > 0;) {
        fewer = fewer < path()[index].times && take_fewer(index, fewer) ? fewer : fewer / 2;
      }
    }
    if (take_fewer(index, path()[index].times)) {
      return;
    }
    const Step step = path()[index];
    const bool is_held = step.kind == Step::Kind::set && step.value != 0 &&
                         stage_.inputs().at(step.input).has_press();
    if (is_held || step.kind == Step::Kind::press) {
      change(index, [](Step& plain) {
        plain.kind = Step::Kind::press;
        plain.value = 0;
      });
    }
    round_value(index);
    if (!step.body.empty()) {
      change(index, [](Step& loop) {
        for (Step& inner : loop.body) {
          inner.wait = inner.kind == Step::Kind::wait ? inner.wait : usual_wait_ms;
          inner.value = inner.kind == Step::Kind::press ? 0 : inner.value;
        }
      });
    }
    shorten_text(index);
    for (const int wait : round_waits) {
      if (step.kind == Step::Kind::loop && step.wait == 0) {
        break;
      }
      if ((wait != usual_wait_ms && wait > path()[index].wait) || wait == path()[index].wait ||
          change(index, [&](Step& shorter) { shorter.wait = wait; })) {
        break;
      }
    }
  }

  // Digits that do not matter would suggest that they do.
  void round_value(std::size_t index) {
    const Step step = path()[index];
    if (step.kind == Step::Kind::turn) {
      for (double fewer = std::trunc(step.value / 2); fewer != 0;) {
        const bool is_done = std::abs(fewer) < std::abs(path()[index].value) &&
                             change(index, [&](Step& less) { less.value -= fewer; });
        fewer = is_done ? fewer : std::trunc(fewer / 2);
      }
    }
    if (step.kind != Step::Kind::set && step.kind != Step::Kind::press) {
      return;
    }
    const Input& input = stage_.inputs().at(step.input);
    const bool is_hold = step.kind == Step::Kind::press;
    for (const double parts : {0.001, 0.01, 0.1, 1.0, 10.0, 100.0}) {
      const double value = std::round(step.value * parts) / parts + 0.0;
      const bool fits = is_hold ? value > 0
                                : value >= input.minimum && value <= input.maximum &&
                                      parts * (input.maximum - input.minimum) > 1;
      if (value == step.value || (fits && change(index, [&](Step& set) { set.value = value; }))) {
        return;
      }
    }
  }

  void shorten_text(std::size_t index) {
    const auto length = [&] { return path()[index].text.size(); };
    for (std::size_t count = length() / 2; count > 0; count /= 2) {
      // In a long text, which is mostly one letter, a few places are enough to try.
      const std::size_t stride =
          length() > longest_text_combed ? std::max(count, length() / 3) : count;
      for (std::size_t first = 0; first + count <= length() && count < length();) {
        first += change(index, [&](Step& step) { step.text.erase(first, count); }) ? 0 : stride;
      }
    }
  }

  const Stage& stage_;
  const Knowledge& knowledge_;
  Finding finding_;
  std::vector<Sighting> sightings_;  // of its steps
  std::vector<Path> refused_;
  int replays_ = 0;
  std::uint64_t work_ = 0;
};

bool differ_only_in_length(const Step& one, const Step& other) {
  if (one.is_like(other)) {
    return true;
  }
  const std::string first = command_of(one.text);
  const std::string second = command_of(other.text);
  return std::min(one.text.size(), other.text.size()) >= shortest_overflow &&
         (first == second || std::min(first.size(), second.size()) >= shortest_overflow);
}

}  // namespace

Finding shrink(const Stage& stage, const Knowledge& knowledge, Finding finding) {
  return Shrinker(stage, knowledge, std::move(finding)).shrink();
}

bool are_one_overflow(const Finding& one, const Finding& other) {
  const auto is_wreck = [](const Trouble& trouble) {
    return std::ranges::any_of(
        std::array{FaultKind::restart, FaultKind::stack, FaultKind::memory, FaultKind::opcode},
        [&](FaultKind kind) { return name_of(kind) == trouble.fault; });
  };
  const auto actions_of = [](Path path) {
    std::erase_if(path, [](const Step& step) { return step.kind == Step::Kind::wait; });
    return path;
  };
  const Path actions = actions_of(one.path);
  const bool has_length = std::ranges::any_of(actions, [](const Step& step) {
    return step.times > 1 || step.text.size() >= shortest_overflow;
  });
  return is_wreck(one.trouble) && is_wreck(other.trouble) && has_length &&
         std::ranges::equal(actions, actions_of(other.path), differ_only_in_length);
}

}  // namespace avrhil::explore
