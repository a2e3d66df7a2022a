#include "harness/bench/serial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "harness/bench/bench.hpp"
#include "harness/bench/text_pattern.hpp"
#include "harness/bench/text_search.hpp"
#include "harness/bench/whole_text.hpp"
#include "simulator/parts/serial_line.hpp"

namespace avrhil {
namespace {

// Of the end of the output, when a failure is explained.
constexpr std::size_t most_examined = 64 * 1024;

struct PreviousMatch {
  std::size_t end = 0;
};

TextPattern make_pattern(Bench& bench, std::string_view source, bool is_regex) {
  try {
    return is_regex ? TextPattern::regex(source) : TextPattern::plain(source);
  } catch (const InputError& error) {
    bench.refuse(error.what());
  }
}

std::vector<std::string> plain_lines(std::string_view bytes) {
  std::vector<std::string> lines(1);
  for (const char byte : without_escapes(bytes)) {
    if (byte == '\n') {
      lines.emplace_back();
    } else if (byte != '\r') {
      lines.back().push_back(byte);
    }
  }
  return lines;
}

// One check's look through the output that counts for it.
class Search {
 public:
  Search(Bench& bench, TextPattern pattern, const std::optional<Duration>& since)
      : bench_(bench),
        line_(bench.board().serial()),
        whole_(bench, WholeText::View::bytes),
        pattern_(std::move(pattern)),
        since_(since) {}

  // Text that has arrived by the deadline is found, though it may be judged whole only later.
  std::optional<FoundText> run(Cycles deadline, bool is_for_absence) {
    std::optional<FoundText> found;
    bench_.run_until(
        [&] {
          found = look(whole_.size());
          whole_.wake_when_more();
          bench_.wake_at(is_for_absence ? deadline : never);
          return found.has_value();
        },
        deadline);
    const std::size_t arrived = line_.output().size();
    if (found || !find(start(), arrived)) {
      return found;
    }
    bench_.run_until(
        [&] {
          whole_.wake_when_more();
          return whole_.size() >= arrived;
        },
        whole_.latest_judgement());
    found = find(start(), whole_.size());
    return found && found->begin < arrived ? found : std::nullopt;
  }

  std::vector<FailureRow> explain_absence() const {
    const std::string_view output = line_.output();
    const std::size_t from =
        std::max(start(), output.size() - std::min(output.size(), most_examined));
    const std::vector<std::string> lines = plain_lines(output.substr(from));
    std::vector<FailureRow> rows;
    if (output.empty()) {
      rows.push_back({"observed", line_.transmitter_is_on()
                                      ? "no output at all"
                                      : "no output at all: the firmware's transmitter is off"});
    } else if (from == output.size()) {
      rows.push_back({"observed", "no new output"});
    } else if (const auto closest = closest_line(lines, pattern_.source())) {
      rows.push_back({"closest", quote(lines[*closest])});
    } else {
      rows.push_back({"observed", quote(output.substr(from), 200)});
    }
    if (pattern_.find(output, from, output.size())) {
      rows.push_back({"note", "it is there only as a part of a longer number"});
    } else if (const std::string plain = without_escapes(output.substr(from));
               pattern_.find_whole(plain, 0, plain.size())) {
      rows.push_back({"note", "escape sequences break it up; screen.expect would find it"});
    }
    if (const std::optional<std::size_t> earlier = latest_before(start())) {
      rows.push_back(bench_.too_early("it", line_.output_times()[*earlier], since_));
    }
    return rows;
  }

 private:
  std::size_t start() const {
    const std::vector<Cycles>& times = line_.output_times();
    const auto first = std::lower_bound(times.begin(), times.end(), bench_.window_start(since_));
    return std::max<std::size_t>(first - times.begin(),
                                 since_ ? 0 : bench_.state<PreviousMatch>().end);
  }

  std::optional<FoundText> look(std::size_t whole) {
    const std::size_t looked = std::exchange(looked_, whole);
    if (whole == looked) {
      return std::nullopt;
    }
    return find(std::max(start(), looked - std::min(looked, pattern_.reach())), whole);
  }

  std::optional<FoundText> find(std::size_t from, std::size_t to) const {
    // An answer that begins after a pause does not go on with the number that ended the last one.
    const std::size_t hidden = whole_.paused_before(start()) ? start() : 0;
    if (from >= to) {
      return std::nullopt;
    }
    std::optional<FoundText> found = pattern_.find_whole(
        std::string_view(line_.output()).substr(hidden), from - hidden, to - hidden);
    if (found) {
      found->begin += hidden;
      found->end += hidden;
    }
    return found;
  }

