#include "simulator/mcu/cpu/call_trail.hpp"

#include <algorithm>
#include <map>

namespace avrhil {
namespace {

constexpr std::size_t most_frames = 32;
constexpr std::uint32_t longest_helper = 64;    // bytes
constexpr std::uint32_t longest_switch = 8192;  // bytes
constexpr std::uint32_t longest_frame_setup_bytes =
    16;  // bytes from a subtraction to the store in SP

// "rcall .+0" only makes room on the stack.
bool enters_function(const Instruction& instruction, std::uint32_t address) {
  return instruction.is_call() &&
         (instruction.op != Op::call || instruction.bytes != 2 || instruction.k != address + 2);
}

}  // namespace

CallTrail::Arrivals& CallTrail::own_arrivals() {
  if (arrivals_.use_count() > 1) {
    arrivals_ = std::make_shared<Arrivals>(*arrivals_);
  }
  return *arrivals_;
}

void CallTrail::note_arrival(std::uint32_t address, std::uint32_t from) {
  if (arrivals_.use_count() == 1 || !arrivals_->contains(address)) {
    own_arrivals().try_emplace(address, Arrival{from, core_.stack_pointer()});
  }
}

void CallTrail::note_interrupt(std::uint32_t address, int vector) {
  own_arrivals()[address] = {address, core_.stack_pointer(), static_cast<std::uint8_t>(vector)};
}

std::vector<CallFrame> CallTrail::frames(std::uint32_t address, std::uint32_t stack_pointer) const {
  std::vector<CallFrame> found = unwind(address, stack_pointer);
  for (CallFrame& frame : found) {
    if (is_dead_end(core_, frame.address)) {
      const Instruction instruction = core_.instruction_at(frame.address);
      place_in_dead_end(frame, instruction.op == Op::jmp && instruction.k == frame.address);
    }
  }
  return found;
}

std::vector<CallFrame> CallTrail::frames_of_abort(std::uint32_t address,
                                                  std::uint32_t stack_pointer) const {
  std::vector<CallFrame> found = unwind(address, stack_pointer);
  if (found.size() > 1) {
    found.erase(found.begin());
    // With __ASSERT_USE_STDERR, assert() calls a function that prints first.
    const bool has_printed =
        found.size() > 1 && image_.inlined_places(found[0].address).back().function == "__assert";
    place_in_dead_end(found[has_printed ? 1 : 0], true);
  }
  return found;
}

std::vector<CallFrame> CallTrail::unwind(std::uint32_t address, std::uint32_t stack_pointer) const {
  std::vector<CallFrame> found;
  std::map<std::uint32_t, std::optional<Way>> ways;
  bool has_stack = true;
  while (found.size() < most_frames) {
    const auto [known, is_new] = ways.try_emplace(address);
    std::optional<Way>& way = known->second;
    if (is_new) {
      way = way_to(address);
      found.push_back({address, way ? way->vector : 0});
    }
    if (!way) {
      break;
    }
    const std::uint32_t slot = stack_pointer + 1 + way->stacked_bytes;
    stack_pointer = slot + core_.avr().address_size - 1;
    has_stack = has_stack && way->has_fixed_frame && way->stacked_bytes >= 0 &&
                slot <= stack_pointer && stack_pointer <= core_.avr().ramend;
    std::optional<std::uint32_t> caller = has_stack ? caller_in(slot, *way) : std::nullopt;
    if (!caller && is_new) {
      caller = only_caller(*way);
    }
    if (!caller) {
      break;
    }
    address = *caller;
  }
  return found;
}

std::optional<std::uint32_t> CallTrail::caller_in(std::uint32_t slot, const Way& way) const {
  std::uint32_t address = 0;
  for (std::uint32_t index = 0; index < core_.avr().address_size; ++index) {
    address = address << 8 | core_.data(slot + index) << 1;
  }
  if (way.vector != 0) {
    return arrivals_->contains(address) ? std::optional(address) : std::nullopt;
  }
  return call_before(address);
}

// A return address may be overwritten, and the function still have been called from one place only.
std::optional<std::uint32_t> CallTrail::only_caller(const Way& way) const {
  const std::uint32_t first = arrivals_->at(way.start).from;
  const auto is_another = [&](const auto& arrival) {
    const Instruction instruction = core_.instruction_at(arrival.first);
    return arrival.first != first &&
           (instruction.op == Op::jmp
                ? instruction.k == way.start
                : instruction.op == Op::call && enters_function(instruction, arrival.first) &&
                      way.addresses.contains(instruction.k));
  };
  const bool is_sure = way.vector == 0 && core_.instruction_at(first).op == Op::call &&
                       std::none_of(arrivals_->begin(), arrivals_->end(), is_another);
  return is_sure ? std::optional(first) : std::nullopt;
}

std::optional<std::uint32_t> CallTrail::call_before(std::uint32_t address) const {
  for (const std::uint32_t call : {address - 2, address - 4}) {
    const Instruction instruction = core_.instruction_at(call);
    if (arrivals_->contains(call) && call + instruction.bytes == address &&
        enters_function(instruction, call)) {
      return call;
    }
  }
  return std::nullopt;
}

// Nothing for the start-up code, and for a task that was entered by a return.
std::optional<CallTrail::Way> CallTrail::way_to(std::uint32_t address) const {
  Way way;
  while (address != entry_ && arrivals_->contains(address) &&
         way.addresses.insert(address).second) {
    const Arrival& arrival = arrivals_->at(address);
    if (arrival.vector != 0 || enters_function(core_.instruction_at(arrival.from), arrival.from)) {
      way.start = address;
      way.vector = arrival.vector;
      return way;
    }
    const std::optional<std::uint32_t> before = step_back(address, way);
    if (!before) {
      break;
    }
    address = *before;
  }
  return std::nullopt;
}

// The instruction of the same function that ran before this one, and what it did to the stack.
std::optional<std::uint32_t> CallTrail::step_back(std::uint32_t address, Way& way) const {
  const Arrival& arrival = arrivals_->at(address);
  std::uint32_t before = arrival.from;
  const Instruction instruction = core_.instruction_at(before);
  if (instruction.is_return()) {
    return call_before(address);
  }
  if (instruction.op == Op::ijmp || instruction.op == Op::eijmp) {
    // setjmp returns by a jump.
    if (const auto call = call_before(address);
        call && before - core_.instruction_at(*call).k < longest_helper) {
      return call;
    }
    const std::optional<std::uint32_t> jump = jump_to_helper(address, before);
    before = jump.value_or(before);
    const bool saves_registers =
        jump && core_.instruction_at(core_.instruction_at(before).k).op == Op::push;
    if (!saves_registers) {
      return before;
    }
  } else if (instruction.may_jump() && !instruction.is_call()) {
    return before;
  }
  // With no choice of ways between them, the two first ran in the same pass.
  const auto earlier = arrivals_->find(before);
  if (earlier == arrivals_->end()) {
    return std::nullopt;
  }
  way.stacked_bytes += earlier->second.stack_pointer - arrival.stack_pointer;
  for (std::uint32_t offset = 2; instruction.op == Op::sub && offset <= longest_frame_setup_bytes;
       offset += 2) {
    const Instruction store = core_.instruction_at(before + offset);
    if (store.op == Op::sts && store.k == R_SPL && way.addresses.contains(before + offset)) {
      way.has_fixed_frame = false;
    }
  }
  return before;
}

// A switch, and a prologue under -mcall-prologues, jump to a routine of libgcc that all functions
// share, and it jumps back from `exit`. Its own trail leads to whichever function used it first.
std::optional<std::uint32_t> CallTrail::jump_to_helper(std::uint32_t address,
                                                       std::uint32_t exit) const {
  for (std::uint32_t back = 2; back <= std::min(address, longest_switch); back += 2) {
    if (arrivals_->contains(address - back)) {
      const Instruction jump = core_.instruction_at(address - back);
      if (jump.op == Op::jmp && exit - jump.k < longest_helper) {
        return address - back;
      }
    }
  }
  return std::nullopt;
}

}  // namespace avrhil
