#include "simulator/mcu/cpu/translate/translator.hpp"

#include <algorithm>
#include <set>

#include "simulator/mcu/cpu/translate/code_memory.hpp"
#include "simulator/mcu/cpu/translate/host_code.hpp"

namespace avrhil {
namespace translate {
namespace {

constexpr std::size_t most_code_bytes = 16 << 20;
constexpr std::size_t largest_region = 1500;  // instructions
// A way out of hot code that has been taken this often is translated with it.
constexpr std::uint8_t warm = 6;

// Byte by byte, since the host is slow to load a word that was just stored as bytes.
void copy_flags(const volatile std::uint8_t* from, std::uint8_t* to) {
#pragma GCC unroll 8
  for (int flag = 0; flag < 8; ++flag) {
    to[flag] = from[flag];
  }
}

void give_flags(const Frame& frame, avr_t& avr) {
  copy_flags(frame.flags.data(), avr.sreg);
  avr.sreg[S_H] = frame.flags[S_H] >> half_carry_bit & 1;
}

void begin_access(const Frame& frame, avr_t& avr) {
  avr.pc = frame.program_counter;
  avr.cycle = static_cast<avr_cycle_count_t>(frame.limit - frame.left - frame.ahead);
}

// The hook may have stalled the CPU, or ended the run.
void end_access(Frame& frame, const avr_t& avr) {
  frame.limit = static_cast<std::int64_t>(frame.core->run_limit);
  frame.left = frame.limit - static_cast<std::int64_t>(avr.cycle) - frame.ahead;
}

}  // namespace

std::uint8_t read_hooked(Frame& frame) noexcept {
  avr_t& avr = frame.core->avr();
  begin_access(frame, avr);
  // Host code holds the flags, so a `read` hook may look at SREG only if its register has a
  // `reader`. That is a port's PINx, which follows the code ahead to see what it makes of an open
  // pin. Any other hook would see stale flags.
  if (frame.core->io_register(frame.address)->reader != nullptr) {
    give_flags(frame, avr);
  }
  const std::uint8_t value = avr.data[frame.address] = frame.core->read_register(frame.address);
  end_access(frame, avr);
  return value;
}

void write_hooked(Frame& frame, std::uint8_t value) noexcept {
  avr_t& avr = frame.core->avr();
  begin_access(frame, avr);
  frame.core->write_register(frame.address, value);
  end_access(frame, avr);
}

}  // namespace translate

using translate::Block;
using translate::Exit;

struct Translator::Cache {
  explicit Cache(std::size_t flash_words) : blocks(flash_words) {}

  // Blocks that were written together. They jump straight into older regions, and reach newer ones
  // only through `blocks`, so the newest can always be dropped.
  struct Region {
    std::size_t begins_at;  // in `memory`
    std::vector<std::uint32_t> block_addresses;
    std::vector<Premise> premises;
  };

