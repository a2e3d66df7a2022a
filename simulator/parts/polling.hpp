// When the firmware last looked at each input. Reads are too many to go in the trace.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "simulator/parts/circuit.hpp"
#include "simulator/support/scheduler.hpp"

namespace avrhil {

class Polling {
 public:
  // One way of looking at inputs: a port's PIN register, an ADC channel or a pin's interrupt.
  struct Reader {
    Cycles last_read = -1;
    bool stops_the_run = false;
    bool is_enabled_interrupt = false;
    bool is_interrupt = false;
  };

  explicit Polling(Scheduler& scheduler) : scheduler_(scheduler) {}

  // When the firmware last read the net's port, sampled it with the ADC (the time is that of the
  // sample, and counts once the result is fetched) or entered its interrupt handler.
  std::optional<Cycles> last_read(const Net& net) const;
  // The same, without interrupts.
  std::optional<Cycles> last_poll(const Net& net) const;
  // An external or pin-change interrupt is enabled on the net.
  bool has_interrupt(const Net& net) const;

  // Makes Board::run_until return at the next read of the net. A read uses the request up.
  void stop_at_next_read(const Net& net);
  void cancel_stops();

  // For the chip: the reader of this name, which sees `net`.
  Reader& reader(const std::string& name, const Net& net);
  void note_read(Reader& reader, Cycles at) {
    reader.last_read = at;
    if (reader.stops_the_run) {
      reader.stops_the_run = false;
      scheduler_.request_stop();
    }
  }
  // For the board: what reads one of these nets also reads the other, as through a resistor.
  void share(const Net& first, const Net& second);

 private:
  std::vector<Reader*> readers_of(const Net& net) const;
  std::optional<Cycles> latest(const Net& net, bool with_interrupts) const;

  Scheduler& scheduler_;
  std::map<std::string, Reader> readers_;
  std::map<const Net*, std::vector<Reader*>> readers_by_net_;
  std::multimap<const Net*, const Net*> shared_;
};

}  // namespace avrhil
