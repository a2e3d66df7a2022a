#include "harness/bench/hearing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "harness/bench/bench.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

// A sound has too many edges to wake for each.
constexpr Duration listen_interval = 5ms;

}  // namespace

std::string title_of(const Buzzer& buzzer) {
  return "buzzer " + quote(buzzer.name());
}

Cycles Hearing::now() const {
  return bench_.board().now();
}

// The open tone comes after the finished ones.
ToneSpan Hearing::tone(const Span& span) const {
  const std::vector<ToneSpan>& finished = tones_.finished(now());
  const std::size_t number = span.value - first_tone;
  return number < finished.size() ? finished[number] : *tones_.open(now());
}

Cycles Hearing::known_until() {
  const bool is_sounding = tones_.open(now()).has_value();
  return std::min(tones_.undecided_since(now()).value_or(never) - 1,
                  is_sounding ? tones_.sounds().back().end - 1 : now());
}

std::vector<Span> Hearing::spans(Cycles from) {
  std::vector<Span> spans;
  const std::vector<SoundSpan>& sounds = tones_.sounds();
  auto next = std::partition_point(sounds.begin(), sounds.end(),
                                   [&](const SoundSpan& each) { return each.end <= from; });
  Cycles rest_from = next == sounds.begin() ? 0 : std::prev(next)->end;
  for (; next != sounds.end(); ++next) {
    spans.push_back({rest, std::exchange(rest_from, next->end), next->begin});
    spans.push_back({sound, next->begin, next->end});
  }
  spans.push_back({rest, rest_from, known_until() + 1});
  const std::vector<ToneSpan>& finished = tones_.finished(now());
  auto each = std::partition_point(finished.begin(), finished.end(),
                                   [&](const ToneSpan& old) { return old.end <= from; });
  for (; each != finished.end(); ++each) {
    const auto number = static_cast<std::uint64_t>(each - finished.begin());
    spans.push_back({first_tone + number, each->begin, each->end});
  }
  if (const std::optional<ToneSpan> open = tones_.open(now())) {
    spans.push_back({first_tone + finished.size(), open->begin, open->end});
  }
  std::erase_if(spans, [&](const Span& span) { return span.end <= std::max(from, span.begin); });
  std::stable_sort(spans.begin(), spans.end(),
                   [](const Span& one, const Span& other) { return one.begin < other.begin; });
  return spans;
}

void Hearing::wake_on_news(bool /*is_awaited*/) {
  if (tones_.open(now()) || tones_.undecided_since(now())) {
    bench_.wake_at(bench_.after(listen_interval));
  } else {
    bench_.wake_on(buzzer_.channel());
  }
}

std::vector<FailureRow> Hearing::describe_sound(Cycles at) const {
  bench_.run_until([&] { return !tones_.undecided_since(now()); }, bench_.after(200ms));
  const std::vector<ToneSpan> all = tones_.all(now());
  const auto heard =
      std::find_if(all.begin(), all.end(), [&](const ToneSpan& each) { return each.end > at; });
  const bool is_tone = heard != all.end() && heard->begin <= at + bench_.cycles(listen_interval);
  return {{"observed", is_tone ? fmt::format("{:.1f} Hz from {}", heard->hz,
                                             format_time(bench_.time_of(heard->begin)))
                               : "a sound at " + format_time(bench_.time_of(at))}};
}

}  // namespace avrhil
