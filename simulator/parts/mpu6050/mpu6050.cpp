#include "simulator/parts/mpu6050/mpu6050.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

constexpr unsigned gyro_config = 0x1b;
constexpr unsigned accel_config = 0x1c;
constexpr unsigned interrupt_status = 0x3a;
constexpr unsigned first_result = 0x3b;
constexpr unsigned signal_path_reset = 0x68;
constexpr unsigned power_management = 0x6b;
constexpr unsigned who_am_i = 0x75;
constexpr unsigned device_reset = 0x80;
constexpr unsigned sleep_bit = 0x40;

struct UnmodelledFeature {
  unsigned address;
  unsigned bytes;
  std::uint32_t bits;
  const char* what;
};

constexpr std::array<UnmodelledFeature, 8> unmodelled{
    {{0x06, 2, 0xffff, "its offsets"},
     {0x08, 2, 0xffff, "its offsets"},
     {0x0a, 2, 0xffff, "its offsets"},
     {0x13, 2, 0xffff, "its offsets"},
     {0x15, 2, 0xffff, "its offsets"},
     {0x17, 2, 0xffff, "its offsets"},
     {0x38, 1, 0xff, "its interrupts"},
     {0x6a, 1, 0xe0, "its motion processor, its FIFO or its own I2C bus"}}};

}  // namespace

Mpu6050::Mpu6050(const PartDescription& description, Surroundings& surroundings)
    : Gauge(description, surroundings),
      registers_(surroundings.scheduler.states, {.size = 128, .other_writable = 0xff},
                 list_registers()),
      bus_(terminal("sda"), terminal("scl"), setting<int>(description, "address"),
           registers_.i2c_handlers()) {
  keep(values_);
  for (std::size_t quantity = 0; quantity < quantities.size(); ++quantity) {
    values_[quantity] = setting<double>(description, quantities[quantity]);
  }
}

void Mpu6050::power_cycled() {
  bus_.reset();
  registers_.reset();
}

std::vector<Register> Mpu6050::list_registers() {
  const auto reset_on_request = [this](std::uint32_t value) {
    if ((value & device_reset) != 0) {
      registers_.reset();
    }
  };
  std::vector<Register> list{
      {.address = interrupt_status, .measure = [this] { return is_awake() ? 1 : 0; }},
      {.address = signal_path_reset},
      {.address = power_management,
       .initial = sleep_bit,
       .writable = 0xef,
       .on_write = reset_on_request},
      {.address = who_am_i, .initial = 0x68}};
  for (unsigned quantity = 0; quantity < quantities.size(); ++quantity) {
    list.push_back({.address = first_result + 2 * quantity,
                    .bytes = 2,
                    .measure = [this, quantity] { return measure(quantity); }});
  }
  for (const UnmodelledFeature& feature : unmodelled) {
    const auto warn = [this, &feature](std::uint32_t value) {
      if ((value & feature.bits) != 0) {
        surroundings().diagnostics.warn(
            fmt::format("the firmware has {} use {}, which avrhil does not model",
                        full_name(description()), feature.what));
      }
    };
    list.push_back({.address = feature.address,
                    .bytes = feature.bytes,
                    .writable = feature.bits,
                    .on_write = warn});
  }
  return list;
}

bool Mpu6050::is_awake() const {
  return (registers_.get(power_management) & sleep_bit) == 0;
}

// It starts asleep, and then keeps whatever it measured last.
std::uint32_t Mpu6050::measure(std::size_t quantity) const {
  if (!is_awake()) {
    return registers_.get(first_result + 2 * static_cast<unsigned>(quantity));
  }
  const auto range_of = [this](unsigned config) { return 1U << (registers_.get(config) >> 3 & 3); };
  double counts = (values_[quantity] - 36.53) * 340;
  if (quantity != temperature) {
    counts = values_[quantity] * (quantity < temperature ? 16384.0 / range_of(accel_config)
                                                         : 131.0 / range_of(gyro_config));
  }
  return static_cast<std::uint16_t>(std::lround(std::clamp(counts, -32768.0, 32767.0)));
}

}  // namespace avrhil
