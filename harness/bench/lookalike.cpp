// Finds text that a reader would take for the wanted text, and says how the two differ.
#include <fmt/core.h>
#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uspoof.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <map>

#include "harness/bench/text_search.hpp"
#include "harness/bench/units.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

using icu::UnicodeString;

constexpr std::size_t most_compared = 64 * 1024;  // of the end of the text
constexpr std::size_t longest_wanted = 1024;
constexpr std::size_t most_characters_named = 3;  // characters

// The differences that a comparison may overlook.
enum Difference : std::uint8_t { encoding, composition, blanks, accents, letter_case, shape };
constexpr std::array<const char*, 6> difference_names{
    "the encoding (UTF-8 against Latin-1)",
    "how Unicode writes an accent (combining, or as one character with its letter)",
    "blanks or line ends",
    "accents",
    "letter case",
    "look-alike characters"};
using Overlooked = std::bitset<difference_names.size()>;

// A byte that is no part of a UTF-8 character is a character of its own.
std::string_view first_character(std::string_view text) {
  return text.substr(0, std::max<std::size_t>(utf8_character_length(text), 1));
}

UChar32 code_of(std::string_view character) {
  return UnicodeString::fromUTF8(to_valid_utf8(character)).char32At(0);
}

bool is_blank(UChar32 code) {
  return u_isUWhiteSpace(code) != 0 ||
         u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

// What is left of a character once the differences are overlooked.
std::string fold(std::string_view character, Overlooked overlooked) {
  const UChar32 code = code_of(character);
  if (utf8_character_length(character) == 0 && !overlooked[encoding]) {
    return std::string(character);
  }
  if (overlooked[blanks] && is_blank(code)) {
    return "";
  }
  UErrorCode status = U_ZERO_ERROR;
  static const icu::Normalizer2* const decomposer = icu::Normalizer2::getNFDInstance(status);
  static const icu::LocalUSpoofCheckerPointer shapes(uspoof_open(&status));
  UnicodeString parts(code);
  if (overlooked[composition] || overlooked[accents]) {
    parts = decomposer->normalize(parts, status);
  }
  UnicodeString folded;
  for (int index = 0; index < parts.length(); index = parts.moveIndex32(index, 1)) {
    const UChar32 part = parts.char32At(index);
    UnicodeString kept(part);
    if (overlooked[shape] && !is_blank(part)) {
      // "I" has the shape of "l", and "m" that of "rn", which would part each from its other case.
      const bool keeps_itself = overlooked[letter_case] && (part == 'I' || part == 'm');
      if (!keeps_itself) {
        uspoof_getSkeletonUnicodeString(shapes.getAlias(), 0, UnicodeString(part), kept, &status);
      }
    }
    if (!overlooked[accents] || u_charType(part) != U_NON_SPACING_MARK) {
      folded += kept;
    }
  }
  std::string bytes;
  return (overlooked[letter_case] ? folded.toLower(icu::Locale::getRoot()) : folded)
      .toUTF8String(bytes);
}

struct Folded {
  std::string text;
  std::vector<std::size_t> origins;  // of each byte: where its character begins in the original
};

Folded fold_all(std::string_view text, Overlooked overlooked) {
  Folded folded;
  std::map<std::string_view, std::string> known;
  for (std::size_t index = 0; index < text.size();) {
    const std::string_view character = first_character(text.substr(index));
    if (!known.contains(character)) {
      known[character] = fold(character, overlooked);
    }
    folded.text += known[character];
    folded.origins.resize(folded.text.size(), index);
    index += character.size();
  }
  return folded;
}

// The last piece of the text that equals `wanted` but for these differences.
std::optional<std::string_view> find_alike(std::string_view text, std::string_view wanted,
                                           Overlooked overlooked) {
  const Folded folded = fold_all(text, overlooked);
  const std::string sought = fold_all(wanted, overlooked).text;
  const auto is_space = [](char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); };
  std::size_t at = sought.empty() ? 0 : folded.text.size();
  while (at > 0 && (at = folded.text.rfind(sought, at - 1)) != std::string::npos) {
    std::size_t begin = folded.origins[at];
    std::size_t end = folded.origins[at + sought.size() - 1];
    do {
      end += first_character(text.substr(end)).size();
    } while (end < text.size() &&
             (u_charType(code_of(first_character(text.substr(end)))) == U_NON_SPACING_MARK ||
              (is_space(wanted.back()) && is_space(text[end]))));
    while (begin > 0 && is_space(wanted.front()) && is_space(text[begin - 1])) {
      --begin;
    }
    const std::string_view piece = text.substr(begin, end - begin);
    if (piece.find(wanted) == std::string_view::npos && !cuts_a_number(text, begin, end) &&
        !inside_word_warning(text, begin, end) && fold_all(piece, overlooked).text == sought) {
      return piece;
    }
  }
  return std::nullopt;
}

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  for (; !text.empty(); text.remove_prefix(characters.back().size())) {
    characters.push_back(first_character(text));
  }
  return characters;
}

std::string name_of(std::string_view character) {
  if (utf8_character_length(character) == 0) {
    return fmt::format("the byte 0x{:02x}", static_cast<unsigned char>(character.front()));
  }
  std::array<char, 128> name{};
  UErrorCode status = U_ZERO_ERROR;
  u_charName(code_of(character), U_UNICODE_CHAR_NAME, name.data(), name.size() - 1, &status);
  return fmt::format("U+{:04X} {}", code_of(character),
                     name.front() == '\0' ? quote(character) : name.data());
}

// The first characters at which the two part.
std::string describe_parting(std::string_view wanted, std::string_view piece) {
  std::array sides{characters_of(wanted), characters_of(piece)};
  const auto parting =
      std::mismatch(sides[0].begin(), sides[0].end(), sides[1].begin(), sides[1].end());
  const auto same = static_cast<std::size_t>(parting.first - sides[0].begin());
  std::array<std::string, 2> names;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    const std::vector<std::string_view>& characters = sides[side];
    names[side] = same < characters.size() ? name_of(characters[same]) : "nothing more";
    for (std::size_t index = same + 1;
         index < std::min(characters.size(), same + most_characters_named) &&
         u_charType(code_of(characters[index])) == U_NON_SPACING_MARK;
         ++index) {
      names[side] += " and " + name_of(characters[index]);
    }
  }
  return fmt::format("where the check has {}, the firmware has {}", names[0], names[1]);
}

}  // namespace

std::optional<std::string> lookalike_note(std::string_view text, std::string_view wanted) {
  if (wanted.empty() || wanted.size() > longest_wanted) {
    return std::nullopt;
  }
  text.remove_prefix(text.size() - std::min(text.size(), most_compared));
  Overlooked overlooked = Overlooked().set();
  std::optional<std::string_view> piece = find_alike(text, wanted, overlooked);
  if (!piece) {
    piece = find_alike(text, wanted, overlooked.reset(letter_case));
  }
  if (!piece) {
    return std::nullopt;
  }
  // The differences that are left are the mildest that explain it.
  std::string differences;
  for (std::size_t kind = overlooked.size(); kind-- > 0;) {
    const Overlooked stricter = Overlooked(overlooked).reset(kind);
    if (fold_all(*piece, stricter).text == fold_all(wanted, stricter).text) {
      overlooked = stricter;
    } else {
      differences.insert(0, differences.empty() ? "" : ", and in ")
          .insert(0, difference_names[kind]);
    }
  }
  return fmt::format("{} is there, which differs only in {}:\n{}", quote(*piece), differences,
                     describe_parting(wanted, *piece));
}

}  // namespace avrhil
