#include "simulator/mcu/cpu/fast_forward/recurrence.hpp"

#include <algorithm>
#include <unordered_map>

namespace avrhil::fast_forward {
namespace {

using enum Operation;

constexpr std::size_t most_counter_bytes = 8;
// Beyond this a loop is computing, not waiting, and the search for carried values costs too much.
constexpr std::size_t most_feedbacks = 64;

// A location's value at the start of an iteration, and at its end.
struct Feedback {
  NodeId input;
  NodeId output;
};

class Solver {
 public:
  explicit Solver(Iteration& iteration) : iteration_(iteration), graph_(iteration.graph) {
    std::unordered_map<Location, NodeId> outputs;
    for (const Write& write : iteration.writes) {
      outputs[write.location] = write.value;
    }
    for (std::size_t id = 0; id < graph_.size(); ++id) {
      const Node& node = graph_[id];
      if (node.operation == input && outputs.contains(node.source)) {
        open_.push_back({static_cast<NodeId>(id), outputs[node.source]});
      }
    }
  }

  Recurrences solve() {
    if (open_.size() <= most_feedbacks) {
      spread_variation(true);
      find_counters();
      do {
        spread_variation(false);
      } while (find_carried());
    } else {
      spread_variation(false);
    }
    for (const Feedback& feedback : open_) {
      (found_.varies[feedback.output] ? iteration_.guards : iteration_.repeat_guards)
          .push_back({feedback.output, feedback.input});
    }
    return std::move(found_);
  }

 private:
  // Operands come before the nodes that use them, so one sweep is enough.
  void spread_variation(bool from_open_inputs) {
    std::vector<bool>& varies = found_.varies;
    varies.assign(graph_.size(), false);
    for (const Feedback& feedback : open_) {
      varies[feedback.input] = from_open_inputs;
    }
    for (std::size_t id = 0; id < graph_.size(); ++id) {
      const Node& node = graph_[id];
      varies[id] = varies[id] || node.operation >= count_read || varies[node.a] || varies[node.b] ||
                   varies[node.c];
    }
  }

  // The fixed amount by which the feedback's output steps its input, if it does.
  std::optional<NodeId> amount_of(const Feedback& feedback) const {
    const Node& step = graph_[feedback.output];
    const bool is_first = step.a == feedback.input;
    const NodeId amount = is_first ? step.b : step.a;
    const bool steps = (step.operation == subtract && is_first) ||
                       (step.operation == add && (is_first || step.b == feedback.input));
    const bool is_byte = graph_[feedback.input].source < first_flag;
    return steps && is_byte && !found_.varies[amount] ? std::optional(amount) : std::nullopt;
  }

  bool continues(const Feedback& higher, const Node& lower) const {
    const Node& step = graph_[higher.output];
    const Node& link = graph_[step.c];
    return step.operation == lower.operation && amount_of(higher) &&
           link.operation == (lower.operation == add ? carry : borrow) && link.a == lower.a &&
           link.b == lower.b && link.c == lower.c;
  }

  void find_counters() {
    const auto is_lowest_byte = [this](const Feedback& feedback) {
      return amount_of(feedback) && !found_.varies[graph_[feedback.output].c];
    };
    for (auto byte = std::find_if(open_.begin(), open_.end(), is_lowest_byte); byte != open_.end();
         byte = std::find_if(open_.begin(), open_.end(), is_lowest_byte)) {
      LoopCounter counter{{}, graph_[byte->output].c, graph_[byte->output].operation == subtract};
      while (byte != open_.end() && counter.bytes.size() < most_counter_bytes) {
        const Node step = graph_[byte->output];
        Node& node = graph_[byte->input];
        counter.bytes.push_back({node.source, amount_of(*byte).value_or(Graph::zero)});
        node = {.operation = counter_byte,
                .k = static_cast<std::uint8_t>(counter.bytes.size() - 1),
                .source = static_cast<std::uint32_t>(found_.counters.size())};
        open_.erase(byte);
        byte = std::find_if(open_.begin(), open_.end(),
                            [&](const Feedback& higher) { return continues(higher, step); });
      }
      found_.counters.push_back(std::move(counter));
    }
  }

  bool depends_on(NodeId start, NodeId target) const {
    std::vector<bool> is_seen(graph_.size());
    std::vector<NodeId> pending{start};
    while (!pending.empty() && !is_seen[target]) {
      const NodeId id = pending.back();
      pending.pop_back();
      if (!is_seen[id]) {
        is_seen[id] = true;
        pending.insert(pending.end(), {graph_[id].a, graph_[id].b, graph_[id].c});
      }
    }
    return is_seen[target];
  }

  bool find_carried() {
    const int before = carried_;
    for (auto feedback = open_.begin(); feedback != open_.end() && carried_ < most_carried;) {
      if (found_.varies[feedback->output] && !depends_on(feedback->output, feedback->input)) {
        graph_[feedback->input].operation = carried;
        graph_[feedback->input].a = feedback->output;
        ++carried_;
        feedback = open_.erase(feedback);
      } else {
        ++feedback;
      }
    }
    return carried_ > before;
  }

  Iteration& iteration_;
  Graph& graph_;
  std::vector<Feedback> open_;
  int carried_ = 0;
  Recurrences found_;
};

}  // namespace

Recurrences solve_recurrences(Iteration& iteration) {
  return Solver(iteration).solve();
}

}  // namespace avrhil::fast_forward
