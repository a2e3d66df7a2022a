#include "simulator/mcu/cpu/fast_forward/tracer.hpp"

#include <algorithm>

#include "simulator/mcu/cpu/fast_forward/arithmetic.hpp"

namespace avrhil::fast_forward {
namespace {

constexpr std::size_t most_reads = 24;

class Tracer {
 public:
  Tracer(const Core& core, const Program& program, const StackGuard& stack, Iteration& iteration)
      : core_(core),
        program_(program),
        stack_(stack),
        iteration_(iteration),
        graph_(iteration.graph),
        state_(core, iteration),
        stack_pointer_(core.stack_pointer()) {}

  bool trace(std::uint32_t edge, int laps, std::uint64_t most_cycles) {
    const std::uint32_t head = core_.avr().pc;
    std::uint32_t next = head;
    if (iteration_.lists_steps) {
      state_.pin_word(R_SPL);
      state_.pin(state_.flag(S_I));
    }
    while (laps > 0) {
      address_ = next;
      // Code that has not run yet must really run once, for coverage.
      if (iteration_.cycles > most_cycles || graph_.size() > Graph::capacity ||
          iteration_.reads.size() > most_reads || !program_.has_run(address_) ||
          address_ == program_.entry()) {
        return false;
      }
      iteration_.premises.push_back(program_.premise_at(address_));
      const Instruction instruction = core_.instruction_at(address_);
      const std::uint32_t began = iteration_.cycles;
      next = core_.wrap(step(instruction));
      if (iteration_.lists_steps) {
        iteration_.steps.push_back({instruction, address_, next, iteration_.cycles - began,
                                    stack_pointer_, state_.pin(state_.flag(S_I)) != 0});
      }
      watch_stack();
      if (state_.has_given_up()) {
        return false;
      }
      if (address_ == edge && next == head && stack_pointer_ == core_.stack_pointer()) {
        --laps;
      }
    }
    state_.finish();
    return true;
  }

 private:
  // Returns the address of the next instruction.
  std::uint32_t step(const Instruction& instruction) {
    std::uint32_t next = address_ + instruction.bytes;
    if (instruction.may_jump()) {
      next = jump(instruction, next);
    } else if (instruction.op >= Op::ld && instruction.op <= Op::elpm) {
      access_memory(instruction);
    } else if (instruction.op == Op::wdr) {
      iteration_.watchdog_offset = iteration_.cycles;
    } else {
      trace_arithmetic(instruction, state_);
    }
    iteration_.cycles += instruction.cycles;
    return next;
  }

  std::uint32_t jump(const Instruction& instruction, std::uint32_t next) {
    const Op op = instruction.op;
    if (instruction.is_skip()) {
      const std::uint32_t skipped = skips(instruction) ? core_.instruction_at(next).bytes : 0;
      iteration_.cycles += skipped / 2;
      return next + skipped;
    }
    if (instruction.is_branch()) {
      const bool is_taken = (state_.pin(state_.flag(instruction.bit)) != 0) == (op == Op::brbs);
      iteration_.cycles += is_taken ? 1 : 0;
      return is_taken ? instruction.k : next;
    }
    if (instruction.is_return()) {
      return pop_address(op == Op::reti);
    }
    std::uint32_t target = instruction.k;
    if (op != Op::jmp && op != Op::call) {
      const bool is_extended = op == Op::eijmp || op == Op::eicall;
      const std::uint32_t high = is_extended ? state_.pin(state_.get(core_.avr().eind)) : 0;
      target = 2 * (high << 16 | state_.pin_word(R_ZL));
    }
    for (int byte = 0; instruction.is_call() && byte < core_.avr().address_size; ++byte) {
      push(graph_.constant(next / 2 >> 8 * byte & 0xff));
    }
    return target;
  }

  bool skips(const Instruction& instruction) {
    const Op op = instruction.op;
    if (op == Op::cpse) {
      const NodeId difference =
          graph_.make(Operation::bit_xor, state_.get(instruction.d), state_.get(instruction.r));
      return state_.pin(graph_.make(Operation::is_zero, difference)) != 0;
    }
    const NodeId tested =
        op == Op::sbrc || op == Op::sbrs ? state_.get(instruction.d) : load(instruction.k);
    const bool is_set = state_.pin(graph_.bit(tested, instruction.bit)) != 0;
    return is_set == (op == Op::sbrs || op == Op::sbis);
  }

