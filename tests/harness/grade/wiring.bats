#!/usr/bin/env bats
# --find-wiring finds right programs on other pins, and makes no wrong one right.
load class

status_of() {
  jq -r --arg name "$1" '.submissions[] | select(.submission == $name) | .status' out/grades.json
}

# statuses_are NAME=STATUS...
statuses_are() {
  for pair in "$@"; do
    if [[ $(status_of "${pair%=*}") != "${pair#*=}" ]]; then
      printf 'wanted %s\n%s\n' "$pair" "$output"
      return 1
    fi
  done
}

@test "pins, pulls and polarity are found, but a mistake that looks like wiring is not mended" {
  local moved='s/lamp = 13/lamp = 7/; s/(2/(4/'
  hand_in same.ino
  hand_in moved.ino "$moved"
  hand_in pulled-down.ino "$moved; s/INPUT_PULLUP/INPUT/; s/LOW/HIGH/"
  hand_in pulled-up.ino "$moved; s/INPUT_PULLUP/INPUT/"
  hand_in active-low.ino "$moved; s|= 7;|&  // the LED is active low|; s/LOW/HIGH/"
  hand_in upside-down.ino "$moved; s/LOW/HIGH/"
  hand_in no-pull-up.ino 's/INPUT_PULLUP/INPUT/'
  hand_in stays-lit.ino "$moved; s/digitalWrite(lamp, is_pressed())/if (is_pressed()) digitalWrite(lamp, 1)/"
  run -2 avrhil grade "$FIXTURES/lamp" class --out out --find-wiring
  statuses_are same=passed moved=passed pulled-down=passed pulled-up=passed active-low=passed \
    upside-down=error no-pull-up=error stays-lit=failed
  output_has "Not judged (upside-down): its wiring cannot be told" "lit when LOW"
  grep -q "Wiring: LED lamp on D7 (lit when HIGH), button switch on D4 (HIGH when" out/index.html
  grep -q "has a pull-down resistor" out/students/pulled-down/feedback.html
  grep -q "Warning (pulled-up): a pull-up resistor was assumed" out/index.html
  grep -q "a pull-up resistor was assumed" out/students/pulled-up/feedback.html

  run -0 avrhil run "$FIXTURES/lamp" --board out/students/pulled-down/board.toml \
    --firmware class/pulled-down.ino
  run -1 eval "$(jq -r '.scenarios[2].rerun' out/students/stays-lit/run.json)"
  run -0 avrhil grade "$FIXTURES/lamp" class --out out
  statuses_are same=passed moved=failed
  [[ ! -e out/students/moved/board.toml ]]
}

# drawn NAME PARTS CONNECTIONS: a sketch that needs a pull-up resistor on D4, with a diagram.
drawn() {
  hand_in "$1/sketch.ino" 's/(2/(4/; s/INPUT_PULLUP/INPUT/'
  echo '{"version": 1, "parts": [{"type": "wokwi-arduino-uno", "id": "uno"},
    {"type": "wokwi-pushbutton", "id": "b"}'"$2"'],
    "connections": [["uno:4", "b:1.l"], ["b:2.l", "uno:GND.1"]'"$3"']}' >"class/$1/diagram.json"
}

@test "a diagram, a comment or the suite's board decides whether there is a resistor" {
  drawn bare "" ""
  drawn pulled ', {"type": "wokwi-resistor", "id": "r", "attrs": {"value": "10000"}}' \
    ', ["r:1", "uno:4"], ["r:2", "uno:5V"]'
  hand_in said.ino 's|INPUT_PULLUP.*|INPUT);  // has an external pull-up|'
  hand_in one-moved.ino 's/lamp = 13/lamp = 7/; s/INPUT_PULLUP/INPUT/'
  hand_in stray.ino 's/INPUT_PULLUP/INPUT/; s/digitalRead(2/digitalRead(4/'
  run avrhil grade "$FIXTURES/lamp" class --out out --find-wiring
  output_has "Warning (bare): D4 was read while it floats"
  statuses_are pulled=passed said=passed one-moved=passed
  run ! grep -q "was assumed" out/students/pulled/feedback.html
  [[ $(status_of stray) != passed ]]

  cp -r "$FIXTURES/lamp" strict
  printf '[led]\nlamp = 13\n[button]\nswitch = { pin = 2, pull = "none" }\n' >strict/board.toml
  run avrhil grade strict class --out out --find-wiring
  grep -q "D2 was read while it floats" out/students/one-moved/feedback.html
}

@test "a custom chip in a student's diagram is left out, and its script is never run" {
  drawn custom ', {"type": "chip-mine", "id": "c"}' ', ["c:OUT", "uno:8"]'
  # Running it would spoil the diagram, and a resistor would then be assumed.
  echo 'error("it ran")' | tee mine.chip.lua >class/custom/mine.chip.lua
  run avrhil grade "$FIXTURES/lamp" class --out out --find-wiring
  output_has "Warning (custom): D4 was read while it floats"
}

