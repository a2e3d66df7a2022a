#include "harness/grade/feedback.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/grade/moment.hpp"
#include "harness/grade/student_words.hpp"
#include "harness/grade/suspect_lines.hpp"
#include "harness/grade/wiring/source_names.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

std::string explanation_of(GradeStatus status) {
  switch (status) {
    case GradeStatus::passed:
      return "Every scenario passed.";
    case GradeStatus::failed:
      return "Your program ran on a simulated board, and at least one scenario failed.";
    case GradeStatus::build_failed:
      return "The submission could not be built, so no scenario was run.";
    case GradeStatus::bad_image:
      return "The image could not be loaded, so no scenario was run.";
    default:
      return "The submission has not been graded: the teacher has to look at it, or at the "
             "grading setup. This is not a zero.";
  }
}

std::string row_of(const Result& result, const std::string& label) {
  const auto found = std::ranges::find(result.details, label, &ResultDetail::label);
  return found == result.details.end() ? "" : without_advice_to_teacher(found->text);
}

std::string sentence(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') {
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  }
  return text.empty() || text.ends_with('.') || text.ends_with('?') ? text : text + '.';
}

std::string summary_of(const Result& result, const Moment& moment) {
  if (!result.unmet_need.empty()) {
    return fmt::format("This scenario counts only when \"{}\" passes, so mend that one first.",
                       result.unmet_need);
  }
  const std::string after = moment.stimulus.empty() ? "" : "after " + moment.stimulus + ", ";
  if (const std::string fault = row_of(result, "fault"); !fault.empty()) {
    return sentence(fmt::format("{}your program crashed ({})", after, fault));
  }
  static const RE2 no_time(" within 0 ms$");
  std::string expected = row_of(result, "expected");
  RE2::Replace(&expected, no_time, " at once");
  if (expected.empty()) {
    return sentence(without_advice_to_teacher(result.message));
  }
  const std::string observed = row_of(result, "observed");
  // A check that names its own moment tells the whole story, which says more than its aim does.
  if (!row_of(result, "during").empty() && observed.find('\n') == std::string::npos &&
      !observed.empty()) {
    return sentence(observed) + ' ' + sentence("the test expected " + expected);
  }
  const std::string closest = row_of(result, "closest");
  const auto shown = [](const std::string& text) {
    return text.find('\n') == std::string::npos ? ' ' + text + '.' : '\n' + text;
  };
  return sentence(fmt::format("{}the test {}expected {}", after,
                              moment.check_began.empty()
                                  ? ""
                                  : "went on until " + moment.check_began + ", and then ",
                              expected)) +
         (!observed.empty()  ? " What the board did:" + shown(observed)
          : !closest.empty() ? " The closest that the board came:" + shown(closest)
                             : " That did not happen.");
}

std::vector<std::string> details_of(const Result& result) {
  // These are told elsewhere, or are about the suite.
  static const std::set<std::string> left_out{"expected", "observed", "fault",    "likely",
                                              "hint",     "needs",    "uses",     "during",
                                              "last",     "firmware", "called by"};
  std::vector<std::string> details;
  for (const ResultDetail& detail : result.details) {
    const std::string text = without_advice_to_teacher(detail.text);
    const bool is_told = detail.label == "closest" && row_of(result, "observed").empty();
    if (!text.empty() && !is_told && !left_out.contains(detail.label)) {
      details.push_back(fmt::format("{}: {}", detail.label, text));
    }
  }
  return details;
}

// Two failures with the same key have one cause. A long observation tells it whatever was expected.
std::string cause_key(const Result& result) {
  constexpr std::size_t telling_length = 60;
  const std::string observed = row_of(result, "observed");
  return without_times(observed.size() >= telling_length ? observed : result.message);
}

class Writer {
 public:
  Writer(const Findings& findings, Feedback& feedback) : findings_(findings), feedback_(feedback) {}

  void warn(const std::string& text) {
    if (!text.empty() && warned_.insert(without_times(text)).second) {
      feedback_.warnings.push_back(without_folders(in_students_words(text)));
    }
  }

  void describe(const Result& result, ScenarioFeedback& scenario) {
    const Moment moment = result.unmet_need.empty() ? moment_of(result) : Moment();
    scenario.summary = summary_of(result, moment);
    if (!result.unmet_need.empty()) {
      return;
    }
    warn(row_of(result, "likely"));
    const auto [first, is_new] = causes_.emplace(cause_key(result), result.name);
    if (!is_new) {
      scenario.summary = fmt::format("It failed in the same way as \"{}\".", first->second);
      return;
    }
    scenario.details = details_of(result);
    scenario.picture = moment.picture;
    scenario.events = moment.events;
    scenario.serial = result.serial;
    scenario.variables = describe_variables(findings_.source, moment.variables);
    // A wait says less than the call that led to it.
    static const RE2 wait(R"(delay(Microseconds)?\s*\([^;]*;\s*(/[/*].*)?)");
    const bool shows_caller =
        moment.caller_line > 0 && row_of(result, "fault").empty() &&
        RE2::FullMatch(quote_line(findings_.source, moment.file, moment.line).text, wait);
    scenario.line = shows_caller
                        ? quote_passage(findings_.source, moment.caller_file, moment.caller_line)
                        : quote_passage(findings_.source, moment.file, moment.line);
    scenario.line.remark = row_of(result, "fault").empty()
                               ? "That is only where the chip was. The mistake may be elsewhere."
                               : "That is where it crashed. The mistake may have come earlier.";
  }

