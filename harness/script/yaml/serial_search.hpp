// Wokwi's two ways of looking for text in the serial output, and what to say when it is not there.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace avrhil::wokwi {

// For --expect-text and --fail-text: within one line, once its line feed has come.
class LineSearch {
 public:
  explicit LineSearch(std::string text) : text_(std::move(text)) {}

  // `output` is all of it so far. Gives the first line that holds the text, from then on too.
  const std::optional<std::string>& find(std::string_view output);
  // The last line, when it holds the text but has no end yet.
  std::optional<std::string> find_unfinished(std::string_view output);
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::size_t line_start_ = 0;
  std::size_t scanned_ = 0;
  std::optional<std::string> found_;
};

// The line that holds the longest beginning of the text, or else the last line.
std::string_view closest_line(std::string_view output, std::string_view text);

}  // namespace avrhil::wokwi