@test "extra inputs, the serial port's pins, and a crash beside a spare knob hide no mark" {
  local moved='s/lamp = 13/lamp = 15/'
  hand_in extra.ino "$moved; s/digitalWrite(lamp, is_pressed())/digitalWrite(lamp, is_pressed() | digitalRead(6))/"
  hand_in receiver.ino 's/(2/(0/; s/INPUT_PULLUP/INPUT/'
  hand_in dim.ino "$moved; s/pinMode(lamp, OUTPUT);//"
  hand_in crash.ino 's/digitalWrite(lamp, is_pressed())/analogRead(A0); is_pressed(); *(volatile char*)0x9000 = 1/'
  hand_in beeps.ino "$moved; s/pinMode(lamp, OUTPUT);/pinMode(buzzer, OUTPUT); &/
    s/^const int lamp/const int buzzer = 5;\n&/; s/digitalWrite(lamp,/digitalWrite(buzzer,/"
  run avrhil grade "$FIXTURES/lamp" class --out out --find-wiring
  statuses_are beeps=failed extra=passed receiver=passed dim=failed crash=failed
  grep -q 'lamp = { pin = "A1"' out/students/dim/board.toml
}

# counter NAME DECLARATION LEVEL PINS: counts on a display whose pins are set up in another order.
counter() {
  echo "$2
    const byte digits[] = {0x3f, 0x06, 0x5b, 0x4f, 0x66};
    void show(int digit) { int bit = 0; $4 }
    void put(int pin, int digit, int bit) { digitalWrite(pin, (digits[digit] >> bit & 1) == $3); }
    void setup() { for (int pin = 4; pin < 12; ++pin) pinMode(pin, OUTPUT); }
    void loop() { for (int digit = 0; digit < 5; ++digit) show(digit), delay(300); }" >"class/$1.ino"
}

@test "a display's segments are found by their names or their list, with either common" {
  mkdir suite class
  printf '[seven_segment]\nmain = { segments = [2, 3, 4, 5, 6, 7, 8, 9] }\n' >suite/board.toml
  echo 'scenario("counts", function()
          for digit = 0, 4 do seven_segment.main:expect(tostring(digit), { within = 400 }) end
        end)' >suite/count.lua
  local names="int a = 7, b = 6, c = 5, d = 11, e = 10, f = 8, g = 9;" each="" name
  for name in a b c d e f g; do each+="put($name, digit, bit++); "; done
  counter named "$names" 1 "$each"
  counter anode "$names" 0 "$each"
  counter swapped "$names" 1 "${each/put(a, digit, bit++); put(b,/put(b, digit, bit++); put(a,}"
  counter listed "const int at[7] = {7, 6, 5, 11, 10, 8, 9};" 1 "for (int pin : at) put(pin, digit, bit++);"
  counter backwards "" 1 "for (int pin = 11; pin > 4; --pin) put(pin, digit, bit++);"
  echo 'void setup() { pinMode(2, OUTPUT); pinMode(3, OUTPUT); }
        void loop() { shiftOut(2, 3, MSBFIRST, 0x3f); delay(300); }' >class/shifted.ino
  run avrhil grade suite class --out out --find-wiring
  statuses_are named=passed anode=passed listed=passed backwards=passed shifted=error
  [[ $(status_of swapped) == failed ]]
  grep -q "a common anode was assumed" out/students/anode/feedback.html
}

@test "a row of numbered LEDs runs either way, and a wrong one gets a mark" {
  mkdir suite class
  { echo '[led]' && for place in {1..8}; do echo "bit$place = $((place + 1))"; done; } >suite/board.toml
  echo 'scenario("chases", function()
          for _, each in ipairs { led.bit1, led.bit2, led.bit3, led.bit4, led.bit5, led.bit6,
                                  led.bit7, led.bit8 } do each:expect_on { within = 150 } end
        end)' >suite/chase.lua
  echo 'void setup() { DDRB = 0x3f; DDRD = 0xc0; }
        void loop() { for (unsigned bits = 0x2000; bits > 0x20; bits >>= 1) {
          PORTB = bits >> 8; PORTD = bits; delay(100); } }' >class/ports.ino
  sed 's/>>= 1/>>= 2/' class/ports.ino >class/skips.ino
  run -0 avrhil grade suite class --out out --find-wiring
  statuses_are ports=passed skips=failed
}

