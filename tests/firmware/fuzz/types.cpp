// Firmware that is small, and has every kind of type and an inlined call: the seed for ELF files.
struct Named {
  char name[2];
};

namespace game {

struct Motor : Named {
  enum class Mode : signed char { reverse = -1 } mode;
  unsigned phase : 3;
  union {
    float speed;
    bool flags[2][2];
  };
  const Motor* next;
};

volatile Motor motor;

}  // namespace game

static inline __attribute__((always_inline)) void step() {
  static volatile int laps;
  laps = laps + game::motor.phase;
}

int main() {
  step();
}
