#include "harness/grade/page_parts.hpp"

#include <stdexcept>

#include "harness/report/html_text.hpp"

namespace avrhil {

std::string PageParts::fill(const std::string& part,
                            const std::map<std::string, std::string>& values) const {
  const std::string opening = "<!-- part: ";
  const std::string heading = opening + part + " -->\n";
  const std::size_t start = html_.find(heading);
  if (start == std::string_view::npos) {
    throw std::logic_error("the page has no part " + part);
  }
  const std::string_view rest = html_.substr(start + heading.size());
  return fill_template(rest.substr(0, rest.find('\n' + opening)), values);
}

std::string verdict_word(Status status) {
  return status == Status::error     ? "not judged"
         : status == Status::skipped ? "not run"
                                     : name_of(status);
}

}  // namespace avrhil
