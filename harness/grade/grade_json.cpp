#include "harness/grade/grade_json.hpp"

#include <nlohmann/json.hpp>

#include "harness/result/whole_number.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

using Json = nlohmann::json;

constexpr int format_version = 1;

std::string to_text(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

template <typename Enumeration>
Enumeration status_from(const Json& name, Enumeration last) {
  for (int value = 0; value <= static_cast<int>(last); ++value) {
    if (name == name_of(static_cast<Enumeration>(value))) {
      return static_cast<Enumeration>(value);
    }
  }
  throw InputError("a status is unknown");
}

Json grade_to_json(const Grade& grade) {
  Json marks = Json::array();
  for (const Mark& mark : grade.marks) {
    marks.push_back({{"status", name_of(mark.status)}, {"message", mark.message}});
  }
  Json json{{"submission", grade.name},
            {"index", grade.index},
            {"status", name_of(grade.status)},
            {"message", grade.message},
            {"missing_header", grade.missing_header},
            {"own_board", grade.has_own_board},
            {"warnings", grade.warnings},
            {"image_digest", grade.image_digest},
            {"wiring", grade.wiring},
            {"scenarios", marks}};
  if (grade.site != Site::none) {
    json.update({{"site", grade.site == Site::moodle ? "moodle" : "canvas"},
                 {"id", grade.id},
                 {"late", grade.is_late}});
  }
  return json;
}

Grade grade_from_json(const Json& json) {
  Grade grade{.name = json.at("submission"),
              .index = whole_number_in<decltype(Grade::index)>(json.at("index")),
              .status = status_from(json.at("status"), GradeStatus::error),
              .message = json.at("message"),
              .missing_header = json.at("missing_header"),
              .has_own_board = json.at("own_board"),
              // The first release wrote none of the rest.
              .warnings = json.value("warnings", std::vector<std::string>()),
              .image_digest = json.value("image_digest", ""),
              .wiring = json.value("wiring", ""),
              .site = !json.contains("site")        ? Site::none
                      : json.at("site") == "moodle" ? Site::moodle
                                                    : Site::canvas,
              .id = json.value("id", ""),
              .is_late = json.value("late", false)};
  // It names a folder.
  if (grade.name.empty() || grade.name.starts_with('.') ||
      grade.name.find_first_of(std::string("/\0", 2)) != std::string::npos) {
    throw InputError("a submission's name is not valid");
  }
  for (const Json& mark : json.at("scenarios")) {
    grade.marks.push_back({status_from(mark.at("status"), Status::skipped), mark.at("message")});
  }
  return grade;
}

template <typename Read>
auto read_document(std::string_view text, const std::string& origin, const Read& read) {
  try {
    const Json document = Json::parse(text);
    if (document.at("format") != format_version) {
      throw InputError("its format is not " + std::to_string(format_version));
    }
    return read(document);
  } catch (const std::exception& error) {
    throw InputError(origin, std::string("avrhil grade did not write this: ") + error.what());
  }
}

}  // namespace

std::string record_to_json(const GradeRecord& record) {
  Json document = grade_to_json(record.grade);
  document.update({{"format", format_version},
                   {"build_key", record.build_key},
                   {"run_key", record.run_key},
                   {"notes", record.notes},
                   {"build_warnings", record.build_warnings},
                   {"assumptions", record.assumptions},
                   {"files", record.files}});
  if (record.was_reused) {
    document["reused"] = true;
  }
  return to_text(document);
}

GradeRecord record_from_json(std::string_view text, const std::string& origin) {
  return read_document(text, origin, [](const Json& document) {
    return GradeRecord{grade_from_json(document),
                       document.at("build_key"),
                       document.at("run_key"),
                       document.at("notes"),
                       document.contains("reused"),
                       document.value("files", Json::object()),
                       document.value("build_warnings", std::vector<std::string>()),
                       document.value("assumptions", std::vector<std::string>())};
  });
}

std::string class_to_json(const ClassGrades& grades) {
  Json criteria = Json::array();
  for (const Criterion& criterion : grades.criteria) {
    criteria.push_back({{"name", criterion.name},
                        {"max_points", criterion.max_points},
                        {"passes_empty_sketch", criterion.passes_empty_sketch}});
  }
  Json submissions = Json::array();
  for (const Grade& grade : grades.grades) {
    const std::optional<double> score = grade.score(grades.criteria);
    submissions.push_back(grade_to_json(grade));
    submissions.back()["score"] = score ? Json(*score) : Json();
  }
  return to_text({{"format", format_version},
                  {"class_id", grades.class_id},
                  {"suite", grades.suite},
                  {"shard", {{"index", grades.shard.index}, {"count", grades.shard.count}}},
                  {"total", grades.total},
                  {"criteria", criteria},
                  {"submissions", submissions}});
}

ClassGrades class_from_json(std::string_view text, const std::string& origin) {
  return read_document(text, origin, [](const Json& document) {
    ClassGrades grades{
        .class_id = document.at("class_id"),
        .suite = document.at("suite"),
        .shard = {whole_number_in<decltype(Shard::index)>(document.at("shard").at("index")),
                  whole_number_in<decltype(Shard::count)>(document.at("shard").at("count"))},
        .total = whole_number_in<decltype(ClassGrades::total)>(document.at("total"))};
    if (grades.shard.index < 1 || grades.shard.index > grades.shard.count) {
      throw InputError("its shard does not exist");
    }
    for (const Json& criterion : document.at("criteria")) {
      grades.criteria.push_back({criterion.at("name"), criterion.at("max_points"),
                                 criterion.value("passes_empty_sketch", false)});
    }
    for (const Json& submission : document.at("submissions")) {
      if (grades.grades.emplace_back(grade_from_json(submission)).marks.size() !=
          grades.criteria.size()) {
        throw InputError("a submission has the wrong number of scenarios");
      }
    }
    return grades;
  });
}

}  // namespace avrhil
