#include "harness/explore/outcome.hpp"

#include <cstring>
#include <stdexcept>
#include <type_traits>

namespace avrhil::explore {
namespace {

// One description serves both ways. `copy` writes or reads so many bytes of memory.
template <typename Copy, typename... Values>
void pass_all(const Copy& copy, Values&... values);

template <typename Copy, typename Value>
void pass_one(const Copy& copy, Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    copy(&value, sizeof value);
  } else if constexpr (std::is_same_v<Value, Sighting>) {
    pass_all(copy, value.times, value.wait, value.features, value.comparisons, value.texts,
             value.cycles, value.eeprom_writes, value.action_time, value.ended_at, value.digest,
             value.printed, value.listening_lines, value.unread_pins);
  } else if constexpr (std::is_same_v<Value, Step>) {
    pass_all(copy, value.kind, value.input, value.value, value.text, value.line, value.wait,
             value.times, value.body);
  } else if constexpr (std::is_same_v<Value, TextComparison>) {
    pass_all(copy, value.first, value.second);
  } else {
    std::size_t size = value.size();
    pass_one(copy, size);
    value.resize(size);
    for (auto& each : value) {
      pass_one(copy, each);
    }
  }
}

template <typename Copy, typename... Values>
void pass_all(const Copy& copy, Values&... values) {
  (pass_one(copy, values), ...);
}

}  // namespace

Step as_taken(Step step, const Sighting& sighting) {
  step.times = sighting.times;
  step.wait = sighting.wait;
  step.changes_awaited = 0;
  return step;
}

std::string to_bytes(Outcome outcome) {
  std::string bytes;
  const auto write = [&](const void* value, std::size_t size) {
    bytes.append(static_cast<const char*>(value), size);
  };
  std::string trouble = to_text(outcome.trouble);
  pass_all(write, outcome.tried, outcome.steps, trouble, outcome.work);
  return bytes;
}

std::vector<Outcome> outcomes_from(std::string_view bytes) {
  const auto read = [&](void* value, std::size_t size) {
    if (size > bytes.size()) {
      throw std::logic_error("a worker's answer was cut short");
    }
    std::memcpy(value, bytes.data(), size);
    bytes.remove_prefix(size);
  };
  std::vector<Outcome> outcomes;
  while (!bytes.empty()) {
    Outcome& outcome = outcomes.emplace_back();
    std::string trouble;
    pass_all(read, outcome.tried, outcome.steps, trouble, outcome.work);
    outcome.trouble = trouble_from(trouble);
  }
  return outcomes;
}

}  // namespace avrhil::explore
