#include "harness/bench/pictures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "harness/bench/colours.hpp"
#include "harness/bench/display_with.hpp"
#include "simulator/parts/picture_frame.hpp"

namespace avrhil {
namespace {

using Rows = std::vector<std::string>;
constexpr std::string_view hue_letters = "rgbcmyw";

struct Area {
  int x;
  int y;
  int width;
  int height;
};

char letter_of(std::uint32_t colour, bool has_colours) {
  if (colour == 0) {
    return '.';
  }
  const std::string hue = has_colours ? hue_of(colour) : "";
  return hue.empty() ? '#' : hue.front();
}

bool dot_agrees(char wanted, char seen) {
  return wanted == '?' || wanted == seen || (wanted == '#' && seen != '.');
}

Rows read_area(const PictureFrame& frame, const Area& area) {
  Rows rows(area.height);
  std::uint32_t colour = 0;
  char letter = '.';
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      if (const std::uint32_t next = frame.dot(area.x + x, area.y + y).colour; next != colour) {
        colour = next;
        letter = letter_of(colour, frame.has_colours());
      }
      rows[y] += letter;
    }
  }
  return rows;
}

Rows read_panel(const PictureFrame& frame) {
  return read_area(frame, {0, 0, frame.width, frame.height});
}

std::string join(const Rows& rows) {
  std::string text;
  for (const std::string& row : rows) {
    text += (text.empty() ? "" : "\n") + row;
  }
  return text;
}

bool fits(std::int64_t x, std::int64_t y, std::int64_t width, std::int64_t height, int panel_width,
          int panel_height) {
  return x >= 0 && y >= 0 && width >= 1 && height >= 1 && x <= panel_width - width &&
         y <= panel_height - height;
}

// A display that turns with the firmware's drawing may yet be held the other way.
enum class Held : std::uint8_t { as_now, either_way };

Area checked_area(Bench& bench, const PictureFrame& frame, Held held, const PicturePlace& corner,
                  std::int64_t width, std::int64_t height) {
  const std::int64_t x = corner.x.value_or(0);
  const std::int64_t y = corner.y.value_or(0);
  const bool may_turn = held == Held::either_way && frame.can_turn();
  if (!fits(x, y, width, height, frame.width, frame.height) &&
      !(may_turn && fits(x, y, width, height, frame.height, frame.width))) {
    bench.refuse(fmt::format("{} by {} pixels at x = {}, y = {} do not fit on a {} by {} display",
                             width, height, x, y, frame.width, frame.height));
  }
  return {static_cast<int>(x), static_cast<int>(y), static_cast<int>(width),
          static_cast<int>(height)};
}

// Indentation and blank lines are dropped, so that a picture can be a long string in a script.
Rows parse_picture(Bench& bench, const std::string& picture, bool has_colours) {
  Rows rows(1);
  for (const char letter : picture + "\n") {
    if (letter == '#' || letter == '.' || letter == '?' ||
        (has_colours && hue_letters.find(letter) != std::string_view::npos)) {
      rows.back() += letter;
    } else if (letter != '\n' && letter != ' ' && letter != '\t' && letter != '\r') {
      bench.refuse(
          fmt::format(R"(a picture is drawn with "#" for lit, "." for dark and "?" for either{})",
                      has_colours ? ", and with r, g, b, c, m, y and w for hues" : ""));
    } else if (letter == '\n' && !rows.back().empty()) {
      if (rows.back().size() != rows.front().size()) {
        bench.refuse(fmt::format("row {} of the picture has {} pixels, and the first has {}",
                                 rows.size(), rows.back().size(), rows.front().size()));
      }
      rows.emplace_back();
    }
  }
  rows.pop_back();
  if (picture.find_first_not_of("? \t\r\n") == std::string::npos) {
    bench.refuse("the picture to look for is empty");
  }
  return rows;
}

// A picture, and the places where it may lie.
class Pattern {
 public:
  Pattern(Bench& bench, const PictureFrame& frame, const std::string& picture,
          const PicturePlace& place)
      : rows_(parse_picture(bench, picture, frame.has_colours())),
        first_(checked_area(bench, frame, Held::either_way, place, std::ssize(rows_.front()),
                            std::ssize(rows_))),
        place_(place) {}

