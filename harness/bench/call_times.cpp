// firmware.calls: the cycles that a function or an interrupt handler takes.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <list>
#include <set>

#include "harness/bench/bench.hpp"
#include "harness/bench/call_stack.hpp"
#include "harness/bench/variable_path.hpp"
#include "simulator/image/source_lines.hpp"
#include "simulator/image/vector_names.hpp"

namespace avrhil {
namespace {

constexpr std::size_t most_timed = 1000;
constexpr std::size_t most_functions_shown = 40;
const char* const how_to_keep_function =
    "give it __attribute__((noinline)), or build a sketch with --debug";

struct TimedFunction {
  std::string name;
  std::set<std::uint32_t> entries;
  std::uint64_t from;
  CallTimes times;
};

class CallTimer final : public CallStack {
 public:
  using CallStack::CallStack;

  std::size_t size() const { return timed_.size(); }
  const CallTimes& add(const std::string& name, std::set<std::uint32_t> entries) {
    return timed_.emplace_back(TimedFunction{name, std::move(entries), clock()}).times;
  }

  // A call that hangs never gets into the figures, and so would meet any deadline.
  void warn_of_open_calls(Bench& bench) const {
    std::uint64_t in_interrupts = 0;
    for (auto call = calls().rbegin(); call != calls().rend(); ++call) {
      const std::uint64_t lasted = clock() - call->began;
      in_interrupts = call->is_interrupt ? lasted : in_interrupts + call->in_interrupts;
      const std::uint64_t cycles = lasted - std::min(lasted, in_interrupts);
      for (const TimedFunction& timed : timed_) {
        if (!call->is_interrupt && call->began >= timed.from && timed.times.count > 0 &&
            timed.entries.contains(call->entry) && cycles > timed.times.max_cycles) {
          bench.warn(
              fmt::format("a call of {} has not returned after {} cycles, which is more than its "
                          "max_cycles of {}",
                          quote(timed.name), cycles, timed.times.max_cycles));
        }
      }
    }
  }

 private:
  void ended(const Call& call, std::uint64_t cycles, bool has_returned,
             std::uint64_t times) override {
    for (TimedFunction& timed : timed_) {
      if (!has_returned || call.is_interrupt || call.began < timed.from ||
          !timed.entries.contains(call.entry) || is_part_of_caller(call, timed)) {
        continue;
      }
      CallTimes& figures = timed.times;
      figures.min_cycles = figures.count == 0 ? cycles : std::min(figures.min_cycles, cycles);
      figures.max_cycles = std::max(figures.max_cycles, cycles);
      figures.count += times;
    }
  }

  // The compiler may split a function, and both halves have its name.
  bool is_part_of_caller(const Call& call, const TimedFunction& timed) const {
    return !calls().empty() && calls().back().entry != call.entry &&
           timed.entries.contains(calls().back().entry);
  }

  std::list<TimedFunction> timed_;
};

std::string name_in_source(const Board& board, const Function& function) {
  return source_name(board.chip().name, function.name);
}

bool is_inlined(const Image& image, const std::string& name) {
  return image.source_lines &&
         std::ranges::any_of(image.source_lines->inlined_functions(), [&](const std::string& each) {
           // Under LTO, the DWARF leaves out the class.
           return names_symbol(name, each) || names_symbol(each, name);
         });
}

[[noreturn]] void refuse_unknown(Bench& bench, const std::string& whole, const std::string& name) {
  const Image& image = bench.board().image();
  if (image.functions.empty()) {
    bench.refuse(fmt::format("no function {}: {} has no symbols; a HEX file never has",
                             quote(whole), image.path));
  }
  if (is_inlined(image, name)) {
    bench.refuse(fmt::format(
        "{} was optimised away: the compiler inlined it, so it has no calls to time; {}",
        quote(whole), how_to_keep_function));
  }
  std::vector<std::string> names;
  for (const Function& function : image.functions) {
    const std::string each = name_in_source(bench.board(), function);
    if (!each.starts_with('_') && names.size() <= most_functions_shown) {
      names.push_back(names.size() < most_functions_shown ? each : "...");
    }
  }
  bench.refuse(fmt::format("no function {}; {} has {}; if it was optimised away or inlined, {}",
                           quote(whole), image.path, list_choices(names), how_to_keep_function));
}

// All its overloads, and the copies that the compiler has made of it.
std::set<std::uint32_t> find_entries(Bench& bench, const std::string& whole) {
  const Board& board = bench.board();
  const auto [file, name] = split_off_file(whole);
  std::map<std::string, std::set<std::uint32_t>> exact;
  std::map<std::string, std::set<std::uint32_t>> scoped;
  for (const Function& function : board.image().functions) {
    const bool is_exact = function.name == name || name_in_source(board, function) == name;
    if (!is_exact && !names_symbol(name, function.name)) {
      continue;
    }
    const std::filesystem::path its_file =
        board.image().inlined_places(function.address).back().file;
    if (names_file(file, its_file)) {
      const std::string prefix = its_file.empty() ? "" : its_file.filename().string() + ':';
      (is_exact ? exact : scoped)[prefix + function.name].insert(function.address);
    }
  }
  const auto& found = exact.empty() ? scoped : exact;
  if (found.empty()) {
    refuse_unknown(bench, whole, name);
  }
  if (found.size() > 1) {
    std::vector<std::string> names;
    names.reserve(found.size());
    for (const auto& each : found) {
      names.push_back(each.first);
    }
    bench.refuse(fmt::format("{} could be any of {}; give one of those names", quote(whole),
                             list_choices(names)));
  }
  if (is_inlined(board.image(), split_off_file(found.begin()->first).second)) {
    bench.warn(fmt::format("{} is inlined in some places, and those calls are not counted; {}",
                           quote(whole), how_to_keep_function));
  }
  return found.begin()->second;
}

}  // namespace

const CallTimes& FirmwareChecks::calls(const std::string& function) const {
  const Bench::Step step = bench_.step("firmware.calls " + quote(function));
  std::set<std::uint32_t> entries = find_entries(bench_, function);
  auto& timer = bench_.state<std::shared_ptr<CallTimer>>();
  if (!timer) {
    timer = std::make_shared<CallTimer>(bench_.board());
    bench_.stand([&bench = bench_, &timer = *timer](bool is_end) {
      if (is_end) {
        timer.warn_of_open_calls(bench);
      }
      if (is_end && bench.board().chip_memory().has_used_own_stack) {
        bench.warn(
            "the program switches between stacks, as a task scheduler does, so a call "
            "during which it switched is left out, or has the other tasks' cycles in it");
      }
    });
  }
  if (timer->size() == most_timed) {
    bench_.refuse(fmt::format("a scenario can call firmware.calls {} times", most_timed));
  }
  return timer->add(function, std::move(entries));
}

}  // namespace avrhil
