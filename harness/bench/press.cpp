#include "harness/bench/press.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "harness/bench/bench.hpp"
#include "harness/bench/input_reads.hpp"
#include "harness/bench/press_log.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;
using Nets = std::vector<const Net*>;

// An interrupt that the firmware turns on wakes no check, so a wait for one looks this often.
constexpr Duration look_interval = 10ms;
// Reads this close together are one look at the inputs.
constexpr Duration one_look = 5ms;
// The Keypad library takes a new key only after two scans without the old one, or three if a delay
// made the old one seem held. It scans at most every 10 ms.
constexpr Duration shortest_rescan = 10ms;
constexpr Duration longest_rescan = 300ms;
// Nobody needs to be told that a longer hold than this was too short.
constexpr Duration longest_counted_hold = 2s;

struct Move {
  Cycles at = -1;
  Cycles still_at = -1;
};

struct KeyHistory {
  Nets nets;
  Move press;
  Move release;
  bool is_down = false;
  PressRecord::Length length = PressRecord::Length::down_and_up;
  std::optional<PressRecord::Looks> looks;  // where they were counted
  Cycles seen_at = -1;
  bool met_interrupts_off = false;
};

struct History {
  std::map<std::string, KeyHistory> keys;
  std::string released_last;
  std::optional<Pressable> being_pressed;
};

// Waits for a read that can have seen the move. A poll during the bounce may have seen either
// level, but an interrupt saw an edge.
bool await_seen(Bench& bench, const Pressable& key, const Move& move, Cycles deadline) {
  const InputReads reads(bench, key.nets);
  Cycles judged = reads.latest();
  const auto is_seen = [&] {
    reads.wake();
    if (key.is_scanned &&
        (std::exchange(judged, reads.latest()) == reads.latest() || !key.is_scanned())) {
      return false;
    }
    const bool by_interrupt = reads.has_interrupt() || reads.latest() > reads.latest_poll();
    return reads.latest_poll() >= move.still_at || (by_interrupt && reads.latest() >= move.at);
  };
  return bench.run_until(is_seen, deadline);
}

// Runs out the bounce. A loop that polls until the first contact has gone on by then, and may not
// look again for seconds: a poll counts if it saw the levels that the key settles at.
bool is_seen_while_bouncing(Bench& bench, const Pressable& key, const Move& move) {
  const auto levels = [&] {
    std::vector<Level> found;
    found.reserve(key.nets.size());
    for (const Net* net : key.nets) {
      found.push_back(net->level());
    }
    return found;
  };
  const InputReads reads(bench, key.nets);
  Cycles polled_at = reads.latest_poll();
  std::vector<std::vector<Level>> seen;
  bench.run_until(
      [&] {
        reads.wake();
        bench.wake_at(move.still_at);
        const bool is_new = std::exchange(polled_at, reads.latest_poll()) != reads.latest_poll();
        if (is_new && std::find(seen.begin(), seen.end(), levels()) == seen.end()) {
          seen.push_back(levels());
        }
        return false;
      },
      move.still_at);
  return !key.is_scanned && std::find(seen.begin(), seen.end(), levels()) != seen.end();
}

// Firmware that polled a key while it was down must see it up, or the next press is the same one.
// `readers` are the nets whose reading shows that. An interrupt on one of them needs no poll.
bool await_release_read(Bench& bench, const KeyHistory& key, const Nets& readers, Duration within) {
  const InputReads own(bench, key.nets);
  const InputReads reads(bench, readers);
  const Cycles started_at = bench.power().started_at();
  if (key.release.at < started_at || own.latest_poll() < std::max(key.press.at, started_at)) {
    return true;
  }
  return bench.run_until(
      [&] {
        reads.wake();
        const bool is_halted = bench.board().mcu().state() == CpuState::halted;
        bench.wake_at(is_halted ? never : bench.after(look_interval));
        return reads.has_interrupt() || reads.latest() >= key.release.still_at;
      },
      bench.after(within));
}

