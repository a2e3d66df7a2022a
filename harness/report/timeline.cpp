#include "harness/report/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "harness/bench/bench.hpp"
#include "harness/report/packing.hpp"
#include "harness/report/timeline_lanes.hpp"
#include "harness/report/timeline_screen.hpp"
#include "simulator/parts/buzzer.hpp"
#include "simulator/parts/led.hpp"
#include "simulator/parts/serial_line.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

struct LaneKind {
  ChannelKind channel;
  std::string_view name;  // as the page knows it
  bool shows_when_empty;
};

// From top to bottom.
constexpr std::array<LaneKind, 13> lane_kinds{{
    {ChannelKind::button, "button", true},
    {ChannelKind::analog, "analog", true},
    {ChannelKind::serial_in, "serial_in", false},
    {ChannelKind::serial_out, "serial_out", false},
    {ChannelKind::led, "led", true},
    {ChannelKind::buzzer, "buzzer", true},
    {ChannelKind::pin, "pin", true},
    {ChannelKind::text, "text", true},
    {ChannelKind::picture, "picture", true},
    {ChannelKind::eeprom_write, "mark", false},
    {ChannelKind::power, "mark", false},
    {ChannelKind::warning, "mark", false},
    {ChannelKind::fault, "fault", false},
}};

std::string lane_json(std::string_view kind, std::string_view name, const LaneItems& items,
                      std::string_view colour = {}) {
  return fmt::format(R"({{"kind":"{}","name":{},"colour":{},"items":{}}})", kind, json_string(name),
                     json_string(colour), items.json());
}

std::string place_fields(const ScriptPlace& place) {
  return fmt::format(R"("file":{},"line":{})", json_string(place.file), place.line);
}

LaneItems step_items(const Bench& bench) {
  LaneItems items(bench.board().clock());
  for (const ScriptStep& step : bench.steps()) {
    items.add(step.begin, step.end,
              fmt::format(R"("text":{},"failed":{},{},"caller":{{{}}})", json_string(step.text),
                          step.failed, place_fields(step.place), place_fields(step.caller)));
  }
  return items;
}

LaneItems tone_items(const Board& board, ChannelId channel) {
  LaneItems items(board.clock());
  for (const Buzzer* buzzer : board.parts<Buzzer>()) {
    if (buzzer->channel() == channel) {
      for (const ToneSpan& tone : buzzer->tones().all(board.now())) {
        items.add(tone.begin, tone.end, fmt::format(R"("hz":{:.2f})", tone.hz));
      }
    }
  }
  return items;
}

std::string colour_of(const Board& board, ChannelId channel) {
  for (const Led* led : board.parts<Led>()) {
    if (led->channel() == channel) {
      return led->colour().value_or("");
    }
  }
  return "";
}

std::string lanes_json(const Bench& bench, const Recording& recording) {
  Board& board = bench.board();
  const std::vector<Channel>& channels = recording.trace.channels();
  std::vector<std::unique_ptr<LaneBuilder>> builders;
  builders.reserve(channels.size());
  for (const Channel& channel : channels) {
    builders.push_back(make_lane_builder(recording, channel.kind, board.serial().frame_cycles()));
  }
  recording.trace.for_each([&](const Event& event) {
    if (builders[event.channel]) {
      builders[event.channel]->add(event);
    }
  });

  std::vector<std::string> lanes{lane_json("step", "script", step_items(bench))};
  for (const LaneKind& kind : lane_kinds) {
    for (ChannelId id = 0; id < channels.size(); ++id) {
      if (channels[id].kind != kind.channel) {
        continue;
      }
      const LaneItems items = builders[id] ? builders[id]->finish() : tone_items(board, id);
      if (kind.shows_when_empty || !items.empty()) {
        lanes.push_back(lane_json(kind.name, channels[id].name, items, colour_of(board, id)));
      }
    }
  }
  return json_array(lanes);
}

std::string sources_json(const Bench& bench, const Result& result) {
  std::set<std::string> files{result.failed_file};
  for (const ScriptStep& step : bench.steps()) {
    files.insert(step.place.file);
    files.insert(step.caller.file);
  }
  // A script can give a chunk any name, and must not get any file into the report that way.
  std::erase_if(files, [](const std::string& file) { return !file.ends_with(".lua"); });
  files.insert(result.file);

  std::vector<std::string> sources;
  for (const std::string& file : files) {
    try {
      const std::string text = read_text_file(file, bench.board().surroundings().limits);
      sources.push_back(
          fmt::format(R"({{"file":{},"text":{}}})", json_string(file), json_string(text)));
    } catch (const InputError&) {
      // A scenario made from flags has no file. The page does without its source.
      continue;
    }
  }
  return json_array(sources);
}

}  // namespace

void attach_timeline(const Bench& bench, Result& result) {
  Board& board = bench.board();
  const Recording recording{board.trace(), board.clock(), board.now()};
  result.attachments[std::string(timeline_attachment)] = pack(fmt::format(
      R"({{"format":1,"end":{:.4f},"lanes":{},"screen":{},"sources":{}}})",
      board.clock().milliseconds(recording.end), lanes_json(bench, recording),
      screen_frames_json(recording, board.serial().frame_cycles()), sources_json(bench, result)));
}

}  // namespace avrhil
