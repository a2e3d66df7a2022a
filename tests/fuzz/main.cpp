// `fuzz` lists the targets, `fuzz NAME --seed-into FOLDER` writes one's seeds, and `fuzz NAME ...`
// runs libFuzzer on it with the other arguments.
#include <algorithm>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "tests/fuzz/target.hpp"

namespace {

avrhil::fuzz::Target chosen;

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** pointer) {
  using namespace avrhil::fuzz;
  char** arguments = *pointer;
  if (*count == 1) {
    for (const Target& target : all_targets()) {
      std::cout << target.name << '\n';
    }
    std::exit(0);
  }
  const auto found = std::ranges::find(all_targets(), arguments[1], &Target::name);
  if (found == all_targets().end()) {
    std::cerr << "fuzz: there is no target " << arguments[1] << '\n';
    std::exit(2);
  }
  chosen = *found;
  if (*count == 4 && arguments[2] == std::string_view("--seed-into")) {
    int number = 0;
    for (const std::string& seed : seeds_of(chosen)) {
      std::ofstream(std::string(arguments[3]) + "/seed-" + std::to_string(++number)) << seed;
    }
    std::exit(0);
  }
  // At the limit on processor time, libFuzzer is asked to finish its run and print its figures.
  std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
  static std::string length = "-max_len=" + std::to_string(chosen.longest_input);
  arguments[1] = length.data();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  avrhil::fuzz::try_input(chosen.read, {reinterpret_cast<const char*>(data), size});
  return 0;
}
