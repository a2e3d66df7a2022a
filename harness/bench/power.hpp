// The board's power and its reset pin, and sweeps of power cuts over a save.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "harness/bench/check_options.hpp"
#include "harness/bench/power_cut.hpp"

namespace avrhil {

class Bench;

struct CutOptions {
  Duration within = usual_wait;                     // for the first write, once `save` has returned
  Duration quiet = std::chrono::milliseconds(250);  // with no write, after which the save is over
};

struct CutMatch {
  Duration at{};
  std::optional<PowerCut> cut;  // none when the save ran to its end
  std::uint32_t address = 0;    // of the write that was cut
};

class PowerControl {
 public:
  explicit PowerControl(Bench& bench) : bench_(bench) {}

  // Neither takes time.
  Match cycle() const;
  Match reset() const;
  // The latest of those, or 0.
  Cycles started_at() const;

  // Runs `save`, which makes the firmware write to its EEPROM, and cycles the power: at the bench's
  // power_cut, leaving `save` there, or with none when the writes are over.
  CutMatch cut_during(const std::function<void()>& save, const CutOptions& options = {}) const;
  std::uint64_t swept_writes() const;
  // "the power was cut during write 3 (address 17) at 1.204 s", once it has been.
  std::string describe_cut() const;
  // Refuses a sweep that never cut the power, or checked nothing afterwards.
  void check_sweep_was_done() const;

 private:
  Bench& bench_;
};

// Thrown through `save` at the cut. Let it pass.
struct PowerWasCut {};

}  // namespace avrhil
