// Right and wrong ways to use the parts of a board. A letter on the serial line picks one.
#include <Arduino.h>
#include <util/twi.h>

const uint8_t button_pin = 2;
const uint8_t probe_pin = 3;
const uint8_t first_row = 4;
const uint8_t first_column = 6;
const uint8_t lamp_pin = 8;
const uint8_t heartbeat_pin = 13;
const uint8_t dht_pin = A0;
const uint8_t expander = 0x27;

volatile uint8_t edges;
volatile uint8_t sink;

ISR(PCINT2_vect) {
  ++edges;
}

uint8_t next_byte() {
  while (Serial.available() == 0) {
  }
  return Serial.read();
}

void drive(uint8_t pin, uint8_t level) {
  digitalWrite(pin, level);
  pinMode(pin, OUTPUT);
}

void pulse(uint8_t pin, unsigned milliseconds) {
  drive(pin, HIGH);
  delay(milliseconds);
  digitalWrite(pin, LOW);
}

// Idle columns are left open, after a moment of high, or are driven high.
char scan(bool drives_idle_columns) {
  char found = 0;
  for (uint8_t line = 0; line < 2; ++line) {
    pinMode(first_row + line, INPUT_PULLUP);
    if (drives_idle_columns) {
      drive(first_column + line, HIGH);
    }
  }
  for (uint8_t column = 0; column < 2; ++column) {
    drive(first_column + column, LOW);
    for (uint8_t row = 0; row < 2; ++row) {
      found = digitalRead(first_row + row) == LOW ? "1245"[2 * row + column] : found;
    }
    digitalWrite(first_column + column, HIGH);
    pinMode(first_column + column, drives_idle_columns ? OUTPUT : INPUT);
  }
  return found;
}

void echo_keys(bool drives_idle_columns, unsigned period, uint8_t idle_looks_needed) {
  for (uint8_t idle_looks = idle_looks_needed;; delay(period)) {
    const char key = scan(drives_idle_columns);
    if (key != 0 && idle_looks >= idle_looks_needed) {
      Serial.print(key);
    }
    idle_looks = key != 0 ? 0 : min(idle_looks + 1, idle_looks_needed);
  }
}

// Lights the lamp once the pin was low at so many looks in a row.
void poll(uint8_t pin, unsigned period, uint8_t looks_needed) {
  pinMode(pin, INPUT_PULLUP);
  pinMode(lamp_pin, OUTPUT);
  pinMode(heartbeat_pin, OUTPUT);
  for (uint8_t looks = 0;; delay(period)) {
    looks = digitalRead(pin) == LOW ? looks + 1 : 0;
    if (looks == looks_needed) {
      digitalWrite(lamp_pin, HIGH);
    }
    digitalWrite(heartbeat_pin, millis() / 200 % 2);
  }
}

void twi_step(uint8_t control) {
  TWCR = _BV(TWINT) | _BV(TWEN) | control;
  loop_until_bit_is_set(TWCR, TWINT);
}

// Gives the byte that it read.
uint8_t twi_call(uint8_t address, uint8_t direction = TW_WRITE) {
  TWBR = 72;
  twi_step(_BV(TWSTA));
  TWDR = address << 1 | direction;
  twi_step(0);
  if (direction == TW_READ) {
    twi_step(0);
  }
  TWCR = _BV(TWINT) | _BV(TWEN) | _BV(TWSTO);
  loop_until_bit_is_clear(TWCR, TWSTO);
  return TWDR;
}

void software_call(uint8_t address) {
  const auto put = [](uint8_t pin, bool is_high) { pinMode(pin, is_high ? INPUT : OUTPUT); };
  put(SDA, false);
  for (int8_t number = 8; number >= -1; --number) {
    put(SCL, false);
    put(SDA, number >= 0 && bitRead(address << 2 | 1, number));
    put(SCL, true);
  }
  put(SDA, true);
}

void report_edges(uint8_t mode) {
  pinMode(button_pin, mode);
  attachInterrupt(
      digitalPinToInterrupt(button_pin), [] { ++edges; }, FALLING);
}

void start_dht(uint8_t mode_afterwards) {
  drive(dht_pin, LOW);
  delay(2);
  digitalWrite(dht_pin, HIGH);
  delayMicroseconds(60);
  pinMode(dht_pin, mode_afterwards);
}

void obey(char command) {
  switch (command) {
    case 'h':
      return drive(next_byte(), HIGH);
    case 'l':
      return drive(next_byte(), LOW);
    case 'u':
      return pinMode(next_byte(), INPUT_PULLUP);
    case 'r':
      sink = digitalRead(next_byte());
      return;
    case 'a':
      sink = analogRead(next_byte());
      return;
    case 'p':
      return pulse(probe_pin, next_byte());
    case 'P':
      return delay(100);
    case 'w':
      return analogWrite(probe_pin, 128);
    case 'W':
      analogWrite(probe_pin, 128);
      delay(30);
      return digitalWrite(probe_pin, HIGH);
    case 'f':
      analogWrite(probe_pin, 128);
      TCCR2B = _BV(CS20);
      return;
    case 'd':
      return start_dht(INPUT_PULLUP);
    case 'D':
      return start_dht(OUTPUT);
    case 'k':
      return echo_keys(false, 5, 1);
    case 'K':
      return echo_keys(true, 5, 1);
    case 's':
      return echo_keys(false, 100, 4);
    case 'Y':
      return echo_keys(false, 100, 2);
    case 'b':
      return poll(button_pin, 100, next_byte());
    case 'q':
      return poll(next_byte(), 1, 1);
    case 'i':
      return report_edges(INPUT);
    case 'I':
      report_edges(INPUT);
      delay(1);
      return pinMode(button_pin, INPUT_PULLUP);
    case 'n':
      report_edges(INPUT_PULLUP);
      noInterrupts();
      return;
    case 'c':
      PCMSK2 = _BV(next_byte());
      PCICR = _BV(PCIE2);
      return;
    case 't':
      twi_call(next_byte());
      return;
    case 'T':
      return software_call(next_byte());
    case 'A':
      abort();
    case 'S':
      for (uint8_t address = 1; address < 127; ++address) {
        twi_call(address);
      }
      return;
    case 'x':
      while (bitRead(twi_call(expander, TW_READ), 0)) {
        delay(150);
      }
      return drive(lamp_pin, HIGH);
    case 'e':
    case 'E':
      pinMode(button_pin, INPUT_PULLUP);
      drive(probe_pin, LOW);
      while (digitalRead(button_pin) == HIGH) {
      }
      return command == 'e' ? pulse(probe_pin, 20) : drive(probe_pin, HIGH);
    case 'z':
      noInterrupts();
      for (;;) {
      }
  }
}

void setup() {
  Serial.begin(115200);
}

void loop() {
  obey(next_byte());
}
