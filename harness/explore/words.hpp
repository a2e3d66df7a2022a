// Text to type: from the image's strings, and from what the firmware compares typed text with.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "harness/explore/probe.hpp"

namespace avrhil::explore {

// The short strings in flash, and the words of all of them. The likeliest commands come first.
struct Vocabulary {
  std::vector<std::string> words;
  std::size_t commands;  // how many of them are whole strings that look like one
};
Vocabulary words_in(const Image& image);

// It has bytes that nobody could type.
bool is_binary(const std::string& text);

// Its first word.
std::string command_of(const std::string& text);

// Where the words and numbers of a text are, as starts and lengths.
std::vector<std::pair<std::size_t, std::size_t>> tokens_in(const std::string& text);

// The text as a command, with arguments that are odd or too long.
std::vector<std::string> texts_to_strain(const std::string& text);

// The text, changed so that one of these comparisons would come out the other way. The likeliest
// come first.
std::vector<std::string> texts_to_match(const std::string& text,
                                        const std::vector<Comparison>& comparisons);

// The text, with each string in place of the part of it that the string was compared with.
std::vector<std::string> texts_to_equal(const std::string& text,
                                        const std::vector<TextComparison>& comparisons);

// The text with the number that was compared, if it holds that, changed to about the one wanted.
std::vector<std::string> texts_with_number(const std::string& text, const Comparison& comparison);

// A value of so many bytes, as a signed number.
long signed_value(std::uint32_t value, std::uint32_t bytes);

}  // namespace avrhil::explore
