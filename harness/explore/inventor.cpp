#include "harness/explore/inventor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <map>

#include "harness/explore/dialogues.hpp"
#include "harness/explore/words.hpp"

namespace avrhil::explore {
namespace {

constexpr std::size_t most_numbers = 500;
constexpr std::size_t most_fruitful = 500;
constexpr std::size_t longest_text = 400;
constexpr std::size_t longest_repeated_text = 20;
constexpr int longest_repeated_wait = 60;
constexpr std::size_t most_recalled = 6;
constexpr std::size_t steps_after_settings = 8;
constexpr int longest_usual_pause = 3'500;
constexpr int longest_hold = 12'000;
constexpr int longest_usual_wait = 70'000;
constexpr double adc_steps = 1024;

// As a person would write it.
double rounded(double value, int digits) {
  return std::stod(fmt::format("{:.{}g}", value, digits));
}

}  // namespace

int duration_in(const Comparison& comparison) {
  constexpr std::uint32_t shortest = 30;
  constexpr std::uint32_t longest = 1'000'000;
  const std::uint32_t wanted = comparison.wanted;
  const bool is_round = wanted % 10 == 0 || wanted % 50 == 1 || wanted % 50 == 49;
  const bool is_likely = comparison.is_own && comparison.bytes > 1 && wanted >= shortest &&
                         wanted <= longest && (is_round || comparison.is_constant);
  return is_likely ? static_cast<int>(wanted) : 0;
}

Inventor::Inventor(const Stage& stage, Dice& dice) : inputs_(stage.inputs()), dice_(dice) {
  Vocabulary vocabulary = words_in(*stage.suite().image);
  words_ = std::move(vocabulary.words);
  commands_ = vocabulary.commands;
}

void Inventor::learn_board(const Sighting& at_rest) {
  for (std::size_t index = 0; index < inputs_.size(); ++index) {
    if (std::ranges::count(at_rest.unread_pins, index) > 0) {
      continue;
    }
    const Input* previous = parts_.empty() ? nullptr : &inputs_[parts_.back().front()];
    if (previous == nullptr || previous->type != inputs_[index].type ||
        previous->part != inputs_[index].part) {
      parts_.emplace_back();
    }
    parts_.back().push_back(index);
  }
}

void Inventor::learn(const Step& step, const Sighting& sighting, bool has_reached_new_code) {
  for (const std::string& line : sighting.listening_lines) {
    if (std::ranges::count(lines_, line) == 0) {
      lines_.push_back(line);
    }
  }
  for (const Comparison& each : sighting.comparisons) {
    const bool is_typed = each.seen > ' ' && each.seen <= 0xff &&
                          step.text.find(static_cast<char>(each.seen)) != std::string::npos;
    if (is_typed && each.is_own && (each.wanted == '\n' || each.wanted == '\r')) {
      line_ends_.insert(each.wanted);
    }
  }
  if (!has_reached_new_code) {
    return;
  }
  for (const Comparison& comparison : sighting.comparisons) {
    const long wanted = signed_value(comparison.wanted, comparison.bytes + (comparison.bytes == 1));
    if (numbers_.size() < most_numbers && known_numbers_.insert(wanted).second) {
      numbers_.push_back(wanted);
    }
    if (const int time = duration_in(comparison);
        time > 0 && durations_.size() < most_numbers && std::ranges::count(durations_, time) == 0) {
      durations_.push_back(time);
    }
  }
  if (fruitful_.size() < most_fruitful && step.times == 1 && step.kind != Step::Kind::wait &&
      step.kind != Step::Kind::loop && std::ranges::count(fruitful_, step) == 0) {
    fruitful_.push_back(step);
  }
}

void Inventor::recall(const Path& path, const std::string& printed) {
  said_.clear();
  for (auto step = path.rbegin(); step != path.rend() && said_.size() < most_recalled; ++step) {
    if (step->kind == Step::Kind::send) {
      said_.insert(said_.begin(), *step);
    }
  }
  printed_.clear();
  for (const auto& [start, length] : tokens_in(printed)) {
    if (std::ranges::count(words_, printed.substr(start, length)) == 0) {
      printed_.push_back(printed.substr(start, length));
    }
  }
  printed_.erase(printed_.begin(),
                 printed_.end() - std::min<std::ptrdiff_t>(std::ssize(printed_), 3));
}

long Inventor::number() {
  if (!numbers_.empty() && dice_.chance(0.4)) {
    const long near = dice_.pick(numbers_);
    return near + dice_.pick({0, 0, -1, 1});
  }
  if (dice_.chance(0.5)) {
    return static_cast<long>(dice_.below(dice_.pick({10, 10, 100, 1000})));
  }
  return dice_.pick({0L, 0L, 1L, -1L, 127L, 128L, 255L, 256L, 1000L, 1024L, 9999L, 32767L, 32768L,
                     -32768L, 65535L, 100000L, -200L});
}

int Inventor::duration(int longest) {
  const int time = durations_.empty() ? 0 : dice_.pick(durations_);
  const int near = dice_.pick({time + time / 20 + 30, time + time / 20 + 30, time, time - 25});
  return time > 0 && time <= longest ? near : 0;
}

// Mostly enough for a debounce or a turn of the loop.
int Inventor::pause() {
  if (const int learnt = dice_.chance(0.15) ? duration(longest_usual_pause) : 0; learnt > 0) {
    return learnt;
  }
  return dice_.chance(0.85) ? dice_.pick({20, 60, 60, 100, 100, 250}) : dice_.pick({5, 600, 1100});
}

bool Inventor::is_heard() const {
  return std::ranges::count(fruitful_, Step::Kind::send, &Step::kind) > 0;
}

Path Inventor::fruitful_texts() const {
  Path texts = fruitful_;
  std::erase_if(texts, [](const Step& step) { return step.kind != Step::Kind::send; });
  return texts;
}

// One that was typed or printed before, or one of so few that it will soon come again.
std::string Inventor::token(const Path& lines) {
  const double choice = dice_.fraction();
  if (choice < 0.2 && !printed_.empty()) {
    return dice_.pick(printed_);
  }
  if (choice < 0.7 && !lines.empty()) {
    const std::string& text = (dice_.chance(0.5) ? lines.back() : dice_.pick(lines)).text;
    if (const auto tokens = tokens_in(text); tokens.size() > 1) {
      const auto [start, length] = tokens[1 + dice_.below(tokens.size() - 1)];
      return text.substr(start, std::min(length, longest_repeated_text));
    }
  }
  return dice_.chance(0.8) ? dice_.pick({"a", "b", "c", "0", "1", "2"}) : std::to_string(number());
}

bool Inventor::seems_meant(const std::string& text) const {
  const auto begins_it = [&](const std::string& word) { return text.starts_with(word); };
  return is_binary(text) || std::ranges::any_of(words_, begins_it);
}

std::string Inventor::renumbered(std::string text) {
  constexpr const char* digits = "-0123456789";
  for (std::size_t at = is_binary(text) ? text.size() : 0;
       (at = text.find_first_of(digits, at)) != std::string::npos; ++at) {
    text.replace(at, text.find_first_not_of(digits, at) - at,
                 dice_.pick({"0", "0", "1", "1", "1", "2", "2", "3"}));
  }
  return text;
}

Step Inventor::reworded(const Path& path) {
  Path lines = said_;
  std::ranges::copy_if(path, std::back_inserter(lines),
                       [](const Step& step) { return step.kind == Step::Kind::send; });
  // Each command gets the same chance, however many of its forms have worked.
  const std::map<std::string, Path> commands = by_command(fruitful_texts());
  const auto chosen = static_cast<std::ptrdiff_t>(dice_.below(commands.size()));
  Step step = lines.empty() || dice_.chance(0.6)
                  ? dice_.pick(std::next(commands.begin(), chosen)->second)
              : dice_.chance(0.6) ? lines.back()
                                  : dice_.pick(lines);
  step.times = 1;
  std::string& text = step.text;
  if (std::string other = renumbered(text); other != text && dice_.chance(0.25)) {
    text = std::move(other);
    return step;
  }
  const auto tokens = tokens_in(text);
  if (tokens.size() > 2 && dice_.chance(0.3)) {
    const auto [first, first_length] = tokens[tokens.size() - 2];
    const auto [second, second_length] = tokens.back();
    const std::string last = text.substr(second, second_length);
    text.replace(second, second_length, text.substr(first, first_length));
    text.replace(first, first_length, last);
    return step;
  }
  if (dice_.chance(tokens.size() > 1 ? 0.1 : 0.6)) {
    const std::size_t end = text.find_last_not_of("\r\n") + 1;
    text.insert(end, (end > 0 && text[end - 1] == ' ' ? "" : " ") + token(lines));
  }
  for (std::size_t index = tokens.size(); index-- > 1;) {
    if (dice_.chance(0.7)) {
      text.replace(tokens[index].first, tokens[index].second, token(lines));
    }
  }
  return step;
}

Path Inventor::edit_text() {
  const Path fruitful = fruitful_texts();
  if (fruitful.empty()) {
    return {};
  }
  if (dice_.chance(0.3)) {
    return {reworded({})};
  }
  Step step = dice_.pick(fruitful);
  const std::size_t at = dice_.below(step.text.size());
  // A bracket, a separator or an operator may be one level of a recursion, or one entry of a list.
  if (dice_.chance(0.15)) {
    const std::string piece = step.text.substr(at, dice_.pick({1, 1, 2, 2, 3, 4}));
    for (int count = dice_.pick({3, 8, 14, 28, 60}); count > 0; --count) {
      step.text.insert(at, piece);
    }
    step.text.erase(0, step.text.size() - std::min(step.text.size(), longest_text));
    return {step};
  }
  const auto byte = static_cast<char>(dice_.chance(0.7) ? number() : '0' + number() % 10);
  step.text.replace(at, dice_.chance(0.8) ? 1 : 0, 1, byte);
  return {step};
}

Path Inventor::invent_loop() {
  Path body;
  for (int count = fruitful_.empty() ? 0 : dice_.pick({1, 2, 2, 3}); count > 0; --count) {
    Step& step = body.emplace_back(dice_.pick(fruitful_));
    step.wait = step.kind == Step::Kind::power_cycle ? step.wait
                                                     : std::min(step.wait, longest_repeated_wait);
  }
  return body.empty() ? body : Path{repeated(body, open_ended)};
}

std::string Inventor::text_piece() {
  const double choice = dice_.fraction();
  if (choice < 0.4 && !words_.empty()) {
    return dice_.pick(words_);
  }
  if (choice < 0.6) {
    return std::to_string(number());
  }
  if (choice < 0.68) {
    const std::size_t length = dice_.pick({12, 20, 20, 40, 40, 70, 140, 300});
    return std::string(length, dice_.pick({'A', 'A', 'x', '9', '0'}));
  }
  if (choice < 0.71) {
    return {static_cast<char>(dice_.below(0x100))};
  }
  const long learnt = number();
  const bool is_letter = learnt >= ' ' && learnt <= '~';
  return {static_cast<char>(is_letter ? learnt : ' ' + static_cast<long>(dice_.below(95)))};
}

std::string Inventor::line_end() const {
  return line_ends_.contains('\r') && !line_ends_.contains('\n') ? "\r" : "\n";
}

std::vector<Path> Inventor::type_words(std::size_t most) {
  std::vector<Path> tries;
  while (tries.size() < std::min(most, words_.size())) {
    // A command may be passed over unless it has its arguments.
    constexpr std::array arguments{"", " 1", " a b", " 1 2"};
    const char* const rest = arguments[words_typed_ / words_.size() % arguments.size()];
    tries.push_back({{.kind = Step::Kind::send,
                      .text = words_[words_typed_++ % words_.size()] + rest + line_end(),
                      .line = dice_.pick(lines_),
                      .wait = 100}});
  }
  return tries;
}

Path Inventor::type_command() {
  if (lines_.empty() || commands_ == 0) {
    return {};
  }
  const std::string& word = words_[dice_.below(commands_)];
  const bool lacks_a_number = word.ends_with(' ') || word.ends_with('=') || dice_.chance(0.2);
  const char* const gap = word.ends_with(' ') || word.ends_with('=') ? "" : " ";
  return {{.kind = Step::Kind::send,
           .text = renumbered(lacks_a_number ? word + gap + '1' : word) + line_end(),
           .line = dice_.pick(lines_)}};
}

std::string Inventor::text() {
  std::string text;
  std::string ending = dice_.chance(0.7) ? line_end() : dice_.pick({"\n", "\r", "\r\n", "", ""});
  // What has worked is a command, perhaps, and an argument may follow its first word.
  const Step* known = fruitful_.empty() ? nullptr : &dice_.pick(fruitful_);
  if (known != nullptr && known->kind == Step::Kind::send && dice_.chance(0.6)) {
    const std::size_t end = known->text.find_last_not_of("\r\n") + 1;
    ending = known->text.substr(end);
    text = known->text.substr(0, end);
    if (dice_.chance(0.3)) {
      return text_piece() + ending;
    }
    text.resize(dice_.chance(0.7) ? text.find_last_not_of("-0123456789") + 1 : text.size());
  } else {
    text = text_piece();
    if (dice_.chance(0.6)) {
      return text + ending;
    }
  }
  do {
    text += text.ends_with(' ') ? "" : dice_.pick({" ", " ", " ", "", "", "=", ",", ":"});
    text += dice_.chance(0.5) ? std::to_string(number()) : text_piece();
  } while (dice_.chance(0.25));
  return text.substr(0, longest_text) + ending;
}

// What the firmware compares may be in the control's own unit, in tenths of it, or an ADC's
// reading.
double Inventor::value_for(const Input& input) {
  const double span = input.maximum - input.minimum;
  double value = rounded(input.minimum + span * dice_.fraction(), 2);
  if (dice_.chance(0.3)) {
    value = dice_.pick({input.minimum, input.maximum});
  } else if (dice_.chance(0.5)) {
    const auto learnt = static_cast<double>(number());
    const double guess = dice_.pick(
        {learnt, learnt / 10, rounded(input.minimum + span * (learnt + 0.5) / adc_steps, 4)});
    value = guess >= input.minimum && guess <= input.maximum ? guess : value;
  }
  return std::clamp(input.step >= 1 ? std::round(value) : value, input.minimum, input.maximum);
}

Step Inventor::work_control(std::size_t index) {
  const Input& input = inputs_[index];
  Step step{.kind = Step::Kind::set, .input = index, .wait = pause()};
  if (input.type == "rotary_encoder") {
    step.kind = Step::Kind::turn;
    const long detents = dice_.chance(0.85) ? dice_.pick({1, 1, 1, 2, 3, 5, 10}) : number();
    step.value = static_cast<double>(std::clamp(std::abs(detents), 1L, dice_.pick({40L, 300L})));
    step.value *= dice_.pick({1, -1});
  } else if (input.kind == Control::Kind::range) {
    step.value = value_for(input);
  } else if (input.has_press() && dice_.chance(input.type == "keypad" ? 0.97 : 0.85)) {
    step.kind = Step::Kind::press;
    step.value = dice_.chance(0.85) ? 0 : dice_.pick({10, 300, 600, 1100, 2100, 3100, 5100});
    step.value = dice_.chance(0.1) ? duration(longest_hold) : step.value;
  } else {
    step.value = dice_.chance(0.6) ? 1 : 0;
  }
  return step;
}

// One key is held while something else is done: another press, a turn, or a start.
void Inventor::add_chord(Path& path) {
  const std::size_t held = dice_.pick(dice_.pick(parts_));
  if (!inputs_[held].has_press()) {
    return;
  }
  const std::size_t other = dice_.pick(dice_.pick(parts_));
  path.push_back({.kind = Step::Kind::set, .input = held, .value = 1});
  path.back().wait = dice_.chance(0.7) ? dice_.pick({0, 60}) : pause();
  if (other == held) {
    path.push_back({.kind = Step::Kind::power_cycle, .wait = dice_.pick({600, 1100, 3100})});
  } else {
    Step& step = path.emplace_back(work_control(other));
    if (step.kind == Step::Kind::press && dice_.chance(0.4)) {
      step.value = std::max(duration(longest_hold), 200);
    }
  }
  path.push_back({.kind = Step::Kind::set, .input = held, .wait = pause()});
}

void Inventor::add_keyed_word(Path& path, const Input& keypad) {
  const auto key_for = [&](char label) {
    return std::ranges::find_if(inputs_, [&](const Input& input) {
      return input.type == keypad.type && input.part == keypad.part &&
             input.control == std::string(1, label);
    });
  };
  const auto is_key = [&](char label) { return key_for(label) != inputs_.end(); };
  std::vector<std::string> typable{std::to_string(std::abs(number()))};
  for (const std::string& word : words_) {
    if (word.size() > 1 && std::ranges::all_of(word, is_key)) {
      typable.push_back(word);
    }
  }
  std::string labels = dice_.pick(typable);
  labels += dice_.pick({"", "#", "#", "*"});
  const int wait = pause();
  for (const char label : labels) {
    if (is_key(label)) {
      path.push_back({.kind = Step::Kind::press,
                      .input = static_cast<std::size_t>(key_for(label) - inputs_.begin()),
                      .wait = wait});
    }
  }
}

void Inventor::add_step(Path& path) {
  const double choice = dice_.fraction();
  const double typing = lines_.empty() ? 0 : parts_.empty() ? 1 : is_heard() ? 0.35 : 0.05;
  Step step;
  if (choice < 0.05 || (parts_.empty() && lines_.empty() && choice < 0.7)) {
    step.wait = dice_.chance(0.9) ? dice_.pick({600, 1100, 1100, 2100, 3100, 5100})
                                  : dice_.pick({10'100, 10'100, 33'000, 66'000});
    const int learnt = dice_.chance(0.5) ? duration(longest_usual_wait) : 0;
    step.wait = learnt > 0 ? learnt : step.wait;
    step.changes_awaited = dice_.pick({0, INT_MAX});
  } else if (choice < 0.09 || (parts_.empty() && lines_.empty())) {
    step = {.kind = Step::Kind::power_cycle, .wait = dice_.pick({100, 600, 1100})};
  } else if (choice < 0.45 && !fruitful_.empty()) {
    step = dice_.pick(fruitful_);
    step.wait = dice_.chance(0.5) ? step.wait : pause();
  } else if (dice_.chance(typing)) {
    step = dice_.chance(0.5) && is_heard() ? reworded(path)
                                           : Step{.kind = Step::Kind::send,
                                                  .text = text(),
                                                  .line = dice_.pick(lines_),
                                                  .wait = pause()};
  } else if (dice_.chance(0.12)) {
    add_chord(path);
    return;
  } else if (const auto& part = dice_.pick(parts_);
             inputs_[part.front()].type == "keypad" && dice_.chance(0.2)) {
    add_keyed_word(path, inputs_[part.front()]);
    return;
  } else {
    step = work_control(dice_.pick(part));
  }
  const bool is_brief = (step.kind == Step::Kind::press && step.value == 0) ||
                        (step.kind == Step::Kind::send && step.text.size() < longest_repeated_text);
  if (is_brief && dice_.chance(0.1)) {
    step.times = dice_.chance(0.95) ? dice_.pick({2, 3, 4, 5, 9, 17}) : dice_.pick({33, 70, 260});
    step.times = dice_.chance(0.15) ? static_cast<int>(std::clamp(number(), 2L, 40L)) : step.times;
    step.wait = std::min(step.wait, longest_repeated_wait);
  }
  if (step.kind != Step::Kind::send || !step.text.empty()) {
    path.push_back(std::move(step));
  }
}

Path Inventor::invent() {
  Path path;
  const bool talks = !said_.empty() && is_heard() && dice_.chance(0.3);
  if (talks && dice_.chance(0.25)) {
    path = nested_commands(fruitful_texts(), words_, commands_nested_++, dice_);
    if (!path.empty()) {
      // Half a line would spoil the first command.
      if (Step last = said_.back(); !last.text.ends_with('\n') && !last.text.ends_with('\r')) {
        last.text = line_end();
        last.times = 1;
        path.insert(path.begin(), std::move(last));
      }
      return path;
    }
  }
  if (is_heard() && dice_.chance(0.02)) {
    Path texts = fruitful_texts();
    std::erase_if(texts, [&](const Step& step) { return !seems_meant(step.text); });
    path = fullest_settings(texts, dice_);
    for (std::size_t count = path.empty() ? 0 : steps_after_settings; count > 0; --count) {
      path.push_back(dice_.pick(fruitful_));
    }
  }
  for (std::size_t count = 1 + dice_.below(4); count > 0; --count) {
    if (talks) {
      path.push_back(reworded(path));
    } else {
      add_step(path);
    }
  }
  return path;
}

Path Inventor::vary(Path path) {
  const auto at = path.begin() + static_cast<std::ptrdiff_t>(dice_.below(path.size()));
  const double choice = dice_.fraction();
  Path other;
  add_step(other);
  if (choice < 0.3 && (at->kind == Step::Kind::press || at->kind == Step::Kind::set)) {
    const auto has_it = [&](const auto& part) { return std::ranges::count(part, at->input) > 0; };
    *at = work_control(dice_.pick(*std::ranges::find_if(parts_, has_it)));
  } else if (choice < 0.4) {
    const int learnt = duration(longest_hold);
    at->wait = learnt > 0 ? learnt : dice_.pick({1, 5, 20, 600, 1100, 3100});
    at->times = 1;
  } else if (choice < 0.7) {
    path.insert(path.erase(at), other.begin(), other.end());
  } else if (choice < 0.9) {
    path.insert(at, other.begin(), other.end());
  } else {
    path.erase(at);
  }
  add_step(path);
  return path;
}

}  // namespace avrhil::explore
