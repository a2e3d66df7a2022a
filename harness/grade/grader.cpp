#include "harness/grade/grader.hpp"

#include <algorithm>

#include "harness/compile/digest.hpp"
#include "harness/compile/target.hpp"
#include "harness/device/device_spec.hpp"
#include "harness/grade/moment.hpp"
#include "harness/host/environment.hpp"
#include "harness/result/result_json.hpp"
#include "harness/runner/needs.hpp"
#include "harness/support/escape.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

// The firmware alone decides how much it prints and how often its pins change.
bool is_firmware_flood(const Result& result) {
  return result.status == Status::error && (result.message.ends_with("--max-trace-events") ||
                                            result.message.ends_with("--max-serial-bytes"));
}

std::string digest_of(const BoardFile& board, const Limits& limits) {
  Digest digest;
  digest.add(read_text_file(board.path, limits));
  for (const fs::path& file : device_files(board.description)) {
    digest.add(file.filename().string()).add(read_text_file(file, limits));
  }
  return digest.text();
}

std::string digest_of(const Image& image) {
  const auto text = [](const std::vector<std::uint8_t>& bytes) {
    return std::string(bytes.begin(), bytes.end());
  };
  return Digest().add(text(image.flash)).add(text(image.eeprom)).text();
}

std::vector<std::string> warnings_of(const GradeRecord& record,
                                     const std::vector<Result>& results) {
  std::vector<std::string> warnings = record.build_warnings;
  std::ranges::copy(record.assumptions, std::back_inserter(warnings));
  std::ranges::move(warnings_in(results), std::back_inserter(warnings));
  return warnings;
}

}  // namespace

Grader::Grader(const Rubric& rubric, const WiringFinder* finder, const BuildOptions& options,
               fs::path out)
    : rubric_(rubric), finder_(finder), out_(std::move(out)) {
  try {
    builder_.emplace(options).check_host();
  } catch (const std::exception& error) {
    builder_.reset();
    host_problem_ = error.what();
  }
  // A rebuilt avrhil of the same version may build and judge otherwise too.
  build_fingerprint_ =
      Digest().add(builder_ ? builder_->fingerprint() : "").add_stamps(own_program()).text();
  const Limits& limits = options.limits;
  run_fingerprint_ = Digest()
                         .add(rubric.digest)
                         .add(rubric.suite.name)
                         .add(finder != nullptr ? "find-wiring" : "")
                         .add({reinterpret_cast<const char*>(&limits), sizeof limits})
                         .add(rubric.options.fast_forward ? "fast-forward" : "")
                         .text();
}

GradeRecord Grader::blank_record(const Submission& submission) const {
  return {{.name = submission.name,
           .marks = std::vector<Mark>(rubric_.criteria.size()),
           .has_own_board = submission.board.has_value()}};
}

SourceTree Grader::read_submission(const Submission& submission) const {
  try {
    return read_source_parts(submission.name, submission.parts, rubric_.options.limits);
  } catch (const BuildError& error) {
    if (const std::string reason = reason_to_look_at(submission); !reason.empty()) {
      throw ReviewError(reason + '\n' + error.what());
    }
    throw;
  }
}

std::optional<GradeRecord> Grader::reuse(const std::optional<GradeRecord>& earlier,
                                         const GradeRecord& record) const {
  const StudentFolder folder(out_, record.grade.name);
  if (!earlier || earlier->run_key != record.run_key ||
      earlier->grade.status == GradeStatus::error || !folder.is_complete(*earlier)) {
    return std::nullopt;
  }
  GradeRecord reused = *earlier;
  reused.was_reused = true;
  if (reused.files.contains(StudentFolder::hidden_file)) {
    const std::optional<std::string> text = folder.intact(reused, StudentFolder::hidden_file);
    if (!text) {
      return std::nullopt;
    }
    const std::vector<Result> results = results_from_json(*text, "hidden results").scenarios;
    mark_results(results, rubric_.criteria, reused.grade);
    reused.grade.warnings = warnings_of(reused, results);
  }
  return reused;
}

