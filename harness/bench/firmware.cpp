#include "harness/bench/firmware.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "harness/bench/bench.hpp"
#include "harness/bench/rewinding.hpp"
#include "harness/bench/variable_values.hpp"

namespace avrhil {
namespace {

struct HaltQuestion {
  Cycles seen_at = -1;  // when the answer was last yes
};

template <typename Use>
auto with_place(Bench& bench, const std::string& path, const Use& use) {
  try {
    return use(find_place(bench.board(), path));
  } catch (const InputError& error) {
    bench.refuse(error.what());
  }
}

// As an integer, such a float would be near a thousand million or three.
bool looks_like_float(std::int64_t bits) {
  const float size = std::abs(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
  return size >= 1e-3F && size <= 1e6F;
}

}  // namespace

bool reads_as_number(Bench& bench, const std::string& path) {
  return with_place(bench, path, [](const VariablePlace& place) {
    return (place.is_bare && place.size <= sizeof(std::int64_t)) ||
           place.type().kind == DataType::Kind::unknown;
  });
}

std::string FirmwareChecks::bytes(const std::string& symbol) const {
  return with_place(bench_, symbol,
                    [&](const VariablePlace& place) { return read_bytes(bench_.board(), place); });
}

std::int64_t FirmwareChecks::integer(const std::string& symbol, bool is_signed) const {
  return with_place(bench_, symbol, [&](const VariablePlace& place) {
    return read_integer(bench_.board(), place, is_signed);
  });
}

Param FirmwareChecks::value(const std::string& path) const {
  return with_place(bench_, path, [&](const VariablePlace& place) {
    if (place.type().kind == DataType::Kind::unknown) {
      throw InputError(fmt::format(
          "the image does not give the type of {}; build it with -gdwarf-4", quote(path)));
    }
    return read_value(bench_.board(), place);
  });
}

void FirmwareChecks::write(const std::string& path, const Param& value) const {
  const Bench::Step step = bench_.step("firmware.write " + quote(path));
  bench_.note_stimulus("the write to " + quote(path));
  with_place(bench_, path,
             [&](const VariablePlace& place) { write_value(bench_.board(), place, value); });
}

std::int64_t FirmwareChecks::integer(const std::string& symbol) const {
  if (std::holds_alternative<double>(read(symbol))) {
    bench_.warn(fmt::format("{} is a float, and integer() gives its bits; number() gives its value",
                            quote(symbol)));
  }
  return integer(symbol, false);
}

std::variant<std::int64_t, double> FirmwareChecks::read(const std::string& symbol) const {
  const VariablePlace place = with_place(bench_, symbol, [](VariablePlace found) { return found; });
  const DataType& type = place.type();
  const std::int64_t bits = integer(symbol, type.is_signed && !place.is_bare);
  if (type.kind == DataType::Kind::floating) {
    return std::get<double>(value(symbol).value);
  }
  if (type.kind == DataType::Kind::unknown && place.size == sizeof(float) &&
      looks_like_float(bits)) {
    bench_.warn(fmt::format(
        "{} was read as an integer but may be a float: the image does not give its type; build it "
        "with -gdwarf-4, or say signed = false if it is an integer",
        quote(symbol)));
  }
  return bits;
}

double FirmwareChecks::number(const std::string& symbol) const {
  return std::visit([](auto value) { return static_cast<double>(value); }, read(symbol));
}

MemoryUse FirmwareChecks::memory() const {
  MemoryUse use = worst_memory_use(bench_);
  if (!use.is_stack_measured) {
    use.peak_stack_bytes = bench_.board().chip().ram_bytes;
  }
  return use;
}

void FirmwareChecks::expect_memory(const MemoryBounds& bounds) const {
  const Bench::Step step = bench_.check("firmware.expect_memory()");
  if (!bounds.flash && !bounds.ram && !bounds.stack && !bounds.spare) {
    bench_.refuse(
        "with no bound this would check nothing; the bounds are flash, ram, stack, spare");
  }
  const MemoryUse use = worst_memory_use(bench_);
  const std::string heap =
      use.peak_heap_bytes > 0 ? fmt::format(", peak heap {}", use.peak_heap_bytes) : "";
  const auto check = [&](const std::optional<std::int64_t>& bound, std::int64_t used, bool is_most,
                         const char* what) {
    if (bound && (is_most ? used > *bound : used < *bound)) {
      bench_.fail(fmt::format("at {} {} bytes of {}", is_most ? "most" : "least", *bound, what),
                  fmt::format("{} bytes (flash {}, variables {}{}, peak stack {}{}, spare RAM {})",
                              used, use.flash_bytes, use.ram_bytes, heap,
                              use.is_stack_measured ? "" : "at least ", use.peak_stack_bytes,
                              use.spare_ram_bytes));
    }
  };
  check(bounds.flash, use.flash_bytes, true, "flash");
  check(bounds.ram, use.ram_bytes, true, "variables in RAM");
  check(bounds.stack, use.peak_stack_bytes, true, "stack");
  check(bounds.spare, use.spare_ram_bytes, false, "RAM to spare at the peak of the stack");
  if (bounds.stack && !use.is_stack_measured) {
    bench_.refuse(unmeasured_stack);
  }
}

bool FirmwareChecks::is_halted() const {
  const bool is_halted = bench_.board().mcu().state() == CpuState::halted;
  auto& asked = bench_.state<HaltQuestion>();
  asked.seen_at = is_halted ? bench_.board().now() : asked.seen_at;
  return is_halted;
}

bool FirmwareChecks::was_seen_halted() const {
  return bench_.state<HaltQuestion>().seen_at >= 0;
}

void FirmwareChecks::check_for_abort() const {
  const Diagnostics& diagnostics = bench_.board().diagnostics();
  for (const Fault& fault : diagnostics.faults()) {
    if (fault.kind == FaultKind::abort && fault.at <= bench_.ended_at() &&
        !diagnostics.allows(fault.kind) && fault.at > bench_.state<HaltQuestion>().seen_at) {
      bench_.fail_for(fault);
    }
  }
}

}  // namespace avrhil
