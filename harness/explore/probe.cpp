#include "harness/explore/probe.hpp"

#include <algorithm>
#include <utility>

namespace avrhil::explore {
namespace {

using Kind = Feature::Kind;

constexpr std::uint32_t eeprom_groups = 64;
constexpr std::uint32_t longest_match = 32;
constexpr int most_noted_at_one_place = 6;
constexpr std::size_t most_text_comparisons = 40;
constexpr std::size_t longest_text_compared = 60;
constexpr std::size_t most_comparisons = 200;
constexpr std::uint64_t changes_of_the_restless = 4;
constexpr std::size_t fewest_letters_counted = 3;
constexpr std::uint64_t slowest_restless_ms = 700;

}  // namespace

Probe::~Probe() {
  stop_watching();
}

void Probe::begin_step(std::string_view sent) {
  sent_ = sent;
  writes_seen_ = board_.chip_memory().eeprom.writes.size();
  step_began_at_ = milliseconds();
  in_wait_.clear();
  changes_in_wait_.clear();
  comparisons_.clear();
  text_comparisons_.clear();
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
  note_state();
  note_saved();
  return std::exchange(fresh_, {});
}

bool Probe::note(const Feature& feature) {
  const bool is_new =
      knowledge_.is_new(feature, milliseconds()) && seen_.insert(feature.number()).second;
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
    note({Kind::written, writes[index].address, 0});
    note({Kind::saved, writes[index].address % eeprom_groups,
          std::min(count, 8U) << 8 | coarse(writes[index].value)});
  }
}

std::uint64_t Probe::milliseconds() const {
  return static_cast<std::uint64_t>(board_.clock().milliseconds(board_.now()));
}

bool Probe::has_changed() {
  if (in_wait_.empty()) {
    in_wait_ = history_.empty() ? state_of(board_, knowledge_) : history_.back();
  }
  bool is_changed = false;
  for (std::uint32_t index = 0; index < in_wait_.size(); ++index) {
    const Cell& cell = knowledge_.cells[index];
    if (!cell.is_telling() || cell.is_gauge()) {
      continue;
    }
    const std::uint32_t value = value_of(cell, board_, knowledge_);
    if (std::exchange(in_wait_[index], value) == value) {
      continue;
    }
    const std::uint64_t changes = ++changes_in_wait_[index];
    if (changes > changes_of_the_restless &&
        changes * slowest_restless_ms >= milliseconds() - step_began_at_) {
      note({Kind::restless, index, 0});
    } else {
      is_changed = true;
    }
  }
  return is_changed;
}

bool Probe::is_in_new_state() const {
  return !history_.empty() &&
         std::ranges::any_of(features_of(history_.back(), in_wait_, knowledge_),
                             [&](const Feature& feature) {
                               return feature.kind != Kind::state && !knowledge_.has(feature) &&
                                      !seen_.contains(feature.number());
                             });
}

// Flags and counters tell of progress that runs no new code, and so may their combinations.
void Probe::note_state() {
  State state = state_of(board_, knowledge_);
  for (const Feature& feature :
       features_of(history_.empty() ? State() : history_.back(), state, knowledge_)) {
    note(feature);
  }
  // The length of a line that has not ended says nothing of what the firmware is doing.
  const std::size_t letters = sent_.size() - (sent_.find_last_of("\r\n") + 1);
  for (std::uint32_t index = 0;
       index < state.size() && letters >= fewest_letters_counted && !history_.empty(); ++index) {
    if (knowledge_.cells[index].role == Cell::Role::single &&
        state[index] == history_.back()[index] + letters) {
      note({Kind::restless, index, 0});
    }
  }
  history_.push_back(std::move(state));
}

std::vector<Cycle> Probe::cycles(const std::vector<std::uint64_t>& features) const {
  std::set<std::uint32_t> moved;
  for (const std::uint64_t number : features) {
    const Feature feature = Feature::from(number);
    if (feature.kind != Kind::variable && feature.kind != Kind::growth) {
      continue;
    }
    const Cell& cell = knowledge_.cells[feature.group];
    if (cell.role == Cell::Role::heap || (cell.is_telling() && !knowledge_.has(feature) &&
                                          (cell.is_gauge() || cell.values_seen > 1))) {
      moved.insert(feature.group);
    }
  }
  std::vector<Cycle> all;
  for (const std::uint32_t cell : moved) {
    std::ranges::copy(cycles_of(cell, history_, knowledge_), std::back_inserter(all));
  }
  return all;
}

void Probe::stepped(const CpuStep& step, const std::uint8_t* registers) {
  ++instructions_;
  const Instruction& instruction = step.instruction;
  const Op op = instruction.op;
  if ((op == Op::call || op == Op::jmp) && !sent_.empty()) {
    if (const auto comparer = knowledge_.text_comparers.find(step.next);
        comparer != knowledge_.text_comparers.end()) {
      note_texts(comparer->second, registers);
    }
  }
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

// The first argument of a call is in r24 and r25, and the second in r22 and r23.
void Probe::note_texts(bool is_second_in_flash, const std::uint8_t* registers) {
  const auto text_at = [&](int low_register, bool is_in_flash) {
    const std::vector<std::uint8_t>& flash = board_.chip_memory().flash;
    std::string text;
    std::uint32_t address = registers[low_register] | registers[low_register + 1] << 8;
    for (; text.size() < longest_text_compared; ++address) {
      const std::uint8_t byte = is_in_flash                         ? flash[address % flash.size()]
                                : address < board_.chip().ram_start ? 0
                                                                    : board_.mcu().peek(address);
      if (byte == 0) {
        break;
      }
      text += static_cast<char>(byte);
    }
    return text;
  };
  TextComparison texts{text_at(24, false), text_at(22, is_second_in_flash)};
  if (text_comparisons_.size() < most_text_comparisons &&
      std::ranges::count(text_comparisons_, texts) == 0) {
    text_comparisons_.push_back(std::move(texts));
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
