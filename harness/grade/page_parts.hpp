// The pieces of a page, cut from one HTML file at each <!-- part: NAME --> line.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "harness/result/result.hpp"

namespace avrhil {

class PageParts {
 public:
  explicit PageParts(std::string_view html) : html_(html) {}

  // The values go in as they are, so text must be escaped.
  std::string fill(const std::string& part, const std::map<std::string, std::string>& values) const;

 private:
  std::string_view html_;
};

// "passed", "failed", "not judged" or "not run".
std::string verdict_word(Status status);

}  // namespace avrhil
