#!/usr/bin/env bats
# avrhil build on sources as people hand them in.
load ../../support/common
load sources

@test "a sketch gets the very flash that Arduino's own builder gives it" {
  mkdir ordinary work
  cp "$SOURCE_DIR/tests/firmware/compile/ordinary.ino" ordinary/
  builds ordinary
  output_has "out.elf: atmega328p at 16 MHz"
  arduino-builder -compile -fqbn arduino:avr:uno -tools /usr/bin \
    -hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder \
    -prefs compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ \
    -build-path "$PWD/work" ordinary/ordinary.ino
  avr-objcopy -O ihex -R .eeprom out.elf out.hex
  cmp out.hex work/ordinary.ino.hex
}

@test "functions may be used before they are defined" {
  builds "$SOURCE_DIR/tests/firmware/compile/prototypes.ino"
}

@test "names need not match, and tabs, headers and src/ come along" {
  sketch 'my lab/-Jeu "é" (2).INO' 'second(); third(); fourth();' \
    '#include "Pitches.H"' '#include <arduino.h>' 'void third();' 'extern "C" void fourth();'
  put 'my lab/tab.ino' 'void second() { Serial.print(WORD); }'
  put 'my lab/pitches.h' '#define WORD "from the header"'
  put 'my lab/other.cpp' 'void third() { Serial.print("no include"); }'
  put 'my lab/src/deep/@plain.c' 'void fourth(void) {}'
  for source in 'my lab' 'my lab/-Jeu "é" (2).INO' 'my lab/tab.ino'; do
    builds "$source"
    output_has "other.cpp compiles only as a sketch does"
    flash_has "from the header"
    flash_has "no include"
  done
}

@test "a file among other programs is built alone, and their folder is refused" {
  sketch many/one.ino 'Serial.print("the first");'
  sketch many/two.ino 'Serial.print("the second");'
  put many/broken.cpp 'not C++'
  builds many/two.ino
  flash_has "the second"
  refuses many
  output_has "more than one program (one.ino and two.ino)"
}

@test "a sketch may be UTF-16, or have a byte order mark and CRLF" {
  sketch clean.txt 'Serial.print("4ème"); tab();'
  mkdir game
  sed 's/$/\r/' clean.txt | iconv -f UTF-8 -t UTF-16 >game/game.ino
  put game/tab.ino $'\xEF\xBB\xBFvoid tab() {}\r'
  builds game
  flash_has "4ème"
}

@test "a sketch may have another extension, or leave setup() to a .cpp file" {
  for file in as-c/game.c as-text/code.txt bare/code; do
    sketch $file 'Serial.print("any name");'
    builds "$(dirname $file)"
    flash_has "any name"
  done
  sketch split/main.cpp 'tab();' 'void tab();'
  put split/split.ino 'void tab() { Serial.print("in the tab"); }'
  builds split
  flash_has "in the tab"
}

@test "--firmware builds a source for the suite's board, and again after a change" {
  put suite/board.toml 'board = "mega"' 'clock = "8MHz"' 'firmware = "../game"'
  put suite/clock.lua 'scenario("clock", function() serial.expect("8000000", { within = 99 }) end)'
  sketch game/game.ino 'Serial.begin(9600); Serial.println(SHOWN);' '#include "shown.h"'
  put game/shown.h '#define SHOWN F_CPU'
  run -0 avrhil run suite
  put game/shown.h '#define SHOWN 1'
  run -1 avrhil run suite --firmware game/game.ino
  run -1 avrhil run suite
  put game/shown.h '#error unfinished'
  run -2 avrhil run suite
  output_has "board.toml:3" "shown.h:1"
}

@test "a PlatformIO project gives its board, defines, include/ and lib/" {
  put game/platformio.ini '[env:native]' 'platform = native' '[env:board] ; ours' \
    'platform = atmelavr' 'board = megaatmega2560' 'board_build.f_cpu = 8000000L' \
    'build_flags =' "  -D 'WORD=\"from the ini\"'" '  -specs=ignored'
  put game/src/main.c '#include <pins.h>' '#include <Lamp.h>' \
    'int main(void) { return light(WORD, PIN); }'
  put game/include/pins.h '#define PIN 3'
  put game/lib/Lamp/src/Lamp.h 'int light(const char* word, int pin);'
  put game/lib/Lamp/src/Lamp.c 'int light(const char* word, int pin) { return (int)word + pin; }'
  put game/lib/Unused/unused.c 'not C'
  put game/test/test_main.c 'not C'
  builds game
  output_has "atmega2560 at 8 MHz"
  flash_has "from the ini"
  builds game/platformio.ini --target uno
  output_has "atmega328p at 16 MHz"
}

