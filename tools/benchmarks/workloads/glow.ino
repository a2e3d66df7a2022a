// Sounds a tone and dims an LED for ever: the most edges that an ordinary sketch puts in a trace.
void setup() {
  analogWrite(6, 64);
  tone(8, 1000);
}

void loop() {
  delay(1000);
}
