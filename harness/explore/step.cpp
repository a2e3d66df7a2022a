#include "harness/explore/step.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "harness/bench/hand_controls.hpp"
#include "harness/bench/inputs.hpp"
#include "harness/play/record/lua_text.hpp"

namespace avrhil::explore {
namespace {

using record::lua_field;
using record::lua_string;

SerialChecks line_of(Bench& bench, const std::string& name) {
  return name.empty() ? bench.serial() : SerialChecks(bench, name);
}

void press(Bench& bench, const Input& input, double hold) {
  PressOptions options;
  if (hold > 0) {
    options.hold = from_milliseconds(hold);
  }
  if (input.type == "button") {
    bench.button(input.part).press(options);
  } else if (input.type == "keypad") {
    KeypadControl(bench, input.part).press(input.control, options);
  } else {
    JoystickControl(bench, input.part).press(options);
  }
}

std::string duration_text(double milliseconds) {
  const auto whole = static_cast<long>(milliseconds);
  return whole % 1000 == 0 ? fmt::format("\"{}s\"", whole / 1000) : fmt::format("\"{}ms\"", whole);
}

std::string press_text(const Input& input, double hold) {
  const std::string call = lua_field(input.type, input.part) + ":press";
  const std::string options = hold > 0 ? "{ hold = " + duration_text(hold) + " }" : "";
  if (input.type != "keypad") {
    return call + (options.empty() ? "()" : " " + options);
  }
  return options.empty() ? fmt::format("{} {}", call, lua_string(input.control))
                         : fmt::format("{}({}, {})", call, lua_string(input.control), options);
}

std::string set_text(const Input& input, double value) {
  const std::string field = lua_field("", input.control);
  return fmt::format("{}:set {{ {} = {} }}", lua_field(input.type, input.part),
                     field.substr(field.starts_with('.') ? 1 : 0),
                     input.kind == Control::Kind::range ? fmt::format("{}", value)
                     : value != 0                       ? "true"
                                                        : "false");
}

std::string action_text(const std::vector<Input>& inputs, const Step& step) {
  switch (step.kind) {
    case Step::Kind::press:
      return press_text(inputs.at(step.input), step.value);
    case Step::Kind::set:
      return set_text(inputs.at(step.input), step.value);
    case Step::Kind::turn:
      return fmt::format("{}:turn({})", lua_field("rotary_encoder", inputs.at(step.input).part),
                         step.value);
    case Step::Kind::send:
      return (step.line.empty() ? "serial.send " : lua_field("uart", step.line) + ":send ") +
             lua_string(step.text);
    case Step::Kind::power_cycle:
      return "power.cycle()";
    case Step::Kind::wait:
    case Step::Kind::loop:
      break;
  }
  return "";
}

bool can_take(Bench& bench, const std::vector<Input>& inputs, const Step& step) {
  if (step.kind == Step::Kind::press) {
    const Input& input = inputs.at(step.input);
    return InputControl(bench, input.type, input.part).control(input.control) == 0;
  }
  return step.kind != Step::Kind::send || line_of(bench, step.line).is_listening();
}

void act(Bench& bench, const std::vector<Input>& inputs, const Step& step) {
  if (step.kind == Step::Kind::press) {
    press(bench, inputs.at(step.input), step.value);
  } else if (step.kind == Step::Kind::set) {
    const Input& input = inputs.at(step.input);
    InputControl(bench, input.type, input.part).set_control(input.control, step.value);
  } else if (step.kind == Step::Kind::turn) {
    EncoderControl(bench, inputs.at(step.input).part).turn(std::lround(step.value));
  } else if (step.kind == Step::Kind::send) {
    line_of(bench, step.line).send(step.text);
  } else if (step.kind == Step::Kind::power_cycle) {
    bench.power().cycle();
  }
  if (step.wait > 0) {
    bench.wait(std::chrono::milliseconds(step.wait));
  }
  bench.firmware().check_for_abort();
}

}  // namespace

bool Input::has_press() const {
  return kind == Control::Kind::push &&
         (type == "button" || type == "keypad" || type == "joystick");
}

// A narrow range is a position or a voltage, which the ADC reads.
double Input::unit_of_reading() const {
  constexpr double widest_analog_range = 5.5;
  constexpr double adc_steps = 1024;
  return maximum - minimum <= widest_analog_range && step < 1 ? (maximum - minimum) / adc_steps : 1;
}

std::vector<Input> inputs_of(const Board& board) {
  std::vector<Input> inputs;
  for (Part* part : board.parts()) {
    for (const Control& control : controls_of(*part)) {
      inputs.push_back({part->description().type, part->name(), control.name, control.kind,
                        control.minimum, control.maximum, control.step});
    }
  }
  return inputs;
}

std::vector<std::string> listening_lines(Bench& bench) {
  std::vector<std::string> lines{""};
  for (const PartDescription& part : bench.board().description().parts) {
    if (part.type == "uart") {
      lines.push_back(part.name);
    }
  }
  std::erase_if(lines,
                [&](const std::string& line) { return !line_of(bench, line).is_listening(); });
  return lines;
}

bool Step::is_like(const Step& other) const {
  return kind == other.kind && input == other.input && value == other.value && text == other.text &&
         line == other.line && body == other.body;
}

Step repeated(Path steps, int times) {
  for (Step& step : steps) {
    step.times = 1;
  }
  for (std::size_t period = 1; period < steps.size(); ++period) {
    const auto rest = steps.begin() + static_cast<std::ptrdiff_t>(period);
    if (steps.size() % period == 0 &&
        std::equal(rest, steps.end(), steps.begin(), std::mem_fn(&Step::is_like)) &&
        rest->kind != Step::Kind::wait) {
      times *= times == open_ended ? 1 : static_cast<int>(steps.size() / period);
      steps.resize(period);
    }
  }
  Step whole = steps.size() == 1 ? steps.front() : Step{.kind = Step::Kind::loop, .body = steps};
  whole.times = times;
  return whole;
}

long milliseconds_of(const Path& path) {
  constexpr long time_of_an_action = 40;
  const auto once = [](const Step& step) {
    const long amount = std::lround(std::abs(step.value));
    return step.wait + (step.kind == Step::Kind::press  ? amount + time_of_an_action
                        : step.kind == Step::Kind::turn ? amount * time_of_an_action
                                                        : static_cast<long>(step.text.size()));
  };
  long total = 0;
  for (const Step& step : path) {
    total += step.times * once(step);
    for (const Step& inner : step.body) {
      total += step.times * once(inner);
    }
  }
  return total;
}

bool take_step(Bench& bench, const std::vector<Input>& inputs, const Step& step) {
  const auto is_possible = [&](const Step& each) { return can_take(bench, inputs, each); };
  if (!is_possible(step) || !std::ranges::all_of(step.body, is_possible)) {
    return false;
  }
  for (int time = 0; time < step.times; ++time) {
    for (const Step& inner : step.body) {
      act(bench, inputs, inner);
    }
    act(bench, inputs, step);
  }
  return true;
}

std::vector<std::string> lua_of(const std::vector<Input>& inputs, const Path& path) {
  std::vector<std::string> lines;
  for (const Step& step : path) {
    const std::string margin = step.times > 1 ? "  " : "";
    const auto add = [&](const Step& each) {
      if (const std::string action = action_text(inputs, each); !action.empty()) {
        lines.push_back(margin + action);
      }
      if (each.wait > 0) {
        lines.push_back(fmt::format("{}wait {}", margin, duration_text(each.wait)));
      }
    };
    if (step.times > 1) {
      lines.push_back(fmt::format("for _ = 1, {} do", step.times));
    }
    std::ranges::for_each(step.body, add);
    add(step);
    if (step.times > 1) {
      lines.emplace_back("end");
    }
  }
  return lines;
}

}  // namespace avrhil::explore
