#include "simulator/mcu/cpu/core.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "simulator/support/pages.hpp"

namespace avrhil {
namespace {

constexpr std::size_t address_space = 0x10000;
// simavr reads the second word of an instruction, and of the one that it skips, past the end.
constexpr std::size_t flash_overhang = 8;

// simavr frees these buffers itself.
void replace_buffer(std::uint8_t*& buffer, std::size_t kept, std::size_t size) {
  auto* larger = static_cast<std::uint8_t*>(std::calloc(size, 1));
  if (larger == nullptr) {
    throw std::bad_alloc();
  }
  std::memcpy(larger, buffer, kept);
  std::free(std::exchange(buffer, larger));
}

}  // namespace

Core::Core(const ChipFacts& chip, ChipMemory& memory, Scheduler& scheduler, bool with_peripherals)
    : memory_(memory),
      scheduler_(scheduler),
      avr_(make_simavr_chip(chip.name, with_peripherals)),
      flash_window_(std::max(address_space, std::bit_ceil(memory.flash.size()))),
      simavr_hooks_(std::begin(avr_->io), std::end(avr_->io)),
      origin_(scheduler.now()) {
  avr_->custom.data = &stray_access_;
  // simavr carries out any access that the firmware makes, so both memories cover every address.
  replace_buffer(avr_->data, avr_->ramend + 1U, address_space);
  replace_buffer(avr_->flash, 0, flash_window_ + flash_overhang);
  mirror_flash();
  keep_state();
}

void Core::mirror_flash() {
  const std::vector<std::uint8_t>& flash = memory_.flash;
  for (std::size_t start = 0; start < flash_window_ + flash_overhang; start += flash.size()) {
    std::memcpy(avr_->flash + start, flash.data(),
                std::min(flash.size(), flash_window_ + flash_overhang - start));
  }
}

void Core::keep_state() {
  struct Processor {
    avr_flashaddr_t program_counter;
    avr_cycle_count_t cycle;
    std::array<std::uint8_t, 8> status;
    int state;
    std::int8_t interrupt_state;
  };
  const auto save = [this] {
    return Processor{avr_->pc, avr_->cycle, std::to_array(avr_->sreg), avr_->state,
                     avr_->interrupt_state};
  };
  const auto restore = [this](const Processor& saved) {
    avr_->pc = saved.program_counter;
    avr_->cycle = saved.cycle;
    std::copy(saved.status.begin(), saved.status.end(), avr_->sreg);
    avr_->state = saved.state;
    avr_->interrupt_state = saved.interrupt_state;
    last_examined_.first = no_address;
    // The board has put its own copy of the flash back by now.
    if (!std::equal(memory_.flash.begin(), memory_.flash.end(), avr_->flash)) {
      mirror_flash();
      has_flash_ever_changed_ = true;
    }
  };
  kept_.add(origin_, clock_shift_, flash_writes_, copied_by(save, restore),
            in_pages(std::as_writable_bytes(std::span(avr_->data, avr_->ramend + 1U))));
}

void Core::reset() {
  for (std::uint32_t address = 32; address < register_count; ++address) {
    if (std::exchange(is_bound_[address], false)) {
      avr_->io[AVR_DATA_TO_IO(address)] = simavr_hooks_[AVR_DATA_TO_IO(address)];
    }
  }
  reset_simavr_chip(*avr_);
  divide_clock(0);
  if (avr_->rampz != 0) {
    bind(avr_->rampz,
         {.write =
              [this](std::uint8_t value) { data(avr_->rampz) = value & (flash_window_ - 1) >> 16; },
          .ignores_rewrite = true});
  }
}

std::uint8_t Core::peek(std::uint32_t address) const {
  if (address == R_SREG) {
    unsigned status = 0;
    for (int flag = 0; flag < 8; ++flag) {
      status |= static_cast<unsigned>(avr_->sreg[flag] != 0) << flag;
    }
    return static_cast<std::uint8_t>(status);
  }
  if (const IoRegister* own = io_register(address); own != nullptr && own->outlook) {
    return static_cast<std::uint8_t>(own->outlook({}).value);
  }
  if (const IoRegister* low = io_register(address - 1); low != nullptr && low->latches_high_byte) {
    return static_cast<std::uint8_t>(low->outlook({}).value >> 8);
  }
  return address <= avr_->ramend ? data(address) : 0;
}

void Core::poke(std::uint32_t address, std::uint8_t value) {
  if (address == R_SREG) {
    for (int flag = 0; flag < 8; ++flag) {
      avr_->sreg[flag] = value >> flag & 1;
    }
  } else if (address >= 32 && address < register_count &&
             avr_->io[AVR_DATA_TO_IO(address)].w.c != nullptr) {
    const auto& writer = avr_->io[AVR_DATA_TO_IO(address)].w;
    is_poking_ = true;
    writer.c(avr_.get(), static_cast<avr_io_addr_t>(address), value, writer.param);
    is_poking_ = false;
    scheduler_.undo_leap();
    rethrow();
  } else if (address <= avr_->ramend) {
    data(address) = value;
  }
}

Instruction Core::decode_at(std::uint32_t address) const {
  Instruction instruction = decode(flash_word(address), flash_word(address + 2), address);
  const Op op = instruction.op;
  if ((op == Op::elpm && avr_->rampz == 0) ||
      ((op == Op::eijmp || op == Op::eicall) && avr_->eind == 0)) {
    return {};
  }
  if (op == Op::jmp || op == Op::call || instruction.is_branch()) {
    instruction.k = wrap(instruction.k);
  }
  if (instruction.is_call() || instruction.is_return()) {
    instruction.cycles += avr_->address_size;
  }
  return instruction;
}

void Core::write_flash(std::uint32_t address, std::uint8_t value) {
  memory_.flash[wrap(address)] = value;
  for (std::size_t mirror = wrap(address); mirror < flash_window_ + flash_overhang;
       mirror += memory_.flash.size()) {
    avr_->flash[mirror] = value;
  }
  ++flash_writes_;
  has_flash_ever_changed_ = true;
  last_examined_.first = no_address;
  end_run();
}

void Core::bind(std::uint32_t address, IoRegister behaviour) {
  auto& hooks = avr_->io[AVR_DATA_TO_IO(address)];
  if (behaviour.read) {
    hooks.r = {this, [](avr_t*, avr_io_addr_t at, void* self) {
                 return static_cast<Core*>(self)->read_register(at);
               }};
  }
  if (behaviour.write) {
    hooks.w = {this, [](avr_t* avr, avr_io_addr_t at, std::uint8_t value, void* self) {
                 static_cast<Core*>(self)->write_register(at, value);
                 // The write may have stalled the CPU, which simavr would not count.
                 avr->run_cycle_count = 0;
               }};
  }
  registers_.at(address) = std::move(behaviour);
  is_bound_[address] = true;
}

void Core::observe_writes(std::uint32_t address, const std::function<void()>& observer) {
  const auto hook = simavr_hooks_.at(AVR_DATA_TO_IO(address)).w;
  IoRegister behaviour = is_bound_.at(address) ? registers_[address]
                                               : IoRegister{.ignores_rewrite = hook.c == nullptr};
  behaviour.write = [this, address, hook, observer, own = behaviour.write](std::uint8_t value) {
    if (own) {
      own(value);
    } else if (hook.c != nullptr) {
      hook.c(avr_.get(), static_cast<avr_io_addr_t>(address), value, hook.param);
    } else {
      data(address) = value;
    }
    observer();
    end_run();
  };
  bind(address, std::move(behaviour));
}

BitsExamined Core::examined_at(std::uint32_t address) const {
  if (last_examined_.first != address) {
    const Instruction load = instruction_at(address);
    last_examined_ = {address, bits_examined(load, instruction_at(address + load.bytes))};
  }
  return last_examined_.second;
}

Examined Core::examined_now() const {
  const BitsExamined bits = examined_at(avr_->pc);
  if (bits.source == BitsExamined::Source::unknown) {
    return std::nullopt;
  }
  return bits.source == BitsExamined::Source::constant ? bits.value : data(bits.value);
}

Cycles Core::end_of_write() const {
  return time() + (is_poking_ ? 0 : Cycles{instruction_at(avr_->pc).cycles} << clock_shift_);
}

void Core::divide_clock(int shift) {
  const Cycles present = time();
  clock_shift_ = shift;
  origin_ += present - time();
  end_run();
}

void Core::end_run() {
  run_limit = 0;
  avr_->run_cycle_count = 0;
}

void Core::keep_exception() {
  end_run();
  thrown_ = std::current_exception();
}

void Core::stop_for_next_alarm() {
  const Cycles next = scheduler_.next_urgent();
  if (next < origin_ + (static_cast<Cycles>(run_limit) << clock_shift_)) {
    run_limit = cycle_at(next);
    avr_->run_cycle_count = 0;
  }
}

}  // namespace avrhil
