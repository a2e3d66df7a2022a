// avrhil merge: the shards of a run, as one set of reports.
#include "harness/result/merge.hpp"

#include "harness/cli/merge_grades.hpp"
#include "harness/cli/run_feature.hpp"
#include "harness/report/console.hpp"
#include "harness/result/result_json.hpp"
#include "simulator/support/text_file.hpp"

namespace avrhil {
namespace {

// Results with timelines are far larger than any file that a person writes.
constexpr std::uint64_t usual_results_bytes = 1ULL << 30;

std::vector<RunFeature> merge_features() {
  std::vector<RunFeature> features = all_run_features();
  std::erase_if(features, [](const RunFeature& feature) { return !feature.is_for_merge_too; });
  return features;
}

int merge(const Arguments& arguments) {
  if (const std::optional<int> status = merge_grades(arguments)) {
    return *status;
  }
  RunPlan plan;
  for (const RunFeature& feature : merge_features()) {
    feature.apply(arguments, plan);
  }
  outdate_outputs(merge_features(), arguments, arguments.texts("RESULTS"));
  const Limits limits{.text_bytes =
                          arguments.number("--max-text-bytes", 1).value_or(usual_results_bytes)};
  std::vector<ShardResults> shards;
  for (const std::string& path : arguments.texts("RESULTS")) {
    shards.push_back({path, results_from_json(read_text_file(path, limits), path)});
  }
  const RunResults run = merge_shards(std::move(shards));

  ConsoleReport console(stdout, {.is_quiet = true});
  for (const Result& result : run.scenarios) {
    console.show_result(result);
  }
  console.show_summary(run);
  return plan.finish(run);
}

void report_merge_error(const Arguments& arguments, const std::exception& error) {
  put_error_in_outputs(merge_features(), arguments, error, StaleOutputs::Reach::earlier_reports,
                       arguments.texts("RESULTS"));
}

Command merge_command() {
  Command command{
      .name = "merge",
      .summary = "Join the results of a run's shards",
      .description =
          "A shard is a part of a run, made with --shard. The reports and the exit status are "
          "those of the whole run. It refuses a missing or repeated shard, and shards of different "
          "runs. It can also convert the JSON of one whole run to other reports.",
      .options =
          {{.name = "RESULTS",
            .help =
                "Each shard's --json file from avrhil run, or its --out folder from avrhil grade",
            .is_required = true,
            .repeats = true}},
      .examples = {{"avrhil merge shard-*.json --junit results.xml",
                    "Make one JUnit report from all the shards."}},
      .run = merge,
      .on_error = report_merge_error};
  for (const RunFeature& feature : merge_features()) {
    command.options.insert(command.options.end(), feature.options.begin(), feature.options.end());
  }
  for (const Option& option : merged_grades_options()) {
    command.options.push_back(option);
  }
  command.options.push_back(
      {.name = "--max-text-bytes",
       .value = "N",
       .help = "Size of a file of results (default: " + std::to_string(usual_results_bytes) + ")",
       .group = "Limits"});
  return command;
}

const AddCommand merge_added(50, merge_command);

}  // namespace
}  // namespace avrhil
