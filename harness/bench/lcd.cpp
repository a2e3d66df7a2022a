#include "harness/bench/lcd.hpp"

#include <algorithm>

#include "harness/bench/text_search.hpp"
#include "simulator/parts/hd44780.hpp"

namespace avrhil {
namespace {

struct Row {
  std::string text;
  std::vector<int> columns;  // of each byte
};

Row read_row(const Hd44780& lcd, int index) {
  Row row;
  for (int column = 0; column < lcd.columns(); ++column) {
    row.text += character_text(lcd.rom(), lcd.shown().cell(index, column, lcd.columns()).code);
    row.columns.resize(row.text.size(), column);
  }
  return row;
}

Cycles last_written(const Hd44780& lcd, int row, int first_column, int last_column) {
  Cycles latest = 0;
  for (int column = first_column; column <= last_column; ++column) {
    latest = std::max(latest, lcd.shown().cell(row, column, lcd.columns()).written_at);
  }
  return latest;
}

std::string with_custom_characters(const std::string& text, CharacterRom rom) {
  std::string shown;
  for (const char letter : text) {
    const auto code = static_cast<std::uint8_t>(letter);
    shown += code < 8 ? character_text(rom, code) : std::string(1, letter);
  }
  return shown;
}

}  // namespace

LcdChecks::LcdChecks(Bench& bench, const std::string& name)
    : LcdChecks(bench, bench.part<Hd44780>("LCD", name)) {}

LcdChecks::LcdChecks(Bench& bench, Hd44780& lcd) : DisplayChecks(bench, lcd), lcd_(lcd) {}

ScreenMatch LcdChecks::expect(const std::string& text, const CheckOptions& options,
                              const LcdPlace& place) const {
  std::string wanted = quote(text);
  wanted += place.row ? " in row " + std::to_string(*place.row) : "";
  wanted += place.column ? " from column " + std::to_string(*place.column) : "";
  ScreenMatch match;
  const Search search = search_for(text, place, match);
  match.at = expect_written("expect " + quote(text), wanted, options, search).at;
  return match;
}

Match LcdChecks::expect_no(const std::string& text, Duration duration,
                           std::optional<Duration> since) const {
  ScreenMatch unused;
  return expect_not_written("expect_no " + quote(text), quote(text), duration, since,
                            search_for(text, {}, unused));
}

Match LcdChecks::expect_blank(Duration within) const {
  return expect_state("expect_blank()", "be blank", within,
                      [this] { return lcd_.text().find_first_not_of(" \n") == std::string::npos; });
}

std::string LcdChecks::text() const {
  settle();
  std::string text;
  for (int index = 0; index < lcd_.rows(); ++index) {
    const std::string row = read_row(lcd_, index).text;
    text += (index > 0 ? "\n" : "") + row.substr(0, row.find_last_not_of(' ') + 1);
  }
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

LcdCell LcdChecks::cell(std::int64_t row, std::int64_t column) const {
  settle();
  const auto cell = lcd_.shown().cell(index_of("row", row, lcd_.rows()),
                                      index_of("column", column, lcd_.columns()), lcd_.columns());
  LcdCell found{character_text(lcd_.rom(), cell.code), cell.code, cell.has_cursor, ""};
  if (const std::optional<Glyph> glyph = lcd_.shown().glyph(cell.code, lcd_.rom())) {
    for (const std::uint8_t line : *glyph) {
      found.dots += found.dots.empty() ? "" : "\n";
      for (int bit = 4; bit >= 0; --bit) {
        found.dots += (line >> bit & 1) != 0 ? '#' : '.';
      }
    }
  }
  return found;
}

bool LcdChecks::is_backlit() const {
  return lcd_.is_backlit();
}

std::string LcdChecks::describe() const {
  if (!lcd_.shown().is_on()) {
    return "nothing: the display is off";
  }
  std::string rows;
  for (int index = 0; index < lcd_.rows(); ++index) {
    rows += (index > 0 ? "\n|" : "|") + read_row(lcd_, index).text + "|";
  }
  return rows;
}

DisplayChecks::Search LcdChecks::search_for(const std::string& text, const LcdPlace& place,
                                            ScreenMatch& match) const {
  if (text.find_first_not_of(' ') == std::string::npos) {
    bench().refuse("the text to look for is empty; expect_blank checks for an empty LCD");
  }
  if (text.find('\n') != std::string::npos) {
    bench().refuse("the text to look for must lie in one row of the LCD; check each row in turn");
  }
  const int first_row = place.row ? index_of("row", *place.row, lcd_.rows()) : 0;
  const int last_row = place.row ? first_row : lcd_.rows() - 1;
  const int column = place.column ? index_of("column", *place.column, lcd_.columns()) : -1;
  const std::string wanted = with_custom_characters(text, lcd_.rom());
  return [=, this, &match](Cycles from) {
    std::optional<Cycles> written_at;
    for (int index = first_row; index <= last_row; ++index) {
      const Row row = read_row(lcd_, index);
      for (std::size_t at = row.text.find(wanted); at != std::string::npos;
           at = row.text.find(wanted, at + 1)) {
        if ((column < 0 || row.columns[at] == column) &&
            !cuts_a_number(row.text, at, at + wanted.size()) && written_at.value_or(-1) < from) {
          written_at =
              last_written(lcd_, index, row.columns[at], row.columns[at + wanted.size() - 1]);
          match.row = index + 1;
          match.column = row.columns[at] + 1;
        }
      }
    }
    return written_at;
  };
}

}  // namespace avrhil
