#include "harness/grade/wiring/colours.hpp"

#include <algorithm>
#include <set>

#include "harness/grade/wiring/units.hpp"

namespace avrhil {
namespace {

constexpr std::size_t fewest_colours = 2;
constexpr std::size_t most_colours = 10;
constexpr std::size_t primaries = 3;

struct Panel {
  std::set<std::string> lights;
  std::set<std::string> buttons;
  std::size_t rungs = 0;
};

// A name that also has a colour or a number, as in `redPowerLed`, is still that of a colour.
bool has_other_job(const Stem& words) {
  static const Stem jobs = stem_of(
      "status state power heartbeat builtin error fail wrong lose lost win won correct success ok "
      "game over start reset mode menu select level difficulty");
  return words.contains("buzzer") || (!words.empty() && std::ranges::includes(jobs, words));
}

Panel panel_of(const std::vector<PinHabits>& pins, const SourceNames& names) {
  Panel panel;
  for (const PinHabits& pin : pins) {
    if (has_other_job(words_for(pin.net, names))) {
      continue;
    }
    if ((pin.is_output || pin.is_dim || pin.is_overruled) && !pin.sounds && !pin.steers_servo &&
        !names.pins.displayed.contains(pin.net)) {
      panel.lights.insert(pin.net);
    }
    if (pin.is_digital_input()) {
      panel.buttons.insert(pin.net);
    }
    panel.rungs = std::max(panel.rungs, pin.rungs.size());
  }
  return panel;
}

// By names such as led2 and button2, or by two arrays of one length, a start button apart.
std::size_t pairs_in_source(const Panel& panel, const std::vector<PinHabits>& pins,
                            const SourceNames& names) {
  std::set<std::string> partners;
  for (const PinHabits& pin : pins) {
    partners.insert(panel.lights.contains(pin.net) ? partner_of(pin, pins, names) : "");
  }
  partners.erase("");
  std::size_t pairs = partners.size();
  const auto is_within = [](const Nets& list, const std::set<std::string>& nets) {
    return std::ranges::all_of(list, [&](const std::string& net) { return nets.contains(net); });
  };
  for (const Nets& lights : names.pins.lists) {
    for (const Nets& buttons : names.pins.lists) {
      const bool do_match = buttons.size() == lights.size() || buttons.size() == lights.size() + 1;
      if (do_match && is_within(lights, panel.lights) && is_within(buttons, panel.buttons)) {
        pairs = std::max(pairs, lights.size());
      }
    }
  }
  return pairs;
}

std::size_t count_colours(const Panel& panel, const std::vector<PinHabits>& pins,
                          const SourceNames& names, std::size_t usual) {
  if (panel.rungs > 0) {
    return panel.rungs;
  }
  const std::size_t room = std::min(panel.lights.size(), panel.buttons.size());
  // Three names may well be all that are understood of four, so they only ever add colours.
  return std::min(room,
                  std::max({count_answers(pins), pairs_in_source(panel, pins, names), usual}));
}

// Those that the source does not speak of go first, from the end of the board file.
void drop_colours(BoardDraft& draft, const std::string& type, std::size_t kept,
                  const SourceNames& names) {
  std::vector<Socket> parts;
  std::ranges::copy_if(draft.sockets(), std::back_inserter(parts),
                       [&](const Socket& socket) { return socket.type == type; });
  std::ranges::stable_sort(parts, std::greater(), [&](const Socket& socket) {
    const Stem stem = stem_of(socket.part);
    return std::ranges::any_of(
        names.stems, [&](const auto& name) { return std::ranges::includes(name.second, stem); });
  });
  for (std::size_t index = kept; index < parts.size(); ++index) {
    draft.remove(parts[index]);
  }
}

// One RGB LED, which shows that many colours by mixing.
BoardDraft with_mixed_colours(BoardDraft draft, std::size_t colours, const SourceNames& names) {
  for (const Socket& socket : std::vector(draft.sockets())) {
    if (socket.type == "led") {
      draft.remove(socket);
    }
  }
  drop_colours(draft, "button", colours, names);
  for (const char* name : {"red", "green", "blue"}) {
    draft.add_socket("led", name);
  }
  draft.set_param("colours", static_cast<double>(colours));
  draft.set_param_to_true("mixes_colours");
  draft.set_param_to_true("pairs_are_guessed");
  return draft;
}

}  // namespace

std::vector<BoardDraft> drafts_by_colours(const BoardDraft& draft, std::vector<PinHabits> pins,
                                          const SourceNames& names) {
  // A button that is set up and never read is a dead one.
  for (const std::string& net : names.pins.declared) {
    if (std::ranges::count(pins, net, &PinHabits::net) == 0) {
      pins.push_back({.net = net, .is_read = true});
    }
  }
  const auto usual =
      static_cast<std::size_t>(std::ranges::count(draft.sockets(), "led", &Socket::type));
  const Panel panel = panel_of(pins, names);
  const std::size_t colours = count_colours(panel, pins, names, usual);
  if (colours == usual || colours < fewest_colours || colours > most_colours) {
    return {draft};
  }
  const std::size_t mixes = std::min(panel.buttons.size(), usual);
  const bool may_mix = panel.lights.size() == primaries && colours == primaries &&
                       (names.says_rgb || mixes > primaries);
  if (may_mix && names.says_rgb && mixes > primaries) {
    return {with_mixed_colours(draft, mixes, names)};
  }
  BoardDraft own = draft;
  for (const char* type : {"led", "button"}) {
    drop_colours(own, type, colours, names);
    for (std::size_t number = usual + 1; number <= colours; ++number) {
      own.add_socket(type, "colour" + std::to_string(number));
    }
  }
  own.set_param("colours", static_cast<double>(colours));
  if (may_mix) {
    return {own, with_mixed_colours(draft, mixes, names)};
  }
  return panel.lights.size() < usual ? std::vector{own} : std::vector{own, draft};
}

}  // namespace avrhil
