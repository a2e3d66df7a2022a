// Follows calls, tail calls, returns and interrupts, and times each call to the cycle.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/board/board.hpp"
#include "simulator/mcu/step_observer.hpp"

namespace avrhil {

// It observes the board for as long as it lives, and knows only of calls that began since.
class CallStack : private StepObserver {
 public:
  explicit CallStack(Board& board);
  ~CallStack() override;
  CallStack(const CallStack&) = delete;
  CallStack& operator=(const CallStack&) = delete;

  struct Call {
    std::uint32_t from;   // the instruction that calls or jumps, or that is interrupted
    std::uint32_t entry;  // for an interrupt, its vector: the handler is a tail call from there
    const Function* function;  // null when no symbol covers the entry
    std::uint32_t return_address;
    std::uint16_t stack_pointer;  // at its first instruction
    bool is_interrupt = false;
    std::uint64_t began = 0;
    std::uint64_t in_interrupts = 0;
    std::uint64_t asleep = 0;
  };

 protected:
  // A loop that was skipped is told of once for all its `times`. A hook may be called from inside
  // the run loop, and must not run the board.
  virtual void ran(const CpuStep& /*step*/, std::uint64_t /*times*/) {}
  // `cycles` leaves out its interrupts. It has not returned if a longjmp or a reset ended it.
  virtual void ended(const Call& call, std::uint64_t cycles, bool has_returned,
                     std::uint64_t times) = 0;
  // The lap that began at this time on the clock stood for more, which took `cycles`.
  virtual void repeated(std::uint64_t /*lap_began*/, std::uint64_t /*cycles*/) {}

  void idled(std::uint64_t cycles) override;
  void was_reset() override;

  // In cycles of the CPU, since this was made.
  std::uint64_t clock() const { return clock_; }
  // The outermost first.
  const std::vector<Call>& calls() const { return calls_; }
  const Function* function_at(std::uint32_t address) const { return functions_[address / 2]; }
  void abandon_calls();

 private:
  void stepped(const CpuStep& step, const std::uint8_t* registers) override;
  bool may_skip(Lap /*lap*/) override { return true; }
  void skipped(Lap lap, std::uint64_t times) override;

  void take(const CpuStep& step, std::uint64_t times);
  void follow_jump(const CpuStep& step, std::uint64_t times);
  void begin_call(const CpuStep& step, std::uint32_t return_address);
  void end_call(bool has_returned, std::uint64_t times);

  Board& board_;
  std::vector<const Function*> functions_;  // by flash word
  std::vector<Call> calls_;
  std::uint64_t clock_ = 0;
  Kept kept_;
};

}  // namespace avrhil
