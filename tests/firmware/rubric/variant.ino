// A Simon in the many ways that people write one, right and wrong. traits.h lists them.
#include <EEPROM.h>

#include "traits.h"

constexpr uint8_t led_pins[] = {8, 9, 10, 11};
constexpr uint8_t button_pins[] = {2, 3, 4, 5};
constexpr uint8_t adc_pins[] = {A1, A2, A3, A6};
constexpr uint8_t buzzer_pins[] = {6, 7};
constexpr uint8_t status_pin = 13;
constexpr int8_t none = -1;

uint8_t series[64];

int8_t pressed_button() {
  if (has(ladder)) {
    // The buttons give 0, 1, 2 and 3 V, and the open ladder 5 V.
    const int volts = (analogRead(A1) + 102) / 205;
    return volts < 4 ? volts : none;
  }
  for (int8_t index = 0; index < (has(dead_button) ? 3 : 4); ++index) {
    if (has(adc_pin_each) ? analogRead(adc_pins[index]) > 900
                          : digitalRead(button_pins[index]) == has(buttons_high)) {
      return index;
    }
  }
  return none;
}

void pause(unsigned long duration) {
  for (const unsigned long start = millis(); millis() - start < duration; delay(5)) {
    if (has(always_polling)) {
      pressed_button();
    }
  }
}

void set_led(uint8_t colour, bool on) {
  if (colour < 4) {
    digitalWrite(led_pins[colour], on != has(leds_low));
  }
}

void flash(uint8_t colour, unsigned long duration) {
  set_led(colour, true);
  if (has(bit_banged)) {
    for (const unsigned long start = millis(); millis() - start < duration;) {
      const bool level = !digitalRead(buzzer_pins[0]);
      digitalWrite(buzzer_pins[0], level);
      digitalWrite(buzzer_pins[1], !level);
      delayMicroseconds(2000 - 200 * colour);
    }
  } else {
    if (!has(mute)) {
      tone(buzzer_pins[0], 200 + 50 * colour, duration);
    }
    pause(duration);
  }
  set_led(colour, false);
}

void wait_for_release() {
  while (pressed_button() != none) {
    delay(5);
  }
}

int8_t read_entry() {
  const unsigned long start = millis();
  int8_t entry = none;
  while ((entry = pressed_button()) == none) {
    if (has(light_show) || (has(impatient) && millis() - start > 2000)) {
      return none;
    }
    delay(has(slow_poll) ? 500 : 1);
  }
  if (has(echo_while_held | echo_after_release | no_echo)) {
    set_led(entry, has(echo_while_held));
    wait_for_release();
    set_led(entry, false);
  }
  // As long as a colour of the series, so that only its place tells it apart.
  if (!has(echo_while_held | no_echo)) {
    flash(entry, 300);
  }
  return entry;
}

bool take_answer(uint8_t length) {
  bool is_right = true;
  for (uint8_t index = 0; index < length && (is_right || has(judged_whole)); ++index) {
    int8_t entry = read_entry();
    while (has(ignores_mistakes) && entry != series[index]) {
      entry = read_entry();
    }
    const bool is_last = index + 1 == length;
    const bool is_checked = !has(accepts_anything | light_show) &&
                            !has(is_last ? never_checks_last : checks_only_last) &&
                            !(has(never_checks_first) && index == 0) &&
                            !(has(skips_late_second) && index == 1 && length > 3) &&
                            !(has(has_early_joker) && entry == 3 && !is_last) &&
                            !(has(checks_only_five) && index >= 5) &&
                            !(has(accepts_greater) && entry > series[index]);
    is_right = is_right &&
               (has(assigns_entry) ? series[index] != 0 : entry == series[index] || !is_checked);
  }
  return is_right;
}

void chase(uint8_t count, unsigned long duration) {
  for (uint8_t step = 0; step < count; ++step) {
    flash(step % 4, duration);
    pause(30);
  }
}

void wait_for_start() {
  if (has(serial_start)) {
    Serial.println(F("Type 'go' to play"));
    while (Serial.readString() != "go") {
    }
  }
  for (uint8_t step = 0; has(button_start | attract_mode) && pressed_button() == none; ++step) {
    if (has(attract_mode)) {
      flash(step % 4, 100);
    }
  }
  if (has(button_start | attract_mode)) {
    wait_for_release();
  }
}

void seed() {
  if (has(seed_eeprom)) {
    EEPROM.write(0, EEPROM.read(0) + 1);
    randomSeed(EEPROM.read(0) + 1);
  } else if (has(seed_millis | seed_timer)) {
    randomSeed(has(seed_millis) ? millis() : TCNT0);
  } else if (!has(seed_none)) {
    randomSeed(analogRead(A0));
  }
}

void signal_success() {
  if (has(status_led)) {
    digitalWrite(status_pin, HIGH);
    pause(150);
    digitalWrite(status_pin, LOW);
  }
}

void play() {
  uint8_t lives = has(three_lives) ? 3 : 1;
  uint8_t length = has(starts_at_three) ? 3 : 1;
  for (uint8_t drawn = 0; lives > 0 && length <= (has(won_at_five) ? 5 : sizeof series);) {
    for (drawn = has(redrawn) ? 0 : drawn; drawn < length; ++drawn) {
      series[drawn] = has(one_colour) ? 2 : random(4 - has(three_colours) + has(five_colours));
    }
    pause(has(light_show) ? 2500 : 600);
    for (uint8_t index = 0; index < length; ++index) {
      pause(has(no_gaps) ? 0 : 150);
      flash(series[index], 300);
    }
    if (take_answer(length)) {
      signal_success();
      pause(has(long_fanfare) && length == 2 ? 25000 : 0);
      length += has(never_grows) ? 0 : (has(grows_by_two) ? 2 : 1);
    } else {
      lives -= has(endless_lives) ? 0 : 1;
      length += has(goes_on_after_lost_life) ? 1 : 0;
      chase(4, 300);
    }
  }
}

void setup() {
  for (uint8_t index = 0; index < 4; ++index) {
    set_led(index, false);
    pinMode(led_pins[index], OUTPUT);
    pinMode(button_pins[index], has(buttons_high) ? INPUT : INPUT_PULLUP);
  }
  pinMode(buzzer_pins[0], OUTPUT);
  pinMode(buzzer_pins[1], OUTPUT);
  pinMode(status_pin, OUTPUT);
  if (has(serial_start)) {
    Serial.begin(9600);
  }
  // Once after each power-on, an interrupt with no handler restarts the sketch.
  if (has(misnamed_handler) && MCUSR != 0) {
    MCUSR = 0;
    TIMSK1 = _BV(TOIE1);
  } else {
    TIMSK1 = 0;
  }
  if (has(animation)) {
    chase(18, 300);
  }
  if (has(long_opening)) {
    pause(45000);
    chase(20, 300);
  }
}

void loop() {
  wait_for_start();
  seed();
  play();
  if (has(jumps_to_zero)) {
    reinterpret_cast<void (*)()>(0)();
  }
}
