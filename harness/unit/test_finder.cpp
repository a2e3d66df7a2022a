#include "harness/unit/test_finder.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

namespace avrhil::unit {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name = 200;
// In every Unity, the name is the second of two pointers at the start of its state.
constexpr std::uint32_t name_offset = 2;
constexpr std::size_t first_argument = 24;

bool is_fixture(const Function& function) {
  return function.name.starts_with("TEST_") && function.name.ends_with('_');
}

bool is_there(const std::string& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored);
}

std::string from_working_folder(const std::string& file) {
  std::error_code ignored;
  const std::string folder = fs::current_path(ignored).string() + '/';
  return file.starts_with(folder) ? file.substr(folder.size()) : file;
}

std::size_t common_end(const std::string& one, const std::string& other) {
  const auto ends = std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend());
  return static_cast<std::size_t>(ends.first - one.rbegin());
}

}  // namespace

TestFinder::TestFinder(Board& board) : board_(board), unity_(board.image().find_variable("Unity")) {
  const Image& image = board.image();
  // The macros of both libraries make a class for each test, and one object of it.
  static const RE2 method(R"((\w+)::(?:once|again|loop))");
  for (const Function& function : image.functions) {
    if (std::string type; RE2::FullMatch(function.name, method, &type) &&
                          image.find_variable(type + "_instance") != nullptr) {
      arduino_tests_[type.substr(type.starts_with("test_") ? 5 : 0)] = &function;
    }
  }
  for (const Variable& variable : image.variables) {
    if (variable.name == "Test::root" ||
        (variable.name.starts_with("aunit::Test::getRoot") && variable.name.ends_with("::root"))) {
      test_list_ = &variable;
    }
  }
  flash_.assign(image.flash.begin(), image.flash.end());
  std::set<std::string> files;
  for (const LineRange& range : image.line_ranges()) {
    if (range.own_code) {
      files.insert(range.file);
    }
  }
  own_files_.assign(files.begin(), files.end());
  if (unity_ != nullptr && std::ranges::any_of(image.functions, is_fixture)) {
    board.add_step_observer(*this);
  }
}

TestFinder::~TestFinder() {
  board_.remove_step_observer(*this);
}

OutputHints TestFinder::hints() {
  return {
      [this] { return started_; },
      [this](const SourcePlace& place) { return interleaved_test_at(place); },
      [this](const std::string& name) { return has_text(name) || function_of(name) != nullptr; }};
}

bool TestFinder::has_run(const Function& function) const {
  const std::vector<bool>& executed = board_.chip_memory().executed;
  return function.address / 2 < executed.size() && executed[function.address / 2];
}

// The linker may let one text be the end of another.
bool TestFinder::has_text(const std::string& text) const {
  return flash_.find(text + '\0') != std::string::npos;
}

std::optional<bool> TestFinder::has_tests_left() const {
  return test_list_ != nullptr ? std::optional(pointer_at(test_list_->address) != 0) : std::nullopt;
}

// Empty unless it is a whole, printable text.
std::string TestFinder::text_at(std::uint32_t address) const {
  std::string text;
  while (address >= board_.chip().ram_start && text.size() < longest_name) {
    const std::uint8_t byte = board_.mcu().peek(address++);
    if (byte < ' ' || byte > '~') {
      return byte == 0 ? text : "";
    }
    text += static_cast<char>(byte);
  }
  return "";
}

std::uint32_t TestFinder::pointer_at(std::uint32_t address) const {
  return board_.mcu().peek(address) | board_.mcu().peek(address + 1) << 8;
}

// Unity's state shows in RAM as a pointer to a file's name, and then one to a test's.
std::string TestFinder::name_without_symbols() const {
  static const RE2 file(R"(.*\.(c|cc|cpp|cxx|ino))");
  static const RE2 name(R"([A-Za-z_][\w:]*(\(.*\))?)");
  const ChipFacts& chip = board_.chip();
  const std::uint32_t end = chip.ram_start + chip.ram_bytes;
  const auto holds = [&](std::uint32_t address, const RE2& pattern) {
    return pointer_at(address) < end && RE2::FullMatch(text_at(pointer_at(address)), pattern);
  };
  for (std::uint32_t address = chip.ram_start; address + 2 * name_offset <= end; ++address) {
    if (holds(address, file) && holds(address + name_offset, name)) {
      return text_at(pointer_at(address + name_offset));
    }
  }
  return "";
}

// A test's name is set before its first call. That of an ignored test is only ever an argument.
void TestFinder::stepped(const CpuStep& step, const std::uint8_t* registers) {
  if ((!step.instruction.is_call() && step.instruction.op != Op::jmp) ||
      started_.size() > TestOutput::most_tests) {
    return;
  }
  const auto note = [this](std::uint32_t address, const char* beginning) {
    if (board_.mcu().peek(address) == static_cast<std::uint8_t>(*beginning)) {
      const std::string name = text_at(address);
      if (name.starts_with(beginning) && (started_.empty() || started_.back() != name)) {
        started_.push_back(name);
      }
    }
  };
  if (const std::uint32_t name = pointer_at(unity_->address + name_offset);
      std::exchange(latest_name_, name) != name) {
    note(name, "TEST(");
  }
  note(registers[first_argument] | registers[first_argument + 1] << 8, "IGNORE_TEST(");
}

