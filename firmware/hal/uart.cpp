#include "firmware/hal/uart.hpp"

#include <avr/interrupt.h>
#include <avr/io.h>
#include <util/atomic.h>

namespace {

// A queue between the program and one interrupt. Each side writes only its own index.
template <uint16_t size>
class Ring {
 public:
  bool empty() const { return head_ == tail_; }
  bool full() const { return after(head_) == tail_; }
  uint8_t front() const { return bytes_[tail_]; }
  void pop() { tail_ = after(tail_); }
  void push(uint8_t byte) {
    bytes_[head_] = byte;
    head_ = after(head_);
  }

 private:
  static uint8_t after(uint8_t index) { return (index + 1U) % size; }

  volatile uint8_t bytes_[size];
  volatile uint8_t head_;
  volatile uint8_t tail_;
};

// Large enough for Simon's longest answer, pasted with a space after each letter.
Ring<256> incoming;
Ring<64> outgoing;
volatile hal::Milliseconds received_at = 0;

}  // namespace

ISR(USART_RX_vect) {
  const uint8_t byte = UDR0;
  received_at = hal::now();
  if (!incoming.full()) {
    incoming.push(byte);
  }
}

ISR(USART_UDRE_vect) {
  if (!outgoing.empty()) {
    UDR0 = outgoing.front();
    outgoing.pop();
  }
  if (outgoing.empty()) {
    UCSR0B &= ~_BV(UDRIE0);
  }
}

namespace hal {

void start_uart() {
  constexpr uint32_t baud = 115200;
  // At 16 MHz, double speed is 2.1 % off this rate where single speed is 3.5 % off.
  UCSR0A = _BV(U2X0);
  UBRR0 = (F_CPU + 4 * baud) / (8 * baud) - 1;
  UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
}

void send(char byte) {
  while (outgoing.full()) {
    sleep_until_interrupt();
  }
  outgoing.push(byte);
  UCSR0B |= _BV(UDRIE0);
}

void finish_sending() {
  while (!outgoing.empty()) {
    sleep_until_interrupt();
  }
}

bool has_received() {
  return !incoming.empty();
}

uint8_t peek_received() {
  return incoming.front();
}

void drop_received() {
  incoming.pop();
}

Milliseconds time_since_reception() {
  Milliseconds since = 0;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    since = now() - received_at;
  }
  return since;
}

}  // namespace hal