# traffic NAME DECLARATION FIRST SECOND THIRD: lights three pins in turn.
traffic() {
  mkdir -p class
  echo "$2
    void show(int pin, int ms) { digitalWrite(pin, HIGH); delay(ms); digitalWrite(pin, LOW); }
    void setup() { for (int pin = 0; pin < 3; ++pin) pinMode(min($3, min($4, $5)) + pin, OUTPUT); }
    void loop() { show($3, 900); show($4, 300); show($5, 600); }" >"class/$1.ino"
}

@test "the suite chooses among LEDs only where the program does not tell them apart" {
  mkdir suite
  printf '[led]\nred = 4\nyellow = 5\ngreen = 6\n' >suite/board.toml
  echo 'scenario("green, yellow, red", function()
          for _, name in ipairs { "green", "yellow", "red" } do
            led[name]:expect_on { within = 50 }
            led[name]:expect_off()
          end
        end)' >suite/order.lua
  traffic numbers "" 9 11 10
  traffic named "const int redLed = 9, amberLed = 10, greenLed = 11;" greenLed amberLed redLed
  traffic swapped "const int redLed = 9, amberLed = 10, greenLed = 11;" redLed amberLed greenLed
  traffic french $'#define LED_VERTE 4\n#define LED_JAUNE 5\n#define LED_ROUGE 6' LED_VERTE \
    LED_JAUNE LED_ROUGE
  traffic letters "int ledR = 9, ledY = 10, ledG = 11;" ledR ledY ledG
  traffic remarks $'int led1 = 9; // red\nint led2 = 10;\nint led3 = 11; // green' led1 led2 led3
  traffic bare "enum { RED = 9, YELLOW = 10, GREEN = 11 };" RED YELLOW GREEN
  traffic listed "int at[] = {9, 10, 11};  // red, yellow and green" "at[0]" "at[1]" "at[2]"
  traffic indexed "enum { RED = 1, YELLOW = 2, GREEN = 3 };" 2 3 4
  traffic suites-pins "" 4 5 6
  # The pins of its display would make too many boards to try.
  traffic countdown "const int digit[] = {2, 3, 4, 5, 6, 7, 8, 12};" 11 9 10
  sed -i 's/void setup() {/& for (int pin : digit) pinMode(pin, OUTPUT);/' class/countdown.ino
  traffic levels "void put(int red, int amber, int green) {
    digitalWrite(9, red); digitalWrite(10, amber); digitalWrite(11, green); }" 9 10 11
  # Its yellow is no output, and is first switched long after the start.
  traffic late "const int redLed = 9, amberLed = 10, greenLed = 11;" greenLed amberLed redLed
  sed -i 's/void setup.*/void setup() { pinMode(redLed, OUTPUT); pinMode(greenLed, OUTPUT); }/
    s/show(amberLed, 300)/delay(20000); digitalWrite(amberLed, !millis())/' class/late.ino
  run -2 avrhil grade suite class --out out --find-wiring
  grep -q 'yellow = { pin = "D10"' out/students/late/board.toml
  statuses_are levels=failed numbers=passed named=passed swapped=failed french=passed letters=failed \
    remarks=failed bare=failed listed=failed indexed=passed suites-pins=error countdown=passed
}

# crossing NAME CAR_RED CAR_GREEN PED_GREEN ON FIRST SECOND: names pins 7 to 9, and lights two.
crossing() {
  echo "const int $2 = 7, $3 = 8, $4 = 9;
    void setup() {
      pinMode($2, OUTPUT); pinMode($3, OUTPUT); pinMode($4, OUTPUT);
      PORTB = PORTD = $5 ? 0 : 255;
      digitalWrite($6, $5); delay(300); digitalWrite($6, !$5); digitalWrite($7, $5);
    }
    void loop() {}" >"class/$1.ino"
}

@test "half of a name rules out a part, and lights that may be active low get no zero" {
  mkdir suite class
  printf '[led]\ncar_red = 4\ncar_green = 5\nped_green = 6\n' >suite/board.toml
  echo 'scenario("cars, then people", function()
          led.car_green:expect_on { within = 50 }
          led.car_green:expect_off { within = 500 }
          led.ped_green:expect_on { within = 50 }
        end)' >suite/order.lua
  crossing right rojo_sem verde_sem verde_peatones 1 verde_sem verde_peatones
  crossing swapped rojo_sem verde_sem verde_peatones 1 verde_peatones verde_sem
  crossing colour red1 green1 green2 1 red1 green2
  crossing joined CARRED CARGREEN PEDGREEN 1 PEDGREEN CARGREEN
  crossing low carRed carGreen pedGreen 0 carGreen pedGreen
  sed -i 's/PORTB = PORTD = .*/PORTB = 3; PORTD = 128;/' class/low.ino
  run -2 avrhil grade suite class --out out --find-wiring
  statuses_are right=passed swapped=failed colour=failed joined=failed low=error
}

