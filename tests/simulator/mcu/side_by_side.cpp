#include "tests/simulator/mcu/side_by_side.hpp"

#include <cstdlib>
#include <random>

#include "tests/support/catch.hpp"

namespace avrhil::testing {

std::vector<std::int64_t> look_at(Rig& rig) {
  const ChipFacts& chip = rig.chip();
  std::vector<std::int64_t> seen;
  for (std::uint32_t address = 0; address < chip.ram_start + chip.ram_bytes; ++address) {
    seen.push_back(rig.mcu().peek(address));
  }
  seen.insert(
      seen.end(),
      {rig.now(), rig.mcu().program_counter(), static_cast<std::int64_t>(rig.mcu().state()),
       rig.polling().last_read(rig.net("D2")).value_or(-1), rig.chip_memory().peak_stack_bytes});
  for (const Fault& fault : rig.diagnostics().faults()) {
    seen.insert(seen.end(), {fault.at, fault.address});
  }
  for (const Warning& warning : rig.diagnostics().warnings()) {
    seen.push_back(warning.at);
  }
  for (const CallFrame& frame : rig.mcu().frames()) {
    seen.push_back(frame.address);
  }
  return seen;
}

Shares compare_with_simavr(const std::shared_ptr<const Image>& image, const BoardOptions& options,
                           Duration length, const std::string& board) {
  const std::uint64_t seed = options.seed;
  Rig fast(image, board_pinout(board), options);
  Rig plain(image, board_pinout(board), {.seed = seed, .fast_forward = false});
  std::vector<Driver*> inputs;
  for (Rig* rig : {&fast, &plain}) {
    rig->allow_every_fault();
    for (const char* pin : {"PB1", "PB2", "PB3", "PB4", "PB5", "PB7"}) {
      rig->watch(pin);
      // A second driver, though it floats, keeps the pin from the quick way of a lone output.
      if (rig == &plain) {
        rig->driver(pin);
      }
    }
    inputs.insert(inputs.end(), {&rig->driver("D2"), &rig->driver("D3"), &rig->driver("D4")});
  }
  std::mt19937_64 random(seed);
  const Cycles end = fast.clock().cycles(length);
  // Going back makes code new again, although shortcuts through it have been made.
  std::vector<std::pair<SavedBoard, SavedBoard>> saves;
  int restores_left = seed % 3 == 0 ? 3 : 0;
  Cycles taken_back = 0;
  while (fast.now() < end) {
    if (restores_left > 0 && (saves.empty() || random() % 8 == 0)) {
      saves.emplace_back(fast.save(), plain.save());
    } else if (restores_left > 0 && random() % 12 == 0) {
      --restores_left;
      const auto& [of_fast, of_plain] = saves[random() % saves.size()];
      taken_back += fast.now() - of_fast.at();
      fast.restore(of_fast);
      plain.restore(of_plain);
    }
    const Cycles until =
        fast.now() + 1 + static_cast<Cycles>(random() % (end >> (2 + random() % 8)));
    const std::uint64_t stimulus = random() % 12;
    for (Rig* rig : {&fast, &plain}) {
      if (stimulus < 6) {
        inputs[stimulus / 2 + (rig == &plain ? 3 : 0)]->set(stimulus % 2 == 0 ? Level::driven(false)
                                                                              : Level{});
      } else if (stimulus == 6) {
        rig->polling().stop_at_next_read(rig->net("D2"));
      } else if (stimulus == 7) {
        rig->serial().send("x");
      }
      rig->run_until(until);
    }
    const std::vector<std::int64_t> skipped = look_at(fast);
    const std::vector<std::int64_t> run = look_at(plain);
    const auto differs = std::mismatch(skipped.begin(), skipped.end(), run.begin(), run.end());
    CAPTURE(seed, plain.now(), plain.mcu().program_counter(), differs.first - skipped.begin());
    REQUIRE((differs.first == skipped.end() && differs.second == run.end()));
    REQUIRE((fast.chip_memory().executed == plain.chip_memory().executed));
  }
  CAPTURE(seed);
  REQUIRE(fast.trace().digest() == plain.trace().digest());
  REQUIRE(plain.chip_memory().skipped_cycles == 0);
  REQUIRE(plain.chip_memory().translated_cycles == 0);
  const auto share = [](Cycles part, Cycles whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  };
  return {share(fast.chip_memory().skipped_cycles, fast.now()),
          share(fast.chip_memory().translated_cycles, fast.now() + taken_back)};
}

int programs_to_try(int usually) {
  const char* asked = std::getenv("AVRHIL_PROGRAMS");
  return asked != nullptr ? std::atoi(asked) : usually;
}

}  // namespace avrhil::testing
