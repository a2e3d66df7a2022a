#include "simulator/mcu/cpu/fast_forward/host_lanes.hpp"

#include <numeric>
#include <random>

#include "tests/support/catch.hpp"

namespace avrhil::fast_forward {
namespace {

// One task on slots 1 to 3, with its result in slot 4, as the interpreter and as host code do it.
struct OneTask {
  OneTask(Task task, const Sources& sources, bool in_host_code) : routine(link(task, sources)) {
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

}  // namespace
}  // namespace avrhil::fast_forward
