#include "harness/bench/screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "harness/bench/bench.hpp"
#include "harness/bench/judge.hpp"
#include "harness/bench/text_search.hpp"
#include "harness/bench/view.hpp"
#include "simulator/terminal/screen_showings.hpp"
#include "simulator/terminal/serial_line.hpp"

namespace avrhil {
namespace {

constexpr std::size_t most_rows_shown = 8;
constexpr const char* screen_title = "the screen";

// The screen as one string. A row that ran over goes on in the next.
class ScreenText {
 public:
  ScreenText(const ScreenFrame& frame, std::string_view wanted) : frame_(frame), wanted_(wanted) {
    const bool keeps_trailing_blanks = wanted.find('\n') == std::string_view::npos;
    for (int row = 0; row < Terminal::rows; ++row) {
      starts_.at(row) = text_.size();
      text_ += frame.rows.at(row)->text();
      if (row + 1 == Terminal::rows || !frame.rows.at(row + 1)->cells()[0].continues_row) {
        text_.resize(keeps_trailing_blanks ? text_.size() : text_.find_last_not_of(' ') + 1);
        // A row that ran over into blanks has lost them too.
        for (int above = row; above >= 0 && starts_.at(above) > text_.size(); --above) {
          starts_.at(above) = text_.size();
        }
        text_.push_back('\n');
      }
    }
  }

  const std::string& text() const { return text_; }

  std::optional<Sighting> find(Cycles from) const {
    std::optional<Sighting> best;
    for (std::size_t begin = text_.find(wanted_); begin != std::string::npos;
         begin = text_.find(wanted_, begin + 1)) {
      if (!cuts_a_number(text_, begin, begin + wanted_.size())) {
        sighting_at(begin, from).replace_if_better(best, from);
      }
    }
    return best;
  }

 private:
  // Counted from 0.
  std::pair<int, int> cell_of(std::size_t byte) const {
    const auto row = std::upper_bound(starts_.begin(), starts_.end(), byte) - starts_.begin() - 1;
    return {row, frame_.rows.at(row)->column_of(byte - starts_.at(row))};
  }

  Cycles written_at(std::size_t byte) const {
    const auto [row, column] = cell_of(byte);
    return frame_.rows.at(row)->cells().at(column).written_at;
  }

  Sighting sighting_at(std::size_t begin, Cycles from) const {
    const auto [row, column] = cell_of(begin);
    Sighting sighting{.last_written = -1, .row = row + 1, .column = column + 1};
    for (std::size_t byte = begin; byte < begin + wanted_.size(); ++byte) {
      sighting.add(text_[byte] == '\n' ? -1 : written_at(byte), from);
    }
    // The echo of a key may follow an older letter.
    if (begin > 0 && written_at(begin - 1) >= from) {
      sighting.warning = inside_word_warning(text_, begin, begin + wanted_.size());
    }
    return sighting;
  }

  const ScreenFrame& frame_;
  std::string_view wanted_;
  std::string text_;
  std::array<std::size_t, Terminal::rows> starts_{};
};

ScreenShowings& screen_of(Bench& bench) {
  auto& screen = bench.state<std::shared_ptr<ScreenShowings>>();
  if (!screen) {
    screen = std::make_shared<ScreenShowings>(bench.board().serial(), bench.board().surroundings());
  }
  return *screen;
}

struct LatestMatch {
  Cycles returned_at = -1;
  std::shared_ptr<const Frame> frame;
};

// The screen at this instant, or straight after a match, the whole state that had the match.
std::shared_ptr<const Frame> frame_to_read(Bench& bench) {
  const LatestMatch& match = bench.state<LatestMatch>();
  const bool is_fresh =
      match.returned_at == bench.board().now() && bench.stimulus_at() < match.returned_at;
  return is_fresh ? match.frame : screen_of(bench).photograph();
}

Sought search_for(Bench& bench, std::string_view text) {
  if (text.find_first_not_of(" \n") == std::string_view::npos) {
    bench.refuse("the text is empty or blank, so this would check nothing");
  }
  return {quote(text), std::string(text), [text](const Frame& frame, Cycles from) {
            return ScreenText(frame.as<ScreenFrame>(), text).find(from);
          }};
}

std::string describe_row(const ScreenFrame& frame, int row) {
  std::string text = frame.rows.at(row - 1)->text();
  text.erase(text.find_last_not_of(' ') + 1).erase(0, text.find_first_not_of(' '));
  return fmt::format("row {}: {}", row, quote(text, 400));
}

// The last few that have text.
std::string describe_rows(const ScreenFrame& frame) {
  std::string text;
  std::size_t count = 0;
  for (int row = Terminal::rows; row >= 1 && count < most_rows_shown; --row) {
    if (frame.rows.at(row - 1)->text().find_first_not_of(' ') != std::string::npos) {
      text.insert(0, describe_row(frame, row) + (count++ > 0 ? "\n" : ""));
    }
  }
  return text.empty() ? "a blank screen" : text;
}

class ScreenView final : public View {
 public:
  explicit ScreenView(Bench& bench) : View(bench, screen_title), screen_(screen_of(bench)) {}

  const Showings& showings() override { return screen_.showings(); }
  Cycles told_until() override { return std::min(showings().told_until(), bench().board().now()); }

  // A byte that only adds to a redraw is no news.
  void wake_on_news() override {
    const std::pair before(showings().count(), showings().told_until());
    bench().wake_on(bench().board().serial().output_channel(),
                    [&screen = screen_, before](const Event&) {
                      const Showings& after = screen.showings();
                      return before != std::pair(after.count(), after.told_until());
                    });
    bench().wake_at(screen_.due());
  }

