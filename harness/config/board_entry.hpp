// One line of a table of parts in board.toml, and how a table turns its lines into parts.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "simulator/board/board_description.hpp"

namespace avrhil {

// How a part uses a pin, which decides what else may be on it.
enum class PinUse : std::uint8_t {
  alone,
  light,    // with one contact, since firmware can turn the pin around
  contact,  // with one light
  ladder,   // with other buttons that have voltages of their own
  bus,      // with others on the bus: I2C, a clock, the data lines of several displays
  watch,    // with anything
};

// `red = { pin = "D9", active = "low" }`. Each call throws InputError with the file, the line and
// what the key takes; those that return an optional give nothing for a key that is left out.
class BoardEntry {
 public:
  virtual ~BoardEntry() = default;

  virtual const std::string& name() const = 0;
  virtual const Pinout& pinout() const = 0;
  virtual bool has(const std::string& key) const = 0;
  [[noreturn]] virtual void refuse(const std::string& key, const std::string& cause) const = 0;

  // The net of a pin, which must be given: "PB1". "NAME.Q3" names the net of that name, which
  // another entry must offer.
  virtual std::string pin(const std::string& key, PinUse use = PinUse::alone) = 0;
  // A list of `least` to `most` pins.
  virtual std::vector<std::string> pins(const std::string& key, std::size_t least, std::size_t most,
                                        PinUse use = PinUse::alone) = 0;
  // Lets other entries use "NAME.terminal" as a pin, and returns that net's name.
  virtual std::string offer(const std::string& terminal) = 0;

  virtual std::optional<bool> flag(const std::string& key) const = 0;
  virtual std::optional<double> number(const std::string& key, double least, double most) const = 0;
  virtual std::optional<int> whole_number(const std::string& key, int least, int most) const = 0;
  virtual std::optional<double> milliseconds(const std::string& key) const = 0;
  virtual std::optional<std::string> text(const std::string& key) const = 0;
  virtual std::optional<std::vector<std::string>> texts(const std::string& key) const = 0;
  // One of `choices`, in any letter case.
  virtual std::optional<std::string> choice(const std::string& key,
                                            const std::vector<std::string>& choices) const = 0;

  // Adds a part that has the entry's name and origin. The reference lasts until the next add.
  virtual PartDescription& add(const std::string& type,
                               std::map<std::string, std::string> nets) = 0;
};

// Like BoardEntry::pin, for a pin that the ADC must be able to read.
std::string analog_pin(BoardEntry& entry, const std::string& key, PinUse use = PinUse::alone);

struct BoardTable {
  std::string name;  // "led", for [led]
  // Any other key is refused. `green = "D10"` is short for the first key, and `piezo = [4, 7]` for
  // "pins" where there is such a key.
  std::vector<std::string> keys;
  void (*read)(BoardEntry& entry);
  // Optional; called once all the tables have been read.
  void (*finish)(BoardDescription& board) = nullptr;
};

// [led], [button], [buzzer] and [analog].
std::vector<BoardTable> basic_tables();

}  // namespace avrhil
