#!/usr/bin/env bats
# What the Arduino IDE builds, avrhil builds. The rules are those of arduino-cli's source.
load ../../support/common
load sources

@test "tabs are sorted by their bytes, and in any other likely order if that fails" {
  sketch game/game.ino 'show();'
  put game/Variables.ino '#define WORD "by bytes"'
  put game/display.ino '#ifndef WORD' '#define WORD "by letters"' '#endif' \
    'void show() { Serial.print(WORD); }'
  builds game
  flash_has "by bytes"

  sketch online/online.ino 'show();'
  put online/data.ino 'int shown;'
  put online/Show.ino 'void show() { PORTB = shown; }'
  builds online

  put renamed/Game.ino 'int shown;'
  sketch renamed/start.ino 'PORTB = shown;'
  builds renamed
  output_has "Game.ino was taken as the first tab"
}

@test "Arduino.h is added only where the first tab lacks it" {
  sketch game/game.ino 'PORTB = pgm_read_byte(text);' '#define __PROG_TYPES_COMPAT__' \
    ' # include "Arduino.h"' 'const prog_char text[] = "hi";'
  builds game
  sketch game/game.ino 'PORTB = 1;' '#if ARDUINO < 100' '#include <Arduino.h>' '#endif'
  builds game
}

@test "a main() or setup() that an #if removes, or an overload, makes no second program" {
  sketch lab/game.ino 'Serial.print(rule()); setup(2); tab();' 'const char* rule();'
  put lab/main.cpp 'const char* rule() { return "the rule"; }' '#ifndef ARDUINO' \
    'int main() { return 0; }' '#endif'
  put lab/old.ino 'void tab() {}' '#if 0' 'void setup() {}' '#endif'
  put lab/pins.ino 'void setup(int pin) { pinMode(pin, OUTPUT); }'
  for source in lab lab/game.ino; do
    builds $source
    flash_has "the rule"
  done
}

@test "a main() of its own may run the sketch, or stand beside a blank one" {
  sketch own/game.ino 'Serial.print("the sketch");'
  put own/start.cpp '#include <Arduino.h>' \
    'int main() { init(); Serial.print("own main"); setup(); for (;;) loop(); }'
  builds own
  flash_has "the sketch"
  flash_has "own main"

  sketch blank/blank.ino '/* see blink.c */'
  put blank/blink.c 'int main(void) { return (int)"plain C"; }'
  builds blank
  flash_has "plain C"
}

@test "all of src/ is compiled, but a desktop test there does no harm" {
  sketch game/game.ino 'deep();' 'void deep();'
  put game/src/libraries/build/deep.cpp 'void deep() {}'
  put game/src/test/tick.cpp '#include <Arduino.h>' 'ISR(INT0_vect) { Serial.print("tick"); }'
  builds game
  flash_has "tick"

  sketch other/other.ino ''
  put other/src/test/desktop.cpp '#include <iostream>'
  builds other
  output_has "it builds only without src/test/desktop.cpp"
}

@test "a file that only fails to compile is never left out" {
  sketch game/game.ino 'delay(1);'
  put game/timer.cpp '#include <Arduino.h>' 'ISR(INT0_vect) { mistake; }'
  refuses game
  output_has "timer.cpp:2"
}

@test "a library and the sketch see every library that is used, and no other" {
  put libs/Log/Log.h 'const char* level();'
  put libs/Log/Log.cpp '#if __has_include(<Verbose.h>)' 'const char* level() { return "loud"; }' \
    '#else' 'const char* level() { return "quiet"; }' '#endif'
  put libs/Verbose/Verbose.h ''
  sketch game/game.ino 'Serial.print(level()); Serial.print(WORD);' '#include <Log.h>' \
    '#if __has_include(<Verbose.h>)' '#define WORD "seen"' '#else' '#define WORD "alone"' '#endif'
  builds game --libraries libs
  flash_has "quiet"
  flash_has "alone"
  put game/later.cpp '#include <Verbose.h>'
  builds game --libraries libs
  flash_has "loud"
  flash_has "seen"
}

