#include "simulator/trace/diagnostics.hpp"
#include "simulator/support/history.hpp"

#include <algorithm>
#include <utility>

namespace avrhil {
namespace {

// Wild firmware can find new faults and warnings without end; nobody reads past these.
constexpr std::size_t most_kept = 100;

}  // namespace

const std::vector<std::string>& fault_names() {
  static const std::vector<std::string> names{"restart", "watchdog", "interrupt", "stack",
                                              "memory",  "opcode",   "abort"};
  return names;
}

const std::string& name_of(FaultKind kind) {
  return fault_names()[static_cast<std::size_t>(kind)];
}

std::optional<FaultKind> find_fault_kind(std::string_view name) {
  const auto& names = fault_names();
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) {
    return std::nullopt;
  }
  return static_cast<FaultKind>(found - names.begin());
}

Diagnostics::Diagnostics(Scheduler& scheduler, Trace& trace)
    : scheduler_(scheduler),
      trace_(trace),
      fault_channel_(trace.add_channel(ChannelKind::fault, "fault")),
      warning_channel_(trace.add_channel(ChannelKind::warning, "warning")),
      kept_(scheduler.states, state_, faults_, growing(warnings_), growing(warned_)) {}

void Diagnostics::allow(FaultKind kind) {
  scheduler_.inputs.give([this, kind] { state_.allowed.insert(kind); });
}

void Diagnostics::dismiss_fault() {
  if (state_.fatal) {
    scheduler_.inputs.give([this] { state_.fatal.reset(); });
  }
}

void Diagnostics::report(FaultKind kind, std::uint32_t address, std::string message,
                         const std::function<std::vector<CallFrame>()>& find_frames) {
  const bool is_abort = kind == FaultKind::abort;
  const bool is_fatal = !allows(kind) && !state_.fatal && !is_abort;
  const auto known = std::find_if(faults_.begin(), faults_.end(), [&](const Fault& other) {
    return other.kind == kind && other.address == address;
  });
  const bool is_new = known == faults_.end();
  if (!is_fatal && !is_abort && (!is_new || faults_.size() >= most_kept)) {
    return;
  }
  const Fault fault{kind, scheduler_.now(), address, std::move(message),
                    find_frames ? find_frames() : std::vector<CallFrame>{{address}}};
  if (is_fatal) {
    state_.fatal = fault;
    scheduler_.request_stop();
  }
  if (is_new) {
    faults_.push_back(fault);
  } else if (is_abort) {
    *known = fault;
  }
  // An ELF must leave the same trace as its HEX. A message can name a symbol, and it can take a
  // symbol to tell an abort.
  if (is_new && !is_abort) {
    trace_.record_text(fault.at, fault_channel_, name_of(kind));
  }
}

void Diagnostics::warn(std::string message, const std::string& place) {
  // One that was carried over a restore may have been divided from its place differently.
  const auto is_same = [&](const Warning& known) {
    return known.message == (place.empty() ? message : place + ": " + message);
  };
  if (warnings_.size() >= most_kept ||
      std::find(warned_.begin(), warned_.end(), message) != warned_.end() ||
      std::ranges::any_of(warnings_, is_same)) {
    return;
  }
  // A check may warn too, and that goes in the trace.
  scheduler_.inputs.give([this, message = std::move(message), place] {
    warned_.push_back(message);
    trace_.record_text(scheduler_.now(), warning_channel_, message);
    warnings_.push_back({scheduler_.now(), place.empty() ? message : place + ": " + message});
  });
}

}  // namespace avrhil
