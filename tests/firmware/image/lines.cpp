// Tests find each line by the word in its comment.
#include <avr/io.h>
#include <util/delay.h>

namespace game {
volatile int score;

__attribute__((noinline)) void play(unsigned char colour) {
  static volatile unsigned char rounds;
  rounds = colour;
  PORTB = colour;  // kept
}
}  // namespace game

void never_called() {
  for (int step = 0; step < 100; ++step) {
    PORTD = game::score * step;  // removed
  }
}

int main() {
  for (;;) {
    game::play(PINC);
    game::score = PIND;
    _delay_ms(10);  // waits
  }
}
