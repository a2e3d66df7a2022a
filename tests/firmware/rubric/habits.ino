// A small Simon with one habit at its start or its end. The build defines HABIT as one of these.
enum Habit {
  won_at_three,
  lost_at_three,  // the right answer gets the signal for game over
  won_at_five,
  lost_at_five,
  menu,          // it lists its levels in words without quotes
  slow_attract,  // the buttons are read once in each lap of 3.2 s
  countdown,     // the LEDs are lit for 5 s after the press that starts it
  quick_first_round,
  stray_read,     // outside RAM, and to no harm
  three_of_four,  // it draws from three colours, with the time of a press for its seed
};

constexpr uint8_t first_led = 8;
constexpr uint8_t first_button = 2;
constexpr uint8_t last_round =
    HABIT == won_at_three || HABIT == lost_at_three                           ? 3
    : HABIT == won_at_five || HABIT == lost_at_five || HABIT == three_of_four ? 5
                                                                              : 32;

uint8_t series[last_round];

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
  series[length - 1] = random(HABIT == three_of_four ? 3 : 4);
  delay(800);
  for (uint8_t index = 0; index < length; ++index) {
    flash(series[index], HABIT == quick_first_round && length == 1 ? 200 : 400, 200);
  }
  for (uint8_t index = 0; index < length; ++index) {
    int8_t entry = -1;
    while (entry < 0) {
      entry = pressed_button();
    }
    flash(entry, 150, 0);
    if (entry != series[index]) {
      return false;
    }
  }
  return length < last_round || (HABIT != lost_at_three && HABIT != lost_at_five);
}

void setup() {
  for (uint8_t colour = 0; colour < 4; ++colour) {
    pinMode(first_led + colour, OUTPUT);
    pinMode(first_button + colour, INPUT_PULLUP);
  }
  randomSeed(analogRead(A0));
  if (HABIT == menu) {
    Serial.begin(9600);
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
  delay(300);
  for (uint8_t step = 0; step < 8; ++step) {
    flash(length > last_round ? step % 4 : 0, 60, 60);
  }
}