std::string Grader::image_bytes(const BoardDescription& board,
                                const std::optional<GradeRecord>& earlier,
                                Findings& findings) const {
  GradeRecord& record = findings.record;
  if (!builder_) {
    throw HostError(host_problem_);
  }
  if (earlier && earlier->build_key == record.build_key) {
    const StudentFolder folder(out_, record.grade.name);
    if (auto bytes = folder.intact(*earlier, StudentFolder::elf_file)) {
      record.notes = earlier->notes;
      record.build_warnings = earlier->build_warnings;
      return std::move(*bytes);
    }
  }
  BuiltImage built = builder_->build(findings.source, target_of(board));
  record.notes = std::move(built.notes);
  record.build_warnings = std::move(built.warnings);
  return std::move(built.bytes);
}

// The linker names no variable, but it can be made to write the image all the same.
std::string Grader::advise_on_ram(const SourceTree& source, const BoardDescription& board) const {
  BuildTarget target = target_of(board);
  target.flags.emplace_back("-Wl,--noinhibit-exec");
  try {
    const Image image = parse_image(builder_.value().build(source, target).bytes, source.name);
    return describe_largest_variables(image, board.pinout.mcu);
  } catch (const InputError&) {
    return "";
  }
}

RunResults Grader::run(const Suite& suite) const {
  RunOptions options = rubric_.options;
  options.observers.push_back(moment_observer());
  options.rerun_flags = {"--firmware", suite.image->path};
  if (suite.board.path != rubric_.suite.board.path) {
    options.rerun_flags.insert(
        options.rerun_flags.end(),
        {"--board", suite.board.path.string(), "--params", rubric_.suite.board.path.string()});
    const std::vector<FaultKind>& allowed = rubric_.suite.board.allow;
    options.allow.insert(options.allow.end(), allowed.begin(), allowed.end());
  }
  RunResults run = run_suites({suite}, options);
  for (Result& result : run.scenarios) {
    result.status = is_firmware_flood(result) ? Status::failed : result.status;
  }
  for (Result& result : run.scenarios) {
    const Result* needed = deciding_result(run.scenarios, result.unmet_need);
    if (needed != nullptr && needed->status == Status::failed && result.status == Status::error) {
      note_unmet_need(*needed, result);
    }
  }
  return run;
}

// Nothing of a hidden scenario goes into the student's folder, so that it can be returned whole.
GradeRecord Grader::save(const Findings& findings, StudentFolder::Files files) const {
  GradeRecord stored = findings.record;
  if (RunResults run = findings.run; !run.scenarios.empty()) {
    for (Result& result : run.scenarios) {
      result.attachments.clear();
    }
    if (rubric_.has_hidden_scenario()) {
      files[StudentFolder::hidden_file] = results_to_json(run);
      run.scenarios = without_hidden(run.scenarios, rubric_.criteria);
      stored.grade.warnings = warnings_of(stored, run.scenarios);
      if (stored.grade.status == GradeStatus::error) {
        stored.grade.message.clear();
      }
      for (std::size_t index = 0; index < rubric_.criteria.size(); ++index) {
        if (rubric_.criteria[index].is_hidden) {
          stored.grade.marks[index].message.clear();
        }
      }
    }
    files[StudentFolder::run_file] = results_to_json(run);
  }
  const Feedback feedback = feedback_on(findings, rubric_.suite.name, rubric_.criteria);
  files[StudentFolder::feedback_file] = feedback_page(feedback);
  files[StudentFolder::gradescope_file] = gradescope_json(feedback);
  StudentFolder(out_, stored.grade.name).write(stored, files);
  return findings.record;
}

