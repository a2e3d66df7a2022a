#include "simulator/mcu/peripherals/eeprom.hpp"

#include "simulator/mcu/peripherals/interrupts.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr std::uint8_t eeprom_interrupt_enable = bit(3);
constexpr std::uint8_t master_enable = bit(2);
constexpr std::uint8_t writing = bit(1);
constexpr std::uint8_t read_strobe = bit(0);

constexpr int erase_only = 1;
constexpr int write_only = 2;

}  // namespace

Eeprom::Eeprom(const Chip& chip)
    : Peripheral(chip),
      layout_(chip.layout.eeprom),
      cells_(chip.memory.eeprom),
      write_window_(make_alarm([this] { put(layout_.control, master_enable, false); })),
      done_(make_alarm([this] { end_write(cells_.writes.back().value); })) {
  chip.interrupts.connect(layout_.vector, ClockDomain::adc);
  on_write(layout_.control, [this](std::uint8_t value) { write_control(value); });
  for (const RegisterAddress half : {layout_.address.low, layout_.address.high}) {
    on_write(half, [this, half](std::uint8_t value) {
      if (!is_writing()) {
        cell(half) = value & (cells_.bytes.size() - 1) >> (half == layout_.address.low ? 0 : 8);
      }
    });
  }
}

std::uint32_t Eeprom::address() const {
  return cell(layout_.address.high) << 8 | cell(layout_.address.low);
}

void Eeprom::write_control(std::uint8_t value) {
  merge(layout_.control, value,
        is_writing() ? eeprom_interrupt_enable : eeprom_interrupt_enable | layout_.mode.mask);
  if ((value & writing) != 0 && has(layout_.control, master_enable) && !is_writing()) {
    start_write();
    chip_.core.stall(2);
  } else if ((value & read_strobe) != 0 && !is_writing()) {
    cell(layout_.data) = cells_.bytes[address()];
    chip_.core.stall(4);
  } else if ((value & master_enable) != 0 && !has(layout_.control, master_enable)) {
    put(layout_.control, master_enable, true);
    write_window_.set_in(cpu_cycles(timed_sequence_cycles));
  }
  update();
}

void Eeprom::start_write() {
  const int mode = value_of(layout_.mode);
  // Programming can only clear bits; erasing sets them all.
  const std::uint8_t value = mode == erase_only   ? 0xff
                             : mode == write_only ? cells_.bytes[address()] & cell(layout_.data)
                                                  : cell(layout_.data);
  const Duration takes = mode == erase_only || mode == write_only ? 1800us : layout_.write_time;
  cells_.writes.push_back(
      {address(), value, now(), now() + chip_.surroundings.clock.cycles(takes)});
  resume_write();
  chip_.surroundings.trace.record(now(), chip_.memory.eeprom_channel, address() << 8 | value);
}

void Eeprom::resume_write() {
  put(layout_.control, writing, true);
  done_.set(cells_.writes.back().done);
}

void Eeprom::tear_write() {
  if (is_writing()) {
    done_.cancel();
    end_write(static_cast<std::uint8_t>(
        chip_.surroundings.noise.stream("torn eeprom byte").at(cells_.writes.size())));
  }
}

void Eeprom::end_write(std::uint8_t value) {
  cells_.bytes[cells_.writes.back().address] = value;
  put(layout_.control, writing, false);
  update();
  cells_.on_written();
}

void Eeprom::update() {
  chip_.interrupts.request(layout_.vector, !is_writing(),
                           has(layout_.control, eeprom_interrupt_enable));
}

}  // namespace avrhil
