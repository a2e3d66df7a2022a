#include "harness/bench/display.hpp"

#include <fmt/core.h>

#include "simulator/parts/readout.hpp"
#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

// Every display is whole at least once a second.
constexpr Duration longest_change = 2s;

class Watch {
 public:
  explicit Watch(Display& display) : display_(display) { display_.set_watched(true); }
  ~Watch() { display_.set_watched(false); }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

 private:
  Display& display_;
};

}  // namespace

Match DisplayChecks::expect_steady(Duration duration) const {
  const auto step =
      bench_.check(fmt::format("{}:expect_steady({})", title(), quote(format_duration(duration))));
  const Match match{bench_.now()};
  const Cycles shown_since = display_.shown_since();
  const std::string content = display_.shows();
  const std::string before = describe();
  if (happens([&] { return display_.shown_since() != shown_since || display_.shows() != content; },
              duration)) {
    bench_.fail(fmt::format("{} not to change for {}", title(), format_duration(duration)),
                {{"before", before}, {"observed", describe()}});
  }
  return match;
}

std::string DisplayChecks::shows() const {
  settle();
  return display_.shows();
}

Match DisplayChecks::expect_shows(const std::string& content, Duration within) const {
  if (content.empty()) {
    bench_.refuse("expect_shows needs what shows() gave, not empty text");
  }
  return expect_state("expect_shows " + quote(content), "show " + quote(content), within,
                      [&] { return display_.shows() == content; });
}

void DisplayChecks::settle() const {
  bench_.throw_if_stopped();
  if (!bench_.is_in_condition()) {
    await([] { return true; }, bench_.after(longest_change));
  }
}

Match DisplayChecks::expect_state(const std::string& call, const std::string& wanted,
                                  Duration within, const std::function<bool()>& holds) const {
  const auto step = bench_.check(title() + ":" + call);
  const Cycles start = bench_.board().now();
  if (!await(holds, bench_.after(within))) {
    bench_.fail(fmt::format("{} to {} within {}", title(), wanted, format_duration(within)),
                describe());
  }
  return {bench_.time_of(std::max(start, display_.shown_since()))};
}

Match DisplayChecks::expect_written(const std::string& call, const std::string& wanted,
                                    const CheckOptions& options, const Search& search,
                                    const std::function<std::string()>& closest) const {
  const auto step = bench_.check(title() + ":" + call);
  const Cycles from = bench_.window_start(options.since);
  std::optional<Cycles> written_at;
  const auto is_found = [&] {
    written_at = search(from);
    return written_at && *written_at >= from;
  };
  if (await(is_found, bench_.after(options.within))) {
    return {bench_.time_of(*written_at)};
  }
  std::vector<FailureRow> rows{{"observed", describe()}};
  if (written_at) {
    rows.push_back(bench_.too_early(wanted, *written_at, options.since));
  } else if (closest) {
    rows.push_back({"closest", closest()});
  }
  bench_.fail(
      fmt::format("{} to show {} within {}", title(), wanted, format_duration(options.within)),
      std::move(rows));
}

Match DisplayChecks::expect_not_written(const std::string& call, const std::string& unwanted,
                                        Duration duration, std::optional<Duration> since,
                                        const Search& search) const {
  const auto step = bench_.check(title() + ":" + call);
  const Match match{bench_.now()};
  const Cycles from = bench_.window_start(since);
  if (happens([&] { return search(from).value_or(-1) >= from; }, duration)) {
    bench_.fail(
        fmt::format("{} not to show {} for {}", title(), unwanted, format_duration(duration)),
        describe());
  }
  return match;
}

int DisplayChecks::index_of(const std::string& what, std::int64_t number, std::size_t count) const {
  if (number < 1 || number > static_cast<std::int64_t>(count)) {
    bench_.refuse(
        fmt::format("{} has no {} {}; they run from 1 to {}", title(), what, number, count));
  }
  return static_cast<int>(number - 1);
}

// What was whole before the wait began counts only while nothing is replacing it.
bool DisplayChecks::await(const std::function<bool()>& holds, Cycles deadline) const {
  const Watch watch(display_);
  Cycles tried = display_.judged_at() == bench_.board().now() ? -1 : display_.judged_at();
  bool is_untried = true;
  return bench_.run_until(
      [&] {
        // Asking for a time keeps the wait going when the firmware has halted in mid-change.
        bench_.wake_at(display_.is_changing() ? bench_.after(50ms) : never);
        if (display_.judged_at() == tried && !(is_untried && !display_.is_changing())) {
          return false;
        }
        tried = display_.judged_at();
        is_untried = false;
        return holds();
      },
      deadline);
}

// It also waits for what is being written as the time runs out.
bool DisplayChecks::happens(const std::function<bool()>& holds, Duration duration) const {
  const Cycles deadline = bench_.after_whole(duration);
  if (await(holds, deadline)) {
    return true;
  }
  bench_.run_to(deadline);
  settle();
  return holds();
}

std::string DisplayChecks::title() const {
  return full_name(display_.description());
}

}  // namespace avrhil
