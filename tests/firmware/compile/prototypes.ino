// Each function is used before it is defined, in a way that has to be declared with care.
#include <EEPROM.h>

struct Lamp {
  void update();
  int pin;
};

int first_level = level_for(2);

void setup() {
  Serial.begin(9600);
  beep(440, 2);
  show(larger(1, 2), "} ) // not a comment");
  show(1.5);
  hidden();
  declared();
  from_c();
}

// The IDE cannot build this, as it declares functions above the types that they take.
struct Step {
  int colour;
};
typedef void (*Action)(int);
const int count = 3;

void loop() {
  Step steps[count] = {};
  play(steps, nullptr);
  update(steps[0]);
}

void Lamp::update() {}

void update(const Step& step) {
  PORTB = step.colour;
}

void play(Step (&steps)[count], Action action) {}

int level_for(int round) {
  return round + EEPROM.read(0);
}

void beep(int pitch, int times = 1, const char* why = R"(a, ")") {
  tone(8, pitch * times);
}

template <typename Number>
Number larger(Number left,
              Number right) {  // a comment with a {
  return left > right ? left : right;
}

void show(int value, const char* text) {}
void show(double value) {}
static inline __attribute__((always_inline)) void hidden() {}
void declared();
void declared() {}
extern "C" void from_c() {}

#if 0
void beep(Missing type) {
#endif

ISR(INT0_vect) {
  hidden();
}
