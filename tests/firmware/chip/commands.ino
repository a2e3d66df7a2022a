// Makes one ordinary Arduino call for each line "COMMAND FIRST SECOND" on the serial port.
#include <EEPROM.h>
#include <Wire.h>
#include <avr/sleep.h>
#include <avr/wdt.h>

volatile int interrupts_seen;
int toggled[2] = {-1, -1};

void count_interrupt() {
  ++interrupts_seen;
}

ISR(PCINT0_vect) {
  count_interrupt();
}
ISR(PCINT1_vect, ISR_ALIASOF(PCINT0_vect));
ISR(PCINT2_vect, ISR_ALIASOF(PCINT0_vect));

void wake() {
  detachInterrupt(digitalPinToInterrupt(2));
}

void sleep_until_button() {
  pinMode(2, INPUT_PULLUP);
  attachInterrupt(digitalPinToInterrupt(2), wake, LOW);
  const unsigned long before = millis();
  set_sleep_mode(SLEEP_MODE_PWR_DOWN);
  sleep_mode();
  Serial.println(millis() - before);
}

void echo_for_ever(long baud) {
  Serial.begin(baud);
  for (;;) {
    if (Serial.available()) {
      Serial.write(Serial.read());
    }
  }
}

void ignore_serial(long milliseconds) {
  noInterrupts();
  while (milliseconds-- > 0) {
    delayMicroseconds(1000);
  }
  interrupts();
  delay(1);
  while (Serial.available()) {
    Serial.write(Serial.read());
  }
  Serial.println();
}

void time_eeprom_write(int address, uint8_t value) {
  const unsigned long before = micros();
  EEPROM.write(address, value);
  eeprom_busy_wait();
  Serial.println(micros() - before);
}

void address_device(uint8_t address) {
  Wire.begin();
  Wire.beginTransmission(address);
  Serial.print(Wire.endTransmission());
  Serial.print(' ');
  Serial.println(Wire.requestFrom(address, uint8_t{1}));
}

void obey(char command, long first, long second) {
  switch (command) {
    case 'a':
      Serial.println(analogRead(first));
      break;
    case 'b':
      ignore_serial(first);
      break;
    case 'c':
      PCMSK0 = _BV(4);
      PCMSK1 = _BV(6);
      PCMSK2 = _BV(7);
      PCICR = 7;
      break;
    case 'd':
      wdt_enable(WDTO_120MS);
      break;
    case 'e':
      time_eeprom_write(first, second);
      break;
    case 'E':
      echo_for_ever(first);
      break;
    case 'f':
    case 'u':
      pinMode(first, command == 'u' ? INPUT_PULLUP : INPUT);
      Serial.println(digitalRead(first));
      break;
    case 'g':
      pinMode(toggled[0] = first, OUTPUT);
      pinMode(toggled[1] = second, OUTPUT);
      break;
    case 'i':
      pinMode(first, INPUT_PULLUP);
      attachInterrupt(digitalPinToInterrupt(first), count_interrupt, FALLING);
      break;
    case 'n':
      Serial.println(interrupts_seen);
      interrupts_seen = 0;
      break;
    case 'p':
      Serial.println(pulseIn(first, HIGH));
      break;
    case 'r':
      Serial.println(EEPROM.read(first));
      break;
    case 's':
      sleep_until_button();
      break;
    case 't':
      tone(first, second);
      break;
    case 'w':
      analogWrite(first, second);
      break;
    case 'W':
      address_device(first);
      break;
  }
}

void setup() {
  const uint8_t reset_cause = MCUSR;
  MCUSR = 0;
  wdt_disable();
  Serial.begin(115200);
  Serial.print("ready ");
  Serial.println(reset_cause);
#ifdef HAVE_HWSERIAL3
  Serial1.begin(9600);
  Serial2.begin(9600);
  Serial3.begin(9600);
#endif
}

void loop() {
  if (Serial.available()) {
    const char command = Serial.read();
    const long first = Serial.parseInt();
    const long second = Serial.parseInt();
    Serial.read();
    obey(command, first, second);
  }
  static bool level;
  level = !level;
  for (const int pin : toggled) {
    if (pin >= 0) {
      digitalWrite(pin, level);
    }
  }
#ifdef HAVE_HWSERIAL3
  HardwareSerial* const ports[] = {&Serial1, &Serial2, &Serial3};
  for (int index = 0; index < 3; ++index) {
    if (ports[index]->available()) {
      ports[index]->write(ports[index]->read() + index + 1);
    }
  }
#endif
}
