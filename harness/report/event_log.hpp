// What happens on a board, line by line while it runs.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "harness/bench/bench.hpp"

namespace avrhil {

class Voice;
class Lamp;

// Shows lights, tones and text as a person meets them, not edge by edge, between the script's
// steps. Lines come in the order of their times, a quarter of a simulated second late.
class EventLog {
 public:
  using Output = std::function<void(const std::string& line)>;

  // It must outlive the running of the bench.
  EventLog(Bench& bench, Output output);
  EventLog(const EventLog&) = delete;
  EventLog& operator=(const EventLog&) = delete;

  // Shows what is still held back.
  void finish();

 private:
  // How many of a part's beginnings and ends have been noted.
  template <typename Kind>
  struct Followed {
    const Kind* part;
    std::size_t begun = 0;
    std::size_t ended = 0;
  };

  struct SerialText {
    Cycles begin = 0;
    std::string bytes;
  };

  void begin_again();
  void hear(const Event& event);
  void hear_serial(const Event& event, const std::string& label);
  void note(Cycles at, const std::string& label, const std::string& text);
  void note_steps();
  void note_flashes(Followed<Lamp>& led, Cycles now);
  void note_tones(Followed<Voice>& buzzer, Cycles now);
  void catch_up(Cycles now, Cycles shown_until);

  Bench& bench_;
  Output output_;
  std::vector<Followed<Lamp>> leds_;
  std::vector<Followed<Voice>> buzzers_;
  std::map<std::string, SerialText> serial_;  // by label
  const ScriptStep* latest_step_ = nullptr;
  std::multimap<Cycles, std::string> held_;
};

}  // namespace avrhil
