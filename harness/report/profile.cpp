#include "harness/report/profile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "harness/report/packing.hpp"
#include "harness/support/escape.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Profile::Line, function_file, function, file, line, inlined)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Profile::Calls, count, cycles)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Profile::Stretch, cycles, microseconds, place)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Profile, cycles, calls, in_interrupts,
                                   longest_without_interrupts)

namespace {

const char* const profile_attachment = "profile";
constexpr std::size_t most_profile_bytes = 64ULL << 20;
constexpr std::size_t functions_shown = 10;

void add(const Profile& part, Profile& sum) {
  for (const auto& [line, cycles] : part.cycles) {
    sum.cycles[line] += cycles;
  }
  for (const auto& [ends, calls] : part.calls) {
    sum.calls[ends].count += calls.count;
    sum.calls[ends].cycles += calls.cycles;
  }
  sum.in_interrupts += part.in_interrupts;
  if (part.longest_without_interrupts.cycles > sum.longest_without_interrupts.cycles) {
    sum.longest_without_interrupts = part.longest_without_interrupts;
  }
}

// A name that began with a number in brackets would stand for an earlier one.
std::string callgrind_name(const std::string& name) {
  const bool is_like_number = name.size() > 1 && name[0] == '(' && name[1] >= '0' && name[1] <= '9';
  return name.empty() ? "???" : (is_like_number ? "_" : "") + printable_line(name);
}

}  // namespace

std::uint64_t Profile::total() const {
  std::uint64_t sum = 0;
  for (const auto& [line, count] : cycles) {
    sum += count;
  }
  return sum;
}

void attach_profile(const Profile& profile, Result& result) {
  using Json = nlohmann::json;
  result.attachments[profile_attachment] =
      pack(Json(profile).dump(-1, ' ', false, Json::error_handler_t::replace));
}

Profile profile_of(const RunResults& run) {
  Profile sum;
  for (const Result& result : run.scenarios) {
    const auto attachment = result.attachments.find(profile_attachment);
    if (attachment == result.attachments.end() && result.status == Status::passed) {
      throw InputError(
          result.file,
          fmt::format("\"{}\" has no profile; run every shard with --profile", result.name));
    }
    if (attachment == result.attachments.end() || attachment->second.empty()) {
      continue;
    }
    try {
      const std::string text = unpack(attachment->second, most_profile_bytes).value_or("");
      add(nlohmann::json::parse(text).get<Profile>(), sum);
    } catch (const nlohmann::json::exception&) {
      throw InputError(result.file, fmt::format("the profile of \"{}\" is damaged", result.name));
    }
  }
  return sum;
}

std::string callgrind_report(const Profile& profile) {
  std::map<Profile::Line, std::string> records;
  for (const auto& [line, cycles] : profile.cycles) {
    records[line] = fmt::format("{} {}\n", line.line, cycles);
  }
  for (const auto& [ends, calls] : profile.calls) {
    const auto& [from, to] = ends;
    records[from] +=
        fmt::format("cfi={}\ncfn={}\ncalls={} {}\n{} {}\n", callgrind_name(to.function_file),
                    callgrind_name(to.function), calls.count, to.line, from.line, calls.cycles);
  }
  std::string text = fmt::format(
      "# callgrind format\nversion: 1\ncreator: avrhil\npositions: line\nevents: Cycles\n"
      "summary: {}\n",
      profile.total());
  const Profile::Line* previous = nullptr;
  for (const auto& [line, record] : records) {
    const bool is_new = previous == nullptr || previous->function != line.function ||
                        previous->function_file != line.function_file;
    if (is_new) {
      text += fmt::format("\nfl={}\nfn={}\n", callgrind_name(line.function_file),
                          callgrind_name(line.function));
    }
    if (line.file != (is_new ? line.function_file : previous->file)) {
      text += fmt::format("fi={}\n", callgrind_name(line.file));
    }
    text += record;
    previous = &line;
  }
  return text;
}

std::string summarise_profile(const Profile& profile) {
  struct Row {
    std::string name;
    std::uint64_t cycles = 0;
    std::uint64_t calls = 0;
  };
  std::map<std::tuple<std::string, std::string, std::string>, Row> functions;
  for (const auto& [line, cycles] : profile.cycles) {
    Row& row = functions[{line.function_file, line.function, line.inlined}];
    row.name = line.inlined.empty()
                   ? line.function
                   : fmt::format("{} (inlined in {})", line.inlined, line.function);
    row.cycles += cycles;
  }
  for (const auto& [ends, calls] : profile.calls) {
    functions[{ends.second.function_file, ends.second.function, ""}].calls += calls.count;
  }
  std::vector<Row> rows;
  for (const auto& [key, row] : functions) {
    if (row.cycles > 0) {
      rows.push_back(row);
    }
  }
  std::ranges::stable_sort(rows, std::greater(), &Row::cycles);
  rows.resize(std::min(rows.size(), functions_shown));

  const auto share = [total = std::max<std::uint64_t>(profile.total(), 1)](std::uint64_t cycles) {
    return 100 * static_cast<double>(cycles) / static_cast<double>(total);
  };
  std::string text = fmt::format("Profile of {} cycles\n\n  {:>7} {:>12} {:>9}  function\n",
                                 profile.total(), "share", "own cycles", "calls");
  for (const Row& row : rows) {
    text += fmt::format("  {:5.1f} % {:12} {:>9}  {}\n", share(row.cycles), row.cycles,
                        row.calls > 0 ? std::to_string(row.calls) : "", printable_line(row.name));
  }
  text += fmt::format("\n  in interrupts   {:.2f} % ({} cycles)\n", share(profile.in_interrupts),
                      profile.in_interrupts);
  const Profile::Stretch& longest = profile.longest_without_interrupts;
  return text +
         (longest.cycles == 0
              ? "  interrupts off  they were never turned off, once on\n"
              : fmt::format("  interrupts off  at most {} cycles ({:.1f} us), from {}\n",
                            longest.cycles, longest.microseconds, printable_line(longest.place)));
}

}  // namespace avrhil
