#include "simulator/mcu/cpu/fast_forward/host_lanes.hpp"

#include <xbyak/xbyak.h>

#include <algorithm>
#include <cstddef>
#include <deque>

namespace avrhil::fast_forward {
namespace {

constexpr std::size_t most_bytes = 32 << 10;
constexpr std::size_t most_bytes_for_step = 80;
constexpr std::size_t most_bytes_for_ramp = 200;
// Packing four vectors of words into bytes puts the first of them in these lanes.
constexpr std::array<std::uint32_t, 8> first_lanes{0, 1, 2, 3, 16, 17, 18, 19};

// rax points to the lanes, and rdi and rsi are `first` and `until`. Each step leaves its result in
// x, which is the next of the holders, and may spoil y and z.
class LaneWriter : private Xbyak::CodeGenerator {
 public:
  LaneWriter(std::span<std::uint8_t> room, const std::uint8_t* zeros)
      : CodeGenerator(room.size(), room.data()), zeros_(zeros) {}

  using CodeGenerator::getSize;

  Routine::HostCode write(const Routine& routine) {
    const auto start = getCurr<Routine::HostCode>();
    mov(rax, reinterpret_cast<std::uintptr_t>(zeros_));
    vpcmpeqb(ones, ones, ones);
    vpabsb(one, ones);
    Xbyak::Label again;
    L(again);
    recent_ = {};
    for (std::size_t index = 0; const Step& step : routine.steps) {
      x = holders[index];
      recent_[index] = nullptr;
      step.ramp != nullptr ? fill(step) : is_source(step.operation) ? fetch(step) : work_out(step);
      vmovdqa(in_memory(step.out), x);
      recent_[index] = step.out;
      index = (index + 1) % holders.size();
    }
    if (!routine.checks.empty()) {
      move_on(routine, again);
    }
    mov(rax, rdi);
    vzeroupper();
    ret();
    return start;
  }

 private:
  void move_on(const Routine& routine, const Xbyak::Label& again) {
    Xbyak::Label done;
    vpxor(z, z, z);
    for (const Check check : routine.checks) {
      vmovdqa(y, lanes(zeros_ + std::size_t{check.actual} * lane_count));
      vpxor(y, y, lanes(zeros_ + std::size_t{check.wanted} * lane_count));
      vpor(z, z, y);
    }
    lea(rcx, ptr[rdi + lane_count]);
    cmp(rcx, rsi);
    jge(done, T_SHORT);
    vptest(z, z);
    jnz(done, T_SHORT);
    add(rdi, routine.stride);
    jmp(again, T_NEAR);
    L(done);
  }

  Xbyak::Address in_memory(const std::uint8_t* bytes) const {
    return yword[rax + static_cast<int>(bytes - zeros_)];
  }

  // The latest results are in registers too, which is quicker than to load what was just stored.
  const Xbyak::Operand& lanes(const std::uint8_t* bytes) {
    const auto* const found = std::ranges::find(recent_, bytes);
    if (found != recent_.end()) {
      return holders[found - recent_.begin()];
    }
    return addresses_.emplace_back(in_memory(bytes));
  }

  void fetch(const Step& step) {
    mov(rcx, reinterpret_cast<std::uintptr_t>(step.a));
    vpbroadcastb(x, byte[rcx]);
    if (step.operation == Operation::carried) {
      vmovdqa(y, lanes(step.b));
      vperm2i128(x, x, y, 0x20);
      vpalignr(x, y, x, 15);
    }
  }

  void fill(const Step& step) {
    const std::array<Xbyak::Ymm, 4> quarters{x, ymm5, ymm6, ymm7};
    mov(rcx, reinterpret_cast<std::uintptr_t>(step.ramp));
    mov(edx, dword[rcx + offsetof(Ramp, step)]);
    imul(edx, edi);
    add(edx, dword[rcx + offsetof(Ramp, start)]);
    spread_word(x, edx);
    vpbroadcastd(y, dword[rcx + offsetof(Ramp, step)]);
    mov(rdx, reinterpret_cast<std::uintptr_t>(first_lanes.data()));
    vpmulld(z, y, yword[rdx]);
    vpaddd(x, x, z);
    vpslld(y, y, 2);
    for (std::size_t index = 1; index < quarters.size(); ++index) {
      vpaddd(quarters[index], quarters[index - 1], y);
    }
    mov(edx, 24 - 8 * step.k);
    sub(edx, dword[rcx + offsetof(Ramp, shift)]);
    spread_word(y, edx);
    for (const Xbyak::Ymm& quarter : quarters) {
      vpsllvd(quarter, quarter, y);
      vpsrld(quarter, quarter, 24);
    }
    vpackusdw(x, x, quarters[1]);
    vpackusdw(y, quarters[2], quarters[3]);
    vpackuswb(x, x, y);
  }

  void spread_word(const Xbyak::Ymm& to, const Xbyak::Reg32& word) {
    vmovd(Xbyak::Xmm(to.getIdx()), word);
    vpbroadcastd(to, Xbyak::Xmm(to.getIdx()));
  }

