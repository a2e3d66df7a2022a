// How a debugger takes hold of the CPU. Simulated time stands still while it does.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

namespace avrhil {

struct Watchpoint {
  std::uint32_t address;  // in the data space
  std::uint32_t size;
  bool on_read;
  bool on_write;

  bool operator==(const Watchpoint&) const = default;
};

struct DebugStop {
  enum class Reason : std::uint8_t { requested, breakpoint, step, watchpoint, fault };

  Reason reason;
  Watchpoint watchpoint{};  // the one that was hit; the access is already done
};

class Debugger {
 public:
  virtual ~Debugger() = default;

  // Called between two instructions, from inside Board::run_until. The CPU goes on when it returns,
  // without stopping again at a breakpoint on the instruction that it stands on.
  virtual void stopped(const DebugStop& stop) = 0;
  // Asked at the start of each run_until and then every 16,000 cycles.
  virtual bool wants_stop() = 0;

  std::set<std::uint32_t> breakpoints;  // flash addresses, in bytes
  std::vector<Watchpoint> watchpoints;
  bool is_stepping = false;  // stop after each instruction
};

}  // namespace avrhil