 private:
  std::string describe(const Frame& frame, const Sighting* sighting) override {
    if (sighting == nullptr) {
      return describe_rows(frame.as<ScreenFrame>());
    }
    return fmt::format("{}, written at {}", describe_row(frame.as<ScreenFrame>(), sighting->row),
                       format_time(bench().time_of(sighting->first_written)));
  }
  bool keeps_history() const override { return true; }

  ScreenShowings& screen_;
};

FailureRow describe_screen(const ScreenFrame& frame, std::string_view wanted) {
  std::vector<std::string> rows;
  for (const auto& row : frame.rows) {
    rows.push_back(row->text().substr(0, row->text().find_last_not_of(' ') + 1));
  }
  if (const std::optional<std::size_t> closest = closest_line(rows, wanted)) {
    return {"closest", describe_row(frame, static_cast<int>(*closest) + 1)};
  }
  return {"observed", describe_rows(frame)};
}

std::vector<FailureRow> explain_absence(Bench& bench, std::string_view text,
                                        const std::optional<Duration>& since) {
  SerialLine& line = bench.board().serial();
  const std::shared_ptr<const ScreenFrame> frame = screen_of(bench).photograph();
  std::vector<FailureRow> rows{describe_screen(*frame, text)};
  const ScreenText screen(*frame, text);
  const std::size_t sent = line.output().rfind(text);
  if (const std::optional<Sighting> old = screen.find(0)) {
    rows.push_back(old->first_written < bench.window_start(since)
                       ? bench.too_early("it", old->first_written, since)
                       : FailureRow{"note", "it shows now, but came too late"});
  } else if (screen.text().find(text) != std::string::npos) {
    rows.push_back({"note", "it is there only as a part of a longer number"});
  } else if (const std::optional<std::string> note = lookalike_note(screen.text(), text)) {
    rows.push_back({"note", *note});
  } else if (sent != std::string::npos && !cuts_a_number(line.output(), sent, sent + text.size())) {
    rows.push_back({"earlier", fmt::format("it did appear earlier, at {}, but is no longer showing",
                                           format_time(bench.time_of(line.output_times()[sent])))});
  }
  return rows;
}

void check_position(Bench& bench, int row, int column) {
  if (row < 1 || row > Terminal::rows || column < 1 || column > Terminal::columns) {
    bench.refuse(
        fmt::format("no cell at row {}, column {}; the screen has rows 1 to {} and "
                    "columns 1 to {}",
                    row, column, Terminal::rows, Terminal::columns));
  }
}

}  // namespace

ScreenMatch ScreenChecks::expect(std::string_view text, const CheckOptions& options) const {
  const Bench::Step step = bench_.check("screen.expect " + quote(text));
  const Sighting found = ScreenView(bench_).expect_written(search_for(bench_, text), options, [&] {
    return explain_absence(bench_, text, options.since);
  });
  bench_.state<LatestMatch>() = {bench_.board().now(), found.frame};
  bench_.serial().note_taken(bench_.time_of(found.first_written));
  return {bench_.time_of(found.first_written), found.row, found.column};
}

Match ScreenChecks::expect_no(std::string_view text, Duration duration,
                              std::optional<Duration> since) const {
  const Bench::Step step = bench_.check("screen.expect_no " + quote(text));
  return ScreenView(bench_).expect_not_written(search_for(bench_, text), duration, since);
}

Match ScreenChecks::expect_steady(Duration duration, std::optional<Duration> since) const {
  const Bench::Step step = bench_.check("screen.expect_steady()");
  return ScreenView(bench_).expect_steady(duration, since);
}

std::string ScreenChecks::text() const {
  note_taken(bench_, screen_title);
  const std::shared_ptr<const Frame> frame = frame_to_read(bench_);
  std::string text;
  for (const auto& row : frame->as<ScreenFrame>().rows) {
    text.append(row->text(), 0, row->text().find_last_not_of(' ') + 1).push_back('\n');
  }
  return text.erase(text.find_last_not_of('\n') + 1);
}

ScreenCell ScreenChecks::cell(int row, int column) const {
  check_position(bench_, row, column);
  const std::shared_ptr<const Frame> frame = frame_to_read(bench_);
  const TerminalCell& cell = frame->as<ScreenFrame>().rows.at(row - 1)->cells().at(column - 1);
  const TerminalStyle& style = cell.style;
  return {cell.text(),
          (style.reverse ? style.background : style.foreground).name(),
          (style.reverse ? style.foreground : style.background).name(),
          style.bold,
          style.underline,
          style.reverse};
}

Match ScreenChecks::click(int row, int column, Duration within) const {
  const Bench::Step step = bench_.step(fmt::format("screen.click({}, {})", row, column));
  check_position(bench_, row, column);
  ScreenShowings& screen = screen_of(bench_);
  ScreenView view(bench_);
  const auto has_mouse = [&] { return screen.terminal().mouse_mode() != MouseMode::off; };
  // The mode that picks the encoding may come just after the one that turns the mouse on.
  if (!has_mouse()) {
    bench_.run_until(
        [&] {
          view.wake_on_news();
          return has_mouse();
        },
        bench_.after(within));
    view.settle();
  }
  if (!has_mouse()) {
    bench_.fail(
        fmt::format("the firmware to enable mouse reports within {}", format_duration(within)),
        "no mouse mode is on (ESC [ ? 1000 h turns one on), so a terminal sends no click");
  }
  const std::string reports = screen.terminal().mouse_report(MouseAction::press, 0, row, column) +
                              screen.terminal().mouse_report(MouseAction::release, 0, row, column);
  return send_bytes(bench_, reports, within,
                    fmt::format("the click at row {}, column {}", row, column));
}

}  // namespace avrhil
