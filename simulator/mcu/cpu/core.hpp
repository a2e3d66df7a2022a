// simavr's CPU core: its memories, its I/O registers and its clock, fenced off from the host.
#pragma once

#include <array>
#include <exception>
#include <type_traits>
#include <utility>
#include <vector>

#include "simulator/mcu/cpu/instruction.hpp"
#include "simulator/mcu/cpu/simavr.hpp"
#include "simulator/mcu/io_register.hpp"
#include "simulator/mcu/mcu.hpp"

namespace avrhil {

class Core {
 public:
  Core(const ChipFacts& chip, ChipMemory& memory, Scheduler& scheduler, bool with_peripherals);
  Core(const Core&) = delete;
  Core& operator=(const Core&) = delete;

  avr_t& avr() const { return *avr_; }
  std::uint8_t& data(std::uint32_t address) const { return avr_->data[address]; }
  std::uint16_t data_word(std::uint32_t address) const {
    return static_cast<std::uint16_t>(data(address) | data(address + 1) << 8);
  }
  std::uint16_t stack_pointer() const { return data_word(R_SPL); }
  bool interrupts_are_on() const { return avr_->sreg[S_I] != 0; }
  // Of an interrupt: the program counter.
  void push_return_address();
  std::uint8_t peek(std::uint32_t address) const;
  void poke(std::uint32_t address, std::uint8_t value);

  // Flash addresses wrap, as the chip ignores their upper bits.
  std::uint32_t wrap(std::uint32_t address) const {
    return address <= avr_->flashend ? address : address % (avr_->flashend + 1);
  }
  std::uint16_t flash_word(std::uint32_t address) const {
    const std::uint8_t* bytes = avr_->flash + wrap(address);
    return static_cast<std::uint16_t>(bytes[0] | bytes[1] << 8);
  }
  // Anything that this chip lacks decodes as invalid.
  Instruction instruction_at(std::uint32_t address) const {
    const std::uint32_t words = flash_word(address) | std::uint32_t{flash_word(address + 2)} << 16;
    Decoded& known = decoded_[address / 2 % decoded_.size()];
    if (known.address != address || known.words != words) {
      known = {address, words, decode_at(address)};
    }
    return known.instruction;
  }
  void write_flash(std::uint32_t address, std::uint8_t value);
  std::uint64_t flash_writes() const { return flash_writes_; }
  // By a write or by a restore. No restore takes this back.
  bool has_flash_ever_changed() const { return has_flash_ever_changed_; }

  void bind(std::uint32_t address, IoRegister behaviour);
  // Calls `observer` after each write, whoever owns the register, until the next reset. The run
  // then ends.
  void observe_writes(std::uint32_t address, const std::function<void()>& observer);
  // Null for plain memory.
  const IoRegister* io_register(std::uint32_t address) const {
    return address < is_bound_.size() && is_bound_[address] ? &registers_[address] : nullptr;
  }
  // The running instruction's access of a register that has a `read`, or a `write`. It ends the run
  // only if it raises an interrupt or asks for a stop, and shortens it if it sets a nearer alarm.
  std::uint8_t read_register(std::uint32_t address) noexcept;
  void write_register(std::uint32_t address, std::uint8_t value) noexcept;
  void watch_requests(const std::uint64_t& requested) { requested_interrupts_ = &requested; }
  // For a register's `read`: what the running instruction tests in the byte.
  Examined examined_now() const;
  BitsExamined examined_at(std::uint32_t address) const;

  // The board's time as the CPU has it. The CPU's own cycles stop in sleep, and can be divided.
  Cycles time() const { return origin_ + (static_cast<Cycles>(avr_->cycle) << clock_shift_); }
  // For a register's `write`: when the instruction that writes will end. A poke takes no time.
  Cycles end_of_write() const;
  // The first CPU cycle at or after a time.
  std::uint64_t cycle_at(Cycles when) const {
    return static_cast<std::uint64_t>((when - origin_ + (1 << clock_shift_) - 1) >> clock_shift_);
  }
  int clock_shift() const { return clock_shift_; }
  void divide_clock(int shift);
  // After a sleep: the CPU goes on from the scheduler's present.
  void catch_up() { origin_ += scheduler_.now() - time(); }
  void stall(std::uint64_t cpu_cycles) const { avr_->cycle += cpu_cycles; }

