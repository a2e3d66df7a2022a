#include "harness/explore/shrink.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace avrhil::explore {
namespace {

constexpr int most_replays = 400;
constexpr int milliseconds_of_a_replay = 30'000;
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
  Shrinker(const Stage& stage, Finding finding) : stage_(stage), finding_(std::move(finding)) {}

  Finding shrink() {
    for (Path before; before != path() && replays_left_ > 0;) {
      before = path();
      open_loops();
      drop_steps();
      join_repeats();
      for (std::size_t index = 0; index < path().size(); ++index) {
        simplify(index);
      }
    }
    return finding_;
  }

 private:
  const Path& path() const { return finding_.path; }

  bool accept(Path candidate) {
    if (candidate == path() || std::ranges::count(refused_, candidate) > 0 ||
        replays_left_-- <= 0) {
      return false;
    }
    // A long way counts as several.
    replays_left_ -= static_cast<int>(milliseconds_of(candidate) / milliseconds_of_a_replay);
    const std::optional<Trouble> trouble = stage_.replay(candidate);
    if (!trouble || trouble->key != finding_.trouble.key ||
        trouble->title != finding_.trouble.title) {
      refused_.push_back(std::move(candidate));
      return false;
    }
    finding_ = {*trouble, std::move(candidate)};
    return true;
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
      for (std::size_t inner = path()[index].body.size(); inner-- > 0;) {
        take_out_of_loop(index, inner);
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
        first += accept(without(path(), first, count)) ? 0 : std::max<std::size_t>(count / 2, 1);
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
  Finding finding_;
  std::vector<Path> refused_;
  int replays_left_ = most_replays;
};

}  // namespace

Finding shrink(const Stage& stage, Finding finding) {
  return Shrinker(stage, std::move(finding)).shrink();
}

}  // namespace avrhil::explore
