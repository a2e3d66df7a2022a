#include "harness/grade/class_run.hpp"

#include <algorithm>

#include "harness/compile/digest.hpp"
#include "harness/grade/class_folder.hpp"
#include "harness/grade/grader.hpp"
#include "harness/host/worker_pool.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

// The grader's own folders may lie among the submissions, but none may be that folder.
std::vector<fs::path> own_folders(const ClassRun& plan, const Rubric& rubric) {
  std::vector<fs::path> folders = plan.build.libraries;
  folders.insert(folders.end(),
                 {plan.out, plan.out / "students", rubric.suite.folder, plan.boards.value_or("")});
  std::error_code ignored;
  for (const fs::path& folder : folders) {
    if (fs::equivalent(folder, plan.submissions, ignored)) {
      throw InputError(plan.submissions.string(),
                       "the submissions need a folder of their own, apart from the suite, --out, "
                       "--boards and --libraries");
    }
  }
  return folders;
}

ClassGrades empty_grades(const Rubric& rubric, const std::vector<Submission>& submissions,
                         const ClassRun& plan) {
  Digest id;
  id.add(rubric.digest + (plan.finds_wiring ? " --find-wiring" : ""));
  for (const Submission& submission : submissions) {
    id.add(submission.name);
  }
  return {id.text(), rubric.suite.name, plan.run.shard, submissions.size(), rubric.criteria};
}

}  // namespace

GradedClass grade_class(const ClassRun& plan) {
  const InterruptGuard guard;
  Rubric rubric = read_rubric(plan.suite, plan.run);
  std::vector<fs::path> ignored = own_folders(plan, rubric);
  std::optional<WiringFinder> finder;
  if (plan.finds_wiring) {
    finder.emplace(rubric);
  }
  std::optional<Roster> roster;
  if (plan.roster) {
    roster = read_roster(*plan.roster, rubric.suite.name, plan.run.limits);
    ignored.push_back(plan.roster->file);
  }
  std::optional<TemporaryFolder> unpacked;
  const fs::path folder =
      fs::is_regular_file(plan.submissions)
          ? unpack_class(plan.submissions, unpacked.emplace().path(), plan.run.limits)
          : plan.submissions;
  std::vector<Submission> submissions = find_submissions(folder, ignored, plan.run.limits);
  if (plan.boards) {
    assign_boards(*plan.boards, submissions);
  }
  remove_class_reports(plan.run.shard, plan.out);
  try_empty_sketch(rubric);

  ClassGrades grades = empty_grades(rubric, submissions, plan);
  std::vector<std::string> names;
  for (std::size_t index = 0; index < submissions.size(); ++index) {
    names.push_back(submissions[index].name);
    if (plan.run.shard.holds(index)) {
      grades.grades.push_back({.index = index});
    }
  }
  grades.notices = clear_former_students(plan.out, names);
  std::ranges::copy(parts_used_in_vain(rubric), std::back_inserter(grades.notices));
  ClassProgress progress{grades.grades.size()};
  // A class of one, as on Gradescope, spends the processors on its scenarios.
  rubric.options.jobs =
      std::max<std::size_t>(plan.run.jobs / std::max<std::size_t>(progress.total, 1), 1);
  rubric.options.shard = {};
  BuildOptions build = plan.build;
  build.is_hurried = true;
  const Grader grader(rubric, finder ? &*finder : nullptr, build, plan.out);

  const auto work = [&](std::size_t task) {
    return record_to_json(grader.grade(submissions[grades.grades[task].index]));
  };
  const auto done = [&](std::size_t task, const WorkerOutcome& outcome) {
    Grade& grade = grades.grades[task];
    GradeRecord record =
        outcome.kind == WorkerOutcome::Kind::returned
            ? record_from_json(outcome.text, "a worker")
            : grader.mark_as_not_judged(submissions[grade.index],
                                        outcome.kind == WorkerOutcome::Kind::threw
                                            ? outcome.text
                                            : "its worker process " + outcome.text);
    const Submission& submission = submissions[grade.index];
    record.grade.index = grade.index;
    record.grade.site = submission.site;
    record.grade.id = submission.id;
    record.grade.is_late = submission.is_late;
    grade = std::move(record.grade);
    // The compiler's whole message is in the student's folder.
    if (grade.status != GradeStatus::error) {
      grade.message = headline(grade.message);
    }
    ++progress.done;
    progress.reused += record.was_reused ? 1 : 0;
    plan.progressed(progress, &grade, grades.criteria);
  };
  plan.progressed(progress, nullptr, grades.criteria);
  run_in_workers({progress.total, work, done}, plan.run.jobs);
  return {std::move(grades), std::move(roster)};
}

}  // namespace avrhil