  std::string name() const {
    return fmt::format("a {} by {} picture", first_.width, first_.height);
  }

  Sought sought() const {
    return {name(), join(rows_), [this](const Frame& frame, Cycles from) {
              return search(frame.as<PictureFrame>(), from);
            }};
  }

  std::string closest(const PictureFrame& frame) const {
    Area best = first_;
    int fewest = std::numeric_limits<int>::max();
    each_place(frame, [&](const Rows& panel, const Area& area) {
      if (const int count = differences(panel, area, fewest); count < fewest) {
        fewest = count;
        best = area;
      }
    });
    if (fewest == std::numeric_limits<int>::max()) {
      return fmt::format("it does not fit while the display is {} by {}", frame.width,
                         frame.height);
    }
    return fmt::format("at x = {}, y = {}, with {} wrong:\n{}", best.x, best.y,
                       fewest == 1 ? "1 pixel" : std::to_string(fewest) + " pixels",
                       join(read_area(frame, best)));
  }

 private:
  std::optional<Sighting> search(const PictureFrame& frame, Cycles from) const {
    std::optional<Sighting> sighting;
    each_place(frame, [&](const Rows& panel, const Area& area) {
      if ((!sighting || sighting->last_written < from) && differences(panel, area, 1) == 0) {
        sighting = sighting_at(frame, area, from);
      }
    });
    return sighting;
  }

  template <typename Visit>
  void each_place(const PictureFrame& frame, const Visit& visit) const {
    const Rows panel = read_panel(frame);
    const int last_x = std::min<int>(place_.x.value_or(frame.width), frame.width - first_.width);
    const int last_y = std::min<int>(place_.y.value_or(frame.height), frame.height - first_.height);
    for (Area area = first_; area.y <= last_y; ++area.y) {
      for (area.x = first_.x; area.x <= last_x; ++area.x) {
        visit(panel, area);
      }
    }
  }

  int differences(const Rows& panel, const Area& area, int enough) const {
    int count = 0;
    for (int y = 0; y < area.height && count < enough; ++y) {
      for (int x = 0; x < area.width && count < enough; ++x) {
        count += dot_agrees(rows_[y][x], panel[area.y + y][area.x + x]) ? 0 : 1;
      }
    }
    return count;
  }

  Sighting sighting_at(const PictureFrame& frame, const Area& area, Cycles from) const {
    Sighting sighting{.last_written = 0, .row = area.y, .column = area.x};
    for (int y = 0; y < area.height; ++y) {
      for (int x = 0; x < area.width; ++x) {
        if (rows_[y][x] != '?') {
          sighting.add(frame.dot(area.x + x, area.y + y).written_at, from);
        }
      }
    }
    return sighting;
  }

  Rows rows_;
  Area first_;
  PicturePlace place_;
};

// Braille has eight dots a character. A dot stands for several pixels of a large panel.
std::string draw_in_braille(const Rows& panel) {
  constexpr std::array<std::array<int, 2>, 4> bits{{{0, 3}, {1, 4}, {2, 5}, {6, 7}}};
  constexpr std::size_t most_dots = 160;
  const std::size_t width = panel.front().size();
  const std::size_t scale = (std::max(width, panel.size()) + most_dots - 1) / most_dots;
  std::vector<std::vector<unsigned>> cells((panel.size() - 1) / scale / 4 + 1,
                                           std::vector<unsigned>((width - 1) / scale / 2 + 1));
  // On a coloured ground, what is drawn is whatever differs from the corner.
  const char ground = panel[0][0] == '#' ? '.' : panel[0][0];
  for (std::size_t y = 0; y < panel.size(); ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      cells[y / scale / 4][x / scale / 2] |=
          panel[y][x] != ground ? 1U << bits[y / scale % 4][x / scale % 2] : 0;
    }
  }
  Rows lines;
  for (const std::vector<unsigned>& row : cells) {
    std::string line = "|";
    for (const unsigned dots : row) {
      line += {'\xe2', static_cast<char>(0xa0 | dots >> 6), static_cast<char>(0x80 | dots % 64)};
    }
    lines.push_back(line + "|");
  }
  return join(lines);
}

