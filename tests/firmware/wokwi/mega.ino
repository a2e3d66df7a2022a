// Keys of a 4x3 keypad go to an LCD and to the second UART.
constexpr uint8_t first_row_pin = 22;
constexpr uint8_t first_column_pin = 26;
constexpr uint8_t select_pin = 40;
constexpr uint8_t enable_pin = 41;
constexpr uint8_t first_data_pin = 42;
constexpr uint8_t loop_out_pin = 52;
constexpr uint8_t loop_in_pin = A15;
constexpr char labels[] = "123456789*0#";

char held = 0;

void send_half(uint8_t half) {
  for (uint8_t bit = 0; bit < 4; ++bit) {
    digitalWrite(first_data_pin + bit, half >> bit & 1);
  }
  digitalWrite(enable_pin, HIGH);
  digitalWrite(enable_pin, LOW);
  delayMicroseconds(50);
}

void send(uint8_t value, bool is_data) {
  digitalWrite(select_pin, is_data);
  send_half(value >> 4);
  send_half(value);
}

char scan() {
  char found = 0;
  for (uint8_t row = 0; row < 4; ++row) {
    pinMode(first_row_pin + row, OUTPUT);
    for (uint8_t column = 0; column < 3; ++column) {
      if (digitalRead(first_column_pin + column) == LOW) {
        found = labels[row * 3 + column];
      }
    }
    pinMode(first_row_pin + row, INPUT);
  }
  return found;
}

void setup() {
  for (uint8_t pin = select_pin; pin < first_data_pin + 4; ++pin) {
    pinMode(pin, OUTPUT);
  }
  for (uint8_t column = 0; column < 3; ++column) {
    pinMode(first_column_pin + column, INPUT_PULLUP);
  }
  send_half(0x2);
  send(0x28, false);
  send(0x0c, false);
  for (const char* letter = "Code: "; *letter != 0; ++letter) {
    send(*letter, true);
  }
  pinMode(loop_out_pin, OUTPUT);
  pinMode(loop_in_pin, INPUT_PULLUP);
  Serial1.begin(57600);
  Serial1.println(digitalRead(loop_in_pin) == LOW ? "jumper on" : "jumper off");
}

void loop() {
  const char key = scan();
  if (key != held && key != 0) {
    send(key + MISTAKE, true);
    Serial1.print("key ");
    Serial1.println(key);
  }
  held = key;
  delay(10);
}
