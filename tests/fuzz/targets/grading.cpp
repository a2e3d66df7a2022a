// What course sites give, and the files of results and grades.
#include <algorithm>

#include "harness/grade/csv.hpp"
#include "harness/grade/grade_json.hpp"
#include "harness/grade/names.hpp"
#include "harness/grade/roster.hpp"
#include "harness/grade/site_names.hpp"
#include "harness/result/merge.hpp"
#include "harness/result/result_json.hpp"
#include "tests/fuzz/target.hpp"

namespace avrhil::fuzz {
namespace {

void roster_csv(std::string_view input) {
  const std::string cell(input);
  require(parse_csv("a," + csv_cell(cell), ',', "").at(0).cells == Texts{"a", cell},
          "a cell is read as it was written");
  const Roster roster = read_roster({as_file(input)}, "lab", {});
  for (const CsvRow& row : roster.rows) {
    require(row.cells.size() == roster.rows[0].cells.size(), "all rows have one length");
    require(roster.mark_column < row.cells.size(), "each row has a cell for the mark");
  }
  for (const RosterStudent& student : roster.students) {
    require(student.row < roster.rows.size() && !student.id.empty(), "a student has a row and ID");
  }
}

void site_names(std::string_view input) {
  Texts names;
  while (!input.empty()) {
    names.emplace_back(take_until(input, "\n"));
  }
  const std::vector<SiteName> read = read_site_names(names);
  require(read.size() == names.size(), "each name has a reading");
  for (const SiteName& name : read) {
    require(name.site == Site::none || !name.owner.empty(), "a submission has an owner");
    without_canvas_number(name.file);
  }
  if (!read.empty()) {
    plain_words(read.front().owner);
    require(
        !comes_before(names.front(), names.back()) || !comes_before(names.back(), names.front()),
        "names have one order");
  }
}

void results_json(std::string_view input) {
  const RunResults run = results_from_json(input, "results.json");
  const std::string written = results_to_json(run);
  require(results_to_json(results_from_json(written, "")) == written, "results lose nothing");
  merge_shards({{"results.json", run}});
}

// The first byte says which kind of file it is.
void grades_json(std::string_view input) {
  if (input.starts_with(' ')) {
    const std::string written = record_to_json(record_from_json(input, "grade.json"));
    require(record_to_json(record_from_json(written, "")) == written, "a record loses nothing");
  } else {
    const std::string written = class_to_json(class_from_json(input, "grades.json"));
    require(class_to_json(class_from_json(written, "")) == written, "a class loses nothing");
  }
}

}  // namespace

Targets grading_targets() {
  return {{"grades", grades_json, 1000},
          {"results", results_json, 1200},
          {"roster", roster_csv, 250},
          {"site_names", site_names, 120}};
}

}  // namespace avrhil::fuzz
