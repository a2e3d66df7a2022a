#include "harness/bench/screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "harness/bench/bench.hpp"
#include "harness/bench/text_search.hpp"
#include "harness/bench/whole_text.hpp"
#include "simulator/parts/serial_line.hpp"
#include "simulator/parts/terminal.hpp"

namespace avrhil {
namespace {

constexpr std::size_t most_rows_shown = 8;

struct Sighting {
  Cycles at;  // of its first character that counts
  int row;
  int column;
};

// The screen as one string, with the cell of each byte. A row that ran over goes on in the next.
class ScreenText {
 public:
  ScreenText(const Terminal& terminal, bool keeps_trailing_blanks) : terminal_(terminal) {
    for (int row = 1; row <= Terminal::rows; ++row) {
      for (int column = 1; column <= Terminal::columns; ++column) {
        text_ += terminal.cell(row, column).text();
        cells_.resize(text_.size(), {row, column});
      }
      if (row == Terminal::rows || !terminal.cell(row + 1, 1).continues_row) {
        text_.resize(keeps_trailing_blanks ? text_.size() : text_.find_last_not_of(' ') + 1);
        cells_.resize(text_.size());
        text_.push_back('\n');
        cells_.emplace_back(row, Terminal::columns);
      }
    }
  }

  bool holds(std::string_view wanted) const { return text_.find(wanted) != std::string::npos; }

  // The first place where the text shows, at least partly written from `since` on.
  std::optional<Sighting> find(std::string_view wanted, Cycles since) const {
    for (std::size_t begin = text_.find(wanted); begin != std::string::npos;
         begin = text_.find(wanted, begin + 1)) {
      const Cycles at = first_written(begin, begin + wanted.size(), since);
      if (at != never && !cuts_a_number(text_, begin, begin + wanted.size())) {
        return Sighting{at, cells_[begin].first, cells_[begin].second};
      }
    }
    return std::nullopt;
  }

 private:
  Cycles first_written(std::size_t begin, std::size_t end, Cycles since) const {
    Cycles first = never;
    for (std::size_t index = begin; index < end; ++index) {
      const Cycles at = terminal_.cell(cells_[index].first, cells_[index].second).written_at;
      if (at >= since && text_[index] != '\n') {
        first = std::min(first, at);
      }
    }
    return first;
  }

