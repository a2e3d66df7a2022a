// Builds and judges one submission, and writes its folder.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "harness/compile/builder.hpp"
#include "harness/grade/grade_json.hpp"
#include "harness/grade/rubric.hpp"
#include "harness/grade/submissions.hpp"

namespace avrhil {

class Grader {
 public:
  // A host that cannot build is no reason to stop, as images can still be judged.
  Grader(const Rubric& rubric, const BuildOptions& options, std::filesystem::path out);

  // Reuses what an earlier run left, as far as it still holds. Whatever it throws is a fault of the
  // suite or the host, never of the submission.
  GradeRecord grade(const Submission& submission) const;
  GradeRecord mark_as_not_judged(const Submission& submission, const std::string& cause) const;

 private:
  GradeRecord blank_record(const Submission& submission) const;
  std::optional<GradeRecord> earlier_record(const Submission& submission) const;
  std::shared_ptr<const Image> make_image(const SourceTree& source, const BoardDescription& board,
                                          const std::optional<GradeRecord>& earlier,
                                          GradeRecord& record) const;
  RunResults run(const Suite& suite, const Submission& submission) const;
  GradeRecord save(const GradeRecord& record, const RunResults& run) const;

  const Rubric& rubric_;
  std::filesystem::path out_;
  std::optional<Builder> builder_;
  std::string host_problem_;
  std::string run_fingerprint_;
};

}  // namespace avrhil