@test "a library may need a header that comes with the program" {
  put libs/Lamp/Lamp.h 'const char* lamp();'
  put libs/Lamp/Lamp.cpp '#include <lamp_config.h>' 'const char* lamp() { return COLOUR; }'
  sketch game/game.ino 'Serial.print(lamp());' '#include <Lamp.h>'
  for colour in amber violet; do
    put game/lamp_config.h "#define COLOUR \"$colour\""
    builds game --libraries libs
    flash_has $colour
  done
}

@test "each fork of a library is tried, and all are named when none builds" {
  put libs/Lcd/Lcd.h '#define lcd_init() Serial.print("first fork")'
  put libs/Lcd-broken/Lcd.h '#define lcd_start()'
  put libs/Lcd-broken/Lcd.cpp 'not C++'
  put libs/Lcd-other/Lcd.h '#define lcd_begin() Serial.print("second fork")'
  put libs/Key/Key.h ''
  put libs/Key-2/Key.h '#define read_key()'
  sketch game.ino 'lcd_init();' '#include <Lcd.h>'
  builds game.ino --libraries libs
  flash_has "first fork"
  sketch game.ino 'lcd_begin(); read_key();' '#include <Lcd.h>' '#include <Key.h>'
  builds game.ino --libraries libs
  flash_has "second fork"
  output_has "builds with $PWD/libs/Lcd-other" "builds with $PWD/libs/Key-2"

  sketch game.ino 'lcd_begin(); mistake();' '#include <Lcd.h>'
  refuses game.ino --libraries libs
  output_has "does not build" "each was tried: $PWD/libs/Lcd, $PWD/libs/Lcd-broken, $PWD/libs/Lcd-o"
  sketch game.ino 'lcd_start();' '#include <Lcd.h>'
  refuses game.ino --libraries libs
  output_has "Lcd-broken: does not compile"
}

@test "a copy of a library in the hand-in gives way when it clashes with the installed one" {
  put libs/Shapes/Shapes.h 'int area();'
  put libs/Shapes/Shapes.cpp 'int area() { return 4; }'
  put libs/Screen/Screen.h 'int paint();'
  put libs/Screen/Screen.cpp '#include <Shapes.h>' 'int paint() { return area(); }'
  sketch top/game/game.ino 'PORTB = paint() + area();' '#include <Shapes.h>' '#include <Screen.h>'
  mkdir top/libraries
  cp -r libs/Shapes top/libraries/
  builds top --libraries libs
  output_has "builds with $PWD/libs/Shapes"
}

@test "a Processing sketch is no program, nor a tab" {
  sketch lab/game.ino 'Serial.print("the game");'
  put lab/lab.pde 'void setup() { size(200, 200); }' 'void draw() {}'
  put lab/Ball.pde 'class Ball { float[] place = new float[2]; }'
  for source in lab lab/game.ino; do
    builds $source
    flash_has "the game"
  done
  (cd lab && zip -qm game.zip game.ino)
  builds lab
  flash_has "the game"

  sketch old/old.pde 'draw();' 'void draw() { Serial.print("from 2010"); }'
  builds old
  flash_has "from 2010"
}

@test "a header in the wrong case may be the program's own, though a library has that name" {
  put libs/Keypad/Keypad.h '#define INSTALLED "the library"'
  put game/keypad.h '#define OWN "its own"'
  sketch game/game.ino 'Serial.print(OWN);' '#include "Keypad.h"'
  builds game --libraries libs
  flash_has "its own"
  sketch game/game.ino 'Serial.print(INSTALLED);' '#include "Keypad.h"'
  builds game --libraries libs
  flash_has "the library"
}

@test 'a function in an extern "C" block may be used before it is defined, and use others' {
  put game/game.ino 'void setup() { from_c(); in_block(); }' 'extern "C" {' \
    'void in_block() { after(); }' '}' 'void after() {}' 'void loop() {}' \
    'extern "C" void from_c() {}'
  put game/caller.c 'void in_block(void);' 'void initVariant(void) { in_block(); }'
  builds game
}

