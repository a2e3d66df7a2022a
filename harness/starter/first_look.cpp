#include "harness/starter/first_look.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "harness/support/escape.hpp"
#include "simulator/board/board.hpp"
#include "simulator/parts/led.hpp"
#include "simulator/parts/serial_line.hpp"

namespace avrhil {
namespace {

// Well inside the 5 s that a check waits.
constexpr Duration look_length = std::chrono::seconds(3);
constexpr std::array<std::uint64_t, 3> seeds{1, 2, 3};
constexpr std::size_t longest_greeting = 60;

void run_for_a_look(Board& board) {
  const Cycles end = board.clock().cycles(look_length);
  while (board.now() < end && !board.diagnostics().fatal_fault()) {
    board.run_until(end);
  }
}

bool is_letter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

// The first stretch of plain text that has a letter, between controls and escape sequences.
std::string first_text(std::string_view output) {
  std::string text;
  for (std::size_t place = 0; place <= output.size(); ++place) {
    const char byte = place < output.size() ? output[place] : '\n';
    if (static_cast<unsigned char>(byte) >= ' ') {
      text += text.empty() && byte == ' ' ? "" : std::string(1, byte);
      continue;
    }
    if (std::any_of(text.begin(), text.end(), is_letter) && printable_line(text) == text) {
      return text;
    }
    text.clear();
    while (byte == '\x1b' && place < output.size() && !is_letter(output[place])) {
      ++place;
    }
  }
  return "";
}

// The whole words that both start with, within a length that reads well.
std::string common_words(const std::string& first, const std::string& second) {
  const auto difference = std::mismatch(first.begin(), first.end(), second.begin(), second.end());
  std::size_t length = std::min<std::size_t>(difference.first - first.begin(), longest_greeting);
  const bool is_word_end = (length == first.size() || first[length] == ' ') &&
                           (length == second.size() || second[length] == ' ');
  if (!is_word_end) {
    length = first.rfind(' ', length);
  }
  const std::string words = length == std::string::npos ? "" : first.substr(0, length);
  return words.substr(0, words.find_last_not_of(' ') + 1);
}

bool was_seen(const Led& led, Cycles now) {
  const std::optional<FlashSpan> light = led.flashes().open(now);
  return !led.flashes().finished(now).empty() || (light && led.flashes().is_visible(*light));
}

}  // namespace

PinsInUse find_pins_in_use(const BoardDescription& description,
                           const std::shared_ptr<const Image>& image) {
  std::set<const Net*> driven;
  Board board(description, image);
  std::vector<Net*> nets;
  for (const std::string& pin : board.chip().pins) {
    Net* net = &board.surroundings().circuit.net(pin);
    const std::string label = description.pinout.label(pin);
    if (label == "D0" || label == "D1") {
      continue;
    }
    nets.push_back(net);
    net->mark_wired();
    net->observe([net, &driven] {
      if (net->level().strength == Strength::driven) {
        driven.insert(net);
      }
    });
  }
  run_for_a_look(board);

  PinsInUse pins;
  for (const Net* net : nets) {
    if (driven.contains(net)) {
      pins.outputs.push_back(description.pinout.label(net->name()));
    } else if (net->level().strength == Strength::internal_pull_up) {
      pins.pulled_up.push_back(description.pinout.label(net->name()));
    }
  }
  for (std::vector<std::string>* labels : {&pins.outputs, &pins.pulled_up}) {
    std::sort(labels->begin(), labels->end(), [](const std::string& one, const std::string& other) {
      return std::tuple(other.front(), one.size(), one) <
             std::tuple(one.front(), other.size(), other);
    });
  }
  return pins;
}

FirstSigns find_first_signs(const BoardDescription& description,
                            const std::shared_ptr<const Image>& image) {
  FirstSigns signs;
  std::map<std::string, std::size_t> sightings;
  for (const std::uint64_t seed : seeds) {
    Board board(description, image, {.seed = seed});
    run_for_a_look(board);
    const std::string text = first_text(board.serial().output());
    signs.greeting = common_words(seed == seeds.front() ? text : signs.greeting, text);
    for (const Led* led : board.parts<Led>()) {
      if (was_seen(*led, board.now()) && ++sightings[led->name()] == seeds.size() &&
          signs.lit_led.empty()) {
        signs.lit_led = led->name();
      }
    }
    if (const std::optional<Fault>& fault = board.diagnostics().fatal_fault()) {
      signs.fault = fault->message + ", in " + image->place_of(fault->address).text();
    }
  }
  return signs;
}

}  // namespace avrhil
