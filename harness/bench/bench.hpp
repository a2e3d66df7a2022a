// The person at the board: stimuli, and checks that wait. Lua and YAML scenarios are built on it.
#pragma once

#include <algorithm>
#include <any>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <typeindex>
#include <vector>

#include "harness/bench/analog.hpp"
#include "harness/bench/button.hpp"
#include "harness/bench/buzzer.hpp"
#include "harness/bench/eeprom.hpp"
#include "harness/bench/failure.hpp"
#include "harness/bench/firmware.hpp"
#include "harness/bench/led.hpp"
#include "harness/bench/overlap.hpp"
#include "harness/bench/power.hpp"
#include "harness/bench/screen.hpp"
#include "harness/bench/serial.hpp"
#include "harness/bench/units.hpp"
#include "harness/bench/watch.hpp"
#include "simulator/board/board.hpp"

namespace avrhil {

inline constexpr Duration usual_timeout = std::chrono::minutes(10);

struct BenchOptions {
  // Of simulated time. Without one: ten minutes, or the limit on simulated time if that is less.
  std::optional<Duration> timeout;
  std::vector<FaultKind> allow;
  bool power_cuts = false;            // the scenario is a sweep, and calls power().cut_during
  std::optional<PowerCut> power_cut;  // this run's cut; none for the run that counts the writes
  bool strict = false;                // any warning fails the scenario, at its end
};

// Throws LimitError for a timeout beyond the limit on simulated time.
void check_timeout(const std::optional<Duration>& timeout, const Limits& limits);

// The moment that decided a check: it may be well before the call returned.
struct StepSight {
  Cycles at;
  // For a display, its name and the very state that was judged. Another may alternate with it.
  std::string part;
  std::string content;
  std::string detail;
};

// One call that gave a stimulus, checked something or let time pass.
struct ScriptStep {
  Cycles begin;
  Cycles end;
  std::string text;  // screen.expect "Score : 3"
  ScriptPlace place;
  bool failed = false;
  ScriptPlace caller;  // the outermost call: the scenario's own line
  std::optional<StepSight> seen;
};

// A failed check throws ScenarioFailed; a wrong use throws ScriptError, and a limit LimitError.
// Whatever catches the first of these, every later call throws it again.
class Bench {
 public:
  // The board is at cycle 0, and outlives the bench.
  explicit Bench(Board& board, BenchOptions options = {});
  ~Bench();
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;

  LedChecks led(const std::string& name) { return {*this, name}; }
  ButtonControl button(const std::string& name) { return {*this, name}; }
  BuzzerChecks buzzer(const std::string& name) { return {*this, name}; }
  AnalogControl analog(const std::string& name) { return {*this, name}; }
  SerialChecks serial() { return SerialChecks(*this); }
  ScreenChecks screen() { return ScreenChecks(*this); }
  EepromControl eeprom() { return EepromControl(*this); }
  PowerControl power() { return PowerControl(*this); }
  FirmwareChecks firmware() { return FirmwareChecks(*this); }
  std::vector<Flash> watch(const WatchOptions& options) { return watch_flashes(*this, options); }

  Duration now() const { return time_of(board_.now()); }
  void wait(Duration duration);
  // Tries the condition, which may only read, now and each millisecond. False after `duration`.
  bool wait(Duration duration, const std::function<bool()>& condition);
  // A check on a value: fails with these rows unless `holds`.
  void expect(bool holds, const std::string& expected, const std::string& observed = "");
  // Standing checks: from the call to the end of the scenario, whatever else it is waiting for.
  // The condition may only read, is tried each millisecond, and must live until finish().
  void never_that(std::function<bool()> condition, const std::string& why);
  void never_together(const std::vector<std::string>& leds) { forbid_overlap(*this, leds); }
  // Ends the scenario. Throws when it failed, checked nothing or let no time pass.
  void finish();

