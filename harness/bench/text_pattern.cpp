#include "harness/bench/text_pattern.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "harness/bench/text_search.hpp"
#include "harness/bench/units.hpp"
#include "simulator/support/error.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

// Searching all of a long wait's output again at each line would take quadratic time.
constexpr std::size_t longest_regex_match = 8192;

// RE2 takes only "\n" for a line end, where firmware mostly prints "\r\n".
std::string for_both_line_ends(std::string_view expression) {
  const bool dot_matches_all = RE2::PartialMatch(expression, R"(\(\?[imU]*s)");
  static const RE2 token(R"((?s)(\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]|.))",
                         RE2::Latin1);
  re2::StringPiece rest(expression);
  std::string result = "(?m)";
  for (std::string piece; RE2::Consume(&rest, token, &piece);) {
    if (piece == "$") {
      result += R"((?:\r?$))";
    } else {
      result += piece == "." && !dot_matches_all ? R"([^\r\n])" : piece;
    }
  }
  return result;
}

bool names_raw_bytes(std::string_view expression) {
  return to_valid_utf8(expression) != expression ||
         RE2::PartialMatch(expression, R"(\\x[89a-fA-F])");
}

}  // namespace

TextPattern TextPattern::plain(std::string_view text) {
  if (text.empty()) {
    throw InputError("the text is empty, so this would check nothing");
  }
  TextPattern pattern;
  pattern.source_ = text;
  return pattern;
}

TextPattern TextPattern::regex(std::string_view expression) {
  TextPattern pattern = plain(expression);
  RE2::Options options(RE2::Quiet);
  if (names_raw_bytes(expression)) {
    options.set_encoding(RE2::Options::EncodingLatin1);
  }
  pattern.regex_ = std::make_shared<RE2>(for_both_line_ends(expression), options);
  if (!pattern.regex_->ok()) {
    const RE2 as_written(expression, options);
    throw InputError(fmt::format("{} is not a regular expression: {}", quote(expression),
                                 (as_written.ok() ? *pattern.regex_ : as_written).error()));
  }
  if (RE2::FullMatch("", *pattern.regex_)) {
    throw InputError(
        fmt::format("{} matches empty text, so this would check nothing", quote(expression)));
  }
  return pattern;
}

std::size_t TextPattern::reach() const {
  return regex_ ? longest_regex_match : source_.size();
}

std::optional<FoundText> TextPattern::find(std::string_view text, std::size_t from,
                                           std::size_t to) const {
  if (from >= to) {
    return std::nullopt;
  }
  if (!regex_) {
    const std::size_t begin = text.substr(0, to).find(source_, from);
    if (begin == std::string_view::npos) {
      return std::nullopt;
    }
    return FoundText{begin, begin + source_.size()};
  }
  const int count = regex_->NumberOfCapturingGroups() + 1;
  std::vector<re2::StringPiece> groups(count);
  if (!regex_->Match(text, from, to, RE2::UNANCHORED, groups.data(), count)) {
    return std::nullopt;
  }
  const auto begin = static_cast<std::size_t>(groups[0].data() - text.data());
  FoundText found{begin, begin + groups[0].size()};
  for (int index = 1; index < count; ++index) {
    found.captures.emplace_back();
    if (groups[index].data() != nullptr) {
      found.captures.back() = std::string(groups[index]);
    }
  }
  return found;
}

std::optional<FoundText> TextPattern::find_whole(std::string_view text, std::size_t from,
                                                 std::size_t to) const {
  while (std::optional<FoundText> found = find(text, from, to)) {
    if (found->end > found->begin && !cuts_a_number(text, found->begin, found->end)) {
      return found;
    }
    from = found->begin + 1;
  }
  return std::nullopt;
}

}  // namespace avrhil
