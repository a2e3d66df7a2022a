// avrhil grade: a class's submissions, judged by one suite.
#include "harness/cli/class_console.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/merge_grades.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/cli/source_options.hpp"
#include "harness/grade/class_folder.hpp"
#include "harness/grade/class_reports.hpp"
#include "harness/support/escape.hpp"

namespace avrhil {
namespace {

constexpr std::uint64_t most_grading_seeds = 10'000;

GradedClass grade_or_explain(const ClassRun& plan) {
  try {
    return grade_class(plan);
  } catch (const InputError& error) {
    if (!mark_as_out_of_date(plan.out, error.what())) {
      throw;
    }
    throw InputError(std::string(error.what()) + "\nThe marks in " +
                     printable_line(plan.out.string()) + " are from an earlier run.");
  }
}

int grade(const Arguments& arguments) {
  ClassConsole console;
  ClassRun plan{.suite = arguments.texts("SUITE").front(),
                .submissions = arguments.texts("SUBMISSIONS").front(),
                .out = arguments.texts("--out").front(),
                .boards = arguments.text("--boards"),
                .run = {.first_seed = arguments.number("--seed").value_or(1),
                        .seeds = arguments.number("--seeds", 1, most_grading_seeds).value_or(1),
                        .jobs = read_jobs(arguments),
                        .shard = read_shard(arguments),
                        .fast_forward = !arguments.has("--no-fast-forward"),
                        .translate = !arguments.has("--no-translate"),
                        .limits = read_limits(arguments)},
                .build = read_build_options(arguments),
                .finds_wiring = arguments.has("--find-wiring"),
                .roster = read_roster_choice(arguments),
                .progressed = [&](const auto&... news) { console.show(news...); }};
  read_verdict_options(arguments, plan.run);
  const GradedClass graded = grade_or_explain(plan);
  print_class_summary(write_class(graded.grades, graded.roster, plan.out), plan.out);
  return exit_status(graded.grades);
}

Command grade_command() {
  Command command{
      .name = "grade",
      .summary = "Build and judge every submission of a class",
      .description =
          "It writes grades.csv, a class page, and for each student a feedback page and a "
          "Gradescope results.json. A rerun redoes only what has changed. The exit status is 0 "
          "when every submission was judged, whatever it earned, and 2 when one was not.",
      .options =
          {{.name = "SUITE", .help = "The scenarios to judge by", .is_required = true},
           {.name = "SUBMISSIONS",
            .help = "A folder or an archive, with a file or a folder for each student",
            .is_required = true},
           {.name = "--out", .value = "DIR", .help = "The folder to write", .is_required = true},
           {"--boards", "DIR",
            "A folder with a NAME.toml for each submission that has its own wiring"},
           {"--find-wiring", "", "Work out how each submission is wired"},
           {"--seed", "N", "The first seed (default: 1)"},
           {"--seeds", "N", "Run each scenario with N seeds; it must pass with all"},
           jobs_option(),
           shard_option(),
           no_fast_forward_option(),
           no_translate_option()},
      .examples = {{"avrhil grade demo:rubric submissions.zip --out graded",
                    "Grade a download of Simon games by the shipped rubric."},
                   {"avrhil grade lab3 class --out graded --boards wiring --libraries libs",
                    "Grade with some students' own wiring, and the course's libraries."}},
      .run = grade};
  for (const auto& more :
       {roster_options(), verdict_options(), source_options(), limit_options()}) {
    command.options.insert(command.options.end(), more.begin(), more.end());
  }
  return command;
}

const AddCommand grade_added(40, grade_command);

}  // namespace
}  // namespace avrhil
