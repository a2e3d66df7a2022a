// What a part shows, put on the trace when it is whole and no faster than an eye can follow.
#pragma once

#include <functional>
#include <string>

#include "simulator/parts/part.hpp"

namespace avrhil {

// Sixteen hexadecimal digits that stand for an encoded Picture. Scenarios store them.
std::string picture_digest(std::string_view encoded);

// One text or picture channel, named after its part. It records changes only.
class Readout {
 public:
  Readout(const PartDescription& part, Surroundings& surroundings,
          ChannelKind kind = ChannelKind::text);

  void show(std::string content);
  const std::string& content() const { return content_; }

 private:
  Surroundings& surroundings_;
  ChannelId channel_;
  std::string content_;
};

// A part that is looked at. Checks judge it only at the moments when it is whole.
class Display : public Part {
 public:
  Display(const PartDescription& description, Surroundings& surroundings, ChannelKind kind)
      : Part(description, surroundings), readout_(description, surroundings, kind), kind_(kind) {}

  // What it showed when last whole: its text, or the picture_digest of its picture.
  std::string shows() const;
  // When that was, and when the same thing first appeared.
  Cycles judged_at() const { return judged_at_; }
  Cycles shown_since() const { return shown_since_; }
  // What it showed when last whole may be out of date.
  virtual bool is_changing() const = 0;

  // While a check watches, the run stops each time that the display is whole.
  void set_watched(bool watched) { is_watched_ = watched; }

 protected:
  // `began` is when the content was complete, which is some time before one can know it.
  void judge(std::string content, Cycles began);

 private:
  Readout readout_;
  ChannelKind kind_;
  Cycles judged_at_ = 0;
  Cycles shown_since_ = 0;
  bool is_watched_ = false;
};

// Picks the moments at which a display that is written piece by piece is whole.
class Pacer {
 public:
  struct Pace {
    Duration pause;     // whole when nothing has changed for this long,
    Duration patience;  // or at a boundary once changes have gone on for this long
  };

  // `whole` is given the time of the last change.
  Pacer(Surroundings& surroundings, Pace pace, std::function<void(Cycles)> whole);

  void note_change();
  // A natural end: a frame is complete, or the cursor is about to jump.
  void note_boundary();
  bool is_pending() const { return alarm_.is_set(); }

 private:
  Cycles due() const;
  void finish();

  Scheduler& scheduler_;
  Cycles pause_;
  Cycles patience_;
  Cycles spacing_;
  Cycles longest_wait_;
  std::function<void(Cycles)> whole_;
  Cycles first_change_ = 0;
  Cycles last_change_ = 0;
  Cycles earliest_ = 0;
  Alarm alarm_;
};

}  // namespace avrhil
