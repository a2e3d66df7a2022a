#include "harness/explore/words.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

namespace avrhil::explore {
namespace {

constexpr std::size_t most_words = 2000;
constexpr std::size_t bytes_of_a_header = 5;
constexpr std::size_t longest_word = 24;
constexpr std::size_t longest_text_matched = 60;

bool is_text(std::uint32_t byte) {
  return (byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\r';
}

class Variants {
 public:
  explicit Variants(const std::string& text)
      : text_(text), end_(text.find_last_not_of("\r\n") + 1) {}

  std::vector<std::string> take() {
    std::vector<std::string> texts;
    texts.reserve(promises_.size());
    for (const auto& each : promises_) {
      texts.push_back(each.first);
    }
    std::ranges::stable_sort(texts, std::greater(),
                             [&](const std::string& text) { return promises_.at(text); });
    return texts;
  }

  int promise = 0;  // of those that are added next

  void swap_numbers(std::uint32_t had, std::uint32_t wanted, std::uint32_t bytes) {
    static const RE2 number(R"((-?\d{1,9}))");
    re2::StringPiece rest(text_);
    for (std::string digits; RE2::FindAndConsume(&rest, number, &digits);) {
      const long value = std::stol(digits);
      // A test for a range subtracts its lower end first.
      const long shift = value - signed_value(had, bytes);
      if (shift != 0 && value != had && (bytes == 1 || std::abs(value) < 10 || had < 10)) {
        continue;
      }
      const long target = (value == had ? 0 : shift) + signed_value(wanted, bytes);
      const std::size_t at = text_.size() - rest.size() - digits.size();
      for (const long each :
           {target, target + 1, target - 1, value == had ? long{wanted} : target}) {
        add(std::string(text_).replace(at, digits.size(), std::to_string(each)),
            (shift != 0 && value != had ? -2
             : bytes > 1                ? 4
                                        : 1) -
                (each == target ? 0 : 1));
      }
    }
  }

  // What was compared may be the length of the text, or of its last part.
  void swap_lengths(std::uint32_t had, std::uint32_t wanted) {
    const std::string_view filler = "1A2B3C4D5E6F7G8H9I";
    if (had > end_ || wanted == 0 || wanted > had + filler.size()) {
      return;
    }
    add(wanted > had ? std::string(text_).insert(end_, filler.substr(0, wanted - had))
                     : std::string(text_).erase(end_ - (had - wanted), had - wanted));
  }

  // As two raw bytes in either order, or in hexadecimal, as checksums are sent.
  void swap_fields(std::uint32_t had, std::uint32_t wanted, std::uint32_t bytes) {
    const auto forms = [&](std::uint32_t value) {
      std::vector<std::string> all{fmt::format("{:0{}X}", value, 2 * bytes),
                                   fmt::format("{:0{}x}", value, 2 * bytes)};
      if (bytes == 2) {
        all.push_back({static_cast<char>(value), static_cast<char>(value >> 8)});
        all.push_back({static_cast<char>(value >> 8), static_cast<char>(value)});
      }
      return all;
    };
    const std::vector<std::string> old_forms = forms(had);
    for (std::size_t form = 0; form < old_forms.size(); ++form) {
      if (const std::size_t at = text_.rfind(old_forms[form]); at != std::string::npos) {
        add(std::string(text_).replace(at, old_forms[form].size(), forms(wanted)[form]), 2);
      }
    }
  }

  void swap_bytes(std::uint32_t had, std::uint32_t wanted) {
    const std::string letter(wanted == 0 ? 0 : 1, static_cast<char>(wanted));
    if (had == 0) {
      add(std::string(text_).insert(end_, letter));
      // The firmware may have ended the string at a mark between two fields.
      const std::size_t mark = text_.find_last_of(" *,;:=|#", end_);
      if (mark != std::string::npos && mark > 0) {
        add(std::string(text_).insert(mark, letter));
      }
      return;
    }
    for (const std::size_t at :
         {text_.find(static_cast<char>(had)), text_.rfind(static_cast<char>(had))}) {
      if (at == std::string::npos) {
        return;
      }
      if (at >= end_) {
        add(std::string(text_).insert(at, letter));
      }
      // A string ends where it is compared with a zero.
      add(std::string(text_).replace(at, wanted == 0 && at < end_ ? end_ - at : 1, letter));
    }
  }

 private:
  void add(const std::string& text, int bonus = 0) {
    if (!text.empty() && text != text_) {
      int& best = promises_.try_emplace(text, promise + bonus).first->second;
      best = std::max(best, promise + bonus);
    }
  }

  const std::string& text_;
  std::size_t end_;  // before the line's end
  std::map<std::string, int> promises_;
};

}  // namespace

long signed_value(std::uint32_t value, std::uint32_t bytes) {
  const long half = 1L << (8 * bytes - 1);
  return value >= half ? value - 2 * half : long{value};
}

Vocabulary words_in(const Image& image) {
  std::string flash(image.flash.begin(), image.flash.end());
  for (const Function& function : image.functions) {
    const std::size_t size = std::min<std::size_t>(function.size, flash.size() - function.address);
    flash.replace(function.address, size, size, '\xff');
  }
  static const RE2 text(R"(([ -~\r\n\t]{2,})\x00)", RE2::Latin1);
  static const RE2 word(R"(([\w#*+!?$@/-]+))", RE2::Latin1);
  std::set<std::string> words;
  std::set<std::string> whole;
  std::set<std::string> formats;
  const auto add = [&](const std::string& each) {
    if (each.size() <= longest_word && words.size() < most_words) {
      words.insert(each);
    }
  };
  re2::StringPiece rest(flash);
  for (std::string found; RE2::FindAndConsume(&rest, text, &found);) {
    add(found);
    whole.insert(found);
    // It may be a format for sscanf.
    static const RE2 number_field(R"(%\d*[lh]*[diuxf])", RE2::Latin1);
    static const RE2 other_field(R"(%\d*(s|c|n|\[[^\]]*\]))", RE2::Latin1);
    if (std::string example = found; RE2::GlobalReplace(&example, number_field, "1") +
                                         RE2::GlobalReplace(&example, other_field, "a") >
                                     0) {
      add(example);
      formats.insert(example);
    }
    re2::StringPiece letters(found);
    for (std::string each; RE2::FindAndConsume(&letters, word, &each);) {
      add(each);
    }
  }
  // What is printed mostly ends in a mark or holds a sentence, and what is compared does not.
  static const RE2 like_command(R"([\w#*+!?$@/-]+[ =]?)", RE2::Latin1);
  std::vector<std::string> ranked(words.begin(), words.end());
  const auto rank_of = [&](const std::string& each) {
    return formats.contains(each)                ? 1
           : !RE2::FullMatch(each, like_command) ? 3
           : whole.contains(each)                ? 0
                                                 : 2;
  };
  std::ranges::stable_sort(ranked, {}, rank_of);
  const auto commands =
      std::ranges::count_if(ranked, [&](const auto& each) { return rank_of(each) < 2; });
  return {std::move(ranked), static_cast<std::size_t>(commands)};
}

bool is_binary(const std::string& text) {
  return std::ranges::any_of(text, [](unsigned char byte) {
    return byte > '~' || (byte < ' ' && byte != '\n' && byte != '\r');
  });
}

std::vector<std::string> texts_to_equal(const std::string& text,
                                        const std::vector<TextComparison>& comparisons) {
  const auto in_capitals = [](std::string letters) {
    std::ranges::transform(letters, letters.begin(), [](unsigned char letter) {
      return static_cast<char>(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
    });
    return letters;
  };
  const std::size_t end = text.find_last_not_of("\r\n") + 1;
  std::vector<std::string> texts;
  for (const auto& [first, second] : comparisons) {
    for (const auto& [had, wanted] : {std::pair(first, second), std::pair(second, first)}) {
      const std::size_t at = had.empty() ? end : in_capitals(text).rfind(in_capitals(had));
      if (at == std::string::npos || wanted.empty()) {
        continue;
      }
      std::string other = std::string(text).replace(at, had.size(), wanted);
      if (other != text && std::ranges::count(texts, other) == 0) {
        texts.push_back(std::move(other));
      }
      break;
    }
  }
  return texts;
}

std::vector<std::string> texts_with_number(const std::string& text, const Comparison& comparison) {
  Variants variants(text);
  if (text.find(std::to_string(signed_value(comparison.seen, comparison.bytes))) != text.npos) {
    variants.swap_numbers(comparison.seen, comparison.wanted, comparison.bytes);
  }
  return variants.take();
}

std::string command_of(const std::string& text) {
  return text.substr(0, text.find_first_of(" =:,\r\n"));
}

std::vector<std::pair<std::size_t, std::size_t>> tokens_in(const std::string& text) {
  static const RE2 token(R"((-?\w+))", RE2::Latin1);
  std::vector<std::pair<std::size_t, std::size_t>> tokens;
  re2::StringPiece rest(text);
  for (re2::StringPiece found; RE2::FindAndConsume(&rest, token, &found);) {
    tokens.emplace_back(static_cast<std::size_t>(found.data() - text.data()), found.size());
  }
  return tokens;
}

std::vector<std::string> texts_to_strain(const std::string& text) {
  const std::size_t end = text.find_last_not_of("\r\n") + 1;
  const std::string line = text.substr(0, end);
  const std::string command = line.substr(0, line.find_last_not_of("-0123456789") + 1);
  std::vector<std::string> texts;
  if (text.size() > longest_text_matched) {
    return texts;
  }
  // The next command of a binary protocol often has the next number.
  if (is_binary(text)) {
    for (std::size_t at = 0; at < std::min(text.size(), bytes_of_a_header); ++at) {
      for (const int change : {1, -1}) {
        texts.emplace_back(text)[at] = static_cast<char>(text[at] + change);
      }
    }
    return texts;
  }
  const bool takes_more = command != line || line.find_last_of(" =:,") + 1 == line.size();
  const char* const gap = takes_more ? "" : " ";
  for (const char* number : {"1", "0", "-1", "200", "31000"}) {
    if (takes_more || texts.empty()) {
      texts.push_back(fmt::format("{}{}{}{}", command, gap, number, text.substr(end)));
    }
  }
  for (const char* arguments : {"a", "a b", "1 2"}) {
    texts.push_back(fmt::format("{}{}{}{}", command, gap, arguments, text.substr(end)));
  }
  // Where no letter comes twice, a comparison tells which one it is about.
  const std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";
  for (const std::size_t length : {18, 50}) {
    texts.push_back(
        fmt::format("{}{}{}{}", line, gap, letters.substr(0, length), text.substr(end)));
  }
  return texts;
}

std::vector<std::string> texts_to_match(const std::string& text,
                                        const std::vector<Comparison>& comparisons) {
  if (text.size() > longest_text_matched) {
    return {};
  }
  Variants variants(text);
  std::map<std::uint32_t, int> times_wanted;
  for (const Comparison& each : comparisons) {
    const auto swap = [&](std::uint32_t had, std::uint32_t other) {
      const bool is_letter = is_text(other) && other > ' ';
      variants.promise = (each.is_own ? 2 : 0) + (each.is_own && each.is_constant ? 1 : 0) +
                         (each.follows_match && !each.is_constant ? 3 : 0) + (is_letter ? 1 : 0);
      if (each.is_own || each.bytes > 1) {
        variants.swap_numbers(had, other, each.bytes);
      }
      if (each.is_own && std::max(had, other) <= UINT16_MAX) {
        variants.swap_fields(had, other, std::max(had, other) > UINT8_MAX ? 2 : 1);
      }
      if (each.is_own && each.is_constant && !is_text(other)) {
        variants.swap_lengths(had, other);
      }
      if (had < 0x100 && other < 0x100 && (had != 0 || is_text(other))) {
        // Every letter is compared with the end of a line.
        variants.promise -= other == '\n' || other == '\r' ? 4 : 0;
        // So that each value gets a try, before any gets many.
        variants.promise -=
            text.find(static_cast<char>(had)) != text.npos ? times_wanted[other]++ : 0;
        // Nothing that has worked is lost by adding what was still looked for at the text's end.
        variants.promise += had == 0 && each.follows_match && !each.is_own ? 4 : 0;
        variants.swap_bytes(had, other);
        // A length or an index must often be less than what it is compared with.
        if (each.is_own && each.is_constant && other > 1 && other <= ' ' && !is_text(other)) {
          variants.swap_bytes(had, other - 1);
        }
      }
    };
    swap(each.seen, each.wanted);
    if (!each.is_constant) {
      swap(each.wanted, each.seen);
    }
  }
  return variants.take();
}

}  // namespace avrhil::explore