  translate::CodeMemory memory{translate::most_code_bytes};
  std::vector<Region> regions;
  translate::Routines routines;
  ZeroedArray<translate::Code> blocks;
  translate::Frame frame;
};

Translator::Translator(Core& core, Program& program, const StackGuard& stack,
                       const Peripherals& peripherals, ChipMemory& memory)
    : core_(core),
      program_(program),
      stack_(stack),
      peripherals_(peripherals),
      memory_(memory),
      heat_(memory.flash.size() / 2),
      is_usable_(translate::host_is_served) {}

Translator::~Translator() = default;

void Translator::forget() {
  std::fill(heat_.begin(), heat_.end(), 0);
  if (cache_ && cache_->routines.enter != nullptr) {
    cache_->memory.keep_only(0);
    cache_->regions.clear();
    cache_->routines = {};
    std::fill(cache_->blocks.begin(), cache_->blocks.end(), nullptr);
  }
}

void Translator::review() {
  if (!cache_) {
    return;
  }
  std::vector<Cache::Region>& regions = cache_->regions;
  const auto stale = std::ranges::find_if_not(
      regions, [this](const Cache::Region& region) { return program_.bears_out(region.premises); });
  if (stale == regions.end()) {
    return;
  }
  // The shared routines stand before the first.
  if (stale == regions.begin()) {
    return forget();
  }
  cache_->memory.keep_only(stale->begins_at);
  for (const Cache::Region& region : std::span(stale, regions.end())) {
    for (const std::uint32_t address : region.block_addresses) {
      cache_->blocks[address / 2] = nullptr;
      heat_[address / 2] = 0;
    }
  }
  regions.erase(stale, regions.end());
}

Exit Translator::run(std::uint32_t& last_address, std::uint64_t& interrupts_on_at,
                     std::uint64_t resting_until) {
  avr_t& avr = core_.avr();
  translate::Frame& frame = cache_->frame;
  const avr_cycle_count_t began_at = avr.cycle;
  translate::copy_flags(avr.sreg, frame.flags.data());
  frame.flags[S_H] = avr.sreg[S_H] << translate::half_carry_bit;
  frame.limit = static_cast<std::int64_t>(core_.run_limit);
  frame.left = frame.limit - static_cast<std::int64_t>(avr.cycle);
  frame.interrupts_on_at = interrupts_on_at;
  frame.lowest_grown = stack_.lowest_settled();
  frame.lowest_set = stack_.is_on_own_stack() ? 0x10000 : frame.lowest_grown;
  frame.last = last_address;
  frame.resting_until = resting_until;

  const Exit exit = cache_->routines.enter(frame, cache_->blocks[avr.pc / 2]);

  translate::give_flags(frame, avr);
  avr.pc = core_.wrap(frame.program_counter);
  avr.cycle = static_cast<avr_cycle_count_t>(frame.limit - frame.left);
  interrupts_on_at = frame.interrupts_on_at;
  last_address = frame.last;
  memory_.translated_cycles += static_cast<Cycles>(avr.cycle - began_at) << core_.clock_shift();
  return exit;
}

bool Translator::translate_from(std::uint32_t address) {
  heat_[address / 2] = 0;
  if constexpr (translate::host_is_served) {
    const std::vector<Block> blocks = is_usable_ ? blocks_from(address) : std::vector<Block>{};
    if (blocks.empty()) {
      return false;
    }
    if (!cache_) {
      cache_ = std::make_unique<Cache>(heat_.size());
    }
    if (cache_->memory.room() <
        2 * translate::largest_region * translate::most_bytes_for_instruction) {
      forget();
    }
    const translate::Target target{core_, program_, cache_->frame, cache_->routines,
                                   cache_->blocks};
    Cache::Region region{cache_->memory.used()};
    is_usable_ = cache_->memory.append([&](std::span<std::uint8_t> room) {
      std::size_t size = 0;
      if (cache_->routines.enter == nullptr) {
        note_care();
        size = write_routines(room, target);
      }
      return size + write_blocks(room.subspan(size), target, blocks);
    });
    if (!is_usable_) {
      forget();
      return false;
    }
    for (const Block& block : blocks) {
      heat_[block.address() / 2] = translated;
      region.block_addresses.push_back(block.address());
      for (const translate::Placed& instruction : block.instructions) {
        region.premises.push_back(program_.premise_at(instruction.address));
      }
    }
    cache_->regions.push_back(std::move(region));
  }
  return has_code_for(address);
}

// The block at this address, and the warm code that it leads to, in the order of their addresses.
std::vector<Block> Translator::blocks_from(std::uint32_t address) const {
  std::vector<Block> blocks;
  std::vector<std::uint32_t> queue{address};
  std::set<std::uint32_t> queued{address};
  const auto follow = [&](std::uint32_t next, bool is_certain) {
    const std::uint8_t heat = heat_[next / 2];
    if (heat != translated && (is_certain || heat >= translate::warm) &&
        queued.insert(next).second) {
      queue.push_back(next);
    }
  };
  std::size_t size = 0;
  for (std::size_t index = 0; index < queue.size() && size < translate::largest_region; ++index) {
    Block block = translate::block_at(core_, program_, queue[index]);
    if (block.instructions.empty()) {
      continue;
    }
    const Instruction& last = block.instructions.back();
    const bool has_choice = last.is_branch() || last.is_skip();
    if (has_choice || last.op == Op::jmp || last.op == Op::call) {
      follow(block.taken, !has_choice);
    }
    if (has_choice || last.is_call() || !last.may_jump()) {
      follow(block.next, !last.may_jump());
    }
    size += block.instructions.size();
    blocks.push_back(std::move(block));
  }
  std::ranges::sort(blocks, {}, &Block::address);
  return blocks;
}

void Translator::note_care() {
  using namespace translate;
  // A store up to here may be through a null pointer, which the run loop warns of.
  constexpr std::uint32_t null_reach = 2 * register_file_bytes;
  translate::Frame& frame = cache_->frame;
  frame.core = &core_;
  frame.requested_interrupts = &peripherals_.requested_interrupts;
  frame.care.fill(unusual_read | unusual_write);
  for (std::uint32_t address = register_file_bytes; address <= core_.avr().ramend; ++address) {
    const IoRegister* hooks = core_.io_register(address);
    const int unhooked_write = address < null_reach ? unusual_write : 0;
    frame.care[address] = (hooks != nullptr && hooks->read ? hooked_read : 0) |
                          (hooks != nullptr && hooks->write ? hooked_write : unhooked_write);
  }
  frame.care[R_SREG] = unusual_read | unusual_write;
  // EICALL reads it before it pushes, and a wrecked stack may lie on it.
  frame.care[core_.avr().eind] |= unusual_write;
}

}  // namespace avrhil
