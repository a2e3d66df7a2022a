// Under LTO all of this ends up inside the core's main().
void setup() {
  pinMode(13, OUTPUT);
}

void loop() {
  digitalWrite(13, HIGH);
  delay(100);  // waits
}
