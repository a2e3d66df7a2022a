#include "harness/bench/call_stack.hpp"

#include <algorithm>

namespace avrhil {
namespace {

// Beyond what any RAM can hold.
constexpr std::size_t deepest = 40'000;

}  // namespace

CallStack::CallStack(Board& board)
    : board_(board),
      functions_(board.chip().flash_bytes / 2),
      kept_(board.scheduler().states, after_restore([this] {
              // A debugger that goes backwards comes to the present again, and a scenario does not.
              if (!board_.trace().is_replaying) {
                abandon_calls();
              }
            })) {
  // In address order, so that an entry in the middle of another routine takes the rest of it.
  std::size_t words_left = 16 * functions_.size();
  for (const Function& function : board.image().functions) {
    const std::size_t end = std::min<std::size_t>(
        (std::size_t{function.address} + function.size) / 2, functions_.size());
    for (std::size_t word = function.address / 2; word < end && words_left > 0; ++word) {
      functions_[word] = &function;
      --words_left;
    }
  }
  board.add_step_observer(*this);
}

CallStack::~CallStack() {
  board_.remove_step_observer(*this);
}

void CallStack::stepped(const CpuStep& step, const std::uint8_t* /*registers*/) {
  take(step, 1);
}

void CallStack::idled(std::uint64_t cycles) {
  clock_ += cycles;
  if (!calls_.empty()) {
    calls_.back().asleep += cycles;
  }
}

void CallStack::was_reset() {
  abandon_calls();
}

void CallStack::abandon_calls() {
  while (!calls_.empty()) {
    end_call(false, 1);
  }
}

// After one lap, every later one does the same to the stack. So the second stands for them all, and
// what it leaves open began that much later.
void CallStack::skipped(Lap lap, std::uint64_t times) {
  for (const CpuStep& step : lap) {
    take(step, 1);
  }
  if (times == 1) {
    return;
  }
  const std::uint64_t began = clock_;
  for (const CpuStep& step : lap) {
    take(step, times - 1);
  }
  const std::uint64_t more = (clock_ - began) * (times - 2);
  clock_ += more;
  for (auto call = calls_.rbegin(); call != calls_.rend() && call->began > began; ++call) {
    call->began += more;
  }
  repeated(began, more);
}

void CallStack::take(const CpuStep& step, std::uint64_t times) {
  const Instruction& instruction = step.instruction;
  const std::uint32_t following = step.address + instruction.bytes;
  const Function* const arrival = function_at(step.next);
  // The compiler calls the next instruction to make room on the stack.
  const bool is_call =
      instruction.is_call() &&
      (step.next != following || (arrival != nullptr && arrival->address == step.next));
  if (step.enters_interrupt) {
    begin_call(step, step.address);
  }
  clock_ += step.cycles;
  ran(step, times);
  if (step.enters_interrupt) {
    return;
  }
  if (is_call) {
    // What lies at or below the new return address was left by a longjmp.
    while (!calls_.empty() && calls_.back().stack_pointer <= step.stack_pointer) {
      end_call(false, times);
    }
    begin_call(step, following);
    return;
  }
  if (instruction.is_return() || instruction.op == Op::ijmp || instruction.op == Op::eijmp) {
    const std::size_t depth = calls_.size();
    while (!calls_.empty() && calls_.back().stack_pointer < step.stack_pointer) {
      // That of a tail call is unknown when its caller began before this stack did.
      const std::uint32_t expected = calls_.back().return_address;
      end_call(expected == step.next || expected == 0, times);
    }
    if (calls_.size() < depth) {
      return;
    }
  }
  if (arrival != nullptr && arrival != function_at(step.address)) {
    follow_jump(step, times);
  }
}

// A jump into another function is a tail call, or the way back from a helper such as libgcc's for
// a switch.
void CallStack::follow_jump(const CpuStep& step, std::uint64_t times) {
  const Function* const arrival = function_at(step.next);
  const bool is_entry = arrival->address == step.next;
  const Call outer = calls_.empty() ? Call{.stack_pointer = step.stack_pointer} : calls_.back();
  for (std::size_t depth = calls_.size();
       depth > 0 && calls_[depth - 1].stack_pointer == outer.stack_pointer; --depth) {
    if (calls_[depth - 1].function == arrival) {
      while (calls_.size() > depth - (is_entry ? 1 : 0)) {
        end_call(true, times);
      }
      break;
    }
  }
  // The pieces of the start-up code run on into each other, and none of them returns.
  const Op op = step.instruction.op;
  const bool is_jump = op == Op::jmp || op == Op::ijmp || op == Op::eijmp;
  if (is_entry && (is_jump || !calls_.empty())) {
    begin_call(step, outer.return_address);
    calls_.back().stack_pointer = std::max(outer.stack_pointer, step.stack_pointer);
  }
}

void CallStack::begin_call(const CpuStep& step, std::uint32_t return_address) {
  if (calls_.size() == deepest) {
    abandon_calls();
  }
  calls_.push_back({step.address, step.next, function_at(step.next), return_address,
                    step.stack_pointer, step.enters_interrupt, clock_});
}

void CallStack::end_call(bool has_returned, std::uint64_t times) {
  const Call call = calls_.back();
  calls_.pop_back();
  const std::uint64_t cycles = clock_ - call.began;
  if (!calls_.empty()) {
    calls_.back().in_interrupts += call.is_interrupt ? cycles : call.in_interrupts;
    calls_.back().asleep += call.is_interrupt ? 0 : call.asleep;
  }
  ended(call, cycles - call.in_interrupts, has_returned, times);
}

}  // namespace avrhil
