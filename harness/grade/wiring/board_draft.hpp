// A board.toml whose pins can be changed, and which can be written again.
#pragma once

#include <string>
#include <vector>

#include "harness/config/board_file.hpp"
#include "harness/document/value.hpp"
#include "simulator/parts/part_spec.hpp"

namespace avrhil {

// One pin that the file gives to a part.
struct Socket {
  std::string type;
  std::string part;
  std::string key;
  std::size_t position = 0;  // in the key's list
  PinRole role = PinRole::drives;
  std::string net;
  std::string terminal;
};

class BoardDraft {
 public:
  // Throws InputError for a board that is not TOML.
  BoardDraft(const BoardFile& board, const Limits& limits);

  // In the order of the file. A probe and the chip's own bus pins have none.
  const std::vector<Socket>& sockets() const { return sockets_; }

  // Of a part's entry; empty when the key is left out.
  std::string get(const Socket& socket, const std::string& key) const;
  void set(const Socket& socket, const std::string& key, const std::string& text);
  void move(const Socket& socket, const std::string& label);
  Socket add_button(const std::string& name, const std::string& label);
  void add_knob(const std::string& name, const std::string& label);
  // A part of one pin, for which the file has no guess.
  void add_socket(const std::string& type, const std::string& name);
  void remove(const Socket& socket);
  void put_buttons_on_ladder(const std::string& net, bool rests_high);
  void set_volts(const Socket& socket, Volts volts);
  // An LED that is no output glows faintly. A probe, glow_NAME, lets the suite see when.
  void watch_glow(const Socket& led, const std::string& label);
  void add_resistor(const std::string& name, const std::string& from, const std::string& to,
                    const std::string& ohms);
  // The parts keep the labels of their pins.
  void change_board(const Pinout& from, const Pinout& to);
  void set_param(const std::string& name, double number);
  void set_param_to_true(const std::string& name);
  bool has_param(const std::string& name) const;
  void drop(const std::string& key);

  std::string text() const;

 private:
  void add_sockets(const PartDescription& part, const Pinout& pinout);

  document::Value document_;
  std::vector<Socket> sockets_;
};

}  // namespace avrhil
