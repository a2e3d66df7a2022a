#include "harness/report/html_text.hpp"

#include <stdexcept>

namespace avrhil {

std::string fill_template(std::string_view page, const std::map<std::string, std::string>& values) {
  std::string filled;
  for (std::size_t open = page.find("{{"); open != std::string_view::npos; open = page.find("{{")) {
    const std::size_t close = page.find("}}", open);
    const std::string name(page.substr(open + 2, close - open - 2));
    const auto value = values.find(name);
    if (close == std::string_view::npos || value == values.end()) {
      throw std::logic_error("a page template names no known value: " + name);
    }
    filled.append(page.substr(0, open)).append(value->second);
    page.remove_prefix(close + 2);
  }
  return filled.append(page);
}

}  // namespace avrhil
