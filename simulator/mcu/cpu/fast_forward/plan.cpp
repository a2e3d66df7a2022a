#include "simulator/mcu/cpu/fast_forward/plan.hpp"

#include <algorithm>
#include <utility>

namespace avrhil::fast_forward {
namespace {

class Planner {
 public:
  explicit Planner(Iteration& iteration)
      : iteration_(iteration),
        recurrences_(solve_recurrences(iteration)),
        placed_(iteration.graph.size()) {}

  Plan plan() {
    std::vector<Guard>& guards = iteration_.guards;
    std::sort(guards.begin(), guards.end(), [](Guard left, Guard right) {
      return std::pair(left.actual, left.wanted) < std::pair(right.actual, right.wanted);
    });
    guards.erase(std::unique(guards.begin(), guards.end()), guards.end());

    steady_tasks_ = &plan_.for_steady_checks;
    place(Graph::zero);
    add_checks(plan_.steady_checks, false);
    steady_tasks_ = &plan_.other_steady;
    for (const Guard& guard : iteration_.repeat_guards) {
      plan_.repeat_checks.push_back({place(guard.actual), place(guard.wanted)});
    }
    varying_tasks_ = &plan_.for_varying_checks;
    add_checks(plan_.varying_checks, true);
    plan_.carried_into_checks = plan_.carried;
    varying_tasks_ = &plan_.other_varying;
    for (const Write& write : iteration_.writes) {
      plan_.outputs.push_back({write.location, place(write.value)});
    }
    for (const LoopCounter& counter : recurrences_.counters) {
      Plan::Counter planned{{}, place(counter.carry_in), counter.subtracts};
      for (const LoopCounter::Byte& byte : counter.bytes) {
        planned.bytes.push_back({byte.location, place(byte.amount)});
      }
      plan_.counters.push_back(std::move(planned));
    }
    return std::move(plan_);
  }

 private:
  struct Placed {
    Slot slot;
    int reach;  // how many iterations back
  };

  void add_checks(std::vector<Check>& checks, bool varying) {
    for (const Guard& guard : iteration_.guards) {
      const bool varies = recurrences_.varies[guard.actual] || recurrences_.varies[guard.wanted];
      if (varies != varying || guard.actual == guard.wanted) {
        continue;
      }
      const Graph& graph = iteration_.graph;
      if (graph[guard.actual].operation == Operation::input && graph.is_constant(guard.wanted)) {
        plan_.pins.push_back({graph[guard.actual].source, graph[guard.wanted].value});
      } else {
        checks.push_back({place(guard.actual), place(guard.wanted)});
      }
    }
  }

  // Schedules the node after its operands.
  Slot place(NodeId id) {
    if (const std::optional<Placed>& known = placed_[id]) {
      return known->slot;
    }
    const Node& node = iteration_.graph[id];
    Task task{.operation = node.operation, .k = node.k, .source = node.source};
    int reach = node.operation == Operation::carried ? 1 : 0;
    if (id != Graph::zero) {
      task.a = place(node.a);
      task.b = place(node.b);
      task.c = place(node.c);
      reach += std::max({reach_of(node.a), reach_of(node.b), reach_of(node.c)});
    }
    task.out = static_cast<Slot>(plan_.slots++);
    (recurrences_.varies[id] ? varying_tasks_ : steady_tasks_)->push_back(task);
    placed_[id] = Placed{task.out, reach};
    plan_.carried = std::max(plan_.carried, reach);
    return task.out;
  }

  int reach_of(NodeId id) const { return placed_[id].value_or(Placed{}).reach; }

  Iteration& iteration_;
  Recurrences recurrences_;
  std::vector<std::optional<Placed>> placed_;
  Plan plan_;
  std::vector<Task>* steady_tasks_ = nullptr;
  std::vector<Task>* varying_tasks_ = nullptr;
};

}  // namespace

Plan make_plan(Iteration& iteration) {
  return Planner(iteration).plan();
}

}  // namespace avrhil::fast_forward