 private:
  const Findings& findings_;
  Feedback& feedback_;
  std::set<std::string> warned_;
  std::map<std::string, std::string> causes_;
};

// A buzzer or an LCD that the assignment does not ask for is no lead to a mistake.
PinUsages without_extras(PinUsages usages, const Findings& findings) {
  const SourceNames names = read_source_names(findings.source, findings.board->pinout, {});
  const auto lacks = [&](const char* type) {
    return std::ranges::count(findings.board->parts, type, &PartDescription::type) == 0;
  };
  std::erase_if(usages, [&](const auto& usage) {
    const std::string& net = usage.first;
    const bool sounds =
        names.pins.sounded.contains(net) || words_for(net, names).contains("buzzer");
    return (sounds && lacks("buzzer")) || (names.pins.displayed.contains(net) && lacks("lcd"));
  });
  return usages;
}

void add_wiring(const Findings& findings, Feedback& feedback) {
  const bool has_failed = feedback.status == GradeStatus::failed;
  const PinUsages usages = has_failed ? pin_usages_in(findings.run.scenarios) : PinUsages();
  feedback.wiring = wiring_rows(*findings.board, usages);
  std::vector<std::string> unused;
  const PinUsages leads = has_failed ? without_extras(usages, findings) : usages;
  if (const auto pins = pins_with_no_part(*findings.board, leads); !pins.empty()) {
    feedback.stray_pins =
        fmt::format("Your program used {}, where this board has nothing.", list_choices(pins));
  }
  for (const WiringRow& row : feedback.wiring) {
    const RE2 pin(R"(\b)" + RE2::QuoteMeta(row.unused) + R"(\b)");
    const auto tells_of_it = [&](const std::string& warning) {
      return RE2::PartialMatch(warning, pin);
    };
    if (!row.unused.empty() && !feedback.stray_pins.empty() &&
        std::ranges::none_of(feedback.warnings, tells_of_it)) {
      unused.push_back(row.unused + " for " + row.part);
    }
  }
  if (!unused.empty()) {
    feedback.warnings.push_back(fmt::format(
        "your program never set up {}. {} Compare its pins with the wiring at the end of this page",
        list_choices(unused), feedback.stray_pins));
  }
}

std::string without_carriage_returns(std::string message) {
  static const RE2 line_end(R"((?m)\\r$)");
  RE2::GlobalReplace(&message, line_end, "");
  return message;
}

}  // namespace

std::string verdict_word(Status status) {
  return status == Status::error     ? "not judged"
         : status == Status::skipped ? "not run"
                                     : name_of(status);
}

Feedback feedback_on(const Findings& findings, const std::string& suite,
                     const std::vector<Criterion>& criteria) {
  const Grade& grade = findings.record.grade;
  Feedback feedback{grade.name,          suite,
                    grade.status,        grade.score(criteria),
                    max_score(criteria), explanation_of(grade.status)};
  if (grade.status == GradeStatus::build_failed || grade.status == GradeStatus::bad_image ||
      findings.is_about_hand_in) {
    feedback.message = without_folders(without_carriage_returns(grade.message));
    feedback.advice = explain_build_error(grade.message);
    feedback.advice += findings.advice.empty() ? "" : ' ' + findings.advice;
  }
  Writer writer(findings, feedback);
  const std::vector<Result> results = without_hidden(findings.run.scenarios, criteria);
  for (const Result& result : results) {
    for (const ResultWarning& warning : result.warnings) {
      writer.warn(warning_for_student(warning.message));
    }
    for (const ResultWarning& fault : result.allowed_faults) {
      writer.warn("this cost no points, but see that it is meant: " + fault.message);
    }
  }
  for (std::size_t index = 0; index < criteria.size(); ++index) {
    const Criterion& criterion = criteria[index];
    ScenarioFeedback& scenario = feedback.scenarios.emplace_back(
        ScenarioFeedback{criterion.name, grade.marks.at(index).status,
                         grade.points(index, criteria), criterion.max_points});
    const Result* result = deciding_result(results, criterion.name);
    if (scenario.status != Status::failed || result == nullptr) {
      continue;
    }
    scenario.hint = criterion.hint;
    if (criterion.is_hidden) {
      scenario.summary = "Your teacher keeps the details of this scenario hidden.";
    } else {
      writer.describe(*result, scenario);
    }
  }
  for (const auto& notes :
       {findings.record.assumptions, findings.record.build_warnings, findings.record.notes}) {
    for (const std::string& note : notes) {
      writer.warn(note);
    }
  }
  if (grade.status == GradeStatus::failed && findings.board) {
    // Where --find-wiring has put a part is no mistake of the student's.
    const bool was_found = !grade.wiring.empty() && !grade.has_own_board;
    feedback.suspects = suspect_lines(findings.source, was_found ? nullptr : &*findings.board);
  }
  if (findings.board && grade.status != GradeStatus::error) {
    add_wiring(findings, feedback);
  }
  return feedback;
}

}  // namespace avrhil