  std::optional<std::size_t> latest_before(std::size_t limit) const {
    const std::string_view output = line_.output();
    std::optional<std::size_t> latest;
    std::size_t from = 0;
    while (const std::optional<FoundText> found =
               pattern_.find_whole(output, from, output.size())) {
      if (found->begin >= limit) {
        break;
      }
      latest = found->begin;
      from = found->end;
    }
    return latest;
  }

  Bench& bench_;
  SerialLine& line_;
  WholeText whole_;
  TextPattern pattern_;
  std::optional<Duration> since_;
  std::size_t looked_ = 0;
};

TextMatch await_text(Bench& bench, std::string_view source, bool is_regex,
                     const CheckOptions& options) {
  const Bench::Step step =
      bench.check(fmt::format("serial.{} {}", is_regex ? "match" : "expect", quote(source)));
  Search search(bench, make_pattern(bench, source, is_regex), options.since);
  std::optional<FoundText> found = search.run(bench.after(options.within), false);
  if (!found) {
    std::vector<FailureRow> rows = search.explain_absence();
    if (is_regex && source.find('%') != std::string_view::npos) {
      rows.push_back({"note", R"(this takes a regular expression, not a Lua pattern: \d, not %d)"});
    }
    bench.fail(fmt::format("the serial output to {} {} within {}", is_regex ? "match" : "have",
                           quote(source), format_duration(options.within)),
               std::move(rows));
  }
  bench.state<PreviousMatch>().end = found->end;
  const SerialLine& line = bench.board().serial();
  return {bench.time_of(line.output_times()[found->begin]),
          line.output().substr(found->begin, found->end - found->begin),
          std::move(found->captures)};
}

}  // namespace

Match send_bytes(Bench& bench, std::string_view bytes, Duration within, std::string description) {
  SerialLine& line = bench.board().serial();
  bench.note_stimulus(std::move(description));
  const Match sent{bench.now()};
  try {
    line.send(bytes);
  } catch (const LimitError&) {
    bench.stop(std::current_exception());
    throw;
  }
  const auto has_arrived = [&] {
    bench.wake_on(line.input_channel(), [&](const Event&) { return line.unsent() == 0; });
    // Bytes still reach the UART of a chip that has halted.
    bench.wake_at(line.receiver_is_on() ? bench.after(usual_wait) : never);
    return line.unsent() == 0;
  };
  // `within` bounds a stall, and a slow line is not a stall.
  std::size_t unsent = line.unsent();
  while (!bench.run_until(has_arrived, bench.after(within) + line.frame_cycles())) {
    if (std::exchange(unsent, line.unsent()) == line.unsent() && !line.receiver_is_on()) {
      bench.fail(
          fmt::format("the firmware to receive {} within {}", quote(bytes),
                      format_duration(within)),
          fmt::format("its receiver is off, with {} of {} bytes unsent", unsent, bytes.size()));
    }
  }
  return sent;
}

Match SerialChecks::send(std::string_view bytes, Duration within) const {
  const Bench::Step step = bench_.step("serial.send " + quote(bytes));
  if (bytes.empty()) {
    bench_.refuse("the text to send is empty");
  }
  return send_bytes(bench_, bytes, within, "sending " + quote(bytes, 40));
}

TextMatch SerialChecks::expect(std::string_view text, const CheckOptions& options) const {
  return await_text(bench_, text, false, options);
}

TextMatch SerialChecks::match(std::string_view regex, const CheckOptions& options) const {
  return await_text(bench_, regex, true, options);
}

Match SerialChecks::expect_no(std::string_view text, Duration duration,
                              std::optional<Duration> since) const {
  const Bench::Step step = bench_.check("serial.expect_no " + quote(text));
  const Match began{bench_.now()};
  Search search(bench_, make_pattern(bench_, text, false), since);
  if (const std::optional<FoundText> found = search.run(bench_.after_whole(duration), true)) {
    const SerialLine& line = bench_.board().serial();
    const std::size_t line_start = line.output().rfind('\n', found->begin) + 1;
    const std::size_t from = std::min(line_start, found->begin);
    const std::size_t to = line.output().find_first_of("\r\n", found->end);
    bench_.fail(
        fmt::format("no {} in the serial output for {}", quote(text), format_duration(duration)),
        fmt::format("{} at {}", quote(without_escapes(line.output().substr(from, to - from))),
                    format_time(bench_.time_of(line.output_times()[found->begin]))));
  }
  return began;
}

bool SerialChecks::is_listening() const {
  return bench_.board().serial().receiver_is_on();
}

const std::string& SerialChecks::text() const {
  return bench_.board().serial().output();
}

}  // namespace avrhil
