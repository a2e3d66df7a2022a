// The commands and the memory of an SSD1306, apart from its pins.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "simulator/support/time.hpp"
#include "simulator/trace/picture.hpp"

namespace avrhil {

class Ssd1306Controller {
 public:
  static constexpr int width = 128;
  static constexpr int pages = 8;

  // A command, or the next of its arguments. If it changes how the memory is seen, it first calls
  // `before_new_view`, with whether the panel will be dark.
  void command(std::uint8_t byte, Cycles now, const std::function<void(bool)>& before_new_view);
  // Where the next byte of data goes, of width * pages, and what is there.
  std::size_t next_cell() const { return page_.value * width + next_x(); }
  std::uint8_t next_bits() const { return memory_[page_.value][next_x()].bits; }
  void write(std::uint8_t data, Cycles now);
  // The last byte written was the last of its window, or of the panel's bottom page. Drivers that
  // set each page's address themselves end their frames there.
  bool frame_is_complete() const { return frame_is_complete_; }
  bool next_completes_frame() const {
    return (column_.value == width - 1 && page_.value == view_.last_row / 8) ||
           (addressing_ != Addressing::page && column_.value == column_.last &&
            page_.value == page_.last);
  }
  bool is_on() const { return view_.is_on; }
  bool has_power() const { return view_.has_power; }

  // How often scroll() is due; zero when it is not.
  Duration scroll_interval() const;
  void scroll(Cycles now);

  struct Pixel {
    bool is_lit;
    Cycles written_at;  // or when it came into view, if that is later
  };
  // On a module with 64 or 32 rows, held with its pins at the top.
  Pixel pixel(int x, int y, int height) const;
  Picture picture(int height) const;

 private:
  enum class Addressing : std::uint8_t { horizontal, vertical, page };

  struct Counter {
    int first;
    int last;
    int limit;
    int value = 0;
    // True when it has gone round.
    bool step();
  };

  // All that decides where, and whether, the memory is seen.
  struct View {
    bool is_on = false;
    bool has_power = false;
    bool is_inverse = false;
    bool is_all_lit = false;
    bool scans_backward = false;
    bool interleaves_rows = true;
    bool swaps_halves = false;
    int start_line = 0;
    int offset = 0;
    int last_row = 63;
    int scrolled_rows = 0;
    bool operator==(const View&) const = default;
  };

  struct Scroll {
    bool is_active = false;
    bool goes_left = false;
    int first_page = 0;
    int last_page = 0;
    int frames = 5;
    int rows = 0;
    int fixed_rows = 0;
    int moving_rows = 64;
  };

  struct Column {
    std::uint8_t bits = 0;
    Cycles written_at = 0;
  };

  // Mirroring acts as data goes in, and leaves what is already there. Segment 0 is on the right.
  int next_x() const { return mirrors_columns_ ? column_.value : width - 1 - column_.value; }
  bool set_address();
  bool set_scroll();
  void set_view();

  // Nothing where the panel is dark.
  std::optional<int> row_shown_at(int y, int height) const;
  bool is_lit(bool is_set) const;

  std::array<std::array<Column, width>, pages> memory_{};
  std::vector<std::uint8_t> command_;
  Addressing addressing_ = Addressing::page;
  Counter column_{0, width - 1, width};
  Counter page_{0, pages - 1, pages};
  bool mirrors_columns_ = false;
  bool frame_is_complete_ = false;
  View view_;
  Scroll scroll_;
  Cycles view_changed_at_ = 0;
};

}  // namespace avrhil