void await_previous_release(Bench& bench, const Pressable& key, const PressOptions& options) {
  History& history = bench.state<History>();
  if (history.released_last.empty()) {
    return;
  }
  const KeyHistory& last = history.keys[history.released_last];
  const Cycles settled_at =
      std::max(last.release.at + bench.cycles(key.settle), last.release.still_at);
  const InputReads last_reads(bench, last.nets);
  const auto await_read_from = [&](Cycles from, Cycles deadline) {
    bench.run_until(
        [&] {
          last_reads.wake();
          return last_reads.latest() >= from;
        },
        deadline);
    return last_reads.latest();
  };
  const bool needs_rescan = key.is_scanned && !options.hold && !last_reads.has_interrupt();
  const Cycles first_read = needs_rescan ? await_read_from(last.release.still_at, settled_at) : -1;
  bench.run_to(settled_at);
  // Firmware may have gone on from reading that key to reading this one.
  Nets both = last.nets;
  both.insert(both.end(), key.nets.begin(), key.nets.end());
  const bool was_read = await_release_read(bench, last, both, options.within) &&
                        await_release_read(bench, history.keys[key.name], key.nets, options.within);
  if (!was_read && !options.hold) {
    bench.fail(
        fmt::format("the firmware to read {} within {}", key.name, format_duration(options.within)),
        {{"observed", InputReads(bench, key.nets).describe()},
         {"note", "it has not read the previous release, so this press was never made"}});
  }
  if (needs_rescan) {
    const bool was_seen_in_time = first_read >= last.release.still_at;
    Cycles scanned_at = was_seen_in_time ? first_read : last_reads.latest();
    for (int scans = was_seen_in_time && first_read <= settled_at ? 1 : 2; scans > 0; --scans) {
      scanned_at = await_read_from(scanned_at + bench.cycles(shortest_rescan),
                                   scanned_at + bench.cycles(longest_rescan));
    }
    // A scan that has just begun must not meet the new key half way.
    if (bench.board().now() > settled_at) {
      bench.run_to(last_reads.latest() + bench.cycles(one_look));
    }
  }
}

// Holds a key that has just been seen until `end`, and notes whether it is looked at again.
void hold_seen_key(Bench& bench, const Pressable& key, KeyHistory& history, Cycles end) {
  const InputReads reads(bench, key.nets);
  history.seen_at = reads.latest();
  const Cycles later = history.seen_at + bench.cycles(one_look);
  bench.run_to(std::min(later, end));
  const bool is_polled = !reads.has_interrupt() && reads.latest_poll() == reads.latest();
  history.looks = is_polled && !await_seen(bench, key, {later, later}, end)
                      ? PressRecord::Looks::one
                      : PressRecord::Looks::more;
  bench.run_to(end);
}

void hold_for(Bench& bench, const Pressable& key, KeyHistory& history, Duration hold) {
  const Cycles end = bench.after(hold);
  if (hold <= longest_counted_hold) {
    history.looks = PressRecord::Looks::none;
    if (await_seen(bench, key, {history.press.at, history.press.at}, end)) {
      hold_seen_key(bench, key, history, end);
    }
  }
  bench.run_to(end);
}

void let_go(Bench& bench, const Pressable& key, std::optional<Duration> bounce) {
  History& all = bench.state<History>();
  KeyHistory& history = all.keys[key.name];
  // Only a key that closes to a rail has one level while it is down.
  const Net* pin = key.nets.size() == 1 && !key.is_scanned ? key.nets.front() : nullptr;
  const Level held = pin != nullptr ? pin->level() : Level{};
  const bool was_read = InputReads(bench, key.nets).latest() >= history.press.at;
  history.is_down = false;
  history.release = {bench.board().now(), key.move(false, bounce)};
  all.released_last = key.name;
  all.being_pressed.reset();

  std::deque<PressRecord>& log = bench.state<PressLog>().presses;
  if (log.size() == PressLog::most_kept) {
    log.pop_front();
  }
  log.push_back(
      {key.name, key.nets, history.length, history.press.at, history.seen_at, history.release.at,
       history.looks.value_or(was_read ? PressRecord::Looks::more : PressRecord::Looks::none),
       pin == nullptr || pin->level().is_floating() || pin->level().volts != held.volts,
       history.met_interrupts_off && !interrupts_are_on(bench.board())});
}

