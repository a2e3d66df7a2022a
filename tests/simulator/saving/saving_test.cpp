#include <cstdlib>
#include <filesystem>

#include "harness/config/board_file.hpp"
#include "simulator/board/serial_lines.hpp"
#include "simulator/circuit/logic_input.hpp"
#include "simulator/parts/analog/analog_input.hpp"
#include "simulator/parts/button/button.hpp"
#include "simulator/parts/catalogue.hpp"
#include "simulator/parts/i2c/i2c_host.hpp"
#include "simulator/parts/led/led.hpp"
#include "simulator/parts/readout.hpp"
#include "simulator/support/error.hpp"
#include "simulator/terminal/screen_showings.hpp"
#include "simulator/terminal/serial_line.hpp"
#include "tests/simulator/saving/snapshot.hpp"
#include "tests/simulator/saving/story.hpp"
#include "tests/support/catch.hpp"

namespace avrhil::testing {
namespace {

using namespace std::chrono_literals;

// SAVING_SEED tries other runs.
std::uint64_t first_seed() {
  const char* given = std::getenv("SAVING_SEED");
  return given != nullptr ? std::strtoull(given, nullptr, 10) : 1;
}

std::shared_ptr<const Image> image(const std::string& name) {
  return std::make_shared<Image>(read_image(AVRHIL_BUILD_DIR "/tests/firmware/" + name + ".elf"));
}

BoardDescription board_in(const std::string& file) {
  return read_board_file(AVRHIL_SOURCE_DIR "/tests/" + file).description;
}

void work_buttons_and_voltages(Board& board, std::uint64_t chance) {
  for (Button* button : board.parts<Button>()) {
    button->set_pressed((chance >>= 1) % 2 == 0);
  }
  for (AnalogInput* input : board.parts<AnalogInput>()) {
    input->set(static_cast<double>(chance % 6));
  }
}

Story restless() {
  Story story{.description = board_in("simulator/saving/boards/restless.toml"),
              .image = image("saving/restless"),
              .phrases = {"a", "b", "cc",  "d", "e",  "ee", "f",  "g", "h", "i",  "ii", "l",
                          "o", "p", "ppp", "s", "sa", "t",  "tl", "w", "y", "ly", "z"},
              .other_input = work_buttons_and_voltages};
  story.description.parts.push_back({"wire", "jumper", {{"a", "PB1"}, {"b", "PB2"}}});
  story.description.parts.push_back({"resistor", "load", {{"a", "PD5"}, {"b", "PD4"}}});
  return story;
}

void work_lines(Board& board, std::uint64_t chance) {
  I2cHost& host = *board.parts<I2cHost>().at(0);
  SerialLine& modem = board.serial_lines().named("modem");
  if (chance % 4 == 0) {
    modem.send("ok");
  } else if (chance % 4 == 1) {
    board.serial().send_message({.bytes = {'\0'}, .break_length = 30'000});
  } else if (!host.controller().is_busy()) {
    host.begin(chance % 4 == 2 ? I2cTransfer{8, "\1abcdefghijklmnop"} : I2cTransfer{8, "", 30});
  }
}

Story coursework(const std::string& name, std::string opening, std::vector<std::string> lines) {
  for (std::string& line : lines) {
    line += '\n';
  }
  return {.description = board_in("parts/coursework/" + name + "/board.toml"),
          .image = image("coursework/" + name),
          .opening = std::move(opening),
          .phrases = std::move(lines)};
}

// A new part needs a place on one of these boards, with firmware that works it.
std::map<std::string, Story> stories_of_parts() {
  return {
      {"restless", restless()},
      {"lines",
       {.description = board_in("harness/serial/uno/board.toml"),
        .image = image("serial/uno"),
        .phrases = {"abc", "hello", "M", "S", "E", "P"},
        .other_input = work_lines,
        .longest_step = 8ms}},
      {"sensors",
       {.description = board_in("parts/sensors/suite/board.toml"),
        .image = image("buses/controller"),
        .phrases = {"occ 4e 1 2 0\n", "occ 44\n", "occ be\ny9\n", "ff0\n", "w68 0 59\n",
                    "w68 7 11\n", "w68 7 80\n", "r68 9\n"}}},
      {"digits", coursework("digits", "e1\n",
                            {"d3f065b4f", "d06000000", "d6d7d077f", "n7", "n60", "n0", "sa55a\nl",
                             "h1234\nl", "hffff", "s0\nl", "l", "e0", "e1", "c"})},
      {"inputs", coursework("inputs", "s1\n",
                            {"a0", "a1", "a2", "d10", "u10", "u12", "u3", "t1100", "t1100", "t100",
                             "e19000", "w900", "p3"})},
      {"lcd", coursework("lcd", "sn\n",
                         {"sn", "sw", "si", "pHello", "pworld", "c01", "cc0", "c80\npHelp", "c18",
                          "c40\nd1f 11 0a\nc80\nd0", "rd", "rc", "hlost", "b0", "b1", "x", "a30"})},
      {"lights", coursework("lights", "s1500\n",
                            {"cff8000", "c102030", "c0", "cffffff", "s1000", "s1012", "s2000",
                             "s1500", "s90", "pff 100 ff0000 1 2 3 4 5", "p0 0 0 0", "p1 2", "g"})},
      {"modules", coursework("sensors", "w6b00\n",
                             {"a0", "a1", "d3", "g1", "g3", "h5\nl5", "k", "h9", "l9", "h10", "r3b",
                              "r47", "w1c10", "w6b80", "w6b00"})},
      {"small modules",
       {.description = board_in("parts/modules/suite/board.toml"),
        .image = image("buses/controller"),
        .phrases = {"d6 1\nd6 0\n", "d3 1\na0\n", "d3 0\n", "a1\na2\n", "w77 f4 2e\n",
                    "w77 f4 f4\n", "r77 5\n", "s0 28 83\ns0 12 26\ns0 2 c\ns0 1a 87\n",
                    "s0 88 92 0\n", "d9 0\nd9 1\n"}}},
      {"small modules of a diagram",
       {.description = board_in("parts/modules/diagram/diagram.json"),
        .image = image("buses/controller"),
        .opening = "d5 0\ns0 21 bf 20 c\n",
        .phrases = {"d5 1\ns0 1 3 7\n", "d5 0\ns0 d 45\n", "d5 0\ns0 22 c\n", "d2 1\nd3 0\n",
                    "d2 0\n", "d7 1\nd9 1\n"}}},
      {"screens",
       {.description = board_in("parts/modules/screens/board.toml"),
        .image = image("buses/controller"),
        .opening = "w3c 0 af\nd5 0\ns0 11 29\n",
        .phrases = {"w3c 40 1 3\n", "w3c 0 dc\n", "w3c 0 21 b3\n", "d5 0\ns0 2c\n", "d5 0\ns0 24\n",
                    "d5 1\ns0 f 3c aa\n", "d5 0\ns0 20\n", "d9 0\nd9 1\n"}}},
      {"waves",
       {.description = board_in("parts/modules/waves/board.toml"),
        .image = image("buses/controller"),
        .phrases = {"a0\n", "a1\n", "p2\n", "p5\np6\n", "d7 1\n", "d9 0\n"}}},
      {"resistors",
       {.description = board_in("parts/coursework/resistors/board.toml"),
        .image = image("coursework/sensors"),
        .phrases = {"a0\n", "a1\n", "a2\n", "a3\n", "a4\n", "h7\n", "u7\n", "u18\n"}}},
      {"panels",
       coursework("panels", "t88\nm5 c01\nm6 c01\nm4 c01 c01 c01\nc11\nc29\n",
                  {"tc0 06 db", "tc1 7f", "t44", "t80", "m5 1f0", "m5 f01", "m5 f00", "m6 130",
                   "m4 1aa 1f0 103", "k", "c3a 55", "c36 28", "f 0 9 0 9 64 f800",
                   "f 5 5 0 f 10 1f", "c2e 0 0 0", "r", "a2", "a0"})},
      {"motors", coursework("motors", "h3\n",
                            {"c59a6 9 3e8", "c5fa0 8 64", "p20 1f4", "p40 10", "l3", "h4", "l4",
                             "h6", "l7", "h7", "l8", "w9 40", "l9", "wa 80", "la"})},
      {"tv", coursework("tv", "", {"1", "5", "x", "s", "s"})},
      {"hands", coursework("hands", "", {})},
      {"storage", coursework("storage", "s40000000\nw20 0 0\n",
                             {"ge1", "e0 1 2", "pe1", "p5", "c9 0 1 c", "c12 0 1 8", "w50 0 1f 1 2",
                              "n50 0 0", "r50 4", "w53 5 7", "w21 0 fe 2 80", "w21 9 1", "r21 3",
                              "w20 9 96", "w20 9 92"})},
      {"relay", coursework("relay", "u2\n", {"h7", "l7", "h8", "l8", "p2", "p12", "d2"})},
      {"oled", coursework("oled", "c8d 14 af\n",
                          {"bt", "bb\nc8d 14 af", "bs\nc8d 14 af", "dff 81 81 ff", "d55 aa",
                           "c20 0 21 0 3 22 0 1", "cb2 0 10", "ca7", "ca6", "c81 10",
                           "c26 0 0 7 7 0 ff 2f", "c2e"})},
  };
}

TEST_CASE("a board with any part of the catalogue goes on from a save as it did the first time") {
  std::set<std::string> covered;
  for (const auto& named : stories_of_parts()) {
    CAPTURE(named.first);
    Story story = named.second;
    REQUIRE_FALSE(Board(story.description, story.image).restores_by_replay());
    covered.merge(check_restores(story, {.seed = 2 * first_seed() + 1}));
    // Without fast-forward the parts keep the same state, and a step takes several times as long.
    story.steps /= 4;
    story.restores /= 4;
    check_restores(story, {.seed = 2 * first_seed(), .fast_forward = false});
  }
  for (const auto& spec : catalogue()) {
    INFO("no story works a part of type " << spec->name);
    CHECK(covered.contains(spec->name));
  }
}

// The chips share their models, so one runs every probe, and the others a seeded share of theirs.
TEST_CASE("each peripheral is restored in the middle of its probe") {
  int probes = 0;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(AVRHIL_BUILD_DIR "/tests/firmware/probes")) {
    const std::string chip = file.path().parent_path().filename();
    const std::string probe = file.path().stem();
    const std::uint64_t seed = Noise(first_seed()).stream(chip).stream(probe).at(0);
    if (file.path().extension() != ".elf" || (chip != "atmega328p" && seed % 8 != 0)) {
      continue;
    }
    CAPTURE(chip, probe);
    Story story{.description = {.pinout = chip_pinout(chip), .clock = 16e6},
                .image = std::make_shared<Image>(read_image(file.path())),
                .steps = 5,
                .restores = 8};
    // A step takes up to half the time that the probe needs to begin its report.
    Board whole(story.description, story.image);
    REQUIRE_FALSE(whole.restores_by_replay());
    whole.trace().observe(whole.serial().output_channel(),
                          [&](const Event&) { whole.scheduler().request_stop(); });
    whole.run_until(whole.clock().cycles(300ms));
    story.longest_step = Duration(whole.now() * 30);
    check_restores(story, {.seed = seed});
    ++probes;
  }
  CHECK(probes > 70);
}

TEST_CASE("USB and Timer4 are restored, in the middle of an enumeration too") {
  const Story story{.description = {.pinout = board_pinout("leonardo")},
                    .image = image("chip/leonardo"),
                    .phrases = {"a--", "d", "f", "k", "l", "p", "s0123\n", "w"},
                    .longest_step = 15ms};
  check_restores(story, {.seed = first_seed()});
}

TEST_CASE("a bootloader and the RESET pin are restored") {
  const Story story{.description = board_in("simulator/saving/boards/bootloader.toml"),
                    .image = image("chip/faults"),
                    .phrases = {"0 ", "A\x81 ", "w"},
                    .other_input = work_buttons_and_voltages,
                    .longest_step = 20ms};
  check_restores(story, {.seed = first_seed()});
}

TEST_CASE("faults, and the resets that follow them, are restored") {
  const Story story{.image = image("chip/faults"),
                    .phrases = {"h", "r", "w", "l", "o", "x", "e", "0", "i", "d", "f", "t", "q"},
                    .longest_step = 20ms};
  check_restores(story, {.seed = first_seed(), .fast_forward = GENERATE(true, false)});
}

TEST_CASE("any chip is restored, and one on simavr's peripherals by a replay") {
  const std::string chip = GENERATE("attiny85", "atmega32", "attiny84");
  CAPTURE(chip);
  Story story{.description = {.pinout = chip_pinout(chip), .clock = 16e6},
              .image = image("chip/other_" + chip),
              .phrases = {"a", "bc"},
              .other_input = work_buttons_and_voltages,
              .longest_step = 4ms,
              .steps = 20,
              .restores = 16};
  story.description.parts = {{"led", "beat", {{"anode", "PB0"}, {"cathode", "GND"}}},
                             {"button", "key", {{"a", "PB2"}, {"b", "GND"}}}};
  CHECK((chip != "attiny84" || Board(story.description, story.image).restores_by_replay()));
  check_restores(story, {.seed = first_seed()});
}

// Counts edges, and shows the count a little later. It declares none of that.
class Tally : public Display {
 public:
  Tally(const PartDescription& description, Surroundings& around)
      : Display(description, around, ChannelKind::text),
        output_(around.circuit.net("PB4")),
        input_(around.circuit.net("PD7"), [this](bool) { add(1); }),
        alarm_(around.scheduler, [this] {
          output_.set(Level::driven(count_ % 2 == 1));
          judge(std::to_string(count_), now());
        }) {}

  void add(int amount) {
    count_ += amount;
    alarm_.set_in(4000);
  }
  int count() const { return count_; }

 private:
  int count_ = 0;
  Driver output_;
  LogicInput input_;
  Alarm alarm_;
};

Story with_a_tally() {
  Story story = restless();
  const auto spec = std::make_shared<PartSpec>(PartSpec{.name = "tally", .make = make_a<Tally>});
  story.description.parts.insert(story.description.parts.begin() + 1,
                                 {.type = "tally", .name = "own", .spec = spec});
  story.other_input = [](Board& board, std::uint64_t chance) {
    work_buttons_and_voltages(board, chance);
    board.give_input([tally = board.parts<Tally>().at(0)] { tally->add(101); });
  };
  story.steps = 25;
  story.restores = 16;
  return story;
}

void run_for(Board& board, Duration duration) {
  board.run_until(board.now() + board.clock().cycles(duration));
}

TEST_CASE("a part that keeps no state is restored by a replay") {
  const Story story = with_a_tally();
  Board board(story.description, story.image);
  REQUIRE(board.restores_by_replay());
  Tally& tally = *board.parts<Tally>().at(0);

  SECTION("in any run") {
    CHECK(check_restores(story, {.seed = first_seed()}).contains("tally"));
  }
  SECTION("in its place, and unheard") {
    const std::vector<Part*> parts = board.parts();
    board.serial().send("te");
    run_for(board, 10ms);
    const int count = tally.count();
    const SavedBoard saved = board.save();
    run_for(board, 10ms);
    REQUIRE(tally.count() > count);
    int heard = 0;
    board.trace().observe_all([&](const Event&) { ++heard; });
    board.eeprom().on_written = [&] { ++heard; };
    board.restore(saved);
    CHECK(board.parts() == parts);
    CHECK(tally.count() == count);
    CHECK(heard == 0);
    run_for(board, 10ms);
    CHECK(heard > 0);
  }
  SECTION("unless it had an input that was not recorded") {
    tally.add(1);
    run_for(board, 10ms);
    CHECK_THROWS_WITH(board.restore(board.save()), ContainsSubstring("give_input"));
  }
  SECTION("unless it had too many inputs") {
    for (std::uint64_t count = 0; count <= Inputs::most_recorded; ++count) {
      board.give_input([] {});
    }
    CHECK_THROWS_AS(board.save(), LimitError);
  }
}

TEST_CASE("what cannot be put back is refused") {
  const Story story = restless();
  Board board(story.description, story.image);
  const SavedBoard start = board.save();

  SECTION("a part from outside that keeps no state") {
    const Tally tally({"tally", "loose"}, board.surroundings());
    CHECK_THROWS_WITH(board.save(), ContainsSubstring("tally.loose keeps no state"));
    CHECK_THROWS_WITH(board.restore(start), ContainsSubstring("tally.loose keeps no state"));
  }
  SECTION("one that only its base class keeps") {
    struct Brighter : Led {
      using Led::Led;
    };
    const Brighter led({"led", "derived"}, board.surroundings());
    CHECK_THROWS_AS(board.save(), InputError);
  }
  SECTION("another board's save") {
    CHECK_THROWS_AS(Board(story.description, story.image).restore(start), InputError);
  }
  SECTION("a retrace from another branch, or backwards") {
    board.serial().send("a");
    run_for(board, 1ms);
    const SavedBoard later = board.save();
    run_for(board, 1ms);
    CHECK_THROWS_AS(board.retrace(later), InputError);
    board.restore(start);
    board.serial().send("b");
    CHECK_THROWS_AS(board.retrace(later), InputError);
  }
  SECTION("a save or a restore in the middle of an instruction") {
    Alarm alarm(board.scheduler(), [&] {
      CHECK_THROWS_AS(board.save(), std::logic_error);
      CHECK_THROWS_AS(board.restore(start), std::logic_error);
    });
    alarm.set(100);
    run_for(board, 1ms);
    CHECK_FALSE(alarm.is_set());
  }
}

TEST_CASE("a debugger saves at its stops, and what it changes there is retraced") {
  struct Saver : Debugger {
    void stopped(const DebugStop& /*stop*/) override {
      board->mcu().poke(0x600, static_cast<std::uint8_t>(saves.size() + 1));
      saves.emplace_back(board->save(), snapshot_of(*board));
    }
    bool wants_stop() override { return true; }

    Board* board = nullptr;
    std::vector<std::pair<SavedBoard, Snapshot>> saves;
  } saver;
  const Story story = GENERATE(restless(), with_a_tally());
  Board board(story.description, story.image);
  saver.board = &board;
  board.serial().send("tlec");
  board.attach(&saver);
  run_for(board, 10ms);
  board.attach(nullptr);
  const SavedBoard end = board.save();
  const Snapshot wanted = snapshot_of(board);
  REQUIRE(saver.saves.size() >= 10);
  for (const auto& [saved, then] : saver.saves) {
    board.restore(saved);
    CHECK(difference(then, snapshot_of(board)).empty());
    CHECK(board.retrace(end));
    CHECK(difference(wanted, snapshot_of(board)).empty());
  }
}

TEST_CASE("what the screen has shown follows a restore") {
  const Story story = restless();
  Board board(story.description, story.image);
  ScreenShowings screen(board.serial(), board.surroundings());
  run_for(board, 50ms);
  const SavedBoard saved = board.save();
  const std::vector<Span> spans = screen.showings().eye().spans(0);
  board.power_cycle();
  board.serial().send("c");
  run_for(board, 50ms);
  REQUIRE(screen.terminal().row_text(3) == "   score 0");
  board.restore(saved);
  CHECK(screen.terminal().text() == "255");
  CHECK((screen.showings().eye().spans(0) == spans));
}

}  // namespace
}  // namespace avrhil::testing
