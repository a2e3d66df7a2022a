#include "harness/explore/probe.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "simulator/mcu/ram_map.hpp"

namespace avrhil::explore {
namespace {

using Kind = Feature::Kind;

constexpr std::uint32_t largest_count = 40;  // any larger value is known only by its size
constexpr std::uint32_t largest_variable = 64;
constexpr std::uint32_t longest_match = 32;
constexpr int most_noted_at_one_place = 6;
constexpr std::size_t most_comparisons = 200;
constexpr std::uint32_t block_bytes = 2;

// The Arduino core's clock and serial buffers change whatever is done.
bool is_restless(const Variable& variable) {
  return variable.name.starts_with("timer0_") || variable.name.starts_with("Serial") ||
         variable.name.starts_with("twi_") || variable.name.starts_with("vtable");
}

std::uint32_t coarse(std::uint32_t value) {
  return value <= largest_count ? value : largest_count + std::bit_width(value);
}

}  // namespace

Knowledge::Knowledge(const Image& image, const ChipFacts& chip)
    : is_own(chip.flash_bytes / 2), compares_text(is_own.size()), executed(is_own.size()) {
  for (const Function& function : image.functions) {
    static const RE2 searching("(str|mem)(n?(case)?cmp|r?chr|(case)?str)(_P)?");
    if (RE2::FullMatch(function.name, searching)) {
      const std::size_t end =
          std::min<std::size_t>((function.address + function.size) / 2, is_own.size());
      for (std::size_t word = function.address / 2; word < end; ++word) {
        compares_text[word] = true;
      }
    }
  }
  for (const LineRange& range : image.line_ranges()) {
    const std::size_t end = std::min<std::size_t>(range.end / 2, is_own.size());
    for (std::size_t word = range.begin / 2; range.own_code && !range.inlined_call && word < end;
         ++word) {
      is_own[word] = true;
    }
  }
  if (std::find(is_own.begin(), is_own.end(), true) == is_own.end()) {
    is_own.flip();
  }
  const std::uint32_t end = map_ram(image, chip).variables_end;
  for (const Variable& variable : image.variables) {
    if (variable.size > 0 && variable.address >= chip.ram_start && variable.address < end &&
        !is_restless(variable) && variables.size() < chip.ram_bytes) {
      variables.push_back(
          {variable.address, std::min(variable.size, largest_variable), variable.size == 4});
    }
  }
  for (std::uint32_t address = chip.ram_start; image.variables.empty() && address < end;
       address += block_bytes) {
    variables.push_back({address, block_bytes});
  }
}

Probe::~Probe() {
  stop_watching();
}

void Probe::begin_step(std::string_view sent) {
  sent_ = sent;
  writes_seen_ = board_.chip_memory().eeprom.writes.size();
  comparisons_.clear();
  matches_in_a_row_.clear();
}

void Probe::watch(std::uint64_t most_instructions) {
  last_instruction_ = instructions_ + most_instructions;
  noted_at_.clear();
  if (most_instructions > 0 && !std::exchange(is_watching_, true)) {
    board_.add_step_observer(*this);
  }
}

void Probe::tend() {
  if (instructions_ >= last_instruction_) {
    stop_watching();
  }
}

void Probe::stop_watching() {
  if (std::exchange(is_watching_, false)) {
    board_.remove_step_observer(*this);
  }
}

std::vector<std::uint64_t> Probe::end_step() {
  stop_watching();
  note_code();
  note_variables();
  note_saved();
  return std::exchange(fresh_, {});
}

bool Probe::note(const Feature& feature) {
  const bool is_new =
      !knowledge_.features.contains(feature.number()) && seen_.insert(feature.number()).second;
  if (is_new) {
    fresh_.push_back(feature.number());
  }
  return is_new;
}

bool Probe::note_code() {
  const std::vector<bool>& executed = board_.chip_memory().executed;
  const std::size_t words = std::min(executed.size(), board_.image().flash.size() / 2);
  bool is_new = false;
  for (std::uint32_t word = 0; word < words; ++word) {
    if (executed[word] && !knowledge_.executed[word]) {
      is_new = note({Kind::code, 0, word}) || is_new;
    }
  }
  return is_new;
}

// What is saved, and how many bytes that changes, decides what a power cut can leave behind.
void Probe::note_saved() {
  const auto& writes = board_.chip_memory().eeprom.writes;
  const auto count = static_cast<std::uint32_t>(writes.size() - writes_seen_);
  for (std::size_t index = writes_seen_; index < writes.size(); ++index) {
    note({Kind::saved, writes[index].address % largest_variable,
          std::min(count, 8U) << 8 | coarse(writes[index].value)});
  }
}

// Flags and counters tell of progress that runs no new code, and so may their combination.
void Probe::note_variables() {
  const Mcu& mcu = board_.mcu();
  std::uint64_t state = 0;
  for (const auto [address, size, may_be_time] : knowledge_.variables) {
    if (size <= 2 || may_be_time) {
      std::uint32_t value = 0;
      for (std::uint32_t offset = size; offset-- > 0;) {
        value = value << 8 | mcu.peek(address + offset);
      }
      note({may_be_time ? Kind::buffer : Kind::variable, address, coarse(value)});
      state = may_be_time ? state : Noise(state).at(std::min<std::uint32_t>(value, 8));
      continue;
    }
    for (std::uint32_t offset = 0; offset < size; ++offset) {
      note({Kind::buffer, address,
            offset << 8 | std::min<std::uint32_t>(mcu.peek(address + offset), 8)});
    }
  }
  note({Kind::state, 0, static_cast<std::uint32_t>(state)});
}

void Probe::stepped(const CpuStep& step, const std::uint8_t* registers) {
  ++instructions_;
  stepped_cycles_ += step.cycles;
  const Instruction& instruction = step.instruction;
  const Op op = instruction.op;
  Comparison& values = chain_.values;
  if (values.bytes > 0) {
    if ((op == Op::cpc || op == Op::sbci || op == Op::sbc) && values.bytes < 4) {
      // A subtraction has overwritten what it compared, with a borrow from the bytes below.
      const std::uint32_t wanted = op == Op::sbci ? instruction.k : registers[instruction.r];
      const std::uint32_t borrow = values.seen < values.wanted ? 1 : 0;
      const std::uint32_t seen = registers[instruction.d] + (op == Op::cpc ? 0 : wanted + borrow);
      values.seen |= (seen & 0xff) << 8 * values.bytes;
      values.wanted |= wanted << 8 * values.bytes;
      ++values.bytes;
      return;
    }
    if (op == Op::ldi) {
      return;
    }
    // A subtraction that nothing tests is only arithmetic.
    if (instruction.is_branch() || op == Op::cpse) {
      note_comparison(chain_);
      note_range(chain_);
    }
    subtraction_ = chain_;
    values.bytes = 0;
  }
  const std::uint32_t first = registers[instruction.d % register_file_bytes];
  const std::uint32_t second = registers[instruction.r % register_file_bytes];
  if (op == Op::cpi || op == Op::cp) {
    chain_ = {step.address,
              {first, op == Op::cpi ? instruction.k : second, 1, false, op == Op::cpi}};
  } else if (op == Op::subi || op == Op::sub) {
    const std::uint32_t taken = op == Op::subi ? instruction.k : second;
    chain_ = {step.address, {(first + taken) & 0xff, taken, 1, false, op == Op::subi}, true};
  } else if (op == Op::sbiw) {
    const std::uint32_t left = first | registers[instruction.d + 1] << 8;
    chain_ = {step.address, {(left + instruction.k) & 0xffff, instruction.k, 2, false, true}, true};
  } else if (op == Op::adiw) {
    // This is how the compiler compares with a small negative number.
    const std::uint32_t sum = first | registers[instruction.d + 1] << 8;
    chain_ = {step.address,
              {(sum - instruction.k) & 0xffff, -instruction.k & 0xffff, 2, false, true},
              true};
  } else if (op == Op::cpse) {
    note_comparison({step.address, {first, second, 1}});
  }
}

// The compiler tests for a range by subtracting its lower end, and comparing with its width.
void Probe::note_range(const Chain& chain) {
  constexpr std::uint32_t nearby = 16;
  const Comparison& lower = subtraction_.values;
  const std::uint32_t mask = UINT32_MAX >> (32 - 8 * chain.values.bytes);
  if (subtraction_.subtracts && lower.is_constant && lower.bytes == chain.values.bytes &&
      lower.bytes > 1 && chain.address - subtraction_.address <= nearby &&
      ((lower.seen - lower.wanted) & mask) == chain.values.seen) {
    const std::uint32_t middle = (lower.wanted + chain.values.wanted / 2) & mask;
    note_comparison({subtraction_.address, {lower.seen, middle, lower.bytes, false, true}});
  }
}

void Probe::note_comparison(const Chain& chain) {
  const std::uint32_t seen = chain.values.seen;
  const std::uint32_t wanted = chain.values.wanted;
  const std::uint32_t bytes = chain.values.bytes;
  const std::uint32_t word = chain.address / 2;
  const bool is_own = knowledge_.is_own[word];
  const auto is_in_text = [&](std::uint32_t value) {
    return value < 0x100 && sent_.find(static_cast<char>(value)) != std::string::npos;
  };
  // Of a library, only what looks like strcmp at work is worth a look.
  if (!is_own && (bytes > 1 || sent_.empty() ||
                  !(is_in_text(seen) || is_in_text(wanted) || matches_in_a_row_.contains(word) ||
                    knowledge_.compares_text[word]))) {
    return;
  }
  if (seen == wanted) {
    const std::uint32_t row = std::min(++matches_in_a_row_[word], longest_match);
    if (is_own || seen > ' ') {
      // A constant that matches again and again is no progress.
      note({Kind::match, word, (chain.values.is_constant ? 0 : row << 16) | std::min(seen, 0x80U)});
    }
    return;
  }
  Comparison noted = chain.values;
  noted.is_own = is_own;
  // A search such as strchr's that gets to the end of the text tells what the text lacks.
  const bool text_has_ended = knowledge_.compares_text[word] && seen == 0;
  noted.follows_match = matches_in_a_row_.erase(word) > 0 || text_has_ended;
  if (is_own) {
    note({Kind::comparison, word,
          bytes <= 2 && seen <= largest_count / 2 ? seen
          : seen < wanted                         ? 0xfe
                                                  : 0xff});
  }
  const bool is_about_text = bytes == 1 && (is_in_text(seen) || is_in_text(wanted) || !is_own);
  if (comparisons_.size() < most_comparisons &&
      (is_about_text || noted_at_[word] < most_noted_at_one_place) &&
      comparisons_.insert(noted).second) {
    ++noted_at_[word];
  }
}

}  // namespace avrhil::explore
