#include "harness/report/lcov.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <sstream>

#include "harness/report/moved_code.hpp"
#include "harness/report/packing.hpp"
#include "harness/support/escape.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

const char* const coverage_attachment = "coverage";
constexpr std::size_t most_coverage_bytes = 64ULL << 20;

struct FunctionCoverage {
  int line = 0;
  std::uint64_t count = 0;
};

struct FileCoverage {
  std::map<int, std::uint64_t> lines;
  std::map<std::string, FunctionCoverage> functions;
};

using Coverage = std::map<std::string, FileCoverage>;

bool has_run(const std::vector<bool>& executed, std::uint32_t begin, std::uint32_t end) {
  for (std::size_t word = begin / 2; 2 * word < end && word < executed.size(); ++word) {
    if (executed[word]) {
      return true;
    }
  }
  return false;
}

// From the nearest folder above another source that has the file. When the sources are not on this
// machine, from where its folders show in another's path. Else from the working folder.
std::string made_absolute(const fs::path& path, const std::vector<std::string>& others) {
  std::optional<fs::path> likely;
  const std::string folders = "/" + path.parent_path().string();
  for (const fs::path other : others) {
    for (fs::path folder = other; folder.has_relative_path();) {
      folder = folder.parent_path();
      if (std::error_code ignored; fs::is_regular_file(folder / path, ignored)) {
        return (folder / path).lexically_normal();
      }
      if (!likely && (!path.has_parent_path() || folder.string().ends_with(folders))) {
        likely = folder / path.filename();
      }
    }
  }
  return likely.value_or(fs::absolute(path).lexically_normal());
}

// Some of an image's units may not say which folder their paths start from, and lcov 2 refuses
// one folder under two names.
Coverage with_paths_of_one_kind(Coverage coverage) {
  std::vector<std::string> absolute;
  for (const auto& [path, file] : coverage) {
    if (path.starts_with('/')) {
      absolute.push_back(path);
    }
  }
  if (absolute.empty()) {
    return coverage;
  }
  Coverage whole;
  for (auto& [path, file] : coverage) {
    FileCoverage& joined = whole[path.starts_with('/') ? path : made_absolute(path, absolute)];
    for (const auto& [line, count] : file.lines) {
      joined.lines[line] = std::max(joined.lines[line], count);
    }
    joined.functions.merge(file.functions);
  }
  return whole;
}

std::string write_tracefile(const Coverage& coverage) {
  std::string text;
  for (const auto& [path, file] : coverage) {
    text += fmt::format("TN:\nSF:{}\n", path);
    int functions_hit = 0;
    for (const auto& [name, function] : file.functions) {
      text += fmt::format("FN:{0},{1}\nFNDA:{2},{1}\n", function.line, name, function.count);
      functions_hit += function.count > 0 ? 1 : 0;
    }
    text += fmt::format("FNF:{}\nFNH:{}\n", file.functions.size(), functions_hit);
    int lines_hit = 0;
    for (const auto& [line, count] : file.lines) {
      text += fmt::format("DA:{},{}\n", line, count);
      lines_hit += count > 0 ? 1 : 0;
    }
    text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", file.lines.size(), lines_hit);
  }
  return text;
}

// Adds what write_tracefile wrote. False when the text is anything else.
bool add_tracefile(const std::string& text, Coverage& coverage) {
  std::istringstream records(text);
  FileCoverage* file = nullptr;
  for (std::string key, value; std::getline(records, value);) {
    std::istringstream record(value);
    std::getline(record, key, ':');
    if (key == "SF" && std::getline(record, value)) {
      file = &coverage[value];
    }
    if (key != "DA" && key != "FN" && key != "FNDA") {
      continue;
    }
    int number = 0;
    if (file == nullptr || !(record >> number) || record.get() != ',' ||
        !std::getline(record, value)) {
      return false;
    }
    if (key == "DA") {
      file->lines[number] += value == "0" ? 0 : 1;
    } else if (key == "FN") {
      file->functions[value].line = number;
    } else {
      file->functions[value].count += number == 0 ? 0 : 1;
    }
  }
  return true;
}

}  // namespace

bool has_source_lines(const Image& image) {
  const std::vector<LineRange> ranges = image.line_ranges();
  return std::any_of(ranges.begin(), ranges.end(),
                     [](const LineRange& range) { return range.own_code; });
}

std::map<std::pair<std::string, int>, bool> lines_that_ran(const Image& image,
                                                           const std::vector<bool>& executed) {
  const std::vector<bool> telling = without_moved_code(image, executed);
  std::map<std::pair<std::string, int>, bool> lines;
  for (const LineRange& range : image.line_ranges()) {
    if (range.own_code) {
      lines[{range.file, range.line}] |= has_run(telling, range.begin, range.end);
    }
  }
  return lines;
}

void attach_coverage(const Image& image, const std::vector<bool>& executed, Result& result) {
  Coverage coverage;
  for (const auto& [place, ran] : lines_that_ran(image, executed)) {
    coverage[printable_line(place.first)].lines[place.second] = ran ? 1 : 0;
  }
  for (const Function& function : image.functions) {
    const CodePlace place = image.inlined_places(function.address).back();
    if (place.own_code && !function.name.empty()) {
      // lcov ends a name at a comma, which a template's may hold.
      std::string name = printable_line(function.name);
      std::replace(name.begin(), name.end(), ',', ';');
      FunctionCoverage& counted = coverage[printable_line(place.file)].functions[name];
      counted.line = place.line;
      counted.count |= has_run(executed, function.address, function.address + 2) ? 1 : 0;
    }
  }
  result.attachments[coverage_attachment] =
      pack(write_tracefile(with_paths_of_one_kind(std::move(coverage))));
}

std::string lcov_report(const RunResults& run) {
  Coverage coverage;
  for (const Result& result : run.scenarios) {
    const auto attachment = result.attachments.find(coverage_attachment);
    if (attachment == result.attachments.end()) {
      if (result.status == Status::passed) {
        throw InputError(
            result.file,
            fmt::format("\"{}\" has no coverage; run every shard with --coverage", result.name));
      }
      continue;
    }
    // The unit tests of one run have one coverage between them.
    if (attachment->second.empty()) {
      continue;
    }
    const std::optional<std::string> text = unpack(attachment->second, most_coverage_bytes);
    if (!text || !add_tracefile(*text, coverage)) {
      throw InputError(result.file, fmt::format("the coverage of \"{}\" is damaged", result.name));
    }
  }
  return write_tracefile(with_paths_of_one_kind(std::move(coverage)));
}

}  // namespace avrhil
