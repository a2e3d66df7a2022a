// What a student is told about their source: why it does not build, and where it had got to.
#pragma once

#include <string>
#include <vector>

#include "harness/compile/source_tree.hpp"
#include "harness/grade/variable_value.hpp"
#include "simulator/image/image.hpp"

namespace avrhil {

// Plain sentences for the compiler's first error, if it is one of the usual ones.
std::string explain_build_error(const std::string& message);

bool is_short_of_ram(const std::string& message);
// For an image that was linked although its variables do not fit.
std::string describe_largest_variables(const Image& image, const std::string& mcu);

struct QuotedLine {
  std::string place;  // "line 12 of game.ino"; empty when the file is none of the source's
  std::string text;
  std::string remark;
};

// `file` is as debug information gives it.
QuotedLine quote_line(const SourceTree& source, const std::string& file, int line);

// The same, with the few lines that lead up to it, each with its number.
QuotedLine quote_passage(const SourceTree& source, const std::string& file, int line);

// "cars = 5, full = 0", of those that the source declares as whole numbers.
std::string describe_variables(const SourceTree& source, const std::vector<VariableValue>& values);

}  // namespace avrhil