const Function* TestFinder::function_of(const std::string& test) const {
  // A test of a suite that is itself called "test" keeps that in its name.
  for (const std::string& name : {test, test.substr(test.starts_with("test_") ? 5 : 0)}) {
    if (const auto found = arduino_tests_.find(name); found != arduino_tests_.end()) {
      return found->second;
    }
  }
  static const RE2 fixture(R"(^(?:IGNORE_)?TEST\((\w+), (\w+)\)$)");
  std::string name = test;
  RE2::Replace(&name, fixture, R"(TEST_\1_\2_)");
  name.resize(std::min(name.size(), name.find('(')));
  const std::vector<Function>& functions = board_.image().functions;
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found != functions.end() ? &*found : nullptr;
}

SourcePlace TestFinder::declaration_of(const std::string& test) const {
  const Function* function = function_of(test);
  const CodePlace place =
      function != nullptr ? board_.image().inlined_places(function->address).back() : CodePlace();
  return {from_working_folder(place.file), place.line};
}

std::string TestFinder::interleaved_test_at(const SourcePlace& place) const {
  std::string owner;
  int nearest = 0;
  for (const auto& [name, function] : arduino_tests_) {
    const SourcePlace declared = declaration_of(name);
    if (fs::path(declared.file).filename() == fs::path(place.file).filename() &&
        declared.line <= place.line && declared.line > nearest) {
      nearest = declared.line;
      owner = function->name.ends_with("::once") ? "" : name;
    }
  }
  return owner;
}

std::string TestFinder::running_test(const TestOutput& output) const {
  const std::optional<Fault>& fault = board_.diagnostics().fatal_fault();
  const std::vector<CallFrame> frames = fault ? fault->frames : board_.mcu().frames();
  const auto is_in = [&](const Function* function) {
    return function != nullptr && std::ranges::any_of(frames, [&](const CallFrame& frame) {
             return frame.address - function->address < function->size;
           });
  };
  if (!output.announced().empty()) {
    return output.announced();
  }
  if (unity_ != nullptr) {
    // Unity keeps the name of a test that has ended.
    const std::string name = text_at(pointer_at(unity_->address + name_offset));
    const bool is_running =
        is_in(function_of(name)) || is_in(function_of("setUp")) || is_in(function_of("tearDown"));
    return !output.has_result_for(name) || (is_running && !output.is_over()) ? name : "";
  }
  if (board_.image().functions.empty() && has_text(" Failures ")) {
    // A fixture's pass prints no name.
    const std::string name = name_without_symbols();
    return output.has_result_for(name) || (name.starts_with("TEST(") && !output.is_open()) ? ""
                                                                                           : name;
  }
  // They run in the order of their names, so the last that has begun is the likeliest.
  std::string unfinished;
  for (const auto& [name, function] : arduino_tests_) {
    if (is_in(function)) {
      return name;
    }
    if (has_run(*function) && !output.has_result_for(name)) {
      unfinished = name;
    }
  }
  return output.is_over() ? "" : unfinished;
}

// RUN_TEST keeps the name of its function as a text, which a HEX file has too.
std::string TestFinder::test_not_reached(const TestOutput& output) const {
  const std::vector<Function>& functions = board_.image().functions;
  const auto has_own_text = [&](const std::string& name) {
    return has_text(name) && std::ranges::none_of(output.tests(), [&](const UnitTest& test) {
             return test.name.ends_with(name);
           });
  };
  for (const Function& function : functions) {
    if (unity_ != nullptr && !has_run(function) &&
        (function.name.starts_with("test") || has_own_text(function.name))) {
      return function.name;
    }
  }
  static const RE2 test_name(R"([^ -~](test[_A-Z]\w+)\x00)", RE2::Latin1);
  re2::StringPiece rest(flash_);
  for (std::string name; functions.empty() && RE2::FindAndConsume(&rest, test_name, &name);) {
    if (std::ranges::count(output.tests(), name, &UnitTest::name) == 0) {
      return name;
    }
    // The zero at its end stands before the next text too.
    rest = re2::StringPiece(rest.data() - 1, rest.size() + 1);
  }
  return "";
}

std::string TestFinder::real_file(const std::string& printed) const {
  if (is_there(printed)) {
    return from_working_folder(printed);
  }
  const auto best = std::ranges::max_element(
      own_files_, {}, [&](const std::string& file) { return common_end(file, printed); });
  if (best != own_files_.end() &&
      common_end(*best, printed) >= fs::path(*best).filename().string().size()) {
    return is_there(*best) || !best->ends_with(printed) ? from_working_folder(*best) : printed;
  }
  return printed;
}

}  // namespace avrhil::unit
