#include "simulator/parts/bmp180/bmp180.hpp"

#include <array>
#include <cmath>

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

using namespace std::chrono_literals;

constexpr unsigned first_calibration = 0xaa;
constexpr unsigned chip_id = 0xd0;
constexpr unsigned reset_register = 0xe0;
constexpr unsigned control_register = 0xf4;
constexpr unsigned result = 0xf6;
constexpr std::uint32_t is_converting = 0x20;
constexpr std::uint32_t which_quantity = 0x1f;
constexpr std::uint32_t of_temperature = 0x0e;
constexpr std::uint32_t of_pressure = 0x14;

// Each chip has its own calibration. This is that of the datasheet's worked example.
constexpr std::int64_t ac1 = 408;
constexpr std::int64_t ac2 = -72;
constexpr std::int64_t ac3 = -14383;
constexpr std::int64_t ac4 = 32741;
constexpr std::int64_t ac5 = 32757;
constexpr std::int64_t ac6 = 23153;
constexpr std::int64_t b1 = 6190;
constexpr std::int64_t b2 = 4;
constexpr std::int64_t mb = -32768;
constexpr std::int64_t mc = -8711;
constexpr std::int64_t md = 2868;

// The next two are the sums that the datasheet asks of the firmware, with its names. This one
// gives sixteenths of a tenth of a degree.
std::int64_t fine_temperature(std::int64_t raw) {
  const std::int64_t x1 = (raw - ac6) * ac5 >> 15;
  return x1 + mc * 2048 / (x1 + md);
}

std::int64_t pascals_of(std::int64_t raw, std::int64_t fine, int oversampling) {
  const std::int64_t b6 = fine - 4000;
  const std::int64_t square = b6 * b6 >> 12;
  const std::int64_t b3 =
      (((ac1 * 4 + (b2 * square >> 11) + (ac2 * b6 >> 11)) << oversampling) + 2) / 4;
  const std::int64_t b4 = ac4 * ((((ac3 * b6 >> 13) + (b1 * square >> 16) + 2) >> 2) + 32768) >> 15;
  const std::int64_t b7 = (raw - b3) * (50000 >> oversampling);
  const std::int64_t rough = b7 < 0x8000'0000 ? b7 * 2 / b4 : b7 / b4 * 2;
  return rough + ((((rough >> 8) * (rough >> 8) * 3038 >> 16) + (-7357 * rough >> 16) + 3791) >> 4);
}

// The least raw value from which the firmware works out `wanted` or more.
template <typename Compensate>
std::int64_t raw_for(double wanted, std::int64_t low, std::int64_t high, Compensate compensate) {
  while (low < high) {
    const std::int64_t middle = (low + high) / 2;
    if (compensate(middle) < std::llround(wanted)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace

Bmp180::Bmp180(const PartDescription& description, Surroundings& surroundings)
    : Gauge(description, surroundings),
      celsius_(setting<double>(description, "temperature")),
      pascals_(setting<double>(description, "pressure")),
      conversion_(surroundings.scheduler, [this] { finish(); }),
      registers_(surroundings.scheduler.states, {}, list_registers()),
      bus_(terminal("sda"), terminal("scl"), address, registers_.i2c_handlers()) {
  keep(celsius_, pascals_);
}

void Bmp180::power_cycled() {
  conversion_.cancel();
  registers_.reset();
  bus_.reset();
}

std::vector<Register> Bmp180::list_registers() {
  const auto reset = [this](std::uint32_t value) {
    registers_.set(reset_register, 0);
    if (value == 0xb6) {
      conversion_.cancel();
      registers_.reset();
    }
  };
  std::vector<Register> registers{{.address = chip_id, .initial = 0x55},
                                  {.address = reset_register, .writable = 0xff, .on_write = reset},
                                  {.address = control_register,
                                   .writable = 0xff,
                                   .on_write = [this](std::uint32_t control) { start(control); }},
                                  {.address = result, .bytes = 3, .initial = 0x80'0000}};
  unsigned place = first_calibration;
  for (const std::int64_t word : {ac1, ac2, ac3, ac4, ac5, ac6, b1, b2, mb, mc, md}) {
    registers.push_back({place, 2, static_cast<std::uint16_t>(word)});
    place += 2;
  }
  return registers;
}

void Bmp180::start(std::uint32_t control) {
  constexpr std::array<Duration, 4> longest{4500us, 7500us, 13500us, 25500us};
  const std::uint32_t quantity = control & which_quantity;
  if ((control & is_converting) != 0 && (quantity == of_temperature || quantity == of_pressure)) {
    conversion_.set_in(
        surroundings().clock.cycles(longest.at(quantity == of_pressure ? control >> 6 : 0)));
  }
}

void Bmp180::finish() {
  const std::uint32_t control = registers_.get(control_register);
  const int oversampling = static_cast<int>(control >> 6);
  const std::int64_t warmth = raw_for(celsius_ * 160, ac6 - md + 100, 0xffff, fine_temperature);
  const std::int64_t force = raw_for(pascals_, 0, (0x10000 << oversampling) - 1, [&](auto raw) {
    return pascals_of(raw, fine_temperature(warmth), oversampling);
  });
  registers_.set(result, static_cast<std::uint32_t>((control & which_quantity) == of_pressure
                                                        ? force << (8 - oversampling)
                                                        : warmth << 8));
  registers_.set(control_register, control & ~is_converting);
}

}  // namespace avrhil
