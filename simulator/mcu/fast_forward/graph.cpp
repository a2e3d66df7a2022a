#include "simulator/mcu/fast_forward/graph.hpp"

namespace avrhil::fast_forward {

NodeId Graph::constant(std::uint8_t value) {
  return source(Operation::constant, value, value);
}

NodeId Graph::source(Operation operation, std::uint32_t source, std::uint8_t value,
                     std::uint8_t k) {
  return intern({.operation = operation, .k = k, .value = value, .source = source}, source);
}

NodeId Graph::make(Operation operation, NodeId a, NodeId b, NodeId c, int k) {
  using enum Operation;
  const std::uint8_t value =
      compute_byte(operation, nodes_[a].value, nodes_[b].value, nodes_[c].value, k);
  const bool is_fixed = (is_constant(a) && is_constant(b) && is_constant(c)) ||
                        (operation == bit_xor && a == b) ||
                        (operation == subtract && a == b && c == zero) ||
                        (operation == bit_and && (a == zero || b == zero));
  if (is_fixed) {
    return this->constant(value);
  }
  if ((operation == bit_and || operation == bit_or) && a == b) {
    return a;
  }
  if ((operation == bit_or || operation == bit_xor) && b == zero) {
    return a;
  }
  if ((operation == add || operation == carry) && c == zero && (a == zero || b == zero)) {
    return operation == carry ? zero : a == zero ? b : a;
  }
  // A byte added to itself is shifted left, and its upper bits owe nothing to the carry.
  if (operation == carry && a == b) {
    return this->bit(a, 7);
  }
  if (operation == Operation::bit && nodes_[a].operation == add && nodes_[a].a == nodes_[a].b) {
    return k == 0 ? nodes_[a].c : this->bit(nodes_[a].a, k - 1);
  }
  // A saved SREG gives each flag back as it was.
  if (operation == Operation::bit && nodes_[a].operation == Operation::with_bit) {
    return nodes_[a].k == k ? nodes_[a].b : this->bit(nodes_[a].a, k);
  }
  return intern({operation, static_cast<std::uint8_t>(k), a, b, c, value},
                std::uint64_t{a} << 32 | std::uint64_t{b} << 16 | c);
}

NodeId Graph::intern(const Node& node, std::uint64_t operands) {
  const std::uint64_t key =
      static_cast<std::uint64_t>(node.operation) << 56 | std::uint64_t{node.k} << 48 | operands;
  const auto entry = known_.try_emplace(key, static_cast<NodeId>(nodes_.size()));
  if (entry.second) {
    nodes_.push_back(node);
  }
  return entry.first->second;
}

}  // namespace avrhil::fast_forward
