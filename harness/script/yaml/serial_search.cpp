#include "harness/script/yaml/serial_search.hpp"

namespace avrhil::wokwi {
namespace {

constexpr auto none = std::string_view::npos;

std::string_view line_at(std::string_view output, std::size_t place) {
  const std::size_t end_before = output.substr(0, place).rfind('\n');
  output.remove_prefix(end_before == none ? 0 : end_before + 1);
  output = output.substr(0, output.find('\n'));
  return output.substr(0, output.size() - (output.ends_with('\r') ? 1 : 0));
}

}  // namespace

const std::optional<std::string>& LineSearch::find(std::string_view output) {
  for (; !found_ && scanned_ < output.size(); ++scanned_) {
    if (output[scanned_] == '\n') {
      if (output.substr(line_start_, scanned_ - line_start_).find(text_) != none) {
        found_ = line_at(output, line_start_);
      }
      line_start_ = scanned_ + 1;
    }
  }
  return found_;
}

std::optional<std::string> LineSearch::find_unfinished(std::string_view output) {
  if (find(output) || output.find(text_, line_start_) == none) {
    return std::nullopt;
  }
  return std::string(output.substr(line_start_));
}

std::string_view closest_line(std::string_view output, std::string_view text) {
  constexpr std::size_t shortest_telling = 3;
  constexpr std::size_t longest_tried = 200;
  std::size_t place = output.find_last_not_of("\r\n");
  for (std::size_t size = shortest_telling; size <= text.size() && size <= longest_tried; ++size) {
    const std::size_t found = output.rfind(text.substr(0, size));
    if (found == none) {
      break;
    }
    place = found;
  }
  return place == none ? output : line_at(output, place);
}

}  // namespace avrhil::wokwi
