#include "harness/compile/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <map>
#include <set>

#include "harness/compile/atmel_assembly.hpp"
#include "harness/compile/digest.hpp"
#include "harness/compile/project_build.hpp"
#include "harness/compile/readings.hpp"
#include "harness/compile/target.hpp"
#include "harness/support/escape.hpp"
#include "simulator/image/image.hpp"
#include "simulator/mcu/chips/compiler_name.hpp"

namespace avrhil {
namespace {

constexpr std::size_t most_tries_of_forks = 16;
// Stored images are built again when this changes, as it must with the rules that make them.
constexpr int edition_of_rules = 5;

// The caller's choice comes first. A clock goes with the board that it was given for.
BoardDescription choose_board(const BuildTarget& wanted, const Project& source) {
  const BuildTarget& project = source.target;
  if (wanted.name || !project.name) {
    return board_of({wanted.name, wanted.clock || wanted.name ? wanted.clock : project.clock});
  }
  try {
    return board_of({project.name, wanted.clock ? wanted.clock : project.clock});
  } catch (const InputError& error) {
    throw BuildError(printable_line(fmt::format(
        "{}: {}; --target chooses one",
        source.settings_file.empty() ? source.main_file : source.settings_file, error.what())));
  }
}

std::string fork_name(const std::string& folder) {
  return printable_line(folder.starts_with('/') ? folder : "the program's own copy");
}

// Every way to choose among libraries that share a header, starting with the IDE's.
class ForkTries {
 public:
  bool has_next() const { return next_ < std::min(tries_.size(), most_tries_of_forks); }
  Forks next() { return {tries_[next_++]}; }

  void note_failure(const Forks& forks, const std::string& message) {
    std::set<std::string> names;
    for (const Forks::Choice& choice : forks.choices) {
      names.insert(fork_name(choice.folder));
      tried_[choice.header].insert(fork_name(choice.folder));
      std::set<std::string> passed_over = forks.passed_over;
      passed_over.insert(choice.folder);
      if (!choice.is_last && std::find(tries_.begin(), tries_.end(), passed_over) == tries_.end()) {
        tries_.push_back(passed_over);
      }
    }
    if (messages_.insert(message).second && messages_.size() > 1) {
      other_errors_ +=
          fmt::format("\nWith {}:\n{}", list_choices({names.begin(), names.end()}), message);
    }
  }

  // What to add to the first try's error.
  std::string account() const {
    std::string text;
    for (const auto& [header, names] : tried_) {
      if (names.size() < 2) {
        continue;
      }
      text += fmt::format("\n{} is in more than one library, and each was tried: {}",
                          printable_line(header), list_choices({names.begin(), names.end()}));
    }
    return text + other_errors_;
  }

