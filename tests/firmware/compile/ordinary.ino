// Uses a little of everything that a first sketch does.
#include <EEPROM.h>
#include <Wire.h>

int series[20];
int length = 0;

void setup() {
  Serial.begin(9600);
  Wire.begin();
  randomSeed(analogRead(A0) + EEPROM.read(0));
}

void loop() {
  series[length++ % 20] = random(4);
  show(series[0]);
  Serial.println(String("round ") + length);
}

void show(int colour) {
  digitalWrite(8 + colour, HIGH);
  tone(12, 200 + 100 * colour, 200);
  delay(300);
}
