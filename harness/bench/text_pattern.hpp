// What a check on serial output looks for: plain text, or a regular expression.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}  // namespace re2

namespace avrhil {

struct FoundText {
  std::size_t begin;
  std::size_t end;
  std::vector<std::optional<std::string>> captures;
};

class TextPattern {
 public:
  // Each throws InputError for what would match empty text; regex() also for bad syntax.
  static TextPattern plain(std::string_view text);
  // ^ and $ hold at each line; a line may end in "\r\n", whose "\r" a dot does not match.
  static TextPattern regex(std::string_view expression);

  const std::string& source() const { return source_; }
  bool is_regex() const { return regex_ != nullptr; }
  // How far back a search must go to find a match that ends in new text.
  std::size_t reach() const;

  // The first match within text[from, to). The rest of the text is its context.
  std::optional<FoundText> find(std::string_view text, std::size_t from, std::size_t to) const;
  // The same, passing over any that starts or stops inside a number.
  std::optional<FoundText> find_whole(std::string_view text, std::size_t from,
                                      std::size_t to) const;

 private:
  std::string source_;
  std::shared_ptr<const re2::RE2> regex_;
};

}  // namespace avrhil
