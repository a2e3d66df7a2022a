// Variables of every kind, for scenarios to read and write.
#include <avr/eeprom.h>
#include <avr/io.h>
#include <avr/pgmspace.h>

enum class Mode : int8_t { reverse = -1, idle, forward };

struct Named {
  char name[6];
};

struct Axis {
  int16_t speed;
  float position;
};

struct Motor : Named {
  Axis axis[2];
  Mode mode;
  bool is_on;
  uint8_t phase : 3;
  int16_t trim : 7;
  union {
    uint16_t word;
    uint8_t bytes[2];
  };
  Axis* chosen;
};

Motor motor;
int16_t offset = -2;
uint8_t grid[2][5] = {{1, 2, 3, 4, 5}, {6, 7, 8, 9, 10}};
Axis* nothing;
Axis factory EEMEM = {-300, 1.5};
const uint16_t squares[] PROGMEM = {0, 1, 4, 9, 16};
static volatile int8_t state = -1;
static uint8_t folded = 3;

struct Part {
  int8_t id;
};
struct Left : virtual Part {
  int8_t level;
  int8_t gain;
};
struct Right : virtual Part {
  int8_t level;
};
struct Mixer : Left, Right {
  int8_t gain;
  int16_t& bias = offset;
  Mixer& self = *this;
};

Mixer mixer;
Axis& second_axis = motor.axis[GPIOR0 + 1];

__attribute__((noinline)) void twins() {
  {
    static volatile int8_t twin = 11;
    GPIOR2 = twin;
  }
  {
    static volatile int8_t twin = 22;
    GPIOR2 = twin;
  }
}

extern "C" void pump();

int main() {
  static volatile uint8_t laps;
  motor.axis[1] = {-1200, 2.25};
  motor.mode = Mode::reverse;
  motor.is_on = true;
  motor.phase = 5;
  motor.trim = -33;
  motor.word = 0x1234;
  motor.chosen = &motor.axis[1];
  mixer.id = 9;
  mixer.Left::level = 1;
  mixer.Right::level = 2;
  mixer.Left::gain = 3;
  mixer.gain = 4;
  twins();
  DDRB = 0xff;
  for (;; ++laps) {
    asm volatile("" ::"r"(grid), "r"(&nothing), "r"(&mixer) : "memory");
    PORTB = motor.phase;
    OCR1A = offset + motor.trim + state;
    OCR1B = eeprom_read_word((const uint16_t*)&factory) + pgm_read_word(&squares[GPIOR0]);
    GPIOR1 = folded;
    asm volatile("" ::"r"(&second_axis));
    pump();
  }
}
