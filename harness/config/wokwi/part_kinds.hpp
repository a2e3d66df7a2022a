// Wokwi's types of part: their pins, and which of our parts each one becomes.
#pragma once

#include <optional>

#include "harness/config/wokwi/diagram.hpp"
#include "harness/config/wokwi/netlist.hpp"
#include "simulator/parts/part_description.hpp"

namespace avrhil::wokwi {

// One part of a diagram whose nets are known, while it is turned into descriptions.
class Fitting {
 public:
  // Our terminal, and Wokwi's pin.
  using Terminals = std::map<std::string, std::string>;

  Fitting(const DiagramPart& part, const Netlist& netlist, std::vector<PartDescription>& parts)
      : part_(part), netlist_(netlist), parts_(parts) {}

  const DiagramPart& part() const { return part_; }
  const std::string& net(const std::string& pin) const;
  bool is_wired(const std::string& pin) const;
  // Named by the id, or "id.piece". The reference lasts until the next call.
  PartDescription& add(const std::string& type, const Terminals& terminals,
                       const std::string& piece = "");

 private:
  const DiagramPart& part_;
  const Netlist& netlist_;
  std::vector<PartDescription>& parts_;
};

struct PartKind {
  std::string type;
  // Pins that differ only after a dot are one contact: "1.l" and "1.r", "COM" and "COM.1".
  std::vector<std::string> pins;
  Role role = Role::signal;
  void (*describe)(Fitting& fitting) = nullptr;  // null for decoration and bare conductors

  bool is_breadboard() const { return type.starts_with("wokwi-breadboard"); }
  // The contact that a pin belongs to, in any letter case.
  std::optional<std::string> find_contact(const std::string& pin) const;
  std::string describe_pins() const;
};

// All but the boards that carry the chip.
const std::vector<PartKind>& part_kinds();
const PartKind* find_part_kind(const std::string& type);

}  // namespace avrhil::wokwi
