#include "harness/report/moved_code.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace avrhil {
namespace {

// A bit for each of r0 to r31.
using Registers = std::uint32_t;

constexpr Registers zero_register = 1U << 1;
constexpr Registers arguments = 0xffU << 18;
constexpr Registers z_pointer = 3U << 30;
constexpr std::size_t longest_walk = 400;
constexpr std::size_t most_pieces_compared = 200;

struct Use {
  Registers reads = 0;
  Registers writes = 0;
};

Use use_of(const Instruction& instruction) {
  const Registers d = 1U << instruction.d % register_file_bytes;
  const Registers r = 1U << instruction.r % register_file_bytes;
  const Op op = instruction.op;
  if (op == Op::ldi || op == Op::lds || op == Op::pop || (op == Op::eor && d == r)) {
    return {0, d};
  }
  if (op == Op::cp || op == Op::cpc || op == Op::cpse) {
    return {d | r, 0};
  }
  if (op == Op::cpi || op == Op::sts || op == Op::push || op == Op::bst || op == Op::sbrc ||
      op == Op::sbrs) {
    return {d, 0};
  }
  if (op == Op::mov) {
    return {r, d};
  }
  if (op == Op::movw || op == Op::adiw || op == Op::sbiw) {
    return {3 * (op == Op::movw ? r : d), 3 * d};
  }
  if (op >= Op::add && op <= Op::eor) {
    return {d | r, d};
  }
  if ((op >= Op::subi && op <= Op::ror) || op == Op::bld) {
    return {d, d};
  }
  if (op >= Op::mul && op <= Op::fmulsu) {
    return {d | r, 3};
  }
  if (op == Op::ld || op == Op::lpm || op == Op::elpm) {
    return {3 * r, d};
  }
  if (op == Op::st) {
    return {d | 3 * r, 0};
  }
  if (instruction.is_call() || instruction.is_return() || op == Op::ijmp || op == Op::eijmp) {
    return {arguments | (op == Op::call ? 0 : z_pointer), arguments};
  }
  return {};
}

// It changes nothing but registers, so the compiler is free to run it early.
bool is_movable(const Instruction& instruction) {
  constexpr std::uint8_t t_flag = 6;
  const Op op = instruction.op;
  const bool is_comparison = op == Op::cp || op == Op::cpc || op == Op::cpi;
  return (op >= Op::add && op <= Op::fmulsu && !is_comparison) || op == Op::bld || op == Op::ld ||
         op == Op::lds || ((op == Op::bset || op == Op::bclr) && instruction.bit == t_flag);
}

// An unbroken stretch of one line's code.
struct Piece {
  const LineRange* range;
  std::uint32_t begin;
  std::uint32_t end;
  Use use;                  // `reads` are those that come from outside it
  bool is_movable = true;   // all of it, but for a jump at its end
  bool is_constant = true;  // it works from nothing but constants
  bool is_unmarked = true;  // no statement begins in it
};

bool is_same_line(const Piece& one, const Piece& other) {
  return one.range->line == other.range->line && one.range->file == other.range->file;
}

class Sifter {
 public:
  Sifter(const Image& image, const std::vector<bool>& executed)
      : image_(image), executed_(executed), trusted_(executed), ranges_(image.line_ranges()) {
    for (const LineRange& range : ranges_) {
      // Several files may describe one function.
      if (range.inlined_call || (!pieces_.empty() && range.begin < pieces_.back().end)) {
        continue;
      }
      const Piece piece{&range, range.begin, range.end};
      if (!pieces_.empty() && pieces_.back().end == range.begin &&
          is_same_line(pieces_.back(), piece) &&
          !(range.begins_statement && pieces_.back().is_unmarked)) {
        pieces_.back().end = range.end;
      } else {
        pieces_.push_back(piece);
      }
      pieces_.back().is_unmarked &= !range.begins_statement;
    }
    for (Piece& piece : pieces_) {
      examine(piece);
      lines_[{piece.range->file, piece.range->line}].push_back(&piece);
    }
  }

  std::vector<bool> sift() {
    distrust_unbegun_lines();
    for (const Piece& piece : pieces_) {
      if (!has_run(piece.begin)) {
        distrust_shared_end(piece);
      } else if (piece.is_movable && piece.use.writes != 0 &&
                 (feeds_own_line(piece) ||
                  (piece.is_constant && is_ahead_of_its_place(piece) && !is_used(piece)))) {
        distrust(piece.begin, piece.end);
      }
    }
    return trusted_;
  }

 private:
  bool has_run(std::uint32_t address) const {
    return address / 2 < executed_.size() && executed_[address / 2];
  }

  void distrust(std::uint32_t begin, std::uint32_t end) {
    for (std::size_t word = begin / 2; 2 * word < end && word < trusted_.size(); ++word) {
      trusted_[word] = false;
    }
  }

  // Newer compilers mark where each statement begins. A line's other code proves nothing, unless
  // code at one of those marks has run.
  void distrust_unbegun_lines() {
    std::map<std::pair<std::string_view, int>, bool> has_begun;
    for (const LineRange& range : ranges_) {
      if (range.begins_statement) {
        has_begun[{range.file, range.line}] |= has_run(range.begin);
      }
    }
    for (const Piece& piece : pieces_) {
      const auto marked = has_begun.find({piece.range->file, piece.range->line});
      if (marked != has_begun.end() && !marked->second && piece.is_unmarked) {
        distrust(piece.begin, piece.end);
      }
    }
  }

