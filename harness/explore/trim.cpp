#include "harness/explore/trim.hpp"

#include <algorithm>

#include "harness/explore/words.hpp"

namespace avrhil::explore {
namespace {

constexpr int wait_that_is_plain = 100;
constexpr std::size_t longest_plain_line = 20;

bool is_unfinished(const Step& step) {
  return step.kind == Step::Kind::send && step.times == 1 &&
         (is_binary(step.text) || step.text.find_first_of("\r\n") == std::string::npos);
}

}  // namespace

Path trimmed(Path path, const std::function<bool(const Path&)>& still_gets_there) {
  const auto change = [&](const auto& make) {
    Path candidate = path;
    make(candidate);
    const bool is_better = candidate != path && still_gets_there(candidate);
    path = is_better ? candidate : path;
    return is_better;
  };
  for (auto count = std::ssize(path) - 1; count > 0; count /= 2) {
    for (std::ptrdiff_t first = 0; first + count < std::ssize(path);) {
      const auto drop = [&](Path& steps) {
        steps.erase(steps.begin() + first, steps.begin() + first + count);
      };
      first += change(drop) ? 0 : count;
    }
  }
  change([](Path& steps) {
    Step& last = steps.back();
    last.times = 1;
    if (last.kind == Step::Kind::press) {
      last.value = 0;
    }
    if (last.kind != Step::Kind::wait && last.kind != Step::Kind::power_cycle) {
      last.wait = std::min(last.wait, wait_that_is_plain);
    }
  });
  for (const double hold : {600, 1'100, 2'100, 3'100}) {
    if (path.back().kind == Step::Kind::press && hold < path.back().value) {
      change([&](Path& steps) { steps.back().value = hold; });
    }
  }
  if (path.back().kind != Step::Kind::send || path.back().times > 1) {
    return path;
  }
  // A message may have come in pieces.
  const auto join = [](Path& steps) {
    if (steps.size() > 1 && steps.end()[-2].kind == Step::Kind::send &&
        steps.end()[-2].times == 1 &&
        (is_unfinished(steps.end()[-2]) || is_binary(steps.back().text))) {
      steps.back().text.insert(0, steps.end()[-2].text);
      steps.erase(steps.end() - 2);
    }
  };
  while (change(join)) {
  }
  // A line keeps its arguments, which later tries vary.
  const auto length = [&] { return path.back().text.size(); };
  const bool is_plain_line = !is_unfinished(path.back()) && length() <= longest_plain_line;
  for (std::size_t count = is_plain_line ? 0 : length() / 2; count > 0; count /= 2) {
    while (count < length() && change([&](Path& steps) { steps.back().text.erase(0, count); })) {
    }
    while (count < length() && is_binary(path.back().text) &&
           change([&](Path& steps) { steps.back().text.resize(length() - count); })) {
    }
  }
  return path;
}

}  // namespace avrhil::explore
