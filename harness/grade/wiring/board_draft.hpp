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
  void set_param_to_true(const std::string& name);
  void drop(const std::string& key);

  std::string text() const;

 private:
  void add_sockets(const PartDescription& part, const Pinout& pinout);

  document::Value document_;
  std::vector<Socket> sockets_;
};

}  // namespace avrhil