# two_buttons NAME SETUP CONDITION: lights a lamp while the condition holds.
two_buttons() {
  echo "void setup() { pinMode(9, OUTPUT); $2 }
    void loop() { digitalWrite(9, $3); }" >"class/$1.ino"
}

@test "buttons that are read late or by the ADC are found, and a lone floating one is doubted" {
  mkdir suite class
  printf '[led]\nlamp = 13\n[button]\nfirst = 2\nsecond = 3\n' >suite/board.toml
  echo 'scenario("both light the lamp", function()
          wait "100ms"
          button.first:down()
          led.lamp:expect_off { within = 0 }
          led.lamp:expect_steady "100ms"
          wait "2s"
          button.second:down()
          led.lamp:expect_on { within = 50 }
        end)' >suite/both.lua
  two_buttons late "while (!digitalRead(5)); delay(1000); while (!digitalRead(5));" "digitalRead(6)"
  two_buttons analog "" "(analogRead(A1) > 1000) & (analogRead(A2) > 1000)"
  two_buttons one-pull-up "pinMode(5, INPUT_PULLUP);" "!digitalRead(5) & !digitalRead(6)"
  run -2 avrhil grade suite class --out out --find-wiring
  statuses_are late=passed analog=passed one-pull-up=error
}

@test "a buzzer, a servo, a knob and an ultrasonic sensor are found by what their pins do" {
  mkdir suite class
  echo '[buzzer]
        horn = 2
        [servo]
        arm = 3
        [potentiometer]
        knob = "A0"
        [ultrasonic]
        eye = { trigger = 4, echo = 5 }' >suite/board.toml
  echo 'scenario("all", function()
          potentiometer.knob:set(1)
          ultrasonic.eye:set(50)
          serial.expect "near"
          buzzer.horn:expect_tone(1323)
          servo.arm:expect({ angle = 90 }, { tolerance = 10 })
        end)' >suite/all.lua
  echo 'void pulse(int pin, int us) { digitalWrite(pin, 1); delayMicroseconds(us); digitalWrite(pin, 0); }
        void setup() { Serial.begin(115200); pinMode(12, OUTPUT); pinMode(9, OUTPUT); }
        void loop() {
          pulse(9, 1450);
          pulse(12, 12);
          const long echo = pulseIn(7, HIGH, 5000);
          Serial.println(echo > 2000 ? "near" : "far");
          static int pitch;
          const int wanted = analogRead(A2) > 1000 ? 1323 : 300;
          if (pitch != wanted) tone(4, pitch = wanted);
          delay(14);
        }' >class/robot.ino
  run avrhil grade suite class --out out --find-wiring
  statuses_are robot=passed
}

# A short rubric, and a right game as class/named.ino.
simon_class() {
  mkdir class
  cp -r "$SOURCE_DIR/scenarios/rubric" .
  printf '[params]\nopening_s = 20\nfanfare_s = 10\n' >>rubric/board.toml
  echo 'scenario("plays", { allow = "restart", timeout = "1h" },
          function() require("player").reach_round(4) end)' \
    >rubric/rubric.lua
  echo 'const int redLed = 2, greenLed = 3, blueLed = 4, yellowLed = 5;
    const int redButton = 6, greenButton = 7, blueButton = 8, yellowButton = 9;
    const int leds[] = {redLed, greenLed, blueLed, yellowLed};
    const int buttons[] = {redButton, greenButton, blueButton, yellowButton};
    int length = 1;
    void show(int i) { digitalWrite(leds[i], 1); delay(200); digitalWrite(leds[i], 0); delay(200); }
    void setup() { for (int i = 0; i < 4; ++i) pinMode(leds[i], OUTPUT), pinMode(buttons[i], 2); }
    int entry() { for (int i = 0;; i = (i + 1) % 4) if (!digitalRead(buttons[i])) return show(i), i; }
    void loop() {
      delay(800);
      for (int i = 0; i < length; ++i) show(i % 4);
      for (int i = 0; i < length; ++i) if (entry() != i % 4) length = 0;
      ++length;
    }' >class/named.ino
}