bool is_dark(const Rows& panel) {
  return join(panel).find_first_not_of(".\n") == std::string::npos;
}

}  // namespace

PictureChecks::PictureChecks(Bench& bench, const std::string& type, const std::string& name)
    : FrameChecks(bench, display_with<PictureFrame>(bench, type, name, "pictures")) {}

const PictureFrame& PictureChecks::frame() const {
  return seen().as<PictureFrame>();
}

PictureMatch PictureChecks::expect(const std::string& picture, const CheckOptions& options,
                                   const PicturePlace& place) const {
  const Pattern pattern(bench(), frame(), picture, place);
  const Sighting found =
      expect_sought("expect(" + pattern.name() + ")", pattern.sought(), options, [&] {
        return std::vector<FailureRow>{{"closest", pattern.closest(frame())}};
      });
  return {bench().time_of(found.last_written), found.column, found.row};
}

Match PictureChecks::expect_no(const std::string& picture, Duration duration,
                               std::optional<Duration> since) const {
  const Pattern pattern(bench(), frame(), picture, {});
  return expect_not_sought("expect_no(" + pattern.name() + ")", pattern.sought(), duration, since);
}

Match PictureChecks::expect_blank(Duration within) const {
  return expect_frame("expect_blank()", "be dark", within, [](const Frame& shown) {
    return is_dark(read_panel(shown.as<PictureFrame>()));
  });
}

std::string PictureChecks::picture(const PicturePlace& corner, std::optional<std::int64_t> width,
                                   std::optional<std::int64_t> height) const {
  settle();
  const Area first = checked_area(bench(), frame(), Held::as_now, corner, 1, 1);
  return join(read_area(frame(), checked_area(bench(), frame(), Held::as_now, corner,
                                              width.value_or(frame().width - first.x),
                                              height.value_or(frame().height - first.y))));
}

bool PictureChecks::pixel(std::int64_t x, std::int64_t y) const {
  return picture({x, y}, 1, 1) != ".";
}

std::string PictureChecks::colour(std::int64_t x, std::int64_t y) const {
  settle();
  const Area at = checked_area(bench(), frame(), Held::as_now, {x, y}, 1, 1);
  return hex_of(frame().dot(at.x, at.y).colour);
}

Match PictureChecks::expect_colour(std::int64_t x, std::int64_t y, const std::string& colour,
                                   const ColourOptions& options) const {
  // A colour that was sent in 16 bits has lost up to three bits of each part.
  constexpr int usual_tolerance = 7;
  const WantedColour wanted(bench(), colour, options.tolerance.value_or(usual_tolerance));
  const Area at = checked_area(bench(), frame(), Held::either_way, {x, y}, 1, 1);
  const auto colour_in = [&](const PictureFrame& shown) {
    return at.x < shown.width && at.y < shown.height ? std::optional(shown.dot(at.x, at.y).colour)
                                                     : std::nullopt;
  };
  return expect_frame(
      fmt::format("expect_colour({}, {}, {})", x, y, quote(colour)),
      fmt::format("be {} at x = {}, y = {}", colour, x, y), options.within,
      [&](const Frame& shown) {
        const std::optional<std::uint32_t> there = colour_in(shown.as<PictureFrame>());
        return there && wanted.matches(*there);
      },
      [&] {
        const std::optional<std::uint32_t> there = colour_in(frame());
        return std::vector<FailureRow>{{"there", there ? name_colour(*there) : "no pixel"}};
      });
}

std::string PictureChecks::describe_frame(const Frame& shown) const {
  if (const std::string cause = shown.as<PictureFrame>().why_dark(); !cause.empty()) {
    return "nothing: " + cause;
  }
  const Rows panel = read_panel(shown.as<PictureFrame>());
  constexpr std::size_t widest_in_letters = 64;
  if (is_dark(panel)) {
    return "no lit pixel";
  }
  return panel.front().size() <= widest_in_letters ? join(panel) : draw_in_braille(panel);
}

}  // namespace avrhil
