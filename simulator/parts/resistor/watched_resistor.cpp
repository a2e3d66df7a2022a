#include "simulator/parts/resistor/watched_resistor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "simulator/parts/settings.hpp"

namespace avrhil {
namespace {

// The datasheets' absolute maximum for one pin.
constexpr double most_amperes = 0.04;
// A real output drops about 0.5 V at 20 mA.
constexpr Ohms output_ohms = 25;

bool is_output(const Net& net) {
  return std::ranges::any_of(net.drivers(), [&](const Driver* driver) {
    return driver->name().empty() && driver->level() == Level::driven(net.level().is_high());
  });
}

}  // namespace

// A larger resistor watches nothing, and so costs nothing.
WatchedResistor::WatchedResistor(const PartDescription& description, Surroundings& surroundings)
    : Resistor(description, surroundings) {
  keep(has_warned_);
  const Ohms ohms = description.number("ohms").value_or(usual_pull_ohms);
  if (supply_volts / (ohms + output_ohms) <= most_amperes) {
    return;
  }
  const auto check_both = [this, &first = terminal("a"), &second = terminal("b"), ohms] {
    check(first, second, ohms);
    check(second, first, ohms);
  };
  terminal("a").observe(check_both);
  terminal("b").observe(check_both);
}

// The network counts an output as having no resistance, so that is added here.
void WatchedResistor::check(const Net& pin, const Net& other, Ohms ohms) {
  const Circuit& circuit = pin.circuit();
  const Volts across = std::abs(circuit.volts_of(pin.level()) - circuit.volts_of(other.level()));
  if (has_warned_ || across == 0 || other.level().is_floating() || !is_output(pin)) {
    return;
  }
  const Ohms load = ohms * circuit.supply_voltage / across;
  const double amperes = circuit.supply_voltage / (load + output_ohms);
  if (amperes > most_amperes) {
    has_warned_ = true;
    surroundings().diagnostics.warn(fmt::format(
        "{} is an output that drives about {:.0f} mA through {}, but over {:.0f} mA can damage a "
        "real pin",
        pin.label(), 1e3 * amperes, full_name(description()), 1e3 * most_amperes));
  }
}

}  // namespace avrhil
