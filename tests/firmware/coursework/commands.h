// Lets a scenario steer a test sketch: each serial line is a letter and its argument.
#pragma once

#include <Arduino.h>

// Written by the sketch. "done" is printed when it returns.
void obey(char command, const char* argument);

inline void obey_serial() {
  static char line[64];
  static uint8_t length = 0;
  while (Serial.available() > 0) {
    const char letter = Serial.read();
    if (letter != '\n') {
      line[length++ % sizeof line] = letter;
      continue;
    }
    line[length % sizeof line] = '\0';
    length = 0;
    obey(line[0], line + 1);
    Serial.println(F("done"));
  }
}

inline unsigned long hexadecimal(const char* text) {
  return strtoul(text, nullptr, 16);
}
