// A description wired into a chip and parts. It owns time, and outlives the chip's power.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "simulator/board/board_description.hpp"
#include "simulator/board/saved_board.hpp"
#include "simulator/image/image.hpp"
#include "simulator/mcu/mcu.hpp"
#include "simulator/parts/part.hpp"

namespace avrhil {

class PartRoom;
class ResetLine;
class SerialLine;
class Uploads;
class SerialLines;

struct BoardOptions {
  std::uint64_t seed = 1;
  bool fast_forward = true;
  Limits limits;
  bool translate = true;  // hot code to host code; only together with `fast_forward`
};

struct MemoryUse {
  std::uint32_t flash_bytes;
  std::uint32_t ram_bytes;  // of variables
  std::uint32_t peak_stack_bytes;
  std::int32_t spare_ram_bytes;  // what the variables, the peak heap and the peak stack leave
  std::uint32_t peak_heap_bytes = 0;
  // False once the program has run on a stack of its own, which `peak_stack_bytes` leaves out.
  bool is_stack_measured = true;
};

// Throws InputError when the image is for another chip, or too large for this one.
void check_image_fits(const Image& image, const BoardDescription& description);

class Board {
 public:
  // Powers the board on, at cycle 0. Throws InputError.
  Board(BoardDescription description, std::shared_ptr<const Image> image,
        const BoardOptions& options = {});
  ~Board();
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  // Runs to the first instruction boundary at or after the deadline. It returns sooner after
  // scheduler().request_stop(), at a fault that is not allowed, and at the moment that the chip
  // becomes finished. How a run is cut into calls changes nothing in it.
  void run_until(Cycles deadline);
  Cycles now() const { return surroundings_.scheduler.now(); }

  // Each takes no time, and is recorded on the power channel. Not for use inside run_until.
  void power_cycle();
  void reset();

  // The whole board at this instant. For use between runs, or from a debugger's stop. Throws
  // InputError when a part that the board did not make keeps no state.
  SavedBoard save();
  // Puts back any save of this board: earlier, later or from another branch of the run. Not for use
  // inside run_until. Parts stay where they are, and observers hear nothing of it.
  void restore(const SavedBoard& saved);
  // Runs on toward a save that came from the present board, with the inputs that led to it, up to
  // the deadline at most. It returns sooner when run_until would. True once it has got there.
  bool retrace(const SavedBoard& later, Cycles deadline = never);
  // Whether a restore runs again from the start: the chip, or a part, keeps no state.
  bool restores_by_replay() const { return first_remade_.has_value(); }
  // Does something between runs, and again in each replay. The calls of the board and of the
  // catalogue's parts need none of this.
  void give_input(std::function<void()> input) { scheduler().inputs.give(std::move(input)); }

  const BoardDescription& description() const { return description_; }
  const Image& image() const { return *image_; }
  const ChipFacts& chip() const { return chip_; }
  const Clock& clock() const { return surroundings_.clock; }
  Surroundings& surroundings() { return surroundings_; }
  Scheduler& scheduler() { return surroundings_.scheduler; }
  Trace& trace() { return surroundings_.trace; }
  const Trace& trace() const { return surroundings_.trace; }
  Polling& polling() { return surroundings_.polling; }
  Diagnostics& diagnostics() { return surroundings_.diagnostics; }
  const Diagnostics& diagnostics() const { return surroundings_.diagnostics; }

  // A power cycle makes a new one: do not keep the reference.
  Mcu& mcu() { return *mcu_; }
  const Mcu& mcu() const { return *mcu_; }
  const ChipMemory& chip_memory() const { return memory_; }
  EepromCells& eeprom();
  SerialLine& serial() { return *serial_; }
  // That one, and those of [uart].
  SerialLines& serial_lines() { return *serial_lines_; }
  MemoryUse memory_use() const;
  // It stays attached through power cycles. Null detaches.
  void attach(Debugger* debugger);
  // It hears of every instruction, through power cycles, until it is removed. For use between runs.
  void add_step_observer(StepObserver& observer) { memory_.step_observers.push_back(&observer); }
  void remove_step_observer(StepObserver& observer) {
    std::erase(memory_.step_observers, &observer);
  }

  // The parts of one class, in the description's order: board.parts<Led>().
  template <typename Kind = Part>
  std::vector<Kind*> parts() const {
    std::vector<Kind*> found;
    for (const auto& part : parts_) {
      if (auto* match = dynamic_cast<Kind*>(part.get())) {
        found.push_back(match);
      }
    }
    return found;
  }
  // The first of them with that name, or null.
  template <typename Kind>
  Kind* find_part(std::string_view name) const {
    for (const auto& part : parts_) {
      if (auto* match = part->name() == name ? dynamic_cast<Kind*>(part.get()) : nullptr) {
        return match;
      }
    }
    return nullptr;
  }

 private:
  void make_parts(std::span<PartRoom> rooms);
  void power_on();
  void wire_reset_pin();
  void run_chip(Cycles deadline);
  // In saving.cpp.
  void keep_memory();
  void note_eeprom_edits();
  void note_eeprom();
  Section last_copied() const;
  void check_can_go_to(const SavedBoard& saved) const;
  bool follow(const SavedBoard& later, const std::function<void(Cycles)>& run);
  void replay(const SavedBoard& saved);
  void go_to_start();
  std::uint64_t fingerprint() const;

  BoardDescription description_;
  std::shared_ptr<const Image> image_;
  const ChipFacts& chip_;
  Shortcuts shortcuts_;
  Surroundings surroundings_;
  ChipMemory memory_;
  std::vector<std::unique_ptr<Part>> parts_;
  std::shared_ptr<ResetLine> reset_line_;
  std::shared_ptr<Uploads> uploads_;
  std::unique_ptr<SerialLines> serial_lines_;
  SerialLine* serial_ = nullptr;
  std::optional<Mcu> mcu_;  // always in one place, to which recorded inputs refer
  Debugger* debugger_ = nullptr;
  bool is_running_ = false;

  // For a replay: the first section that is made again, and the states from just before its making.
  std::optional<Section> first_remade_;
  std::shared_ptr<States::Copies> start_ = std::make_shared<States::Copies>();
  // Whoever has asked for the EEPROM may change it between runs. This is how the chip left it.
  struct EepromAsLeft {
    std::vector<std::uint8_t> bytes;
    std::size_t writes;
  };
  std::optional<EepromAsLeft> eeprom_as_left_;
  Kept kept_{surroundings_.scheduler.states};
};

}  // namespace avrhil
