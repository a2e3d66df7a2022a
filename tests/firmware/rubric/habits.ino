// A small Simon with one habit at its start or its end. The build defines HABIT as one of these.
enum Habit {
  won_at_two,
  won_at_two_leniently,  // the first entry of its last round may be any
  won_at_three,
  lost_at_three,  // the right answer gets the signal for game over
  won_at_five,
  lost_at_five,
  lost_at_four_telling,  // it also prints the last entry, and blinks its LED
  lost_at_four_echoing,  // only right entries have an echo
  won_at_four_telling,
  won_at_five_slowly,  // its signal has the pace of a series
  won_at_three_unseeded,
  constant_seed,           // of ten rounds, in which the seed happens to give three colours
  three_of_four_unseeded,  // of ten rounds
  menu,                    // it lists its levels in words without quotes
  slow_attract,            // the buttons are read once in each lap of 3.2 s
  countdown,               // the LEDs are lit for 5 s after the press that starts it
  quick_first_round,
  stray_read,     // outside RAM, and to no harm
  three_of_four,  // it draws from three colours, with the time of a press for its seed
};

constexpr uint8_t first_led = 8;
constexpr uint8_t first_button = 2;

constexpr bool is_one_of() {
  return false;
}

template <typename... Habits>
constexpr bool is_one_of(Habit first, Habits... others) {
  return HABIT == first || is_one_of(others...);
}

constexpr bool tells_entry = is_one_of(lost_at_four_telling, won_at_four_telling);
constexpr bool refuses_last_round =
    is_one_of(lost_at_three, lost_at_four_telling, lost_at_four_echoing, lost_at_five);
constexpr uint8_t last_round =
    is_one_of(won_at_two, won_at_two_leniently)                               ? 2
    : is_one_of(won_at_three, lost_at_three, won_at_three_unseeded)           ? 3
    : tells_entry || HABIT == lost_at_four_echoing                            ? 4
    : is_one_of(won_at_five, won_at_five_slowly, lost_at_five, three_of_four) ? 5
    : is_one_of(constant_seed, three_of_four_unseeded)                        ? 10
                                                                              : 32;

uint8_t series[last_round];
int8_t entry;

void flash(uint8_t colour, unsigned long duration, unsigned long gap) {
  digitalWrite(first_led + colour, HIGH);
  delay(duration);
  digitalWrite(first_led + colour, LOW);
  delay(gap);
}

int8_t pressed_button() {
  for (int8_t colour = 0; colour < 4; ++colour) {
    if (digitalRead(first_button + colour) == LOW) {
      return colour;
    }
  }
  return -1;
}

bool play_round(uint8_t length) {
  series[length - 1] = random(is_one_of(three_of_four, three_of_four_unseeded) ? 3 : 4);
  delay(800);
  for (uint8_t index = 0; index < length; ++index) {
    flash(series[index], HABIT == quick_first_round && length == 1 ? 200 : 400, 200);
  }
  for (uint8_t index = 0; index < length; ++index) {
    entry = -1;
    while (entry < 0) {
      entry = pressed_button();
    }
    if (HABIT != lost_at_four_echoing || entry == series[index]) {
      flash(entry, 150, 0);
    }
    if (entry != series[index] && !(HABIT == won_at_two_leniently && index + 2 == length)) {
      return false;
    }
  }
  return length < last_round || !refuses_last_round;
}

void setup() {
  for (uint8_t colour = 0; colour < 4; ++colour) {
    pinMode(first_led + colour, OUTPUT);
    pinMode(first_button + colour, INPUT_PULLUP);
  }
  if (!is_one_of(won_at_three_unseeded, three_of_four_unseeded)) {
    randomSeed(HABIT == constant_seed ? 3 : analogRead(A0));
  }
  if (HABIT == menu || tells_entry) {
    Serial.begin(9600);
  }
  if (HABIT == menu) {
    Serial.println(F("Choose a level: Gentle - Brisk"));
    while (Serial.readString() != "Gentle") {
    }
  }
  while (HABIT == slow_attract && pressed_button() < 0) {
    for (uint8_t step = 0; step < 32; ++step) {
      flash(step % 4, 100, 0);
    }
  }
  if (HABIT == three_of_four || HABIT == countdown) {
    while (pressed_button() < 0) {
    }
    randomSeed(millis());
  }
  if (HABIT == countdown) {
    PORTB |= 0x0f;
    delay(5300);
    PORTB &= ~0x0f;
  }
  if (HABIT == stray_read) {
    series[0] = *reinterpret_cast<volatile uint8_t*>(0x9000);
  }
}

void loop() {
  uint8_t length = 1;
  while (length <= last_round && play_round(length)) {
    ++length;
  }
  if (tells_entry) {
    Serial.println(entry);
  }
  delay(300);
  const unsigned long pace = HABIT == won_at_five_slowly ? 300 : 60;
  for (uint8_t step = 0; step < 8; ++step) {
    flash(length > last_round ? step % 4 : tells_entry ? entry : 0, pace, pace);
  }
}
