#include "simulator/mcu/simavr.hpp"

#include <algorithm>
#include <cstdarg>
#include <cstdlib>
#include <cstring>
#include <mutex>

extern "C" avr_kind_t* avr_kind[];

namespace avrhil {
namespace {

// Takes the place of the logger that prints.
void listen_to_log(avr_t* avr, int /*level*/, const char* format, va_list arguments) {
  const bool is_write = std::strstr(format, "Invalid write address") != nullptr;
  const bool is_read = std::strstr(format, "Invalid read address") != nullptr;
  if (avr == nullptr || avr->custom.data == nullptr || !(is_write || is_read)) {
    return;
  }
  // The address follows PC, SP and the opcode.
  unsigned address = 0;
  for (int index = 0; index < 4; ++index) {
    address = va_arg(arguments, unsigned);
  }
  *static_cast<StrayAccess*>(avr->custom.data) = {address, is_write};
}

}  // namespace

// avr_terminate leaves the chip itself, and the signals that no peripheral owns.
void SimavrDeleter::operator()(avr_t* avr) const {
  avr_terminate(avr);
  std::vector<avr_irq_t*> blocks;
  for (int index = 0; index < avr->irq_pool.count; ++index) {
    avr_irq_t* irq = avr->irq_pool.irq[index];
    if (irq != nullptr) {
      if ((irq->flags & IRQ_FLAG_ALLOC) != 0 && irq->irq == 0) {
        blocks.push_back(irq);
      }
      irq->flags &= ~IRQ_FLAG_ALLOC;
      avr_free_irq(irq, 1);
    }
  }
  std::for_each(blocks.begin(), blocks.end(), std::free);
  std::free(static_cast<void*>(avr->irq_pool.irq));
  std::free(avr);
}

SimavrChip make_simavr_chip(const std::string& name, bool with_peripherals) {
  static std::once_flag logger_set;
  std::call_once(logger_set, avr_global_logger_set, listen_to_log);

  avr_t* avr = avr_make_mcu_by_name(name.c_str());
  if (avr == nullptr) {
    return nullptr;
  }
  if (!with_peripherals) {
    avr->init = nullptr;
    avr->reset = nullptr;
  }
  avr_init(avr);
  return SimavrChip(avr);
}

std::vector<std::string> simavr_chip_names() {
  std::vector<std::string> names;
  for (avr_kind_t** kind = avr_kind; *kind != nullptr; ++kind) {
    for (const char* name : (*kind)->names) {
      if (name != nullptr) {
        names.emplace_back(name);
      }
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace avrhil
