#include "harness/report/wav.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace avrhil {
namespace {

constexpr std::uint32_t sample_rate = 22'050;
constexpr std::uint64_t tail_samples = sample_rate / 10;
// The format counts bytes in 32 bits, which is 54 hours.
constexpr std::uint64_t most_samples = 0xffff'0000;
constexpr double loudness = 80;
// A piezo held pushed is silent: this takes away what changes more slowly than about 18 Hz.
constexpr double settling = 0.005;
constexpr std::size_t samples_in_piece = 64 * 1024;

bool is_buzzer(const Trace& trace, const Event& event) {
  return trace.channels()[event.channel].kind == ChannelKind::buzzer;
}

std::string little_endian(std::uint64_t value, int bytes) {
  std::string text;
  for (int index = 0; index < bytes; ++index) {
    text += static_cast<char>(value >> (8 * index));
  }
  return text;
}

std::string header(std::uint64_t samples) {
  const std::string pcm = little_endian(1, 2);
  const std::string channels = little_endian(1, 2);
  const std::string rate = little_endian(sample_rate, 4);  // of samples, and so of bytes
  const std::string sample_size = little_endian(1, 2) + little_endian(8, 2);
  const std::string format = pcm + channels + rate + rate + sample_size;
  const std::string chunks =
      "WAVEfmt " + little_endian(format.size(), 4) + format + "data" + little_endian(samples, 4);
  return "RIFF" + little_endian(chunks.size() + samples, 4) + chunks;
}

// Each sample is the mean level over its time, which keeps the pitch true between samples.
class Sampler {
 public:
  Sampler(const ByteSink& sink, std::uint64_t samples) : sink_(sink), samples_(samples) {}

  // `until` counts samples.
  void hold(double level, double until) {
    while (written_ < samples_ && static_cast<double>(written_ + 1) <= until) {
      const auto boundary = static_cast<double>(++written_);
      const double mean = sum_ + level * (boundary - position_);
      position_ = boundary;
      sum_ = 0;
      rest_ += (mean - rest_) * settling;
      piece_ += static_cast<char>(128 + std::lround((mean - rest_) * loudness));
      if (piece_.size() == samples_in_piece || written_ == samples_) {
        sink_(piece_);
        piece_.clear();
      }
    }
    sum_ += level * (until - position_);
    position_ = until;
  }

 private:
  const ByteSink& sink_;
  std::uint64_t samples_;
  std::uint64_t written_ = 0;
  double position_ = 0;
  double sum_ = 0;
  double rest_ = 0;
  std::string piece_;
};

}  // namespace

bool has_sound(const Trace& trace) {
  bool found = false;
  trace.for_each([&](const Event& event) { found = found || is_buzzer(trace, event); });
  return found;
}

void write_wav(const Recording& recording, const ByteSink& sink) {
  const Trace& trace = recording.trace;
  const double samples_per_cycle = sample_rate / recording.clock.frequency();
  const auto position = [&](Cycles at) { return static_cast<double>(at) * samples_per_cycle; };

  std::vector<bool> sounds(trace.channels().size());
  Cycles last_edge = 0;
  trace.for_each([&](const Event& event) {
    if (is_buzzer(trace, event)) {
      sounds[event.channel] = true;
      last_edge = event.at;
    }
  });
  const auto voices = std::max<std::ptrdiff_t>(std::count(sounds.begin(), sounds.end(), true), 1);
  // An odd size would need a padding byte.
  const std::uint64_t samples =
      std::min(static_cast<std::uint64_t>(position(last_edge)) + tail_samples, most_samples) &
      ~1ULL;

  sink(header(samples));
  Sampler sampler(sink, samples);
  std::vector<int> states(trace.channels().size());
  int pushed = 0;
  const auto level = [&] { return pushed / static_cast<double>(voices); };
  trace.for_each([&](const Event& event) {
    if (sounds[event.channel]) {
      sampler.hold(level(), position(event.at));
      const int state = event.value != 0 ? 1 : 0;
      pushed += state - states[event.channel];
      states[event.channel] = state;
    }
  });
  sampler.hold(level(), static_cast<double>(samples));
}

}  // namespace avrhil
