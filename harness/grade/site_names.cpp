#include "harness/grade/site_names.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>

#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

// Moodle's mod_assign\downloader writes OWNER_ID_assignsubmission_PLUGIN as a folder, or with
// "_FILE" after it. Before 4.1 a folder ends in "_" too. The default group has no ID.
SiteName read_moodle_name(const std::string& name) {
  static const RE2 form(R"((.+?)(?:_(\d+))?_assignsubmission_([a-z0-9]+)(?:_(.*))?)");
  SiteName read{Site::moodle};
  std::string plugin;
  if (!RE2::FullMatch(name, form, &read.owner, &read.id, &plugin, &read.file)) {
    return {};
  }
  read.is_upload = plugin == "file";
  return read;
}

struct CanvasReading {
  SiteName name;
  std::string file_id;
};

// Canvas's ContentZipper writes OWNER_LATE_ID, or LATE_anon_CODE when grading is anonymous, and
// then "_FILEID_FILE", "_link.html" or "_text.html". Older versions write it in lower case.
RE2 canvas_form(const std::string& owner_and_id) {
  return {owner_and_id + R"(_(?:([1-9]\d{2,17})_(.+)|((?:link|text)\.html)))"};
}

std::optional<CanvasReading> read_canvas_name(const std::string& name, const RE2& form) {
  CanvasReading read{{Site::canvas}};
  std::string page;
  if (!RE2::FullMatch(name, form, &read.name.owner, &read.name.id, &read.file_id, &read.name.file,
                      &page)) {
    return std::nullopt;
  }
  read.name.is_upload = page.empty();
  read.name.is_late = lower_case(name).starts_with("late_anon_") ||
                      lower_case(name.substr(read.name.owner.size())).starts_with("_late_");
  read.name.file += page;
  // Canvas keeps only the letters, digits and underscores of a name, which may leave nothing.
  read.name.owner = read.name.owner.empty() ? read.name.id : read.name.owner;
  return read;
}

// "team_1_1234_56781_a.ino" is from the group Team_1, or else is "56781_a.ino" from user 1. Canvas
// takes "_1_" out of the middle of a name, so there is no third reading.
std::vector<CanvasReading> canvas_readings(const std::string& name) {
  static const RE2 anonymous = canvas_form("(?:LATE_|late_)?(anon_([[:alnum:]]{5}))");
  static const RE2 named = canvas_form(R"((.*?)(?:_LATE|_late)?_([1-9]\d{0,17}))");
  static const RE2 numbered_group = canvas_form(R"((.*?_\d+)_([1-9]\d{0,17}))");
  if (const auto only = read_canvas_name(name, anonymous)) {
    return {*only};
  }
  const auto first = read_canvas_name(name, named);
  if (!first) {
    return {};
  }
  const auto second = read_canvas_name(name, numbered_group);
  if (second && second->name.owner == first->name.owner + '_' + first->name.id) {
    return {*first, *second};
  }
  return {*first};
}

// Settles a name with two readings by the rest of the class.
class CanvasClass {
 public:
  void add(const std::vector<CanvasReading>& readings) {
    const CanvasReading& first = readings.front();
    ++files_of_[user_of(first)][first.file_id];
    if (readings.size() == 1 && first.name.is_upload) {
      sure_file_ids_.insert(std::stod(first.file_id));
    }
  }

  const CanvasReading& choose(const CanvasReading& first, const CanvasReading& second) const {
    // No two files have one number, and a group has only one user's.
    const std::map<std::string, int>& files = files_of_.at(user_of(first));
    if (files.size() > 1) {
      return first;
    }
    if (files.at(first.file_id) > 1 || !second.name.is_upload) {
      return second;
    }
    // Files are numbered as they are uploaded, so those of one assignment have similar numbers.
    if (!sure_file_ids_.empty()) {
      return distance(second.file_id) < distance(first.file_id) ? second : first;
    }
    return first.name.id.size() < 3 ? second : first;
  }

 private:
  static std::string user_of(const CanvasReading& read) {
    return read.name.owner + '/' + read.name.id;
  }

  double distance(const std::string& file_id) const {
    const double number = std::stod(file_id);
    const auto above = sure_file_ids_.lower_bound(number);
    return std::min(above == sure_file_ids_.end() ? HUGE_VAL : *above / number,
                    above == sure_file_ids_.begin() ? HUGE_VAL : number / *std::prev(above));
  }

  std::map<std::string, std::map<std::string, int>> files_of_;
  std::set<double> sure_file_ids_;
};

}  // namespace

std::vector<SiteName> read_site_names(const std::vector<std::string>& names) {
  std::vector<SiteName> read;
  std::map<std::size_t, std::vector<CanvasReading>> from_canvas;
  CanvasClass canvas;
  for (const std::string& name : names) {
    if (read.emplace_back(read_moodle_name(name)).site != Site::none) {
      continue;
    }
    if (std::vector<CanvasReading> readings = canvas_readings(name); !readings.empty()) {
      canvas.add(readings);
      from_canvas[read.size() - 1] = std::move(readings);
    }
  }
  for (const auto& [index, readings] : from_canvas) {
    read[index] =
        readings.size() == 1 ? readings[0].name : canvas.choose(readings[0], readings[1]).name;
  }
  return read;
}

// Attachment.make_unique_filename adds -1 to -7 and then a UUID. Older versions count on.
std::string without_canvas_number(std::string file) {
  static const RE2 number(R"(-(?:[1-9]\d*|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}))"
                          R"(((?:\.[A-Za-z][A-Za-z0-9]*)*(?:\.[A-Za-z0-9]*)?)$)");
  RE2::Replace(&file, number, R"(\1)");
  return file;
}

}  // namespace avrhil
