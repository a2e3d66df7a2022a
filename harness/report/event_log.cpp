#include "harness/report/event_log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "harness/bench/rewinding.hpp"
#include "harness/support/escape.hpp"
#include "simulator/parts/light_and_sound.hpp"

namespace avrhil {
namespace {

// Long enough to know a flash or the lowest tone for what it is, and to gather a line of text.
constexpr Duration lateness = std::chrono::milliseconds(250);
constexpr std::size_t longest_serial_text = 60;
constexpr std::array power_events{"", "off and on", "reset pin", "watchdog reset"};

}  // namespace

EventLog::EventLog(Bench& bench, Output output) : bench_(bench), output_(std::move(output)) {
  for (const Lamp* led : bench.board().parts<Lamp>()) {
    leds_.push_back({led});
  }
  for (const Voice* buzzer : bench.board().parts<Voice>()) {
    buzzers_.push_back({buzzer});
  }
  bench.board().trace().observe_all([this](const Event& event) { hear(event); });
  bench.state<Rewinding>().listeners.push_back({[this] { finish(); }, [this] { begin_again(); }});
}

void EventLog::begin_again() {
  const Cycles now = bench_.board().now();
  for (Followed<Lamp>& led : leds_) {
    led.begun = led.ended = led.part->flashes().finished(now).size();
  }
  for (Followed<Voice>& buzzer : buzzers_) {
    buzzer.begun = buzzer.ended = buzzer.part->tones().finished(now).size();
  }
  latest_step_ = bench_.steps().empty() ? nullptr : &bench_.steps().back();
  note(now, "script", "restore_board()");
  finish();
}

void EventLog::finish() {
  catch_up(bench_.board().now(), never);
}

void EventLog::hear(const Event& event) {
  catch_up(event.at, event.at - bench_.board().clock().cycles(lateness));
  const Trace& trace = bench_.board().trace();
  const Channel& channel = trace.channels()[event.channel];
  switch (channel.kind) {
    case ChannelKind::led:
    case ChannelKind::buzzer:
      break;
    case ChannelKind::button:
      note(event.at, "button " + channel.name, event.value != 0 ? "down" : "up");
      break;
    case ChannelKind::pin:
      note(event.at, "pin " + channel.name, event.value != 0 ? "high" : "low");
      break;
    case ChannelKind::serial_in:
    case ChannelKind::serial_out:
      hear_serial(event, channel.name);
      break;
    case ChannelKind::analog:
      note(event.at, "analog " + channel.name, fmt::format("{:g} V", event.value / 1000.0));
      break;
    case ChannelKind::eeprom_write:
      note(event.at, "eeprom",
           fmt::format("0x{:02x} to address {}", event.value & 0xff, event.value >> 8));
      break;
    case ChannelKind::power:
      note(event.at, "power", power_events.at(event.value));
      break;
    case ChannelKind::fault:
    case ChannelKind::warning:
    case ChannelKind::text:
      note(event.at, channel.name, trace.text_of(event));
      break;
    case ChannelKind::picture:
      note(event.at, channel.name, "shows a new picture");
      break;
  }
}

void EventLog::hear_serial(const Event& event, const std::string& label) {
  SerialText& text = serial_.try_emplace(label, SerialText{event.at}).first->second;
  text.bytes += static_cast<char>(event.value);
  if (event.value == '\n' || (text.bytes.size() >= longest_serial_text && event.value < 0x80)) {
    note(text.begin, label, '"' + text.bytes + '"');
    serial_.erase(label);
  }
}

void EventLog::note(Cycles at, const std::string& label, const std::string& text) {
  held_.emplace(at, fmt::format("{:>10}  {:<11} {}", format_time(bench_.time_of(at)),
                                printable_line(label), printable_line(text)));
}

void EventLog::note_steps() {
  const std::deque<ScriptStep>& steps = bench_.steps();
  const auto noted = std::find_if(steps.rbegin(), steps.rend(),
                                  [&](const ScriptStep& step) { return &step == latest_step_; });
  for (auto step = noted.base(); step != steps.end(); ++step) {
    const std::string place = step->place.text();
    note(step->begin, "script", step->text + (place.empty() ? "" : "   (" + place + ")"));
    latest_step_ = &*step;
  }
}

void EventLog::note_flashes(Followed<Lamp>& led, Cycles now) {
  const FlashTracker& flashes = led.part->flashes();
  const auto note_state = [&](Cycles at, const char* state) {
    note(at, "led " + led.part->name(), state);
  };
  for (; led.ended < flashes.finished(now).size(); led.begun = ++led.ended) {
    const FlashSpan& flash = flashes.finished(now)[led.ended];
    if (led.begun == led.ended) {
      note_state(flash.begin, "on");
    }
    note_state(flash.end, "off");
  }
  if (const auto light = flashes.open(now);
      light && flashes.is_visible(*light) && led.begun == led.ended) {
    note_state(light->begin, "on");
    ++led.begun;
  }
}

void EventLog::note_tones(Followed<Voice>& buzzer, Cycles now) {
  const ToneTracker& tones = buzzer.part->tones();
  const auto note_pitch = [&](const ToneSpan& tone) {
    note(tone.begin, "buzzer " + buzzer.part->name(), fmt::format("{:.0f} Hz", tone.hz));
  };
  for (; buzzer.ended < tones.finished(now).size(); buzzer.begun = ++buzzer.ended) {
    const ToneSpan& tone = tones.finished(now)[buzzer.ended];
    if (buzzer.begun == buzzer.ended) {
      note_pitch(tone);
    }
    note(tone.end, "buzzer " + buzzer.part->name(),
         fmt::format("ends after {:.0f} ms",
                     to_milliseconds(bench_.time_of(tone.end - tone.begin))));
  }
  if (const auto tone = tones.open(now); tone && buzzer.begun == buzzer.ended) {
    note_pitch(*tone);
    ++buzzer.begun;
  }
}

void EventLog::catch_up(Cycles now, Cycles shown_until) {
  note_steps();
  for (Followed<Lamp>& led : leds_) {
    note_flashes(led, now);
  }
  for (Followed<Voice>& buzzer : buzzers_) {
    note_tones(buzzer, now);
  }
  std::erase_if(serial_, [&](const auto& entry) {
    const bool is_due = entry.second.begin <= shown_until;
    if (is_due) {
      note(entry.second.begin, entry.first, '"' + entry.second.bytes + '"');
    }
    return is_due;
  });
  while (!held_.empty() && held_.begin()->first <= shown_until) {
    output_(held_.begin()->second);
    held_.erase(held_.begin());
  }
}

}  // namespace avrhil