@test "plain C and C++ build from a folder, without the Arduino core" {
  put game/src/main.c '#include "uart.h"' 'int main(void) { setup(); return say("plain"); }'
  put game/src/start.c 'void setup(void) {}'
  put game/drivers/uart.h 'int say(const char* text);'
  put game/drivers/uart.cpp 'extern "C" int say(const char* text) { return text[0b1]; }'
  put game/tests/host.c '#include <pthread.h>' 'int main(void) {}'
  builds game --target attiny85
  output_has "attiny85"
  flash_has "plain"
  put board.toml 'board = "nano"' 'clock = "8MHz"'
  builds game --board board.toml
  output_has "atmega328p at 8 MHz"
  refuses game --target due
  output_has uno nano mega
}

@test "a zip may wrap its project in folders and zips, with a library and clutter" {
  sketch top/Game/src/main.cpp 'beep();' '#include <Beeper.h>'
  put top/libraries/Beeper/Beeper.h 'void beep();'
  put top/libraries/Beeper/Beeper.cpp '#include <Arduino.h>' 'void beep() { Serial.print("bip"); }'
  sketch top/libraries/Beeper/examples/demo/demo.ino ''
  put __MACOSX/top/._main.cpp 'not C++'
  zip -qr inner.zip top __MACOSX
  zip -q outer.zip inner.zip
  builds outer.zip
  flash_has "bip"
}

@test "a missing library is named, then found in --libraries or the sketchbook" {
  sketch game/game.ino 'Serial.print(lamp());' '#include <Lamp.h>' \
    '#ifdef ESP32' '#include <WiFi.h>' '#endif'
  refuses game
  output_has "game.ino:1" "Lamp.h is neither" "$PWD/sketchbook/libraries" "--libraries"

  put libs/Lamp-1.0/src/Lamp.h 'const char* lamp();'
  put libs/Lamp-1.0/src/Lamp.cpp '#include <Bulb.h>' 'const char* lamp() { return bulb(); }'
  put sketchbook/libraries/Bulb/Bulb.h 'const char* bulb();'
  put sketchbook/libraries/Bulb/utility/glass.cpp 'const char* bulb() { return "40 W"; }'
  builds game --libraries libs
  flash_has "40 W"
  sed -i 's/40 W/100 W/' sketchbook/libraries/Bulb/utility/glass.cpp
  builds game --libraries libs
  flash_has "100 W"
}

@test "errors name the user's own file and line" {
  sketch game/game.ino 'later();'
  put game/tab.ino '' 'void later() {' '  digitalWrit(13, HIGH);' '}'
  refuses game
  output_has "tab.ino:3:" "'digitalWrit' was not declared" "  digitalWrit(13, HIGH);"
  put game/tab.ino 'void later();'
  sketch game/game.ino 'later();' 'void later();'
  refuses game
  output_has "undefined reference to \`later"
  [[ $output != *avrhil-build* && $output != *../tmp* ]]
  sketch game/game.ino 'big[PINB] = 1;' 'volatile char big[3000];'
  refuses game
  output_has "more RAM than the chip has"
}

@test "--debug gives every line, under the source's real path" {
  put game/game.ino 'void setup() {' '  pinMode(13, OUTPUT);' '}' 'void loop() {}'
  builds game --debug
  run -0 avr-gdb -batch -ex 'info line game.ino:2' -ex 'list game.ino:2,2' out.elf
  output_has "starts at address" "pinMode(13, OUTPUT);"
}

@test "the core is compiled once for each clock" {
  sketch game/game.ino 'delay(1);'
  put slow.toml 'board = "uno"' 'clock = "8MHz"'
  builds game
  before=$(find "$AVRHIL_CACHE_DIR/cores" -name '*.a' -printf '%p %T@\n')
  builds game
  [[ $(find "$AVRHIL_CACHE_DIR/cores" -name '*.a' -printf '%p %T@\n') == "$before" ]]
  builds game --board slow.toml
  [[ $(find "$AVRHIL_CACHE_DIR/cores" -name '*.a' | wc -l) == $(($(wc -l <<<"$before") + 1)) ]]
}

@test "the sizes are those that avr-size gives" {
  for variables in 'char a[500], b[3];' 'char a[500], b[3] = {1};' \
    'char a[500] __attribute__((section(".noinit"))), b[3] __attribute__((section(".noinit")));'; do
    put main.c '#include <avr/eeprom.h>' "volatile $variables" 'char saved EEMEM = 1;' \
      'int main(void) { return a[PINB] + b[PINB] + (int)&saved; }'
    builds main.c
    read -r flash ram < <(avr-size --format=avr out.elf |
      awk '/^(Program|Data):/ { print $2 }' | xargs)
    ((ram >= 503))
    output_has " $flash bytes of flash, $ram bytes of variables"
  done
}