  const Terminal& terminal_;
  std::string text_;
  std::vector<std::pair<int, int>> cells_;
};

ScreenText read_screen(Bench& bench, std::string_view wanted) {
  return {bench.board().serial().screen(), wanted.find('\n') == std::string_view::npos};
}

// Text that shows at the deadline is found, though it may be judged whole only later.
std::optional<Sighting> await_sighting(Bench& bench, std::string_view text, Cycles since,
                                       Cycles deadline, bool is_for_absence) {
  if (text.find_first_not_of(" \n") == std::string_view::npos) {
    bench.refuse("the text is empty or blank, so this would check nothing");
  }
  const WholeText whole(bench, WholeText::View::screen);
  SerialLine& line = bench.board().serial();
  std::optional<Sighting> sighting;
  std::optional<std::uint64_t> judged_revision;
  const auto judge = [&] {
    whole.wake_when_more();
    if (whole.is_all() && judged_revision != line.screen().revision()) {
      judged_revision = line.screen().revision();
      sighting = read_screen(bench, text).find(text, since);
    }
    return whole.is_all();
  };
  bench.run_until(
      [&] {
        bench.wake_at(is_for_absence ? deadline : never);
        return judge() && sighting;
      },
      deadline);
  if (!sighting && !whole.is_all() && read_screen(bench, text).find(text, since)) {
    bench.run_until(judge, whole.latest_judgement());
  }
  return sighting;
}

std::string describe_row(const Terminal& terminal, int row) {
  const std::string text = terminal.row_text(row);
  return fmt::format("row {}: {}", row,
                     quote(text.substr(std::min(text.find_first_not_of(' '), text.size())), 400));
}

FailureRow describe_screen(const Terminal& terminal, std::string_view wanted) {
  std::vector<std::string> rows;
  std::vector<int> written;
  for (int row = 1; row <= Terminal::rows; ++row) {
    rows.push_back(terminal.row_text(row));
    if (!rows.back().empty()) {
      written.push_back(row);
    }
  }
  if (const std::optional<std::size_t> closest = closest_line(rows, wanted)) {
    return {"closest", describe_row(terminal, static_cast<int>(*closest) + 1)};
  }
  written.erase(written.begin(), written.end() - std::min(written.size(), most_rows_shown));
  std::string text;
  for (const int row : written) {
    text.append(text.empty() ? "" : "\n").append(describe_row(terminal, row));
  }
  return {"observed", text.empty() ? "a blank screen" : text};
}

std::vector<FailureRow> explain_absence(Bench& bench, std::string_view text,
                                        const std::optional<Duration>& since) {
  SerialLine& line = bench.board().serial();
  std::vector<FailureRow> rows{describe_screen(line.screen(), text)};
  const ScreenText screen = read_screen(bench, text);
  const std::size_t sent = line.output().rfind(text);
  if (const std::optional<Sighting> old = screen.find(text, 0)) {
    rows.push_back(old->at < bench.window_start(since)
                       ? bench.too_early("it", old->at, since)
                       : FailureRow{"note", "it shows now, but came too late"});
  } else if (screen.holds(text)) {
    rows.push_back({"note", "it is there only as a part of a longer number"});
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
  const std::optional<Sighting> sighting = await_sighting(
      bench_, text, bench_.window_start(options.since), bench_.after(options.within), false);
  if (!sighting) {
    bench_.fail(fmt::format("the screen to show {} within {}", quote(text),
                            format_duration(options.within)),
                explain_absence(bench_, text, options.since));
  }
  return {bench_.time_of(sighting->at), sighting->row, sighting->column};
}

Match ScreenChecks::expect_no(std::string_view text, Duration duration,
                              std::optional<Duration> since) const {
  const Bench::Step step = bench_.check("screen.expect_no " + quote(text));
  const Match began{bench_.now()};
  if (const std::optional<Sighting> sighting = await_sighting(
          bench_, text, bench_.window_start(since), bench_.after_whole(duration), true)) {
    bench_.fail(
        fmt::format("the screen not to show {} for {}", quote(text), format_duration(duration)),
        fmt::format("{}, written at {}",
                    describe_row(bench_.board().serial().screen(), sighting->row),
                    format_time(bench_.time_of(sighting->at))));
  }
  return began;
}

std::string ScreenChecks::text() const {
  return bench_.board().serial().screen().text();
}

ScreenCell ScreenChecks::cell(int row, int column) const {
  check_position(bench_, row, column);
  const TerminalCell& cell = bench_.board().serial().screen().cell(row, column);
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
  SerialLine& line = bench_.board().serial();
  const WholeText whole(bench_, WholeText::View::screen);
  const auto has_mouse = [&] { return line.screen().mouse_mode() != MouseMode::off; };
  // The mode that picks the encoding may come just after the one that turns the mouse on.
  if (!has_mouse()) {
    bench_.run_until(
        [&] {
          whole.wake_when_more();
          return whole.is_all() && has_mouse();
        },
        bench_.after(within));
  }
  if (!has_mouse()) {
    bench_.fail(
        fmt::format("the firmware to enable mouse reports within {}", format_duration(within)),
        "no mouse mode is on (ESC [ ? 1000 h turns one on), so a terminal sends no click");
  }
  const std::string reports = line.screen().mouse_report(MouseAction::press, 0, row, column) +
                              line.screen().mouse_report(MouseAction::release, 0, row, column);
  return send_bytes(bench_, reports, within,
                    fmt::format("the click at row {}, column {}", row, column));
}

}  // namespace avrhil
