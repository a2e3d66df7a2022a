#include "harness/grade/grader.hpp"

#include "harness/compile/digest.hpp"
#include "harness/compile/target.hpp"
#include "harness/grade/class_folder.hpp"
#include "harness/grade/feedback.hpp"
#include "harness/result/result_json.hpp"
#include "harness/support/escape.hpp"
#include "harness/support/output_file.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

constexpr const char* record_file = "grade.json";
constexpr const char* feedback_file = "feedback.html";
constexpr const char* gradescope_file = "results.json";
constexpr const char* run_file = "run.json";
constexpr const char* elf_file = "firmware.elf";
constexpr const char* hex_file = "firmware.hex";

// The firmware alone decides how much it prints and how often its pins change.
bool is_firmware_flood(const Result& result) {
  return result.status == Status::error && (result.message.ends_with("--max-trace-events") ||
                                            result.message.ends_with("--max-serial-bytes"));
}

}  // namespace

Grader::Grader(const Rubric& rubric, const BuildOptions& options, fs::path out)
    : rubric_(rubric), out_(std::move(out)) {
  try {
    builder_.emplace(options).check_host();
  } catch (const std::exception& error) {
    builder_.reset();
    host_problem_ = error.what();
  }
  // A rebuilt avrhil of the same version may judge otherwise too.
  std::error_code ignored;
  const Limits& limits = options.limits;
  run_fingerprint_ = Digest()
                         .add(rubric.digest)
                         .add(rubric.suite.name)
                         .add_stamps(fs::read_symlink("/proc/self/exe", ignored))
                         .add({reinterpret_cast<const char*>(&limits), sizeof limits})
                         .add(rubric.options.fast_forward ? "fast-forward" : "")
                         .text();
}

GradeRecord Grader::blank_record(const Submission& submission) const {
  return {{.name = submission.name,
           .marks = std::vector<Mark>(rubric_.criteria.size()),
           .has_own_board = submission.board.has_value()}};
}

std::optional<GradeRecord> Grader::earlier_record(const Submission& submission) const {
  const fs::path folder = student_folder(out_, submission.name);
  try {
    GradeRecord record = record_from_json(read_text_file(folder / record_file), record_file);
    if (record.grade.status == GradeStatus::error || !fs::exists(folder / feedback_file) ||
        !fs::exists(folder / gradescope_file)) {
      record.run_key.clear();
    }
    return record;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Returns null, with the record's status set, for an image that cannot be loaded on the board.
std::shared_ptr<const Image> Grader::make_image(const SourceTree& source,
                                                const BoardDescription& board,
                                                const std::optional<GradeRecord>& earlier,
                                                GradeRecord& record) const {
  const fs::path folder = student_folder(out_, source.name);
  const std::string given = find_project(source).image;
  std::string bytes;
  if (!given.empty()) {
    bytes = source.files.at(given);
  } else if (!builder_) {
    throw InputError(host_problem_);
  } else if (earlier && earlier->build_key == record.build_key && fs::exists(folder / elf_file)) {
    bytes =
        read_file_bytes(folder / elf_file, rubric_.options.limits.image_bytes, "--max-image-bytes");
    record.notes = earlier->notes;
  } else {
    fs::remove(folder / elf_file);
    BuiltImage built = builder_->build(source, target_of(board));
    bytes = std::move(built.bytes);
    record.notes = std::move(built.notes);
  }
  auto image = std::make_shared<Image>();
  try {
    *image = parse_image(bytes, printable_line(given.empty() ? source.name : given));
    check_image_fits(*image, board);
  } catch (const InputError& error) {
    record.grade.status = given.empty() ? GradeStatus::build_failed : GradeStatus::bad_image;
    record.grade.message = error.what();
    return nullptr;
  }
  image->path = folder / (bytes.starts_with("\177ELF") ? elf_file : hex_file);
  write_file(image->path, bytes);
  return image;
}

RunResults Grader::run(const Suite& suite, const Submission& submission) const {
  RunOptions options = rubric_.options;
  options.rerun_flags = {"--firmware", suite.image->path};
  if (submission.board) {
    options.rerun_flags.insert(options.rerun_flags.end(), {"--board", submission.board->string()});
  }
  RunResults run = run_suites({suite}, options);
  for (Result& result : run.scenarios) {
    result.status = is_firmware_flood(result) ? Status::failed : result.status;
  }
  return run;
}

// The record comes last: with it, the folder is complete.
GradeRecord Grader::save(const GradeRecord& record, const RunResults& run) const {
  const fs::path folder = student_folder(out_, record.grade.name);
  fs::remove(folder / record_file);
  if (run.scenarios.empty()) {
    for (const char* file : {run_file, elf_file, hex_file}) {
      fs::remove(folder / file);
    }
  } else {
    write_file(folder / run_file, results_to_json(run));
  }
  write_file(folder / feedback_file,
             feedback_page(record, rubric_.suite.name, rubric_.criteria, run.scenarios));
  write_file(folder / gradescope_file, gradescope_json(record, rubric_.criteria, run.scenarios));
  write_file(folder / record_file, record_to_json(record));
  return record;
}

GradeRecord Grader::grade(const Submission& submission) const {
  const Limits& limits = rubric_.options.limits;
  GradeRecord record = blank_record(submission);
  Suite suite = submission.board ? rubric_.suite_on(*submission.board) : rubric_.suite;
  const BoardDescription& board = suite.board.description;
  try {
    const SourceTree source = read_source_parts(submission.name, submission.parts, limits);
    record.build_key = Digest()
                           .add(source.digest())
                           .add(builder_ ? builder_->fingerprint() : "")
                           .add(key_of(board))
                           .text();
    record.run_key = Digest()
                         .add(record.build_key)
                         .add(run_fingerprint_)
                         .add(submission.board ? read_text_file(*submission.board, limits) : "")
                         .text();
    std::optional<GradeRecord> earlier = earlier_record(submission);
    if (earlier && earlier->run_key == record.run_key) {
      earlier->was_reused = true;
      return *earlier;
    }
    // An interrupted run must not leave the old record beside a new image.
    fs::remove(student_folder(out_, submission.name) / record_file);
    suite.image = make_image(source, board, earlier, record);
  } catch (const BuildError& error) {
    record.grade.status = GradeStatus::build_failed;
    record.grade.message = error.what();
    record.grade.missing_header = error.missing_header();
  }
  if (!suite.image) {
    return save(record, {});
  }
  const RunResults results = run(suite, submission);
  mark_results(results.scenarios, rubric_.criteria, record.grade);
  return save(record, results);
}

GradeRecord Grader::mark_as_not_judged(const Submission& submission,
                                       const std::string& cause) const {
  GradeRecord record = blank_record(submission);
  record.grade.message = printable(cause);
  return save(record, {});
}

}  // namespace avrhil
