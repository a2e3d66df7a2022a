#include "simulator/mcu/cpu/fast_forward/host_lanes.hpp"

#include <numeric>
#include <random>
#include <utility>

#include "tests/support/catch.hpp"

namespace avrhil::fast_forward {
namespace {

// One task on slots 1 to 3, with its result in slot 4, as the interpreter and as host code do it.
struct OneTask {
  OneTask(Task task, const Sources& sources, bool in_host_code, std::vector<Check> checks = {},
          int stride = lane_count)
      : routine(link(task, sources)) {
    routine.checks = std::move(checks);
    routine.stride = stride;
    if constexpr (translate::host_is_served) {
      if (in_host_code && host_has_vectors()) {
        memory = translate_routines({&routine, 1}, lanes.of(0));
        REQUIRE(routine.host_code != nullptr);
      }
    }
  }

  Routine link(Task task, const Sources& sources) {
    task.out = 4;
    return lanes.link({task}, sources);
  }
  std::uint8_t* operand(Slot slot) const { return const_cast<std::uint8_t*>(lanes.of(slot)); }

  Lanes lanes{5};
  Routine routine;
  std::unique_ptr<translate::CodeMemory> memory;
};

// For every pair of bytes. Slot 0 stands for a carry that is known to be 0.
int wrong_results(Operation operation, std::uint8_t k, Slot carry_slot, bool in_host_code) {
  const OneTask task({.operation = operation, .k = k, .a = 1, .b = 2, .c = carry_slot}, {},
                     in_host_code);
  const int b_values = operation == Operation::with_bit  ? 2
                       : operation >= Operation::is_zero ? 1
                                                         : 256;
  int wrong = 0;
  for (int carry = 0; carry <= (carry_slot != 0 ? 1 : 0); ++carry) {
    for (int first = 0; first < 256 * b_values; first += lane_count) {
      for (int lane = 0; lane < lane_count; ++lane) {
        task.operand(1)[lane] = (first + lane) % 256;
        task.operand(2)[lane] = (first + lane) / 256;
        task.operand(3)[lane] = carry;
      }
      task.routine.run(0);
      for (int lane = 0; lane < lane_count; ++lane) {
        wrong += task.lanes.of(4)[lane] !=
                 compute_byte(operation, task.operand(1)[lane], task.operand(2)[lane], carry, k);
      }
    }
  }
  return wrong;
}

TEST_CASE("every operation gives the same in lanes as on one byte") {
  using enum Operation;
  const bool in_host_code = GENERATE(false, true);
  for (int number = 0; !is_source(static_cast<Operation>(number)); ++number) {
    const auto operation = static_cast<Operation>(number);
    const bool multiplies = operation == product_low || operation == product_high;
    for (int k = 0; k < (operation > is_zero ? 8 : 1); ++k) {
      CAPTURE(in_host_code, number, k);
      CHECK(wrong_results(operation, k, 0, in_host_code && !multiplies) == 0);
      CHECK((operation > signed_less || wrong_results(operation, k, 3, in_host_code) == 0));
    }
  }
}

TEST_CASE("lanes hold each byte of a ramp") {
  const bool in_host_code = GENERATE(false, true);
  const std::uint8_t byte = GENERATE(0, 1, 3);
  std::mt19937_64 random(byte);
  Sources sources{.counters = {Ramp{}}};
  const OneTask task({.operation = Operation::counter_byte, .k = byte}, sources, in_host_code);
  int wrong = 0;
  for (int count = 0; count < 1000; ++count) {
    Ramp& ramp = sources.counters[0];
    ramp = {random(), static_cast<std::int64_t>(random()) >> random() % 64,
            byte < 2 ? static_cast<int>(random() % (longest_shift + 1)) : 0};
    const auto first = static_cast<std::int64_t>(random() >> 20);
    task.routine.run(first);
    for (int lane = 0; lane < lane_count; ++lane) {
      wrong += task.lanes.of(4)[lane] !=
               (ramp.unshifted_in(first + lane) >> (ramp.shift + 8 * byte) & 0xff);
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("a carried value is its source in lane 0, and a lane behind after that") {
  std::uint8_t source = 200;
  const OneTask task({.operation = Operation::carried, .a = 1}, {.data = &source},
                     GENERATE(false, true));
  std::iota(task.operand(1), task.operand(1) + lane_count, 201);
  task.routine.run(0);
  for (int lane = 0; lane < lane_count; ++lane) {
    CHECK(task.lanes.of(4)[lane] == 200 + lane);
  }
}

TEST_CASE("host code moves on until a check fails or the lanes reach the end") {
  struct Case {
    const char* name;
    int stride;
    std::int64_t first;
    std::int64_t until;
    std::int64_t stops_at;
    int failing_lane;
  };
  constexpr int none = lane_count;
  const Case wanted = GENERATE(values<Case>({
      {"a failure in lane 0", 32, 160, 1000, 256, 0},
      {"a failure in lane 31", 32, 161, 1000, 225, 31},
      {"a failure in the first run", 32, 240, 1000, 240, 16},
      {"the first lanes reach the end", 32, 10, 42, 10, none},
      {"the first lanes stop one short of the end", 32, 10, 43, 42, none},
      {"later lanes reach the end", 32, 10, 106, 74, none},
      {"no end is given", 32, 10, 0, 10, none},
      {"a short stride to a failure", 29, 160, 1000, 247, 9},
      {"a short stride to the end", 29, 10, 100, 68, none},
      {"a short stride to one short of the end", 29, 10, 101, 97, none},
  }));
  // The second byte of the iteration's number is 0 up to iteration 255. The other check holds.
  const Sources sources{.counters = {Ramp{0, 1, 0}}};
  const auto checks =
      GENERATE(std::vector<Check>{{4, 0}, {1, 2}}, std::vector<Check>{{1, 2}, {0, 4}});
  const OneTask task({.operation = Operation::counter_byte, .k = 1}, sources, true, checks,
                     wanted.stride);
  if (task.routine.host_code == nullptr) {
    return;
  }
  std::iota(task.operand(1), task.operand(1) + lane_count, 1);
  std::iota(task.operand(2), task.operand(2) + lane_count, 1);
  CAPTURE(wanted.name, checks[0].actual);
  CHECK(task.routine.run(wanted.first, wanted.until) == wanted.stops_at);
  CHECK(task.lanes.first_failure(checks, 0, lane_count) == wanted.failing_lane);
}

TEST_CASE("a failure in any one lane stops host code") {
  const Sources sources{.counters = {Ramp{}}};
  const OneTask task({.operation = Operation::counter_byte}, sources, true, {{1, 2}});
  for (int lane = 0; lane < lane_count; ++lane) {
    CAPTURE(lane);
    task.operand(1)[lane] = 1 << lane % 8;
    CHECK(task.routine.run(7, 1000) == 7);
    task.operand(1)[lane] = 0;
  }
}

}  // namespace
}  // namespace avrhil::fast_forward
