#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include "tests/simulator/mcu/instruction_soup.hpp"
#include "tests/simulator/mcu/side_by_side.hpp"
#include "tests/support/catch.hpp"

#ifdef __x86_64__
namespace avrhil::testing {
namespace {

using namespace std::chrono_literals;

// A sum that never repeats soon, and so is never skipped: r24 += r25, swap r24, r25 -= r24.
const std::vector<std::uint16_t> busy_loop{0x0000, 0xe091, 0x0f89, 0x9582, 0x1b98, 0xcffc};

// Makes the kernel kill or refuse, as `verdict` says, a request for all these kinds of access.
bool forbid(unsigned access, unsigned verdict) {
  std::vector<sock_filter> filter{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 4),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
      BPF_STMT(BPF_ALU | BPF_AND | BPF_K, access),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, access, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, verdict),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

bool holds_in_own_process(const std::function<bool()>& claim) {
  const pid_t child = fork();
  if (child == 0) {
    _exit(claim() ? 0 : 1);
  }
  int status = -1;
  return waitpid(child, &status, 0) == child && status == 0;
}

// Whether the busy loop gives simavr's result, and how many of its cycles were translated.
std::pair<bool, Cycles> run_busy_loop() {
  Rig fast(image_of(busy_loop));
  Rig plain(image_of(busy_loop), board_pinout("uno"), {.fast_forward = false});
  fast.run_for(5ms);
  plain.run_for(5ms);
  return {
      fast.mcu().peek(24) == plain.mcu().peek(24) && fast.mcu().peek(25) == plain.mcu().peek(25),
      fast.chip_memory().translated_cycles};
}

TEST_CASE("every instruction does the same in host code as in simavr") {
  const int programs = programs_to_try(400);
  double translated = 0;
  for (int seed = 1; seed <= programs; ++seed) {
    const bool is_for_mega = seed % 4 == 0;
    translated += compare_with_simavr(image_of(generate_soup(seed, is_for_mega)),
                                      {.seed = static_cast<std::uint64_t>(seed)}, 6ms,
                                      is_for_mega ? "mega" : "uno")
                      .translated;
  }
  // Or else the comparison would prove nothing.
  CHECK(translated / programs > 0.3);
}

TEST_CASE("code that is written over is translated anew") {
  // The loop adds 1 to r24, and then to r23.
  Rig rig(image_of({0x0000, 0x9583, 0x9562, 0x0f68, 0xcffc}));
  rig.run_for(5ms);
  REQUIRE(rig.chip_memory().translated_cycles > 0);
  const std::uint8_t before = rig.mcu().peek(24);
  rig.mcu().write_flash(2, 0x73);
  rig.run_for(5ms);
  CHECK(rig.mcu().peek(24) == before);
  CHECK(rig.mcu().peek(23) != 0);
}

TEST_CASE("a restore keeps host code, unless the flash has changed") {
  Rig rig(image_of({0x0000, 0x9583, 0x9562, 0x0f68, 0xcffc}));
  rig.run_for(5ms);
  const SavedBoard saved = rig.save();
  const auto translated_after_restore = [&] {
    rig.restore(saved);
    const Cycles before = rig.chip_memory().translated_cycles;
    rig.run_for(10us);
    return rig.chip_memory().translated_cycles - before;
  };
  CHECK(translated_after_restore() > 0);
  const std::uint8_t count = rig.mcu().peek(24);

  rig.mcu().write_flash(2, 0x73);
  rig.run_for(5ms);
  CHECK(translated_after_restore() == 0);
  CHECK(rig.mcu().peek(24) == count);
}

TEST_CASE("EICALL goes where EIND said before the call pushed onto it") {
  // A loop sets SP to 0x5e and EIND to 1, and calls word 0x10100, which jumps back. Word 0x100
  // would count in r24 first.
  std::vector<std::uint16_t> words{0x0000, 0xe0e0, 0xe0f1, 0xe001, 0xbf0c,
                                   0xbfee, 0xe50e, 0xbf0d, 0x9519, 0xcff7};
  words.resize(0x10102, 0x0000);
  std::ranges::copy(std::array{0x940c, 1}, &words[0x10100]);
  std::ranges::copy(std::array{0x9583, 0x940c, 1}, &words[0x100]);
  CHECK(compare_with_simavr(image_of(words), {}, 2ms, "mega").translated > 0);
}

TEST_CASE("no memory is writable and executable at once") {
  CHECK(holds_in_own_process([] {
    const bool is_forbidden = forbid(PROT_WRITE | PROT_EXEC, SECCOMP_RET_KILL_PROCESS);
    const auto [is_right, translated] = run_busy_loop();
    return is_forbidden && is_right && translated > 0;
  }));
}

TEST_CASE("a host that denies executable memory gets the same result from simavr") {
  CHECK(holds_in_own_process([] {
    const bool is_forbidden = forbid(PROT_EXEC, SECCOMP_RET_ERRNO | EACCES);
    const auto [is_right, translated] = run_busy_loop();
    return is_forbidden && is_right && translated == 0;
  }));
}

}  // namespace
}  // namespace avrhil::testing
#endif