@test "a Simon game is found with the rubric, LEDs that light when low and all" {
  simon_class
  cp "$BUILD_DIR"/tests/firmware/rubric/{animated,ladder}.elf class
  sed 's/{redButton, greenButton/{greenButton, redButton/' class/named.ino >class/crossed.ino
  sed 's/red/a1/g; s/green/a2/g; s/blue/a3/g; s/yellow/a4/g' class/crossed.ino >class/numbered.ino
  sed 's/Led = \(.\)/Led = 1\1/g; s/pinMode(buttons.i., 2)/0/' class/named.ino >class/resistors.ino
  sed 's/if (!digitalRead(buttons.i.))/if (pinMode(leds[i], INPUT), digitalRead(leds[i]))/
       s/void show(int i) {/& pinMode(leds[i], OUTPUT);/; s/, pinMode(buttons.i., 2)//
       /Button/d' class/named.ino >class/shared.ino
  run -2 avrhil grade rubric class --out out --find-wiring
  statuses_are animated=passed ladder=error named=passed crossed=error numbered=error \
    resistors=passed shared=passed
  output_has "if they are crossed"
  grep -q 'green = { pin = "D8", active = "low" }' out/students/ladder/board.toml
}

@test "an attract mode, overpowered pull-ups, and buttons on the ADC or on D0 earn no zero" {
  simon_class
  mv class/named.ino .
  # Each LED is low for half of the time until a button is pressed.
  sed 's/leds.i., 1/leds[i], LOW/; s/leds.i., 0/leds[i], HIGH/
       s/pinMode(leds.i., OUTPUT)/digitalWrite(leds[i], HIGH), &/
       s/delay(800);/for (static bool on; !on; on = !digitalRead(redButton)) { delay(20);\
         for (int led : leds) digitalWrite(led, millis() % 1000 < 500); }\
         for (int led : leds) digitalWrite(led, HIGH); &/' named.ino >class/attracts.ino
  sed 's|!digitalRead|digitalRead|; 1s|$|  // needs no pull-down resistors|' named.ino >class/wrong-level.ino
  sed 's/needs no/INPUT_PULLUP replaces the/' class/wrong-level.ino >class/replaced.ino
  sed 's/needs no \(.*\)/has \1, so that they do not float/' class/wrong-level.ino >class/overpowered.ino
  sed 's/if (!digitalRead(buttons.i.))/if (analogRead(A5) < 500 \&\& analogRead(A0 + i) > 500)/
       s/, pinMode(buttons.i., 2)//; /Button/d' named.ino >class/sampled.ino
  # The first button that the noise of an open pin presses hides the others.
  sed 's/if (!digitalRead(buttons.i.))/if (analogRead(A0 + i) > 20)/
       s/delay(800);/static int started; while (!started) started = !digitalRead(12); &/
       s/, pinMode(buttons.i., 2)/, pinMode(12, INPUT_PULLUP)/; /Button/d' named.ino >class/touchy.ino
  sed 's/if (!digitalRead(buttons.i.))/if ((analogRead(A2) - 290u - 200 * i) < 16)/
       s/, pinMode(buttons.i., 2)//; /Button/d' named.ino >class/ladder.ino
  sed 's/redButton = 6/redButton = 0/; s/!digitalRead/digitalRead/
       s/pinMode(buttons.i., 2)/Serial.begin(9600)/' named.ino >class/receiver.ino
  run -2 avrhil grade rubric class --out out --find-wiring
  statuses_are attracts=passed overpowered=passed sampled=passed touchy=passed receiver=passed \
    ladder=passed wrong-level=error replaced=error
  grep -q "although it turns on INPUT_PULLUP" out/students/overpowered/feedback.html
}

# colours NAME LEDS BUTTONS DRAWN [sed script]: a game that draws from the first DRAWN colours.
colours() {
  sed "/Led = /d; /Button = /d; s/leds.. = {.*}/leds[] = {$2}/; s/buttons.. = {.*}/buttons[] = {$3}/
       s/i < 4/i < sizeof leds \/ 2/; s/(i + 1) % 4/(i + 1) % (sizeof buttons \/ 2)/
       s/i % 4/i % $4/; ${5:-}" named.ino >"class/$1.ino"
}

@test "a game has as many colours as it sets up, and must show each" {
  simon_class
  mv class/named.ino .
  sed -n '1,/^end)$/p' "$SOURCE_DIR/scenarios/rubric/rubric.lua" >rubric/rubric.lua
  local lamp='s/void setup() {/int statusLed = 13; & pinMode(statusLed, OUTPUT); pinMode(12, 2);/'
  colours two 2,3 6,7 2
  colours three 2,3,4 6,7,8 3 "$lamp"
  colours five 2,3,4,5,11 6,7,8,9,10 5
  # Only three of its four pairs have names that match, and no press has an echo.
  sed 's/yellowLed/lastLed/g; s/i % 4/i % 3/; s/return show(i), i/return delay(150), i/
       s/yellowButton};/yellowButton, 9};/' named.ino >class/one-unused.ino
  colours on-serial 2,3,4,1 6,7,8,9 3 's/void setup() {/& Serial.begin(9600);/'
  colours dead 2,3,4,5 6,7,8,9 4 's/% (sizeof buttons . 2)/% 3/; s/pinMode(buttons.i., 2)/pinMode(buttons[i], INPUT)/'
  colours all-dim 2,3,4,5 6,7,8,9 4 's/pinMode(leds.i., OUTPUT)/pinMode(leds[i], INPUT)/'
  colours dim 2,3,4,5 6,7,8,9 4 's/pinMode(leds.i., OUTPUT)/pinMode(leds[i], i != 1)/'
  run -2 avrhil grade rubric class --out out --find-wiring
  statuses_are two=passed three=passed five=passed one-unused=failed dead=failed dim=failed \
    on-serial=error
  grep -q "^colours = 5" out/students/five/board.toml
  grep -q "only glowed faintly" out/students/dim/feedback.html
  grep -q "only glowed faintly" out/students/all-dim/feedback.html

  rm class/{two,five,one-unused,on-serial,dead,dim,all-dim}.ino
  echo 'colours = 4' >>rubric/board.toml
  run avrhil grade rubric class --out out --find-wiring
  [[ $(status_of three) != passed ]]
}

