#include "harness/bench/serial_warnings.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "harness/bench/bench.hpp"
#include "harness/bench/binary_data.hpp"
#include "harness/bench/text_search.hpp"
#include "harness/support/ascii.hpp"
#include "simulator/support/error.hpp"
#include "simulator/terminal/serial_line.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr Duration early_text_lead = 100ms;
constexpr std::size_t most_looked_back = 64 * 1024;  // before a window
constexpr std::size_t longest_word = 64;
constexpr std::size_t longest_line = 256;

// Where the word around `begin` may start: the last letter of an escape sequence is in no word.
std::size_t word_context(std::string_view output, std::size_t begin) {
  static const RE2 escapes(R"((?s).*\x1b(?:\[[ -?]*|[ -/]*)[@-~])", RE2::Latin1);
  const std::size_t first = begin - std::min(begin, longest_word);
  re2::StringPiece rest(output.data() + first, begin - first);
  RE2::Consume(&rest, escapes);
  return begin - rest.size();
}

std::optional<std::string> word_warning(Bench& bench, const SerialScan& scan,
                                        const FoundText& found) {
  const std::string_view output = scan.line().output();
  const WholeText whole(bench, scan.line());
  // A pause parts two words, unless each letter comes after one.
  if (whole.paused_before(found.begin) && !whole.paused_before(found.begin + 1)) {
    return std::nullopt;
  }
  const std::size_t first = word_context(output, found.begin);
  return inside_word_warning(output.substr(first), found.begin - first, found.end - first);
}

// It asks for a word: it is neither one key, nor binary data, nor whatever letters there are.
bool spells_a_word(const TextPattern& pattern, std::string_view match) {
  const auto is_in_word = [](char byte) { return is_letter(byte) || (byte & 0x80) != 0; };
  const std::string_view word(match.begin(),
                              std::find_if_not(match.begin(), match.end(), is_in_word));
  return std::count_if(word.begin(), word.end(), is_letter) > 1 &&
         std::none_of(match.begin(), match.end(), is_binary_control) &&
         lower_case(pattern.source()).find(lower_case(word.substr(0, 3))) != std::string::npos;
}

// The letters before the match only repeat what was sent.
bool follows_echo(std::string_view output, const SerialScan& scan, std::size_t begin,
                  std::string_view sent) {
  std::size_t first = begin;
  while (first > 0 && begin - first < longest_word && is_letter(output[first - 1])) {
    --first;
  }
  first = scan.start() < begin ? std::max(first, scan.start()) : first;
  return first < begin && !sent.empty() &&
         sent.substr(0, sent.find_last_not_of("\r\n") + 1)
             .ends_with(output.substr(first, begin - first));
}

std::size_t line_start(std::string_view output, std::size_t place) {
  const std::size_t first = place - std::min(place, longest_line);
  const std::size_t line_end = output.substr(first, place - first).find_last_of("\r\n");
  return line_end == std::string_view::npos ? place : first + line_end + 1;
}

bool is_taken(const SerialHistory& history, std::size_t begin, std::size_t end) {
  end = std::min(end, history.taken.size());
  while (begin < end && !history.taken[begin]) {
    ++begin;
  }
  return begin < end;
}

// Firmware that reports its state at a steady pace repeats the old one until it has the stimulus.
bool is_running_report(Bench& bench, const SerialScan& scan, const FoundText& found) {
  const SerialLine& line = scan.line();
  const std::string_view output = line.output();
  const auto time_of_line = [&](std::size_t place) {
    return line.output_times()[line_start(output, place)];
  };
  const std::size_t match = history_of(bench, scan.line()).match_begin;
  std::vector<Cycles> times;  // from the latest back
  const std::size_t first = found.begin - std::min(found.begin, most_looked_back);
  const std::string_view earlier = output.substr(first, scan.start() - first);
  for (std::size_t at = earlier.size();
       at > 0 && (at = earlier.rfind(scan.pattern().source(), at - 1)) != std::string::npos;) {
    times.push_back(time_of_line(first + at));
  }
  if (times.size() == 2 && match > found.begin) {
    times.insert(times.begin(), time_of_line(match));
  }
  for (std::size_t index = 2; index < times.size(); ++index) {
    const Cycles period = times[0] - times[1];
    if (std::abs(times[index - 1] - times[index] - period) > period / 4) {
      return false;
    }
    if (times[index] < bench.stimuli_began_at()) {
      return true;
    }
  }
  return false;
}