// `given` names the image if that is what was handed in.
GradeRecord Grader::judge(const Submission& submission, Suite suite, const std::string& given,
                          const std::string& bytes, Findings& findings) const {
  Grade& grade = findings.record.grade;
  const auto image = std::make_shared<Image>();
  try {
    *image = parse_image(bytes, printable_line(given.empty() ? submission.name : given));
    check_image_fits(*image, suite.board.description);
  } catch (const InputError& error) {
    grade.status = given.empty() ? GradeStatus::build_failed : GradeStatus::bad_image;
    grade.message = error.what();
    if (grade.message.find("bytes of RAM") != std::string::npos) {
      findings.advice = describe_largest_variables(*image, suite.board.description.pinout.mcu);
    }
    return save(findings);
  }
  const char* file =
      bytes.starts_with("\177ELF") ? StudentFolder::elf_file : StudentFolder::hex_file;
  image->path = StudentFolder(out_, submission.name).path() / file;
  suite.image = image;
  grade.image_digest = digest_of(*image);
  StudentFolder::Files files{{file, bytes}};
  // If the run is interrupted, the next has the image, and no old mark lies beside it.
  save(findings, files);

  std::string doubt;
  if (finder_ != nullptr && !submission.board) {
    suite.board.path = StudentFolder(out_, submission.name).path() / StudentFolder::board_file;
    FoundWiring found =
        finder_->find(suite, findings.source, [this](const Suite& each) { return run(each); });
    files[StudentFolder::board_file] = found.text;
    suite.board.description = std::move(found.board);
    findings.run = std::move(found.run);
    doubt = found.doubt;
    if (doubt.empty()) {
      findings.record.assumptions = std::move(found.assumptions);
    }
  } else {
    findings.run = run(suite);
    // Its [params] may hold the answers of a hidden scenario.
    if (finder_ != nullptr && suite.board.path.extension() == ".toml" &&
        !rubric_.has_hidden_scenario()) {
      files[StudentFolder::board_file] = read_text_file(suite.board.path, rubric_.options.limits);
    }
  }
  findings.board = suite.board.description;
  grade.wiring = wiring_changes(suite.board.description, rubric_.suite.board.description);
  grade.warnings = warnings_of(findings.record, findings.run.scenarios);
  mark_results(findings.run.scenarios, rubric_.criteria, grade);
  // A suite that finds the parts by itself gives no error for one that the teacher left out.
  if (grade.status == GradeStatus::failed) {
    grade.message = submission.board ? rubric_.parts_missing_from(suite.board.description) : doubt;
    if (!doubt.empty() || (!grade.message.empty() && grade.score(rubric_.criteria) == 0)) {
      grade.status = GradeStatus::error;
      grade.marks.assign(grade.marks.size(), {});
    }
  }
  return save(findings, files);
}

GradeRecord Grader::grade(const Submission& submission) const {
  const Limits& limits = rubric_.options.limits;
  Findings findings{blank_record(submission)};
  GradeRecord& record = findings.record;
  Suite suite = submission.board ? rubric_.suite_on(*submission.board) : rubric_.suite;
  const BoardDescription& board = suite.board.description;
  std::string given;
  std::string bytes;
  try {
    const SourceTree& source = findings.source = read_submission(submission);
    if (finder_ != nullptr && !submission.board && find_project(source).image.empty()) {
      suite = finder_->suite_for(source);
    }
    record.build_key =
        Digest().add(source.digest()).add(build_fingerprint_).add(key_of(board)).text();
    record.run_key = Digest()
                         .add(record.build_key)
                         .add(run_fingerprint_)
                         .add(submission.board ? digest_of(suite.board, limits) : "")
                         .text();
    const std::optional<GradeRecord> earlier = StudentFolder(out_, submission.name).record();
    if (const std::optional<GradeRecord> reused = reuse(earlier, record)) {
      return *reused;
    }
    given = find_project(source).image;
    bytes = given.empty() ? image_bytes(board, earlier, findings) : source.files.at(given);
  } catch (const BuildError& error) {
    record.grade.status = GradeStatus::build_failed;
    record.grade.message = error.what();
    record.grade.missing_header = error.missing_header();
    findings.advice = is_short_of_ram(error.what()) ? advise_on_ram(findings.source, board) : "";
    return save(findings);
  } catch (const ReviewError& error) {
    record = blank_record(submission);
    record.grade.message = printable(error.what());
    findings.is_about_hand_in = true;
    return save(findings);
  }
  return judge(submission, suite, given, bytes, findings);
}

GradeRecord Grader::mark_as_not_judged(const Submission& submission,
                                       const std::string& cause) const {
  GradeRecord record = blank_record(submission);
  record.grade.message = printable(cause);
  try {
    save({record});
  } catch (const InputError& error) {
    record.grade.message += (cause == error.what() ? "" : '\n' + printable(error.what())) +
                            "; whatever that folder holds is out of date";
  }
  return record;
}

}  // namespace avrhil