  // The board, and all that the bench knows of its past. Both calls are refused inside a condition,
  // in a sweep of power cuts and once a standing check has begun.
  struct Saved;
  std::shared_ptr<const Saved> save();
  // Warnings stay, an abort fails now, and the time that is taken back still counts for the
  // timeout.
  void restore(const Saved& saved);

  Board& board() const { return board_; }
  const BenchOptions& options() const { return options_; }
  // The latest ten thousand.
  const std::deque<ScriptStep>& steps() const { return steps_; }
  // The EEPROM writes that power().cut_during met in a run with no cut.
  std::uint64_t swept_writes() { return power().swept_writes(); }

  // ---- For front ends.

  // Tells where the script is: the innermost call first.
  void set_locator(std::function<std::vector<ScriptPlace>()> locator);
  // What the script and the board's devices printed, up to a bound.
  const std::string& log() const { return board_.surroundings().log.text(); }
  void print(std::string_view text);
  // Makes an error from outside the bench stand as its own do.
  void stop(std::exception_ptr reason);
  void throw_if_stopped() const;
  bool is_stopped() const { return stopped_ != nullptr; }

  // ---- For the stimuli and checks of a part. See docs/cpp-api.md.

  // Logs a call for as long as it lives. Refuses one from inside a wait's condition.
  class Step {
   public:
    Step(Bench& bench, std::string text);
    ~Step();
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;

   private:
    Bench& bench_;
  };
  [[nodiscard]] Step step(std::string text) { return {*this, std::move(text)}; }
  // A step that counts as a check.
  [[nodiscard]] Step check(std::string text);
  std::uint64_t checks() const { return checks_; }
  bool is_in_condition() const { return is_in_condition_; }

  // From now on, checks look at the answer to this: "the press of green".
  void note_stimulus(std::string description);
  Cycles stimulus_at() const { return stimulus_at_; }
  const std::string& stimulus() const { return stimulus_; }
  // When the stimuli began that led up to the latest one, each within half a second of the one
  // before and with no check between them: the first key of a code. And when the last call ended.
  Cycles stimuli_began_at() const { return stimuli_began_at_; }
  Cycles stimuli_ended_at() const { return std::min(stimulus_returned_at_, board_.now()); }
  // A power cycle or a reset is a stimulus too, but what follows it is a start and no answer.
  void note_restart(std::string description);
  bool follows_restart() const { return !checks_at_stimulus_; }
  // Letting go is no stimulus, but a check that comes after it is likely to be about it.
  void note_release(std::string description);
  // No time has passed since the call that gave it returned.
  bool follows_stimulus() const { return stimulus_returned_at_ == board_.now(); }
  // Where a check starts to look: at `since`, else at the latest stimulus.
  Cycles window_start(const std::optional<Duration>& since);
  // The same, for a check that looks until `end`. Refuses a window that would start after it.
  Cycles window_start(const std::optional<Duration>& since, Cycles end);

  // Runs until the condition holds (true) or the deadline has come (false). The condition is tried
  // now, at the deadline, after any scheduler().request_stop() and at the wakes that its latest try
  // asked for; if it asked for none, each millisecond. When it asked for some but for no time,
  // halted firmware ends the wait at once (false).
  bool run_until(const std::function<bool()>& condition, Cycles deadline);
  void run_to(Cycles time);
  // At the channel's next event, or the next one that `is_wanted`.
  void wake_on(ChannelId channel, std::function<bool(const Event&)> is_wanted = {});
  void wake_on_read(const Net& net);
  // `never` asks for no wake, and so says that the condition need not be tried each millisecond.
  void wake_at(Cycles time);

  // Makes a check stand until the scenario ends. `look` is called now, after each stretch of
  // running, and at least once in `interval`. It fails by `fail`, which then names the line of this
  // call. finish() calls it with true, and only then may it let time pass.
  void stand(std::function<void(bool is_end)> look,
             Duration interval = std::chrono::milliseconds(50));
  bool is_in_standing_check() const { return looking_ != nullptr; }
  // When finish() was called, or `never`. The time that passes after it is in no check's window.
  Cycles ended_at() const { return ended_at_; }