  void access_memory(const Instruction& instruction) {
    switch (instruction.op) {
      case Op::ld:
      case Op::st:
        return access_through_pointer(instruction);
      case Op::lds:
        return state_.set(instruction.d, load(instruction.k));
      case Op::sts:
        return store(instruction.k, state_.get(instruction.d));
      case Op::push:
        return push(state_.get(instruction.d));
      case Op::pop:
        return state_.set(instruction.d, pop());
      case Op::sbi:
      case Op::cbi:
        return store(instruction.k,
                     graph_.with_bit(load(instruction.k), instruction.bit,
                                     graph_.constant(instruction.op == Op::sbi ? 1 : 0)));
      default:
        return load_from_flash(instruction);
    }
  }

  void access_through_pointer(const Instruction& instruction) {
    const std::uint16_t pointer = state_.pin_word(instruction.r);
    const auto moved = static_cast<std::uint16_t>(pointer + instruction.step);
    const std::uint16_t address = instruction.data_address(pointer);
    // The run loop warns of it.
    if (instruction.op == Op::st && pointer == 0) {
      state_.give_up();
    }
    const NodeId value = instruction.op == Op::ld ? load(address) : state_.get(instruction.d);
    if (instruction.step != 0) {
      state_.set_word(instruction.r, moved);
    }
    if (instruction.op == Op::ld) {
      state_.set(instruction.d, value);
    } else {
      store(address, value);
    }
  }

  void load_from_flash(const Instruction& instruction) {
    const bool is_extended = instruction.op == Op::elpm;
    const std::uint16_t pointer = state_.pin_word(R_ZL);
    const std::uint32_t high = is_extended ? state_.pin(state_.get(core_.avr().rampz)) : 0;
    state_.set(instruction.d, graph_.constant(core_.flash_word(high << 16 | pointer) & 0xff));
    if (instruction.step != 0) {
      state_.set_word(R_ZL, pointer + 1);
      if (is_extended && pointer == 0xffff) {
        state_.give_up();
      }
    }
  }

  // Which bits of a port are tested decides whether the read warns of a floating pin.
  NodeId load(std::uint32_t address) {
    list_access(address, false);
    const IoRegister* io = core_.io_register(address);
    const BitsExamined bits =
        io != nullptr && io->reader != nullptr ? core_.examined_at(address_) : BitsExamined{};
    if (bits.source == BitsExamined::Source::unknown) {
      return state_.load(address);
    }
    const bool is_constant = bits.source == BitsExamined::Source::constant;
    return state_.load(address, is_constant ? bits.value : state_.pin(state_.get(bits.value)));
  }

  void list_access(std::uint32_t address, bool is_write) {
    if (iteration_.lists_steps) {
      iteration_.accesses.push_back({address, is_write});
    }
  }

  void store(std::uint32_t address, NodeId value) {
    list_access(address, true);
    // The stack guard's floor must stand still.
    if (stack_.heap_top_pointer() != 0 && address - stack_.heap_top_pointer() < 2) {
      state_.give_up();
    }
    state_.store(address, value);
    if (address == R_SPL || address == R_SPH) {
      stack_pointer_ = state_.pin_word(R_SPL);
    }
  }

  std::uint16_t move_stack(int step) {
    stack_pointer_ = static_cast<std::uint16_t>(state_.pin_word(R_SPL) + step);
    state_.set_word(R_SPL, stack_pointer_);
    if (stack_pointer_ <= core_.avr().ioend + 1) {
      state_.give_up();
    }
    return stack_pointer_;
  }

  void push(NodeId value) { store(move_stack(-1) + 1U, value); }
  NodeId pop() {
    list_access(move_stack(1), false);
    return state_.load(stack_pointer_);
  }

  std::uint32_t pop_address(bool enables_interrupts) {
    if (enables_interrupts) {
      state_.set_flag(S_I, graph_.constant(1));
    }
    std::uint32_t word_address = 0;
    for (int byte = 0; byte < core_.avr().address_size; ++byte) {
      word_address = word_address << 8 | state_.pin(pop());
    }
    return 2 * word_address;
  }

  void watch_stack() {
    const Program::After after = program_.after_running(address_);
    if (after == Program::After::stack_was_set && !stack_.is_same_stack(stack_pointer_)) {
      state_.give_up();
    } else if (after == Program::After::stack_grew || after == Program::After::stack_was_set) {
      iteration_.lowest_stack_pointer =
          std::min<std::uint32_t>(iteration_.lowest_stack_pointer, stack_pointer_);
    }
  }

  const Core& core_;
  const Program& program_;
  const StackGuard& stack_;
  Iteration& iteration_;
  Graph& graph_;
  SymbolicState state_;
  std::uint32_t address_ = 0;
  std::uint16_t stack_pointer_;
};

}  // namespace

bool trace_iteration(const Core& core, const Program& program, const StackGuard& stack,
                     std::uint32_t edge, int laps, std::uint64_t most_cycles,
                     Iteration& iteration) {
  return Tracer(core, program, stack, iteration).trace(edge, laps, most_cycles);
}

}  // namespace avrhil::fast_forward
