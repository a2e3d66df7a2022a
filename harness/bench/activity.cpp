#include "harness/bench/activity.hpp"

#include <memory>

#include "harness/bench/input_reads.hpp"
#include "harness/bench/judge.hpp"
#include "simulator/parts/button/button.hpp"
#include "simulator/parts/led/led.hpp"

namespace avrhil {

bool wait_for_activity(Bench& bench, Duration duration, const std::vector<std::string>& leds,
                       const std::vector<std::string>& buttons) {
  const Bench::Step step = bench.step("wait up to " + format_duration(duration) + " for activity");
  std::vector<ChannelId> channels;
  channels.reserve(leds.size());
  for (const std::string& name : leds) {
    channels.push_back(bench.part<Led>("LED", name).channel());
  }
  std::vector<const Net*> nets;
  for (const std::string& name : buttons) {
    const std::vector<const Net*> own = bench.part<Button>("button", name).nets();
    nets.insert(nets.end(), own.begin(), own.end());
  }
  const InputReads reads(bench, std::move(nets));
  const Cycles read_at = reads.latest();
  const Duration began_at = bench.now();
  const Cycles deadline = bench.after(duration);
  // A power cut leaves the wait with its wakes still set.
  const auto has_changed = std::make_shared<bool>(false);
  const auto is_active = [&] {
    for (const ChannelId channel : channels) {
      bench.wake_on(channel, [has_changed](const Event&) { return *has_changed = true; });
    }
    reads.wake();
    bench.wake_at(deadline);
    return *has_changed || reads.latest() > read_at;
  };
  const bool was_active = bench.run_until(is_active, deadline);
  note_wait(bench, bench.now() - began_at);
  return was_active;
}

}  // namespace avrhil