void refuse_empty_wait(Bench& bench, const Pressable& key, Duration within) {
  if (bench.cycles(within) == 0) {
    bench.refuse("with `within` of zero the firmware has no time to read " + key.name);
  }
}

}  // namespace

bool interrupts_are_on(const Board& board) {
  constexpr std::uint32_t status_register = 0x5f;
  return (board.mcu().peek(status_register) & 0x80) != 0;
}

Match press_down(Bench& bench, const Pressable& key, std::optional<Duration> bounce) {
  KeyHistory& history = bench.state<History>().keys[key.name];
  bench.note_stimulus("the press of " + key.name);
  if (!history.is_down) {
    history.is_down = true;
    history.nets = key.nets;
    history.press = {bench.board().now(), key.move(true, bounce)};
    history.length = PressRecord::Length::down_and_up;
    history.looks.reset();
    history.met_interrupts_off = !interrupts_are_on(bench.board());
    history.seen_at = history.press.at;
  }
  return {bench.now()};
}

Match release(Bench& bench, const Pressable& key, std::optional<Duration> bounce) {
  if (bench.state<History>().keys[key.name].is_down) {
    let_go(bench, key, bounce);
    bench.note_release("the release of " + key.name);
  }
  return {bench.now()};
}

Match press_and_release(Bench& bench, const Pressable& key, const PressOptions& options) {
  KeyHistory& history = bench.state<History>().keys[key.name];
  if (history.is_down) {
    bench.refuse(key.name + " is already held down; call up() before pressing it");
  }
  const InputReads reads(bench, key.nets);
  if (!options.hold) {
    refuse_empty_wait(bench, key, options.within);
  } else if (bench.cycles(*options.hold) == 0 && !reads.has_interrupt()) {
    bench.refuse("a `hold` of zero would not press " + key.name);
  }
  await_previous_release(bench, key, options);
  const Match pressed = press_down(bench, key, options.bounce);
  bench.state<History>().being_pressed = key;
  history.length = options.hold ? PressRecord::Length::hold : PressRecord::Length::until_read;
  if (options.hold) {
    hold_for(bench, key, history, *options.hold);
    let_go(bench, key, options.bounce);
    return pressed;
  }
  bool was_read = is_seen_while_bouncing(bench, key, history.press) ||
                  await_seen(bench, key, history.press, bench.after(options.within));
  const std::string observed = was_read ? "" : reads.describe();
  if (was_read) {
    hold_seen_key(bench, key, history, bench.after(key.settle));
  }
  let_go(bench, key, options.bounce);
  // An interrupt may be set on the edge of the release alone.
  if (!was_read && reads.has_interrupt()) {
    bench.run_to(bench.after(key.settle));
    was_read = reads.latest() >= history.release.at;
  }
  if (!was_read) {
    bench.fail(fmt::format("the firmware to read {} within {} of the press", key.name,
                           format_duration(options.within)),
               observed);
  }
  return pressed;
}

void release_interrupted_press(Bench& bench) {
  if (const std::optional<Pressable> key = bench.state<History>().being_pressed) {
    let_go(bench, *key, Duration::zero());
  }
}

Match await_read(Bench& bench, const Pressable& key, Duration within) {
  refuse_empty_wait(bench, key, within);
  const InputReads reads(bench, key.nets);
  const Cycles from = std::max(bench.board().now(), reads.latest() + 1);
  if (!await_seen(bench, key, {from, from}, bench.after(within))) {
    bench.fail(fmt::format("the firmware to read {} within {}", key.name, format_duration(within)),
               reads.describe());
  }
  return {bench.time_of(reads.latest())};
}

}  // namespace avrhil