@test "a seed on a button's pin, a knob, flickering LEDs and a misleading answer hide no game" {
  simon_class
  mv class/named.ino .
  colours seed 2,3,4,5 A0,A1,A2,A3 4 's/void setup() {/& randomSeed(analogRead(A0));/'
  colours knob 2,3,4,5 6,7,8,9 4 's/delay(200); digitalWrite/delay(analogRead(A0) - 500u < 24 ? 200 : 0); digitalWrite/'
  sed 's/delay(800);/for (int n = 0; length == 1 \&\& n < 200; ++n) {\
         digitalWrite(redLed, n % 2 == 0); delay(1); } &/' named.ino >class/flickers.ino
  # It has no echo, begins with three colours, and answers a mistake with the next LED.
  colours corrects 2,3,4,5 6,7,8,9 4 's/return show(i), i/return delay(150), last = i/
    s/int length = 1;/int length = 3, last;/; s/length = 0;/show((last + 1) % 4), i = length = 2;/'
  # Nothing shows that it needs pull-up resistors, and it fails one scenario even with them.
  colours resistors 2,3,4,5 6,7,8,9 3 's/pinMode(buttons.i., 2)/0/; s/return show(i), i/return delay(150), i/'
  echo 'scenario("shows all", function() expect.that(not require("colours").play_all(), "all") end)' |
    cat - rubric/rubric.lua >both.lua
  mv both.lua rubric/rubric.lua
  run -0 avrhil grade rubric class --out out --find-wiring
  statuses_are seed=passed knob=passed flickers=passed corrects=passed resistors=failed
  grep -q 'pull = "up"' out/students/resistors/board.toml
  grep -q "a potentiometer, turned halfway, was assumed on A0" out/students/knob/feedback.html
}