  // Code runs up to this CPU cycle. Whatever needs the run loop at once sets it to 0.
  std::uint64_t run_limit = 0;
  // Otherwise every write of a register ends the run, and no bus leaps.
  bool takes_shortcuts = true;
  // Throws what a peripheral threw: an exception must not cross simavr's C frames.
  void rethrow() {
    if (thrown_) {
      std::rethrow_exception(std::exchange(thrown_, nullptr));
    }
  }
  const StrayAccess& stray_access() const { return stray_access_; }

  // Clears the I/O registers and unbinds them. RAM and r0 to r31 stay.
  void reset();

 private:
  static constexpr std::uint32_t no_address = 0xffffffff;
  static constexpr std::uint64_t no_requests = 0;
  static constexpr std::size_t register_count = 31 + MAX_IOs;

  // An entry holds for as long as flash has its words.
  struct Decoded {
    std::uint32_t address = no_address;
    std::uint32_t words = 0;
    Instruction instruction;
  };

  Instruction decode_at(std::uint32_t address) const;
  void end_run();
  void keep_exception();
  void stop_for_next_alarm();
  bool must_end_run(std::uint64_t requested_before) const {
    return scheduler_.stop_requested() || (*requested_interrupts_ & ~requested_before) != 0;
  }
  void mirror_flash();
  void keep_state();

  ChipMemory& memory_;
  Scheduler& scheduler_;
  SimavrChip avr_;
  StrayAccess stray_access_;
  std::size_t flash_window_;
  std::uint64_t flash_writes_ = 0;
  bool has_flash_ever_changed_ = false;
  std::vector<IoRegister> registers_{register_count};
  std::array<bool, register_count> is_bound_{};
  // As simavr's own peripherals set them.
  std::vector<std::remove_extent_t<decltype(avr_t::io)>> simavr_hooks_;
  // Ports are read again and again from the same place.
  mutable std::pair<std::uint32_t, BitsExamined> last_examined_{no_address, {}};
  mutable std::array<Decoded, 512> decoded_;
  const std::uint64_t* requested_interrupts_ = &no_requests;
  Cycles origin_;
  int clock_shift_ = 0;
  bool is_poking_ = false;
  std::exception_ptr thrown_;
  Kept kept_{scheduler_.states};
};

inline void Core::push_return_address() {
  avr_t& avr = *avr_;
  const std::uint32_t top = stack_pointer();
  const std::uint32_t size = avr.address_size;
  // simavr sees to a stack that lies on the registers, or outside RAM.
  if (top < register_count + size || top > avr.ramend) [[unlikely]] {
    _avr_push_addr(&avr, avr.pc);
    return;
  }
  std::uint8_t* const memory = avr.data;
  const std::uint32_t word_address = avr.pc / 2;
  for (std::uint32_t index = 0; index < size; ++index) {
    memory[top - index] = static_cast<std::uint8_t>(word_address >> 8 * index);
  }
  memory[R_SPL] = static_cast<std::uint8_t>(top - size);
  memory[R_SPH] = static_cast<std::uint8_t>((top - size) >> 8);
}

// These two are here to become part of the translator's hooks.
[[gnu::always_inline]] inline std::uint8_t Core::read_register(std::uint32_t address) noexcept {
  try {
    Scheduler& clock = scheduler_;
    clock.advance_to(time());
    const Cycles next_alarm = clock.next_urgent();
    const std::uint64_t requested = *requested_interrupts_;
    const std::uint8_t value = registers_[address].read();
    if (must_end_run(requested)) [[unlikely]] {
      end_run();
    } else if (clock.next_urgent() < next_alarm) [[unlikely]] {
      stop_for_next_alarm();
    }
    return value;
  } catch (...) {
    keep_exception();
    return 0;
  }
}

[[gnu::always_inline]] inline void Core::write_register(std::uint32_t address,
                                                        std::uint8_t value) noexcept {
  const IoRegister& target = registers_[address];
  if (value == data(address) && target.ignores_rewrite && !target.read && takes_shortcuts) {
    return;
  }
  try {
    Scheduler& clock = scheduler_;
    clock.advance_to(time());
    // The alarm of a leap that is taken back counts as a new one.
    const Cycles next_alarm = clock.is_leaping() ? never : clock.next();
    const std::uint64_t requested = *requested_interrupts_;
    clock.undo_leap();
    target.write(value);
    if (!takes_shortcuts) [[unlikely]] {
      clock.undo_leap();
      end_run();
    } else if (must_end_run(requested)) [[unlikely]] {
      end_run();
    } else if (clock.next() < next_alarm) [[unlikely]] {
      stop_for_next_alarm();
    }
  } catch (...) {
    keep_exception();
  }
}

}  // namespace avrhil
