// A name for some content, by which caches and resumed runs know that it has not changed.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace avrhil {

class Digest {
 public:
  // Parts stay apart: "ab" then "c" differs from "a" then "bc".
  Digest& add(std::string_view part);
  // The names, sizes and times of a file, or of all that is in a folder. Nothing is read.
  Digest& add_stamps(const std::filesystem::path& path);
  // 32 hexadecimal digits of SHA-256.
  std::string text() const;

 private:
  std::string state_;
};

}  // namespace avrhil
