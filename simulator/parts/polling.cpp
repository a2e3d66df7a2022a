#include "simulator/parts/polling.hpp"

#include <algorithm>

namespace avrhil {

std::optional<Cycles> Polling::last_read(const Net& net) const {
  return latest(net, true);
}

std::optional<Cycles> Polling::last_poll(const Net& net) const {
  return latest(net, false);
}

bool Polling::has_interrupt(const Net& net) const {
  const std::vector<Reader*> readers = readers_of(net);
  return std::any_of(readers.begin(), readers.end(),
                     [](const Reader* reader) { return reader->is_enabled_interrupt; });
}

void Polling::stop_at_next_read(const Net& net) {
  for (Reader* reader : readers_of(net)) {
    reader->stops_the_run = true;
  }
}

void Polling::cancel_stops() {
  for (auto& named : readers_) {
    named.second.stops_the_run = false;
  }
}

Polling::Reader& Polling::reader(const std::string& name, const Net& net) {
  Reader& reader = readers_[name];
  std::vector<Reader*>& readers = readers_by_net_[&net];
  if (std::find(readers.begin(), readers.end(), &reader) == readers.end()) {
    readers.push_back(&reader);
  }
  return reader;
}

void Polling::share(const Net& first, const Net& second) {
  if (!first.is_supply() && !second.is_supply()) {
    shared_.emplace(&first, &second);
    shared_.emplace(&second, &first);
  }
}

std::vector<Polling::Reader*> Polling::readers_of(const Net& net) const {
  std::vector<Reader*> readers;
  std::vector<const Net*> nets{&net};
  for (std::size_t index = 0; index < nets.size(); ++index) {
    if (const auto own = readers_by_net_.find(nets[index]); own != readers_by_net_.end()) {
      readers.insert(readers.end(), own->second.begin(), own->second.end());
    }
    const auto neighbours = shared_.equal_range(nets[index]);
    for (auto link = neighbours.first; link != neighbours.second; ++link) {
      if (std::find(nets.begin(), nets.end(), link->second) == nets.end()) {
        nets.push_back(link->second);
      }
    }
  }
  return readers;
}

std::optional<Cycles> Polling::latest(const Net& net, bool with_interrupts) const {
  Cycles last = -1;
  for (const Reader* reader : readers_of(net)) {
    if (with_interrupts || !reader->is_interrupt) {
      last = std::max(last, reader->last_read);
    }
  }
  return last < 0 ? std::nullopt : std::optional(last);
}

}  // namespace avrhil