 private:
  std::vector<std::set<std::string>> tries_{1};
  std::size_t next_ = 0;
  std::map<std::string, std::set<std::string>> tried_;  // by header
  std::set<std::string> messages_;
  std::string other_errors_;
};

void add_notes_on_forks(const Forks& forks, std::vector<std::string>& notes) {
  std::set<std::string> headers;
  for (const Forks::Choice& choice : forks.choices) {
    if (!forks.passed_over.empty() && headers.insert(choice.header).second) {
      notes.push_back(fmt::format("{} is in more than one library; the program builds with {}",
                                  printable_line(choice.header), fork_name(choice.folder)));
    }
  }
}

// Projects name PlatformIO's Arduino framework out of habit, also for chips that no core serves.
bool needs_core(const SourceTree& tree, const Project& project) {
  return !project.tabs.empty() || project.main_file.empty() ||
         !defines_function(tree.files.at(project.main_file), "main") ||
         std::ranges::any_of(project.sources, [&](const std::string& file) {
           return includes_arduino_h(tree.files.at(file));
         });
}

// A project's flags were written for another release of the compiler, which is no fault of its own.
// Returns whether any was among them.
bool drop_flags(const std::vector<std::string>& unknown, std::vector<Project>& readings) {
  bool has_dropped = false;
  for (Project& project : readings) {
    std::vector lists{&project.flags.added, &project.flags.for_c, &project.flags.for_cpp,
                      &project.flags.for_own_sources};
    for (BundledLibrary& library : project.libraries) {
      lists.push_back(&library.flags);
    }
    for (const std::string& flag : unknown) {
      std::size_t count = 0;
      for (std::vector<std::string>* list : lists) {
        count += std::erase(*list, flag);
      }
      if (count > 0) {
        has_dropped = true;
        project.warnings.push_back(printable_line(fmt::format(
            "{}: the flag {} is left out, as this avr-gcc lacks it", project.settings_file, flag)));
      }
    }
  }
  return has_dropped;
}

void warn_if_too_big(const Platforms& platforms, BuiltImage& built) {
  const std::optional<std::uint32_t> room = platforms.room_for_sketch(built.board);
  if (!room || built.bytes.size() <= *room) {
    return;
  }
  if (const std::uint32_t size = parse_image(built.bytes, "the image").flash_used; size > *room) {
    built.warnings.push_back(fmt::format(
        "the sketch takes {} bytes of flash, but the bootloader of the board \"{}\" leaves {}, so "
        "the Arduino IDE would refuse it",
        size, built.board.pinout.board, *room));
  }
}

}  // namespace

Builder::Builder(BuildOptions options) : tools_(std::move(options)), prebuilt_(tools_) {
  const Limits& limits = tools_.options.limits;
  Digest digest;
  for (const std::string& flag : tools_.options.flags) {
    digest.add(flag);
  }
  fingerprint_ =
      digest.add(prebuilt_.fingerprint())
          .add(fmt::format("{} {} {} {} {} {} {}", edition_of_rules, tools_.options.debug,
                           tools_.options.sandbox, limits.build_seconds, limits.build_bytes,
                           limits.image_bytes, limits.text_bytes))
          .text();
}

void Builder::check_host() const {
  build_known_good_program(board_of({}), false);
}

void Builder::build_known_good_program(BoardDescription board, bool uses_arduino) const {
  // These may rightly suit only the real program. The others show a flag that the compiler lacks.
  std::erase_if(board.build_flags, [](const std::string& flag) {
    return flag.starts_with("-D") || flag.starts_with("-include") || flag.starts_with("-Wl") ||
           flag.starts_with("-no");
  });
  SourceTree tree{.name = "a test program"};
  if (uses_arduino) {
    tree.files["test.ino"] = "void setup() { Serial.begin(9600); }\nvoid loop() { delay(1); }\n";
  } else {
    tree.files["read.c"] = "#include <avr/io.h>\nint read(void) { return SREG; }\n";
    tree.files["main.cpp"] = "extern \"C\" int read();\nint main() { return read(); }\n";
  }
  try {
    const Project project = find_project(tree);
    Forks forks;
    auto seconds_left = static_cast<double>(tools_.options.limits.build_seconds);
    ProjectBuild(tools_, tree, project, board, forks, seconds_left).run(prebuilt_);
  } catch (const HostError&) {
    throw;
  } catch (const std::exception& error) {
    throw HostError(fmt::format(
        "nothing can be built {}: {}",
        board.build_flags.empty() ? "on this host" : "with the build flags that were given",
        error.what()));
  }
}

// When all fail, the error is the likeliest reading's, unless some try failed through no fault of
// the source: that one might have been right.
BuiltImage Builder::try_each(const SourceTree& tree, std::vector<Project> readings,
                             const BoardDescription& board, double seconds_left) const {
  std::optional<BuildError> first_error;
  std::exception_ptr other_cause;
  std::string account;
  bool may_go_on = true;
  for (std::size_t index = 0; index < readings.size() && may_go_on; ++index) {
    const Project project = readings[index];
    if (!project.image.empty()) {
      return {tree.files.at(project.image), board, project.notes, project.warnings};
    }
    ForkTries tries;
    while (tries.has_next() && may_go_on) {
      Forks forks = tries.next();
      try {
        BuiltImage built{"", board, project.notes, project.warnings};
        if (project.is_atmel_assembly) {
          built.bytes = assemble(tools_, tree, project, board, seconds_left, built.warnings);
          return built;
        }
        ProjectBuild build(tools_, tree, project, board, forks, seconds_left);
        built.bytes = build.run(prebuilt_);
        built.notes = build.notes();
        add_notes_on_forks(forks, built.notes);
        if (project.uses_arduino) {
          warn_if_too_big(tools_.platforms, built);
        }
        return built;
      } catch (const BuildError& error) {
        if (drop_flags(unknown_flags_in(error.what()), readings)) {
          return try_each(tree, readings, board, seconds_left);
        }
        const bool is_later_try = first_error.has_value();
        first_error = first_error.value_or(error);
        may_go_on = dynamic_cast<const BuildLimitError*>(&error) == nullptr;
        tries.note_failure(forks, error.what());
        if (!may_go_on && is_later_try && !other_cause) {
          other_cause = std::make_exception_ptr(ReviewError(
              printable_line(tree.name),
              fmt::format("a limit was reached before every way to build it was tried:\n{}",
                          error.what())));
        }
      } catch (const LibraryError& error) {
        other_cause = other_cause ? other_cause : std::current_exception();
        tries.note_failure(forks, error.what());
      } catch (const CrashError&) {
        other_cause = other_cause ? other_cause : std::current_exception();
        const bool uses_lto =
            project.uses_arduino || std::ranges::count(project.flags.added, "-flto") > 0;
        if (uses_lto && !project.avoids_lto && !tools_.options.debug) {
          readings.push_back(project);
          readings.back().avoids_lto = true;
          readings.back().notes.emplace_back(
              "the compiler crashed, so it was built without link-time optimisation");
        }
      }
    }
    account = index == 0 ? tries.account() : account;
  }
  if (other_cause || !first_error) {
    std::rethrow_exception(other_cause);
  }
  for (const std::string& note : readings.front().notes) {
    account += "\nnote: " + note;
  }
  for (const std::string& warning : readings.front().warnings) {
    account += "\nwarning: " + warning;
  }
  throw BuildError(first_error->what() + account, first_error->missing_header());
}

BuiltImage Builder::build(const SourceTree& tree, const BuildTarget& target) const {
  std::vector<Project> readings = readings_of(tree, target);
  const Project& project = readings.front();
  BoardDescription board = choose_board(target, project);
  board.pinout.mcu = compiler_name(board.pinout.mcu);
  board.build_flags = target.flags;
  board.build_flags.insert(board.build_flags.end(), tools_.options.flags.begin(),
                           tools_.options.flags.end());
  if (!project.image.empty()) {
    return {tree.files.at(project.image), board};
  }
  const bool does_without_core =
      project.uses_arduino && !tools_.platforms.has_core(board) && !needs_core(tree, project);
  const std::string meant_chip = compiler_name(chip_of(project.target));
  for (Project& reading : readings) {
    reading.uses_arduino = reading.uses_arduino && !does_without_core;
    if (!reading.settings_file.empty() && !meant_chip.empty() && meant_chip != board.pinout.mcu) {
      reading.notes.push_back(fmt::format("{} is for the {}, and is built for the {}",
                                          printable_line(reading.settings_file), meant_chip,
                                          board.pinout.mcu));
    }
  }
  if (project.is_atmel_assembly && !project.target.name && !target.name) {
    readings.front().notes.push_back(
        fmt::format("it names no chip, so it is assembled for the {}; --target chooses another",
                    board.pinout.mcu));
  }
  const std::string name = printable_line(tree.name);
  try {
    return try_each(tree, readings, board,
                    static_cast<double>(tools_.options.limits.build_seconds));
  } catch (const BuildError& error) {
    build_known_good_program(board, project.uses_arduino);
    throw BuildError(fmt::format("{}: does not build:\n{}", name, error.what()),
                     error.missing_header());
  } catch (const CrashError& error) {
    build_known_good_program(board, project.uses_arduino);
    throw ReviewError(
        name, fmt::format(
                  "the compiler crashed or was killed on this source, though it builds others:\n{}",
                  error.what()));
  } catch (const std::system_error& error) {
    throw HostError(fmt::format("the build could not do its work on this host: {}", error.what()));
  }
}

}  // namespace avrhil
