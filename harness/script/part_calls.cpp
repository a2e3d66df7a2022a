#include "harness/script/part_calls.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "harness/bench/part.hpp"
#include "harness/script/basic_calls.hpp"
#include "simulator/parts/catalogue.hpp"
#include "simulator/parts/controls.hpp"

namespace avrhil {
namespace {

PartChecks part_checks(const LuaCall& call) {
  return {call.bench(), call.table(), call.part()};
}

double control_value(const LuaValue& value, const std::vector<Control>& controls,
                     const std::string& name) {
  const bool is_number = std::any_of(controls.begin(), controls.end(), [&](const Control& control) {
    return control.name == name && control.kind == Control::Kind::range;
  });
  return is_number || value.is_number() ? value.number() : static_cast<double>(value.flag());
}

void set(LuaCall& call) {
  const PartChecks part = part_checks(call);
  const std::vector<Control> controls = controls_of(part.part());
  std::map<std::string, double> values;
  if (spec_of(part.part().description()).takes_value_alone() && !call[1].is_table()) {
    values[controls.front().name] = control_value(call[1], controls, controls.front().name);
  } else {
    for (const auto& [name, value] : call[1].fields()) {
      values[name] = control_value(value, controls, name);
    }
  }
  part.set(values);
}

void set_control(LuaCall& call) {
  part_checks(call).set({{call[1].name(), call[2].number()}});
}

void read(LuaCall& call) {
  std::visit(
      [&](const auto& value) {
        if constexpr (std::is_same_v<decltype(value), const std::monostate&>) {
          call.give_nil();
        } else {
          call.give(Param{value});
        }
      },
      part_checks(call).read(call[1].name()));
}

Reading to_reading(const LuaValue& value) {
  if (value.is_number()) {
    return value.is_integer() ? Reading(value.integer()) : value.number();
  }
  return value.is_flag() ? Reading(value.flag()) : value.text();
}

void expect(LuaCall& call) {
  std::map<std::string, Reading> wanted;
  for (const auto& [name, value] : call[1].fields()) {
    wanted[name] = to_reading(value);
  }
  ReadingOptions options{call[2].options({"within", "tolerance"}).within()};
  if (const LuaValue tolerance = call[2]["tolerance"]; !tolerance.is_nil()) {
    options.tolerance = tolerance.number();
  }
  call.give(part_checks(call).expect(wanted, options));
}

// A call of the part's own kind with the same name keeps its meaning for all but a table.
void add(std::vector<LuaFunction>& functions, LuaFunction general) {
  const auto own = std::find_if(functions.begin(), functions.end(),
                                [&](const LuaFunction& each) { return each.name == general.name; });
  if (own == functions.end()) {
    functions.push_back(std::move(general));
  } else {
    own->call = [special = own->call, general](LuaCall& call) {
      (call[1].is_table() ? general.call : special)(call);
    };
  }
}

}  // namespace

LuaTable part_table(const PartSpec& spec, std::vector<LuaFunction> own_calls) {
  LuaTable table{spec.name, std::move(own_calls), true, spec.noun};
  if (spec.has_controls()) {
    add(table.functions, {"set", 1, set});
    add(table.functions, {"set_control", 2, set_control});
  }
  if (spec.has_controls() || !spec.readings.empty()) {
    add(table.functions, {"read", 1, read});
  }
  if (!spec.readings.empty()) {
    add(table.functions, {"expect", 2, expect});
  }
  if (spec.is_gauge()) {
    for (LuaFunction& function : showing_calls<part_checks>()) {
      add(table.functions, std::move(function));
    }
  }
  return table;
}

const LuaTable& catalogue_lua_table(const PartSpec& spec) {
  static OwnCalls own = [] {
    OwnCalls all = pin_calls();
    all.merge(display_calls());
    all.merge(input_calls());
    all.merge(storage_calls());
    all.merge(bus_calls());
    return all;
  }();
  static std::mutex mutex;
  static std::map<std::string, LuaTable> made;
  const std::lock_guard lock(mutex);
  if (const auto found = made.find(spec.name); found != made.end()) {
    return found->second;
  }
  return made.emplace(spec.name, part_table(spec, std::move(own[spec.name]))).first->second;
}

}  // namespace avrhil