void warn_of_text_at(Bench& bench, const SerialLine& line, const std::string& text, Cycles at) {
  const std::string when =
      at >= bench.stimulus_at()
          ? "before the previous match"
          : fmt::format("{} {} at {}",
                        at >= bench.stimuli_began_at() ? "during the stimuli that led up to"
                                                       : "just before",
                        bench.stimulus(), format_time(bench.time_of(bench.stimulus_at())));
  bench.warn(fmt::format(
      "{} did come at {}, {}, where {}expect_no does not look; give the check `since` to say "
      "from when it counts",
      quote(text), format_time(bench.time_of(at)), when,
      line.wiring().name == "serial" ? "serial." : ""));
}

}  // namespace

SerialHistory& history_of(Bench& bench, const SerialLine& line) {
  return bench.state<std::map<const SerialLine*, SerialHistory>>()[&line];
}

void SerialHistory::take(std::size_t begin, std::size_t end) {
  taken.resize(std::max(taken.size(), end));
  for (; begin < end; ++begin) {
    taken[begin] = true;
  }
}

void warn_of_partial_match(Bench& bench, const SerialScan& scan) {
  if (!scan.found()) {
    return;
  }
  const FoundText& found = *scan.found();
  const SerialHistory& history = history_of(bench, scan.line());
  const std::string_view output = scan.line().output();
  const std::string_view match = output.substr(found.begin, found.end - found.begin);
  if (found.begin != history.match_end && spells_a_word(scan.pattern(), match) &&
      !follows_echo(output, scan, found.begin, history.sent)) {
    if (const std::optional<std::string> warning = word_warning(bench, scan, found)) {
      bench.warn(*warning);
    }
  }
  // Only a pause lets a match stop inside a number. Bare digits are likely to be keys or a count.
  if (has_word(match) && stops_inside_number(output, found.end) &&
      WholeText(bench, scan.line()).paused_before(found.end) &&
      bytes_before(scan.line(), bench.stimulus_at()) <= found.begin) {
    bench.warn(fmt::format("{} was judged at a pause, but its number went on after it: {}",
                           quote(match), quote(output.substr(found.begin, match.size() + 1))));
  }
}

void warn_of_missed_text(Bench& bench, const SerialScan& scan) {
  const SerialLine& line = scan.line();
  const std::string_view output = line.output();
  const std::string& text = scan.pattern().source();
  SerialHistory& history = history_of(bench, scan.line());
  const std::size_t start = scan.start();
  const std::size_t before_stimuli = bytes_before(line, bench.stimuli_began_at());
  // What came before a power cycle or a reset belongs to the firmware's earlier life.
  const Cycles lead = bench.follows_restart() ? 0 : bench.cycles(early_text_lead);
  std::size_t from = std::max({bytes_before(line, bench.stimuli_began_at() - lead),
                               start - std::min(start, most_looked_back),
                               std::exchange(history.examined[text], start)});
  bool may_be_echo = history.sent.find(text) != std::string::npos;
  while (const std::optional<FoundText> found =
             scan.pattern().find_whole(output, from, start + text.size() - 1)) {
    from = found->end;
    const Cycles at = line.output_times()[found->begin];
    // Before the stimuli, a check on its line or on a later one shows that the scenario knows it.
    const bool is_known = is_taken(history, found->begin, found->end) ||
                          is_taken(history, line_start(output, found->begin),
                                   found->begin < before_stimuli ? before_stimuli : 0);
    if (is_known || word_warning(bench, scan, *found) ||
        (at >= bench.stimulus_at() && std::exchange(may_be_echo, false))) {
      continue;
    }
    if (!is_running_report(bench, scan, *found)) {
      warn_of_text_at(bench, line, text, at);
    }
    return;
  }
}

}  // namespace avrhil
