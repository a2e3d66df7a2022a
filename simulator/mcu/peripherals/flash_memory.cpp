#include "simulator/mcu/peripherals/flash_memory.hpp"

#include "simulator/mcu/chip_setup.hpp"
#include "simulator/mcu/peripherals/interrupts.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr std::uint8_t flash_interrupt_enable = bit(7);
constexpr std::uint8_t section_busy = bit(6);
constexpr std::uint8_t command_bits = 0x3f;

constexpr std::uint8_t fill_buffer = 0x01;
constexpr std::uint8_t erase_page = 0x03;
constexpr std::uint8_t write_page = 0x05;
constexpr std::uint8_t set_lock_bits = 0x09;
constexpr std::uint8_t enable_section = 0x11;

}  // namespace

FlashMemory::FlashMemory(const Chip& chip)
    : Peripheral(chip),
      layout_(chip.layout.flash),
      command_end_(make_alarm([this] { end_command(); })),
      state_{std::vector<std::uint8_t>(layout_.page_bytes, 0xff)} {
  keep(state_);
  if (layout_.vector != 0) {
    chip.interrupts.connect(layout_.vector, ClockDomain::adc);
  }
  on_write(layout_.control, [this](std::uint8_t value) {
    merge(layout_.control, value,
          (layout_.vector != 0 ? flash_interrupt_enable : 0) |
              (state_.is_programming ? 0 : command_bits));
    if (!state_.is_programming) {
      command_end_.set_in(cpu_cycles(timed_sequence_cycles + 1));
    }
    update();
  });
}

void FlashMemory::store_program() {
  Core& core = chip_.core;
  const bool has_boot_section = layout_.boot_section_bytes != 0;
  ChipSetup& setup = *chip_.memory.setup;
  const std::size_t boot_section =
      setup.boot_section.value_or(chip_.memory.flash.size() - layout_.boot_section_bytes);
  if (state_.is_programming || !setup.can_program_itself ||
      (has_boot_section && core.avr().pc < boot_section)) {
    return;
  }
  const std::uint32_t extension = core.avr().rampz != 0 ? cell(core.avr().rampz) : 0;
  const std::uint32_t address = core.wrap(extension << 16 | core.data_word(R_ZL));
  const std::uint32_t offset = address % state_.page_buffer.size() & ~1U;
  const std::uint8_t command = cell(layout_.control) & command_bits;
  if ((command == erase_page || command == write_page) && !is_locked(address)) {
    const std::uint32_t page = address - address % state_.page_buffer.size();
    for (std::uint32_t index = 0; index < state_.page_buffer.size(); ++index) {
      const std::uint8_t programmed = chip_.memory.flash[page + index] & state_.page_buffer[index];
      core.write_flash(page + index, command == erase_page ? 0xff : programmed);
    }
    const Cycles takes = chip_.surroundings.clock.cycles(4100us);
    put(layout_.control, section_busy, has_boot_section);
    state_.is_programming = true;
    command_end_.set_in(takes);
    // With no boot section to run from, the CPU waits.
    core.stall(has_boot_section ? 0 : static_cast<std::uint64_t>(takes >> core.clock_shift()));
  } else {
    end_command();
  }
  if (command == fill_buffer) {
    state_.page_buffer[offset] = cell(0);
    state_.page_buffer[offset + 1] = cell(1);
  } else if (command == set_lock_bits && has_boot_section) {
    constexpr std::uint8_t beyond_reach = 0xc3;
    setup.lock_bits &= cell(0) | beyond_reach;
  } else if (command == write_page || command == enable_section) {
    state_.page_buffer.assign(state_.page_buffer.size(), 0xff);
    put(layout_.control, section_busy, has_boot_section && command == write_page);
  }
}

// BLB11 guards the boot section, and BLB01 the rest.
bool FlashMemory::is_locked(std::uint32_t address) const {
  const ChipSetup& setup = *chip_.memory.setup;
  return setup.boot_section && (setup.lock_bits & bit(address >= *setup.boot_section ? 4 : 2)) == 0;
}

void FlashMemory::end_command() {
  state_.is_programming = false;
  put(layout_.control, command_bits, false);
  update();
}

void FlashMemory::update() {
  chip_.interrupts.request(layout_.vector, !has(layout_.control, fill_buffer),
                           has(layout_.control, flash_interrupt_enable));
}

}  // namespace avrhil
