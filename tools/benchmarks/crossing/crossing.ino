// A pedestrian crossing as a first-year student writes it. Cars have green until someone asks to
// cross. The serial port counts the seconds down, and a button gives a blinking yellow at night.
const int carRed = 12;
const int carYellow = 11;
const int carGreen = 10;
const int walkRed = 9;
const int walkGreen = 8;
const int buzzer = 7;
const int requestButton = 2;
const int nightButton = 3;

const unsigned long leastGreenTime = 4000;
const unsigned long yellowTime = 2000;
const unsigned long clearTime = 1000;
const int walkSeconds = 5;
const int warningBlinks = 3;

enum State { DRIVE, SLOW, CLEAR, WALK, WARN, NIGHT };

State state = DRIVE;
unsigned long enteredAt = 0;
bool requested = false;
bool nightWasDown = false;
int secondsShown = 0;
int crossings = 0;

void setCars(int red, int yellow, int green) {
  digitalWrite(carRed, red);
  digitalWrite(carYellow, yellow);
  digitalWrite(carGreen, green);
}

void setWalkers(int red, int green) {
  digitalWrite(walkRed, red);
  digitalWrite(walkGreen, green);
}

void enter(State next) {
  state = next;
  enteredAt = millis();
  switch (state) {
    case DRIVE:
      setCars(LOW, LOW, HIGH);
      setWalkers(HIGH, LOW);
      break;
    case SLOW:
      setCars(LOW, HIGH, LOW);
      break;
    case CLEAR:
      setCars(HIGH, LOW, LOW);
      break;
    case WALK:
      setWalkers(LOW, HIGH);
      secondsShown = 0;
      requested = false;
      crossings++;
      Serial.print("Crossing ");
      Serial.println(crossings);
      break;
    case WARN:
      break;
    case NIGHT:
      setCars(LOW, LOW, LOW);
      setWalkers(LOW, LOW);
      Serial.println("Night");
      break;
  }
}

void readButtons() {
  if (digitalRead(requestButton) == LOW && !requested && state == DRIVE) {
    requested = true;
    Serial.println("Wait");
  }
  bool nightIsDown = digitalRead(nightButton) == LOW;
  if (nightIsDown && !nightWasDown) {
    if (state == NIGHT) {
      enter(DRIVE);
    } else if (state == DRIVE) {
      enter(NIGHT);
    }
  }
  nightWasDown = nightIsDown;
}

void countDown(unsigned long elapsed) {
  if (secondsShown < walkSeconds && elapsed >= secondsShown * 1000UL) {
    Serial.print("Left: ");
    Serial.println(walkSeconds - secondsShown);
    tone(buzzer, 880, 100);
    secondsShown++;
  }
}

void blinkWarning() {
  for (int blink = 0; blink < warningBlinks; blink++) {
    digitalWrite(walkGreen, LOW);
    delay(250);
    digitalWrite(walkGreen, HIGH);
    delay(250);
  }
  setWalkers(HIGH, LOW);
  delay(clearTime);
}

void setup() {
  Serial.begin(9600);
  pinMode(carRed, OUTPUT);
  pinMode(carYellow, OUTPUT);
  pinMode(carGreen, OUTPUT);
  pinMode(walkRed, OUTPUT);
  pinMode(walkGreen, OUTPUT);
  pinMode(requestButton, INPUT_PULLUP);
  pinMode(nightButton, INPUT_PULLUP);
  enter(DRIVE);
}

void loop() {
  readButtons();
  unsigned long elapsed = millis() - enteredAt;
  switch (state) {
    case DRIVE:
      if (requested && elapsed >= leastGreenTime) {
        enter(SLOW);
      }
      break;
    case SLOW:
      if (elapsed >= yellowTime) {
        enter(CLEAR);
      }
      break;
    case CLEAR:
      if (elapsed >= clearTime) {
        enter(WALK);
      }
      break;
    case WALK:
      countDown(elapsed);
      if (elapsed >= walkSeconds * 1000UL) {
        enter(WARN);
      }
      break;
    case WARN:
      blinkWarning();
      enter(DRIVE);
      break;
    case NIGHT:
      digitalWrite(carYellow, elapsed / 500 % 2 == 0);
      break;
  }
  delay(10);
}