@test "inline variables work, and all files share one that can change" {
  put lab/shared.h '#pragma once' 'struct Pins { int led; };' \
    'namespace config { inline constexpr Pins pins{.led = 13}; }' \
    'constexpr inline int sizes[] = {2, 3};' 'inline const int most = 4;' \
    'struct Limits { static inline constexpr int least = 1; };' \
    'inline int count;' 'inline const char* label = "old";' \
    'struct Counted { Counted(int step) { count += step; } };' 'inline Counted once(10);' \
    'inline int twice(int number) { return 2 * number; }'
  put lab/other.cpp '#include "shared.h"' \
    'static_assert(config::pins.led + sizes[1] + most + Limits::least == 21, "constants");' \
    'void change() { count += twice(config::pins.led); label = "new"; }'
  sketch lab/lab.ino 'Serial.begin(9600); change(); Serial.print(label); Serial.println(count);' \
    '#include "shared.h"' 'void change();'
  put suite/board.toml 'board = "uno"'
  put suite/shared.lua 'scenario("shared", function() serial.expect "new36" end)'
  run -0 avrhil run suite --firmware lab

  put lab/other.cpp '#include "shared.h"' 'void change() { count = missing; }'
  refuses lab
  output_has "other.cpp:2:" "missing"
  [[ $output != *"'inline'"* ]]
}

@test "other syntax that the IDE's compiler takes builds, and means the same" {
  put lab/shared.h '#pragma once' 'namespace app::pins::out {' 'inline int count = 2;' \
    'struct Pair { int a; };' 'static_assert(sizeof(Pair) == 2);' '}' 'static_assert(true, "with");' \
    'inline int kind(unsigned char value) { return 4 + value; }' \
    'inline int kind(const char*) { return 9; }'
  put lab/other.cpp '#include "shared.h"' \
    "int number() { if constexpr (sizeof(int) == 2) { return kind('\\0'); } else { return 7; } }"
  sketch lab/lab.ino 'Serial.begin(9600); Serial.println(10 * number() + app::pins::out::count);' \
    '#include "shared.h"' 'int number();'
  put suite/board.toml 'board = "uno"'
  put suite/same.lua 'scenario("same", function() serial.expect "42" end)'
  run -0 avrhil run suite --firmware lab

  echo 'static_assert(sizeof(int) == 4);' >>lab/other.cpp
  refuses lab
  output_has "other.cpp:3:" "static assertion failed"
}

@test "an if or a switch with an initializer builds, and its variable lasts as long as it should" {
  cat >lab.ino <<'SKETCH'
struct Note {
  int value;
  ~Note() { Serial.print('~'); }
};
void setup() {
  Serial.begin(9600);
  for (int round = 0; round < 9; ++round) {
    if (Note n{round}; n.value == 0) continue;
    else if (int twice = [&] { return 2 * n.value; }(); twice == 2)
      do Serial.print(twice); while (false);
    else if (twice == 4) switch (int next = twice + 1; next) { case 5: Serial.print(next); break; }
    else break;
    Serial.print('.');
  }
  if (false) if (int n = 1; n) Serial.print("no"); else Serial.print("never");
  if constexpr (constexpr int n = 7; n > 1) for (int i = 0; i < 2; ++i) { Serial.print(n); }
  int n = 8;
  Serial.println(n);
}
void loop() {}
SKETCH
  put suite/board.toml 'board = "uno"'
  put suite/same.lua 'scenario("same", function() serial.expect "~2~.5~.~778" end)'
  run -0 avrhil run suite --firmware lab.ino

  sed -i 's/int n = 8;/if (int n = 8; n > 1 { Serial.print(n); }/' lab.ino
  refuses lab.ino
  output_has "lab.ino:17:"
  [[ $output != *"lab.ino:8:"* ]]
}
