// Takes frames off a serial wire as a UART does: from a falling edge, in the middle of each bit.
#pragma once

#include <functional>
#include <optional>

#include "simulator/buses/serial_wire.hpp"

namespace avrhil {

// A frame that the wire's sender plays at this receiver's rate is handed over when it ends. Hidden
// or not, it gives the same bits at the same cycle.
class SerialReceiver {
 public:
  enum class Kind : std::uint8_t {
    // Hands any other frame over in its first stop bit. An open line is idle.
    chip,
    // Waits for the stop bits' end, since firmware that sends in software is deaf until then. An
    // open line is idle only once it has been high, so a pin that becomes an output starts nothing.
    outside,
  };

  struct Frame {
    Cycles began_at;
    unsigned value;
    FrameError error;
    bool has_wrong_parity;  // which a framing error may hide
    bool is_ragged;         // it had edges closer than a bit
  };

  SerialReceiver(Scheduler& scheduler, SerialWire& wire, Kind kind,
                 std::function<void(const Frame&)> take);
  // For a receiver whose wire lasts longer than it does.
  void leave_wire();

  // For the frames to come. With no bit time it is off. When it is turned on, it lets the frame
  // that the sender is playing go by.
  void tune(double bit_cycles, const SerialFormat& format);
  // Its clock stops, or goes on.
  void pause(bool is_paused);
  // While it is muted, the line seems idle.
  void mute(bool is_muted);
  void drop_frame();
  // Also forgets that the line has been high.
  void reset();

  std::optional<Cycles> frame_began_at() const;
  // What the frame under way will give if nothing disturbs it, where that is known.
  std::optional<unsigned> expected() const;
  // The stop bit of the frame under way has yet to be sampled.
  bool is_amid_bits() const;

  std::function<void()> on_break_end = [] {};
  // What comes is unlikely to be frames at this rate.
  std::function<void()> on_doubt = [] {};
  // The line has moved on while the clock was stopped.
  std::function<void()> on_missed = [] {};

 private:
  struct Incoming {
    Cycles time_of(double bits) const { return origin + std::llround(bits * bit_cycles); }
    bool has_all_bits() const { return samples > format.bits_before_stop(); }

    Cycles began_at;
    Cycles origin;  // a pause moves it
    double bit_cycles;
    SerialFormat format;
    Cycles done_at = 0;
    std::optional<SerialWave> played;  // while the sender plays it, at this rate
    int samples = 0;
    std::uint32_t bits = 0;
    int edges = 0;
    int samples_at_edge = 0;
    bool is_ragged = false;
  };

  struct State {
    double bit_cycles = 0;
    SerialFormat format;
    SerialWave line;  // since `seen_until`
    Cycles seen_until = 0;
    bool is_high = true;
    bool floats_high = false;
    bool is_muted = false;
    bool is_in_break = false;
    std::optional<Cycles> paused_at;
    Cycles missed_at = never;
    Cycles deaf_until = 0;
    Cycles stray_at = -never;
    std::optional<Incoming> frame;
  };

  SerialWave present_line();
  void look();
  void catch_up();
  void take_level(Cycles time, bool is_high);
  void begin_frame(Cycles time);
  Cycles usual_end(const Incoming& frame) const;
  void sample_until(Cycles time);
  void end_frame();
  void note_stray(Cycles time);
  void set_alarm();

  Scheduler& scheduler_;
  SerialWire& wire_;
  Kind kind_;
  std::function<void(const Frame&)> take_;
  Alarm alarm_;
  State state_;
  Kept kept_{scheduler_.states, state_};
};

}  // namespace avrhil
