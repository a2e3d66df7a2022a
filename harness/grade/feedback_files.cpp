// A student's feedback as a page, and as Gradescope's results.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "embedded/grade_feedback_html.hpp"
#include "embedded/grade_pages_css.hpp"
#include "harness/grade/feedback.hpp"
#include "harness/support/template.hpp"

namespace avrhil {
namespace {

std::vector<TemplateValues> line_rows(const std::vector<QuotedLine>& lines) {
  std::vector<TemplateValues> rows;
  for (const QuotedLine& line : lines) {
    if (!line.place.empty()) {
      rows.push_back({{"place", line.place}, {"code", line.text}, {"remark", line.remark}});
    }
  }
  return rows;
}

TemplateValues scenario_section(const ScenarioFeedback& scenario) {
  // What follows the first line is laid out as a display shows it.
  const std::size_t end = std::min(scenario.summary.find('\n'), scenario.summary.size());
  return {{"status", name_of(scenario.status)},
          {"verdict", verdict_word(scenario.status)},
          {"name", scenario.name},
          {"points", scenario.points ? points_text(*scenario.points) : "?"},
          {"max_points", points_text(scenario.max_points)},
          {"summary", scenario.summary.substr(0, end)},
          {"shown", scenario.summary.substr(std::min(end + 1, scenario.summary.size()))},
          {"hint", scenario.hint},
          {"details", text_rows(scenario.details)},
          {"picture", scenario.picture},
          {"events", scenario.events},
          {"line", line_rows({scenario.line})},
          {"variables", scenario.variables},
          {"serial", scenario.serial}};
}

void add_paragraph(std::string& text, const std::string& heading, const std::string& body) {
  if (!body.empty()) {
    text += (text.empty() ? "" : "\n\n") + heading + body;
  }
}

std::string line_text(const QuotedLine& line) {
  return line.place.empty() ? "" : fmt::format("{}:\n{}\n{}", line.place, line.text, line.remark);
}

std::string overall_text(const Feedback& feedback) {
  std::string text = feedback.explanation;
  add_paragraph(text, "", feedback.advice);
  add_paragraph(text, "", feedback.message);
  for (const QuotedLine& line : feedback.suspects) {
    add_paragraph(text, "Look again at ", line_text(line));
  }
  for (const std::string& warning : feedback.warnings) {
    add_paragraph(text, "Warning: ", warning);
  }
  std::string wiring;
  for (const WiringRow& row : feedback.wiring) {
    wiring += fmt::format("\n    {}: {}", row.part, row.pins);
    wiring += row.manner.empty() ? "" : ", " + row.manner;
    wiring += row.unused.empty() ? "" : "; your program never set up " + row.unused;
  }
  add_paragraph(text, "The wiring that was graded:", wiring);
  add_paragraph(text, "", feedback.stray_pins);
  return text;
}

std::string scenario_text(const ScenarioFeedback& scenario) {
  std::string text = scenario.status == Status::skipped ? "Not run." : scenario.summary;
  add_paragraph(text, "Hint: ", scenario.hint);
  for (const std::string& detail : scenario.details) {
    add_paragraph(text, "", detail);
  }
  add_paragraph(text, "", scenario.events.substr(0, scenario.events.find_last_not_of('\n') + 1));
  add_paragraph(text, "Your program was at ", line_text(scenario.line));
  add_paragraph(text, "Its variables then held: ", scenario.variables);
  return text;
}

}  // namespace

std::string feedback_page(const Feedback& feedback) {
  std::vector<TemplateValues> scenarios;
  for (const ScenarioFeedback& scenario : feedback.scenarios) {
    scenarios.push_back(scenario_section(scenario));
  }
  std::vector<TemplateValues> wiring;
  for (const WiringRow& row : feedback.wiring) {
    wiring.push_back(
        {{"part", row.part}, {"pins", row.pins}, {"manner", row.manner}, {"unused", row.unused}});
  }
  const bool has_warnings = !feedback.warnings.empty() || !feedback.suspects.empty();
  return fill_page(embedded::grade_feedback_html,
                   {{"style", std::string(embedded::grade_pages_css)},
                    {"name", feedback.name},
                    {"suite", feedback.suite},
                    {"status", name_of(feedback.status)},
                    {"score", feedback.score ? fmt::format("{} / {}", points_text(*feedback.score),
                                                           points_text(feedback.max_score))
                                             : "not graded"},
                    {"explanation", feedback.explanation},
                    {"advice", feedback.advice},
                    {"message", feedback.message},
                    {"has_warnings", has_warnings ? "yes" : ""},
                    {"warnings", text_rows(feedback.warnings)},
                    {"suspects", line_rows(feedback.suspects)},
                    {"scenarios", scenarios},
                    {"has_wiring", wiring.empty() ? "" : "yes"},
                    {"wiring", wiring},
                    {"stray_pins", feedback.stray_pins}});
}

std::string gradescope_json(const Feedback& feedback) {
  // Gradescope would read the text as HTML.
  nlohmann::json document{{"output", overall_text(feedback)},
                          {"output_format", "text"},
                          {"test_output_format", "text"},
                          {"test_name_format", "text"},
                          {"extra_data", {{"status", name_of(feedback.status)}}}};
  if (feedback.score) {
    document["score"] = *feedback.score;
    for (const ScenarioFeedback& scenario : feedback.scenarios) {
      document["tests"].push_back(
          {{"name", scenario.name},
           {"score", scenario.points.value_or(0)},
           {"max_score", scenario.max_points},
           {"status", scenario.status == Status::passed ? "passed" : "failed"},
           {"output", scenario_text(scenario)}});
    }
  }
  return document.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace avrhil
