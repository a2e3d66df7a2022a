// A Simon as students write it. grade-class puts each submission's own #define lines above this:
// STUDENT, FLASH_MS, GAP_MS, OPENING_FLASHES and FAULT.
const int leds[] = {10, 9, 8, 7};
const int buttons[] = {6, 5, 4, 3};
const int pitches[] = {262, 330, 392, 523};
const int buzzer = 12;

enum Fault { none, accepts_anything, never_grows, checks_only_last };

byte series[100];
int length = 0;

void setup() {
  Serial.begin(9600);
  for (int colour = 0; colour < 4; colour++) {
    pinMode(leds[colour], OUTPUT);
    pinMode(buttons[colour], INPUT_PULLUP);
  }
  randomSeed(analogRead(A0) + STUDENT);
  for (int flash = 0; flash < OPENING_FLASHES; flash++) {
    show(flash % 4, 100);
  }
  delay(1500);
}

void loop() {
  if (length == 0 || FAULT != never_grows) {
    series[length++ % 100] = random(4);
  }
  Serial.println(String("Round ") + length);
  for (int step = 0; step < length; step++) {
    show(series[step], FLASH_MS);
    delay(GAP_MS);
  }
  for (int step = 0; step < length; step++) {
    const bool counts =
        FAULT != accepts_anything && (FAULT != checks_only_last || step == length - 1);
    if (read_button() != series[step] && counts) {
      game_over();
      return;
    }
  }
  delay(1000);
}

void show(int colour, int duration) {
  digitalWrite(leds[colour], HIGH);
  tone(buzzer, pitches[colour]);
  delay(duration);
  digitalWrite(leds[colour], LOW);
  noTone(buzzer);
}

int read_button() {
  while (true) {
    for (int colour = 0; colour < 4; colour++) {
      if (digitalRead(buttons[colour]) == LOW) {
        show(colour, 200);
        while (digitalRead(buttons[colour]) == LOW) {
        }
        delay(50);
        return colour;
      }
    }
  }
}

void game_over() {
  Serial.print("Game over. Score: ");
  Serial.println(length - 1);
  tone(buzzer, 110, 900);
  for (int blink = 0; blink < 6; blink++) {
    for (int colour = 0; colour < 4; colour++) {
      digitalWrite(leds[colour], blink % 2 == 0);
    }
    delay(200);
  }
  length = 0;
  delay(2000);
}