@test "an RGB LED, a start by interrupt, a wire to RESET and a Leonardo are found" {
  simon_class
  mv class/named.ino .
  sed -i 's/require("player").reach_round(4)/require("opening").play { 6 }\
    require("mistakes").expect_to_end_game({ { round = 3, place = function(n) return n end } }, 0)/' rubric/rubric.lua
  colours rgb 3,5,6 7,8,9,10 4 's/void show.*/void show(int i) { const int rgb[] = {1, 2, 4, 5};\
    for (int n = 0; n < 6; ++n) { analogWrite(leds[n % 3], n < 3 \&\& rgb[i] >> n \& 1 ? 55 : 255);\
    if (n % 3 == 2) delay(200); } }/
    s/i < sizeof leds . 2/i < 4/; s/pinMode(leds.i., OUTPUT)/analogWrite(leds[i % 3], 255)/'
  local starts='s/void setup() {/volatile bool go; & attachInterrupt(0, [] { go = true; }, RISING);/
    s/delay(800);/for (go = false; !go;) {} &/'
  colours starts 3,4,5,10 6,7,8,9 4 "$starts"
  colours starts-lenient 3,4,5,10 6,7,8,9 4 "$starts; s/entry() != i % 4/& \&\& i + 1 < length/"
  colours resets 2,3,4,5 6,7,8,9 4 's/length = 0;/digitalWrite(resetPin, LOW);/
    s/void setup() {/int resetPin = 12; & digitalWrite(resetPin, HIGH); pinMode(resetPin, OUTPUT);/'
  colours pro-micro 14,15,16,10 A0,A1,A2,A3 4 's/void setup() {/& pinMode(15, OUTPUT); pinMode(A1, 2);/'
  run -0 avrhil grade rubric class --out out --find-wiring
  statuses_are rgb=passed starts=passed starts-lenient=failed resets=passed pro-micro=passed
  grep -q "it went on after each of 5 wrong answers" out/students/starts-lenient/feedback.html
  grep -q "D12 was assumed to be wired to RESET" out/students/resets/feedback.html
  grep -q 'board = "leonardo"' out/students/pro-micro/board.toml
}

@test "buttons that the run hides, a switch, a start in the buttons' array and a lamp hide no game" {
  simon_class
  mv class/named.ino .
  local high='s/!digitalRead/digitalRead/; s/, pinMode(buttons.i., 2)//'
  # D0 rests high, so it seems to be held down and the other buttons are never read.
  colours computed 3,5,7,9 0,2,4,6 4 "$high; s/digitalRead(buttons.i.)/digitalRead(2 * i)/
    s/int entry() { for (int i = 0;; [^)]*)[^)]*)[^)]*)/int entry() { for (;;) for (int i = 0; i < 4; ++i)/"
  colours seed-by-port 2,3,4,5 A0,A1,A2,A3 4 "$high; s/digitalRead(buttons.i.)/PINC >> i \& 1/
    s/void setup() {/& randomSeed(analogRead(0));/"
  colours outputs 2,3,4,5 6,7,8,9 4 's/!digitalRead/digitalRead/; s/buttons.i., 2/buttons[i], OUTPUT/'
  colours switch 2,3,4,5 6,7,8,9 4 's/delay(800);/for (pinMode(12, 2); digitalRead(12);) {} &/
    s/int entry() {/& while (digitalRead(12)) {}/'
  colours five-and-start 2,3,4,5,11 6,7,8,9,10,12 5 's/return show(i), i/return delay(150), i/
    s/sizeof buttons . 2/5/; s/void setup() {/& pinMode(12, 2);/'
  colours numbers 14,15,16,17 6,7,8,9 4 's/pinMode(leds.i., OUTPUT)/0/
    s/void setup() {/& pinMode(A0, 1); pinMode(A1, 1); pinMode(A2, 1); pinMode(A3, 1);/'
  colours usb 1,5,9 0,2,3 3 's|void setup() {|// Arduino Leonardo\n& Serial.begin(9600);|'
  colours exact 2,3,4,5 0,0,0,0 4 's/, pinMode(buttons.i., 2)//
    s/!digitalRead(buttons.i.)/analogRead(A2) == 512 + 101 * i/'
  colours lamps LEDa,LEDb,LEDc 6,7,8 3 's/const int leds/const int LEDa = 2, LEDb = 3, LEDc = 4, LEDred = 11, LEDgreen = 12;\n&/
    s/void setup() {/& pinMode(LEDred, OUTPUT); pinMode(LEDgreen, OUTPUT);/'
  colours lit-at-first 2,3,4,5 6,7,8,9 4 's/^ *int entry/void greet() { PORTD |= 0x3c; delay(2500); PORTD \&= ~0x3c; }\n&/
    s/void loop() {/& static int once = (greet(), 0);/'
  colours shifted 10,11,12 6,7,8,9 4 's/digitalWrite(leds.i., \(.\))/put(\1 << i)/g
    s/^ *void show/void put(int bits) { shiftOut(10, 11, 1, bits); digitalWrite(12, 1); digitalWrite(12, 0); }\n&/
    s/void setup() {/& pinMode(9, 2);/'
  run -2 avrhil grade rubric class --out out --find-wiring
  output_has "11 submissions: 9 passed"
  run ! grep -q active out/students/lit-at-first/board.toml
  # A press would overpower the first one's pins, but by a short circuit.
  statuses_are outputs=error shifted=error
}

@test "a part that the source plainly lacks costs points, whatever else the sketch has" {
  mkdir suite class
  printf '[led]\nred = 4\ngreen = 5\nwalk = 6\n[button]\nleft = 2\nright = 3\n' >suite/board.toml
  echo 'scenario("cars, then people", function()
          led.green:expect_on { within = 50 }
          led.red:expect_off { within = 0 }
          led.walk:expect_on { within = 500 }
        end)' >suite/order.lua
  echo 'const int redPin = 7, greenPin = 8, greenManPin = 9;
    void setup() {
      pinMode(redPin, OUTPUT); pinMode(greenPin, OUTPUT); pinMode(greenManPin, OUTPUT);
      pinMode(10, INPUT_PULLUP); pinMode(11, INPUT_PULLUP);
      digitalWrite(greenPin, HIGH); delay(300); digitalWrite(greenManPin, HIGH);
    }
    void loop() { randomSeed(analogRead(0)); }' >class/right.ino
  sed 's/digitalWrite(greenPin\(.*\)greenManPin/digitalWrite(greenManPin\1greenPin/' class/right.ino \
    >class/swapped.ino
  sed 's/greenManPin/buzzerPin/g' class/right.ino >class/buzzer.ino
  sed 's/pinMode(1.*//; s/delay(300)/delay(900)/' class/right.ino >class/no-buttons.ino
  sed 's/randomSeed/delay/' class/no-buttons.ino >class/joystick.ino
  sed '1i #include <Wire.h>
       s/delay(300)/Wire.begin(); Wire.beginTransmission(39); Wire.endTransmission(); delay(900)/' \
    class/right.ino >class/bus.ino
  run -2 avrhil grade suite class --out out --find-wiring
  statuses_are right=passed swapped=failed buzzer=failed no-buttons=failed joystick=error bus=failed
  run -1 grep -q "A5" out/students/bus/{feedback.html,board.toml}
}

@test "a sketch for a Mega or a Leonardo is graded on one, but one stray number is a mistake" {
  hand_in mega.ino 's/lamp = 13/lamp = 31/; s/(2/(22/'
  hand_in slip.ino 's/lamp = 13/lamp = 31/'
  hand_in named.ino 's/(2/(0/; 1i // For an Arduino Leonardo.'
  hand_in pasted.ino 's/(2/(0/; s/void setup() {/& while (!Serial) {}/; 1i // Needed for Leonardo only'
  hand_in uno.ino 's/(2/(0/; 1i // For an Arduino Uno, and no longer for my Pro Micro.'
  hand_in portable.ino 's/(2/(0/; 1i #ifdef __AVR_ATmega32U4__\n#endif'
  run avrhil grade "$FIXTURES/lamp" class --out out --find-wiring
  statuses_are mega=passed
  grep -q 'board = "leonardo"' out/students/named/board.toml
  run -1 grep -q leonardo out/students/{portable,pasted,uno}/board.toml
  [[ $(status_of slip) != passed ]]
  grep -q 'board = "mega"' out/students/mega/board.toml
}

@test "the pins of an LCD are no colours, and neither they nor a buzzer's are a lead" {
  simon_class
  mv class/named.ino .
  colours lcd 10,11,12,13 6,7,8,9 4 's/return show(i), i/return delay(300), i/
    s/^int length/struct LiquidCrystal { LiquidCrystal(int a, int b, int c) {\
      pinMode(a, OUTPUT), pinMode(b, OUTPUT), pinMode(c, OUTPUT); } };\
      LiquidCrystal lcd(2, 3, 4);\n&/; s/++length;/length = 1; tone(5, 440, 50);/'
  colours one-button 10,11,12,13 6 4
  run -0 avrhil grade rubric class --out out --find-wiring
  statuses_are lcd=failed one-button=failed
  grep -q 'green = { pin = "D10"' out/students/lcd/board.toml
  grep -q "Round 2 had 1 flash, not 2" out/students/lcd/feedback.html
  run ! grep -q "where this board has nothing" out/students/lcd/feedback.html
}

@test "a game of fewer colours keeps its names, and nobody is blamed for a pin that was found" {
  simon_class
  echo 'scenario("fails", function() wait(10); expect.that(false, "more") end)' >rubric/rubric.lua
  rm class/named.ino
  echo 'const int redLed = 9, greenLed = 8, resetButton = 2, redButton = 4, greenButton = 12;
    void setup() {
      pinMode(redLed, OUTPUT), pinMode(greenLed, OUTPUT);
      pinMode(resetButton, 2), pinMode(redButton, 2), pinMode(greenButton, 2);
    }
    void loop() {
      if (!digitalRead(resetButton)) return;
      digitalWrite(redLed, !digitalRead(redButton));
      digitalWrite(greenLed, !digitalRead(greenButton));
    }' >class/two.ino
  run avrhil grade rubric class --out out --find-wiring
  run cat out/students/two/board.toml
  output_has 'green = { pin = "D8"' 'red = { pin = "D9"' 'green = { pin = "D12"' \
    'red = { pin = "D4"' spare_reset_D2

  # One name among four LEDs may be a lamp, so it does not bind.
  echo 'const int redLed = 13;
    void setup() { for (int pin = 10; pin < 14; ++pin) pinMode(pin, OUTPUT), pinMode(pin - 8, 2); }
    void loop() { for (int pin = 10; pin < 14; ++pin) digitalWrite(pin, !digitalRead(pin - 8));
                  if (millis() > 99999) digitalWrite(redLed, HIGH); }' >class/two.ino
  run avrhil grade rubric class --out out --find-wiring
  statuses_are two=failed
  run ! grep -q 'red = { pin = "D13"' out/students/two/board.toml
  run ! grep -q "It puts" out/students/two/feedback.html
}

@test "a seed that is drawn again at each crash is no knob, even if the suite allows restarts" {
  simon_class
  echo 'scenario("fails", { allow = "restart" }, function() wait(50); expect.that(false) end)' \
    >rubric/rubric.lua
  sed -i 's/void loop() {/& analogRead(A0); delay(20); ((void (*)())0)();/' class/named.ino
  run -0 avrhil grade rubric class --out out --find-wiring
  statuses_are named=failed
}

@test "a diagram cannot be rewired" {
  hand_in student.ino
  run -2 avrhil grade "$FIXTURES/pixel" class --out out --find-wiring
  output_has "starts from a board.toml"
}