  void work_out(const Step& step) {
    using enum Operation;
    const Xbyak::Operand& b = lanes(step.b);
    vmovdqa(x, lanes(step.a));
    switch (step.operation) {
      case add:
      case subtract:
        return total(x, step, step.operation == add);
      case carry:
        vpxor(x, x, ones);
        [[fallthrough]];
      case borrow:
      case signed_less:
        return compare(step);
      case half_carry:
      case half_borrow:
        total(y, step, step.operation == half_carry);
        vpxor(x, x, b);
        vpxor(x, x, y);
        return take_bit(4);
      case add_overflow:
      case subtract_overflow:
        total(y, step, step.operation == add_overflow);
        vpxor(y, y, x);
        vpxor(x, x, b);
        step.operation == add_overflow ? vpandn(x, x, y) : vpand(x, x, y);
        return take_bit(7);
      case bit_and:
        return vpand(x, x, b);
      case bit_or:
        return vpor(x, x, b);
      case bit_xor:
        return vpxor(x, x, b);
      case is_zero:
        return vpsubusb(x, one, x);
      case bit:
        return take_bit(step.k);
      case with_bit:
        vpsllw(y, one, step.k);
        vpandn(x, y, x);
        vmovdqa(y, b);
        vpsllw(y, y, step.k);
        return vpor(x, x, y);
      default:
        return shift(step);
    }
  }

  // Of x, b and the carry.
  void total(const Xbyak::Ymm& to, const Step& step, bool adds) {
    adds ? vpaddb(to, x, lanes(step.b)) : vpsubb(to, x, lanes(step.b));
    if (step.c != zeros_) {
      adds ? vpaddb(to, to, lanes(step.c)) : vpsubb(to, to, lanes(step.c));
    }
  }

  // Whether x is less than b, or equal to it with a carry.
  void compare(const Step& step) {
    vmovdqa(y, lanes(step.b));
    step.operation == Operation::signed_less ? vpcmpgtb(z, y, x) : vpsubusb(z, y, x);
    if (step.c != zeros_) {
      vpcmpeqb(x, x, y);
      vpand(x, x, lanes(step.c));
      vpor(z, z, x);
    }
    vpminub(x, z, one);
  }

  void take_bit(std::uint8_t number) {
    vpsrlw(x, x, number);
    vpand(x, x, one);
  }

  // The host shifts words, so the bits that would cross into the next byte are cleared first.
  void shift(const Step& step) {
    const bool is_left = step.operation == Operation::shift_left;
    mov(ecx, 0x01010101U * (is_left ? 0xffU >> step.k : 0xffU << step.k & 0xff));
    spread_word(y, ecx);
    vpand(x, x, y);
    is_left ? vpsllw(x, x, step.k) : vpsrlw(x, x, step.k);
  }

  Xbyak::Ymm x;
  const Xbyak::Ymm y{1}, z{2}, one{3}, ones{4};
  const std::array<Xbyak::Ymm, 9> holders{ymm0,  ymm8,  ymm9,  ymm10, ymm11,
                                          ymm12, ymm13, ymm14, ymm15};
  const std::uint8_t* zeros_;
  std::array<const std::uint8_t*, 9> recent_{};  // the lanes that each holder has
  std::deque<Xbyak::Address> addresses_;
};

// Too many for a step that has no host code.
std::size_t bytes_for(const Step& step) {
  if (step.ramp != nullptr) {
    return step.k < 4 ? most_bytes_for_ramp : most_bytes;
  }
  const bool multiplies =
      step.operation == Operation::product_low || step.operation == Operation::product_high;
  return multiplies ? most_bytes : most_bytes_for_step;
}

}  // namespace

bool host_has_vectors() {
  return __builtin_cpu_supports("avx2") != 0;
}

std::unique_ptr<translate::CodeMemory> translate_routines(std::span<Routine> routines,
                                                          const std::uint8_t* zeros) {
  std::size_t bytes = 0;
  for (const Routine& routine : routines) {
    bytes += most_bytes_for_step * (2 + routine.checks.size());
    for (const Step& step : routine.steps) {
      bytes += bytes_for(step);
    }
  }
  if (bytes >= most_bytes || !host_has_vectors()) {
    return nullptr;
  }
  auto memory = std::make_unique<translate::CodeMemory>(bytes);
  std::vector<Routine::HostCode> starts;
  const bool is_usable = memory->append([&](std::span<std::uint8_t> room) {
    LaneWriter writer(room, zeros);
    for (const Routine& routine : routines) {
      starts.push_back(writer.write(routine));
    }
    return writer.getSize();
  });
  if (!is_usable) {
    return nullptr;
  }
  for (std::size_t index = 0; index < routines.size(); ++index) {
    routines[index].host_code = starts[index];
  }
  return memory;
}

}  // namespace avrhil::fast_forward
