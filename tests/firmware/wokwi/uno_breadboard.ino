// A button toggles a lamp, and letters on the serial line ask for readings.
constexpr uint8_t button_pin = 2;
constexpr uint8_t lamp_pin = MISTAKE ? 7 : 8;
constexpr uint8_t wave_pin = 9;

bool was_pressed = false;
int presses = 0;

void answer(int letter) {
  if (letter == 'k') {
    Serial.print("knob: ");
    Serial.println(analogRead(A0));
  } else if (letter == 'w') {
    analogWrite(wave_pin, 128);
  } else if (letter == 'e') {
    Serial.print("ERROR: no line end");
  } else if (letter == 'r') {
    asm volatile("jmp 0");
  } else if (letter == 'h') {
    Serial.flush();
    noInterrupts();
    while (true) {
    }
  } else if (letter >= 0x80) {
    Serial.write(letter);
  }
}

void setup() {
  pinMode(lamp_pin, OUTPUT);
  Serial.begin(115200);
  Serial.println("Lamp ready, 20 °C");
}

void loop() {
  const bool is_pressed = digitalRead(button_pin) == HIGH;
  if (is_pressed != was_pressed) {
    was_pressed = is_pressed;
    if (is_pressed) {
      digitalWrite(lamp_pin, ++presses % 2);
      Serial.print("presses: ");
      Serial.println(presses);
    }
    delay(20);
  }
  answer(Serial.read());
}
