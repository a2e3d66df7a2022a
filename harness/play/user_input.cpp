#include "harness/play/user_input.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "harness/support/escape.hpp"
#include "simulator/support/error.hpp"
#include "simulator/terminal/serial_line.hpp"
#include "simulator/terminal/terminal.hpp"

namespace avrhil::play {
namespace {

using namespace std::chrono_literals;

constexpr Duration start_up_time = 100ms;
constexpr int left_button = 1;
constexpr int right_button = 3;
constexpr int wheel_up = 4;
constexpr int wheel_down = 5;
constexpr std::size_t shown_typed_characters = 30;

std::optional<Command> command_of(const Key& key) {
  for (const Binding& binding : bindings) {
    if (key.kind == Key::Kind::character && key.code == binding.letter - '@') {
      return binding.command;
    }
  }
  return std::nullopt;
}

bool is_wheel(const Mouse& mouse) {
  return mouse.button >= wheel_up;
}

}  // namespace

UserInput::UserInput(Board& board, Hands& hands, Scene& scene, std::optional<std::string> enter)
    : board_(board), hands_(hands), scene_(scene), enter_(std::move(enter)) {}

std::optional<Command> UserInput::take(const UserEvent& event, const Window& window) {
  if (const Key* key = std::get_if<Key>(&event)) {
    return take_key(*key);
  }
  return take_mouse(std::get<Mouse>(event), window);
}

bool UserInput::keys_go_to_board() const {
  const bool has_started = board_.now() > board_.clock().cycles(start_up_time);
  return wants_board_.value_or(has_started && board_.serial().bit_cycles() == 0);
}

std::optional<Command> UserInput::take_key(const Key& key) {
  if (std::exchange(is_literal_, false)) {
    type(key.bytes);
    return std::nullopt;
  }
  if (const auto command = command_of(key)) {
    return command;
  }
  if (scene_.shows_help) {
    return Command::help;
  }
  if (key.kind == Key::Kind::function) {
    press_numbered_button(key.code);
  } else if (key.kind == Key::Kind::alt && key.code >= '1' && key.code <= '9') {
    press_numbered_button(key.code - '0');
  } else if (key.kind == Key::Kind::page_up || key.kind == Key::Kind::page_down) {
    scene_.scroll += key.kind == Key::Kind::page_up ? -4 : 4;
  } else if (keys_go_to_board() ||
             (!wants_board_ && board_.serial().output().empty() && control_named(key))) {
    work_board(key);
  } else if (key.bytes == "\r") {
    type(enter_.value_or(scene_.places_text ? "\r" : "\n"));
  } else {
    type(key.bytes);
  }
  return std::nullopt;
}

// A keypad's key, or a button to which a diagram gives a key of its own.
std::optional<std::size_t> UserInput::control_named(const Key& key) const {
  for (std::size_t index = 0; index < hands_.controls().size(); ++index) {
    const BoardControl& each = hands_.controls()[index];
    const std::string name = each.part->description().text("key").value_or(each.control.name);
    if (each.control.kind == Control::Kind::push && lower_case(name) == lower_case(key.bytes)) {
      return index;
    }
  }
  return std::nullopt;
}

void UserInput::work_board(const Key& key) {
  const std::vector<BoardControl>& controls = hands_.controls();
  if (controls.empty()) {
    return;
  }
  std::size_t& selected = scene_.selected_control;
  const Control& control = controls[selected].control;
  if (const auto named = control_named(key)) {
    tap(*named);
  } else if (key.kind == Key::Kind::character && key.code >= '1' && key.code <= '9') {
    press_numbered_button(key.code - '0');
  } else if (key.kind == Key::Kind::up || key.kind == Key::Kind::down) {
    selected = (selected + (key.kind == Key::Kind::up ? controls.size() - 1 : 1)) % controls.size();
  } else if (key.kind == Key::Kind::left || key.kind == Key::Kind::right) {
    const double step = key.kind == Key::Kind::left ? -control.step : control.step;
    hands_.set(selected, hands_.wanted_value(selected) + step);
  } else if (key.bytes == " " || key.bytes == "\r") {
    tap(selected);
  }
}

// A terminal never says that a key is let go. One that is held repeats faster than anyone can tap,
// though not as fast as pasted text comes.
void UserInput::tap(std::size_t control) {
  const auto now = std::chrono::steady_clock::now();
  const auto gap = now - std::exchange(tapped_at_, now);
  if (std::exchange(tapped_control_, control) == control && gap > 10ms && gap < 55ms) {
    hands_.hold_longer(control);
  } else {
    hands_.tap(control);
  }
}

void UserInput::press_numbered_button(int number) {
  const auto index = static_cast<std::size_t>(number - 1);
  if (index < hands_.controls().size() && hands_.controls()[index].is_button()) {
    tap(index);
  }
}

void UserInput::type(const std::string& bytes) {
  hands_.send(bytes);
  const std::u32string shown = decode_utf8(scene_.typed + printable_line(bytes));
  scene_.typed.clear();
  for (const char32_t character :
       shown.substr(shown.size() - std::min(shown.size(), shown_typed_characters))) {
    append_utf8(scene_.typed, character);
  }
}

std::optional<Command> UserInput::take_mouse(const Mouse& mouse, const Window& window) {
  const Hotspot* const under = window.hotspot_at(mouse.point);
  const bool is_press = mouse.action == Mouse::Action::press;
  std::optional<Hotspot> hotspot = grabbed_;
  if (is_press || mouse.button == 0) {
    hotspot.reset();
    if (under != nullptr) {
      hotspot = *under;
    }
  }
  if (!is_wheel(mouse) && mouse.action != Mouse::Action::move) {
    grabbed_ = hotspot;
    if (!is_press) {
      grabbed_.reset();
    }
  }
  if (!hotspot) {
    return std::nullopt;
  }
  if (hotspot->kind == Hotspot::Kind::control) {
    work_control(mouse, *hotspot);
  } else if (hotspot->kind == Hotspot::Kind::screen) {
    pass_to_firmware(mouse, *hotspot);
  } else if (is_press && mouse.button == left_button) {
    return static_cast<Command>(hotspot->index);
  }
  return std::nullopt;
}

void UserInput::work_control(const Mouse& mouse, const Hotspot& hotspot) {
  const auto index = static_cast<std::size_t>(hotspot.index);
  const Control& control = hands_.controls()[index].control;
  const bool is_press = mouse.action == Mouse::Action::press;
  if (control.kind != Control::Kind::range) {
    // The right button latches a push, so that two can be down together.
    const bool flips = mouse.button == (control.kind == Control::Kind::push ? right_button : 1);
    if (flips && is_press) {
      hands_.set(index, 1 - hands_.wanted_value(index));
    } else if (!flips && mouse.button == left_button && mouse.action != Mouse::Action::move) {
      hands_.set(index, is_press ? 1 : 0);
    }
  } else if (is_wheel(mouse)) {
    const double step = mouse.button == wheel_down ? -control.step : control.step;
    hands_.set(index, hands_.wanted_value(index) + step);
  } else if (mouse.button == left_button) {
    const double share = static_cast<double>(mouse.point.column - hotspot.area.corner.column) /
                         (hotspot.area.size.columns - 1);
    hands_.set(index, std::lerp(control.minimum, control.maximum, share));
  }
  if (is_press) {
    scene_.selected_control = index;
  }
}

void UserInput::pass_to_firmware(const Mouse& mouse, const Hotspot& screen) {
  const Terminal& terminal = board_.serial().screen();
  if (terminal.mouse_mode() == MouseMode::off) {
    scene_.scroll += is_wheel(mouse) ? (mouse.button == wheel_up ? -1 : 1) : 0;
    return;
  }
  const Point& corner = screen.area.corner;
  const int row = std::clamp(mouse.point.row - corner.row + screen.index + 1, 1, Terminal::rows);
  const int column = std::clamp(mouse.point.column - corner.column + 1, 1, Terminal::columns);
  const auto report = [&](MouseAction action) {
    constexpr std::array xterm_buttons{3, 0, 1, 2, 64, 65, 66, 67};
    return terminal.mouse_report(action, xterm_buttons.at(mouse.button), row, column);
  };
  const bool is_press = mouse.action == Mouse::Action::press;
  // A script clicks in one go, and reads better for it. Firmware that follows drags needs halves.
  if (hands_.records() && terminal.mouse_mode() <= MouseMode::click &&
      mouse.button == left_button) {
    if (is_press) {
      hands_.give({.kind = Stimulus::Kind::click,
                   .bytes = report(MouseAction::press) + report(MouseAction::release),
                   .row = row,
                   .column = column});
    }
  } else if (mouse.action == Mouse::Action::move) {
    hands_.send(report(MouseAction::move));
  } else {
    hands_.send(report(is_press ? MouseAction::press : MouseAction::release));
  }
}

}  // namespace avrhil::play
