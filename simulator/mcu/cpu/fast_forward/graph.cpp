#include "simulator/mcu/cpu/fast_forward/graph.hpp"

namespace avrhil::fast_forward {
namespace {

// The tracer stops at `capacity`, but only between instructions.
constexpr std::size_t table_size = 2 * Graph::capacity;

}  // namespace

Graph::Graph() : known_(table_size) {
  nodes_.reserve(256);
  constant(0);
}

NodeId Graph::constant(std::uint8_t value) {
  return source(Operation::constant, value, value);
}

NodeId Graph::source(Operation operation, std::uint32_t source, std::uint8_t value,
                     std::uint8_t k) {
  return intern({.operation = operation, .k = k, .value = value, .source = source});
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
  if ((operation == subtract || operation == borrow) && b == zero && c == zero) {
    return operation == borrow ? zero : a;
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
  return intern({operation, static_cast<std::uint8_t>(k), a, b, c, value});
}

NodeId Graph::intern(const Node& node) {
  const auto identity = [](const Node& each) {
    const std::uint64_t operands =
        std::uint64_t{each.a} << 32 | std::uint64_t{each.b} << 16 | each.c;
    return static_cast<std::uint64_t>(each.operation) << 56 | std::uint64_t{each.k} << 48 |
           operands | each.source;
  };
  const std::uint64_t wanted = identity(node);
  std::size_t slot = (wanted * 0x9e3779b97f4a7c15 >> 48) % table_size;
  while (known_[slot] != 0 && identity(nodes_[known_[slot] - 1]) != wanted) {
    slot = (slot + 1) % table_size;
  }
  if (known_[slot] == 0) {
    nodes_.push_back(node);
    known_[slot] = static_cast<NodeId>(nodes_.size());
  }
  return known_[slot] - 1;
}

}  // namespace avrhil::fast_forward
