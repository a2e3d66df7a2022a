// One timer's registers, pins and interrupts. Its count is worked out from the clock when it is
// wanted; an alarm is set only for an enabled interrupt, a connected output or an ADC trigger.
#pragma once

#include <deque>

#include "simulator/mcu/peripherals/counter.hpp"
#include "simulator/mcu/peripherals/output_pair.hpp"
#include "simulator/mcu/peripherals/pll.hpp"
#include "simulator/mcu/peripherals/ports.hpp"
#include "simulator/mcu/peripherals/timer_clock.hpp"

namespace avrhil {

class Timer : Peripheral {
 public:
  // `pll` is null on a chip that has none.
  Timer(const Chip& chip, const TimerLayout& layout, const Pll* pll);

  const TimerLayout& layout() const { return layout_; }
  void reset_prescaler();
  void hold_prescaler(bool is_held);

  // If the vector is one of this timer's, Interrupts::on_flag hears of its flag from now on.
  void watch_flag(int vector);
  // While they are watched, `on_match` is called at every match of the first channel.
  void watch_matches(bool are_watched);
  std::function<void()> on_match = [] {};
  // The analog comparator's output as the capture input, or nothing for the pin.
  void capture_from(std::optional<bool> comparator_output);

  bool is_making_waves() const {
    return alarm_.is_set() && state_.counter.connected_outputs() != 0;
  }

 private:
  struct Event {
    std::uint8_t flag;  // the counter's
    InterruptLayout interrupt;
  };

  struct State {
    Counter counter;
    TimerClock clock;
    Cycles ticks_counted = 0;
    Cycles flags_steady_until = 0;
    // These are sets of the counter's flags.
    std::uint8_t enabled_flags = 0;
    std::uint8_t requested_flags = 0;
    std::uint8_t shown_flags = 0;
    std::uint8_t watched_flags = 0;
    // These have a bit for each channel.
    std::uint8_t shown_outputs = 0;
    std::uint8_t shown_connections = 0;
    std::uint8_t paired = 0;
    bool is_prescaler_held = false;
    std::optional<bool> comparator_output;
    bool capture_level = false;
    // What the firmware wrote to each compare register of a ten-bit timer. TOP's is last.
    std::array<std::uint16_t, 4> ten_bit_values{0, 0, 0, 0xff};
    std::uint8_t inverted = 0;  // a bit for each channel
  };

  int channels() const { return static_cast<int>(layout_.channels.size()); }
  void connect_pins();
  void bind_controls();
  void bind_narrow_values();
  void bind_wide_values();
  void bind_interrupts();
  // In ten_bit_timer.cpp.
  void bind_ten_bit_controls(const TenBitLayout& layout);
  void bind_ten_bit_values(const TenBitLayout& layout);
  void pass_on_ten_bit_values(const TenBitLayout& layout);
  void bind_flags(RegisterAddress address);

  // Brings the counter up to the present, lets `change` act on it, and shows the result.
  template <typename Change>
  void update(const Change& change) {
    catch_up();
    change();
    publish();
  }
  [[gnu::always_inline]] void catch_up() { catch_up(now()); }
  [[gnu::always_inline]] void catch_up(Cycles time) {
    if (const Cycles ticks = state_.clock.ticks_at(time) - state_.ticks_counted; ticks > 0) {
      state_.ticks_counted += ticks;
      state_.counter.advance(static_cast<std::uint64_t>(ticks));
    }
  }
  bool counts_every_cycle() const;
  void write_count(std::uint16_t value);
  void controls_changed();
  void publish();
  void show_requests(std::uint8_t flags);
  void show_output(int channel);
  void tell_watchers(std::uint8_t raised);
  void configure();
  void configure_pairs();
  void choose_clock();
  std::optional<Hertz> pll_clock() const;
  double source_period() const;
  bool sees_its_pins() const;
  void clock_pin_changed();
  void capture_input_changed();
  Cycles time_after(std::optional<std::uint64_t> ticks) const;
  Outlook count_outlook();
  Cycles flags_steady_until();

  const TimerLayout& layout_;
  const Pll* pll_;
  Alarm alarm_;
  std::vector<Event> events_;
  std::uint8_t all_flags_ = 0;
  std::vector<std::optional<Ports::Pin>> output_pins_;
  std::deque<OutputPair> pairs_;
  Ports::Pin clock_pin_ = 0;
  Ports::Pin capture_pin_ = 0;
  State state_;
};

}  // namespace avrhil