  void examine(Piece& piece) {
    for (std::uint32_t address = piece.begin; address < piece.end;) {
      const Instruction instruction = instruction_in(image_, address);
      if (instruction.op == Op::jmp && has_run(address)) {
        jumps_.emplace(instruction.k, &piece);
      }
      address += instruction.bytes;
      const Use use = use_of(instruction);
      piece.use.reads |= use.reads & ~piece.use.writes & ~zero_register;
      piece.use.writes |= use.writes;
      piece.is_movable &=
          is_movable(instruction) || (instruction.op == Op::jmp && address >= piece.end);
      piece.is_constant &=
          piece.use.reads == 0 && instruction.op != Op::ld && instruction.op != Op::lds;
    }
  }

  const Piece* piece_at(std::uint32_t address) const {
    const auto after = std::ranges::upper_bound(pieces_, address, {}, &Piece::begin);
    return after != pieces_.begin() && address < std::prev(after)->end ? &*std::prev(after)
                                                                       : nullptr;
  }

  // It only makes ready what the line uses somewhere else, and that place tells whether it ran.
  bool feeds_own_line(const Piece& piece) const {
    const std::vector<const Piece*>& others = lines_.at({piece.range->file, piece.range->line});
    return others.size() <= most_pieces_compared &&
           std::ranges::any_of(others, [&](const Piece* other) {
             return other != &piece && (other->use.reads & piece.use.writes) != 0 &&
                    (piece.is_constant || !other->is_movable);
           });
  }

  // It runs straight on into the work of an earlier line, as at the start of a loop.
  bool is_ahead_of_its_place(const Piece& piece) const {
    std::uint32_t address = piece.begin;
    for (std::size_t steps = 0; steps < longest_walk; ++steps) {
      const Instruction instruction = instruction_in(image_, address);
      const Piece* next = piece_at(address);
      if (next == nullptr || (instruction.op == Op::jmp && instruction.k <= address)) {
        return false;
      }
      if (!next->is_movable) {
        return next->range->file == piece.range->file && next->range->line < piece.range->line;
      }
      address = instruction.op == Op::jmp ? instruction.k : address + instruction.bytes;
    }
    return false;
  }

  // Whether a way through instructions that have run leads to one that reads what it wrote.
  bool is_used(const Piece& piece) const {
    std::vector<std::pair<std::uint32_t, Registers>> open{{piece.begin, 0}};
    std::set<std::pair<std::uint32_t, Registers>> seen;
    while (!open.empty()) {
      auto [address, held] = open.back();
      open.pop_back();
      if (!has_run(address) || !seen.emplace(address, held).second) {
        continue;
      }
      const Instruction instruction = instruction_in(image_, address);
      const Use use = use_of(instruction);
      const bool is_inside = address >= piece.begin && address < piece.end;
      if ((!is_inside && (use.reads & held) != 0) || seen.size() > longest_walk) {
        return true;
      }
      held = is_inside ? held | use.writes : held & ~use.writes;
      const std::uint32_t next = address + instruction.bytes;
      if ((held == 0 && !is_inside) || instruction.is_return()) {
        continue;
      }
      open.emplace_back(instruction.op == Op::jmp ? instruction.k : next, held);
      if (instruction.is_branch() || instruction.is_skip()) {
        open.emplace_back(
            instruction.is_branch() ? instruction.k : next + instruction_in(image_, next).bytes,
            held);
      }
    }
    return false;
  }

  // Two lines that end alike share that end, and the one jumps into the middle of the other.
  void distrust_shared_end(const Piece& piece) {
    std::uint32_t first = piece.begin;
    while (first < piece.end && !has_run(first)) {
      first += 2;
    }
    const auto [begin, end] = jumps_.equal_range(first);
    const auto is_own = [&](const auto& jump) { return is_same_line(*jump.second, piece); };
    if (only_returns(first, piece.end) ||
        (begin != end && std::none_of(begin, end, is_own) && !holds_loop_test(piece, first))) {
      distrust(first, piece.end);
    }
  }

  // A function's way out often has the number of its last line, though that is inside an `if`.
  bool only_returns(std::uint32_t address, std::uint32_t end) const {
    constexpr std::uint32_t status_register = 0x5f;
    while (address < end) {
      const Instruction instruction = instruction_in(image_, address);
      address += instruction.bytes;
      if (instruction.op != Op::pop &&
          (instruction.op != Op::sts || instruction.k != status_register)) {
        return instruction.is_return();
      }
    }
    return false;
  }

  // A loop is often entered by a jump to its test, which follows its last step.
  bool holds_loop_test(const Piece& piece, std::uint32_t address) const {
    while (address < piece.end) {
      const Instruction instruction = instruction_in(image_, address);
      if (instruction.is_branch() || instruction.is_skip()) {
        return true;
      }
      address += instruction.bytes;
    }
    return false;
  }

  const Image& image_;
  const std::vector<bool>& executed_;
  std::vector<bool> trusted_;
  std::vector<LineRange> ranges_;
  std::vector<Piece> pieces_;  // in address order
  std::map<std::pair<std::string_view, int>, std::vector<const Piece*>> lines_;
  std::multimap<std::uint32_t, const Piece*> jumps_;  // that have run, by their targets
};

}  // namespace

Instruction instruction_in(const Image& image, std::uint32_t address) {
  const auto word_at = [&](std::size_t at) {
    return static_cast<std::uint16_t>(
        at + 1 < image.flash.size() ? image.flash[at] | image.flash[at + 1] << 8 : 0xffff);
  };
  return decode(word_at(address), word_at(std::size_t{address} + 2), address);
}

std::vector<bool> without_moved_code(const Image& image, const std::vector<bool>& executed) {
  return Sifter(image, executed).sift();
}

}  // namespace avrhil
