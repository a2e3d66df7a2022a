// `avrhil play`.
#include <fmt/core.h>

#include <charconv>
#include <map>
#include <random>

#include "harness/bench/units.hpp"
#include "harness/bench/whereabouts.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/firmware.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/cli/source_options.hpp"
#include "harness/host/interrupt.hpp"
#include "harness/host/standard_streams.hpp"
#include "harness/host/terminal.hpp"
#include "harness/play/pipe_front_end.hpp"
#include "harness/play/record/recorder.hpp"
#include "harness/play/window_front_end.hpp"
#include "harness/support/escape.hpp"
#include "harness/support/shipped.hpp"
#include "simulator/support/error.hpp"

namespace avrhil {
namespace {

namespace fs = std::filesystem;

const std::map<std::string, std::string> line_ends{{"cr", "\r"}, {"crlf", "\r\n"}, {"lf", "\n"}};

// A game's name means the shipped game, unless a board of that name is here.
std::string locate_board(const std::string& name) {
  if (demo_name(name) || fs::is_regular_file(name) || find_board_file(name)) {
    return name;
  }
  const std::vector<std::string> games = shipped_games();
  if (std::find(games.begin(), games.end(), name) != games.end()) {
    return "demo:" + name;
  }
  if (!fs::exists(name)) {
    throw InputError(name,
                     "no such board file, folder or game; the games are " + list_choices(games));
  }
  return name;
}

double read_speed(const std::string& text) {
  double speed = 0;
  const char* const end = text.data() + text.size();
  if (text == "max") {
    return play::full_speed;
  }
  if (std::from_chars(text.data(), end, speed).ptr != end || !(speed > 0)) {
    throw InputError("--speed", quote(text) + " is neither a number above 0, such as 0.5, nor max");
  }
  return speed;
}

play::LiveOptions read_live_options(const Arguments& arguments) {
  play::LiveOptions options{.speed = read_speed(arguments.text("--speed").value_or("1")),
                            .eeprom = arguments.text("--eeprom"),
                            .gdb_port = arguments.number("--gdb", 0, UINT16_MAX),
                            .has_pty = arguments.has("--pty"),
                            .records = arguments.has("--record"),
                            .resets_on_open = arguments.has("--auto-reset")};
  if (options.resets_on_open && !options.has_pty) {
    throw InputError("--auto-reset", "it needs --pty, the port whose opening resets the board");
  }
  if (const auto length = arguments.text("--for")) {
    try {
      options.length = parse_duration(*length);
    } catch (const InputError& error) {
      throw InputError("--for", error.what());
    }
  }
  return options;
}

// A person gets another deal each time, and a script the same.
std::uint64_t read_seed(const Arguments& arguments) {
  const std::uint64_t drawn = 1 + std::random_device()() % 99999;
  return arguments.number("--seed").value_or(has_full_terminal() ? drawn : 1);
}

play::WindowOptions read_window_options(const Arguments& arguments, const fs::path& board) {
  const fs::path folder = fs::weakly_canonical(board).parent_path();
  play::WindowOptions options{folder.filename().string(), read_seed(arguments),
                              arguments.has("--mute")};
  if (const auto name = arguments.text("--enter")) {
    const auto found = line_ends.find(lower_case(*name));
    if (found == line_ends.end()) {
      throw InputError("--enter", "no line end " + quote(*name) + "; there are cr, crlf, lf");
    }
    options.enter = found->second;
  }
  return options;
}

void allow_faults(const Arguments& arguments, const BoardFile& board_file, Board& board) {
  for (const std::vector<FaultKind>& faults : {board_file.allow, read_allowed(arguments)}) {
    for (const FaultKind kind : faults) {
      board.diagnostics().allow(kind);
    }
  }
}

std::string replay_command(const Arguments& arguments, const std::string& script,
                           const std::string& board) {
  std::string command =
      fmt::format("avrhil run {} --board {}", shell_word(script), shell_word(board));
  for (const char* flag : {"--firmware", "--libraries"}) {
    for (const std::string& value : arguments.texts(flag)) {
      command += fmt::format(" {} {}", flag, shell_word(value));
    }
  }
  // With full line information, a source builds into another image.
  if (arguments.has("--debug") || arguments.has("--gdb")) {
    command += " --debug";
  }
  if (arguments.has("--no-sandbox")) {
    command += " --no-sandbox";
  }
  return command;
}

void tell(const std::string& text) {
  fmt::print(stderr, "avrhil: {}\n", printable(text));
}

void show_in_window(play::LiveBoard& live, const play::WindowOptions& options) {
  {
    play::WindowFrontEnd window(live, options);
    live.run(window);
  }
  for (const Warning& warning : live.board().diagnostics().warnings()) {
    tell("warning: " + warning.message);
  }
}

// An abort pauses nothing, since the chip halts by itself.
std::string describe_fault(play::LiveBoard& live) {
  Board& board = live.board();
  for (const Fault& fault : board.diagnostics().faults()) {
    if (fault.kind == FaultKind::abort && !board.diagnostics().allows(fault.kind) &&
        board.mcu().is_finished()) {
      return summarise_fault(board, fault);
    }
  }
  return live.describe_fault();
}

void tell_of_recording(const record::Recording& recording, const std::string& command) {
  tell(fmt::format("recorded {} inputs and {} checks; replay them with\n  {}", recording.inputs,
                   recording.checks, command));
  if (recording.weakened > 0) {
    tell(fmt::format("checks that did not hold on replay, and were weakened or left out: {}",
                     recording.weakened));
  }
  if (!recording.problem.empty()) {
    tell("error: the recording does not replay as it was played: " + recording.problem);
  }
}

int run_play(const Arguments& arguments) {
  reserve_standard_output();
  const Limits limits = read_limits(arguments);
  const play::LiveOptions live_options = read_live_options(arguments);
  const std::string board_name = locate_board(arguments.texts("BOARD").at(0));
  const BoardFile board_file = read_board_file(board_name, limits);
  std::optional<FirmwareReference> firmware;
  if (const auto name = arguments.text("--firmware")) {
    firmware = FirmwareReference{*name};
  }
  firmware = choose_firmware(board_file, firmware);
  BuildOptions build = read_build_options(arguments);
  build.debug = build.debug || live_options.gdb_port;
  const auto image = load_image(*firmware, board_file.description, build);
  const play::WindowOptions window_options = read_window_options(arguments, board_file.path);
  const BoardOptions board_options{.seed = window_options.seed,
                                   .fast_forward = !arguments.has("--no-fast-forward"),
                                   .limits = limits,
                                   .translate = !arguments.has("--no-translate")};
  Board board(board_file.description, image, board_options);
  allow_faults(arguments, board_file, board);
  if (!board.chip().notice.empty()) {
    tell(board.chip().notice);
  }

  play::LiveBoard live(board, live_options);
  std::optional<record::Recorder> recorder;
  std::string command;
  if (const auto script = arguments.text("--record")) {
    command = replay_command(arguments, *script, board_name);
    recorder.emplace(board, live.hands(),
                     record::RecorderOptions{*script, command, image, board_options});
  }

  // A reader or a sound player that has gone is noticed by the write that fails.
  outlive_readers();
  std::optional<play::PipeFrontEnd> pipe;
  std::optional<Interrupted> interruption;
  try {
    const InterruptGuard guard;
    if (has_full_terminal()) {
      show_in_window(live, window_options);
    } else {
      live.run(pipe.emplace(live));
    }
  } catch (const Interrupted& signal) {
    interruption = signal;
  }
  const Cycles ended_at = board.now();
  const std::string fault = describe_fault(live);
  if (!fault.empty()) {
    tell(fault);
  }
  int status = fault.empty() ? exit_passed : exit_failed;
  live.finish(status);
  const auto recording = recorder ? std::optional(recorder->save()) : std::nullopt;
  if (pipe && !interruption && fault.empty()) {
    pipe->tell_of_unheard_output(ended_at);
  }
  if (recording) {
    tell_of_recording(*recording, command);
    status = recording->problem.empty() ? status : exit_not_judged;
  }
  if (interruption) {
    die_of(*interruption);
  }
  if (pipe && !pipe->problem().empty()) {
    throw InputError(pipe->problem());
  }
  return status;
}

Command play_command() {
  Command command{
      .name = "play",
      .summary = "Play a board live in the terminal",
      .description =
          "It runs the firmware in real time, and shows its serial screen, LEDs, buzzers and "
          "displays. What you type is sent on the serial line. F1 to F12 and the mouse press "
          "buttons, and Ctrl-G lists the other keys. Without a terminal, the serial line is "
          "connected to standard input and output.",
      .options =
          {
              {.name = "BOARD",
               .help = "A board file, a suite or a Wokwi project, or simon, genius or memory",
               .is_required = true,
               .choices = {"simon", "genius", "memory"}},
              {"--firmware", "FILE", "The image or source to run, in place of the board file's"},
              {"--seed", "N",
               "Seed of all noise, and so of a game's random choices (default: a new one in a "
               "terminal, else 1)"},
              {"--record", "FILE", "Save what is played as a Lua scenario, with checks"},
              {"--eeprom", "FILE", "Keep the EEPROM in this file between runs"},
              {"--pty", "", "Also offer the serial line as a pseudo-terminal"},
              {"--auto-reset", "", "Reset the board whenever that port is opened, as on an Uno"},
              {"--gdb", "PORT", "Wait for avr-gdb on 127.0.0.1:PORT; 0 takes any free port"},
              {"--speed", "N", "Simulated seconds in a second, or max (default: 1)"},
              {"--for", "DURATION", "End after this much simulated time, such as 10s"},
              allow_option("Go on after a firmware fault of this kind"),
              {.name = "--enter",
               .value = "END",
               .help = "What the Enter key sends: cr, lf or crlf (default: lf, or cr to firmware "
                       "that draws on the screen)",
               .choices = {"cr", "lf", "crlf"}},
              {"--mute", "", "Start with the sound off"},
              no_fast_forward_option(),
              no_translate_option(),
          },
      .examples =
          {
              {"avrhil play memory", "Play a game that comes with avrhil."},
              {"avrhil play . --record first.lua", "Save what you do as a scenario."},
              {"echo 1 | avrhil play genius", "Use the serial line in a pipe."},
          },
      .run = run_play};
  for (const std::vector<Option>& shared : {source_options(), limit_options()}) {
    command.options.insert(command.options.end(), shared.begin(), shared.end());
  }
  return command;
}

const AddCommand play_added(20, play_command);

}  // namespace
}  // namespace avrhil