  // Adds the last events and where the firmware is to the rows, and throws ScenarioFailed.
  [[noreturn]] void fail(const std::string& expected, std::vector<FailureRow> rows);
  [[noreturn]] void fail(const std::string& expected, const std::string& observed);
  [[noreturn]] void fail_for(const Fault& fault);
  // Throws ScriptError.
  [[noreturn]] void refuse(const std::string& cause);

  void note_seen(StepSight sight);
  // A check passes by its rule, but may not mean what its writer thinks. Adds the script's line.
  void warn(std::string message);
  // A check with no `since` found `what`, which began at `at`. Warns if that was before a release.
  void note_answer(const std::string& what, Cycles at);
  // A check that nothing happens has passed. Halted firmware passes them all, so that gets a
  // warning at the end, unless firmware().is_halted() has given true by then.
  void note_absence();

  // Refuses a negative duration.
  Cycles cycles(Duration duration);
  Cycles after(Duration duration) { return board_.now() + cycles(duration); }
  // The same for a check of absence, which also refuses zero.
  Cycles after_whole(Duration duration);
  Duration time_of(Cycles cycles) const { return board_.clock().duration(cycles); }

  // Refuses an unknown name: `no LED "gren"; this board has green, red`.
  template <typename Kind>
  Kind& part(const std::string& noun, const std::string& name) {
    if (Kind* found = board_.find_part<Kind>(name)) {
      return *found;
    }
    std::vector<std::string> names;
    for (const Kind* candidate : board_.parts<Kind>()) {
      names.push_back(candidate->name());
    }
    refuse("no " + noun + " " + quote(name) + "; this board has " + list_choices(names));
  }

  // What a kind of check keeps between calls, such as its previous match. Made on first use.
  template <typename State>
  State& state() {
    std::any& kept = states_[typeid(State)];
    return kept.has_value() ? *std::any_cast<State>(&kept) : kept.emplace<State>();
  }

  // For a failure: what was looked for came at `at`, which is before the check started to look.
  FailureRow too_early(const std::string& what, Cycles at, const std::optional<Duration>& since);

  // Called after each stretch of running; it may throw to leave whatever call is waiting.
  void set_interruption(std::function<void()> interruption);

 private:
  struct Wakes;
  struct Action {
    Cycles at = 0;
    std::string description;
  };

  struct Standing {
    std::function<void(bool)> look;
    std::vector<ScriptPlace> places;
    Cycles began;
    Cycles interval;
  };

  void look_at(const Standing& standing, bool is_end);
  Cycles next_look() const;
  void run_board(Cycles deadline);
  void check_can_rewind();
  void judge_board();
  void judge_warnings();
  [[noreturn]] void fail_for_timeout();
  [[noreturn]] void fail(Failure failure, const Fault* fault = nullptr);
  std::vector<ScriptPlace> locate() const;

  Board& board_;
  BenchOptions options_;
  Cycles timeout_;
  std::shared_ptr<Wakes> wakes_;
  std::function<std::vector<ScriptPlace>()> locator_;
  std::function<void()> interruption_;
  std::exception_ptr stopped_;
  std::deque<ScriptStep> steps_;
  int open_steps_ = 0;
  std::uint64_t checks_ = 0;
  bool is_in_condition_ = false;
  Cycles stimulus_at_ = 0;
  Cycles stimulus_returned_at_ = 0;
  std::string stimulus_ = "power on";
  Cycles stimuli_began_at_ = 0;
  std::optional<std::uint64_t> checks_at_stimulus_;
  Action release_;
  std::deque<Standing> standing_;
  const Standing* looking_ = nullptr;
  Cycles ended_at_ = never;
  std::optional<ScriptPlace> absence_on_halt_;
  std::map<std::type_index, std::any> states_;
};

}  // namespace avrhil