@test "C may leave a function undeclared, and define a variable in a header" {
  put game/shared.h 'int count;'
  put game/main.c '#include "shared.h"' 'main() { char* text = 5; return step(text) + count; }'
  put game/step.c '#include "shared.h"' 'int step(char* text) { return count += *text; }'
  builds game
}

@test "C++ may leave out a return statement, and halt in a loop that tests a variable" {
  put suite/board.toml 'board = "uno"'
  put suite/end.lua 'scenario("end", function()' '  serial.expect("0,1,2,lost")' \
    '  serial.expect_no("went on", "500ms")' 'end)'
  sketch game.ino 'Serial.begin(9600); count(3); lose(); while (lost) {} Serial.print("went on");' \
    'bool lost;' 'void lose() { lost = Serial.print("lost"); }' \
    'int count(int n) { for (int i = 0; i < n; i++) { Serial.print(i); Serial.print(","); } }'
  run -0 avrhil run suite --firmware game.ino
}

@test "every extension that gcc takes is compiled, but not what -save-temps left" {
  calls=''
  number=0
  for extension in cc cp cxx CPP c++ C ii; do
    number=$((number + 1))
    put "game/part$number.$extension" "extern \"C\" int part$number() { return bool(1); }"
    calls+="part$number() + "
  done
  put game/plain.i 'int plain(void) { int class = 1; return class; }'
  put game/low.sx '#define NAME low' '.global NAME' 'NAME: ret'
  put game/main.c "int main(void) { return $calls plain() + low(); }"
  (cd game && avr-gcc -mmcu=atmega328p -w -std=gnu89 -save-temps -c main.c)
  builds game

  put dos/MAIN.C 'int main(void) { int class = 0; return class; }'
  builds dos/MAIN.C
}

@test "an include may be in the wrong case at any depth" {
  put game/main.c '#include "APP\App.h"' '#include "net/net.h"' '#include <String.h>' \
    '#include <AVR/IO.h>' '#include <Lamp.H>' 'int main(void) { return (int)(APP NET PIN LAMP); }'
  put game/app/app.h '#include "config.h"' '#include "../drivers/GPIO/pins.h"'
  put game/app/Config.h '#define APP "app "'
  put game/net/net.h '#include "config.h"'
  put game/net/Config.h '#define NET "net "'
  put game/Drivers/gpio/Pins.h '#define PIN' '#include "..\TABLE.DEF"'
  put game/Drivers/table.def '#undef PIN' '#define PIN "pin "'
  put libs/Lamp/src/Lamp.h '#include "Inner/Glass.h"'
  put libs/Lamp/src/inner/glass.h '#include "../colour.h"'
  put libs/Lamp/src/Colour.h '#define LAMP "lamp"'
  for source in game game/main.c; do
    builds $source --libraries libs
    flash_has "app net pin lamp"
  done
}

@test "includes still work after a course site has flattened the folders" {
  put game/main.c '#include "../inc/pins.h"' '#include "drivers/uart.h"' \
    'int main(void) { return PIN + BAUD; }'
  put game/pins.h '#define PIN 1'
  put game/uart.h '#define BAUD 2'
  builds game
}

@test "the file that is named is the one that is built" {
  sketch mine.ino 'Serial.print("mine");'
  put src/old/platformio.ini '[env:uno]' 'board = uno' 'framework = arduino'
  sketch src/old/src/main.cpp 'Serial.print("old");'
  builds mine.ino
  flash_has "mine"

  put lab/second.c '#include "io/uart.h"' 'int main(void) { return say(word()); }'
  put lab/main.c 'int main(void) { return 0; }'
  put lab/word.c 'const char* word(void) { return "the second"; }'
  put lab/io/uart.h 'int say(const char* text);'
  put lab/io/uart.c 'int say(const char* text) { return text[1]; }'
  builds lab/second.c
  flash_has "the second"
}

@test "a header's source is found in any folder, and other programs' copies are left out" {
  put game/app/main.c '#include "timer.h"' 'int main(void) { return (int)timer(); }'
  put game/include/timer.h 'const char* timer(void);'
  put game/drivers/timer.c 'const char* timer(void) { return "the driver"; }'
  builds game
  flash_has "the driver"

  mv game/app/main.c game/
  put game/trials/demo.c 'int main(void) { return 0; }'
  put game/trials/timer.c 'const char* timer(void) { return "a copy"; }'
  builds game
  flash_has "the driver"
  output_has "main.c was taken as the program, and not trials/demo.c" "without trials/timer.c"
}

@test "two projects that differ only beside their main files are two versions" {
  for version in 1 2; do
    put both/v$version/platformio.ini '[env:uno]' 'board = uno'
    put both/v$version/src/main.c "int main(void) { return $version; }"
  done
  refuses both
  output_has "more than one program"
  cp both/v1/src/main.c both/v2/src/
  builds both
}
