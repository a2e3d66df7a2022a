// The whole states of a display that is written cell by cell.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "simulator/support/states.hpp"
#include "simulator/trace/showings.hpp"

namespace avrhil {

// A redraw is a run of strokes, each from one jump of the cursor to the next. It ends at a pause,
// or before the stroke that writes over or wipes what the redraw itself has drawn. So wiping a row
// and then filling it, or filling one row after another, is one redraw, and leaves one state.
//
// Each call comes before the change that it tells of.
class Redraws {
 public:
  using Camera = std::function<std::shared_ptr<const Frame>()>;

  Redraws(const Clock& clock, Showings& showings, std::size_t cells, Duration pause, Camera camera);

  void set_pause(Cycles pause) { state_.pause = pause; }
  // Something was sent, so there is no pause.
  void note_activity(Cycles at);
  void note_jump(Cycles at);
  void note_write(Cycles at, std::size_t cell, bool is_blank, bool changes);
  // Whether such a write, made by this time, would tell nothing and would bring `due` no nearer.
  bool is_silent_write(Cycles by, std::size_t cell, bool changes) const {
    const bool is_midway = state_.redraw_from != never && !state_.is_complete && !state_.jumped_at;
    return is_midway && by - state_.redraw_from < longest_redraw_ &&
           state_.inked_by[cell] < state_.first_stroke && !(changes && state_.held);
  }
  // For several cells that are written at one instant: none of them `changes`, and this follows.
  void note_change(Cycles at);
  // All cells are replaced at once: by a clear, a scroll, or turning the display on or off.
  void note_replacement(Cycles at, bool is_blank, bool changes);
  // After the last byte of a picture, for a display that can tell.
  void note_completion(Cycles at);

  // When the pause will be long enough, or `never` at rest.
  Cycles due() const;
  void advance(Cycles now);

  void keep_in(Kept& kept);

 private:
  void start_stroke(Cycles at);
  void note_ink();
  bool has_inked() const { return state_.latest_inking >= state_.first_stroke; }
  // The present stroke spoils what the stroke `inking` drew.
  void end_before_stroke(Cycles at, std::uint64_t inking);
  void start_redraw(Cycles at, std::uint64_t first_stroke);
  void end_here(Cycles at);
  void add_held(Cycles end);
  void add(const Showing& showing);

  Showings& showings_;
  Camera camera_;
  struct State {
    Cycles pause = 0;
    Cycles busy_from = 0;  // the end of the latest pause
    Cycles redraw_from = never;
    Cycles active_at = 0;
    Cycles written_at = 0;
    Cycles changed_at = 0;
    Cycles added_change = 0;  // changed_at as it was for the latest state added
    bool is_complete = false;
    std::optional<Cycles> jumped_at;
    // Strokes are numbered from 1.
    std::vector<std::uint64_t> inked_by;
    std::uint64_t stroke = 0;
    std::uint64_t first_stroke = 1;
    std::uint64_t latest_inking = 0;
    std::uint64_t earliest_inking = 0;  // of this redraw, once it has inked anything
    std::vector<Cycles> stroke_ends;    // from first_stroke on
    Cycles stroke_from = 0;
    Cycles stroke_changed_from = never;
    Showing before_stroke;
    // A state that a stroke has begun to write over with the same cells, so that it is still there.
    std::optional<Showing> held;
    Cycles held_whole_from = 0;
  };
  State state_;
  Cycles dwell_;
  Cycles slow_picture_;
  Cycles slow_redraw_;
  Cycles longest_redraw_;
};

}  // namespace avrhil
