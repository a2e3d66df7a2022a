#include "simulator/support/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace avrhil {

void Scheduler::ring_next() {
  has_leapt_ = leaper_ == queue_.back();
  if (leaper_ != nullptr && !has_leapt_) {
    take_back_leap();
  }
  leaper_ = nullptr;
  is_late_ = false;
  ++stirs_;
  Alarm* alarm = queue_.back();
  queue_.pop_back();
  next_ = queue_.empty() ? never : queue_.back()->time_;
  now_ = std::exchange(alarm->time_, never);
  alarm->ring_();
}

void Scheduler::take_back_leap() {
  leaper_->move_to(leap_from_);
}

void Scheduler::insert(Alarm* alarm) {
  const auto key = [](const Alarm* entry) { return std::pair(entry->time_, entry->rank_); };
  queue_.push_back(alarm);
  for (std::size_t slot = queue_.size() - 1; slot > 0 && key(queue_[slot - 1]) < key(alarm);
       --slot) {
    std::swap(queue_[slot], queue_[slot - 1]);
  }
  next_ = queue_.back()->time_;
  // That alarm will take the leap back, and the CPU has to stop for it.
  is_late_ = is_late_ && queue_.back() == leaper_;
}

void Scheduler::remove(Alarm* alarm) {
  if (leaper_ == alarm) {
    leaper_ = nullptr;
    is_late_ = false;
  }
  if (queue_.back() == alarm) {
    queue_.pop_back();
  } else {
    std::erase(queue_, alarm);
  }
  next_ = queue_.empty() ? never : queue_.back()->time_;
}

Alarm::Alarm(Scheduler& scheduler, std::function<void()> ring)
    : scheduler_(scheduler),
      ring_(std::move(ring)),
      rank_(scheduler.alarms_made_++),
      kept_(scheduler.states, copied_by([this] { return std::pair(time_, rank_); },
                                        [this](const std::pair<Cycles, std::uint64_t>& saved) {
                                          rank_ = saved.second;
                                          ++scheduler_.stirs_;
                                          move_to(saved.first);
                                        })) {}

void Alarm::set(Cycles time) {
  time = std::clamp(time, scheduler_.now(), never);
  if (time != time_) {
    move_to(time);
  }
}

void Alarm::leap_to(Cycles time) {
  Scheduler& clock = scheduler_;
  // As the soonest alarm, and still the soonest after it, it keeps its place in the queue.
  const std::size_t count = clock.queue_.size();
  if (is_set() && clock.queue_.back() == this && !clock.is_leaping() &&
      (count == 1 || time < clock.queue_[count - 2]->time_)) {
    clock.leaper_ = this;
    clock.leap_from_ = std::exchange(time_, time);
    clock.next_ = time;
  }
}

void Alarm::renew() {
  cancel();
  rank_ = scheduler_.alarms_made_++;
}

void Alarm::move_to(Cycles time) {
  if (is_set()) {
    scheduler_.remove(this);
  }
  time_ = time;
  if (is_set()) {
    scheduler_.insert(this);
  }
}

}  // namespace avrhil
